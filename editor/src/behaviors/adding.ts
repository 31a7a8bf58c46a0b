/** The menu of Add Behavior. */
import { assets } from "../engine/assets";
import { act } from "../engine/edits";
import { isEditing } from "../engine/model";
import { useAsset } from "../engine/using_assets";
import type { Entity } from "../protocol";
import { askText } from "../ui/dialog";
import type { Menu } from "../ui/menu";
import { toast } from "../ui/toast";

const FIRST_CODE = "on tick\n  \nend\n";

async function addNew({ id, name: owner, behaviors = [] }: Entity): Promise<void> {
  const name = await askText("New behavior", "Name", behaviors.length ? "" : "Behavior", "Add");
  if (behaviors.some((behavior) => behavior.name === name))
    toast("error", `${owner} has a behavior ${name} already.`);
  else if (name) await act("behavior_set", { entity: id, name, source: FIRST_CODE });
}

/** A new one waits for Stop, which would take it away with all that was typed into it. */
export function addBehaviorMenu(entity: Entity): Menu {
  const files = assets.value.filter(({ type }) => type === "script");
  return [
    { label: "New Behavior…", icon: "plus", isDisabled: !isEditing(), run: () => addNew(entity) },
    ...(files.length ? [null] : []),
    ...files.map((file) => ({
      label: file.path,
      icon: "script" as const,
      run: () => useAsset(file, { entity: entity.id }),
    })),
  ];
}
