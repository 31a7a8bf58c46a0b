/** Who did something. */
import { h } from "../ui/dom";
import { icon } from "../ui/icons";

export function actorChip(actor: string): HTMLElement {
  if (actor === "user") return h("span", "actor you", icon("person"), h("span", {}, "You"));
  const element = h("span", { className: "actor", title: actor }, icon("agent"), h("span", {}, actor));
  const hash = [...actor].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009, 7);
  element.style.setProperty("--hue", String(250 + (hash % 7) * 45));
  return element;
}
