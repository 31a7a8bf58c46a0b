/** What all controls for one value have in common. */
import { edit, Gesture } from "../engine/edits";
import type { Call, Json } from "../protocol";

export interface Control {
  element: HTMLElement;
  /** Shows the engine's value. One that is being typed in or dragged is left alone. */
  show: (value: Json) => void;
}

/** A control's way to the engine: at once, or as a drag that ends as one edit. */
export class Setter<Value extends Json = Json> {
  private drag?: { gesture: Gesture; start: Value };

  /** `onSettled` is called after each edit, which may have been refused or clamped. */
  constructor(
    private readonly callFor: (value: Value) => Call,
    private readonly onSettled: () => void,
  ) {}

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  set(value: Value): void {
    void edit(this.callFor(value)).then(this.onSettled);
  }

  dragTo(value: Value, start: Value): void {
    this.drag ??= { gesture: new Gesture(), start };
    this.drag.gesture.preview(this.callFor(value));
  }

  endDrag(isCancelled = false): void {
    if (!this.drag) return;
    const { gesture, start } = this.drag;
    this.drag = undefined;
    void (isCancelled ? gesture.cancel(this.callFor(start)) : gesture.commit()).then(this.onSettled);
  }
}

/** Text that is handed on at Enter or when the focus leaves. Escape drops what was typed. */
export function typedText(
  input: HTMLInputElement | HTMLTextAreaElement,
  accept: (text: string) => void,
): (text: string) => void {
  let shown = "";
  let isTyped = false;
  const finish = (): void => {
    if (isTyped && input.value !== shown) accept(input.value);
    else input.value = shown;
    isTyped = false;
  };
  input.spellcheck = false;
  input.addEventListener("input", () => (isTyped = true));
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event as KeyboardEvent;
    if (key === "Escape") isTyped = false;
    else if (key !== "Enter" || shiftKey) return;
    event.preventDefault();
    input.blur();
  });
  return (text) => {
    shown = text;
    if (!isTyped && input.value !== text) input.value = text;
  };
}
