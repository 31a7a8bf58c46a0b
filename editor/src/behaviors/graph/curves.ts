/** The path of a link. */
import type { Point } from "./format";

/** A link that runs back passes this far above the pin that it leads to, in the gap between two rows. */
const LANE = 30;
const TURN = 14;

export function curve(from: Point, to: Point): string {
  const lane = to.y - LANE;
  if (to.x < from.x - TURN && lane - from.y >= 2 * TURN) {
    const [right, left] = [from.x + TURN, to.x - TURN];
    return (
      `M${from.x} ${from.y}Q${right} ${from.y} ${right} ${from.y + TURN}V${lane - TURN}Q${right} ${lane} ${from.x} ${lane}` +
      `H${to.x}Q${left} ${lane} ${left} ${lane + TURN}V${to.y - TURN}Q${left} ${to.y} ${to.x} ${to.y}`
    );
  }
  const pull = Math.min(
    Math.max(Math.abs(to.x - from.x) / 2, Math.min(Math.abs(to.y - from.y) / 2, 30), 12),
    160,
  );
  return `M${from.x} ${from.y}C${from.x + pull} ${from.y} ${to.x - pull} ${to.y} ${to.x} ${to.y}`;
}
