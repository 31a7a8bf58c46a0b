/** The editor's page. It draws nothing until the engine has said hello. */
import "./styles/index.css";

import { watchDrafts } from "./behaviors/drafts";
import { watchWeaves } from "./behaviors/weaving";
import { details } from "./details/details";
import { assetBrowser } from "./dock/assets";
import { Console } from "./dock/console";
import { debuggerPanel, followStops } from "./dock/debugger";
import { announceAgentsEdits, historyList } from "./dock/history";
import { watchAssets } from "./engine/assets";
import { warn } from "./engine/edits";
import { hello, start } from "./engine/model";
import { watchDebugger } from "./engine/play";
import { outliner } from "./outliner/outliner";
import { curtain, recoveryBanner } from "./shell/banners";
import { warnBeforeClosing } from "./shell/files";
import { dockTab } from "./shell/panels";
import { listenForShortcuts } from "./shell/shortcuts";
import { splitter } from "./shell/splitter";
import { topBar } from "./shell/top_bar";
import { h } from "./ui/dom";
import { tabbedPanel } from "./ui/tabs";
import { toasts } from "./ui/toast";
import { viewport } from "./viewport/viewport";

function dock(): HTMLElement {
  const log = new Console();
  return tabbedPanel("dock", dockTab, [
    { name: "Assets", content: assetBrowser() },
    { name: "Console", content: log.element, badge: log.badge },
    { name: "History", content: historyList() },
    { name: "Debugger", content: debuggerPanel() },
  ]);
}

function build(): void {
  watchDrafts();
  watchWeaves();
  watchAssets();
  watchDebugger();
  const splitters = [splitter("left"), splitter("right"), splitter("bottom")];
  document.body.prepend(
    topBar(),
    recoveryBanner(),
    h("main", {}, outliner(), viewport(), dock(), details(), ...splitters, toasts),
  );
  listenForShortcuts();
  warnBeforeClosing();
  followStops();
  announceAgentsEdits();
  warn(hello.warnings);
}

document.body.append(curtain());
void start().then(build);
