/** The outliner's scrolling list. Its cost follows the height of the panel, not the size of the scene. */
import { outline } from "../engine/model";
import { selection } from "../engine/selection";
import { h } from "../ui/dom";
import { Signal } from "../ui/signal";
import { type Line, linesOf } from "./lines";
import { Row, ROW_HEIGHT } from "./row";

const SPARE_ROWS = 8;
const GLOW_MS = 1500;

export class Tree {
  readonly lines = new Signal<Line[]>([]);
  readonly sheet = h("div", "tree-sheet");
  readonly element = h(
    "div",
    { className: "tree", role: "tree", ariaLabel: "Entities", ariaMultiSelectable: "true", tabIndex: 0 },
    this.sheet,
  );

  private readonly rows: Row[] = [];
  private readonly opened = new Set<number>();
  private readonly glowing = new Map<number, number>();
  private selected = new Set<number>();
  private search = "";
  private dropTarget = 0;

  constructor() {
    this.element.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.element);
    outline.version.follow(() => this.list());
    selection.follow((ids) => {
      this.selected = new Set(ids);
      this.draw();
    });
  }

  lineAt(target: EventTarget | null): Line | undefined {
    const place =
      target instanceof Element ? target.closest<HTMLElement>(".entity-row")?.dataset.place : undefined;
    return place === undefined ? undefined : this.lines.value[Number(place)];
  }

  placeOf(id: number): number {
    return this.lines.value.findIndex(({ node }) => node.id === id);
  }

  setSearch(search: string): void {
    this.search = search;
    this.element.scrollTop = 0;
    this.list();
  }

  setOpen(id: number, isOpen: boolean): void {
    if (isOpen) this.opened.add(id);
    else this.opened.delete(id);
    this.list();
  }

  closeAll(): void {
    this.opened.clear();
    this.list();
  }

  setDropTarget(id: number): void {
    this.dropTarget = id;
    this.draw();
  }

  /** Opens its ancestors, and scrolls no further than it takes to show it. */
  reveal(id: number): void {
    const closed = [...outline.ancestorsOf(id)].filter((node) => !this.opened.has(node.id));
    for (const node of closed) this.opened.add(node.id);
    if (closed.length) this.list();
    const top = this.placeOf(id) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.element;
    if (top >= 0)
      this.element.scrollTop = Math.min(Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight), top);
    this.element.setAttribute("aria-activedescendant", `entity-${id}`);
    this.draw();
  }

  /** Lights up these entities for a moment, and the ancestors that may be hiding them. */
  glow(ids: number[]): void {
    const until = performance.now() + GLOW_MS;
    for (const id of ids) {
      this.glowing.set(id, until);
      for (const node of outline.ancestorsOf(id))
        if (!this.opened.has(node.id)) this.glowing.set(node.id, until);
    }
    this.draw();
    setTimeout(() => {
      for (const [id, end] of this.glowing) if (end <= until) this.glowing.delete(id);
      this.draw();
    }, GLOW_MS);
  }

  private list(): void {
    this.lines.value = linesOf(outline, this.opened, this.search);
    this.sheet.style.height = `${(this.lines.value.length + 1) * ROW_HEIGHT}px`;
    this.draw();
  }

  /** Each place always gets the same row, so scrolling by one line rebuilds one. */
  private draw(): void {
    const wanted = Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    while (this.rows.length < wanted) {
      const row = new Row();
      this.rows.push(row);
      this.sheet.append(row.element);
    }
    const first = Math.max(Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    for (let place = first; place < first + this.rows.length; place++) {
      const row = this.rows[place % this.rows.length] as Row;
      const line = this.lines.value[place];
      row.element.hidden = !line;
      if (!line) continue;
      const { id } = line.node;
      row.show(line, place, {
        selected: this.selected.has(id),
        glowing: this.glowing.has(id),
        "drop-target": id === this.dropTarget,
      });
    }
  }
}
