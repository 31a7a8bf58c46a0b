/** Menus that drop from a button or from the pointer. */
import { h, searchBox } from "./dom";
import { icon, type IconName } from "./icons";

export interface MenuItem {
  label: string;
  run: () => unknown;
  icon?: IconName;
  shortcut?: string;
  title?: string;
  isDisabled?: boolean;
}

/** `null` is a line between groups. */
export type Menu = (MenuItem | null)[];

const LONG = 24;
const MARGIN = 6;

function itemElement(item: MenuItem | null, close: () => void): HTMLElement {
  if (!item) return h("hr");
  const onclick = (): void => {
    close();
    item.run();
  };
  return h(
    "button",
    { role: "menuitem", disabled: item.isDisabled ?? false, title: item.title ?? "", onclick },
    h("span", "menu-icon", item.icon && icon(item.icon)),
    h("span", "menu-label", item.label),
    item.shortcut && h("kbd", { ariaHidden: "true" }, item.shortcut),
  );
}

function moveFocus(menu: HTMLElement, step: number): void {
  const items = [...menu.querySelectorAll<HTMLElement>("button:enabled")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  items.at((at < 0 && step < 0 ? -1 : at + step) % items.length)?.focus();
}

/** A long menu gets a search box. */
export function openMenu(at: Element | { x: number; y: number }, items: Menu): void {
  const close = (): void => menu.hidePopover();
  const list = h("div", "menu-items");
  const show = (shown: Menu): void => list.replaceChildren(...shown.map((item) => itemElement(item, close)));
  const search =
    items.length > LONG &&
    searchBox("Search", (text) => show(items.filter((item) => item?.label.toLowerCase().includes(text))));
  const menu = h("div", { className: "menu", role: "menu", popover: "auto", tabIndex: -1 }, search, list);
  show(items);

  menu.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "ArrowDown" || event.key === "ArrowUp")
      moveFocus(menu, event.key === "ArrowUp" ? -1 : 1);
    else if (event.key === "Enter" && event.target === search) list.querySelector("button")?.click();
    else return;
    event.preventDefault();
  };
  menu.ontoggle = () => menu.matches(":popover-open") || menu.remove();
  document.body.append(menu);
  menu.showPopover();

  const anchor = at instanceof Element ? at.getBoundingClientRect() : new DOMRect(at.x, at.y, 0, 0);
  const fitsBelow = anchor.bottom + menu.offsetHeight + MARGIN <= innerHeight;
  const top = fitsBelow ? anchor.bottom + 2 : anchor.top - menu.offsetHeight - 2;
  menu.style.left = `${Math.min(anchor.left, innerWidth - menu.offsetWidth - MARGIN)}px`;
  menu.style.top = `${Math.max(top, MARGIN)}px`;
  (search || menu).focus();
}

/** Linux sends `contextmenu` when the button goes down, and letting go would then close the menu. */
export function openContextMenu(event: MouseEvent, items: Menu): void {
  event.preventDefault();
  const open = (): void => openMenu({ x: event.clientX, y: event.clientY }, items);
  if (event.buttons) window.addEventListener("pointerup", () => setTimeout(open), { once: true });
  else open();
}
