/** A behavior's code as nodes and links. */
import { h } from "../../ui/dom";

export interface GraphHost {
  /** The behavior, whose stored positions the nodes take. */
  entity: number;
  name: string;
  /**
   * Called after each edit that leaves a graph which can be written as code, a move of a node included. The
   * graph is fit for behavior_from_graph.
   */
  onEdit: (source: string, graph: unknown) => void;
}

export class GraphEditor {
  /** It fills whatever height it is given. */
  readonly element = h("div", "graph");

  constructor(private readonly host: GraphHost) {}

  /** Why the graph on the screen is not yet the code that `onEdit` last got, if it is not. */
  get fault(): string | undefined {
    return undefined;
  }

  /**
   * Shows this code, in place of all that was there. `graph` is one that `onEdit` gave for the same code. Code
   * that does not parse gets a notice.
   */
  async show(source: string, graph?: unknown): Promise<void> {
    await Promise.resolve([source, graph, this.host]);
  }

  /** Marks the statement on this line of the code, where the debugger has stopped; or none. */
  markLine(line?: number): void {
    void line;
  }

  close(): void {}
}
