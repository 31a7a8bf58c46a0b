/** Controls for numbers, vectors and colors. */
import type { Json } from "../protocol";
import { followDrag, h } from "../ui/dom";
import { rounded } from "../ui/text";
import { toast } from "../ui/toast";
import { type Control, type Setter, typedText } from "./control";

export interface Range {
  min?: number;
  max?: number;
  isWhole?: boolean;
  /** What one pixel of a drag adds. Otherwise that follows the size of the number. */
  step?: number;
}

/** Where one number goes: to a setter, or into its place in a vector. */
interface Outlet {
  set: (value: number) => void;
  dragTo: (value: number, start: number) => void;
  endDrag: (isCancelled?: boolean) => void;
}

const DRAG_PIXELS = 3;
const LEAST_SLIDER_STEPS = 40;
const PICKER_REST_MS = 700;

const powerOfTenBelow = (size: number): number => 10 ** Math.floor(Math.log10(size));
const decimalsOf = (step: number): number => Math.min(Math.max(Math.ceil(-Math.log10(step)), 0), 20);

function stepOf(value: number, { isWhole, step }: Range): number {
  return isWhole ? 1 : (step ?? Math.max(powerOfTenBelow(Math.abs(value) || 1) / 100, 1e-5));
}

function moved(
  value: number,
  steps: number,
  step: number,
  { min = -Infinity, max = Infinity }: Range,
): number {
  return Math.min(Math.max(rounded(value + steps * step, decimalsOf(step) + 2), min), max);
}

/** A box to type a number in. Dragging across it, and the arrow keys, change the number too. */
function numberBox(
  label: string,
  range: Range,
  outlet: Outlet,
): { element: HTMLInputElement; show: (value: number) => void } {
  const input = h("input", { className: "number", inputMode: "decimal", ariaLabel: label });
  let value = 0;
  const showText = typedText(input, (text) => {
    const typed = Number(text.replace(",", "."));
    if (text.trim() && Number.isFinite(typed)) return outlet.set(range.isWhole ? Math.round(typed) : typed);
    toast("error", `${label} takes a number, and "${text}" is none.`);
    input.value = String(value);
  });
  const show = (next: number): void => showText(String((value = next)));

  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    show(moved(value, direction * (range.isWhole ? 1 : 10), stepOf(value, range), range));
    outlet.set(value);
  };
  input.onpointerdown = (down) => {
    if (document.activeElement === input || down.button !== 0) return;
    down.preventDefault();
    const [start, step] = [value, stepOf(value, range)];
    let isDrag = false;
    followDrag(input, down, {
      move: (event) => {
        const pixels = event.clientX - down.clientX;
        if (!(isDrag ||= Math.abs(pixels) > DRAG_PIXELS)) return;
        const next = moved(start, Math.round(range.isWhole ? pixels / 4 : pixels), step, range);
        outlet.dragTo(next, start);
        show(next);
      },
      end: (isCancelled) => (isDrag ? outlet.endDrag(isCancelled) : input.select()),
    });
  };
  return { element: input, show };
}

function slider(
  label: string,
  { min = 0, max = 1, isWhole }: Range,
  outlet: Outlet,
  onDrag: (value: number) => void,
): HTMLInputElement {
  const step = isWhole ? 1 : powerOfTenBelow((max - min || 1) / LEAST_SLIDER_STEPS);
  const input = h("input", { type: "range", ariaLabel: `${label} slider` });
  Object.assign(input, { min, max, step });
  let start: number | undefined;
  input.oninput = () => {
    if (start === undefined) outlet.set(input.valueAsNumber);
    else if (!Number.isNaN(start)) outlet.dragTo(input.valueAsNumber, start);
    onDrag(input.valueAsNumber);
  };
  input.onpointerdown = (down) => {
    start = input.valueAsNumber;
    const release = (): void => void (start = undefined);
    followDrag(input, down, {
      move: () => undefined,
      end: (isCancelled) => {
        outlet.endDrag(isCancelled);
        start = NaN; // the browser goes on moving the knob until the button is up
        if (isCancelled) window.addEventListener("pointerup", release, { once: true });
        else release();
      },
    });
  };
  return input;
}

export function numberControl(label: string, range: Range, hasSlider: boolean, setter: Setter): Control {
  const { min = 0, max = 1 } = range;
  const box = numberBox(label, range, setter);
  const track = hasSlider ? slider(label, range, setter, (value) => showAll(value)) : undefined;
  const showAll = (value: number): void => {
    box.show(value);
    if (track) track.valueAsNumber = value;
    track?.style.setProperty("--filled", String((value - min) / (max - min || 1)));
  };
  const show = (value: Json): void => void (setter.isAhead || showAll(Number(value)));
  return { element: h("div", track ? "slider" : "row", track, box.element), show };
}

/** It writes to `current`, since the next part may be changed before the engine has answered. */
function placeOutlet(setter: Setter, current: () => number[], place: number): Outlet {
  const put = (value: number): number[] => [...current().fill(value, place, place + 1)];
  return {
    set: (value) => setter.set(put(value)),
    dragTo: (value, start) => setter.dragTo(put(value), current().with(place, start)),
    endDrag: (isCancelled) => setter.endDrag(isCancelled),
  };
}

export function vectorControl(label: string, size: number, range: Range, setter: Setter): Control {
  let values = new Array<number>(size).fill(0);
  const boxes = values.map((_, place) => {
    const axis = "xyzw".charAt(place);
    const box = numberBox(
      `${label} ${axis.toUpperCase()}`,
      range,
      placeOutlet(setter, () => values, place),
    );
    box.element.classList.add(`axis-${axis}`);
    return box;
  });
  const show = (value: Json): void => {
    if (setter.isAhead) return;
    values = values.map((_, place) => Number((Array.isArray(value) ? value[place] : value) ?? 0));
    boxes.forEach((box, place) => box.show(values[place] ?? 0));
  };
  return { element: h("div", "row vector", ...boxes.map((box) => box.element)), show };
}

function channelsOf(color: Json): number[] {
  const channels = Array.isArray(color)
    ? color.map(Number)
    : ((typeof color === "string" && color.match(/[0-9a-f]{2}/gi)) || []).map(
        (pair) => parseInt(pair, 16) / 255,
      );
  return [0, 1, 2, 3].map((place) => channels[place] ?? 1);
}

function hexOf(channels: number[]): string {
  const byte = (channel: number): string =>
    Math.round(Math.min(Math.max(channel, 0), 1) * 255)
      .toString(16)
      .padStart(2, "0");
  return `#${channels.slice(0, 3).map(byte).join("")}`;
}

export function colorControl(label: string, setter: Setter): Control {
  let channels = [1, 1, 1, 1];
  const withAlpha = (hex: string): number[] => channelsOf(hex).with(3, channels[3] ?? 1);
  const picker = h("input", { type: "color", ariaLabel: `${label} picker` });
  const hex = h("input", { className: "mono", ariaLabel: label });
  const alpha = numberBox(
    `${label} alpha`,
    { min: 0, step: 0.01 },
    placeOutlet(setter, () => channels, 3),
  );
  alpha.element.title = "Alpha";
  const showHex = typedText(hex, (text) => {
    const digits = text
      .trim()
      .replace("#", "")
      .replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
    if (/^[0-9a-f]{6}([0-9a-f]{2})?$/i.test(digits))
      return setter.set((channels = digits.length > 6 ? channelsOf(digits) : withAlpha(digits)));
    toast("error", `"${text}" is no color.`, "Write one as #rrggbb.");
    hex.value = hexOf(channels);
  });

  // A browser does not always say when its picker closes, and agents must not wait for that.
  let rest = 0;
  picker.oninput = () => {
    const before = channels;
    channels = withAlpha(picker.value);
    setter.dragTo([...channels], before);
    showHex(picker.value);
    clearTimeout(rest);
    rest = setTimeout(() => setter.endDrag(), PICKER_REST_MS);
  };
  picker.onchange = () => setter.endDrag();
  const show = (value: Json): void => {
    if (setter.isAhead) return;
    channels = channelsOf(value);
    showHex((picker.value = hexOf(channels)));
    alpha.show(rounded(channels[3] ?? 1, 3));
  };
  return { element: h("div", "row color", picker, hex, alpha.element), show };
}
