/** What scripts log, what tools warn of, and a line to evaluate Wander in. */
import { call, EngineError, peek } from "../engine/connection";
import { warnings } from "../engine/edits";
import { primaryNode } from "../engine/entities";
import { outline, status } from "../engine/model";
import { shownFrame } from "../engine/play";
import { dockTab, showCode } from "../shell/panels";
import { button, fill, h, searchBox, setPressed, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { coalesce } from "../ui/signal";

const MOST_LINES = 500;
const LONGEST_TEXT = 2000;
const READING_REST_MS = 150;

interface Message {
  kind: string;
  entity: number;
  script: string;
  line: number;
  text: string;
  hint?: string;
  count?: number;
}

interface Line {
  element: HTMLElement;
  isProblem: boolean;
  text: string;
  count: HTMLElement;
}

function lineOf(
  kind: "log" | "error" | "warning" | "answer",
  text: string,
  hint = "",
  place?: HTMLElement,
): Line {
  const count = h("span", "chip");
  const shown = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  const picture = kind === "log" ? h("span") : icon(kind === "answer" ? "chevron" : kind);
  const element = h(
    "div",
    `console-line ${kind}`,
    picture,
    h("span", "spring", shown, hint && h("span", "muted", ` ${hint}`)),
    count,
    place,
  );
  return {
    element,
    isProblem: kind === "error" || kind === "warning",
    text: `${text} ${place?.textContent ?? ""}`.toLowerCase(),
    count,
  };
}

function messageLine({ kind, entity, script, line, text, hint }: Message): Line {
  const name = `${outline.get(entity)?.name ?? `#${entity}`} · ${script}:${line}`;
  return lineOf(
    kind === "log" ? "log" : "error",
    text,
    hint,
    button(name, () => showCode(entity, script, line), "link"),
  );
}

export class Console {
  readonly badge = h("span", "badge");
  readonly element: HTMLElement;

  private readonly list = h("div", { className: "console-lines", role: "log", ariaLive: "off" });
  private lines: Line[] = [];
  private search = "";
  private showsOnlyProblems = false;
  private unseenProblems = 0;

  /** How many of the engine's messages have been taken, and the last of them, into which repeats fold. */
  private taken = 0;
  private last?: Line;
  private lastCount = 0;

  constructor() {
    const problems = button(
      "Problems",
      () => {
        setPressed(problems, (this.showsOnlyProblems = !this.showsOnlyProblems));
        this.filter();
      },
      "quiet",
    );
    const search = searchBox("Filter", (text) => {
      this.search = text;
      this.filter();
    });
    const clear = button("Clear", () => this.clear(), "quiet");
    this.element = h(
      "div",
      "console",
      this.list,
      h("div", "console-bar", icon("chevron"), this.prompt(), search, problems, clear),
    );

    status.followPart(
      ({ log }) => log,
      coalesce(() => this.read(), READING_REST_MS),
    );
    warnings.follow((texts) => this.add(texts.map((text) => lineOf("warning", text))));
    dockTab.follow(() => this.add([]));
  }

  private prompt(): HTMLElement {
    const input = h("input", {
      className: "mono spring",
      ariaLabel: "Expression",
      placeholder: "A Wander expression, such as self.position",
      spellcheck: false,
    });
    let previous = "";
    input.onkeydown = ({ key }) => {
      if (key === "ArrowUp") input.value = previous;
      if (key !== "Enter" || !input.value.trim()) return;
      void this.evaluate((previous = input.value));
      input.value = "";
    };
    return input;
  }

  private async evaluate(expression: string): Promise<void> {
    const where = status.value.held ? { frame: shownFrame.value } : { entity: primaryNode()?.id };
    try {
      const { display } = await call<{ display: string }>("wander_eval", { expression, ...where });
      this.add([lineOf("answer", `${expression} = ${display}`)]);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.add([lineOf("error", `${expression}: ${error.message}`, error.hint)]);
    }
  }

  private async read(): Promise<void> {
    const log = await peek<{ messages: Message[]; total: number; omittedMessages?: number }>("logs", {
      limit: MOST_LINES,
    });
    if (!log) return;
    const added = log.total + (log.omittedMessages ?? 0);
    const fresh: Line[] = [];
    log.messages.forEach((message, place) => {
      const number = added - log.messages.length + place + 1;
      const hasRepeatedSinceClear =
        number === this.taken && !this.last?.element.isConnected && (message.count ?? 1) > this.lastCount;
      if (number > this.taken || hasRepeatedSinceClear) fresh.push((this.last = messageLine(message)));
      if (number < this.taken || !this.last) return;
      this.lastCount = message.count ?? 1;
      setText(this.last.count, this.lastCount > 1 ? `×${this.lastCount}` : "");
    });
    this.taken = added;
    this.add(fresh);
  }

  private add(lines: Line[]): void {
    const isAtEnd = this.list.scrollHeight - this.list.scrollTop - this.list.clientHeight < 8;
    this.lines.push(...lines);
    this.list.append(...lines.map((line) => line.element));
    for (const line of this.lines.splice(0, Math.max(this.lines.length - MOST_LINES, 0)))
      line.element.remove();
    this.filter();
    if (isAtEnd || lines.length === 0) this.list.scrollTop = this.list.scrollHeight;
    this.unseenProblems =
      dockTab.value === "Console" ? 0 : this.unseenProblems + lines.filter((line) => line.isProblem).length;
    setText(this.badge, this.unseenProblems ? String(Math.min(this.unseenProblems, 999)) : "");
  }

  private clear(): void {
    this.lines = [];
    fill(this.list);
  }

  private filter(): void {
    for (const { element, isProblem, text } of this.lines)
      element.hidden = (this.showsOnlyProblems && !isProblem) || !text.includes(this.search);
  }
}
