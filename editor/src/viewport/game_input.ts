/** The keyboard and the mouse, on their way to a running game through sim_input. */
import { link, tell } from "../engine/connection";
import { isEditing, isRunning, status } from "../engine/model";
import type { Args } from "../protocol";
import { spotIn, wheelPixels } from "./pointer";
import { view } from "./settings";

const BUTTONS = ["left", "middle", "right"];
const PIXELS_PER_NOTCH = 100;

const KEY_NAMES: Record<string, string> = {
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Control: "ctrl",
  Meta: "cmd",
};
const NAMED_AS_THEY_ARE =
  /^(Enter|Escape|Tab|Backspace|Delete|Shift|Alt|Home|End|PageUp|PageDown|CapsLock|F\d+)$/;

export const isInGame = (): boolean => view.value.sceneCamera && !isEditing();

/** As in the player: digits go by their place, and so do letters where the layout has no Latin ones. */
function keyName({ key, code }: KeyboardEvent): string | undefined {
  const [, digit, letter] = /^(?:(?:Digit|Numpad)(\d)|Key([A-Z]))$/.exec(code) ?? [];
  const name = KEY_NAMES[key] ?? digit ?? (letter && !/^[!-~]$/.test(key) ? letter : undefined);
  return (name ?? (key.length === 1 || NAMED_AS_THEY_ARE.test(key) ? key : undefined))?.toLowerCase();
}

function send(args: Args): void {
  tell("call", { tool: "sim_input", args });
}

export class GameInput {
  private readonly keys = new Map<string, string>();
  private readonly buttons = new Set<string>();
  private motion?: { x: number; y: number; dx: number; dy: number };

  constructor(private readonly stage: HTMLElement) {
    stage.addEventListener("keydown", (event) => this.keyDown(event));
    stage.addEventListener("keyup", (event) => this.keyUp(event));
    stage.addEventListener("pointermove", (event) => isInGame() && isRunning() && this.move(event));
    stage.addEventListener("mousedown", (event) => this.press(event));
    window.addEventListener("mouseup", (event) => this.release(BUTTONS[event.button]));
    stage.addEventListener("blur", () => this.letGo());
    window.addEventListener("pagehide", () => this.letGo());
    link.follow(({ state }) => state === "open" && this.letGo());
    status.follow(({ locksCursor }) => {
      if (document.pointerLockElement && !(locksCursor && isRunning())) document.exitPointerLock();
    });
  }

  wheel(event: WheelEvent): void {
    const { x, y } = wheelPixels(event);
    if (isRunning()) send({ mouse: { scrollX: x / PIXELS_PER_NOTCH, scroll: -y / PIXELS_PER_NOTCH } });
  }

  /** A paused game takes keys too, so that one can be held through single steps. */
  private keyDown(event: KeyboardEvent): void {
    const name = keyName(event);
    if (!isInGame() || !name || event.defaultPrevented || /^f(5|11|12)$/.test(name)) return;
    event.preventDefault();
    const text = event.key.length === 1 && !event.ctrlKey && !event.metaKey ? event.key : undefined;
    if (this.keys.has(event.code)) return text === undefined ? undefined : send({ text });
    this.keys.set(event.code, name);
    send({ press: [name], hold: [name], text });
  }

  private keyUp({ code }: KeyboardEvent): void {
    if (link.value.state !== "open") return; // it is let go when the connection is back
    const name = this.keys.get(code);
    this.keys.delete(code);
    if (name && ![...this.keys.values()].includes(name) && !isEditing()) send({ release: [name] });
  }

  private move(event: MouseEvent): void {
    const { x, y } = spotIn(this.stage, event);
    const isLocked = document.pointerLockElement === this.stage;
    if (!this.motion) requestAnimationFrame(() => this.flushMotion());
    this.motion = {
      x: isLocked ? 0.5 : Math.max(0, Math.min(x / view.value.width, 1)),
      y: isLocked ? 0.5 : Math.max(0, Math.min(y / view.value.height, 1)),
      dx: (this.motion?.dx ?? 0) + event.movementX,
      dy: (this.motion?.dy ?? 0) + event.movementY,
    };
  }

  private flushMotion(): void {
    if (this.motion && !isEditing()) send({ mouse: this.motion });
    this.motion = undefined;
  }

  private press(event: MouseEvent): void {
    const button = BUTTONS[event.button];
    if (!isInGame() || !button) return;
    if (status.value.locksCursor && !document.pointerLockElement) void this.stage.requestPointerLock();
    this.move(event);
    this.flushMotion();
    this.buttons.add(button);
    send({ mouse: { hold: [button] } });
  }

  private release(button?: string): void {
    if (button && this.buttons.delete(button) && !isEditing()) send({ mouse: { release: [button] } });
  }

  /** What comes up while the focus is elsewhere is never heard of. */
  private letGo(): void {
    if (this.keys.size && !isEditing()) send({ release: [...new Set(this.keys.values())] });
    this.keys.clear();
    for (const button of [...this.buttons]) this.release(button);
  }
}
