/** One line of the outliner. There are only enough to fill the panel, and scrolling gives them other entities. */
import { fill, h } from "../ui/dom";
import { icon, type IconName, iconNamed } from "../ui/icons";
import type { Line } from "./lines";

export const ROW_HEIGHT = 24;

const INDENT = 14;
const DEEPEST_INDENT = 12;
const MOST_CHIPS = 3;

function iconOf({ node, isOpen }: Line): IconName {
  return node.isPrefabRoot ? "prefab" : iconNamed(node.kind, isOpen === undefined ? "entity" : "group");
}

export class Row {
  readonly element = h("div", { role: "treeitem", className: "entity-row", draggable: true });
  private shown?: Line;

  show(line: Line, place: number, marks: Record<string, boolean>): void {
    const { element } = this;
    element.style.transform = `translateY(${place * ROW_HEIGHT}px)`;
    element.dataset.place = String(place);
    element.ariaSelected = String(marks.selected);
    const classes = {
      ...marks,
      dimmed: !line.isActive,
      context: line.isContext,
      instance: line.node.isInPrefab,
    };
    for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
    if (
      line.node !== this.shown?.node ||
      line.isOpen !== this.shown.isOpen ||
      line.depth !== this.shown.depth
    )
      this.build(line);
    this.shown = line;
  }

  private build(line: Line): void {
    const { node, depth, isOpen } = line;
    Object.assign(this.element, { id: `entity-${node.id}`, ariaLabel: node.name, ariaLevel: depth + 1 });
    this.element.ariaExpanded = isOpen === undefined ? null : String(isOpen);
    this.element.style.paddingLeft = `${4 + Math.min(depth, DEEPEST_INDENT) * INDENT}px`;
    const chips = node.tags.slice(0, MOST_CHIPS).map((tag) => h("span", "chip", tag));
    fill(
      this.element,
      h("span", "twisty", isOpen !== undefined && icon("chevron")),
      icon(iconOf(line)),
      h("span", { className: "entity-name", title: `#${node.id} ${node.name}` }, node.name),
      h("span", "chips", ...chips),
      node.hasBehaviors && h("span", { className: "scripted", title: "Has behaviors" }, icon("script")),
      h(
        "span",
        { className: `eye ${node.isEnabled ? "" : "off"}`, title: node.isEnabled ? "Disable" : "Enable" },
        icon(node.isEnabled ? "eye" : "eyeOff"),
      ),
    );
  }
}
