/** What shows that a behavior works: the rules of its spec, its tests, and how they went. */
import { call, EngineError } from "../engine/connection";
import { report } from "../engine/edits";
import type { Args, Spec } from "../protocol";
import { askText } from "../ui/dialog";
import { button, type Child, fill, h, iconButton } from "../ui/dom";
import { icon } from "../ui/icons";
import { type Menu, openMenu } from "../ui/menu";
import { counted } from "../ui/text";
import { toast } from "../ui/toast";

interface TestResult {
  name: string;
  line: number;
  passed: boolean;
  failures?: { line: number; message: string; detail?: string }[];
}

interface Run {
  passed: number;
  total: number;
  tests: TestResult[];
  coverage: { lines: number; covered: number };
}

type Rule = { text: string; tests: string[] };

export interface ProofHost {
  /** The arguments of wander_test for the code as it stands in the card. */
  subject: () => Args;
  goTo: (line: number) => void;
  changeSpec: (spec: Spec) => void;
}

function mark(isPassed?: boolean): HTMLElement {
  const [name, title] =
    isPassed === undefined
      ? (["pending", "Not run"] as const)
      : isPassed
        ? (["check", "Passed"] as const)
        : (["close", "Failed"] as const);
  return h("span", { className: `mark ${name}`, role: "img", ariaLabel: title, title }, icon(name));
}

/** A spec is stored as it was given, so any part of it may have another shape. */
function rulesOf(spec: Spec): Rule[] {
  return (Array.isArray(spec.rules) ? spec.rules : []).map((rule) =>
    typeof rule === "string"
      ? { text: rule, tests: [] }
      : { ...rule, text: String(rule?.text ?? ""), tests: Array.isArray(rule?.tests) ? rule.tests : [] },
  );
}

export class Proof {
  readonly element = h("div", { className: "proof", role: "group", ariaLabel: "Tests" });
  private spec: Spec = {};
  private tests: string[] = [];
  private run?: Run;
  private isRunning = false;
  private shown = "";

  constructor(private readonly host: ProofHost) {}

  show(spec: Spec, tests: string[]): void {
    Object.assign(this, { spec, tests });
    this.draw();
  }

  /** For when the code has changed. */
  forget(): void {
    this.run = undefined;
    this.draw();
  }

  async runTests(): Promise<void> {
    this.isRunning = true;
    this.draw();
    this.run = await call<Run>("wander_test", { ...this.host.subject(), coverage: true }).catch(
      (error: unknown) =>
        error instanceof EngineError && error.code === "compile_error"
          ? void toast("error", "The code has errors, so no test ran.")
          : report(error),
    );
    this.isRunning = false;
    this.draw();
  }

  private get names(): string[] {
    return this.run?.tests.map(({ name }) => name) ?? this.tests;
  }

  private testElement(name: string): HTMLElement {
    const result = this.run?.tests.find((test) => test.name === name);
    const failures = (result?.failures ?? []).map(({ line, message, detail }) =>
      h(
        "button",
        { className: "failure", onclick: () => this.host.goTo(line) },
        `${line}: ${message}`,
        detail && h("span", "muted", detail),
      ),
    );
    return h("li", "test", h("div", "row", mark(result?.passed), h("span", {}, name)), ...failures);
  }

  private ruleMenu(rules: Rule[], rule: Rule): Menu {
    const replace = (...others: Rule[]): void =>
      this.host.changeSpec({ ...this.spec, rules: rules.flatMap((each) => (each === rule ? others : each)) });
    const toggle = (name: string): void =>
      replace({
        ...rule,
        tests: rule.tests.includes(name)
          ? rule.tests.filter((other) => other !== name)
          : [...rule.tests, name],
      });
    const reword = async (): Promise<void> =>
      replace({
        ...rule,
        text: (await askText("Reword the rule", "Rule", rule.text, "Change")) ?? rule.text,
      });
    const names = [...new Set([...this.names, ...rule.tests])];
    return [
      ...names.map((name) => ({
        label: name,
        icon: rule.tests.includes(name) ? ("check" as const) : undefined,
        run: () => toggle(name),
      })),
      ...(names.length ? [null] : []),
      { label: "Reword…", run: reword },
      { label: "Remove the Rule", icon: "trash", run: () => replace() },
    ];
  }

  private ruleElement(rules: Rule[], rule: Rule): HTMLElement {
    const tests = rule.tests.filter((name) => this.names.includes(name));
    const more = iconButton("more", "Choose its tests, or change it", () =>
      openMenu(more, this.ruleMenu(rules, rule)),
    );
    return h(
      "li",
      "rule",
      h(
        "div",
        "row",
        h("span", "spring", rule.text),
        tests.length === 0 && h("span", "chip warning", "no test"),
        more,
      ),
      h("ul", {}, ...tests.map((name) => this.testElement(name))),
    );
  }

  private summary(rules: Rule[]): Child[] {
    const covered = rules.filter((rule) => rule.tests.some((name) => this.names.includes(name))).length;
    const { passed = 0, total = 0, coverage } = this.run ?? {};
    return [
      this.run && h("span", `chip ${passed === total ? "good" : "bad"}`, `${passed} of ${total} passed`),
      rules.length > 0 &&
        h(
          "span",
          `chip ${covered === rules.length ? "good" : "warning"}`,
          `${covered} of ${counted(rules.length, "rule")} covered`,
        ),
      Boolean(coverage?.lines) && h("span", "chip", `${coverage?.covered} of ${coverage?.lines} lines run`),
    ];
  }

  private async addRule(rules: Rule[]): Promise<void> {
    const text = await askText("Add a rule", "One thing that the behavior must do", "", "Add");
    if (text) this.host.changeSpec({ ...this.spec, rules: [...rules, { text, tests: [] }] });
  }

  private draw(): void {
    const state = JSON.stringify([this.spec, this.tests, this.run, this.isRunning]);
    if (state === this.shown) return;
    this.shown = state;
    const rules = rulesOf(this.spec);
    const loose = this.names.filter((name) => !rules.some((rule) => rule.tests.includes(name)));
    const runButton = button(this.isRunning ? "Running…" : "Run Tests", () => this.runTests());
    runButton.disabled = this.isRunning;
    fill(
      this.element,
      h(
        "div",
        "row",
        h("h3", "spring", "Rules and tests"),
        button("Add Rule", () => this.addRule(rules), "quiet"),
        runButton,
      ),
      h("div", "chips", ...this.summary(rules)),
      h("ul", {}, ...rules.map((rule) => this.ruleElement(rules, rule))),
      rules.length > 0 && loose.length > 0 && h("p", "hint", "Tests that no rule names"),
      h("ul", {}, ...loose.map((name) => this.testElement(name))),
    );
  }
}
