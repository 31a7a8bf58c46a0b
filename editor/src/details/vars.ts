/** An entity's vars. */
import { edit, labelled } from "../engine/edits";
import type { Call, Entity, Json } from "../protocol";
import { askText } from "../ui/dialog";
import { h, iconButton } from "../ui/dom";
import { openMenu } from "../ui/menu";
import { toast } from "../ui/toast";
import { Setter } from "./control";
import { type Shape, shapeControl, shapeOf } from "./controls";
import { fieldRow, type Part, PartList, section } from "./section";

const NEW_VALUES: Record<string, Json> = {
  Number: 0,
  Text: "",
  Switch: false,
  Vector: [0, 0, 0],
  List: [],
  Map: {},
};

/** Null removes it. A map is removed first, because entity_update would merge it with the old one. */
export function settingVar({ id, name: owner }: Entity, name: string, value: Json): Call {
  const isMap = typeof value === "object" && value !== null && !Array.isArray(value);
  const calls = (isMap ? [null, value] : [value]).map((each) => ({
    tool: "entity_update",
    args: { entity: id, vars: { [name]: each } },
  }));
  return labelled(`${value === null ? "Remove" : "Set"} ${owner}.${name}`, ...calls);
}

export function varsSection(entity: () => Entity, refresh: () => void): Part<Entity> {
  const row = (name: string, shape: Shape): Part<Json> => {
    const setter = new Setter((value) => settingVar(entity(), name, value), refresh);
    const { element, show } = shapeControl(name, shape, setter);
    return {
      element: fieldRow(
        name,
        "",
        element,
        iconButton("close", `Remove ${name}`, () => setter.set(null)),
      ),
      show,
    };
  };
  const add = async (value: Json): Promise<void> => {
    const name = await askText("Add a var", "Name", "", "Add");
    if (name && Object.hasOwn(entity().vars, name))
      toast("error", `${entity().name} has a var ${name} already.`);
    else if (name) await edit(settingVar(entity(), name, value));
  };
  const choices = Object.entries(NEW_VALUES).map(([label, value]) => ({ label, run: () => add(value) }));
  const addButton = iconButton("plus", "Add a var", () => openMenu(addButton, choices));
  const rows = new PartList<Json>();
  const none = h("p", "hint", "None. Behaviors keep their state here.");

  const show = ({ vars }: Entity): void => {
    none.hidden = Object.keys(vars).length > 0;
    rows.show(
      Object.entries(vars).map(([name, value]) => [
        `${shapeOf(value)} ${name}`,
        value,
        () => row(name, shapeOf(value)),
      ]),
    );
  };
  const element = section("vars", "vars", "Vars", [addButton], rows.element, none);
  element.classList.add("vars");
  return { element, show };
}
