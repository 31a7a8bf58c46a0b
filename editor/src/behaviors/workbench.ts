/** The middle of a card: one behavior's code, as text or as a graph, with its problems and breakpoints. */
import { debugging, shownFrame } from "../engine/play";
import { fill, h, setPressed } from "../ui/dom";
import { icon } from "../ui/icons";
import { Signal } from "../ui/signal";
import { toast } from "../ui/toast";
import { breakpointsIn, clickInMargin, lineStoppedAt, type Script } from "./breakpoints";
import { CodeEditor } from "./code";
import { GraphEditor } from "./graph/graph";
import { showInMargin } from "./margin";

const MOST_PROBLEMS = 5;

export interface WorkbenchHost extends Script {
  onEdit: (source: string, graph?: unknown) => void;
  /** Whether the engine has the code that is shown, so that their lines agree. */
  isSaved: () => boolean;
}

export class Workbench {
  readonly mode = new Signal<"Code" | "Graph">("Code");
  readonly modeSwitch = h("div", "segments");
  readonly element: HTMLElement;

  private readonly code: CodeEditor;
  private readonly graph: GraphEditor;
  private layout?: unknown;

  constructor(
    private readonly host: WorkbenchHost,
    until: AbortSignal,
  ) {
    this.code = new CodeEditor(
      (source) => this.edited(source),
      (line, event) => this.clickInMargin(line, event),
    );
    this.graph = new GraphEditor({ ...host, onEdit: (source, graph) => this.edited(source, graph) });
    this.element = h("div", "workbench", this.code.view.dom, this.graph.element, this.problemList(until));
    for (const name of ["Code", "Graph"] as const) {
      const segment = this.modeSwitch.appendChild(
        h("button", { onclick: () => (this.mode.value = name) }, name),
      );
      this.mode.follow((mode) => setPressed(segment, mode === name));
    }
    this.mode.follow((mode) => {
      this.element.dataset.mode = mode;
      this.showGraph();
    });
    debugging.follow(() => this.showDebugger(), until);
    shownFrame.follow(() => this.showDebugger(), until);
    until.addEventListener("abort", () => [this.code, this.graph].forEach((editor) => editor.close()));
  }

  get source(): string {
    return this.code.source;
  }

  /** What keeps the graph on the screen from being saved. */
  get fault(): string | undefined {
    return this.mode.value === "Graph" ? this.graph.fault : undefined;
  }

  /** `isReset` also drops what the graph has beyond the code, such as nodes that lead nowhere. */
  show(source: string, graph: unknown, isReset = false): void {
    this.layout = graph;
    if (source === this.source && !isReset) return;
    this.code.source = source;
    this.showGraph();
    this.showDebugger();
  }

  goTo(line: number): void {
    this.mode.value = "Code";
    this.code.goTo(line);
  }

  format(): Promise<void> {
    return this.code.document.format(this.code.view);
  }

  private edited(source: string, graph?: unknown): void {
    this.layout = graph;
    this.code.source = source;
    this.host.onEdit(source, graph);
  }

  private showGraph(): void {
    if (this.mode.value === "Graph")
      void this.graph.show(this.source, this.layout).then(() => this.showDebugger());
  }

  private showDebugger(): void {
    const line = lineStoppedAt(this.host);
    showInMargin(this.code.view, breakpointsIn(this.host), line);
    this.graph.markLine(line);
  }

  private clickInMargin(line: number, event: MouseEvent): void {
    if (this.host.isSaved()) clickInMargin(this.host, line, event);
    else toast("info", "Save the code first.", "A breakpoint goes by the lines that the engine has.");
  }

  private problemList(until: AbortSignal): HTMLElement {
    const list = h("div", { className: "problems", role: "group", ariaLabel: "Problems" });
    this.code.document.diagnostics.follow((all) => {
      const rows = all
        .slice(0, MOST_PROBLEMS)
        .map(({ line, severity, message }) =>
          h(
            "button",
            { className: `problem ${severity}`, onclick: () => this.goTo(line) },
            icon(severity === "error" ? "error" : "warning"),
            `${line}: ${message}`,
          ),
        );
      fill(list, ...rows, all.length > rows.length && h("p", "hint", `and ${all.length - rows.length} more`));
    }, until);
    return list;
  }
}
