/** The panel with the scene's hierarchy, and what the pointer and the keys do in it. */
import { primaryNode, rename, reparent, selectedIds, setEnabled, toggleSelected } from "../engine/entities";
import { onOthersEdits, outline, status } from "../engine/model";
import { select, selection } from "../engine/selection";
import { useAsset } from "../engine/using_assets";
import { addMenu } from "../shell/add_menu";
import { cargo, carry } from "../shell/cargo";
import { commands, menuOf } from "../shell/commands";
import { renaming } from "../shell/panels";
import { h, iconButton, searchBox, setText } from "../ui/dom";
import { openContextMenu, openMenu } from "../ui/menu";
import { counted } from "../ui/text";
import type { Line } from "./lines";
import { ROW_HEIGHT } from "./row";
import { Tree } from "./tree";

/** The first of the selection stays its first, so that a range can grow and shrink. */
function selectRange(tree: Tree, end: number): void {
  const start = Math.max(tree.placeOf(selection.value[0] ?? 0), 0);
  const range = tree.lines.value
    .slice(Math.min(start, end), Math.max(start, end) + 1)
    .map(({ node }) => node.id);
  select(start <= end ? range : range.reverse());
}

function click(tree: Tree, event: MouseEvent): void {
  const line = tree.lineAt(event.target);
  const target = event.target as Element;
  if (target instanceof HTMLInputElement) return;
  if (!line) return select([]);
  const { node } = line;
  if (target.closest(".twisty") && line.isOpen !== undefined) tree.setOpen(node.id, !line.isOpen);
  else if (target.closest(".eye")) void setEnabled(node, !node.isEnabled);
  else if (event.shiftKey) selectRange(tree, tree.placeOf(node.id));
  else if (event.ctrlKey || event.metaKey) toggleSelected(node.id);
  else select([node.id]);
}

function press(tree: Tree, event: KeyboardEvent): void {
  const lines = tree.lines.value;
  const at = tree.placeOf(primaryNode()?.id ?? 0);
  const line = lines[at];
  const page = Math.floor(tree.element.clientHeight / ROW_HEIGHT);
  const places: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: lines.length,
    ArrowRight: line?.isOpen ? at + 1 : at,
    ArrowLeft: line?.node.parent ? tree.placeOf(line.node.parent) : at,
  };
  const wanted = places[event.key];
  if (wanted === undefined || event.target !== tree.element) return;
  event.preventDefault();
  const place = Math.max(0, Math.min(wanted, lines.length - 1));
  if (event.key === "ArrowRight" && line?.isOpen === false) tree.setOpen(line.node.id, true);
  else if (event.key === "ArrowLeft" && line?.isOpen) tree.setOpen(line.node.id, false);
  else if (event.shiftKey) selectRange(tree, place);
  else if (lines[place]) select([lines[place].node.id]);
}

function canTake(line: Line | undefined): boolean {
  const { entities, asset } = cargo();
  const lineage = line ? [line.node, ...outline.ancestorsOf(line.node.id)] : [];
  return Boolean(asset ?? (entities && !lineage.some(({ id }) => entities.includes(id))));
}

/** A drop on an entity makes it the parent, and one beside all entities makes roots. */
function acceptDrags(tree: Tree, panel: HTMLElement): void {
  const mark = (line?: Line, isOnPanel = false): void => {
    tree.setDropTarget(line?.node.id ?? 0);
    panel.classList.toggle("drop-target", isOnPanel && !line);
  };
  panel.ondragstart = (event) => {
    const id = tree.lineAt(event.target)?.node.id;
    if (id) carry(event, { entities: selection.value.includes(id) ? selectedIds() : [id] });
  };
  panel.ondragover = (event) => {
    const line = tree.lineAt(event.target);
    if (!canTake(line)) return mark();
    event.preventDefault();
    mark(line, true);
  };
  panel.ondragleave = () => mark();
  panel.ondrop = (event) => {
    const id = tree.lineAt(event.target)?.node.id ?? 0;
    const { entities, asset } = cargo();
    event.preventDefault();
    mark();
    tree.setOpen(id, true);
    if (entities) void reparent(entities, id);
    else if (asset) void useAsset(asset, { entity: id, parent: id || undefined });
  };
}

function editName(tree: Tree, id: number): void {
  tree.reveal(id);
  const [place, before] = [tree.placeOf(id), outline.get(id)?.name];
  if (place < 0) return;
  const input = h("input", { className: "rename", value: before, ariaLabel: "New name", spellcheck: false });
  input.style.top = `${place * ROW_HEIGHT}px`;
  input.onblur = () => {
    input.onblur = null;
    if (input.value.trim() && input.value !== before) void rename(id, input.value.trim());
    input.remove();
  };
  input.onkeydown = ({ key }) => {
    if (key === "Escape") input.value = "";
    if (key === "Enter" || key === "Escape") tree.element.focus();
  };
  tree.sheet.append(input);
  input.select();
}

function followEngine(tree: Tree): void {
  let revealed = 0;
  const revealPrimary = (): void => {
    const id = primaryNode()?.id ?? 0;
    if (id && id !== revealed) tree.reveal(id);
    revealed = id;
  };
  selection.follow(revealPrimary);
  outline.version.follow(revealPrimary); // a new entity may be selected before its row has come
  status.followPart(
    ({ scene }) => scene,
    () => tree.closeAll(),
  );
  renaming.follow((wish) => wish && editName(tree, wish.id));
  onOthersEdits((entries) => tree.glow(entries.flatMap(({ touched }) => touched)));
}

export function outliner(): HTMLElement {
  const tree = new Tree();
  const search = searchBox("Search entities", (text) => {
    tree.setSearch(text);
    if (!text) tree.reveal(primaryNode()?.id ?? 0);
  });
  const count = h("span", "muted spring count");
  const add = iconButton("plus", "Add an entity", () => openMenu(add, addMenu()));
  const panel = h(
    "section",
    { className: "panel outliner", ariaLabel: "Outliner" },
    h("div", "panel-head", h("h2", {}, "Outliner"), count, add),
    h("div", "filter", search),
    tree.element,
  );

  tree.lines.follow((lines) => {
    const matches =
      search.value.trim() && `${lines.filter((line) => !line.isContext).length.toLocaleString("en")} of `;
    setText(count, matches + counted(outline.size, "entity", "entities"));
  });
  search.onkeydown = ({ key }) => {
    const first = tree.lines.value.find((line) => !line.isContext);
    if ((key !== "Enter" && key !== "ArrowDown") || !first) return;
    select([first.node.id]);
    tree.element.focus();
  };
  tree.element.onclick = (event) => click(tree, event);
  tree.element.ondblclick = ({ target }) =>
    tree.lineAt(target) && !(target as Element).closest(".twisty, .eye") && commands.frame.run();
  tree.element.onkeydown = (event) => press(tree, event);
  tree.element.oncontextmenu = (event) => {
    const id = tree.lineAt(event.target)?.node.id;
    if (id && !selection.value.includes(id)) select([id]);
    openContextMenu(
      event,
      id ? menuOf("frame", null, "rename", "duplicate", "unparent", "prefab", null, "delete") : addMenu(),
    );
  };
  acceptDrags(tree, panel);
  followEngine(tree);
  return panel;
}
