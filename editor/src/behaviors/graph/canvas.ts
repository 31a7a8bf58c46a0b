/** Draws the open body: its nodes, its links, and what is wrong with them. */
import { h } from "../../ui/dom";
import { svg } from "../../ui/icons";
import { Camera } from "./camera";
import type { Catalog } from "./catalog";
import type { Problem } from "./conversion";
import { curve } from "./curves";
import type { GraphDocument } from "./document";
import type { Box, GraphNode, Link, Point, Size } from "./format";
import { arrange, boundsOf, makeRoom, placeMissing } from "./layout";
import { NodeView } from "./node_view";
import { isExec, looseIn, type Port, sourceOf, targetOf } from "./wiring";

/** What lies under the pointer. */
export interface Hit {
  view?: NodeView;
  port?: Port;
  link?: Link;
}

export class Canvas {
  readonly element = h("div", {
    className: "graph-canvas",
    tabIndex: 0,
    role: "application",
    ariaLabel: "Node graph",
  });
  readonly camera: Camera;
  readonly views = new Map<string, NodeView>();
  loose = new Set<string>();

  private readonly wires = svg("g");
  private readonly draggedWire = svg("path");
  private readonly band = h("div", { className: "graph-band", hidden: true });
  private readonly world = h(
    "div",
    "graph-world",
    svg("svg", { class: "graph-wires" }, this.wires, this.draggedWire),
    this.band,
  );
  /** As of the last draw. A view's own size also follows what is being typed. */
  private readonly sizes = new WeakMap<NodeView, Size>();
  private links = new Map<Element, Link>();
  private fittedEntry?: string;

  constructor(
    private readonly graph: GraphDocument,
    private readonly catalog: Catalog,
  ) {
    this.element.append(this.world);
    this.camera = new Camera(this.element, this.world);
    this.element.addEventListener("input", ({ target }) => {
      this.hit(target).view?.measure();
      this.drawPlaces();
    });
    // The browser scrolls to a field that takes the focus.
    this.element.onscroll = () => {
      this.camera.pan(-this.element.scrollLeft, -this.element.scrollTop);
      this.element.scrollTo(0, 0);
    };
  }

  draw(problems: Problem[], stoppedAt?: string): void {
    const { body, selection } = this.graph;
    this.updateViews();
    this.loose = body ? looseIn(body) : new Set();
    for (const [id, view] of this.views) {
      const states = { selected: selection.has(id), loose: this.loose.has(id), stopped: id === stoppedAt };
      view.mark(
        states,
        problems.find(({ node }) => node === id),
      );
    }
    if (!this.element.clientWidth) return; // nothing that is hidden can be measured
    for (const view of this.views.values()) view.measure();
    if (body) placeMissing(body, this.boxOf, this.camera.room);
    for (const view of this.views.values()) {
      const [before, now] = [this.sizes.get(view), view.box];
      if (body && before && (now.width > before.width || now.height > before.height))
        makeRoom(body, this.boxOf, view.node, before);
      this.sizes.set(view, now);
    }
    this.drawPlaces();
    if (body?.entry !== this.fittedEntry) this.fit();
    this.fittedEntry = body?.entry;
  }

  drawPlaces(): void {
    for (const view of this.views.values()) view.place();
    this.links = new Map(this.graph.body?.links.map((link) => [this.wireFor(link), link]));
    this.wires.replaceChildren(...this.links.keys());
  }

  /** A link from a pin to the pointer, or none. */
  drawDraggedWire(port?: Port, to?: Point): void {
    const from = port && this.pointOf(port);
    this.draggedWire.setAttribute("class", `graph-wire ${port && isExec(port) ? "exec" : "data"}`);
    this.draggedWire.setAttribute(
      "d",
      !from || !to ? "" : port.isOutput ? curve(from, to, isExec(port)) : curve(to, from, isExec(port)),
    );
  }

  drawBand(box?: Box): void {
    this.band.hidden = !box;
    if (box)
      Object.assign(this.band.style, {
        translate: `${box.x}px ${box.y}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
      });
  }

  /** Shows these nodes, or else all. */
  fit(ids: Iterable<string> = []): void {
    const chosen = [...ids].flatMap((id) => this.views.get(id) ?? []);
    const boxes = (chosen.length ? chosen : [...this.views.values()]).map((view) => view.box);
    if (boxes.length) this.camera.fit(boundsOf(boxes));
  }

  bringIntoView(id: string): void {
    const node = this.views.get(id)?.element.getBoundingClientRect();
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    if (node && (node.left < left || node.top < top || node.right > right || node.bottom > bottom))
      this.camera.pan(
        (left + right - node.left - node.right) / 2,
        (top + bottom - node.top - node.bottom) / 2,
      );
  }

  arrange(): void {
    this.graph.editBody((body) => arrange(body, this.boxOf, this.camera.room));
    this.fit();
  }

  pointOf(port: Port): Point {
    return this.views.get(port.node)?.pointOf(port) ?? { x: 0, y: 0 };
  }

  hit(target: EventTarget | null): Hit {
    if (!(target instanceof Element)) return {};
    const view = [...this.views.values()].find(({ element }) => element.contains(target));
    return { view, port: view?.portAt(target), link: this.links.get(target.closest("g") ?? target) };
  }

  private readonly boxOf = (node: GraphNode): Box =>
    this.views.get(node.id)?.box ?? { x: 0, y: 0, width: 0, height: 0 };

  private updateViews(): void {
    const { body } = this.graph;
    const nodes = new Set(body?.nodes);
    for (const [id, view] of this.views) {
      if (nodes.has(view.node)) continue;
      this.views.delete(id);
      view.element.remove();
    }
    if (!body) return;
    for (const node of nodes) {
      const view = this.views.get(node.id) ?? new NodeView(node, body, this.graph, this.catalog);
      if (!this.views.has(node.id)) this.world.append(view.element);
      this.views.set(node.id, view);
      view.update();
    }
  }

  private wireFor(link: Link): Element {
    const d = curve(this.pointOf(sourceOf(link)), this.pointOf(targetOf(link)), link.in === "in");
    const wire = svg(
      "g",
      { class: `graph-wire ${link.in === "in" ? "exec" : "data"}` },
      svg("path", { d, class: "grip" }),
      svg("path", { d }),
    );
    wire.classList.toggle("selected", link === this.graph.selectedLink);
    wire.classList.toggle("loose", this.loose.has(link.to));
    return wire;
  }
}
