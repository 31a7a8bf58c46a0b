/** Weave in a card: its button, and what the model is doing. */
import { ask } from "../engine/connection";
import { report } from "../engine/edits";
import { hello, weaves } from "../engine/model";
import type { Weave } from "../protocol";
import { actorChip } from "../shell/actors";
import { choose } from "../ui/dialog";
import { button, fill, h, iconButton } from "../ui/dom";
import { icon } from "../ui/icons";
import { sentence } from "../ui/text";
import { toast } from "../ui/toast";
import { draftOf, keepDraft } from "./drafts";

export interface WeaveHost {
  entity: number;
  name: string;
  order: () => { intent: string; source: string };
  takeDraft: (draft: NonNullable<Weave["draft"]>) => void;
  onStored: () => void;
}

const ENDINGS = { stored: "Done", drafted: "Passed, not stored", failed: "Failed", cancelled: "Stopped" };
const STEP_ICONS = { note: "pending", pass: "check", fail: "close" } as const;

/** The code that each weave was given, by entity and name. */
const given = new Map<string, string>();
const keyOf = ({ entity, name }: { entity: number; name: string }): string => `${entity} ${name}`;

/** The model's code replaces the draft that it started from, but not one that has been typed in since. */
export function watchWeaves(): void {
  weaves.follow((all) => {
    for (const weave of all.filter((each) => each.state === "stored" && given.has(keyOf(each)))) {
      const draft = draftOf(weave.entity, weave.name);
      const source = given.get(keyOf(weave));
      given.delete(keyOf(weave));
      if (draft && (draft.source ?? source) === source)
        keepDraft({ ...draft, source: undefined, graph: undefined, spec: undefined });
    }
  });
}

function explainSetup(): Promise<unknown> {
  const { problem, hint } = hello.weave;
  const body = [
    h(
      "p",
      {},
      "Weave asks a language model to write the code and its tests from the intent. It contacts nothing until the editor is started with one:",
    ),
    h(
      "pre",
      {},
      "export SKYWALKER_WEAVE_PROVIDER=anthropic   # or openai\nexport SKYWALKER_WEAVE_MODEL=...\nexport SKYWALKER_WEAVE_KEY=...\nskywalker edit",
    ),
    problem && h("p", "muted", sentence(problem), hint && ` ${sentence(hint)}`),
  ];
  return choose("Weave needs a model", body, []);
}

async function begin(host: WeaveHost): Promise<unknown> {
  if (!hello.weave.configured) return explainSetup();
  const { intent, source } = host.order();
  if (!intent.trim())
    return toast("info", "Write the intent first.", "Weave works from what you say the behavior should do.");
  given.set(keyOf(host), source);
  return ask("weave", { entity: host.entity, name: host.name, intent, source }).catch(report);
}

export function weaving(host: WeaveHost, until: AbortSignal): { button: HTMLElement; progress: HTMLElement } {
  const isOwn = (weave: Weave): boolean => keyOf(weave) === keyOf(host);
  const start = button("Weave", () => begin(host), "weave");
  start.prepend(icon("weave"));
  start.title = hello.weave.configured
    ? `Have ${hello.weave.model} at ${hello.weave.host} write the code and its tests`
    : "Have a model write the code and its tests";
  const progress = h("div", { className: "weaving", role: "log", ariaLabel: "Weave" });

  const stop = (): Promise<unknown> =>
    ask("stop_weaving", { entity: host.entity, name: host.name }).catch(report);
  const dismiss = (): void =>
    void stop().then(() => (weaves.value = weaves.value.filter((weave) => !isOwn(weave))));
  const show = (weave?: Weave): void => {
    progress.hidden = !weave;
    start.disabled = weave?.state === "working";
    if (!weave) return;
    const { state, draft } = weave;
    const steps = h(
      "ol",
      {},
      ...weave.steps.map(({ kind, text }) =>
        h("li", "row", h("span", `mark ${STEP_ICONS[kind]}`, icon(STEP_ICONS[kind])), text),
      ),
    );
    progress.dataset.state = state;
    fill(
      progress,
      h(
        "div",
        "row",
        actorChip(weave.actor),
        h(
          "span",
          "spring muted",
          state === "working" ? `Round ${Math.max(weave.round, 1)} of ${weave.rounds}` : ENDINGS[state],
        ),
        state !== "working" && draft && button("Use Its Draft", () => host.takeDraft(draft)),
        state === "working" ? button("Stop", stop) : iconButton("close", "Dismiss", dismiss),
      ),
      steps,
    );
    steps.scrollTop = steps.scrollHeight;
  };
  weaves.followPart((all) => all.find(isOwn), show, until);
  weaves.follow((all, before) => {
    if (all.find(isOwn)?.state === "stored" && before.find(isOwn)?.state === "working") host.onStored();
  }, until);
  return { button: start, progress };
}
