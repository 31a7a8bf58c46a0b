/** The File menu. Nothing here drops work without asking. */
import { type Draft, findOrphans, forgetDrafts, saveDraft, unsavedDrafts } from "../behaviors/drafts";
import { mayWrite, scanAssets } from "../engine/assets";
import { ask, call, EngineError, link } from "../engine/connection";
import { act, report, warn } from "../engine/edits";
import { isEditing, outline, status } from "../engine/model";
import { stop } from "../engine/play";
import { askText, choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { slugOf } from "../ui/text";
import { toast } from "../ui/toast";

const ENDING = ".sky.json";

function titleOfDraft({ entity, name }: Draft): string {
  return `${name} on ${outline.get(entity)?.name ?? `#${entity}`}`;
}

/** A field that is being typed in makes its edit when it loses the focus. */
function finishTyping(): void {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)) return;
  focused.blur();
  focused.focus();
}

async function stopToSave(): Promise<boolean> {
  if (isEditing()) return true;
  const why = h("p", {}, "A scene is saved as it was before the play. What has changed since is dropped.");
  const choices = [{ label: "Stop and Save", answer: true, look: "primary" as const }];
  return Boolean((await choose("Stop the play?", [why], choices)) && (await stop()));
}

async function settleConflict(path?: string): Promise<boolean> {
  const why = `Another program has changed ${status.value.path} since it was opened here.`;
  const answer = await choose(
    "The file has changed",
    [h("p", {}, why)],
    [
      { label: "Overwrite", answer: "overwrite", look: "danger" },
      { label: "Save As…", answer: "elsewhere", look: "primary" },
    ],
  );
  return answer === "overwrite" ? write(path, true) : answer === "elsewhere" && saveSceneAs();
}

async function write(path?: string, force?: boolean): Promise<boolean> {
  try {
    const saved = await call<{ path: string; warnings?: string[] }>("scene_save", { path, force });
    toast("info", `Saved ${saved.path}`);
    warn(saved.warnings);
    return true;
  } catch (error) {
    return error instanceof EngineError && error.code === "file_changed"
      ? settleConflict(path)
      : Boolean(report(error));
  }
}

/** Code that has been typed belongs to the scene that is being saved. */
async function prepareToSave(): Promise<boolean> {
  finishTyping();
  if (!(await stopToSave())) return false;
  await findOrphans();
  for (const draft of unsavedDrafts()) {
    if (await saveDraft(draft)) continue;
    toast("warning", "The scene was not saved.", `Save or revert ${titleOfDraft(draft)} first.`);
    return false;
  }
  return true;
}

export async function saveSceneAs(): Promise<boolean> {
  if (!(await prepareToSave())) return false;
  const { path: own, name } = status.value;
  const typed = await askText("Save Scene As", "File", own || `scenes/${slugOf(name)}${ENDING}`, "Save");
  if (!typed) return false;
  const path = (typed.includes("/") ? "" : "scenes/") + typed.replace(/(\.sky)?(\.json)?$/, ENDING);
  return (path === own || (await mayWrite(path))) && write(path);
}

export async function saveScene(): Promise<boolean> {
  return status.value.path ? (await prepareToSave()) && write() : saveSceneAs();
}

export function hasUnsavedWork(): boolean {
  return status.value.unsaved || unsavedDrafts().length > 0;
}

/** Runs `leave` once the person has said what becomes of their work. */
async function leaving(leave: () => Promise<unknown>): Promise<boolean> {
  if (hasUnsavedWork()) {
    const typed = unsavedDrafts().map(titleOfDraft);
    const body = [
      h("p", {}, `${status.value.name} has changes that are not saved.`),
      typed.length > 0 && h("p", "muted", `Among them is code: ${typed.join(", ")}.`),
    ];
    const answer = await choose("Save your work?", body, [
      { label: "Don't Save", answer: "drop", look: "danger" },
      { label: "Save", answer: "save", look: "primary" },
    ]);
    if (!answer || (answer === "save" && !(await saveScene()))) return false;
  }
  const { path } = status.value;
  const hasLeft = Boolean(await leave());
  if (hasLeft) forgetDrafts(path);
  return hasLeft;
}

export function newScene(): Promise<boolean> {
  return leaving(() => act("scene_new"));
}

async function chooseScene(): Promise<string | undefined> {
  const paths = (await scanAssets()).filter(({ type }) => type === "scene").map(({ path }) => path);
  if (paths.length === 0) return void toast("info", "This project has no scene files yet.");
  const list = h("select", { size: 8, ariaLabel: "Scenes" }, ...paths.map((path) => h("option", {}, path)));
  list.selectedIndex = 0;
  list.ondblclick = () => list.closest("dialog")?.querySelector<HTMLElement>(".primary")?.click();
  return (
    (await choose("Open Scene", [list], [{ label: "Open", answer: true, look: "primary" }])) && list.value
  );
}

export async function openScene(given?: string): Promise<boolean> {
  const path = given ?? (await chooseScene());
  return path !== undefined && leaving(() => act("scene_load", { path }));
}

export function quit(): Promise<boolean> {
  return leaving(() => ask("quit").then(() => (link.value = { state: "quit" }), report));
}

export function warnBeforeClosing(): void {
  window.addEventListener("beforeunload", (event) => {
    if (link.value.state !== "quit" && hasUnsavedWork()) event.preventDefault();
  });
}
