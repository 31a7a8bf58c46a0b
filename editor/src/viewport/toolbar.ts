/** The strip above the viewport. */
import { peek } from "../engine/connection";
import { act } from "../engine/edits";
import { status } from "../engine/model";
import { commandButton, commands } from "../shell/commands";
import { button, h, setPressed, setText } from "../ui/dom";
import { type Menu, openMenu } from "../ui/menu";
import { titleOf } from "../ui/text";
import { changeView, snapping, view } from "./settings";

const STEPS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5];
const ANGLES = [1, 5, 10, 15, 30, 45, 90];

function cameraSwitch(): HTMLElement {
  const tabs = ["Scene", "Game"].map((name) => {
    const sceneCamera = name === "Game";
    const title = sceneCamera ? "Through the game's camera" : "Through the editor's camera";
    const tab = h("button", { role: "tab", title, onclick: () => changeView({ sceneCamera }) }, name);
    view.follow((now) => (tab.ariaSelected = String(now.sceneCamera === sceneCamera)));
    return tab;
  });
  return h("div", { role: "tablist", className: "row tight" }, ...tabs);
}

function gizmoButtons(): HTMLElement[] {
  return (["none", "move", "rotate", "scale"] as const).map((kind) => {
    const element = commandButton(commands[kind]);
    view.follow(({ gizmo }) => setPressed(element, gizmo === kind));
    return element;
  });
}

function spaceButton(): HTMLElement {
  const element = button("", commands.space.run, "quiet space");
  element.title = "The gizmo's axes (X)";
  view.follow(({ local }) => setText(element, local ? "Local" : "World"));
  return element;
}

function snapMenu(): Menu {
  const choices = (key: "step" | "degrees", values: number[], unit: string): Menu =>
    values.map((value) => ({
      label: `${value}${unit}`,
      icon: snapping.value[key] === value ? "check" : undefined,
      run: () => (snapping.value = { ...snapping.value, [key]: value }),
    }));
  return [...choices("step", STEPS, " m"), null, ...choices("degrees", ANGLES, "°")];
}

function snapButtons(): HTMLElement[] {
  const toggle = commandButton(commands.snap);
  const sizes = button("", () => openMenu(sizes, snapMenu()), "quiet");
  sizes.title = "What to snap to";
  snapping.follow(({ isOn, step, degrees }) => {
    setPressed(toggle, isOn);
    setText(sizes, `${step} m · ${degrees}°`);
  });
  return [toggle, sizes];
}

async function debugViewMenu(): Promise<Menu> {
  type Views = { views: { view: string; kind: string; legend: string }[] };
  const views = (await peek<Views>("viewport_debug_view", { list: true }))?.views ?? [];
  const drawn = views.filter(
    ({ kind, legend }, at) =>
      kind !== "unsupported" && views.findIndex((other) => other.legend === legend) === at,
  );
  return drawn.map(({ view: name, legend }) => ({
    label: titleOf(name),
    title: legend,
    icon: name === status.value.debugView ? "check" : undefined,
    run: () => act("viewport_debug_view", { view: name }),
  }));
}

function debugViewButton(): HTMLElement {
  const element = button("", async () => openMenu(element, await debugViewMenu()), "quiet");
  element.title = "What the viewport shows";
  status.follow(({ debugView }) => setText(element, titleOf(debugView)));
  return element;
}

export function viewportToolbar(): HTMLElement {
  const line = (): HTMLElement => h("span", "divider");
  return h(
    "div",
    "panel-head",
    cameraSwitch(),
    line(),
    ...gizmoButtons(),
    line(),
    spaceButton(),
    ...snapButtons(),
    h("span", "spring"),
    debugViewButton(),
    commandButton(commands.frame),
  );
}
