/** What the keys, the buttons and the menus do to the open body. */
import { keysOf, showKeys } from "../../shell/keys";
import { isTyping } from "../../ui/dom";
import type { Menu } from "../../ui/menu";
import { newId } from "./bodies";
import { isCall } from "./calls";
import type { Canvas, Hit } from "./canvas";
import type { Catalog, Offer } from "./catalog";
import type { GraphDocument } from "./document";
import type { GraphNode, Link, Point } from "./format";
import { nearestClear } from "./layout";
import { openPalette } from "./palette";
import { attach, duplicateNodes, isExec, linksAt, type Port, removeNodes, unlink } from "./wiring";

const COPY_OFFSET = 30;
const HALF_HEADER = 12;

function canLink({ blank }: Offer, port: Port): boolean {
  const kind = isExec(port) ? "exec" : "data";
  return (
    (kind === "exec" && isCall(blank)) ||
    (port.isOutput ? blank.inputs : blank.outputs).some((pin) => pin.kind === kind)
  );
}

export class Actions {
  private readonly keys: Record<string, () => void> = {
    Delete: () => this.remove(),
    Backspace: () => this.remove(),
    "Mod+Z": () => this.graph.undo(),
    "Mod+Shift+Z": () => this.graph.redo(),
    "Mod+Y": () => this.graph.redo(),
    "Mod+A": () => this.graph.select(this.canvas.views.keys()),
    "Mod+D": () => this.duplicate(),
    F: () => this.canvas.fit(this.graph.selection),
    "Shift+F": () => this.canvas.fit(),
    Escape: () => this.graph.select([]),
  };

  constructor(
    private readonly graph: GraphDocument,
    private readonly canvas: Canvas,
    private readonly catalog: Catalog,
  ) {}

  /** The page has the same keys for entities, and leaves alone those that are taken here. */
  onKey(event: KeyboardEvent): void {
    const action = this.keys[keysOf(event)];
    const isInField = isTyping(event.target) && !(event.target instanceof HTMLSelectElement);
    if (!action || isInField || event.defaultPrevented) return;
    event.preventDefault();
    action();
  }

  /** Opens the palette at this point of the window. With a pin, for a node to link to it. */
  offerNodes(at: Point, port?: Port, place = this.canvas.camera.toGraph(at)): void {
    if (!this.graph.body) return;
    const offers = this.catalog.offers().filter((offer) => !port || canLink(offer, port));
    openPalette(at, offers, (offer) => this.add(offer, place, port));
  }

  unlink(links: Link[]): void {
    this.graph.editBody((body) => unlink(body, links));
  }

  linksUnder({ port, link }: Hit): Link[] {
    return link ? [link] : port && this.graph.body ? linksAt(this.graph.body, port) : [];
  }

  menuFor(node: GraphNode): Menu {
    const { graph } = this;
    const isDisabled = node.type === "entry" && graph.selection.size === 1;
    const links = graph.body?.links.filter(({ from, to }) => from === node.id || to === node.id) ?? [];
    return [
      {
        label: "Add a Comment",
        isDisabled: node.type === "entry" || Boolean(node.comment),
        run: () => this.comment(node),
      },
      { label: "Unlink", isDisabled: links.length === 0, run: () => this.unlink(links) },
      null,
      { label: "Duplicate", shortcut: showKeys("Mod+D"), isDisabled, run: () => this.duplicate() },
      { label: "Delete", icon: "trash", shortcut: "Delete", isDisabled, run: () => this.remove() },
    ];
  }

  private add({ blank }: Offer, place: Point, port?: Port): void {
    const { graph, canvas } = this;
    const { type, props, inputs, outputs } = structuredClone(blank);
    const pins = inputs.map(({ name, kind }) => ({ name, kind }));
    const node: GraphNode = { id: newId(), type, props, inputs: pins, outputs, ...place };
    const others = [...canvas.views.values()].map((view) => view.box);
    graph.editBody((body) => {
      body.nodes.push(node);
      if (port) attach(body, node, port);
      graph.select([node.id]); // draws it, which gives it a size
      const { width = 0, height = 0 } = canvas.views.get(node.id)?.box ?? {};
      const left = place.x - (port?.isOutput === false ? width : 0);
      const { x, y } = nearestClear(
        { x: Math.round(left), y: Math.round(place.y - HALF_HEADER), width, height },
        others,
      );
      Object.assign(node, { x, y });
    });
    const fields =
      canvas.views.get(node.id)?.element.querySelectorAll<HTMLInputElement>("input.graph-field") ?? [];
    ([...fields].find((field) => !field.value) ?? canvas.element).focus();
  }

  private comment(node: GraphNode): void {
    this.graph.edit(() => (node.comment = []));
    this.canvas.views.get(node.id)?.element.querySelector<HTMLElement>(".holds-comment")?.focus();
  }

  private remove(): void {
    const { selection, selectedLink } = this.graph;
    if (selectedLink) this.unlink([selectedLink]);
    else this.graph.editBody((body) => removeNodes(body, selection));
  }

  private duplicate(): void {
    const { graph } = this;
    graph.editBody((body) => (graph.selection = new Set(duplicateNodes(body, graph.selection, COPY_OFFSET))));
  }
}
