/** A behavior's params. Tuning one gives the entity a var of that name. */
import { Setter } from "../details/control";
import { type Shape, shapeControl, shapeOf } from "../details/controls";
import { numberControl } from "../details/numbers";
import { fieldRow, type Part, PartList } from "../details/section";
import { settingVar } from "../details/vars";
import type { Entity, Json } from "../protocol";
import { h, iconButton } from "../ui/dom";

export interface Param {
  name: string;
  type: string;
  default: Json;
  min?: number;
  max?: number;
  doc?: string;
}

function shapeFor(param: Param, value: Json): Shape {
  return param.type === "color" ? "color" : shapeOf(value);
}

function paramRow(param: Param, shape: Shape, entity: () => Entity, refresh: () => void): Part<Json> {
  const { name, min, max } = param;
  const setter = new Setter((value) => settingVar(entity(), name, value), refresh);
  const hasRange = shape === "number" && min !== undefined && max !== undefined;
  const control = hasRange
    ? numberControl(name, { min, max }, true, setter)
    : shapeControl(name, shape, setter);
  const reset = iconButton("undo", `Reset ${name}`, () => setter.set(null));
  const element = fieldRow(name, param.doc ?? "", control.element, reset);
  const show = (value: Json): void => {
    control.show(value);
    element.classList.toggle("changed", JSON.stringify(value) !== JSON.stringify(param.default));
  };
  return { element, show };
}

export function paramList(entity: () => Entity, refresh: () => void): Part<Param[]> {
  const rows = new PartList<Json>();
  const element = h("div", "params", h("h3", {}, "Parameters"), rows.element);
  const show = (params: Param[]): void => {
    element.hidden = params.length === 0;
    rows.show(
      params.map((param) => {
        const { vars } = entity();
        const value = (Object.hasOwn(vars, param.name) ? vars[param.name] : undefined) ?? param.default;
        const shape = shapeFor(param, value);
        return [
          JSON.stringify([shape, { ...param, value: undefined }]),
          value,
          () => paramRow(param, shape, entity, refresh),
        ];
      }),
    );
  };
  return { element, show };
}
