/** Line icons on a grid of 16. */

const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const cube = "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8L8 7.8l5.5-3M8 7.8v6.4";
const bulb = "M6 11.5c0-1.8-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3.2-2 5zM6.5 14h3";
const picture = `M2.5 3h11v10h-11zM2.5 11.5l3.5-3 2.5 2 2-1.5 3 2.5${ring(10.5, 6, 0.7)}`;
const panel = "M2 3h12v10H2zM2 6h12M4.5 9.5h4";
const code = "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5";

const paths = {
  logo: "M2.5 12.5h3.7V8.8h3.6V5h3.7",
  entity: ring(8, 8, 2.5),
  group: "M2 4h4l1.5 1.7H14V13H2z",
  mesh: cube,
  prefab: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  camera: "M1.8 4.5h8.7v7H1.8zM10.5 7l3.7-2v6l-3.7-2",
  light: bulb,
  light2d: bulb,
  sprite: picture,
  texture: picture,
  tilemap: "M2.5 2.5h11v11h-11zM2.5 8h11M8 2.5v11",
  text: "M3.5 5V3h9v2M8 3v10M6 13h4",
  ui: panel,
  ui_canvas: panel,
  audio: "M2.5 6.2H5L8.5 3v10L5 9.8H2.5zM11 5.5a3.5 3.5 0 0 1 0 5",
  particles: `${ring(5, 10.5, 2)}${ring(11, 7.5, 1.4)}${ring(6.5, 4, 1)}${ring(11.5, 12.5, 0.6)}`,
  material: `${ring(8, 8, 5.7)}M5 7.5A3 3 0 0 1 7.5 5`,
  scene: `${ring(8, 8, 5.8)}M2.2 8h11.6M8 2.2c-3.3 3.3-3.3 8.3 0 11.6c3.3-3.3 3.3-8.3 0-11.6`,
  script: code,
  dialogue: "M2.5 3h11v7.5H7.5l-3 3v-3h-2z",
  sequence: "M2.5 3h11v10h-11zM5.2 3v10M10.8 3v10M2.5 8h2.7M10.8 8h2.7",
  controller: `${ring(4, 4.5, 1.8)}${ring(12, 11.5, 1.8)}M5.8 4.5H12v5.2`,
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  component: "M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 3.2v3.6M6 9.2v3.6",
  vars: "M6 2.5c-3.5 0-.5 5-3.5 5.5 3 .5 0 5.5 3.5 5.5M10 2.5c3.5 0 .5 5 3.5 5.5-3 .5 0 5.5-3.5 5.5",
  select: "M3.5 2.5l9 5-4 1.2-1.7 4.3z",
  move: "M8 1.5v13M1.5 8h13M6.2 3.3L8 1.5l1.8 1.8M6.2 12.7L8 14.5l1.8-1.8M3.3 6.2L1.5 8l1.8 1.8M12.7 6.2L14.5 8l-1.8 1.8",
  rotate: "M13.3 8.5A5.3 5.3 0 1 1 11.5 4L13.5 6M13.5 2.5V6H10",
  scale: "M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4",
  snap: "M3.5 2.5V9a4.5 4.5 0 0 0 9 0V2.5h-3V9a1.5 1.5 0 0 1-3 0V2.5zM3.5 5.5h3M9.5 5.5h3",
  frame: `M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3${ring(8, 8, 1.5)}`,
  play: "M4.5 3l8.5 5-8.5 5z",
  pause: "M4.5 3.5h1.7v9H4.5zM9.8 3.5h1.7v9H9.8z",
  step: "M3.5 3.5L10 8l-6.5 4.5zM12.5 3.5v9",
  stop: "M4 4h8v8H4z",
  over: `M2.5 8.5a5.5 5.5 0 0 1 10.7-1.5M13.5 3.5v3.7H10${ring(8, 11.5, 1)}`,
  into: `M8 2v7M5 6.2l3 3 3-3${ring(8, 13, 1)}`,
  out: `M8 9.5v-7M5 5.3l3-3 3 3${ring(8, 13, 1)}`,
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7.5a3.5 3.5 0 0 1 0 7H6.5",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3.5",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.3 3.3L13 4.5",
  chevron: "M6 4l4 4-4 4",
  more: `${ring(3.5, 8, 0.5)}${ring(8, 8, 0.5)}${ring(12.5, 8, 0.5)}`,
  eye: `M1.5 8C4.5 2.7 11.5 2.7 14.5 8c-3 5.3-10 5.3-13 0z${ring(8, 8, 1.7)}`,
  eyeOff: "M1.5 6.5c3 5 10 5 13 0M8 10.3v2.2M4 9.2l-1.2 1.9M12 9.2l1.2 1.9",
  trash: "M2.8 4.5h10.4M6 4.5v-2h4v2M4.2 4.5l.6 9h6.4l.6-9",
  widen: "M9.5 2.5h4v4M13.5 2.5L9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2",
  narrow: "M13.3 6.7h-4v-4M9.3 6.7l4.2-4.2M2.7 9.3h4v4M6.7 9.3l-4.2 4.2",
  weave: "M7 3l1.3 3.7L12 8 8.3 9.3 7 13 5.7 9.3 2 8l3.7-1.3zM12.5 1.8v3M11 3.3h3",
  agent: "M3 5.5h10V13H3zM8 5.5V2.5M6 8.5v1.3M10 8.5v1.3",
  person: `${ring(8, 5.3, 2.6)}M3 13.8c.7-4.8 9.3-4.8 10 0`,
  warning: "M8 2.3l6.2 11H1.8zM8 6.5v3.2M8 11.5v.1",
  error: `${ring(8, 8, 5.8)}M6 6l4 4M10 6l-4 4`,
  info: `${ring(8, 8, 5.8)}M8 7.5V11M8 5.2v.1`,
  pending: ring(8, 8, 4),
};

export type IconName = keyof typeof paths;

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function icon(name: IconName): SVGSVGElement {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: paths[name] }));
}

/** The icon that has the name of a component or of a type of asset, if there is one. */
export function iconNamed(name: string, otherwise: IconName): IconName {
  return Object.hasOwn(paths, name) ? (name as IconName) : otherwise;
}
