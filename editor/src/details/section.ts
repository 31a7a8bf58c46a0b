/** The parts that Details is made of. */
import { type Child, h } from "../ui/dom";
import { icon, type IconName } from "../ui/icons";
import { recall, remember } from "../ui/stored";

export interface Part<Subject> {
  element: HTMLElement;
  show: (subject: Subject) => void;
  /** Called when it leaves the page. */
  close?: () => void;
}

/** A section that folds. All that have one `key` start out as the last was left. */
export function section(
  key: string,
  picture: IconName,
  title: string,
  buttons: Child[],
  ...body: Child[]
): HTMLElement {
  const toggle = h("button", "section-title", icon("chevron"), icon(picture), h("span", {}, title));
  const content = h("div", "section-body", ...body);
  const setOpen = (isOpen: boolean): void => {
    toggle.ariaExpanded = String(isOpen);
    content.hidden = !isOpen;
  };
  toggle.onclick = () => {
    setOpen(content.hidden);
    remember(`folded.${key}`, content.hidden || undefined);
  };
  setOpen(!recall(`folded.${key}`, false));
  return h(
    "section",
    { className: "section", ariaLabel: title },
    h("div", "section-head", toggle, ...buttons),
    content,
  );
}

export function fieldRow(
  label: string,
  hint: string,
  control: HTMLElement,
  action?: HTMLElement,
): HTMLElement {
  return h(
    "div",
    "field",
    h("span", { className: "field-name", title: hint || label }, label),
    control,
    action,
  );
}

/** Parts that come and go by key. One that stays is left in place, and so keeps the focus. */
export class PartList<Subject> {
  readonly element = h("div");
  private parts = new Map<string, Part<Subject>>();

  show(items: [key: string, subject: Subject, make: () => Part<Subject>][]): void {
    const next = new Map(items.map(([key, , make]) => [key, this.parts.get(key) ?? make()]));
    for (const [key, part] of this.parts) {
      if (next.has(key)) continue;
      part.close?.();
      part.element.remove();
    }
    this.parts = next;
    [...next.values()].forEach(({ element }, place) => {
      if (this.element.children[place] !== element)
        this.element.insertBefore(element, this.element.children[place] ?? null);
    });
    for (const [key, subject] of items) next.get(key)?.show(subject);
  }
}
