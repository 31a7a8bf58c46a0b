/** The panel on the right. */
import { peek } from "../engine/connection";
import { primaryNode, selectedNodes } from "../engine/entities";
import { isEditing, keepFresh, outline, status } from "../engine/model";
import { selection } from "../engine/selection";
import type { Entity } from "../protocol";
import { detailsTab } from "../shell/panels";
import { h, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { tabbedPanel } from "../ui/tabs";
import { entityDetails } from "./entity";
import { environmentDetails } from "./environment";
import { PartList } from "./section";

function selectionDetails(): HTMLElement {
  const shown = new PartList<Entity>();
  const several = h("p", "notice");
  const nothing = h("div", "empty", icon("select"), "Select an entity in the viewport or the outliner.");
  const refresh = keepFresh(async () => {
    const [id, { scene }] = [primaryNode()?.id, status.value];
    const entity = id ? await peek<Entity>("entity_get", { entity: id }) : undefined;
    shown.show(entity ? [[`${scene} ${entity.id}`, entity, () => entityDetails(entity, refresh)]] : []);
    const count = selectedNodes().length;
    nothing.hidden = Boolean(entity);
    several.hidden = count < 2;
    setText(several, `${count.toLocaleString("en")} are selected. This is the last of them.`);
  });
  outline.version.follow(refresh);
  selection.follow((ids) => {
    if (ids.length) detailsTab.value = "Details";
    refresh();
  });
  return h("div", "scroller", several, shown.element, nothing);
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
