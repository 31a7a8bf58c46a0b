/** One node on the canvas. */
import { type Child, fill, h, iconButton } from "../../ui/dom";
import { icon, type IconName } from "../../ui/icons";
import { isCall } from "./calls";
import { type Catalog, type Family, familyOf, OPERATORS, titleIn } from "./catalog";
import type { Problem } from "./conversion";
import type { GraphDocument } from "./document";
import { choiceField, type Field, flagField, textField } from "./fields";
import type { Blank, Body, Box, GraphNode, Pin, Point } from "./format";
import { addSlot, removeSlot, renameKey, seriesOf, slotsOf } from "./slots";
import { isExec, linksAt, pinsOf, type Port, portsOf } from "./wiring";

const ICONS: Record<Family, IconName> = {
  entry: "play",
  flow: "controller",
  time: "rotate",
  variable: "vars",
  action: "script",
  test: "check",
  value: "script",
};

/** The prop that stands in a node's header. */
const HEADLINES: Record<string, string> = {
  let: "name",
  set: "target",
  for: "var",
  go_to: "state",
  emit: "event",
  member: "name",
  value: "code",
};

/** Their header says all that their title would. */
const UNTITLED = ["op", "member", "value", "method"];

export class NodeView {
  readonly element = h("div", { role: "group" });

  private readonly note = h("div", "graph-note");
  private pins: { port: Port; element: HTMLElement; y: number }[] = [];
  private size = { width: 0, height: 0 };
  private shape = "";
  private blank?: Blank;

  constructor(
    readonly node: GraphNode,
    private readonly body: Body,
    private readonly graph: GraphDocument,
    private readonly catalog: Catalog,
  ) {}

  get box(): Box {
    return { x: this.node.x ?? 0, y: this.node.y ?? 0, ...this.size };
  }

  /** Builds it anew only when it has another shape, so that a field keeps the focus. */
  update(): void {
    const { node, body } = this;
    this.blank = this.catalog.blankFor(node);
    const ports = portsOf(body, node).map((port) => [port.name, linksAt(body, port).length > 0]);
    const shape = JSON.stringify([
      titleIn(body, node),
      ports,
      this.blank?.inputs,
      Boolean(node.comment),
      node.beside,
    ]);
    if (shape === this.shape) return;
    this.shape = shape;
    this.build();
  }

  measure(): void {
    this.size = { width: this.element.offsetWidth, height: this.element.offsetHeight };
    for (const pin of this.pins) pin.y = pin.element.offsetTop + pin.element.offsetHeight / 2;
  }

  place(): void {
    this.element.style.translate = `${this.box.x}px ${this.box.y}px`;
  }

  pointOf({ name, isOutput }: Port): Point {
    const { x, y, width } = this.box;
    const pin = this.pins.find(({ port }) => port.name === name && port.isOutput === isOutput);
    return { x: isOutput ? x + width : x, y: y + (pin?.y ?? 0) };
  }

  portAt(target: Element): Port | undefined {
    return this.pins.find(({ element }) => element === target)?.port;
  }

  /** Lights the pins at which the link that is being dragged may end. */
  offer(ports: Port[]): void {
    for (const { port, element } of this.pins)
      element.classList.toggle(
        "offered",
        ports.some(
          ({ node, name, isOutput }) =>
            node === port.node && name === port.name && isOutput === port.isOutput,
        ),
      );
  }

  mark(states: Record<"selected" | "loose" | "stopped", boolean>, problem?: Problem): void {
    const all = { ...states, error: problem?.severity === "error", warning: problem?.severity === "warning" };
    for (const [name, isOn] of Object.entries(all)) this.element.classList.toggle(name, isOn);
    fill(this.note, problem?.message);
  }

  private build(): void {
    const { node, body } = this;
    const { inputs, outputs } = pinsOf(body, node);
    const isValue = outputs.every((pin) => pin.kind === "data");
    const family = isValue ? "value" : familyOf(node);
    const title = titleIn(body, node);
    // The way on leaves from the header, unless there are blocks, which come first in the code too.
    const [main] = outputs.length === 1 || isCall(node) ? outputs : [];
    const hasTitle = !UNTITLED.includes(node.type) && !isCall(node);

    this.pins = [];
    this.element.className = `graph-node family-${family}`;
    this.element.ariaLabel = (node.props.function ?? node.props.method) || title;
    const head = h(
      "div",
      { className: "graph-head", title: this.blank?.doc ?? "" },
      inputs.some((pin) => pin.kind === "exec") && this.pin("in", false),
      !isValue && icon(ICONS[family]),
      hasTitle && h("span", "graph-title", title),
      ...this.headline(),
      h("span", "spring"),
      this.addButton(),
      main && this.pin(main.name, true),
    );
    const left = [
      ...inputs.filter((pin) => pin.kind === "data").flatMap((pin) => this.inputRows(pin)),
      this.options(),
    ];
    const right = outputs
      .filter((pin) => pin !== main)
      .map(({ name }) => h("div", "graph-row", name, this.pin(name, true)));
    fill(
      this.element,
      head,
      (left.some(Boolean) || right.length > 0) &&
        h("div", "graph-pins", h("div", "graph-inputs", ...left), h("div", "graph-outputs", ...right)),
      ...this.comments(),
      this.note,
    );
  }

  private pin(name: string, isOutput: boolean): HTMLElement {
    const port = { node: this.node.id, name, isOutput };
    const element = h("span", {
      className: `graph-pin ${isExec(port) ? "exec" : "data"}`,
      role: "img",
      ariaLabel: `${isOutput ? "Output" : "Input"} ${name}`,
    });
    element.classList.toggle("linked", linksAt(this.body, port).length > 0);
    this.pins.push({ port, element, y: 0 });
    return element;
  }

  private field(field: Field): HTMLElement {
    return textField({ ...field, write: (text) => this.graph.edit(() => field.write(text)) });
  }

  private prop(key: string, placeholder = key): HTMLElement {
    const { props } = this.node;
    return this.field({
      label: key,
      placeholder,
      holds: key === "code" ? "code" : "name",
      read: () => String(props[key] ?? ""),
      write: (text) => (props[key] = text),
    });
  }

  private flag(key: string): HTMLElement {
    const { props } = this.node;
    return flagField(key, props[key] === true, (isOn) => this.graph.edit(() => (props[key] = isOn)));
  }

  private headline(): Child[] {
    const { type, props } = this.node;
    const key = isCall(this.node) ? (type === "method" ? "method" : "function") : HEADLINES[type];
    const operators = type === "op" ? OPERATORS : type === "set" && ["=", "+=", "-=", "*=", "/="];
    return [
      (type === "member" || type === "method") && h("span", "graph-dot", "."),
      key && this.prop(key),
      operators &&
        choiceField("operator", operators, props.op ?? "=", (op) => this.graph.edit(() => (props.op = op))),
    ];
  }

  private options(): Child {
    const { type, props } = this.node;
    const row = (...children: Child[]): HTMLElement => h("div", "graph-row options", ...children);
    if (type === "let") return row(this.flag("const"), this.prop("type"));
    return type === "for" && row(props.range ? this.flag("inclusive") : this.prop("var2", "second name"));
  }

  private addButton(): Child {
    const { node, body, blank } = this;
    const series = seriesOf(node);
    const isKnown = blank && Boolean(node.props.function ?? node.props.method);
    const isFull = isKnown
      ? node.inputs.length >= blank.inputs.length
      : slotsOf(node).length === series?.most;
    if (!series || isFull) return undefined;
    return iconButton("plus", `Add ${series.noun}`, () => this.graph.edit(() => addSlot(body, node)));
  }

  private inputRows(pin: Pin): Child[] {
    const { node, body } = this;
    const { keys, parts } = node.props;
    const series = seriesOf(node);
    const slots = slotsOf(node);
    const place = slots.indexOf(pin);
    const described = this.blank?.inputs.find(({ name }) => name === pin.name);
    const label = described?.label ?? pin.name;
    const isLinked = linksAt(body, { node: node.id, name: pin.name, isOutput: false }).length > 0;
    const row = h(
      "div",
      "graph-row",
      this.pin(pin.name, false),
      keys
        ? this.field({
            label: "key",
            holds: "text",
            read: () => keys[place] ?? "",
            write: (key) => renameKey(body, node, place, key),
          })
        : h("span", "graph-label", label),
      !isLinked &&
        this.field({
          label,
          placeholder: described?.optional ? "optional" : "",
          read: () => pin.value ?? "",
          write: (text) => (pin.value = text || undefined),
        }),
      series &&
        place >= 0 &&
        slots.length > series.least &&
        iconButton("close", `Remove ${label}`, () => this.graph.edit(() => removeSlot(body, node, pin))),
    );
    return parts ? [place === 0 && this.fixedText(parts, 0), row, this.fixedText(parts, place + 1)] : [row];
  }

  private fixedText(parts: string[], place: number): HTMLElement {
    const field = this.field({
      label: `text ${place + 1}`,
      holds: "text",
      placeholder: "text",
      read: () => parts[place] ?? "",
      write: (text) => (parts[place] = text),
    });
    return h("div", "graph-row options", field);
  }

  private comments(): Child[] {
    const { node } = this;
    const field = (label: string, read: Field["read"], write: Field["write"]): HTMLElement =>
      this.field({ label, holds: "comment", placeholder: "comment", read, write });
    return [
      node.comment &&
        field(
          "Comment",
          () => node.comment?.join("\n") ?? "",
          (text) => (node.comment = text ? text.split("\n") : undefined),
        ),
      node.beside &&
        field(
          "Comment beside",
          () => node.beside ?? "",
          (text) => (node.beside = text || undefined),
        ),
    ];
  }
}
