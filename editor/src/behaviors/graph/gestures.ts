/** The pointer on the canvas. */
import { showKeys } from "../../shell/keys";
import { followDrag, isTyping } from "../../ui/dom";
import { openContextMenu } from "../../ui/menu";
import type { Actions } from "./actions";
import type { Canvas } from "./canvas";
import type { GraphDocument } from "./document";
import type { Point } from "./format";
import { boundsOf, overlap } from "./layout";
import { connect, partnersOf, type Port } from "./wiring";

const LEAST_DRAG = 4;
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 30;

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const isAdding = (event: MouseEvent): boolean => event.shiftKey || event.ctrlKey || event.metaKey;

interface Gesture {
  move: (at: Point) => void;
  end?: (isCancelled: boolean) => void;
  /** In place of the other two, when the pointer has stayed where it was. */
  click?: () => void;
}

export class Gestures {
  constructor(
    private readonly graph: GraphDocument,
    private readonly canvas: Canvas,
    private readonly actions: Actions,
  ) {}

  listen(): void {
    const { element, camera } = this.canvas;
    element.onpointerdown = (event) => this.press(event);
    element.oncontextmenu = (event) => this.openMenu(event);
    const zoom = (event: WheelEvent): void => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
      camera.zoomAt(pointOf(event), Math.exp(-pixels * ZOOM_PER_PIXEL));
    };
    element.addEventListener("wheel", zoom, { passive: false });
  }

  private press(event: PointerEvent): void {
    const { graph, canvas, actions } = this;
    const isOnControl =
      event.target instanceof Element && event.target.closest("input, textarea, select, button, label");
    if (event.button > 1 || (isOnControl && event.button === 0)) return;
    const hit = canvas.hit(event.target);
    const links = actions.linksUnder(hit);
    event.preventDefault();
    canvas.element.focus();
    if (event.button === 1) this.follow(event, this.pan(event));
    else if (event.altKey && links.length) actions.unlink(links);
    else if (hit.port) this.follow(event, this.link(hit.port));
    else if (hit.view) this.follow(event, this.move(event, hit.view.node.id));
    else if (isAdding(event)) this.follow(event, this.band(event));
    else this.follow(event, { ...this.pan(event), click: () => graph.select([], hit.link) });
  }

  private follow(start: PointerEvent, gesture: Gesture): void {
    let hasMoved = false;
    followDrag(this.canvas.element, start, {
      move: (event) => {
        hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= LEAST_DRAG;
        if (hasMoved) gesture.move(pointOf(event));
      },
      end: (isCancelled) => (hasMoved ? gesture.end?.(isCancelled) : gesture.click?.()),
    });
  }

  private pan(start: PointerEvent): Gesture {
    let last = pointOf(start);
    return {
      move: (at) => {
        this.canvas.camera.pan(at.x - last.x, at.y - last.y);
        last = at;
      },
    };
  }

  private band(start: PointerEvent): Gesture {
    const { graph, canvas } = this;
    const before = [...graph.selection];
    const corner = canvas.camera.toGraph(pointOf(start));
    return {
      move: (at) => {
        const box = boundsOf(
          [corner, canvas.camera.toGraph(at)].map((point) => ({ ...point, width: 0, height: 0 })),
        );
        canvas.drawBand(box);
        graph.select([
          ...before,
          ...[...canvas.views].flatMap(([id, view]) => (overlap(view.box, box) ? id : [])),
        ]);
      },
      end: (isCancelled) => {
        canvas.drawBand();
        if (isCancelled) graph.select(before);
      },
    };
  }

  private move(start: PointerEvent, id: string): Gesture {
    const { graph, canvas } = this;
    const wasSelected = graph.selection.has(id);
    if (!wasSelected) graph.select(isAdding(start) ? [...graph.selection, id] : [id]);
    const grip = canvas.camera.toGraph(pointOf(start));
    const origins = [...graph.selection]
      .flatMap((each) => canvas.views.get(each) ?? [])
      .map(({ node, box }) => ({ node, box }));
    const shift = ({ x, y }: Point): void => {
      for (const { node, box } of origins)
        Object.assign(node, { x: box.x + Math.round(x - grip.x), y: box.y + Math.round(y - grip.y) });
    };
    let last = grip;
    return {
      move: (at) => {
        shift((last = canvas.camera.toGraph(at)));
        canvas.drawPlaces();
      },
      end: (isCancelled) => {
        shift(grip);
        graph.edit(() => shift(isCancelled ? grip : last));
      },
      click: () => {
        if (wasSelected)
          graph.select([...graph.selection].filter((each) => (each === id) !== isAdding(start)));
      },
    };
  }

  private link(port: Port): Gesture {
    const { graph, canvas } = this;
    const partners = graph.body ? partnersOf(graph.body, port) : [];
    const offer = (ports?: Port[]): void => {
      canvas.element.classList.toggle("linking", Boolean(ports));
      for (const view of canvas.views.values()) view.offer(ports ?? []);
    };
    let last: Point = { x: 0, y: 0 };
    return {
      move: (at) => {
        last = at;
        const partner = this.partnerAt(at, partners);
        offer(partners);
        canvas.drawDraggedWire(port, partner ? canvas.pointOf(partner) : canvas.camera.toGraph(at));
      },
      end: (isCancelled) => {
        offer();
        canvas.drawDraggedWire();
        if (isCancelled) return;
        const partner = this.partnerAt(last, partners);
        const target = document.elementFromPoint(last.x, last.y);
        if (partner) graph.editBody((body) => connect(body, port, partner));
        else if (canvas.element.contains(target) && !canvas.hit(target).view)
          setTimeout(() => this.actions.offerNodes(last, port));
      },
    };
  }

  /** On a pin it is that pin or none, and elsewhere on a node the nearest that fits. */
  private partnerAt(at: Point, partners: Port[]): Port | undefined {
    const { canvas } = this;
    const { view, port } = canvas.hit(document.elementFromPoint(at.x, at.y));
    const own = partners.filter(({ node }) => node === view?.node.id);
    if (port) return own.find(({ name, isOutput }) => name === port.name && isOutput === port.isOutput);
    const distance = (each: Port): number => Math.abs(canvas.pointOf(each).y - canvas.camera.toGraph(at).y);
    return own.sort((a, b) => distance(a) - distance(b))[0];
  }

  private openMenu(event: MouseEvent): void {
    if (isTyping(event.target)) return;
    const { graph, canvas, actions } = this;
    const hit = canvas.hit(event.target);
    const links = actions.linksUnder(hit);
    if (links.length)
      return openContextMenu(event, [
        { label: "Unlink", shortcut: showKeys("Alt+Click"), run: () => actions.unlink(links) },
      ]);
    if (hit.view) {
      if (!graph.selection.has(hit.view.node.id)) graph.select([hit.view.node.id]);
      return openContextMenu(event, actions.menuFor(hit.view.node));
    }
    // As with a menu, letting go of the button would close it.
    event.preventDefault();
    const open = (): void => actions.offerNodes(pointOf(event));
    if (event.buttons) window.addEventListener("pointerup", () => setTimeout(open), { once: true });
    else open();
  }
}
