/** The stack, the variables and the breakpoints. */
import { typedText } from "../details/control";
import { act } from "../engine/edits";
import { outline } from "../engine/model";
import { type Breakpoint, debugging, shownFrame, type StackFrame, type Variable } from "../engine/play";
import { commandButton, commands } from "../shell/commands";
import { dockTab, showCode } from "../shell/panels";
import { button, type Child, fill, h, iconButton, setText } from "../ui/dom";
import { fileName, sentence } from "../ui/text";
import { toast } from "../ui/toast";

function frameElement(frame: StackFrame, place: number): HTMLElement {
  const onclick = (): void => {
    shownFrame.value = place;
    showCode(frame.entity.id, frame.script, frame.line);
  };
  return h(
    "button",
    { className: "stack-frame", ariaCurrent: String(place === shownFrame.value), onclick },
    h("span", "spring ellipsis mono", frame.function),
    h("span", "muted", `${fileName(frame.file ?? frame.script)}:${frame.line}`),
  );
}

function variableElement(label: string, name: string, { display, type, value }: Variable): HTMLElement {
  const input = h("input", {
    className: "mono",
    ariaLabel: label,
    title: `${type}: ${display}`,
    readOnly: value === undefined,
  });
  const set = (text: string): void => {
    try {
      void act("wander_set_var", { name, value: JSON.parse(text) as unknown, frame: shownFrame.value });
    } catch {
      toast("error", `${label} takes JSON, such as 3, "text" or [0, 1, 0].`);
    }
  };
  typedText(input, set)(type === "string" ? JSON.stringify(display) : display);
  return h("div", "variable", h("span", "mono ellipsis", label), input);
}

function variablesOf(frame?: StackFrame): Child[] {
  if (!frame) return [];
  const own = [...frame.args, ...frame.locals].map((variable) =>
    variableElement(variable.name, variable.name, variable),
  );
  return [
    ...own,
    ...Object.entries(frame.self).map(([name, variable]) =>
      variableElement(`self.${name}`, `self.${name}`, variable),
    ),
  ];
}

function breakpointElement({ id, script, line, entity, condition, hits }: Breakpoint): HTMLElement {
  const place = `${fileName(script) || "any script"}:${line}`;
  const details = [
    entity && outline.get(entity)?.name,
    condition && `when ${condition}`,
    hits > 0 && `hit ${hits}×`,
  ].filter(Boolean);
  return h(
    "div",
    "row",
    h("span", "breakpoint"),
    entity ? button(place, () => showCode(entity, script, line), "link") : h("span", {}, place),
    h("span", "spring ellipsis muted", details.join(" · ")),
    iconButton("close", `Remove the breakpoint at ${place}`, () => act("wander_break_clear", { id })),
  );
}

export function debuggerPanel(): HTMLElement {
  const column = (title: string): HTMLElement =>
    h("div", { className: "scroller", role: "group", ariaLabel: title });
  const [stack, variables, breakpoints] = [column("Stack"), column("Variables"), column("Breakpoints")];
  const where = h("span", "spring ellipsis");
  const onError = h("input", {
    type: "checkbox",
    onchange: () => void act("wander_break_set", { on_error: onError.checked }),
  });

  const draw = (): void => {
    const { frames, message, reason, breakOnError, breakpoints: all } = debugging.value;
    const [top] = frames;
    onError.checked = breakOnError;
    where.className = `spring ellipsis ${message ? "bad" : top ? "" : "muted"}`;
    setText(
      where,
      message
        ? sentence(message)
        : top
          ? `${top.entity.name} has stopped: ${reason}`
          : "Click beside a line of code to stop there.",
    );
    fill(stack, h("h3", {}, "Stack"), ...frames.map(frameElement));
    fill(variables, h("h3", {}, "Variables"), ...variablesOf(frames[shownFrame.value]));
    fill(breakpoints, h("h3", {}, "Breakpoints"), ...all.map(breakpointElement));
  };
  debugging.follow(draw);
  shownFrame.follow(draw);

  const steps = [commands.continue, commands.over, commands.into, commands.out].map(commandButton);
  const bar = h("div", "debugger-bar", ...steps, where, h("label", "row", onError, "Stop at errors"));
  return h("div", "debugger", bar, h("div", "debugger-columns", stack, variables, breakpoints));
}

/** Each stop brings up the debugger and its line. */
export function followStops(): void {
  debugging.followPart(
    ({ frames, stops }) => (frames.length ? stops : 0),
    () => {
      const [top] = debugging.value.frames;
      if (!top) return;
      if (dockTab.value !== "Console") dockTab.value = "Debugger";
      showCode(top.entity.id, top.script, top.line);
    },
  );
}
