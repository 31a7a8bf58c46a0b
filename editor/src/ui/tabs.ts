import { type Child, h } from "./dom";
import type { Signal } from "./signal";

export interface Tab<Name> {
  name: Name;
  content: HTMLElement;
  /** Shown after the name. */
  badge?: Child;
}

/** A panel that shows one of its tabs at a time. */
export function tabbedPanel<Name extends string>(
  className: string,
  chosen: Signal<Name>,
  tabs: Tab<Name>[],
): HTMLElement {
  const buttons = tabs.map(({ name, badge, content }) => {
    const tab = h(
      "button",
      { role: "tab", ariaLabel: name, onclick: () => (chosen.value = name) },
      name,
      badge,
    );
    Object.assign(content, { role: "tabpanel", ariaLabel: name });
    chosen.follow((current) => {
      tab.ariaSelected = String(current === name);
      content.hidden = current !== name;
    });
    return tab;
  });
  const bar = h("div", { className: "panel-head", role: "tablist" }, ...buttons);
  return h("section", `panel ${className}`, bar, ...tabs.map((tab) => tab.content));
}
