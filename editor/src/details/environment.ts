/** The scene's own settings: its name and seed, and the environment. */
import { peek } from "../engine/connection";
import { act, labelled } from "../engine/edits";
import { hello, keepFresh, status } from "../engine/model";
import type { Call, Json } from "../protocol";
import { detailsTab } from "../shell/panels";
import { button, h, searchBox } from "../ui/dom";
import { Signal } from "../ui/signal";
import { titleOf } from "../ui/text";
import { toast } from "../ui/toast";
import { textControl } from "./controls";
import { fieldForm, type Values } from "./form";
import { fieldRow, section } from "./section";

const PRESETS = ["noon", "sunset", "night", "overcast", "studio"];

function setSeed(text: string): void {
  if (/^\d+$/.test(text.trim()) && Number.isSafeInteger(Number(text)))
    void act("scene_update", { seed: Number(text) });
  else toast("error", "The seed is a whole number of up to 15 digits.");
}

function sceneSection(): HTMLElement {
  const name = textControl("Scene name", (text) => void act("scene_update", { name: text.trim() }));
  const seed = textControl("Seed", setSeed);
  status.follow((now) => {
    name.show(now.name);
    seed.show(now.seed);
  });
  return section(
    "scene",
    "scene",
    "Scene",
    [],
    fieldRow("Name", "", name.element),
    fieldRow("Seed", "Where a play's random numbers start.", seed.element),
  );
}

export function environmentDetails(): HTMLElement {
  const filter = new Signal("");
  const callFor = (field: string, value: Json): Call =>
    labelled(`Set environment.${field}`, { tool: "environment_update", args: { [field]: value } });
  const form = fieldForm({
    owner: "environment",
    table: hello.environment,
    filter,
    showsAll: true,
    callFor,
    refresh: () => refresh(),
  });
  const refresh = keepFresh(async () => {
    const values = detailsTab.value === "Environment" && (await peek<Values>("environment_get"));
    if (values) form.show(values);
  });
  detailsTab.follow(refresh);
  filter.follow(refresh);

  const presets = PRESETS.map((preset) =>
    button(titleOf(preset), () => act("environment_update", { preset })),
  );
  const search = searchBox("Search fields", (text) => (filter.value = text));
  return h(
    "div",
    "scroller",
    sceneSection(),
    section(
      "environment",
      "light",
      "Sky and light",
      [],
      h("div", "presets", ...presets),
      search,
      form.element,
    ),
  );
}
