/** Questions that have to be answered before anything else. */
import { button, type Child, h } from "./dom";

export interface Choice<Answer> {
  label: string;
  answer: Answer;
  look?: "primary" | "danger";
}

/** Gives undefined for Cancel and Escape. Enter takes the primary choice. */
export function choose<const Answer>(
  title: string,
  body: Child[],
  choices: Choice<Answer>[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const end = (answer?: Answer): void => {
      resolve(answer);
      dialog.close();
      dialog.remove();
    };
    const buttons = choices.map(({ label, answer, look }) => button(label, () => end(answer), look));
    const dismiss = button(choices.length ? "Cancel" : "Close", end);
    const primary = buttons.find((each) => each.matches(".primary"));
    const dialog = h(
      "dialog",
      { ariaLabel: title, onclose: () => end() },
      h("h2", {}, title),
      h("div", "dialog-body", ...body),
      h("div", "dialog-buttons", dismiss, ...buttons),
    );
    dialog.onkeydown = (event) => {
      if (event.key !== "Enter" || event.target instanceof HTMLButtonElement) return;
      event.preventDefault();
      primary?.click();
    };
    document.body.append(dialog);
    dialog.showModal();
    (dialog.querySelector<HTMLElement>("input, select") ?? primary ?? dismiss).focus();
  });
}

/** Gives undefined for an empty text too. The file's name in a path starts out selected. */
export async function askText(
  title: string,
  label: string,
  suggestion: string,
  verb: string,
): Promise<string | undefined> {
  const input = h("input", { value: suggestion, spellcheck: false });
  const answer = choose(
    title,
    [h("label", {}, label, input)],
    [{ label: verb, answer: true, look: "primary" }],
  );
  const start = suggestion.lastIndexOf("/") + 1;
  const dot = suggestion.indexOf(".", start);
  input.setSelectionRange(start, start && dot > 0 ? dot : suggestion.length);
  return ((await answer) && input.value.trim()) || undefined;
}
