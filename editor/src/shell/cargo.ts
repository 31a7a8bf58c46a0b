/** What is dragged from one panel to another. It never leaves the page, so it need not be text. */
import type { Asset } from "../protocol";

interface Cargo {
  asset?: Asset;
  entities?: number[];
}

let carried: Cargo = {};

export function carry(event: DragEvent, cargo: Cargo): void {
  carried = cargo;
  event.dataTransfer?.setData("application/x-skywalker", "");
  window.addEventListener("dragend", () => (carried = {}), { once: true });
}

export function cargo(): Cargo {
  return carried;
}

export function acceptDrops<Kind extends keyof Cargo>(
  element: HTMLElement,
  kind: Kind,
  drop: (load: NonNullable<Cargo[Kind]>, event: DragEvent) => unknown,
): void {
  element.addEventListener("dragover", (event) => {
    if (!carried[kind]) return;
    event.preventDefault();
    element.classList.add("drop-target");
  });
  element.addEventListener("dragleave", () => element.classList.remove("drop-target"));
  element.addEventListener("drop", (event) => {
    const load = carried[kind];
    element.classList.remove("drop-target");
    if (!load) return;
    event.preventDefault();
    drop(load, event);
  });
}
