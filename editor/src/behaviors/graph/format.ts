/** The parts of a graph that the editor reads. All other keys, such as comments and orders, ride along. */

export interface Pin {
  name: string;
  kind: "exec" | "data";
  value?: string;
}

export interface Props {
  [key: string]: string | number | boolean | string[] | number[] | undefined;
  function?: string;
  method?: string;
  mode?: string;
  op?: string;
  branches?: number;
  keys?: string[];
  parts?: string[];
  rows?: number[];
}

export interface GraphNode {
  id: string;
  type: string;
  /** Absent until its body is first shown, since the layout goes by measured sizes. */
  x?: number;
  y?: number;
  props: Props;
  inputs: Pin[];
  outputs: Pin[];
  line?: number;
  comment?: string[];
  beside?: string;
  arms?: object[];
}

export interface Link {
  from: string;
  out: string;
  to: string;
  in: string;
}

export interface Body {
  kind: "handler" | "function" | "test";
  entry: string;
  nodes: GraphNode[];
  links: Link[];
  name?: string;
  trigger?: string;
  argument?: string;
  binding?: string;
  params?: { name: string; type?: string }[];
  returns?: string;
}

export interface Variable {
  name: string;
  value: string;
  type?: string;
  param?: boolean;
  min?: string;
  max?: string;
  doc?: string;
}

export interface State {
  name: string;
  handlers: Body[];
}

/** What both a file and a behavior can hold. */
export interface Scope {
  consts: Variable[];
  functions: Body[];
  tests: Body[];
}

export interface GraphBehavior extends Scope {
  name: string;
  implicit: boolean;
  vars: Variable[];
  handlers: Body[];
  states: State[];
}

export interface Graph extends Scope {
  behaviors: GraphBehavior[];
}

/** An entry of the engine's palette. */
export interface Blank extends Pick<GraphNode, "type" | "props" | "outputs"> {
  category: string;
  doc: string;
  inputs: (Pin & { label?: string; optional?: boolean })[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;
