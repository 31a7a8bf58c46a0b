/** Who did what. A click goes back, or forward, to just after that edit. */
import { act } from "../engine/edits";
import { history, isEditing, onOthersEdits, status } from "../engine/model";
import type { HistoryEntry } from "../protocol";
import { actorChip } from "../shell/actors";
import { fill, h } from "../ui/dom";
import { counted } from "../ui/text";
import { toast } from "../ui/toast";

const MOST_STEPS = 100;

/** It stops if an edit comes in between, which would make the count of steps wrong. */
async function travelTo(serial: number): Promise<void> {
  const entries = history.value;
  const back = entries.filter((entry) => !entry.undone && entry.serial > serial).length;
  const forward = entries.filter((entry) => entry.undone && entry.serial <= serial).length;
  let revision: number | undefined = status.value.revision;
  for (let left = back + forward; left > 0 && revision !== undefined; left -= MOST_STEPS) {
    const args: object = {
      action: back ? "undo" : "redo",
      steps: Math.min(left, MOST_STEPS),
      if_revision: revision,
    };
    revision = (await act<{ revision: number }>("history", { ...args }))?.revision;
  }
}

function entryElement(
  { serial, actor, label, undone, count }: HistoryEntry,
  isCurrent: boolean,
): HTMLElement {
  return h(
    "button",
    {
      className: `history-entry ${undone ? "undone" : ""}`,
      ariaCurrent: String(isCurrent),
      disabled: !isEditing(),
      onclick: () => void travelTo(serial),
    },
    h("span", "muted serial", serial ? String(serial) : ""),
    h("span", "who", actor && actorChip(actor)),
    h("span", "spring ellipsis", label),
    count > 1 && h("span", "muted", counted(count, "entity", "entities")),
  );
}

export function historyList(): HTMLElement {
  const element = h("div", "scroller history");
  const draw = (): void => {
    const entries = history.value;
    const label =
      (entries[0]?.serial ?? 1) > 1 ? "As far back as the history goes" : "The scene as it was opened";
    const start = { serial: 0, actor: "", label, undone: false, count: 0, touched: [] };
    const current = entries.findLast((entry) => !entry.undone) ?? start;
    fill(element, ...[start, ...entries].reverse().map((entry) => entryElement(entry, entry === current)));
  };
  history.follow(draw);
  status.followPart(({ state }) => state === "editing", draw);
  return element;
}

export function announceAgentsEdits(): void {
  onOthersEdits((entries) => entries.slice(-1).forEach(({ label, actor }) => toast("agent", label, actor)));
}
