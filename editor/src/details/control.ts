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
  private unanswered = 0;

  /** `onSettled` is called after each edit, which may have been refused or clamped. */
  constructor(
    private readonly callFor: (value: Value) => Call,
    private readonly onSettled: () => void,
  ) {}

  /** The control is ahead of the engine, so what is heard of the value now is out of date. */
  get isAhead(): boolean {
    return this.drag !== undefined || this.unanswered > 0;
  }

  set(value: Value): void {
    void this.settle(edit(this.callFor(value)));
  }

  dragTo(value: Value, start: Value): void {
    this.drag ??= { gesture: new Gesture(), start };
    this.drag.gesture.preview(this.callFor(value));
  }

  endDrag(isCancelled = false): void {
    if (!this.drag) return;
    const { gesture, start } = this.drag;
    this.drag = undefined;
    void this.settle(isCancelled ? gesture.cancel(this.callFor(start)) : gesture.commit());
  }

  private async settle(answer: Promise<unknown>): Promise<void> {
    this.unanswered++;
    await answer;
    this.unanswered--;
    this.onSettled();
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
