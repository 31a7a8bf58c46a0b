/** The things that can be added to a scene. */
import { createInView } from "../engine/entities";
import { hello } from "../engine/model";
import type { Args } from "../protocol";
import { iconNamed } from "../ui/icons";
import type { Menu, MenuItem } from "../ui/menu";
import { titleOf } from "../ui/text";

/** The first primitives fit a cube of one meter. The others are plants and rocks that stand on their origin. */
const CENTERED_PRIMITIVES = 8;

function primitive(mesh: string, place: number): MenuItem {
  const height = mesh === "plane" ? 0.01 : place < CENTERED_PRIMITIVES ? 0.5 : 0;
  return { label: titleOf(mesh), icon: "mesh", run: () => createInView(titleOf(mesh), height, { mesh }) };
}

function withComponent(
  label: string,
  component: string,
  height: number,
  fields: Args = {},
  more: Args = {},
): MenuItem {
  const run = (): Promise<void> =>
    createInView(label, height, { components: { [component]: fields }, ...more });
  return { label, icon: iconNamed(component, "entity"), run };
}

export function addMenu(): Menu {
  return [
    { label: "Empty", icon: "entity", run: () => createInView("Empty", 0, {}) },
    null,
    ...hello.primitives.map(primitive),
    null,
    withComponent("Point light", "light", 2, { intensity: 4 }),
    withComponent("Spot light", "light", 4, { kind: "spot", intensity: 8 }, { rotation: [-90, 0, 0] }),
    withComponent("Camera", "camera", 1.5),
    withComponent("Text", "text", 1, { text: "Text" }),
    withComponent("Particles", "particles", 0),
    withComponent("Sound", "audio", 1),
  ];
}
