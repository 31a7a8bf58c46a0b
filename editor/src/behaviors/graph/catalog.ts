/** What each node is called and how it is colored, and the nodes that can be added. */
import { titleOf } from "../../ui/text";
import { headingOf } from "./bodies";
import { isCall } from "./calls";
import type { Blank, Body, Graph, GraphNode, Pin } from "./format";

export type Family = "entry" | "flow" | "time" | "variable" | "action" | "test" | "value";

export interface Offer {
  label: string;
  family: Family;
  blank: Blank;
}

type Shape = Pick<GraphNode, "type" | "props">;

export const OPERATORS = [
  "+",
  "-",
  "*",
  "/",
  "%",
  "<",
  "<=",
  ">",
  ">=",
  "==",
  "!=",
  "and",
  "or",
  "in",
  "not in",
];

const FAMILIES: [Family, string][] = [
  ["entry", "entry"],
  ["flow", "if while for repeat break continue stop return go_to"],
  ["time", "every after wait"],
  ["variable", "let set"],
  ["action", "call method move move_toward rotate look emit destroy log"],
  ["test", "expect press hold release click"],
];

export function familyOf({ type }: Shape): Family {
  return FAMILIES.find(([, types]) => types.split(" ").includes(type))?.[0] ?? "value";
}

export function captionOf({ type, props }: Shape): string {
  if (type === "wait") return `Wait ${props.mode ?? "seconds"}`;
  if (type === "for") return props.range ? "For range" : "For each";
  return type === "neg" ? "Negate" : type === "op" ? "Operator" : titleOf(type);
}

export function titleIn(body: Body, node: GraphNode): string {
  return node.type === "entry" ? headingOf(body) : captionOf(node);
}

const data = (name: string): Pin => ({ name, kind: "data" });

/** The fns and vars of the script itself. */
function ownBlanks(graph: Graph, library: Blank[]): Blank[] {
  const category = "This script";
  const outputs = [data("value")];
  const scopes = [...graph.behaviors, graph];
  const vars = graph.behaviors.flatMap((behavior) => behavior.vars);
  const setter = library.find(({ type }) => type === "set");
  return [
    ...scopes
      .flatMap((scope) => scope.functions)
      .map((fn) => ({
        type: "call",
        category,
        outputs,
        doc: headingOf(fn),
        props: { function: fn.name },
        inputs: (fn.params ?? []).map(({ name }, place) => ({ ...data(`arg${place + 1}`), label: name })),
      })),
    ...[...vars, ...scopes.flatMap((scope) => scope.consts)].map(({ name, value, doc }) => ({
      type: "value",
      category,
      outputs,
      doc: doc ?? `${name} = ${value}`,
      props: { code: name },
      inputs: [],
    })),
    ...vars.flatMap(({ name }) =>
      setter ? { ...setter, category, props: { ...setter.props, target: name } } : [],
    ),
  ];
}

function labelOf(blank: Blank): string {
  const { function: called, method, code, target, op } = blank.props;
  if (called) return called;
  if (method) return `.${method}`;
  if (code) return `Get ${String(code)}`;
  if (target) return `Set ${String(target)}`;
  return blank.type === "op" ? `Operator ${op}` : captionOf(blank);
}

export class Catalog {
  library: Blank[] = [];

  constructor(private readonly graph: () => Graph) {}

  /** Without the engine's `call` statement, since a call can be linked as one. */
  offers(): Offer[] {
    const general = this.library
      .filter((blank) => blank.type !== "call" || isCall(blank))
      .flatMap<Blank>((blank) =>
        blank.type === "op" ? OPERATORS.map((op) => ({ ...blank, props: { op } })) : blank,
      );
    return [...ownBlanks(this.graph(), this.library), ...general].map((blank) => ({
      label: labelOf(blank),
      family: familyOf(blank),
      blank,
    }));
  }

  /** It has the node's doc, and the names of its arguments. */
  blankFor({ type, props }: Shape): Blank | undefined {
    const own = props.function ? ownBlanks(this.graph(), this.library) : [];
    return [...own, ...this.library].find(
      (blank) =>
        blank.type === type &&
        ["function", "method", "mode", "range"].every((key) => blank.props[key] === props[key]),
    );
  }
}
