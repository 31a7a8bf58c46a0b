/** The top of Details: an entity's name, its tags, and its prefab. */
import { peek } from "../engine/connection";
import { act, labelled } from "../engine/edits";
import { rename, setEnabled } from "../engine/entities";
import { isRunning } from "../engine/model";
import type { Entity } from "../protocol";
import { choose } from "../ui/dialog";
import { button, fill, h, iconButton, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { coalesce } from "../ui/signal";
import { counted, fileName } from "../ui/text";
import { Setter, typedText } from "./control";
import { checkbox } from "./controls";
import type { Part } from "./section";

function tagEditor(entity: () => Entity, refresh: () => void): Part<Entity> {
  let tags: string[] = [];
  const setter = new Setter<string[]>(
    (next) =>
      labelled(`${next.length < tags.length ? "Untag" : "Tag"} ${entity().name}`, {
        tool: "entity_update",
        args: { entity: entity().id, tags: next },
      }),
    refresh,
  );
  const chips = h("span", "contents");
  const showTags = (next: string[]): void => {
    if (JSON.stringify(next) !== JSON.stringify(tags)) fill(chips, ...next.map(chip));
    tags = next;
  };
  const setTags = (next: string[]): void => {
    setter.set(next);
    showTags(next);
  };
  const chip = (tag: string): HTMLElement => {
    const remove = (): void => setTags(tags.filter((other) => other !== tag));
    return h("span", "chip", tag, iconButton("close", `Remove the tag ${tag}`, remove));
  };
  const input = h("input", { placeholder: "Add a tag", ariaLabel: "Add a tag" });
  typedText(input, (text) => {
    input.value = "";
    const added = text.split(",").map((tag) => tag.trim());
    setTags([...new Set([...tags, ...added.filter(Boolean)])]);
  });
  const show = (latest: Entity): void => void (setter.isAhead || showTags(latest.tags));
  return { element: h("div", "tags", chips, input), show };
}

function prefabBar(entity: () => Entity): Part<Entity> {
  const text = h("span", "spring ellipsis");
  let source = "";
  const root = (): { entity?: number } => ({ entity: entity().prefab?.instance });
  const apply = async (): Promise<void> => {
    const why = h(
      "p",
      {},
      `This writes ${source}, and so changes its other instances. Undo does not bring back a file.`,
    );
    if (await choose("Apply to the prefab?", [why], [{ label: "Apply", answer: true, look: "primary" }]))
      await act("prefab_apply", root());
  };
  const withChanges = [
    button("Revert", () => act("prefab_revert", { ...root(), all: true })),
    button("Apply", apply),
  ];
  const element = h(
    "div",
    { className: "prefab-bar", role: "group", ariaLabel: "Prefab" },
    icon("prefab"),
    text,
    ...withChanges,
    button("Unpack", () => act("prefab_unpack", root())),
  );
  const compare = coalesce(async () => {
    const found = await peek<{ source: string; overrides: unknown[]; removed: unknown[]; added: unknown[] }>(
      "prefab_overrides",
      root(),
    );
    const count = found ? found.overrides.length + found.removed.length + found.added.length : 0;
    text.title = source = found?.source ?? entity().prefab?.source ?? "";
    setText(text, `${fileName(source).replace(".prefab.json", "")} · ${counted(count, "override")}`);
    for (const each of withChanges) each.disabled = count === 0;
  }, 200);
  const show = ({ prefab }: Entity): void => {
    element.hidden = !prefab;
    if (prefab && !(source && isRunning())) compare();
  };
  return { element, show };
}

export function identity(entity: () => Entity, refresh: () => void): Part<Entity> {
  const enabled = checkbox("Enabled", (isOn) => void setEnabled(entity(), isOn).then(refresh));
  const name = h("input", { className: "entity-title", ariaLabel: "Name" });
  const showName = typedText(name, (text) => void rename(entity().id, text.trim()).then(refresh));
  const parts = [tagEditor(entity, refresh), prefabBar(entity)];
  const title = h("div", "row", enabled.element, name, h("span", "muted mono", `#${entity().id}`));
  const show = (latest: Entity): void => {
    enabled.show(latest.enabled);
    showName(latest.name);
    for (const part of parts) part.show(latest);
  };
  return { element: h("div", "identity", title, ...parts.map((part) => part.element)), show };
}
