/**
 * Places for nodes, by their measured sizes. A chain runs to the right and wraps like text. What feeds a statement
 * is below it and to its left, and its blocks are rows to its right.
 */
import type { Body, Box, GraphNode, Point, Size } from "./format";
import { feedersOf, following, nodeIn, pinsOf } from "./wiring";

const GAP = { chain: 36, feed: 28, stack: 12, row: 36, block: 20 };
/** Feeders start this far down, clear of the link from the statement before. */
const BELOW_CHAIN = 32;
const INDENT = 24;
const WRAPS = [Infinity, 2000, 1600, 1300, 1100, 950, 800, 680, 560];
/** How much larger a layout with more wraps must show, to be worth them. */
const GAIN = 1.08;

type SizeOf = (node: GraphNode) => Size;

export function overlap(a: Box, b: Box, margin = 0): boolean {
  return (
    a.x < b.x + b.width + margin &&
    b.x < a.x + a.width + margin &&
    a.y < b.y + b.height + margin &&
    b.y < a.y + a.height + margin
  );
}

export function boundsOf(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The first place from this box downwards that is clear of the others. */
function clearOf(box: Box, others: Box[]): Box {
  for (;;) {
    const obstacle = others.find((other) => overlap(box, other, GAP.stack));
    if (!obstacle) return box;
    box = { ...box, y: obstacle.y + obstacle.height + GAP.stack };
  }
}

/** The nearest place that is clear of the others, straight up, down or to a side. */
export function nearestClear(box: Box, others: Box[]): Point {
  const flip = (each: Box): Box => ({ ...each, y: -each.y - each.height });
  const turn = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });
  const upOrDown = (own: Box, rest: Box[]): Box[] => [
    clearOf(own, rest),
    flip(clearOf(flip(own), rest.map(flip))),
  ];
  const distance = ({ x, y }: Point): number => Math.hypot(x - box.x, y - box.y);
  return [...upOrDown(box, others), ...upOrDown(turn(box), others.map(turn)).map(turn)].reduce(
    (best, place) => (distance(place) < distance(best) ? place : best),
  );
}

class Layout {
  readonly boxes = new Map<GraphNode, Box>();

  private readonly feedWidths = new Map<GraphNode, number>();

  constructor(
    private readonly body: Body,
    private readonly sizeOf: SizeOf,
    private readonly wrapAt: number,
  ) {
    let bottom = this.chain(nodeIn(body, body.entry), { x: 0, y: 0 }, INDENT);
    const isFirst = ({ id }: GraphNode): boolean =>
      !body.links.some(
        (link) => (link.to === id && link.in === "in") || (link.from === id && link.out === "value"),
      );
    for (const loose of body.nodes)
      if (!this.boxes.has(loose) && isFirst(loose))
        bottom = this.chain(loose, { x: 0, y: bottom + GAP.row }, INDENT);
  }

  private put(node: GraphNode, at: Point): Box {
    const { width, height } = this.sizeOf(node);
    const box = clearOf({ ...at, width, height }, [...this.boxes.values()]);
    this.boxes.set(node, box);
    return box;
  }

  private feedWidth(node: GraphNode): number {
    const width =
      this.feedWidths.get(node) ??
      Math.max(
        0,
        ...feedersOf(this.body, node).map(
          (feeder) => this.feedWidth(feeder) + this.sizeOf(feeder).width + GAP.feed,
        ),
      );
    this.feedWidths.set(node, width);
    return width;
  }

  /** This and the next give the bottom of what they have placed. */
  private feed(node: GraphNode, right: number, top: number): number {
    let bottom = top - GAP.stack;
    for (const feeder of feedersOf(this.body, node)) {
      if (this.boxes.has(feeder)) continue;
      const box = this.put(feeder, {
        x: right - GAP.feed - this.sizeOf(feeder).width,
        y: bottom + GAP.stack,
      });
      bottom = Math.max(box.y + box.height, this.feed(feeder, box.x, box.y));
    }
    return bottom;
  }

  private chain(first: GraphNode | undefined, start: Point, indent = 0): number {
    let { x, y } = start;
    let bottom = y;
    let feedLeft = x; // feeders may lie under the statements before, but not under their feeders
    for (let node = first; node; node = following(this.body, node, node.type === "entry" ? "then" : "next")) {
      const feedWidth = this.feedWidth(node);
      x = Math.max(x, feedLeft + feedWidth);
      const blocks = this.blocksOf(node);
      const width = Math.max(0, ...blocks.map((block) => this.sizeOf(block).width)) + this.sizeOf(node).width;
      const wrapped = start.x + indent + feedWidth;
      if (x + width > this.wrapAt && x > wrapped + INDENT)
        [x, y, feedLeft] = [wrapped, bottom + GAP.row, start.x + indent];

      const box = this.put(node, { x, y });
      bottom = Math.max(bottom, box.y + box.height, this.feed(node, x, box.y + BELOW_CHAIN));
      if (feedWidth) feedLeft = x;
      x += box.width + GAP.chain;
      y = box.y;
      for (const block of blocks) {
        const end = this.chain(block, { x, y });
        bottom = Math.max(bottom, end);
        [y, feedLeft] = [end + GAP.block, x];
      }
    }
    return bottom;
  }

  private blocksOf(node: GraphNode): GraphNode[] {
    const { outputs } = pinsOf(this.body, node);
    const blocks = outputs.filter(
      ({ name, kind }) => kind === "exec" && name !== "next" && node.type !== "entry",
    );
    return blocks.flatMap(({ name }) => following(this.body, node, name) ?? []);
  }
}

/** The layout that shows largest in this room. */
function bestBoxes(body: Body, sizeOf: SizeOf, room: Size): Map<GraphNode, Box> {
  let best = { zoom: 0, boxes: new Map<GraphNode, Box>() };
  for (const wrapAt of WRAPS) {
    const { boxes } = new Layout(body, sizeOf, wrapAt);
    const { width, height } = boundsOf([...boxes.values()]);
    const zoom = Math.min(room.width / width, room.height / height, 1);
    if (zoom > best.zoom * GAIN) best = { zoom, boxes };
  }
  return best.boxes;
}

export function arrange(body: Body, sizeOf: SizeOf, room: Size): void {
  for (const [node, { x, y }] of bestBoxes(body, sizeOf, room)) Object.assign(node, { x, y });
}

/** Each node without a place gets one beside a neighbor that has one, as the layout would have them. */
export function placeMissing(body: Body, sizeOf: SizeOf, room: Size): void {
  const isPlaced = (node: GraphNode): boolean => node.x !== undefined;
  if (body.nodes.every(isPlaced)) return;
  if (!body.nodes.some(isPlaced)) return arrange(body, sizeOf, room);
  const boxes = bestBoxes(body, sizeOf, room);
  const boxOf = (node: GraphNode): Box => ({ ...sizeOf(node), x: node.x ?? 0, y: node.y ?? 0 });
  for (const [node, box] of boxes) {
    if (isPlaced(node)) continue;
    const neighbor = body.links
      .flatMap(
        ({ from, to }) => nodeIn(body, from === node.id ? to : to === node.id ? from : undefined) ?? [],
      )
      .find(isPlaced);
    const [is, would] = neighbor ? [boxOf(neighbor), boxes.get(neighbor) ?? box] : [box, box];
    const wanted = { ...box, x: box.x + is.x - would.x, y: box.y + is.y - would.y };
    const { x, y } = clearOf(wanted, body.nodes.filter(isPlaced).map(boxOf));
    Object.assign(node, { x, y });
  }
}

/** When a node has grown from this size into its neighbors, those to its right and below it give way. */
export function makeRoom(body: Body, boxOf: (node: GraphNode) => Box, grown: GraphNode, before: Size): void {
  const now = boxOf(grown);
  const old = { ...now, width: before.width, height: before.height };
  const others = body.nodes.filter((node) => node !== grown);
  const isCrowded = (box: Box): boolean =>
    others.some((node) => overlap(box, boxOf(node), GAP.stack) && !overlap(old, boxOf(node), GAP.stack));
  if (isCrowded({ ...old, width: now.width }))
    for (const node of others)
      if (boxOf(node).x >= old.x + old.width) node.x = boxOf(node).x + now.width - old.width;
  if (isCrowded(now))
    for (const node of others)
      if (boxOf(node).y >= old.y + old.height) node.y = boxOf(node).y + Math.max(now.height - old.height, 0);
}
