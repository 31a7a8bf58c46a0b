/** What one panel may ask of another. */
import { outline } from "../engine/model";
import { select } from "../engine/selection";
import { Signal } from "../ui/signal";

export const dockTab = new Signal<"Assets" | "Console" | "History" | "Debugger">("Assets");
export const detailsTab = new Signal<"Details" | "Environment">("Details");

/** The entity whose name the outliner is to edit. */
export const renaming = new Signal<{ id: number } | undefined>(undefined);

/** The line that a behavior's card is to show, once Details has that card. */
export const wantedLine = new Signal<{ entity: number; name: string; line: number } | undefined>(undefined);

export function showCode(entity: number, name: string, line: number): void {
  if (!outline.get(entity)) return;
  select([entity]);
  detailsTab.value = "Details";
  wantedLine.value = { entity, name, line };
}

export function focusOn(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}
