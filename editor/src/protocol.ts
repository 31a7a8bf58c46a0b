/** What the engine and the page say to each other. The other side is src/editor in the engine. */

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Args = Record<string, unknown>;
export type Vec3 = [number, number, number];

export interface Call {
  tool: string;
  args: Args;
}

export interface Failure {
  error: string;
  message: string;
  hint?: string;
  cause?: Failure;
}

export type FieldKind =
  | "float"
  | "int"
  | "bool"
  | "enum"
  | "string"
  | "vec2"
  | "vec3"
  | "vec4"
  | "color"
  | "link"
  | "json";

/** A row of one of the engine's field tables. */
export interface Field {
  kind: FieldKind;
  description: string;
  default: Json;
  minimum?: number;
  maximum?: number;
  enum?: string[];
}

export interface FieldTable {
  description: string;
  properties: Record<string, Field>;
}

export interface WeaveSettings {
  configured: boolean;
  actor: string;
  model?: string;
  host?: string;
  problem?: string;
  hint?: string;
}

export interface Hello {
  version: string;
  project: string;
  components: Record<string, FieldTable>;
  environment: FieldTable;
  primitives: string[];
  weave: WeaveSettings;
  warnings: string[];
}

export interface Status {
  /** Rises when another scene is opened. */
  scene: number;
  name: string;
  seed: string;
  path: string;
  revision: number;
  unsaved: boolean;
  /** Rises with anything that may have changed something, except for ticks. */
  changes: number;
  debugView: string;
  agents: string[];
  state: "editing" | "playing" | "paused";
  frame: number;
  /** The last frame that the timeline can reach. */
  end: number;
  /** The debugger holds a tick. */
  held: boolean;
  stops: number;
  locksCursor: boolean;
  /** Differs after each message of a script. */
  log: string;
}

export type OutlineRow = [
  id: number,
  parent: number,
  order: number,
  name: string,
  kind: string,
  flags: number,
  tags: string[],
];

export interface HistoryEntry {
  serial: number;
  actor: string;
  label: string;
  undone: boolean;
  count: number;
  /** Some of the entities, and only for the latest entries. */
  touched: number[];
}

export interface Journal {
  path: string;
  scene: string;
  written: number;
}

export interface Spec {
  summary?: string;
  rules?: (string | { text: string; tests?: string[] })[];
}

export interface Weave {
  entity: number;
  name: string;
  actor: string;
  state: "working" | "stored" | "drafted" | "failed" | "cancelled";
  round: number;
  rounds: number;
  steps: { kind: "note" | "pass" | "fail"; text: string }[];
  draft?: { source: string; spec?: Spec | null };
}

export type News =
  | ({ type: "hello" } & Hello)
  | ({ type: "status" } & Status)
  | { type: "outline"; gone: number[]; rows: OutlineRow[] }
  | { type: "selection"; ids: number[] }
  | { type: "history"; entries: HistoryEntry[] }
  | { type: "crashes"; journals: Journal[] }
  | { type: "weave"; weave: Weave }
  | { type: "no_frame"; message: string; hint: string };

export type GizmoKind = "none" | "move" | "rotate" | "scale";

export interface FrameHeader {
  sharp: boolean;
  /** The size that all spots are measured in. The picture may be smaller or larger. */
  width: number;
  height: number;
  warnings: string[];
  /** Each handle is x, y, x, y and so on. */
  gizmo?: { kind: GizmoKind; handles: Record<string, number[]> };
  markers?: [id: number, kind: string, x: number, y: number][];
  angles?: [yaw: number, pitch: number];
}

export interface Behavior {
  name: string;
  intent: string;
  enabled: boolean;
  source?: string;
  path?: string;
  spec?: Spec;
}

export interface Entity {
  id: number;
  name: string;
  parent: number;
  enabled: boolean;
  tags: string[];
  vars: Record<string, Json>;
  components: Record<string, Record<string, Json>>;
  behaviors?: Behavior[];
  prefab?: { instance: number; source?: string };
}

export interface Asset {
  path: string;
  type: string;
  size: number;
  rev: number;
  tags: string[];
  description?: string;
}

export interface Pick {
  /** 0 for the sky. */
  entity: number;
  instance: number;
  point: Vec3;
}
