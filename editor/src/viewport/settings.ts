/** How the viewport looks at the scene. The engine is told of each change. */
import type { GizmoKind } from "../protocol";
import { Signal } from "../ui/signal";
import { preference } from "../ui/stored";

export interface View {
  width: number;
  height: number;
  pixelRatio: number;
  sceneCamera: boolean;
  gizmo: GizmoKind;
  local: boolean;
}

export const view = new Signal<View>({
  width: 0,
  height: 0,
  pixelRatio: 1,
  sceneCamera: false,
  gizmo: "move",
  local: false,
});

export const snapping = preference("snapping", { isOn: false, step: 0.5, degrees: 15 });

export function changeView(change: Partial<View>): void {
  view.value = { ...view.value, ...change };
}
