/** Everything about one entity. */
import { addBehaviorMenu } from "../behaviors/adding";
import { behaviorCard, type CardSubject } from "../behaviors/card";
import { labelled } from "../engine/edits";
import { update } from "../engine/entities";
import { hello } from "../engine/model";
import { useAsset } from "../engine/using_assets";
import type { Call, Entity, Json } from "../protocol";
import { acceptDrops } from "../shell/cargo";
import { button, h, iconButton, setText } from "../ui/dom";
import { iconNamed } from "../ui/icons";
import { type Menu, openMenu } from "../ui/menu";
import { Signal } from "../ui/signal";
import { titleOf } from "../ui/text";
import { fieldForm, type Values } from "./form";
import { identity } from "./identity";
import { type Part, PartList, section } from "./section";
import { varsSection } from "./vars";

/** A scene may hold a component of a later version. It is kept, and can only be looked at. */
function unknownComponent(): Part<Values> {
  const text = h("pre");
  const element = h("div", {}, h("p", "hint", "This engine does not know it, and saves it as it is."), text);
  return { element, show: (values) => setText(text, JSON.stringify(values, null, 1)) };
}

function componentSection(entity: () => Entity, name: string, refresh: () => void): Part<Values> {
  const table = hello.components[name];
  const callFor = (field: string, value: Json): Call =>
    labelled(`Set ${entity().name}.${name}.${field}`, {
      tool: "entity_update",
      args: { entity: entity().id, components: { [name]: { [field]: value } } },
    });
  const body = table
    ? fieldForm({ owner: name, table, filter: new Signal(""), callFor, refresh })
    : unknownComponent();
  const remove = iconButton("trash", `Remove ${titleOf(name)}`, () =>
    update(entity().id, `Remove ${entity().name}.${name}`, { components: { [name]: null } }),
  );
  const picture = name === "transform" ? "move" : iconNamed(name, "component");
  return {
    element: section(name, picture, titleOf(name), [name !== "transform" && remove], body.element),
    show: body.show,
  };
}

function addComponentMenu({ id, name: owner, components }: Entity): Menu {
  return Object.entries(hello.components)
    .filter(([name]) => !(name in components))
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, { description }]) => ({
      label: titleOf(name),
      title: description,
      icon: iconNamed(name, "component"),
      run: () => update(id, `Add ${owner}.${name}`, { components: { [name]: {} } }),
    }));
}

export function entityDetails(first: Entity, refresh: () => void): Part<Entity> {
  let latest = first;
  const entity = (): Entity => latest;
  const top = identity(entity, refresh);
  const transform = componentSection(entity, "transform", refresh);
  const cards = new PartList<CardSubject>();
  const components = new PartList<Values>();
  const vars = varsSection(entity, refresh);
  const addComponent = button("Add Component", () => openMenu(addComponent, addComponentMenu(latest)));
  const addBehavior = button("Add Behavior", () => openMenu(addBehavior, addBehaviorMenu(latest)));

  const show = (next: Entity): void => {
    latest = next;
    const { transform: place = {}, ...others } = next.components;
    top.show(next);
    transform.show(place);
    // Tools reach only the first of several behaviors that have one name.
    const behaviors = (next.behaviors ?? []).filter(
      ({ name }, at, all) => all.findIndex((other) => other.name === name) === at,
    );
    cards.show(
      behaviors.map((behavior) => {
        const subject = { entity: next, behavior };
        return [
          JSON.stringify([behavior.name, behavior.source ? "" : behavior.path]),
          subject,
          () => behaviorCard(subject, refresh),
        ];
      }),
    );
    components.show(
      Object.entries(others).map(([name, values]) => [
        name,
        values,
        () => componentSection(entity, name, refresh),
      ]),
    );
    vars.show(next);
  };
  const parts = [top, transform, cards, components, vars].map((part) => part.element);
  const element = h("div", {}, ...parts, h("div", "adders", addComponent, addBehavior));
  acceptDrops(addBehavior, "asset", (asset) => useAsset(asset, { entity: latest.id }));
  return { element, show, close: () => cards.show([]) };
}
