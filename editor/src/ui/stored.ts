/** What the browser remembers between visits. It may refuse to, and then the page only forgets. */
import { Signal } from "./signal";

export function recall<T>(key: string, otherwise: T): T {
  try {
    return (JSON.parse(localStorage.getItem(`skywalker:${key}`) ?? "null") as T | null) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Undefined forgets. */
export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`skywalker:${key}`);
    else localStorage.setItem(`skywalker:${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** By another page of this browser. */
export function onRememberedElsewhere(follower: (key: string) => void): void {
  window.addEventListener("storage", ({ key }) => key && follower(key.replace(/^skywalker:/, "")));
}

export function preference<T>(key: string, otherwise: T): Signal<T> {
  const signal = new Signal(recall(key, otherwise));
  signal.follow((value, before) => value === before || remember(key, value));
  return signal;
}
