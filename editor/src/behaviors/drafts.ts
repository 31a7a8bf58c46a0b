/**
 * Code and intents that have been typed and not saved. They outlast their cards, and the browser keeps them, so
 * that neither a click elsewhere nor a crash loses them.
 */
import { call, EngineError, peek } from "../engine/connection";
import { act, report, warn } from "../engine/edits";
import { hello, isEditing, keepFresh, outline, status } from "../engine/model";
import type { Args, Call, Entity, Spec } from "../protocol";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { Signal } from "../ui/signal";
import { onRememberedElsewhere, recall, remember } from "../ui/stored";
import { toast } from "../ui/toast";

export interface Draft {
  entity: number;
  name: string;
  /** The file that holds the code, unless the scene does. */
  path?: string;
  /** The engine's code when the typing began, and as it has been saved during a play. */
  known: string[];

  /** Each is there only if it was changed. */
  source?: string;
  intent?: string;
  spec?: Spec;
  /** The same code as `source`, with the places of its nodes. */
  graph?: unknown;

  /** Its behavior is gone from the scene, so it waits for an undo. */
  isOrphan?: true;
}

export const drafts = new Signal<readonly Draft[]>([]);

export const lastSaved = new Signal<Draft | undefined>(undefined);

const storageKey = (scenePath: string): string => `drafts:${hello.project}:${scenePath}`;

export function draftOf(entity: number, name: string): Draft | undefined {
  return drafts.value.find((draft) => draft.entity === entity && draft.name === name);
}

export function dropDraft(entity: number, name: string): void {
  const old = draftOf(entity, name);
  if (old) drafts.value = drafts.value.filter((draft) => draft !== old);
}

/** One that changes nothing is dropped. */
export function keepDraft(draft: Draft): void {
  const old = draftOf(draft.entity, draft.name);
  const isEmpty = [draft.source, draft.intent, draft.spec, draft.graph].every((part) => part === undefined);
  if (old || !isEmpty)
    drafts.value = [...drafts.value.filter((other) => other !== old), ...(isEmpty ? [] : [draft])];
}

export function unsavedDrafts(): Draft[] {
  return drafts.value.filter(({ isOrphan }) => !isOrphan);
}

/** Not during a play, since Stop brings back what that destroys. */
export async function findOrphans(): Promise<void> {
  for (const { entity, name } of drafts.value) {
    const found = await call<Entity>("entity_get", { entity }).catch((error: unknown) =>
      error instanceof EngineError && error.code === "not_found" ? { behaviors: [] } : undefined,
    );
    const draft = draftOf(entity, name);
    if (!found || !draft || !isEditing()) continue;
    const isOrphan = found.behaviors?.some((behavior) => behavior.name === name) ? undefined : true;
    if (isOrphan !== draft.isOrphan) keepDraft({ ...draft, isOrphan });
  }
}

export function forgetDrafts(scenePath: string): void {
  remember(storageKey(scenePath), undefined);
  if (status.value.path === scenePath) drafts.value = [];
}

export function watchDrafts(): void {
  status.follow((now, before) => {
    if (now === before || now.scene !== before.scene) {
      drafts.value = recall<Draft[]>(storageKey(now.path), []);
    } else if (now.path !== before.path) {
      remember(storageKey(before.path), undefined);
      drafts.value = [...drafts.value];
    }
  });

  // The pages of one browser share their drafts, or each would store its own over the other's.
  let heard: readonly Draft[] | undefined;
  drafts.follow(
    (all) => all === heard || remember(storageKey(status.value.path), all.length ? all : undefined),
  );
  onRememberedElsewhere((key) => {
    if (key === storageKey(status.value.path)) drafts.value = heard = recall<Draft[]>(key, []);
  });
  keepFresh(async () => isEditing() && (await findOrphans()));
}

/** The engine's copy of the code. Undefined when its file cannot be read, or the behavior is gone. */
export async function storedSource({
  entity,
  name,
  path,
}: Pick<Draft, "entity" | "name" | "path">): Promise<string | undefined> {
  if (path) return (await peek<{ text: string }>("file_read", { path }))?.text.replace(/\r\n?/g, "\n");
  const behaviors = (await peek<Entity>("entity_get", { entity }))?.behaviors;
  return behaviors?.find((behavior) => behavior.name === name)?.source?.replace(/\r\n?/g, "\n");
}

function operationsFor(
  { entity, name, path, source, intent, spec, graph }: Draft,
  allowsErrors: boolean,
): Call[] {
  const own: Args = { entity, name, allow_errors: allowsErrors };
  const operations: Call[] = [];
  if (graph !== undefined) operations.push({ tool: "behavior_from_graph", args: { ...own, graph } });
  else if (path && source !== undefined)
    operations.push({ tool: "file_write", args: { path, text: source } });
  const code = path || graph !== undefined ? undefined : source;
  if ([code, intent, spec].some((part) => part !== undefined))
    operations.push({ tool: "behavior_set", args: { ...own, source: code, intent, spec } });
  return operations;
}

async function mayOverwrite(draft: Draft): Promise<boolean> {
  const stored = draft.source === undefined ? undefined : await storedSource(draft);
  if (stored === undefined || stored === draft.source || draft.known.includes(stored)) return true;
  const why = h("p", {}, `Someone else has changed the code of ${draft.name} since you began to type.`);
  return Boolean(
    await choose("Replace their code?", [why], [{ label: "Replace", answer: true, look: "danger" }]),
  );
}

async function store(draft: Draft): Promise<boolean> {
  const label = `Edit ${draft.name} on ${outline.get(draft.entity)?.name}`;
  try {
    warn(
      (await call<{ warnings?: string[] }>("batch", { label, operations: operationsFor(draft, false) }))
        .warnings,
    );
    return true;
  } catch (error) {
    if (!(error instanceof EngineError) || error.code !== "compile_error") return Boolean(report(error));
  }
  if (draft.path)
    return Boolean(
      toast(
        "error",
        `${draft.path} was not saved, because it has errors.`,
        "What you typed stays in its card.",
      ),
    );
  const why = h("p", {}, `${draft.name} will not run until they are mended.`);
  return (
    Boolean(
      await choose(
        "Save code that has errors?",
        [why],
        [{ label: "Save Anyway", answer: true, look: "danger" }],
      ),
    ) && Boolean(await act("batch", { label, operations: operationsFor(draft, true) }))
  );
}

/** Stop takes back what is saved to the scene during a play, so such a draft stays. */
export async function saveDraft(draft: Draft): Promise<boolean> {
  if (!(await mayOverwrite(draft)) || !(await store(draft))) return false;
  lastSaved.value = draft;
  const latest = draftOf(draft.entity, draft.name);
  if (latest === draft && isEditing()) dropDraft(draft.entity, draft.name);
  else if (latest && draft.source !== undefined)
    keepDraft({ ...latest, known: [...latest.known, draft.source] });
  if (!isEditing() && !draft.path)
    toast("info", "The play has the new code.", "Save it again after Stop to keep it in the scene.");
  return true;
}
