/** The control for each kind of field, and for a var of any shape. */
import { assets } from "../engine/assets";
import { hello, outline } from "../engine/model";
import type { Field, Json } from "../protocol";
import { acceptDrops } from "../shell/cargo";
import { h, iconButton } from "../ui/dom";
import { type Menu, openMenu } from "../ui/menu";
import { toast } from "../ui/toast";
import { type Control, type Setter, typedText } from "./control";
import { colorControl, numberControl, vectorControl } from "./numbers";

/** A wider range is too coarse on a slider. */
const WIDEST_SLIDER = 20;
const WIDEST_ANGLE = 720;

/** Field tables do not say what a string names, so the name of the field has to. */
const ASSET_TYPES: [RegExp, string][] = [
  [/(^m|M)esh$/, "mesh"],
  [/^material$/, "material"],
  [/([tT]exture|Map|^image|^heightmap|^hdri|^tileset)$/, "texture"],
  [/^audio\.clip$/, "audio"],
  [/^controller$/, "controller"],
  [/^sequence$/, "sequence"],
  [/^prefab$/, "prefab"],
  [/^dialogue\.script$/, "dialogue"],
];

export function checkbox(label: string, set: (isOn: boolean) => void): Control {
  const input = h("input", { type: "checkbox", ariaLabel: label, onchange: () => set(input.checked) });
  return { element: input, show: (value) => void (input.checked = value === true) };
}

function choiceControl(label: string, choices: string[], setter: Setter): Control {
  const select = h("select", { ariaLabel: label }, ...choices.map((choice) => h("option", {}, choice)));
  select.onchange = () => setter.set(select.value);
  const show = (value: Json): void => void (select.value === value || (select.value = value as string));
  return { element: select, show };
}

/** It grows with its text, since a plain input would drop the line breaks. */
export function textControl(label: string, set: (text: string) => void): Control {
  const input = h("textarea", { rows: 1, ariaLabel: label });
  const showText = typedText(input, set);
  return { element: input, show: (value) => showText(typeof value === "string" ? value : "") };
}

function assetControl(label: string, type: string, setter: Setter): Control {
  const input = h("input", { ariaLabel: label, placeholder: "None" });
  const showText = typedText(input, (text) => setter.set(text.trim()));
  const referenceTo = (path: string): string => (type === "mesh" ? `asset:${path}` : path);
  const choices = (): Menu => {
    const files = assets.value.filter((asset) => asset.type === type).map(({ path }) => referenceTo(path));
    const all = [...(type === "mesh" ? hello.primitives : [""]), ...files];
    return all.map((value) => ({ label: value || "None", run: () => setter.set(value) }));
  };
  const browse = iconButton("more", `Choose: ${label}`, () => openMenu(browse, choices()));
  const element = h("div", "row", input, browse);
  acceptDrops(element, "asset", ({ path }) => setter.set(referenceTo(path)));
  return { element, show: (value) => showText(value as string) };
}

function linkControl(label: string, setter: Setter): Control {
  const input = h("input", { ariaLabel: label, placeholder: "Drop an entity, or type its name" });
  const showText = typedText(input, (text) => setter.set(text.trim() || null));
  acceptDrops(input, "entities", ([id]) => setter.set(id ?? null));
  const show = (value: Json): void => {
    const { id = 0, name = "" } = (value ?? {}) as { id?: number; name?: string };
    showText(outline.get(id)?.name ?? name);
  };
  return { element: input, show };
}

export function jsonControl(label: string, setter: Setter): Control {
  const input = h("textarea", { rows: 1, className: "mono", ariaLabel: label });
  let isFaulty = false;
  const showText = typedText(input, (text) => {
    try {
      const value = JSON.parse(text) as Json;
      isFaulty = false;
      setter.set(value);
    } catch (error) {
      isFaulty = true;
      toast("error", `${label} takes JSON.`, (error as Error).message);
    }
    input.ariaInvalid = String(isFaulty);
  });
  input.addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && (input.ariaInvalid = String((isFaulty = false))),
  );
  // A text with a slip in it stays, to be mended.
  return { element: input, show: (value) => void (isFaulty || showText(JSON.stringify(value))) };
}

export function fieldControl(
  owner: string,
  name: string,
  label: string,
  field: Field,
  setter: Setter,
): Control {
  const { minimum: min, maximum: max } = field;
  const isAngle = /degrees/i.test(field.description);
  const range = { min, max, isWhole: field.kind === "int", step: isAngle ? 0.5 : undefined };
  const hasSlider =
    min !== undefined && max !== undefined && max - min <= (isAngle ? WIDEST_ANGLE : WIDEST_SLIDER);
  const assetType = ASSET_TYPES.find(
    ([pattern]) => pattern.test(name) || pattern.test(`${owner}.${name}`),
  )?.[1];
  switch (field.kind) {
    case "float":
    case "int":
      return numberControl(label, range, hasSlider, setter);
    case "vec2":
    case "vec3":
    case "vec4":
      return vectorControl(label, Number(field.kind.at(-1)), { ...range, step: range.step ?? 0.01 }, setter);
    case "bool":
      return checkbox(label, (isOn) => setter.set(isOn));
    case "enum":
      return choiceControl(label, field.enum ?? [], setter);
    case "color":
      return colorControl(label, setter);
    case "link":
      return linkControl(label, setter);
    case "string":
      return assetType
        ? assetControl(label, assetType, setter)
        : textControl(label, (text) => setter.set(text));
    case "json":
      return jsonControl(label, setter);
  }
}

export type Shape = "number" | "bool" | "string" | "vector" | "color" | "json";

export function shapeOf(value: Json): Shape {
  if (typeof value === "number") return "number";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "string") return "string";
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite) ? "vector" : "json";
}

export function shapeControl(label: string, shape: Shape, setter: Setter): Control {
  switch (shape) {
    case "number":
      return numberControl(label, {}, false, setter);
    case "bool":
      return checkbox(label, (isOn) => setter.set(isOn));
    case "string":
      return textControl(label, (text) => setter.set(text));
    case "vector":
      return vectorControl(label, 3, { step: 0.01 }, setter);
    case "color":
      return colorControl(label, setter);
    case "json":
      return jsonControl(label, setter);
  }
}
