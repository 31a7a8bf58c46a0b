/** Which entities the outliner lists, and in what order. */
import type { Node, Outline } from "../engine/outline";

export interface Line {
  node: Node;
  depth: number;
  /** It and all its ancestors are enabled. */
  isActive: boolean;
  /** Undefined for one without children. */
  isOpen?: boolean;
  /** It is listed only because a descendant matches the search. */
  isContext: boolean;
}

/** Each word must be in its name or a tag, or be "#ID" or "tag:TAG". `search` is in lower case. */
function matcher(search: string): (node: Node) => boolean {
  const words = search.split(/\s+/);
  return ({ id, name, tags }) =>
    words.every((word) =>
      word.startsWith("tag:")
        ? tags.some((tag) => tag.toLowerCase() === word.slice(4))
        : word === `#${id}` || [name, ...tags].some((text) => text.toLowerCase().includes(word)),
    );
}

/** The matches, as true, and their ancestors. */
function found(outline: Outline, search: string): Map<number, boolean> {
  const matches = matcher(search);
  const listed = new Map<number, boolean>();
  for (const node of outline.all()) {
    if (!matches(node)) continue;
    listed.set(node.id, true);
    for (const { id } of outline.ancestorsOf(node.id)) {
      if (listed.has(id)) break;
      listed.set(id, false);
    }
  }
  return listed;
}

export function linesOf(outline: Outline, opened: ReadonlySet<number>, search: string): Line[] {
  const listed = search ? found(outline, search) : undefined;
  const lines: Line[] = [];
  const add = (parent: number, depth: number, isParentActive: boolean): void => {
    for (const node of outline.childrenOf(parent)) {
      if (listed && !listed.has(node.id)) continue;
      const isActive = isParentActive && node.isEnabled;
      const isOpen = outline.childrenOf(node.id).length ? Boolean(listed) || opened.has(node.id) : undefined;
      lines.push({ node, depth, isActive, isOpen, isContext: listed?.get(node.id) === false });
      if (isOpen) add(node.id, depth + 1, isActive);
    }
  };
  add(0, 0, true);
  return lines;
}
