/** The selection, which agents and other pages share. It may name entities that are gone. */
import { Signal } from "../ui/signal";
import { call } from "./connection";

export const selection = new Signal<readonly number[]>([]);

let heard: readonly number[] = [];
let unanswered = 0;

function show(ids: readonly number[]): void {
  if (ids.join() !== selection.value.join()) selection.value = ids;
}

/** While the page's own changes are on their way, what it hears is out of date. */
export function hearSelection(ids: readonly number[]): void {
  heard = ids;
  if (unanswered === 0) show(ids);
}

export function select(ids: readonly number[]): void {
  show(ids);
  unanswered++;
  call("selection_set", { entities: ids }).then(
    () => unanswered--,
    () => --unanswered || show(heard),
  );
}
