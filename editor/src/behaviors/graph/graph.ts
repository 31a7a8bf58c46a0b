/** A behavior's code as nodes and links. */
import { call, EngineError } from "../../engine/connection";
import { fill, h } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { storedSource } from "../drafts";
import { Actions } from "./actions";
import { Bars } from "./bars";
import { bodyWithNode } from "./bodies";
import { folded, unfolded } from "./calls";
import { Canvas } from "./canvas";
import { Catalog } from "./catalog";
import {
  faultOf,
  graphOf,
  type Lines,
  linesOf,
  loadBlanks,
  type Problem,
  problemsOf,
  type Written,
} from "./conversion";
import { GraphDocument } from "./document";
import type { Graph } from "./format";
import { Gestures } from "./gestures";
import { Members } from "./members";

export interface GraphHost {
  /** The behavior, whose stored positions the nodes take. */
  entity: number;
  name: string;
  /** The file that holds its code, unless the scene does. */
  path?: string;
  /**
   * Called after each edit that leaves a graph which can be written as code, a move of a node included. The
   * graph is fit for behavior_from_graph.
   */
  onEdit: (source: string, graph: unknown) => void;
}

export class GraphEditor {
  /** It fills whatever height it is given. */
  readonly element = h("div", { className: "graph", tabIndex: -1 });

  private readonly document: GraphDocument = new GraphDocument((isEdit) => this.changed(isEdit));
  private readonly catalog = new Catalog(() => this.document.graph);
  private readonly canvas = new Canvas(this.document, this.catalog);
  private readonly members = new Members(this.document);
  private readonly bars: Bars;
  private readonly editor: HTMLElement;
  private readonly notice = h("div", { className: "empty", hidden: true });
  private readonly resizes = new ResizeObserver(() => this.resized());

  /** Counts what is shown and edited, so that an answer which has been overtaken can be dropped. */
  private turn = 0;
  private isLoading = false;
  private isWriting = false;
  private broken?: Problem;
  private diagnostics: Problem[] = [];
  private shownLines: Lines = new Map();
  private written?: { source: string; lines: Lines };
  private stop: { line?: number; node?: string } = {};

  constructor(private readonly host: GraphHost) {
    const actions = new Actions(this.document, this.canvas, this.catalog);
    new Gestures(this.document, this.canvas, actions).listen();
    this.bars = new Bars(this.document, this.canvas, actions, this.members.element);
    const stage = h("div", "graph-stage", this.bars.top, this.canvas.element, this.bars.bottom);
    this.editor = h("div", { className: "graph-editor", hidden: true }, this.members.element, stage);
    this.element.append(this.editor, this.notice);
    this.element.onkeydown = (event) => actions.onKey(event);
    this.resizes.observe(this.canvas.element);
  }

  /** Why the graph on the screen is not yet the code that `onEdit` last got, if it is not. */
  get fault(): string | undefined {
    return this.isWriting ? "The last edit is still being written as code. Try again." : this.broken?.message;
  }

  /**
   * Shows this code, in place of all that was there. `graph` is one that `onEdit` gave for the same code. Code
   * that does not parse gets a notice.
   */
  async show(source: string, graph?: unknown): Promise<void> {
    const turn = this.begin(false);
    this.isLoading = true;
    this.broken = this.written = undefined;
    this.diagnostics = [];
    this.stop = {};
    try {
      const [library, shown] = await Promise.all([
        loadBlanks(),
        graph ? folded(graph as Graph) : graphOf(this.host, source),
      ]);
      const lines = await linesOf(shown, source);
      if (turn !== this.turn) return;
      this.isLoading = false;
      this.catalog.library = library;
      this.shownLines = lines;
      this.showNotice();
      this.document.reset(shown);
      if (this.canvas.camera.isFitted) this.canvas.fit();
      await this.write(false);
    } catch (error) {
      if (turn !== this.turn) return;
      const isSyntax = error instanceof EngineError && error.code === "compile_error";
      this.showNotice(faultOf(error).message, isSyntax ? "Mend it under Code." : "");
      this.element.ariaBusy = "false";
    }
  }

  /** Marks the statement on this line of the code, where the debugger has stopped; or none. */
  markLine(line?: number): void {
    if (line === this.stop.line) return;
    const stop: typeof this.stop = (this.stop = { line });
    void this.engineLines().then((lines) => {
      if (stop !== this.stop) return;
      stop.node = line === undefined ? undefined : lines.get(line);
      this.reveal(stop.node);
    });
  }

  close(): void {
    this.turn++;
    this.resizes.disconnect();
  }

  /** An edit that has been saved is never given to `show`, but the debugger goes by its lines. */
  private async engineLines(): Promise<Lines> {
    const { written } = this;
    return written && written.source === (await storedSource(this.host)) ? written.lines : this.shownLines;
  }

  private begin(isWriting: boolean): number {
    this.isWriting = isWriting;
    this.element.ariaBusy = "true";
    return ++this.turn;
  }

  private showNotice(message?: string, hint?: string): void {
    fill(this.notice, icon("warning"), h("p", {}, message, " ", hint));
    this.notice.hidden = !message;
    this.editor.hidden = Boolean(message);
  }

  private changed(isEdit: boolean): void {
    this.draw();
    if (!isEdit || this.isLoading) return;
    this.canvas.camera.isFitted = false;
    void this.write(true);
    this.keepFocus();
  }

  /** With the focus gone along with a control, the next Delete would be for the selected entity. */
  private keepFocus(): void {
    setTimeout(() => {
      if (document.activeElement?.matches("body, :disabled")) this.canvas.element.focus();
    });
  }

  /** Has the engine write the graph as code, and compile that. */
  private async write(isEdit: boolean): Promise<void> {
    const turn = this.begin(isEdit);
    const graph = unfolded(this.document.graph);
    const result = await call<Written>("behavior_from_graph", { graph }).catch(faultOf);
    if (turn !== this.turn) return;
    this.isWriting = false;
    if ("source" in result) {
      this.broken = undefined;
      if (isEdit) this.host.onEdit(result.source, graph);
      const lines = await linesOf(graph, result.source);
      if (turn !== this.turn) return;
      this.written = { source: result.source, lines };
      this.diagnostics = problemsOf(result, lines);
    } else {
      this.broken = result;
    }
    this.element.ariaBusy = "false";
    this.draw();
  }

  private reveal(node?: string): void {
    const body = bodyWithNode(this.document.graph, node);
    if (body && body !== this.document.body) this.document.open(body);
    else this.draw();
    if (node) this.canvas.bringIntoView(node);
  }

  private resized(): void {
    if (!this.canvas.element.clientWidth) return;
    this.draw();
    if (this.canvas.camera.isFitted) this.canvas.fit();
  }

  private draw(): void {
    const problems = this.broken ? [this.broken] : this.diagnostics;
    if (this.element.contains(document.activeElement)) this.keepFocus();
    this.members.draw(problems);
    this.canvas.draw(problems, this.stop.node);
    this.bars.draw(problems, (node) => this.reveal(node));
  }
}
