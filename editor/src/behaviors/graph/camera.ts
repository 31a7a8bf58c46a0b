/** Which part of the graph the canvas shows. */
import { Signal } from "../../ui/signal";
import type { Box, Point, Size } from "./format";

const ZOOMS = { least: 0.15, most: 2, fitted: 1.1 };
const PADDING = 22;
const DOT_SPACING = 20;

export class Camera {
  readonly zoom = new Signal(1);
  /** Until it is moved by hand, it keeps fitting as the canvas changes its size. */
  isFitted = true;

  private offset: Point = { x: 0, y: 0 };

  constructor(
    private readonly frame: HTMLElement,
    private readonly world: HTMLElement,
  ) {}

  get room(): Size {
    const [width, height] = [this.frame.clientWidth - 2 * PADDING, this.frame.clientHeight - 2 * PADDING];
    return { width: Math.max(width, 1), height: Math.max(height, 1) };
  }

  /** From the window's coordinates to the graph's. */
  toGraph({ x, y }: Point): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    return {
      x: (x - left - this.offset.x) / this.zoom.value,
      y: (y - top - this.offset.y) / this.zoom.value,
    };
  }

  pan(x: number, y: number): void {
    this.isFitted = false;
    this.set({ x: this.offset.x + x, y: this.offset.y + y }, this.zoom.value);
  }

  zoomAt(pointer: Point, factor: number): void {
    const { x, y } = this.toGraph(pointer);
    const before = this.zoom.value;
    this.zoom.value = Math.min(Math.max(before * factor, ZOOMS.least), ZOOMS.most);
    this.pan(x * (before - this.zoom.value), y * (before - this.zoom.value));
  }

  fit({ x, y, width, height }: Box): void {
    const { room } = this;
    const zoom = Math.max(Math.min(room.width / width, room.height / height, ZOOMS.fitted), ZOOMS.least);
    const spare = { x: Math.max(room.width - width * zoom, 0), y: Math.max(room.height - height * zoom, 0) };
    this.set(
      { x: Math.round(PADDING + spare.x / 2 - x * zoom), y: Math.round(PADDING + spare.y / 2 - y * zoom) },
      zoom,
    );
    this.isFitted = true;
  }

  private set(offset: Point, zoom: number): void {
    this.offset = offset;
    this.zoom.value = zoom;
    const spacing = DOT_SPACING * zoom * (zoom < 0.35 ? 4 : zoom < 0.7 ? 2 : 1);
    this.world.style.transform = `translate(${offset.x}px, ${offset.y}px) scale(${zoom})`;
    this.frame.style.backgroundSize = `${spacing}px ${spacing}px`;
    this.frame.style.backgroundPosition = `${offset.x}px ${offset.y}px`;
  }
}
