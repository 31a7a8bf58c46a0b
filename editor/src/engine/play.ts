/** Play control, and the debugger's state. */
import type { Json } from "../protocol";
import { Signal } from "../ui/signal";
import { view } from "../viewport/settings";
import { peek, tell } from "./connection";
import { act } from "./edits";
import { isEditing, isRunning, keepFresh, status } from "./model";

export interface Breakpoint {
  id: number;
  script: string;
  line: number;
  verified: boolean;
  hits: number;
  entity?: number;
  condition?: string;
}

export interface Variable {
  display: string;
  type: string;
  value?: Json;
}

export interface StackFrame {
  function: string;
  script: string;
  file?: string;
  line: number;
  entity: { id: number; name: string };
  args: (Variable & { name: string })[];
  locals: (Variable & { name: string })[];
  self: Record<string, Variable>;
}

export interface Debugging {
  breakpoints: Breakpoint[];
  breakOnError: boolean;
  /** Empty unless a tick is held. */
  frames: StackFrame[];
  stops?: number;
  reason?: string;
  message?: string;
}

export const debugging = new Signal<Debugging>({ breakpoints: [], breakOnError: false, frames: [] });

/** The place in `frames` that the code and the variables are shown for. */
export const shownFrame = new Signal(0);

async function readDebugger(): Promise<void> {
  const { held } = status.value;
  const [list, state, stack] = await Promise.all([
    peek<Debugging>("wander_break_list"),
    held ? peek<Debugging>("wander_debug_state") : undefined,
    held ? peek<Debugging>("wander_stack") : undefined,
  ]);
  if (!list) return;
  const { breakpoints, breakOnError } = list;
  const next = {
    breakpoints,
    breakOnError,
    frames: stack?.frames ?? [],
    stops: state?.stops,
    reason: state?.reason,
    message: state?.message,
  };
  if (JSON.stringify(next) !== JSON.stringify(debugging.value)) debugging.value = next;
}

export function watchDebugger(): void {
  status.followPart(
    ({ stops }) => stops,
    () => (shownFrame.value = 0),
  );
  keepFresh(readDebugger, 100);
}

/** The game lays out its UI, and finds what is under the mouse, in this size. */
export function tellGameItsSize(): void {
  tell("call", { tool: "sim_input", args: { viewport: [view.value.width, view.value.height] } });
}

function control(action: string, ticks?: number): Promise<unknown> {
  if (isEditing()) tellGameItsSize();
  return act("sim_control", { action, ticks });
}

export async function play(): Promise<void> {
  if (status.value.held && !(await act("wander_continue"))) return;
  await control("play");
}

export const pause = (): Promise<unknown> => control("pause");
export const stop = (): Promise<unknown> => control("stop");
export const playOrPause = (): Promise<unknown> => (isRunning() ? pause() : play());

export async function stepOneTick(): Promise<void> {
  if (isRunning()) await pause();
  if ((await control("step", 1)) && !status.value.held) await pause();
}
