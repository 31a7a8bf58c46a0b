/** The row of tools above the canvas, and the line below it that says what is wrong. */
import { showKeys } from "../../shell/keys";
import { button, fill, h, iconButton, setPressed, setText } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { counted } from "../../ui/text";
import type { Actions } from "./actions";
import { headingOf } from "./bodies";
import type { Canvas } from "./canvas";
import type { Problem } from "./conversion";
import type { GraphDocument } from "./document";

const HELP = "Drag to pan, Shift+drag to select, right-click to add a node.";

export class Bars {
  readonly top: HTMLElement;
  readonly bottom = h("div", { className: "graph-status", role: "status", ariaLabel: "Graph status" });

  private readonly title = h("span", "graph-path ellipsis spring");
  private readonly undo = iconButton("undo", `Undo in the graph (${showKeys("Mod+Z")})`, () =>
    this.graph.undo(),
  );
  private readonly redo = iconButton("redo", `Redo in the graph (${showKeys("Mod+Shift+Z")})`, () =>
    this.graph.redo(),
  );
  private readonly add = button("Add Node", () => this.offerNodes(), "quiet");

  constructor(
    private readonly graph: GraphDocument,
    private readonly canvas: Canvas,
    private readonly actions: Actions,
    members: HTMLElement,
  ) {
    const zoom = h("span", "graph-zoom muted");
    canvas.camera.zoom.follow((value) => setText(zoom, `${Math.round(value * 100)}%`));
    const toggle = iconButton("ui", "Show the members", () => {
      members.hidden = !members.hidden;
      setPressed(toggle, !members.hidden);
    });
    setPressed(toggle, true);
    this.add.prepend(icon("plus"));
    this.top = h(
      "div",
      "graph-tools",
      toggle,
      this.title,
      this.add,
      button("Arrange", () => canvas.arrange(), "quiet"),
      h("span", "divider"),
      this.undo,
      this.redo,
      h("span", "divider"),
      iconButton("frame", "Fit to view (F)", () => canvas.fit()),
      zoom,
    );
  }

  draw(problems: Problem[], reveal: (node?: string) => void): void {
    const { graph, body, canUndo, canRedo } = this.graph;
    const state = graph.behaviors
      .flatMap(({ states }) => states)
      .find(({ handlers }) => body && handlers.includes(body));
    fill(this.title, state && h("span", "muted", `${state.name} › `), body && headingOf(body));
    this.undo.disabled = !canUndo;
    this.redo.disabled = !canRedo;
    this.add.disabled = !body;

    const problem = problems.find(({ severity }) => severity === "error") ?? problems[0];
    const { size } = this.canvas.loose;
    fill(
      this.bottom,
      problem &&
        h(
          "button",
          {
            className: `problem ${problem.severity}`,
            title: `${problem.message} ${problem.hint}`,
            onclick: () => reveal(problem.node),
          },
          icon(problem.severity),
          h("span", "ellipsis", problem.message, h("span", "muted", ` ${problem.hint}`)),
        ),
      size > 0 &&
        h(
          "span",
          "chip warning",
          `${counted(size, "dimmed node is", "dimmed nodes are")} not part of the code`,
        ),
      !problem && !size && h("span", "ellipsis", body ? HELP : "Add a handler to begin."),
    );
  }

  private offerNodes(): void {
    const { left, bottom } = this.add.getBoundingClientRect();
    const { x, y, width, height } = this.canvas.element.getBoundingClientRect();
    const place = this.canvas.camera.toGraph({ x: x + width * 0.4, y: y + height * 0.4 });
    this.actions.offerNodes({ x: left, y: bottom + 2 }, undefined, place);
  }
}
