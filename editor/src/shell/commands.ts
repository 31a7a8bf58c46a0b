/** Everything that has a place in a menu, a button or a shortcut. */
import { tell } from "../engine/connection";
import { act } from "../engine/edits";
import {
  deleteSelected,
  duplicateSelected,
  makePrefab,
  primaryNode,
  reparent,
  selectedIds,
  selectedNodes,
} from "../engine/entities";
import { history, isEditing, isRunning, outline, status } from "../engine/model";
import { pause, play, playOrPause, stepOneTick, stop } from "../engine/play";
import { select, selection } from "../engine/selection";
import type { GizmoKind } from "../protocol";
import { iconButton } from "../ui/dom";
import type { IconName } from "../ui/icons";
import type { Menu, MenuItem } from "../ui/menu";
import { toast } from "../ui/toast";
import { changeView, snapping, view } from "../viewport/settings";
import { newScene, openScene, quit, saveScene, saveSceneAs } from "./files";
import { showKeys } from "./keys";
import { focusOn, renaming } from "./panels";

export interface Command {
  label: string;
  run: () => unknown;
  icon?: IconName;
  /** Such as "Mod+Shift+S", where Mod is Cmd or else Ctrl. The first is the one that is shown. */
  keys?: string[];
  /** Its keys work while typing, and in a game. */
  isGlobal?: boolean;
  isPossible?: () => boolean;
}

const hasSelection = (): boolean => primaryNode() !== undefined;
const isPlaying = (): boolean => !isEditing();
const isHeld = (): boolean => status.value.held;

/** The history is shared, so a person is told when the step was not their own. */
async function travel(action: "undo" | "redo"): Promise<void> {
  const [entry] =
    (await act<{ entries: { actor: string; label: string }[] }>("history", { action }))?.entries ?? [];
  if (entry && entry.actor !== "user")
    toast("info", `${action === "undo" ? "Undid" : "Redid"} ${entry.label}`, `by ${entry.actor}`);
}

function thenToGame(run: () => Promise<unknown>): () => Promise<unknown> {
  return () => {
    focusOn(".stage");
    return run();
  };
}

function gizmo(label: string, kind: GizmoKind, key: string): Command {
  return {
    label,
    icon: kind === "none" ? "select" : kind,
    keys: [key],
    run: () => changeView({ gizmo: kind }),
  };
}

function frame(all: boolean): void {
  if (isEditing()) changeView({ sceneCamera: false });
  tell("frame", { all });
}

function debugStep(label: string, mode: "over" | "into" | "out", key: string): Command {
  return {
    label,
    icon: mode,
    keys: [key],
    isGlobal: true,
    isPossible: isHeld,
    run: () => act("wander_step", { mode }),
  };
}

function withPrimary(run: (node: NonNullable<ReturnType<typeof primaryNode>>) => unknown): () => unknown {
  return () => {
    const node = primaryNode();
    return node && run(node);
  };
}

export const commands = {
  new: { label: "New Scene", run: newScene },
  open: { label: "Open Scene…", keys: ["Mod+O"], isGlobal: true, run: () => openScene() },
  save: { label: "Save Scene", keys: ["Mod+S"], isGlobal: true, run: saveScene },
  saveAs: { label: "Save Scene As…", keys: ["Mod+Shift+S"], isGlobal: true, run: saveSceneAs },
  quit: { label: "Quit the Editor", run: quit },

  undo: {
    label: "Undo",
    icon: "undo",
    keys: ["Mod+Z"],
    isPossible: () => isEditing() && history.value.some((entry) => !entry.undone),
    run: () => travel("undo"),
  },
  redo: {
    label: "Redo",
    icon: "redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    isPossible: () => isEditing() && history.value.some((entry) => entry.undone),
    run: () => travel("redo"),
  },
  rename: {
    label: "Rename",
    keys: ["F2"],
    isPossible: hasSelection,
    run: withPrimary(({ id }) => (renaming.value = { id })),
  },
  duplicate: { label: "Duplicate", keys: ["Mod+D"], isPossible: hasSelection, run: duplicateSelected },
  delete: {
    label: "Delete",
    icon: "trash",
    keys: ["Delete", "Backspace"],
    isPossible: hasSelection,
    run: deleteSelected,
  },
  unparent: {
    label: "Move to the Top Level",
    isPossible: () => selectedNodes().some((node) => node.parent),
    run: () => reparent(selectedIds(), 0),
  },
  prefab: {
    label: "Make a Prefab…",
    icon: "prefab",
    isPossible: () => hasSelection() && isEditing(),
    run: withPrimary(makePrefab),
  },
  selectAll: {
    label: "Select All",
    keys: ["Mod+A"],
    run: () => select(outline.childrenOf(0).map((node) => node.id)),
  },
  deselect: { label: "Select Nothing", keys: ["Escape"], isPossible: hasSelection, run: () => select([]) },
  find: { label: "Find an Entity", keys: ["Mod+F"], run: () => focusOn(".outliner [type=search]") },

  none: gizmo("Select", "none", "Q"),
  move: gizmo("Move", "move", "W"),
  rotate: gizmo("Rotate", "rotate", "E"),
  scale: gizmo("Scale", "scale", "R"),
  space: { label: "World or Local Axes", keys: ["X"], run: () => changeView({ local: !view.value.local }) },
  snap: {
    label: "Snap",
    icon: "snap",
    keys: ["S"],
    run: () => (snapping.value = { ...snapping.value, isOn: !snapping.value.isOn }),
  },
  frame: { label: "Frame the Selection", icon: "frame", keys: ["F"], run: () => frame(false) },
  frameAll: { label: "Frame Everything", keys: ["Shift+F"], run: () => frame(true) },

  play: { label: "Play", icon: "play", keys: ["Mod+P"], isGlobal: true, run: thenToGame(playOrPause) },
  pause: {
    label: "Pause",
    icon: "pause",
    keys: ["Mod+Shift+P"],
    isGlobal: true,
    isPossible: () => isPlaying() && !isHeld(),
    run: thenToGame(() => (isRunning() ? pause() : play())),
  },
  step: {
    label: "Step One Tick",
    icon: "step",
    keys: ["Mod+Alt+P"],
    isGlobal: true,
    isPossible: () => !isHeld(),
    run: stepOneTick,
  },
  stop: { label: "Stop", icon: "stop", keys: ["Mod+."], isGlobal: true, isPossible: isPlaying, run: stop },

  continue: {
    label: "Continue",
    icon: "play",
    keys: ["F8"],
    isGlobal: true,
    isPossible: isHeld,
    run: () => act("wander_continue"),
  },
  over: debugStep("Step Over", "over", "F10"),
  into: debugStep("Step Into", "into", "F11"),
  out: debugStep("Step Out", "out", "Shift+F11"),
} satisfies Record<string, Command>;

function menuItem({ label, run, icon, keys, isPossible }: Command): MenuItem {
  return { label, run, icon, shortcut: keys?.[0] && showKeys(keys[0]), isDisabled: isPossible?.() === false };
}

/** `null` is a line between groups. */
export function menuOf(...names: (keyof typeof commands | null)[]): Menu {
  return names.map((name) => name && menuItem(commands[name]));
}

export function commandButton(command: Command): HTMLButtonElement {
  const element = iconButton(command.icon ?? "more", command.label, command.run);
  if (command.keys?.[0]) element.title += ` (${showKeys(command.keys[0])})`;
  const refresh = (): void => void (element.disabled = command.isPossible?.() === false);
  for (const signal of [status, history, selection]) signal.follow(refresh);
  return element;
}
