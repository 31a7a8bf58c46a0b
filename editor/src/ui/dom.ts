/** Building the page. Strings only ever become text nodes, so a name or a log line cannot become markup. */
import { icon, type IconName } from "./icons";

export type Child = Node | string | false | null | undefined;

type Props<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">
>;

const isShown = (child: Child): child is Node | string => Boolean(child);

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: string | Props<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof props === "string" ? { className: props } : props);
  element.append(...children.filter(isShown));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter(isShown));
}

/** Leaves the text alone when it is the same, and with it the user's selection. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label: string, act: () => unknown, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className: `button ${className}`, onclick: () => void act() }, label);
}

export function iconButton(name: IconName, label: string, act: () => unknown): HTMLButtonElement {
  const props = { className: "icon-button", title: label, ariaLabel: label, onclick: () => void act() };
  return h("button", { type: "button", ...props }, icon(name));
}

export function setPressed(element: HTMLElement, isPressed: boolean): void {
  element.ariaPressed = String(isPressed);
}

export function searchBox(label: string, onInput: (text: string) => void): HTMLInputElement {
  const input = h("input", { type: "search", placeholder: label, ariaLabel: label, spellcheck: false });
  input.oninput = () => onInput(input.value.trim().toLowerCase());
  return input;
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest(
      "textarea, select, [contenteditable], input:not([type=checkbox], [type=range], [type=color])",
    ) !== null
  );
}

export interface Drag {
  move: (event: PointerEvent) => void;
  end?: (isCancelled: boolean) => void;
}

/** Follows a pointer that has gone down on `element`, until it comes up or Escape is pressed. */
export function followDrag(element: Element, start: PointerEvent, drag: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const end = (isCancelled: boolean): void => {
    listening.abort();
    drag.end?.(isCancelled);
  };
  const onKey = (event: KeyboardEvent): void => {
    event.stopPropagation();
    event.preventDefault();
    if (event.key === "Escape") end(true);
  };
  element.setPointerCapture(start.pointerId);
  const isOwn = (event: PointerEvent): boolean => event.pointerId === start.pointerId;
  window.addEventListener("pointermove", (event) => isOwn(event) && drag.move(event), options);
  window.addEventListener("pointerup", (event) => isOwn(event) && end(false), options);
  window.addEventListener("pointercancel", (event) => isOwn(event) && end(true), options);
  // The browser's menu would take the pointer's release, and the drag would never end.
  window.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("blur", () => end(true), { signal: listening.signal });
}
