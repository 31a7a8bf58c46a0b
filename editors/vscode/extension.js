/* global exports, require */
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const [command, ...args] = workspace.getConfiguration("wander").get("command");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "wander" }));
  client = new LanguageClient("wander", "Wander", { command, args }, { documentSelector });
  await client.start();
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
