/** The menus, the scene's name, the play controls, and the agents who are here. */
import { drafts } from "../behaviors/drafts";
import { hello, isRunning, status } from "../engine/model";
import { choose } from "../ui/dialog";
import { button, fill, h, setPressed, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { type Menu, openMenu } from "../ui/menu";
import { fileName } from "../ui/text";
import { actorChip } from "./actors";
import { addMenu } from "./add_menu";
import { commandButton, commands, menuOf } from "./commands";
import { hasUnsavedWork } from "./files";
import { showShortcuts } from "./shortcuts";

const MOST_AGENTS = 3;

function explainAgents(): Promise<unknown> {
  const server = { command: "skywalker", args: ["mcp", "--auto", "--project", hello.project] };
  const body = [
    h("p", {}, "Add this to the agent's MCP settings. While this editor is open, the agent works in it."),
    h("pre", {}, `{"mcpServers": {"skywalker": ${JSON.stringify(server, null, 2)}}}`),
    h("p", "muted", `Skywalker ${hello.version}`),
  ];
  return choose("Connect an agent", body, []);
}

const MENUS: Record<string, () => Menu> = {
  File: () => menuOf("new", "open", null, "save", "saveAs", null, "quit"),
  Edit: () =>
    menuOf(
      "undo",
      "redo",
      null,
      "rename",
      "duplicate",
      "delete",
      "unparent",
      "prefab",
      null,
      "selectAll",
      "deselect",
      "find",
    ),
  Add: addMenu,
  View: () => menuOf("frame", "frameAll", null, "none", "move", "rotate", "scale", null, "space", "snap"),
  Help: () => [
    { label: "Shortcuts", run: showShortcuts },
    { label: "Connect an Agent", icon: "agent", run: explainAgents },
  ],
};

function menuButton(name: string, items: () => Menu): HTMLElement {
  const element = button(name, () => openMenu(element, items()), "quiet");
  element.ariaHasPopup = "menu";
  return element;
}

function sceneTitle(): HTMLElement {
  const [name, path] = [h("strong"), h("span", "muted")];
  const dot = h("span", { className: "unsaved", title: "Unsaved changes" });
  const show = (): void => {
    setText(name, status.value.name);
    setText(path, status.value.path || "no file yet");
    dot.hidden = !hasUnsavedWork();
    document.title = `${dot.hidden ? "" : "• "}${status.value.name} · ${fileName(hello.project)} · Skywalker`;
  };
  status.follow(show);
  drafts.follow(show);
  return h("div", "scene-title", name, dot, path);
}

function playControls(): HTMLElement {
  const [play, pause] = [commandButton(commands.play), commandButton(commands.pause)];
  status.follow(({ state }) => {
    setPressed(play, isRunning());
    setPressed(pause, state === "paused");
    document.body.dataset.state = state;
  });
  return h("div", "play-controls", play, pause, commandButton(commands.step), commandButton(commands.stop));
}

function agentList(): HTMLElement {
  const element = h("div", { className: "agents", role: "group", ariaLabel: "Agents" });
  status.followPart(
    ({ agents }) => agents.join(),
    () => {
      const names = [...new Set(status.value.agents)];
      fill(
        element,
        ...names.slice(0, MOST_AGENTS).map(actorChip),
        names.length > MOST_AGENTS && h("span", "muted", `+${names.length - MOST_AGENTS}`),
        names.length === 0 && button("Connect an agent", explainAgents, "quiet muted"),
      );
    },
  );
  return element;
}

export function topBar(): HTMLElement {
  const menus = Object.entries(MENUS).map(([name, items]) => menuButton(name, items));
  return h(
    "header",
    "top-bar",
    h("div", "row tight", h("span", "logo", icon("logo")), ...menus, h("span", "divider"), sceneTitle()),
    playControls(),
    h(
      "div",
      "row tight end",
      agentList(),
      h("span", "divider"),
      commandButton(commands.undo),
      commandButton(commands.redo),
    ),
  );
}
