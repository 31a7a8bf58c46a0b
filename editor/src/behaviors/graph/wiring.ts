/** The pins and links of one body, and the edits that keep them sound. */
import { newId } from "./bodies";
import { isCall } from "./calls";
import type { Body, GraphNode, Link, Pin } from "./format";

/** A pin of a certain node. */
export interface Port {
  node: string;
  name: string;
  isOutput: boolean;
}

const exec = (name: string): Pin => ({ name, kind: "exec" });

export const sourceOf = (link: Link): Port => ({ node: link.from, name: link.out, isOutput: true });
export const targetOf = (link: Link): Port => ({ node: link.to, name: link.in, isOutput: false });
export const isExec = ({ name, isOutput }: Port): boolean => (isOutput ? name !== "value" : name === "in");

export function nodeIn(body: Body, id?: string): GraphNode | undefined {
  return body.nodes.find((node) => node.id === id);
}

export function linksAt(body: Body, { node, name, isOutput }: Port): Link[] {
  return body.links.filter((link) =>
    isOutput ? link.from === node && link.out === name : link.to === node && link.in === name,
  );
}

export function following(body: Body, node: GraphNode, name: string): GraphNode | undefined {
  const [link] = linksAt(body, { node: node.id, name, isOutput: true });
  return link && nodeIn(body, link.to);
}

export function feedersOf(body: Body, node: GraphNode): GraphNode[] {
  return node.inputs
    .filter((pin) => pin.kind === "data")
    .flatMap(({ name }) => linksAt(body, { node: node.id, name, isOutput: false }))
    .flatMap((link) => nodeIn(body, link.from) ?? []);
}

export function branchNames(node: GraphNode, first: string): string[] {
  return Array.from({ length: node.props.branches ?? 1 }, (_, arm) => (arm ? `elif ${arm}` : first));
}

/** An `if` always offers its `else`, and a call that has no link yet offers the pins of both its roles. */
export function pinsOf(body: Body, node: GraphNode): Pick<GraphNode, "inputs" | "outputs"> {
  const { id, inputs, outputs } = node;
  if (node.type === "if")
    return { inputs, outputs: [...branchNames(node, "then"), "else", "next"].map(exec) };
  if (!isCall(node)) return { inputs, outputs };
  const isLinked = (name: string): boolean =>
    linksAt(body, { node: id, name, isOutput: name !== "in" }).length > 0;
  if (isLinked("value")) return { inputs, outputs };
  const isStatement = isLinked("in") || isLinked("next");
  return { inputs: [exec("in"), ...inputs], outputs: [exec("next"), ...(isStatement ? [] : outputs)] };
}

export function portsOf(body: Body, node: GraphNode): Port[] {
  const { inputs, outputs } = pinsOf(body, node);
  return [...inputs, ...outputs].map(({ name }, place) => ({
    node: node.id,
    name,
    isOutput: place >= inputs.length,
  }));
}

/** The statements that the entry leads to, in the order of the source. */
export function statementsOf(body: Body): GraphNode[] {
  const found: GraphNode[] = [];
  const waiting = [nodeIn(body, body.entry)];
  while (waiting.length) {
    const node = waiting.pop();
    if (!node) continue;
    found.push(node);
    waiting.push(
      ...pinsOf(body, node)
        .outputs.map(({ name }) => following(body, node, name))
        .reverse(),
    );
  }
  return found;
}

export function looseIn(body: Body): Set<string> {
  const reached = new Set(statementsOf(body));
  for (const node of reached) for (const feeder of feedersOf(body, node)) reached.add(feeder);
  return new Set(body.nodes.filter((node) => !reached.has(node)).map((node) => node.id));
}

/** The pins that a link from this one may end at: those of its kind on the other side, that close no cycle. */
export function partnersOf(body: Body, port: Port): Port[] {
  const [near, far] = port.isOutput ? (["to", "from"] as const) : (["from", "to"] as const);
  const barred = new Set([port.node]);
  for (const id of barred) for (const link of body.links) if (link[near] === id) barred.add(link[far]);
  return body.nodes
    .filter((node) => !barred.has(node.id))
    .flatMap((node) => portsOf(body, node))
    .filter((other) => other.isOutput !== port.isOutput && isExec(other) === isExec(port));
}

export function unlink(body: Body, links: Link[]): void {
  body.links = body.links.filter((link) => !links.includes(link));
  for (const link of links) {
    const owner = link.out === "else" ? nodeIn(body, link.from) : undefined;
    if (owner && !owner.arms) owner.props.else = false; // an empty one stays only for its comments
  }
}

/** Only the output of a value can have several links, so this one takes the place of others. */
export function connect(body: Body, one: Port, other: Port): void {
  const [source, target] = one.isOutput ? [one, other] : [other, one];
  unlink(body, [...linksAt(body, target), ...(isExec(source) ? linksAt(body, source) : [])]);
  body.links.push({ from: source.node, out: source.name, to: target.node, in: target.name });
}

/** Links a new node to a pin. A statement goes into the chain, between that pin and what it was linked to. */
export function attach(body: Body, node: GraphNode, port: Port): void {
  const [old] = isExec(port) ? linksAt(body, port) : [];
  const before = { node: node.id, name: "in", isOutput: false };
  const after = { node: node.id, name: "next", isOutput: true };
  if (old) {
    connect(body, sourceOf(old), before);
    connect(body, after, targetOf(old));
    return;
  }
  const own =
    isExec(port) && !port.isOutput ? after : partnersOf(body, port).find((each) => each.node === node.id);
  if (own) connect(body, port, own);
}

/** The chain closes over the gap. The entry stays. */
export function removeNodes(body: Body, ids: Iterable<string>): void {
  for (const id of ids) {
    if (id === body.entry) continue;
    const [before] = linksAt(body, { node: id, name: "in", isOutput: false });
    const [after] = linksAt(body, { node: id, name: "next", isOutput: true });
    unlink(
      body,
      body.links.filter((link) => link.from === id || link.to === id),
    );
    if (before && after) connect(body, sourceOf(before), targetOf(after));
    body.nodes = body.nodes.filter((node) => node.id !== id);
  }
}

/** Copies the nodes with the links among them, and gives the ids of the copies. */
export function duplicateNodes(body: Body, ids: Set<string>, offset: number): string[] {
  const copies = new Map<string, string>();
  for (const node of body.nodes.filter(({ id }) => ids.has(id) && id !== body.entry)) {
    const { x = 0, y = 0 } = node;
    const copy = { ...structuredClone(node), id: newId(), x: x + offset, y: y + offset };
    copies.set(node.id, copy.id);
    body.nodes.push(copy);
  }
  for (const link of [...body.links]) {
    const [from, to] = [copies.get(link.from), copies.get(link.to)];
    if (from && to) body.links.push({ ...link, from, to });
  }
  return [...copies.values()];
}
