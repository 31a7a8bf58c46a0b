/** The panel on the right. */
import { peek } from "../engine/connection";
import { primaryNode, selectedNodes } from "../engine/entities";
import { isEditing, keepFresh, outline, status } from "../engine/model";
import { selection } from "../engine/selection";
import type { Entity } from "../protocol";
import { detailsTab, wantedLine } from "../shell/panels";
import { h, isTyping, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { tabbedPanel } from "../ui/tabs";
import { entityDetails } from "./entity";
import { environmentDetails } from "./environment";
import { PartList } from "./section";

function selectionDetails(): HTMLElement {
  const shown = new PartList<Entity>();
  const notice = h("p", "notice");
  const nothing = h("div", "empty", icon("select"), "Select an entity in the viewport or the outliner.");
  let shownId: number | undefined;
  let isLeftBehind = false;

  // If an agent's selection took away what is being typed in, the next keys would be shortcuts, such as Delete.
  const subject = (): number | undefined => {
    const [id, focused] = [primaryNode()?.id, document.activeElement];
    const isInUse = shown.element.contains(focused) && (isLeftBehind || isTyping(focused));
    isLeftBehind = isInUse && id !== shownId && !wantedLine.value && outline.get(shownId ?? 0) !== undefined;
    return isLeftBehind ? shownId : id;
  };
  const refresh = keepFresh(async () => {
    const [id, { scene }] = [subject(), status.value];
    const entity = id ? await peek<Entity>("entity_get", { entity: id }) : undefined;
    shownId = entity?.id;
    shown.show(entity ? [[`${scene} ${entity.id}`, entity, () => entityDetails(entity, refresh)]] : []);
    const count = selectedNodes().length;
    nothing.hidden = Boolean(entity);
    notice.hidden = count < 2 && !isLeftBehind;
    setText(
      notice,
      isLeftBehind
        ? "Someone else has changed the selection. This stays while you work in it."
        : `${count.toLocaleString("en")} are selected. This is the last of them.`,
    );
  });
  shown.element.addEventListener("focusout", () => isLeftBehind && setTimeout(refresh));
  outline.version.follow(refresh);
  selection.follow((ids) => {
    const isInUse = isTyping(document.activeElement) && document.activeElement?.closest(".details");
    if (ids.length && !isInUse) detailsTab.value = "Details";
    refresh();
  });
  return h("div", "scroller", notice, shown.element, nothing);
}

export function details(): HTMLElement {
  const panel = tabbedPanel("details", detailsTab, [
    { name: "Details", content: selectionDetails() },
    { name: "Environment", content: environmentDetails() },
  ]);
  const temporary = h("span", "temporary", "Edits last until Stop");
  status.follow(() => (temporary.hidden = isEditing()));
  panel.firstElementChild?.append(temporary);
  return panel;
}
