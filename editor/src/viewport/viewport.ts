/** The picture of the scene, which the engine draws and streams. */
import { link, tell } from "../engine/connection";
import { warn } from "../engine/edits";
import { pickAt } from "../engine/entities";
import { isEditing, picture, type Picture, status } from "../engine/model";
import { tellGameItsSize } from "../engine/play";
import { useAsset } from "../engine/using_assets";
import { acceptDrops } from "../shell/cargo";
import { fill, h, setText } from "../ui/dom";
import { svg } from "../ui/icons";
import { sentence } from "../ui/text";
import { GameInput, isInGame } from "./game_input";
import { drawOverlay } from "./overlay";
import { pressInEditor, pulling, spotIn, wheelInEditor } from "./pointer";
import { changeView, snapping, view } from "./settings";
import { timeline } from "./timeline";
import { viewportToolbar } from "./toolbar";

function tellView(): void {
  if (view.value.width > 0 && view.value.height > 0) tell("view", { ...view.value, ...snapping.value });
}

function keepEngineTold(stage: HTMLElement): void {
  new ResizeObserver(() => {
    changeView({ width: stage.clientWidth, height: stage.clientHeight, pixelRatio: devicePixelRatio });
    if (!isEditing()) tellGameItsSize();
  }).observe(stage);
  view.follow(tellView);
  snapping.follow(tellView);
  link.follow(tellView);
  window.addEventListener("focus", tellView); // a texture may have been edited elsewhere
}

/** A play is seen through the game's camera, and Stop brings back the view from before. */
function followPlays(): void {
  let before = false;
  status.followPart(
    ({ state }) => state === "editing",
    (isStopped) => {
      if (!isStopped) before = view.value.sceneCamera;
      changeView({ sceneCamera: isStopped ? before : true });
    },
  );
}

function screen(): HTMLElement[] {
  const canvas = h("canvas");
  const overlay = svg("svg", { class: "overlay", preserveAspectRatio: "xMidYMid slice" });
  const problem = h("div", "stage-problem");
  const readout = h("output", "readout");
  const told = new Set<string>();

  const showOverlay = (): void => {
    if (picture.value && "header" in picture.value)
      drawOverlay(overlay, picture.value.header, pulling.value?.handle);
  };
  const show = (latest?: Picture): void => {
    if (!latest) return;
    if ("problem" in latest) return fill(problem, sentence(latest.problem), h("p", "muted", latest.hint));
    fill(problem);
    Object.assign(canvas, { width: latest.image.width, height: latest.image.height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(latest.image);
    canvas.dataset.sharp = String(latest.header.sharp);
    showOverlay();
    warn(latest.header.warnings.filter((warning) => !told.has(warning) && told.add(warning)));
  };
  picture.follow(show);
  pulling.followPart((now) => now?.handle, showOverlay);
  pulling.follow((now) => setText(readout, now?.readout ?? ""));
  return [canvas, h("div", "overlay-holder", overlay), readout, problem];
}

export function viewport(): HTMLElement {
  const stage = h(
    "div",
    { className: "stage", tabIndex: 0, role: "application", ariaLabel: "Viewport" },
    ...screen(),
  );
  const game = new GameInput(stage);
  stage.onpointerdown = (event) => {
    stage.focus();
    if (!isInGame()) pressInEditor(stage, event);
  };
  stage.oncontextmenu = (event) => event.preventDefault();
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (isInGame()) game.wheel(event);
    else wheelInEditor(event);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
  acceptDrops(stage, "asset", async (asset, event) => {
    const { x, y } = spotIn(stage, event);
    const hit = await pickAt(x, y);
    if (hit) await useAsset(asset, hit);
  });
  keepEngineTold(stage);
  followPlays();
  return h("section", "panel viewport", viewportToolbar(), stage, timeline());
}
