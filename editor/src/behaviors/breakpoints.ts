/** The debugger as one card sees it. */
import { act } from "../engine/edits";
import { type Breakpoint, debugging, shownFrame } from "../engine/play";
import { askText } from "../ui/dialog";
import { openContextMenu } from "../ui/menu";

/** A file stops in every entity that runs it. Code in the scene is one entity's own. */
export interface Script {
  entity: number;
  name: string;
  path?: string;
}

export function breakpointsIn({ entity, name, path }: Script): Breakpoint[] {
  return debugging.value.breakpoints.filter(
    (breakpoint) => ["", name, path].includes(breakpoint.script) && (breakpoint.entity ?? entity) === entity,
  );
}

export function lineStoppedAt({ entity, name, path }: Script): number | undefined {
  const frame = debugging.value.frames[shownFrame.value];
  return frame?.entity.id === entity && frame.script === name && frame.file === path ? frame.line : undefined;
}

export function clickInMargin(script: Script, line: number, event: MouseEvent): void {
  const here = breakpointsIn(script).filter((breakpoint) => breakpoint.line === line);
  const where = script.path
    ? { script: script.path, line }
    : { script: script.name, entity: script.entity, line };
  const clear = (): Promise<unknown> => Promise.all(here.map(({ id }) => act("wander_break_clear", { id })));
  const toggle = (): Promise<unknown> => (here.length ? clear() : act("wander_break_set", where));
  const setCondition = async (): Promise<void> => {
    const condition = await askText(
      `Breakpoint on line ${line}`,
      "Stop only when",
      here[0]?.condition ?? "",
      "Set",
    );
    if (
      condition &&
      condition !== here[0]?.condition &&
      (await act("wander_break_set", { ...where, condition }))
    )
      await clear();
  };
  if (event.type !== "contextmenu") return void toggle();
  openContextMenu(event, [
    { label: here.length ? "Remove Breakpoint" : "Add Breakpoint", run: toggle },
    { label: "Stop Only When…", run: setCondition },
  ]);
}
