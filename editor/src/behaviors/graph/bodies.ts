/** The handlers, fns and tests of a graph. */
import type { Body, Graph, GraphNode } from "./format";

let lastId = 0;

/** A draft keeps its ids across a reload, so a counter alone would repeat them. */
export function newId(): string {
  return `n${Date.now().toString(36)}.${++lastId}`;
}

export function newBody(kind: Body["kind"]): Body {
  const outputs = [{ name: "then", kind: "exec" } as const];
  const entry: GraphNode = { id: newId(), type: "entry", props: {}, inputs: [], outputs };
  return { kind, entry: entry.id, nodes: [entry], links: [] };
}

export function headingOf({ kind, name, trigger, argument, binding, params = [] }: Body): string {
  if (kind === "test") return `test "${name}"`;
  if (kind === "function") return `fn ${name}(${params.map((param) => param.name).join(", ")})`;
  return `on ${trigger}${argument ? ` "${argument}"` : ""}${binding ? ` with ${binding}` : ""}`;
}

export function bodiesOf(graph: Graph): Body[] {
  return [...bodiesByKey(graph).values()];
}

/** A key finds the same body in another graph of the same code. */
export function bodiesByKey(graph: Graph): Map<string, Body> {
  const bodies = new Map<string, Body>();
  const add = (list: Body[], state = ""): void => {
    for (const body of list) {
      let key = `${state}/${headingOf(body)}`;
      while (bodies.has(key)) key += "'";
      bodies.set(key, body);
    }
  };
  for (const { handlers, states } of graph.behaviors) {
    add(handlers);
    for (const state of states) add(state.handlers, state.name);
  }
  for (const { functions, tests } of [...graph.behaviors, graph]) add([...functions, ...tests]);
  return bodies;
}

export function bodyWithNode(graph: Graph, id?: string): Body | undefined {
  return bodiesOf(graph).find((body) => body.nodes.some((node) => node.id === id));
}
