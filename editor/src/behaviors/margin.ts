/** Breakpoints beside the code, and the line that the game has stopped at. */
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  lineNumbers,
} from "@codemirror/view";
import type { Breakpoint } from "../engine/play";
import { h } from "../ui/dom";

class Dot extends GutterMarker {
  constructor(readonly breakpoint: Breakpoint) {
    super();
  }

  override toDOM(): HTMLElement {
    const { verified, condition } = this.breakpoint;
    const className = `breakpoint ${verified ? "" : "unverified"} ${condition ? "conditional" : ""}`;
    return h("span", { className, title: condition ? `Stops when ${condition}` : "Breakpoint" });
  }
}

const setDots = StateEffect.define<RangeSet<GutterMarker>>();
const setStop = StateEffect.define<DecorationSet>();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty as RangeSet<GutterMarker>,
  update: (value, { changes, effects }) =>
    effects.find((effect) => effect.is(setDots))?.value ?? value.map(changes),
});

const stop = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, { changes, effects }) =>
    effects.find((effect) => effect.is(setStop))?.value ?? value.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** `onClick` also gets a click with the right button. */
export function margin(onClick: (line: number, event: MouseEvent) => void): Extension {
  const handle = (view: EditorView, { from }: { from: number }, event: Event): boolean => {
    onClick(view.state.doc.lineAt(from).number, event as MouseEvent);
    return true;
  };
  const domEventHandlers = { click: handle, contextmenu: handle };
  return [
    dots,
    stop,
    gutter({
      class: "cm-breakpoints",
      markers: (view) => view.state.field(dots),
      renderEmptyElements: true,
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
  ];
}

export function showInMargin(view: EditorView, breakpoints: Breakpoint[], stoppedAt?: number): void {
  const { doc } = view.state;
  const startOf = (line: number): number => doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
  const marks = RangeSet.of(
    breakpoints.map((breakpoint) => new Dot(breakpoint).range(startOf(breakpoint.line))),
    true,
  );
  const line = stoppedAt
    ? Decoration.set(Decoration.line({ class: "cm-stopped" }).range(startOf(stoppedAt)))
    : Decoration.none;
  view.dispatch({ effects: [setDots.of(marks), setStop.of(line)] });
}
