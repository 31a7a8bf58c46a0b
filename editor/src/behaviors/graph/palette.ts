/** The searchable list of nodes to add. */
import { fill, h, searchBox, setText } from "../../ui/dom";
import type { Offer } from "./catalog";
import type { Point } from "./format";

const MARGIN = 6;

/** Lower is better, and undefined is no match. */
function rankOf({ label, blank }: Offer, text: string): number | undefined {
  const name = label.toLowerCase();
  const rank = [
    name === text,
    name.split(/[ .]/).includes(text),
    name.startsWith(text),
    name.includes(text),
    text.split(" ").every((word) => `${name} ${blank.category} ${blank.doc}`.toLowerCase().includes(word)),
  ].indexOf(true);
  return rank < 0 ? undefined : rank;
}

function matching(offers: Offer[], text: string): Offer[] {
  if (!text) return offers;
  return offers
    .flatMap((offer) => {
      const rank = rankOf(offer, text);
      return rank === undefined ? [] : { offer, rank };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ offer }) => offer);
}

export function openPalette(at: Point, offers: Offer[], take: (offer: Offer) => void): void {
  const list = h("div", { className: "menu-items", role: "listbox", ariaLabel: "Nodes" });
  const doc = h("p", "graph-palette-doc");
  let shown: Offer[] = [];
  let rows: HTMLElement[] = [];
  let current = 0;

  const point = (place: number): void => {
    current = place;
    rows.forEach((row, each) => (row.ariaSelected = String(each === place)));
    setText(doc, shown[place]?.blank.doc ?? "No node matches.");
  };
  const rowFor = (offer: Offer, place: number, hasCategory: boolean): HTMLElement =>
    h(
      "button",
      {
        role: "option",
        ariaLabel: offer.label,
        tabIndex: -1,
        onpointermove: () => point(place),
        onclick: () => {
          menu.hidePopover();
          take(offer);
        },
      },
      h("span", `graph-swatch family-${offer.family}`),
      h("span", "menu-label", offer.label),
      hasCategory && h("kbd", {}, offer.blank.category),
    );
  const show = (text: string): void => {
    shown = matching(offers, text);
    rows = shown.map((offer, place) => rowFor(offer, place, text !== ""));
    const headed = shown.flatMap(({ blank: { category } }, place) => [
      !text && category !== shown[place - 1]?.blank.category && h("h3", {}, category),
      rows[place],
    ]);
    fill(list, ...headed);
    list.scrollTop = 0;
    point(0);
  };

  const search = searchBox("Search for a node", show);
  const menu = h(
    "div",
    { className: "menu graph-palette", popover: "auto", tabIndex: -1 },
    search,
    list,
    doc,
  );
  menu.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      point((current + rows.length + (event.key === "ArrowUp" ? -1 : 1)) % (rows.length || 1));
      rows[current]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") rows[current]?.click();
    else if (event.key === "Escape") menu.hidePopover();
    else return;
    event.preventDefault();
  };
  menu.ontoggle = () => menu.matches(":popover-open") || menu.remove();
  show("");
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(Math.min(at.x, innerWidth - menu.offsetWidth - MARGIN), MARGIN)}px`;
  menu.style.top = `${Math.max(Math.min(at.y, innerHeight - menu.offsetHeight - MARGIN), MARGIN)}px`;
  search.focus();
}
