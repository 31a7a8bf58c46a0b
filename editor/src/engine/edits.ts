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

/** A drag. It shows in the scene at once, ends as one entry in the history, and agents wait for that. */
export class Gesture {
  private readonly heartbeat = setInterval(() => tell("still_here"), HEARTBEAT_MS);
  private next?: () => Promise<unknown>;
  private sending?: Promise<void>;
  private failure: unknown;

  /** Only the latest step counts, so those that a slow engine has not got to are left out. */
  step<Result>(method: string, params: Args, onResult?: (result: Result) => void): void {
    this.next = () => ask<Result>(method, params).then(onResult);
    this.sending ??= this.send();
  }

  preview(call: Call): void {
    this.step("preview", { ...call });
  }

  async commit(): Promise<void> {
    await this.finish();
    const failure = await ask("commit").then(
      () => this.failure,
      (error: unknown) => this.failure ?? error,
    );
    if (failure) report(failure);
  }

  /** A play has no previews to take back, so there `restore` sets the first value again. */
  async cancel(restore?: Call): Promise<void> {
    this.next = undefined;
    if (restore && !isEditing()) this.preview(restore);
    await this.finish();
    tell("cancel");
  }

  private async send(): Promise<void> {
    for (let step = this.next; step; step = this.next) {
      this.next = undefined;
      this.failure = await step().then(
        () => undefined,
        (error: unknown) => error,
      );
    }
    this.sending = undefined;
  }

  private async finish(): Promise<void> {
    await this.sending;
    clearInterval(this.heartbeat);
  }
}
