/** What is drawn over the picture: the gizmo, the markers and the compass. */
import { outline } from "../engine/model";
import { selection } from "../engine/selection";
import type { FrameHeader, GizmoKind } from "../protocol";
import { icon, iconNamed, svg } from "../ui/icons";

const COMPASS_ARM = 24;

/** Later ones lie on top, and so win the pointer. */
const HANDLE_ORDER = ["yz", "zx", "xy", "x", "y", "z", "view"];

function tip(kind: GizmoKind, [fromX = 0, fromY = 0, x = 0, y = 0]: number[]): SVGElement {
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const d = kind === "move" ? "M-6-5.5L9 0-6 5.5z" : "M-5-5h10V5H-5z";
  return svg("path", { class: "tip", d, transform: `translate(${x} ${y}) rotate(${degrees})` });
}

function handleParts(kind: GizmoKind, spots: number[]): SVGElement[] {
  const points = spots.join(" ");
  if (spots.length === 2)
    return [svg("circle", { class: "knob", cx: spots[0] ?? 0, cy: spots[1] ?? 0, r: 7 })];
  if (spots.length === 8) return [svg("polygon", { class: "plane", points })];
  const lines = ["reach", "shade", "line"].map((name) => svg("polyline", { class: name, points }));
  return kind === "rotate" ? lines : [...lines, tip(kind, spots)];
}

function gizmoElements({ kind, handles }: NonNullable<FrameHeader["gizmo"]>, held?: string): SVGElement[] {
  return HANDLE_ORDER.flatMap((name) => {
    const spots = handles[name];
    const attributes = { class: `handle ${name === held ? "held" : ""}`, "data-handle": name };
    return spots ? [svg("g", attributes, ...handleParts(kind, spots))] : [];
  });
}

function markerElement([id, kind, x, y]: NonNullable<FrameHeader["markers"]>[number]): SVGElement {
  const picture = icon(iconNamed(kind, "entity"));
  for (const [name, value] of Object.entries({ x: -7, y: -7, width: 14, height: 14 }))
    picture.setAttribute(name, String(value));
  const className = `marker ${selection.value.includes(id) ? "selected" : ""}`;
  return svg(
    "g",
    { class: className, "data-entity": id, transform: `translate(${x} ${y})` },
    svg("title", {}, outline.get(id)?.name ?? ""),
    svg("circle", { r: 11 }),
    picture,
  );
}

/** Each end of an axis knows the angles from which the camera would look along it. */
function compassElement([yaw, pitch]: [number, number], width: number): SVGElement {
  const [a, b] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180];
  const axes = [
    {
      name: "x",
      x: Math.cos(a),
      y: Math.sin(b) * Math.sin(a),
      near: Math.cos(b) * Math.sin(a),
      look: "90 0",
    },
    { name: "y", x: 0, y: -Math.cos(b), near: Math.sin(b), look: "0 89" },
    {
      name: "z",
      x: -Math.sin(a),
      y: Math.sin(b) * Math.cos(a),
      near: Math.cos(b) * Math.cos(a),
      look: "0 0",
    },
  ].sort((one, other) => one.near - other.near);
  const arms = axes.map(({ name, x, y, look }) =>
    svg(
      "g",
      { class: `axis-${name}`, "data-look": look },
      svg("title", {}, `Look along ${name.toUpperCase()}`),
      svg("line", { x2: x * COMPASS_ARM, y2: y * COMPASS_ARM }),
      svg("circle", { cx: x * COMPASS_ARM, cy: y * COMPASS_ARM, r: 7.5 }),
      svg("text", { x: x * COMPASS_ARM, y: y * COMPASS_ARM }, name.toUpperCase()),
    ),
  );
  const place = { class: "compass", transform: `translate(${width - 46} 46)` };
  return svg("g", place, svg("circle", { class: "dial", r: 36 }), ...arms);
}

export function drawOverlay(overlay: SVGSVGElement, header: FrameHeader, heldHandle?: string): void {
  overlay.setAttribute("viewBox", `0 0 ${header.width} ${header.height}`);
  overlay.replaceChildren(
    ...(header.markers ?? []).map(markerElement),
    ...(header.angles ? [compassElement(header.angles, header.width)] : []),
    ...(header.gizmo ? gizmoElements(header.gizmo, heldHandle) : []),
  );
}
