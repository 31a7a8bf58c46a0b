/** The page's copy of the scene's hierarchy. */
import type { OutlineRow } from "../protocol";
import { Signal } from "../ui/signal";

export interface Node {
  id: number;
  parent: number;
  order: number;
  name: string;
  kind: string;
  tags: string[];
  isEnabled: boolean;
  hasBehaviors: boolean;
  isPrefabRoot: boolean;
  isInPrefab: boolean;
}

const NONE: readonly Node[] = [];

function nodeOf([id, parent, order, name, kind, flags, tags]: OutlineRow): Node {
  return {
    id,
    parent,
    order,
    name,
    kind,
    tags,
    isEnabled: !(flags & 1),
    hasBehaviors: Boolean(flags & 2),
    isPrefabRoot: Boolean(flags & 4),
    isInPrefab: Boolean(flags & 8),
  };
}

export class Outline {
  /** Rises with each change. */
  readonly version = new Signal(0);
  private readonly nodes = new Map<number, Node>();
  private children?: Map<number, Node[]>;

  get size(): number {
    return this.nodes.size;
  }

  get(id: number): Node | undefined {
    return this.nodes.get(id);
  }

  all(): Iterable<Node> {
    return this.nodes.values();
  }

  /** In scene order. Those of 0 are the roots. */
  childrenOf(id: number): readonly Node[] {
    this.children ??= this.groupByParent();
    return this.children.get(id) ?? NONE;
  }

  *ancestorsOf(id: number): Generator<Node> {
    for (let node = this.get(this.get(id)?.parent ?? 0); node; node = this.get(node.parent)) yield node;
  }

  apply(gone: Iterable<number>, rows: OutlineRow[]): void {
    for (const id of gone) this.nodes.delete(id);
    for (const row of rows) this.nodes.set(row[0], nodeOf(row));
    this.children = undefined;
    this.version.value++;
  }

  clear(): void {
    this.apply([...this.nodes.keys()], []);
  }

  private groupByParent(): Map<number, Node[]> {
    const groups = new Map<number, Node[]>();
    for (const node of [...this.nodes.values()].sort((a, b) => a.order - b.order)) {
      const group = groups.get(node.parent);
      if (group) group.push(node);
      else groups.set(node.parent, [node]);
    }
    return groups;
  }
}
