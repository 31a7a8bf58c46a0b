/** The text editor in a card. */
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, tooltips } from "@codemirror/view";
import { Document } from "./language";
import { margin } from "./margin";
import { wanderSyntax } from "./syntax";

const fromOutside = Annotation.define<true>();

/** The shortest change from one text to another, so that the cursor stays where it can. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export class CodeEditor {
  readonly document = new Document();
  readonly view: EditorView;

  constructor(onTyped: (source: string) => void, onMargin: (line: number, event: MouseEvent) => void) {
    const format = (view: EditorView): boolean => Boolean(this.document.format(view));
    this.view = new EditorView({
      extensions: [
        margin(onMargin),
        history(),
        drawSelection(),
        highlightActiveLine(),
        highlightSelectionMatches(),
        bracketMatching(),
        closeBrackets(),
        indentOnInput(),
        wanderSyntax,
        this.document.extension,
        tooltips({ parent: document.body }),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          { key: "Shift-Alt-f", run: format },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...searchKeymap,
          ...historyKeymap,
          indentWithTab,
        ]),
        EditorState.allowMultipleSelections.of(true),
        EditorView.theme({}, { dark: true }),
        EditorView.contentAttributes.of({ "aria-label": "Code" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            onTyped(state.doc.toString());
        }),
      ],
    });
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what this replaces, as after a Revert. */
  set source(text: string) {
    const before = this.source;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(before !== "")];
    if (text !== before) this.view.dispatch({ changes: difference(before, text), annotations });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 60 }),
    });
  }

  close(): void {
    this.document.close();
    this.view.destroy();
  }
}
