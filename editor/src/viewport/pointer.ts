/** The pointer in the editor's view: selecting, moving the camera, and pulling the gizmo. */
import { ask, tell } from "../engine/connection";
import { act, Gesture } from "../engine/edits";
import { pickAt, selectedIds, toggleSelected } from "../engine/entities";
import { outline } from "../engine/model";
import { select } from "../engine/selection";
import type { Vec3 } from "../protocol";
import { followDrag } from "../ui/dom";
import { Signal } from "../ui/signal";
import { snapping, view } from "./settings";

const CLICK_PIXELS = 4;
const DEGREES_PER_PIXEL = 0.3;
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 33;

/** The handle in the hand, and how far it has gone. */
export const pulling = new Signal<{ handle: string; readout: string } | undefined>(undefined);

export function spotIn(element: Element, event: MouseEvent): { x: number; y: number } {
  const box = element.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

function readoutOf({ shift, degrees, factor }: { shift: Vec3; degrees: number; factor: number }): string {
  if (view.value.gizmo === "rotate") return `${degrees.toFixed(1)}°`;
  if (view.value.gizmo === "scale") return `× ${factor.toFixed(2)}`;
  return `${Math.hypot(...shift).toFixed(2)} m`;
}

function pull(stage: HTMLElement, start: PointerEvent, handle: string): void {
  const gesture = new Gesture(ask("grab", { handle, ...spotIn(stage, start) }));
  pulling.value = { handle, readout: "" };
  followDrag(stage, start, {
    move: (event) => {
      const snaps = snapping.value.isOn !== (event.ctrlKey || event.metaKey);
      gesture.step("pull", { ...spotIn(stage, event), snaps }, (amount: Parameters<typeof readoutOf>[0]) => {
        if (pulling.value) pulling.value = { handle, readout: readoutOf(amount) };
      });
    },
    end: (isCancelled) => {
      pulling.value = undefined;
      void (isCancelled ? gesture.cancel() : gesture.commit());
    },
  });
}

/** The first click on a prefab's instance takes all of it, and the next the part. */
async function entityAt(stage: HTMLElement, event: MouseEvent, target: Element): Promise<number> {
  const marker = target.closest("[data-entity]")?.getAttribute("data-entity");
  if (marker) return Number(marker);
  const { x, y } = spotIn(stage, event);
  const { entity, instance } = (await pickAt(x, y)) ?? { entity: 0, instance: 0 };
  const isEntered = selectedIds().some(
    (id) => id === instance || [...outline.ancestorsOf(id)].some((node) => node.id === instance),
  );
  return instance && !isEntered ? instance : entity;
}

async function click(stage: HTMLElement, event: PointerEvent, target: Element): Promise<void> {
  const look = target.closest("[data-look]")?.getAttribute("data-look");
  if (look) {
    const [yaw, pitch] = look.split(" ").map(Number);
    await act("camera_set", { yaw, pitch });
    return;
  }
  const id = await entityAt(stage, event, target);
  if (!(event.shiftKey || event.ctrlKey || event.metaKey)) select(id ? [id] : []);
  else if (id) toggleSelected(id);
}

function navigate(stage: HTMLElement, start: PointerEvent, target: Element): void {
  let last = start;
  let hasMoved = false;
  followDrag(stage, start, {
    move: (event) => {
      hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_PIXELS;
      if (!hasMoved || view.value.sceneCamera) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      last = event;
      if (start.button === 1 || event.shiftKey)
        tell("camera", { right: dx / view.value.height, down: dy / view.value.height });
      else tell("camera", { yaw: -dx * DEGREES_PER_PIXEL, pitch: dy * DEGREES_PER_PIXEL });
    },
    end: (isCancelled) => {
      if (!isCancelled && !hasMoved && start.button === 0) void click(stage, start, target);
    },
  });
}

export function pressInEditor(stage: HTMLElement, event: PointerEvent): void {
  const target = event.target as Element;
  const handle = target.closest("[data-handle]")?.getAttribute("data-handle");
  if (handle && event.button === 0 && !event.altKey) pull(stage, event, handle);
  else navigate(stage, event, target);
}

export function wheelPixels(event: WheelEvent): { x: number; y: number } {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  return { x: event.deltaX * unit, y: event.deltaY * unit };
}

/** A pinch comes as the wheel with Ctrl, in much smaller steps. */
export function wheelInEditor(event: WheelEvent): void {
  if (view.value.sceneCamera || pulling.value) return;
  const pixels = wheelPixels(event).y * (event.ctrlKey ? 5 : 1);
  tell("camera", { zoom: Math.exp(Math.max(-400, Math.min(pixels, 400)) * ZOOM_PER_PIXEL) });
}
