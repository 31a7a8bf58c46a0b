/** One behavior of an entity: its intent, params, code and tests. */
import { checkbox } from "../details/controls";
import { type Part, section } from "../details/section";
import { peek } from "../engine/connection";
import { act } from "../engine/edits";
import { isEditing, isRunning } from "../engine/model";
import type { Args, Behavior, Entity, Spec } from "../protocol";
import { wantedLine } from "../shell/panels";
import { choose } from "../ui/dialog";
import { button, fill, h, iconButton, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { openMenu } from "../ui/menu";
import { coalesce, Signal } from "../ui/signal";
import { toast } from "../ui/toast";
import type { Script } from "./breakpoints";
import {
  type Draft,
  draftOf,
  drafts,
  dropDraft,
  keepDraft,
  lastSaved,
  saveDraft,
  storedSource,
} from "./drafts";
import { type Param, paramList } from "./params";
import { Proof } from "./proof";
import { weaving } from "./weaving";
import { Workbench } from "./workbench";

export interface CardSubject {
  entity: Entity;
  behavior: Behavior;
}

/** The engine's copy. */
interface Stored {
  source: string;
  intent: string;
  spec: Spec;
  params: Param[];
  tests: string[];
  isMissing?: boolean;
}

type Change = Pick<Draft, "source" | "intent" | "spec" | "graph">;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

class Card implements Part<CardSubject> {
  readonly element: HTMLElement;

  private readonly script: Script;
  private readonly closing = new AbortController();
  private readonly isWide = new Signal(false);
  private readonly workbench: Workbench;
  private readonly proof: Proof;
  private readonly params: Part<Param[]>;
  private readonly enabled = checkbox(
    "Behavior enabled",
    (enabled) => void act("behavior_set", { ...this.reference, enabled }),
  );
  private readonly intent = h("textarea", {
    ariaLabel: "Intent",
    rows: 2,
    placeholder: "Say what it should do, in plain words.",
  });
  private readonly notice = h("p", "notice");
  private readonly unsaved = h("span", { className: "unsaved", title: "Not saved" });
  private readonly saveButton = button("Save", () => this.save(), "primary");
  private readonly revertButton = button("Revert", () => this.revert());
  private readonly reload = coalesce(() => this.load());

  private stored?: Stored;
  private loadedFrom = "";
  private provenSource = "";

  constructor(
    private subject: CardSubject,
    refresh: () => void,
  ) {
    const { name, source, path } = subject.behavior;
    const until = this.closing.signal;
    this.script = { entity: subject.entity.id, name, path: source ? undefined : path };
    this.params = paramList(() => this.subject.entity, refresh);
    this.proof = new Proof({
      subject: () => this.testSubject(),
      goTo: (line) => this.workbench.goTo(line),
      changeSpec: (spec) => this.change({ spec }),
    });
    this.workbench = new Workbench(
      {
        ...this.script,
        onEdit: (code, graph) => this.change({ source: code, graph }),
        isSaved: () => this.workbench.source === this.stored?.source,
      },
      until,
    );
    this.intent.oninput = () => this.change({ intent: this.intent.value });
    this.element = this.build();
    this.workbench.mode.follow((mode) => (this.isWide.value ||= mode === "Graph"));
    this.isWide.follow((isWide) => this.element.classList.toggle("wide", isWide));
    lastSaved.follow((draft) => this.noteSaved(draft), until);
    drafts.follow(() => this.draw(), until);
    this.workbench.mode.follow(() => this.draw());
    wantedLine.follow(() => this.showWantedLine(), until);
  }

  show(subject: CardSubject): void {
    this.subject = subject;
    this.enabled.show(subject.behavior.enabled);
    this.params.show(this.stored?.params ?? []);
    if (!this.stored || !isRunning() || !this.loadedFrom.startsWith(JSON.stringify(subject.behavior)))
      this.reload();
  }

  close(): void {
    this.closing.abort();
  }

  private get reference(): { entity: number; name: string } {
    return { entity: this.script.entity, name: this.script.name };
  }

  private get draft(): Draft | undefined {
    return draftOf(this.script.entity, this.script.name);
  }

  private build(): HTMLElement {
    const { name, path } = this.script;
    const weave = weaving(
      {
        ...this.reference,
        order: () => ({ intent: this.intent.value, source: this.workbench.source }),
        takeDraft: ({ source, spec }) =>
          this.change({ source, spec: spec?.rules ? spec : undefined, graph: undefined }),
        onStored: () => void this.load().then(() => this.proof.runTests()),
      },
      this.closing.signal,
    );
    const widen = iconButton(
      "widen",
      "Make it larger, or smaller",
      () => (this.isWide.value = !this.isWide.value),
    );
    this.isWide.follow((isWide) => fill(widen, icon(isWide ? "narrow" : "widen")));
    const more = iconButton("more", `More for ${name}`, () =>
      openMenu(more, [
        { label: "Format the Code", run: () => this.workbench.format() },
        null,
        { label: "Remove the Behavior", icon: "trash", run: () => this.remove() },
      ]),
    );
    const element = section(
      `behavior.${name}`,
      "script",
      name,
      [
        this.unsaved,
        path && h("span", { className: "muted ellipsis file", title: `The code is in ${path}` }, path),
        this.enabled.element,
        widen,
        more,
      ],
      h(
        "div",
        "card-intent",
        h("div", "row", h("h3", "spring", "Intent"), weave.button),
        this.intent,
        weave.progress,
        this.params.element,
      ),
      h(
        "div",
        "card-code",
        h("div", "row", this.workbench.modeSwitch, h("span", "spring"), this.revertButton, this.saveButton),
        this.notice,
        this.workbench.element,
      ),
      this.proof.element,
    );
    element.classList.add("card");
    return element;
  }

  /** Compiling costs more than reading, so it waits for a change. */
  private async load(): Promise<void> {
    const { behavior } = this.subject;
    const source = await storedSource(this.script);
    const from = JSON.stringify(behavior) + source;
    if (from !== this.loadedFrom) {
      const report = await peek<{
        intent: string;
        spec: Spec | null;
        derived?: Pick<Stored, "params" | "tests">;
      }>("behavior_spec", this.reference);
      const { params = [], tests = [] } = report?.derived ?? {};
      this.stored = {
        source: source ?? "",
        intent: report?.intent ?? behavior.intent,
        spec: report?.spec ?? {},
        params,
        tests,
        isMissing: source === undefined,
      };
      this.loadedFrom = from;
      this.params.show(params);
    }
    if (this.closing.signal.aborted) return;
    if (this.draft && isEditing()) this.change({});
    this.draw();
    this.showWantedLine();
  }

  /** What equals the engine's copy is no change, unless Stop is going to take that copy away. */
  private change(change: Change): void {
    if (!this.stored) return;
    const draft: Draft = { ...this.script, known: [this.stored.source], ...this.draft, ...change };
    for (const key of ["source", "intent", "spec"] as const)
      if (
        same(draft[key], this.stored[key]) &&
        (isEditing() || (key === "source" && draft.source === draft.known[0]))
      )
        draft[key] = undefined;
    if (this.draft?.source === undefined) draft.known = [this.stored.source];
    if (!same(draft, this.draft)) keepDraft(draft);
  }

  private draw(): void {
    const { stored, draft } = this;
    this.element.inert = !stored;
    const isChanged =
      Boolean(draft && stored) &&
      (draft?.graph !== undefined ||
        (["source", "intent", "spec"] as const).some(
          (key) => !same(draft?.[key] ?? stored?.[key], stored?.[key]),
        ));
    this.unsaved.hidden = this.saveButton.disabled = !isChanged;
    this.revertButton.disabled = !isChanged && this.workbench.mode.value === "Code";
    const isOvertaken =
      stored && draft?.source !== undefined && isChanged && !draft.known.includes(stored.source);
    setText(
      this.notice,
      stored?.isMissing && this.script.path
        ? `${this.script.path} cannot be read. Save writes it anew.`
        : isOvertaken
          ? "Someone else has changed this code since you began. Revert shows theirs."
          : "",
    );
    if (!stored) return;

    const source = draft?.source ?? stored.source;
    if (source !== this.provenSource) this.proof.forget();
    this.provenSource = source;
    this.workbench.show(source, draft?.graph);
    if (this.intent.value !== (draft?.intent ?? stored.intent))
      this.intent.value = draft?.intent ?? stored.intent;
    this.proof.show(draft?.spec ?? stored.spec, stored.tests);
  }

  private showWantedLine(): void {
    const wanted = wantedLine.value;
    if (!this.stored || wanted?.entity !== this.script.entity || wanted.name !== this.script.name) return;
    wantedLine.value = undefined;
    this.element.querySelector<HTMLElement>(".section-title[aria-expanded=false]")?.click();
    if (this.workbench.mode.value === "Code") this.workbench.goTo(wanted.line);
  }

  private testSubject(): Args {
    return { ...this.reference, source: this.draft?.source, mode: "scene" };
  }

  private async save(): Promise<void> {
    const { draft, workbench } = this;
    if (workbench.fault) toast("error", "The graph is not finished.", workbench.fault);
    else if (draft) await saveDraft(draft);
  }

  /** Until the engine's next word, what it was just given stands for its copy. */
  private noteSaved(draft?: Draft): void {
    if (!this.stored || draft?.entity !== this.script.entity || draft.name !== this.script.name) return;
    const { source = this.stored.source, intent = this.stored.intent, spec = this.stored.spec } = draft;
    this.stored = { ...this.stored, source, intent, spec };
    this.loadedFrom = "";
  }

  private revert(): void {
    dropDraft(this.script.entity, this.script.name);
    if (this.stored) this.workbench.show(this.stored.source, undefined, true);
  }

  private async remove(): Promise<void> {
    const why = h("p", {}, "Undo brings back the behavior, but not what you have typed since it was saved.");
    if (
      this.draft &&
      !(await choose(
        `Remove ${this.script.name}?`,
        [why],
        [{ label: "Remove", answer: true, look: "danger" }],
      ))
    )
      return;
    if (await act("behavior_remove", this.reference)) dropDraft(this.script.entity, this.script.name);
  }
}

export function behaviorCard(subject: CardSubject, refresh: () => void): Part<CardSubject> {
  return new Card(subject, refresh);
}
