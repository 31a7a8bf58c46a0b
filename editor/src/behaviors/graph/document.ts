/** The graph that is being edited: which body is open, what is selected, and the way back. */
import { bodiesByKey, bodiesOf } from "./bodies";
import type { Body, Graph, Link } from "./format";

const MOST_STEPS = 200;

interface Snapshot {
  json: string;
  bodyPlace: number;
}

export class GraphDocument {
  graph: Graph = { consts: [], functions: [], tests: [], behaviors: [] };
  body?: Body;
  selection = new Set<string>();
  selectedLink?: Link;

  private past: Snapshot[] = [];
  private future: Snapshot[] = [];

  constructor(private readonly onChange: (isEdit: boolean) => void) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The body that was open stays so, if the new graph has it. */
  reset(graph: Graph): void {
    const [key = ""] = [...bodiesByKey(this.graph)].find(([, body]) => body === this.body) ?? [];
    const bodies = bodiesOf(graph);
    this.graph = graph;
    this.past = [];
    this.future = [];
    this.open(bodiesByKey(graph).get(key) ?? bodies.find((body) => body.trigger === "tick") ?? bodies[0]);
  }

  open(body?: Body): void {
    this.body = body;
    this.select([]);
  }

  select(ids: Iterable<string>, link?: Link): void {
    this.selection = new Set(ids);
    this.selectedLink = link;
    this.onChange(false);
  }

  /** One step for undo, unless it changes nothing. */
  edit(change: () => void): void {
    const before = this.snapshot();
    change();
    const isEdit = JSON.stringify(this.graph) !== before.json;
    if (isEdit) {
      this.past = [...this.past.slice(-MOST_STEPS), before];
      this.future = [];
    }
    this.settle(isEdit);
  }

  editBody(change: (body: Body) => void): void {
    const { body } = this;
    if (body) this.edit(() => change(body));
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private snapshot(): Snapshot {
    return {
      json: JSON.stringify(this.graph),
      bodyPlace: bodiesOf(this.graph).findIndex((body) => body === this.body),
    };
  }

  private travel(from: Snapshot[], to: Snapshot[]): void {
    const step = from.pop();
    if (!step) return;
    to.push(this.snapshot());
    this.graph = JSON.parse(step.json) as Graph;
    this.body = bodiesOf(this.graph)[step.bodyPlace];
    this.settle(true);
  }

  /** Lets go of what is no longer there. */
  private settle(isEdit: boolean): void {
    const bodies = bodiesOf(this.graph);
    if (!this.body || !bodies.includes(this.body)) this.body = bodies[0];
    this.selection = new Set(this.body?.nodes.map(({ id }) => id).filter((id) => this.selection.has(id)));
    this.selectedLink = undefined;
    this.onChange(isEdit);
  }
}
