/** The inputs that a node can have more or fewer of: branches, args, items, keys and parts. */
import { isCall } from "./calls";
import type { Body, GraphNode, Pin } from "./format";
import { branchNames, unlink } from "./wiring";

interface Series {
  noun: string;
  least: number;
  most?: number;
  nameAt: (place: number, node: GraphNode) => string;
}

const ARGS: Series = { noun: "argument", least: 0, nameAt: (place) => `arg${place + 1}` };

const SERIES: Record<string, Series> = {
  if: { noun: "branch", least: 1, nameAt: (place) => (place ? `elif ${place}` : "if") },
  list: { noun: "item", least: 0, nameAt: (place) => `item${place + 1}` },
  map: { noun: "key", least: 0, nameAt: (place, node) => `key:${node.props.keys?.[place]}` },
  text: { noun: "part", least: 1, nameAt: (place) => `part${place + 1}` },
  vector: { noun: "part", least: 2, most: 4, nameAt: (place) => "xyzw".charAt(place) },
};

export function seriesOf(node: GraphNode): Series | undefined {
  return isCall(node) ? ARGS : SERIES[node.type];
}

export function slotsOf(node: GraphNode): Pin[] {
  return seriesOf(node) ? node.inputs.filter(({ name }) => name !== "in" && name !== "object") : [];
}

/** Gives each slot the name for its place, and takes its link along. */
function rename(body: Body, node: GraphNode): void {
  const names = new Map<string, string>();
  slotsOf(node).forEach((pin, place) => {
    const name = seriesOf(node)?.nameAt(place, node) ?? pin.name;
    names.set(pin.name, name);
    pin.name = name;
  });
  for (const link of body.links) if (link.to === node.id) link.in = names.get(link.in) ?? link.in;
}

export function addSlot(body: Body, node: GraphNode): void {
  const { props } = node;
  if (props.branches) {
    node.arms?.splice(props.branches - 1, 0, {});
    props.branches++;
  }
  if (props.keys) {
    let number = props.keys.length + 1;
    while (props.keys.includes(`key${number}`)) number++;
    props.keys.push(`key${number}`);
  }
  props.parts?.push("");
  node.inputs.push({ name: "", kind: "data" });
  rename(body, node);
}

function removeBranch(body: Body, node: GraphNode, place: number): void {
  const names = branchNames(node, "then");
  const own = body.links.filter((link) => link.from === node.id);
  unlink(
    body,
    own.filter((link) => link.out === names[place]),
  );
  for (const link of own) {
    const arm = names.indexOf(link.out);
    if (arm > place) link.out = names[arm - 1] ?? link.out;
  }
  node.arms?.splice(Math.max(place - 1, 0), 1);
  node.props.branches = names.length - 1;
}

export function removeSlot(body: Body, node: GraphNode, pin: Pin): void {
  const { props } = node;
  const place = slotsOf(node).indexOf(pin);
  unlink(
    body,
    body.links.filter((link) => link.to === node.id && link.in === pin.name),
  );
  node.inputs = node.inputs.filter((other) => other !== pin);
  if (node.type === "if") removeBranch(body, node, place);
  props.keys?.splice(place, 1);
  props.parts?.splice(place, 2, props.parts.slice(place, place + 2).join(""));
  props.rows &&= [...new Set(props.rows.map((row) => (row > place + 1 ? row - 1 : row)))];
  rename(body, node);
}

/** A key that the map already has is refused. */
export function renameKey(body: Body, node: GraphNode, place: number, key: string): void {
  if (!node.props.keys || node.props.keys.includes(key)) return;
  node.props.keys[place] = key;
  rename(body, node);
}
