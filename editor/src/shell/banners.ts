/** What must not be missed: edits that a crash left, and an engine that has gone. */
import { ask, link } from "../engine/connection";
import { act, report } from "../engine/edits";
import { journals, status } from "../engine/model";
import type { Journal } from "../protocol";
import { choose } from "../ui/dialog";
import { button, fill, h, iconButton } from "../ui/dom";
import { icon } from "../ui/icons";
import { toast } from "../ui/toast";
import { newScene, openScene } from "./files";

/** Recovery needs that scene as it was opened, without other edits. */
async function recover({ scene }: Journal): Promise<void> {
  const isReady = scene === status.value.path && !status.value.unsaved && status.value.state === "editing";
  if (!isReady && !(await (scene ? openScene(scene) : newScene()))) return;
  if (await act("scene_recover")) toast("info", "Your edits are back.", "Save the scene to keep them.");
}

async function discard({ path }: Journal): Promise<void> {
  const why = h("p", {}, "They are in no other file, and this cannot be undone.");
  if (await choose("Discard these edits?", [why], [{ label: "Discard", answer: true, look: "danger" }]))
    await ask("discard_journal", { path }).catch(report);
}

export function recoveryBanner(): HTMLElement {
  const element = h("div", { className: "banner", role: "alert" });
  const putOff = new Set<string>();
  const show = (): void => {
    const waiting = journals.value.filter(({ path }) => !putOff.has(path));
    const journal = waiting.find(({ scene }) => scene === status.value.path) ?? waiting[0];
    element.hidden = !journal;
    if (!journal) return fill(element);
    const when = new Date(journal.written).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    fill(
      element,
      icon("warning"),
      h("span", "spring", `Edits to ${journal.scene || "a new scene"} from ${when} were never saved.`),
      button("Recover", () => recover(journal), "primary"),
      button("Discard…", () => discard(journal)),
      iconButton("close", "Not now", () => putOff.add(journal.path) && show()),
    );
  };
  journals.follow(show);
  return element;
}

const LOST =
  "Your edits are in the project's journal. This page goes on by itself if the connection comes back. " +
  "If the engine has ended, run skywalker edit again, and it will offer to recover them.";

export function curtain(): HTMLElement {
  const element = h("div", { className: "curtain", role: "alertdialog", ariaLabel: "Connection" });
  link.follow((now) => {
    element.hidden = now.state === "open" || now.state === "connecting";
    const [title, text] =
      now.state === "lost"
        ? ["No connection to the engine", now.reason || LOST]
        : ["The editor has quit", "You can close this page."];
    fill(element, h("div", {}, h("h2", {}, title), h("p", "muted", text)));
  });
  return element;
}
