/** Changing things, and telling the person how that went. */
import type { Args, Call } from "../protocol";
import { Signal } from "../ui/signal";
import { sentence } from "../ui/text";
import { toast } from "../ui/toast";
import { ask, call, EngineError, tell } from "./connection";
import { isEditing } from "./model";

const HEARTBEAT_MS = 1000;

/** The latest warnings of a tool, which the console keeps after their toast has gone. */
export const warnings = new Signal<readonly string[]>([]);

export function warn(texts: readonly string[] = []): void {
  const [first] = texts;
  if (first === undefined) return;
  warnings.value = texts;
  toast("warning", first, texts.length > 1 ? `The console has ${texts.length - 1} more.` : "");
}

export function report(error: unknown): undefined {
  if (!(error instanceof EngineError)) throw error;
  if (error.code !== "disconnected")
    toast("error", sentence(error.message), error.hint && sentence(error.hint));
  return undefined;
}

/** Gives undefined after a failure, which it has shown. */
export async function act<Result = object>(tool: string, args: Args = {}): Promise<Result | undefined> {
  const result = await call<Result & { warnings?: string[] }>(tool, args).catch(report);
  warn(result?.warnings);
  return result;
}

/** Calls that make one entry in the history. */
export function labelled(label: string, ...operations: Call[]): Call {
  return { tool: "batch", args: { label, operations } };
}

export async function edit({ tool, args }: Call): Promise<boolean> {
  return (await act(tool, args)) !== undefined;
}

function failureOf(asked: Promise<unknown>): Promise<unknown> {
  return asked.then(
    () => undefined,
    (error: unknown) => error,
  );
}

/**
 * A drag. It shows in the scene at once, ends as one entry in the history, and agents wait for that. Its end is
 * sent without waiting for answers, so that whatever the person does next comes after it.
 */
export class Gesture {
  private readonly heartbeat = setInterval(() => tell("still_here"), HEARTBEAT_MS);
  private readonly opening?: Promise<unknown>;
  private latest?: Promise<unknown>;
  private next?: () => Promise<unknown>;
  private isAwaiting = false;

  /** `opening` is what was asked in order to begin it. */
  constructor(opening?: Promise<unknown>) {
    this.opening = opening && failureOf(opening);
  }

  /** Only the latest step counts, so those that a slow engine has not got to are left out. */
  step<Result>(method: string, params: Args, onResult?: (result: Result) => void): void {
    this.next = () => ask<Result>(method, params).then(onResult);
    if (!this.isAwaiting) this.send();
  }

  preview(call: Call): void {
    this.step("preview", { ...call });
  }

  async commit(): Promise<void> {
    this.finish();
    const failure = (await Promise.all([this.opening, this.latest, failureOf(ask("commit"))])).find(Boolean);
    if (failure) report(failure);
  }

  /** A play has no previews to take back, so there `restore` sets the first value again. */
  async cancel(restore?: Call): Promise<void> {
    this.next = undefined;
    if (restore && !isEditing()) this.preview(restore);
    this.finish();
    await failureOf(ask("cancel"));
  }

  private send(): void {
    const step = this.next;
    this.next = undefined;
    this.isAwaiting = step !== undefined;
    if (step) this.latest = failureOf(step()).finally(() => this.send());
  }

  private finish(): void {
    clearInterval(this.heartbeat);
    this.send();
  }
}
