/**
 * The engine has two nodes for a call that stands as a statement. The editor shows one, which is a statement or
 * a value by how it is linked.
 */
import { bodiesOf } from "./bodies";
import type { Body, Graph, GraphNode } from "./format";

const INNER = "/call";

export function isCall({ type, props }: Pick<GraphNode, "type" | "props">): boolean {
  return type === "method" || props.function !== undefined;
}

/** The editor's node for an id that the engine names. */
export function foldedId(id: string): string {
  return id.endsWith(INNER) ? id.slice(0, -INNER.length) : id;
}

function foldBody(body: Body): void {
  for (const link of body.links.filter((each) => each.in === "call")) {
    const [inner, outer] = [link.from, link.to].map((id) => body.nodes.find((node) => node.id === id));
    const isShared = body.links.some((other) => other !== link && other.from === link.from);
    if (!inner || !outer || !isCall(inner) || isShared) continue;
    Object.assign(outer, {
      type: inner.type,
      props: inner.props,
      inputs: inner.inputs,
      outputs: inner.outputs,
    });
    body.nodes = body.nodes.filter((node) => node !== inner);
    body.links = body.links.filter((other) => other !== link);
    for (const other of body.links) if (other.to === inner.id) other.to = outer.id;
  }
}

function unfoldBody(body: Body): void {
  for (const outer of body.nodes.filter(isCall)) {
    const { id, type, props, inputs, outputs } = outer;
    if (
      !body.links.some(
        (link) => (link.to === id && link.in === "in") || (link.from === id && link.out === "next"),
      )
    )
      continue;
    body.nodes.push({ id: id + INNER, type, props, inputs, outputs });
    Object.assign(outer, { type: "call", props: {}, inputs: [], outputs: [] });
    for (const link of body.links) if (link.to === id && link.in !== "in") link.to += INNER;
    body.links.push({ from: id + INNER, out: "value", to: id, in: "call" });
  }
}

function converted(graph: Graph, convert: (body: Body) => void): Graph {
  const copy = structuredClone(graph);
  bodiesOf(copy).forEach(convert);
  return copy;
}

export const folded = (graph: Graph): Graph => converted(graph, foldBody);
export const unfolded = (graph: Graph): Graph => converted(graph, unfoldBody);
