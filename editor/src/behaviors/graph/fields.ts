/** The small controls inside a node. */
import { h } from "../../ui/dom";

const LEAST_COLUMNS = 2;
const MOST_COLUMNS = 30;

export interface Field {
  label: string;
  read: () => string;
  write: (text: string) => void;
  placeholder?: string;
  /** Code takes the colors that it has in the code editor. Spaces around plain text are kept. */
  holds?: "code" | "name" | "text" | "comment";
}

function colorOf(code: string): string {
  if (/^["']/.test(code)) return "code-string";
  if (/^([-(\d#]|(true|false|none)$)/.test(code)) return "code-number";
  return /^(self|other|dt|time|data|state)$/.test(code) ? "code-value" : "";
}

/** As wide as its text. Enter and leaving it keep what was typed, and Escape takes it back. */
export function textField({ label, read, write, placeholder = "", holds = "code" }: Field): HTMLElement {
  const hasLines = holds === "comment" || read().includes("\n");
  const input: HTMLInputElement | HTMLTextAreaElement = h(hasLines ? "textarea" : "input", {
    ariaLabel: label,
    value: read(),
    placeholder,
    spellcheck: false,
  });
  const fit = (): void => {
    const lengths = (input.value || placeholder).split("\n").map((line) => line.length);
    const columns = Math.max(...lengths, LEAST_COLUMNS);
    input.style.setProperty("--columns", String(Math.min(columns, MOST_COLUMNS)));
    input.title = columns > MOST_COLUMNS ? input.value : "";
    input.className = `graph-field holds-${holds} ${holds === "code" ? colorOf(input.value) : ""}`;
  };
  const show = (): void => {
    input.value = read();
    fit();
  };
  input.oninput = fit;
  input.onblur = () => {
    if (input.isConnected && input.value !== read())
      write(holds === "text" ? input.value : input.value.trim());
    show();
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape") show();
    else if (event.key !== "Enter" || event.isComposing || (hasLines && event.shiftKey)) return;
    event.preventDefault();
    input.closest<HTMLElement>(".graph-canvas")?.focus();
  };
  fit();
  return input;
}

export function choiceField(
  label: string,
  choices: string[],
  value: string,
  write: (choice: string) => void,
): HTMLElement {
  const select = h(
    "select",
    { className: "graph-field", ariaLabel: label },
    ...choices.map((choice) => h("option", {}, choice)),
  );
  select.value = value;
  select.onchange = () => write(select.value);
  return select;
}

export function flagField(label: string, checked: boolean, write: (isOn: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked, onchange: () => write(box.checked) });
  return h("label", "graph-flag", box, label);
}
