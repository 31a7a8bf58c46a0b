/** Wander's colors and indentation in CodeMirror. The words come from the grammar that VS Code uses. */
import {
  HighlightStyle,
  indentService,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import grammar from "../../../editors/vscode/wander.tmLanguage.json";

const { repository: rules } = grammar;
const atStart = (...patterns: { match: string }[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ match }) => match.replaceAll("\\h", "[0-9a-fA-F]")).join("|")})`);

/** The first that matches wins. */
const TOKENS: [RegExp, string][] = [
  [atStart(rules.color), "number"],
  [atStart(rules.comment), "comment"],
  [/^"(?:\\.|\{[^}]*\}|[^"\\])*"?|^'(?:\\.|[^'\\])*'?/, "string"],
  [atStart(rules.number), "number"],
  [/^\.\.=?/, "operator"],
  [/^\.[A-Za-z_]\w*/, "propertyName"],
  [atStart(rules["keywords-declaration"], rules["keywords-control"], rules["keywords-operator"]), "keyword"],
  [atStart(rules["keywords-statement"], rules["keywords-test"]), "labelName"],
  [atStart(rules["keywords-constant"]), "number"],
  [atStart(rules.values), "atom"],
  [/^[A-Za-z_]\w*(?=\()/, "macroName"],
  [/^[A-Z]\w*/, "typeName"],
  [/^\w+/, "variableName"],
];

function token(stream: StringStream): string | null {
  const found = stream.eatSpace() ? undefined : TOKENS.find(([pattern]) => stream.match(pattern));
  if (!stream.current()) stream.next();
  return found?.[1] ?? null;
}

const OPENERS =
  /(?:^\s*(?:behavior|on|fn|test|state(?=\s+\w+\s*$))|(?<![.\w])(?:if|while|for|repeat|every|after))\b/g;
const CLOSES = /^\s*(?:end|else|elif)\b/;

function opensBlock(line: string): boolean {
  const code = line.replace(/"(?:\\.|[^"\\])*"/g, '""').replace(/(?:--|\/\/).*/, "");
  const opened = (code.match(OPENERS)?.length ?? 0) + (/^\s*(?:else|elif)\b/.test(code) ? 1 : 0);
  return opened > (code.match(/\bend\b/g)?.length ?? 0) || /[[{(]\s*$/.test(code);
}

const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  let above = context.lineAt(
    context.simulatedBreak === line.from ? line.from : Math.max(line.from - 1, 0),
    -1,
  );
  while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
  if (line.from === 0) return 0;
  const steps = Number(opensBlock(above.text)) - Number(CLOSES.test(line.text));
  return Math.max(above.text.search(/\S|$/) + steps * context.unit, 0);
});

const colors = HighlightStyle.define([
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.labelName, class: "code-statement" },
  { tag: tags.atom, class: "code-value" },
  { tag: tags.macroName, class: "code-call" },
  { tag: tags.typeName, class: "code-name" },
  { tag: tags.propertyName, class: "code-property" },
]);

export const wanderSyntax: Extension = [
  StreamLanguage.define({
    token,
    languageData: { commentTokens: { line: "--" }, indentOnInput: /^\s*(?:end|else|elif)$/ },
  }),
  indentation,
  syntaxHighlighting(colors),
];
