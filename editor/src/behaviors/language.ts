/** Diagnostics, completion, hover and formatting, from the engine's language server. */
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { ask, EngineError, link } from "../engine/connection";
import { hello } from "../engine/model";
import type { Args } from "../protocol";
import { h } from "../ui/dom";
import { Signal } from "../ui/signal";

type Position = { line: number; character: number };
type Range = { start: Position; end: Position };
type Markup = string | { value: string };
type Problem = { range: Range; severity: number; message: string };
type Item = { label: string; kind?: number; detail?: string; documentation?: Markup };
type Message = { id?: unknown; result?: unknown; params?: { uri?: string; diagnostics?: Problem[] } };

const CHECK_DELAY_MS = 150;

/** CodeMirror's names for the protocol's kinds of completion. */
const KINDS: Record<number, string> = {
  2: "method",
  3: "function",
  5: "property",
  6: "variable",
  9: "namespace",
  10: "property",
  14: "keyword",
  21: "constant",
};

const documents = new Map<string, Document>();
let lastDocument = 0;
let hasStarted = false;

async function exchange<Result>(
  method: string,
  params: Args,
  isRequest = false,
): Promise<Result | undefined> {
  const message = { jsonrpc: "2.0", id: isRequest ? 1 : undefined, method, params };
  const { messages } = await ask<{ messages: Message[] }>("language", message).catch((error: unknown) => {
    if (error instanceof EngineError) return { messages: [] };
    throw error;
  });
  for (const { params: news } of messages) {
    const document = documents.get(news?.uri ?? "");
    if (document && news?.diagnostics) document.problems = news.diagnostics;
  }
  return (messages.find(({ id }) => id === 1)?.result as Result | null) ?? undefined;
}

/** Each connection has a server of its own. */
link.follow(() => {
  hasStarted = false;
  for (const document of documents.values()) document.known = undefined;
});

function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

/** The server writes Markdown, of which only its code blocks are set apart. */
function markupElement(markup: Markup): HTMLElement {
  const parts = (typeof markup === "string" ? markup : markup.value).split(/```\w*\n?/);
  return h(
    "div",
    "code-doc",
    ...parts.map(
      (part, place) =>
        part.trim() &&
        h(place % 2 ? "pre" : "p", {}, place % 2 ? part.trim() : part.trim().replaceAll("`", "")),
    ),
  );
}

/** One card's code, as the server knows it. */
export class Document {
  readonly diagnostics = new Signal<readonly (Diagnostic & { line: number })[]>([]);
  problems: Problem[] = [];
  known?: Text;

  private readonly uri = `untitled:behavior-${++lastDocument}.wander`;
  private version = 0;

  constructor() {
    documents.set(this.uri, this);
  }

  get extension(): Extension {
    return [
      linter((view) => this.check(view.state.doc), { delay: CHECK_DELAY_MS }),
      autocompletion({ override: [(context) => this.complete(context)] }),
      hoverTooltip((view, position) => this.explain(view.state.doc, position)),
    ];
  }

  async format(view: EditorView): Promise<void> {
    const text = view.state.doc;
    const edits = await this.request<{ range: Range; newText: string }[]>("formatting", text, 0);
    if (!edits || view.state.doc !== text) return;
    view.dispatch({
      changes: edits.map(({ range, newText }) => ({
        from: offsetOf(text, range.start),
        to: offsetOf(text, range.end),
        insert: newText,
      })),
    });
  }

  close(): void {
    documents.delete(this.uri);
    if (this.known) void exchange("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  private async synchronize(text: Text): Promise<void> {
    if (!hasStarted) void exchange("initialize", { rootPath: hello.project, capabilities: {} }, true);
    hasStarted = true;
    const [before, textDocument] = [this.known, { uri: this.uri, version: ++this.version }];
    this.known = text;
    if (!before)
      await exchange("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: "wander", text: text.toString() },
      });
    else
      await exchange("textDocument/didChange", { textDocument, contentChanges: [{ text: text.toString() }] });
  }

  private request<Result>(method: string, text: Text, offset: number): Promise<Result | undefined> {
    if (text !== this.known) void this.synchronize(text);
    const line = text.lineAt(offset);
    const position = { line: line.number - 1, character: offset - line.from };
    return exchange(`textDocument/${method}`, { textDocument: { uri: this.uri }, position }, true);
  }

  private async check(text: Text): Promise<readonly Diagnostic[]> {
    await this.synchronize(text);
    return (this.diagnostics.value = this.problems.map(({ range, severity, message }) => ({
      from: offsetOf(text, range.start),
      to: offsetOf(text, range.end),
      line: Math.min(range.start.line + 1, text.lines),
      severity: severity === 1 ? "error" : "warning",
      message,
    })));
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/[A-Za-z_]\w*/);
    if (!word && !context.explicit && !context.matchBefore(/[A-Za-z_)\]]\w*\./)) return null;
    const found = await this.request<Item[] | { items: Item[] }>(
      "completion",
      context.state.doc,
      context.pos,
    );
    const options = (Array.isArray(found) ? found : (found?.items ?? [])).map(
      ({ label, kind, detail, documentation }) => ({
        label,
        detail,
        type: KINDS[kind ?? 0],
        info: documentation ? () => markupElement(documentation) : undefined,
      }),
    );
    return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
  }

  private async explain(text: Text, position: number): Promise<Tooltip | null> {
    const found = await this.request<{ contents: Markup }>("hover", text, position);
    return found
      ? { pos: position, above: true, create: () => ({ dom: markupElement(found.contents) }) }
      : null;
  }
}
