/** The keyboard's way to the commands, and the list of them under Help. */
import { isEditing } from "../engine/model";
import { choose } from "../ui/dialog";
import { h, isTyping } from "../ui/dom";
import { isInGame } from "../viewport/game_input";
import { type Command, commands } from "./commands";
import { keysOf, showKeys } from "./keys";

const all: Command[] = Object.values(commands);
const REPEATS: Command[] = [commands.undo, commands.redo, commands.step, commands.over, commands.into];

const POINTER = [
  ["Orbit", "Drag"],
  ["Pan", "Shift+Drag"],
  ["Zoom", "Wheel"],
  ["Add to the Selection", "Shift+Click"],
  ["Snap, or Not, for One Drag", "Mod+Drag"],
  ["Take Back a Drag", "Escape"],
];

function handle(event: KeyboardEvent, isGlobal: boolean): void {
  const keys = keysOf(event);
  const command = all.find((each) => Boolean(each.isGlobal) === isGlobal && each.keys?.includes(keys));
  if (!command || event.defaultPrevented) return;
  if (document.querySelector("dialog[open], .menu")) {
    if (isGlobal) event.preventDefault(); // or the browser would save or print the page
    return;
  }
  // Quick fingers can be ahead of the page's copy of the history.
  const isTravel = command === commands.undo || command === commands.redo;
  const isPossible = isTravel ? isEditing() : command.isPossible?.() !== false;
  if (isPossible || keys.startsWith("Mod")) event.preventDefault();
  if (isPossible && (!event.repeat || REPEATS.includes(command))) command.run();
}

export function listenForShortcuts(): void {
  document.addEventListener("keydown", (event) => handle(event, true), { capture: true });
  document.addEventListener("keydown", (event) => {
    const isForGame = isInGame() && document.activeElement?.matches(".stage");
    // A list of choices takes letters, but has no undo of its own.
    const passesList = event.target instanceof HTMLSelectElement && keysOf(event).startsWith("Mod");
    if ((passesList || !isTyping(event.target)) && !isForGame) handle(event, false);
  });
}

export function showShortcuts(): Promise<unknown> {
  const rows = [...all.flatMap(({ label, keys }) => (keys?.[0] ? [[label, keys[0]]] : [])), ...POINTER];
  const list = rows.map(([label = "", keys = ""]) =>
    h("div", {}, label.replace("…", ""), h("kbd", {}, showKeys(keys))),
  );
  return choose("Shortcuts", [h("div", "shortcuts", ...list)], []);
}
