/** What menus and shortcuts do to the selected entities. */
import type { Args, Pick } from "../protocol";
import { askText } from "../ui/dialog";
import { counted, slugOf } from "../ui/text";
import { toast } from "../ui/toast";
import { view } from "../viewport/settings";
import { mayWrite } from "./assets";
import { ask } from "./connection";
import { act, edit, labelled, report } from "./edits";
import { outline } from "./model";
import type { Node } from "./outline";
import { select, selection } from "./selection";

export function selectedNodes(): Node[] {
  return selection.value.flatMap((id) => outline.get(id) ?? []);
}

/** The one that was selected last, which Details shows. */
export function primaryNode(): Node | undefined {
  return outline.get(selection.value.findLast((id) => outline.get(id)) ?? 0);
}

export function selectedIds(): number[] {
  return selectedNodes().map((node) => node.id);
}

export function toggleSelected(id: number): void {
  const ids = selectedIds();
  select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

function topmostNodes(): Node[] {
  const ids = new Set(selection.value);
  return selectedNodes().filter((node) => ![...outline.ancestorsOf(node.id)].some(({ id }) => ids.has(id)));
}

function titleOfAll(nodes: Node[]): string {
  return nodes.length === 1 && nodes[0] ? nodes[0].name : counted(nodes.length, "entity", "entities");
}

export function update(id: number, label: string, patch: Args): Promise<boolean> {
  return edit(labelled(label, { tool: "entity_update", args: { entity: id, ...patch } }));
}

export function setEnabled({ id, name }: { id: number; name: string }, enabled: boolean): Promise<boolean> {
  return update(id, `${enabled ? "Enable" : "Disable"} ${name}`, { enabled });
}

export function rename(id: number, name: string): Promise<boolean> {
  return update(id, `Rename ${outline.get(id)?.name} to ${name}`, { name });
}

export async function deleteSelected(): Promise<void> {
  const nodes = topmostNodes();
  const operations = nodes.map(({ id }) => ({ tool: "entity_delete", args: { entity: id } }));
  await act("batch", { label: `Delete ${titleOfAll(nodes)}`, operations });
}

export async function duplicateSelected(): Promise<void> {
  const result = await act<{ created: number[] }>("entity_duplicate", { entities: selectedIds() });
  if (result) select(result.created);
}

/** They stay where they are in the world. A `parent` of 0 makes them roots. */
export async function reparent(entities: number[], parent: number): Promise<void> {
  await ask("reparent", { entities, parent }).catch(report);
}

export function pickAt(x: number, y: number): Promise<Pick | undefined> {
  return ask<Pick>("pick", { x, y }).catch(report);
}

export function pickAtCenter(): Promise<Pick | undefined> {
  return pickAt(view.value.width / 2, view.value.height / 2);
}

/** "Cube", and then "Cube 2". */
export function freeName(wanted: string): string {
  const taken = new Set([...outline.all()].map((node) => node.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

export async function create(name: string, args: Args): Promise<void> {
  const entity = await act<{ id: number }>("entity_create", { name: freeName(name), ...args });
  if (entity) select([entity.id]);
}

/** So many meters above what is in the middle of the viewport. */
export async function createInView(name: string, height: number, args: Args): Promise<void> {
  const [x, y, z] = (await pickAtCenter())?.point ?? [0, 0, 0];
  await create(name, { position: [x, y + height, z], ...args });
}

export async function makePrefab({ id, name }: Node): Promise<void> {
  const path = await askText("Make a prefab", "File", `prefabs/${slugOf(name)}.prefab.json`, "Make");
  if (path && (await mayWrite(path)) && (await act("prefab_create", { entity: id, path, link: true })))
    toast("info", `Wrote ${path}`);
}
