/** The dialogs that declare a member. Each gives the keys to set on it, or undefined when it is cancelled. */
import { choose } from "../../ui/dialog";
import { h } from "../../ui/dom";
import type { Body, State, Variable } from "./format";

export type VariableKind = "var" | "param" | "const";

const NAMED = ["event", "key", "action", "anim", "ui", "dialogue"];
const FILTERED = ["collide", "trigger_enter", "trigger_exit"];
const PLAIN = ["start", "tick", "frame", "enter", "exit", "click"];
const ENGINE_EVENTS = [
  "collide_end",
  "impact",
  "pause",
  "resume",
  "saved",
  "loaded",
  "scene_loaded",
  "scene_unloading",
];

const input = (value = "", placeholder = ""): HTMLInputElement =>
  h("input", { value, placeholder, spellcheck: false });
const textOf = (field: HTMLInputElement): string => field.value.trim();
const optional = (field: HTMLInputElement): string | undefined =>
  (!field.disabled && textOf(field)) || undefined;

async function ask(noun: string, isNew: boolean, fields: Record<string, HTMLElement>): Promise<boolean> {
  const rows = Object.entries(fields).map(([label, field]) =>
    h("label", "graph-form", label, Object.assign(field, { ariaLabel: label })),
  );
  const confirm = { label: isNew ? "Add" : "Change", answer: true, look: "primary" } as const;
  return Boolean(await choose(`${isNew ? "New" : "Change the"} ${noun}`, rows, [confirm]));
}

async function askHandler(old?: Body): Promise<Partial<Body> | undefined> {
  const current = old?.trigger ?? "tick";
  const words = new Set([...PLAIN, ...NAMED, ...FILTERED, ...ENGINE_EVENTS, current]);
  const trigger = h(
    "select",
    {},
    ...[...words].map((word) => h("option", { selected: word === current }, word)),
  );
  const [argument, binding] = [input(old?.argument), input(old?.binding, "data")];
  const adapt = (): void => {
    argument.disabled = ![...NAMED, ...FILTERED].includes(trigger.value);
    argument.placeholder = FILTERED.includes(trigger.value) ? "any name or tag" : "";
    binding.disabled = PLAIN.includes(trigger.value) && trigger.value !== (old?.binding && current);
  };
  trigger.onchange = adapt;
  adapt();
  if (!(await ask("handler", !old, { Trigger: trigger, Name: argument, "Name for the payload": binding })))
    return undefined;
  return { trigger: trigger.value, argument: optional(argument), binding: optional(binding) };
}

async function askFunction(old?: Body): Promise<Partial<Body> | undefined> {
  const written = old?.params?.map(({ name, type }) => (type ? `${name}: ${type}` : name)).join(", ");
  const [name, params, returns] = [
    input(old?.name),
    input(written, "target, speed: number"),
    input(old?.returns, "any"),
  ];
  if (!(await ask("fn", !old, { Name: name, Parameters: params, Returns: returns }))) return undefined;
  const pairs = params.value.split(",").map((param) => param.split(":").map((part) => part.trim()));
  return {
    name: textOf(name),
    params: pairs.flatMap(([word, type]) => (word ? { name: word, type } : [])),
    returns: optional(returns),
  };
}

export async function askName(noun: string, old?: Body | State): Promise<{ name: string } | undefined> {
  const name = input(old?.name);
  return (await ask(noun, !old, { Name: name })) && textOf(name) ? { name: textOf(name) } : undefined;
}

export function askBody(kind: Body["kind"], old?: Body): Promise<Partial<Body> | undefined> {
  return kind === "handler" ? askHandler(old) : kind === "function" ? askFunction(old) : askName("test", old);
}

export async function askVariable(kind: VariableKind, old?: Variable): Promise<Variable | undefined> {
  // A field of one line would run the lines of a table together, and into their comments.
  const value = old?.value.includes("\n")
    ? h("textarea", { value: old.value, spellcheck: false })
    : input(old?.value ?? "0");
  value.addEventListener(
    "keydown",
    (event) => value instanceof HTMLTextAreaElement && event.stopPropagation(),
  );
  const [name, type] = [input(old?.name), input(old?.type, "any")];
  const [min, max, doc] = [input(old?.min), input(old?.max), input(old?.doc)];
  const slider = kind === "param" ? { Least: min, Most: max, Description: doc } : undefined;
  if (!(await ask(kind, !old, { Name: name, Value: value, Type: type, ...slider }))) return undefined;
  return {
    name: textOf(name),
    value: value.value.trim(),
    type: optional(type),
    ...(slider && { param: true, min: optional(min), max: optional(max), doc: optional(doc) }),
  };
}
