/** The path of a link. */
import type { Point } from "./format";

/** A link that runs back passes this far above the pin that it leads to, in the gap between two rows. */
const LANE = 30;
const TURN = 14;
/** The layout leaves this much room after a statement. */
const GAP = 36;

/** A link between statements gets to its height at once, and so passes above the nodes that feed the second. */
export function curve(from: Point, to: Point, isExec: boolean): string {
  const drop = to.y - from.y;
  if (isExec && to.x - from.x >= GAP) {
    if (Math.abs(drop) < 3 * TURN) return `${bend(from, { x: from.x + GAP, y: to.y })}H${to.x}`;
    const radius = Math.max(TURN + 8 - Math.abs(drop) / 10, 6); // so that the links of an `if` lie side by side
    const [x, turn] = [from.x + radius, Math.sign(drop) * radius];
    return `M${from.x} ${from.y}Q${x} ${from.y} ${x} ${from.y + turn}V${to.y - Math.sign(drop) * TURN}Q${x} ${to.y} ${x + TURN} ${to.y}H${to.x}`;
  }
  const lane = to.y - LANE;
  if (to.x < from.x - TURN && lane - from.y >= 2 * TURN) {
    const [right, left] = [from.x + TURN, to.x - TURN];
    return (
      `M${from.x} ${from.y}Q${right} ${from.y} ${right} ${from.y + TURN}V${lane - TURN}Q${right} ${lane} ${from.x} ${lane}` +
      `H${to.x}Q${left} ${lane} ${left} ${lane + TURN}V${to.y - TURN}Q${left} ${to.y} ${to.x} ${to.y}`
    );
  }
  return bend(from, to);
}

function bend(from: Point, to: Point): string {
  const pull = Math.min(
    Math.max(Math.abs(to.x - from.x) / 2, Math.min(Math.abs(to.y - from.y) / 2, 30), 12),
    160,
  );
  return `M${from.x} ${from.y}C${from.x + pull} ${from.y} ${to.x - pull} ${to.y} ${to.x} ${to.y}`;
}
