/** The rows for a component or the environment, made from its field table. */
import type { Call, Field, FieldTable, Json } from "../protocol";
import { button, h, iconButton, setText } from "../ui/dom";
import type { Signal } from "../ui/signal";
import { counted, titleOf } from "../ui/text";
import { Setter } from "./control";
import { fieldControl } from "./controls";
import { fieldRow, type Part } from "./section";

/** Of a longer table, the first fields show, and those that are not at their default. */
const SHORT_TABLE = 8;
const ALWAYS_SHOWN = 4;

export type Values = Record<string, Json>;

export interface Form {
  owner: string;
  table: FieldTable;
  /** In lower case; only fields that have it in their name are shown. */
  filter: Signal<string>;
  showsAll?: boolean;
  callFor: (field: string, value: Json) => Call;
  refresh: () => void;
}

const opened = new Set<string>();

function row(form: Form, name: string, field: Field): Part<Json> {
  const label = titleOf(name);
  const setter = new Setter((value) => form.callFor(name, value), form.refresh);
  const control = fieldControl(form.owner, name, label, field, setter);
  const reset = iconButton("undo", `Reset ${label}`, () => setter.set(field.default));
  const element = fieldRow(label, `${name}: ${field.description}`, control.element, reset);
  const show = (value: Json): void => {
    control.show(value);
    element.classList.toggle("changed", JSON.stringify(value) !== JSON.stringify(field.default));
  };
  return { element, show };
}

export function fieldForm(form: Form): Part<Values> {
  const fields = Object.entries(form.table.properties);
  const rows = new Map<string, Part<Json>>();
  const slots = fields.map(() => h("div"));
  const everChanged = new Set<string>(); // a row must not vanish under the pointer
  let values: Values = {};

  const show = (latest: Values): void => {
    values = latest;
    const filter = form.filter.value;
    const isShort = form.showsAll || fields.length <= SHORT_TABLE;
    let hiddenCount = 0;
    fields.forEach(([name, field], place) => {
      const slot = slots[place] as HTMLElement;
      const value = values[name] ?? null;
      if (JSON.stringify(value) !== JSON.stringify(field.default)) everChanged.add(name);
      const isCommon = isShort || place < ALWAYS_SHOWN || everChanged.has(name);
      hiddenCount += isCommon ? 0 : 1;
      slot.hidden = filter
        ? !`${name} ${titleOf(name)}`.toLowerCase().includes(filter)
        : !isCommon && !opened.has(form.owner);
      if (slot.hidden) return;
      if (!rows.has(name)) slot.append(rows.set(name, row(form, name, field)).get(name)?.element ?? "");
      rows.get(name)?.show(value);
    });
    more.hidden = Boolean(filter) || hiddenCount === 0;
    setText(more, opened.has(form.owner) ? "Fewer fields" : counted(hiddenCount, "more field"));
  };
  const toggle = (): void => {
    if (!opened.delete(form.owner)) opened.add(form.owner);
    show(values);
  };
  const more = button("", toggle, "link more");
  return { element: h("div", {}, ...slots, more), show };
}
