/** What it means to drop an asset on the scene, or on an entity. */
import type { Asset, Vec3 } from "../protocol";
import { stemOf, titleOf } from "../ui/text";
import { toast } from "../ui/toast";
import { peek } from "./connection";
import { act } from "./edits";
import { create, freeName, update } from "./entities";
import { outline } from "./model";
import { select } from "./selection";

export interface Target {
  /** What it was dropped on, or 0. */
  entity: number;
  point?: Vec3;
  /** For what it makes. */
  parent?: number;
}

type Made = { entity: number };

const NEEDS_ENTITY = ["material", "script", "controller", "sequence", "dialogue"];

/** The component and the field that take an asset of each type. */
const HOMES: Record<string, [string, string]> = {
  controller: ["animator", "controller"],
  sequence: ["sequencer", "sequence"],
  dialogue: ["dialogue", "script"],
};

/** It rests on what it was dropped on, if that is a surface. */
async function place(prefab: string, name: string, { entity, point, parent }: Target): Promise<void> {
  const args = { prefab, name: freeName(name), position: point, parent };
  const rested = entity && point && (await peek<Made>("prefab_instantiate", { ...args, on_surface: true }));
  const made = rested || (await act<Made>("prefab_instantiate", args));
  if (made) select([made.entity]);
}

export async function useAsset({ path, type }: Asset, { entity, point, parent }: Target): Promise<unknown> {
  const name = titleOf(stemOf(path));
  const where = { position: point, parent };
  const node = outline.get(entity);
  const give = (component: string, field: string): Promise<boolean> =>
    update(entity, `Give ${node?.name} ${stemOf(path)}`, { components: { [component]: { [field]: path } } });
  const home = HOMES[type];

  if (!node && NEEDS_ENTITY.includes(type))
    return toast("info", `A ${type} belongs on an entity.`, "Drop it on one, or select one first.");
  if (home) return give(...home);
  switch (type) {
    case "prefab":
      return place(path, name, { entity, point, parent });
    case "mesh":
      return create(name, { ...where, components: { mesh: { mesh: `asset:${path}`, color: "#ffffff" } } });
    case "audio":
      return create(name, { ...where, components: { audio: { clip: path } } });
    case "material":
      return act("material_assign", { entities: [entity], material: path });
    case "script":
      return act("behavior_set", { entity, name: name.replaceAll(" ", ""), path });
    case "texture":
      if (node?.kind === "mesh" || node?.kind === "sprite") return give(node.kind, "texture");
      return create(name, { ...where, components: { sprite: { texture: path } } });
    default:
      return toast("info", `A ${type} cannot be put in the scene.`);
  }
}
