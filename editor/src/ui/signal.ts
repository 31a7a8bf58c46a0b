/** A value that others can follow. */
export class Signal<T> {
  private readonly followers = new Set<(value: T, before: T) => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(next: T) {
    const before = this.current;
    if (Object.is(next, before)) return;
    this.current = next;
    for (const follower of [...this.followers]) follower(next, before);
  }

  /** Calls `follower` now and after each change, until `until` is aborted. */
  follow(follower: (value: T, before: T) => void, until?: AbortSignal): void {
    this.followers.add(follower);
    until?.addEventListener("abort", () => this.followers.delete(follower));
    follower(this.current, this.current);
  }

  /** The same, but only when a part of the value changes. */
  followPart<Part>(part: (value: T) => Part, follower: (part: Part) => void, until?: AbortSignal): void {
    this.follow((value, before) => {
      if (value === before || !Object.is(part(value), part(before))) follower(part(value));
    }, until);
  }
}

/** Runs `job` when asked, one run at a time. Asking during a run, or the rest after it, means one more run. */
export function coalesce(job: () => Promise<unknown>, restMs = 0): () => void {
  let isRunning = false;
  let isDue = false;
  const run = async (): Promise<void> => {
    isRunning = true;
    try {
      while (isDue) {
        isDue = false;
        await job();
        if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs));
      }
    } finally {
      isRunning = false;
    }
  };
  return () => {
    isDue = true;
    if (!isRunning) void run();
  };
}
