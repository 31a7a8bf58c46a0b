/** From code to a graph and back, by the engine's tools. */
import { call, EngineError, peek } from "../../engine/connection";
import type { Behavior } from "../../protocol";
import { sentence } from "../../ui/text";
import type { Script } from "../breakpoints";
import { storedSource } from "../drafts";
import { bodiesByKey, bodiesOf } from "./bodies";
import { folded, foldedId } from "./calls";
import type { Blank, Graph } from "./format";
import { statementsOf } from "./wiring";

type Positions = Record<string, [number, number]>;

export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint: string;
  node?: string;
}

export interface Written {
  source: string;
  diagnostics: {
    severity: Problem["severity"];
    line: number;
    message: string;
    hint?: string;
    file?: string;
  }[];
}

/** For each line of a source, the id of the first statement on it. */
export type Lines = Map<number, string>;

let blanks: Blank[] | undefined;

export async function loadBlanks(): Promise<Blank[]> {
  return (blanks ??= (await call<{ palette: Blank[] }>("behavior_graph", { source: "", palette: true }))
    .palette);
}

/** behavior_graph does not tell a stored position from one that it has made up, so they are read at their source. */
async function storedPositions(script: Script, source: string): Promise<Positions> {
  const [entity, stored] = await Promise.all([
    peek<{ behaviors?: (Behavior & { graph?: Positions })[] }>("entity_get", { entity: script.entity }),
    storedSource(script),
  ]);
  return (stored === source && entity?.behaviors?.find(({ name }) => name === script.name)?.graph) || {};
}

export async function graphOf(script: Script, source: string): Promise<Graph> {
  const [graph, positions] = await Promise.all([
    call<Graph>("behavior_graph", { source }),
    storedPositions(script, source),
  ]);
  for (const node of bodiesOf(graph).flatMap((body) => body.nodes)) {
    const place: unknown = positions[node.id];
    const isStored = Array.isArray(place) && place.length === 2 && place.every(Number.isFinite);
    [node.x, node.y] = isStored ? (place as number[]) : [];
  }
  return folded(graph);
}

/** The ids in `graph` are the editor's own, so its statements are paired with those of the source by their order. */
export async function linesOf(graph: Graph, source: string): Promise<Lines> {
  const lines: Lines = new Map();
  const parsed = await peek<Graph>("behavior_graph", { source });
  const own = bodiesByKey(graph);
  for (const [key, body] of parsed ? bodiesByKey(parsed) : []) {
    const twin = own.get(key);
    const statements = twin ? statementsOf(twin) : [];
    statementsOf(body).forEach(({ line }, place) => {
      const id = statements[place]?.id;
      if (line && id && !lines.has(line)) lines.set(line, id);
    });
  }
  return lines;
}

export function problemsOf({ diagnostics }: Written, lines: Lines): Problem[] {
  return diagnostics.map(({ severity, line, message, hint, file }) => ({
    severity,
    message: sentence(message),
    hint: hint ? sentence(hint) : "",
    node: file ? undefined : lines.get(line),
  }));
}

/** The message loses the id and the path that it starts with, since the node is marked instead. */
export function faultOf(error: unknown): Problem {
  if (!(error instanceof EngineError)) throw error;
  const { node } = error.failure as { node?: string };
  return {
    severity: "error",
    message: sentence(error.message.replace(/^(node \S+ of )?(\w+\[\d+\]\.?)+: /, "")),
    hint: error.message.endsWith("has no value") ? "Fill it in." : error.hint && sentence(error.hint),
    node: node && foldedId(node),
  };
}
