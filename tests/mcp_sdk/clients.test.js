// Drives the built server with the official clients, which validate every message that they receive.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath, URL } from "node:url";

const build = process.env.SKY_BUILD_DIR ?? fileURLToPath(new URL("../../build", import.meta.url));
const needsNode20 = parseInt(process.versions.node) < 20 && "the 2.x client needs Node.js 20";

const version1 = {
  modules: ["@modelcontextprotocol/sdk/client/index.js", "@modelcontextprotocol/sdk/client/stdio.js"],
  callWith: (client, params, options) => client.callTool(params, undefined, options),
};
const version2 = {
  modules: ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"],
  callWith: (client, params, options) => client.callTool(params, options),
  skip: needsNode20,
};
const sdks = [
  { ...version1, title: "sdk 1" },
  { ...version2, title: "client 2, handshake", protocol: "2025-11-25" },
  {
    ...version2,
    title: "client 2, stateless",
    protocol: "2026-07-28",
    options: { versionNegotiation: { mode: "auto" } },
  },
];

const scenarios = {
  async "connects, lists the tools and writes nothing"({ client, project, sdk }) {
    assert.equal(client.getServerVersion().name, "skywalker");
    assert.match(client.getInstructions(), /scene_overview/);
    assert.equal(client.getNegotiatedProtocolVersion?.(), sdk.protocol);
    const { tools } = await client.listTools();
    assert.ok(tools.length <= 40 && tools.some((tool) => tool.name === "tool_help"));
    assert.deepEqual(await readdir(project), []);
  },

  async "builds, plays, looks and saves"({ call, project }) {
    await call("entity_create", { name: "Kite", mesh: "cone", position: [0, 1, 0] });
    const source = 'on key "space"\n  move self by (0, 2, 0)\n  log "up at {frame}"\nend';
    await call("behavior_set", { entity: "Kite", name: "Rise", source });
    await call("sim_input", { press: ["space"] });
    assert.match(await call("sim_control", { action: "step", ticks: 3 }), /up at 0/);
    assert.match(await call("entity_get", { entity: "Kite" }), /"position":\[0,3,0\]/);
    await call("sim_control", { action: "stop" });
    assert.match(await call("history", { action: "list" }), /mcp:sdk-test/);
    await call("scene_save", { path: "scenes/kite.sky.json" });
    assert.match(await readFile(join(project, "scenes/kite.sky.json"), "utf8"), /"Kite"/);
  },

  async "receives a picture"({ client }) {
    const result = await client.callTool({ name: "viewport_capture", arguments: { width: 96, height: 64 } });
    const image = result.content.find((block) => block.type === "image");
    assert.equal(image.mimeType, "image/png");
    assert.equal(Buffer.from(image.data, "base64").readUInt32BE(16), 96);
    assert.equal(result.structuredContent, undefined);
  },

  async "tells a refused call from an unknown tool"({ client }) {
    const refused = await client.callTool({ name: "entity_get", arguments: { entity: "Cub" } });
    assert.equal(refused.isError, true);
    assert.match(refused.content[0].text, /did you mean "Cube"\?/);
    await assert.rejects(client.callTool({ name: "entity_gte" }), { code: -32602, message: /entity_get/ });
  },

  async "reads every resource"({ client }) {
    const { resourceTemplates } = await client.listResourceTemplates();
    assert.deepEqual(
      resourceTemplates.map(({ uriTemplate }) => uriTemplate),
      ["skywalker://docs/{name}", "skywalker://skills/{name}"],
    );
    const { resources } = await client.listResources();
    assert.ok(resources.some(({ uri }) => uri === "skywalker://scene/overview"));
    for (const { uri } of resources) assert.ok((await client.readResource({ uri })).contents[0].text);
  },

  async "gets every prompt"({ client }) {
    const { prompts } = await client.listPrompts();
    assert.ok(prompts.some(({ name }) => name === "new_game"));
    for (const { name } of prompts) {
      const { messages } = await client.getPrompt({ name, arguments: { arguments: "Add kites." } });
      assert.match(messages[0].content.text, /Add kites/);
    }
    await assert.rejects(client.getPrompt({ name: "absent" }), /no prompt/);
  },

  async "goes on after a call that timed out"({ client, call, sdk }) {
    const source = "var sum = 0\non tick\n  repeat 100000 times sum += random() end\nend";
    await call("behavior_set", { entity: "Cube", name: "Busy", source });
    const step = { name: "sim_control", arguments: { action: "step", ticks: 36000 } };
    await assert.rejects(sdk.callWith(client, step, { timeout: 300 }), /timed out/i);
    assert.doesNotMatch(await call("sim_control", { action: "status" }), /"frame":36000/);
  },
};

async function withServer(sdk, scenario) {
  const [{ Client }, { StdioClientTransport }] = await Promise.all(sdk.modules.map((name) => import(name)));
  const project = await mkdtemp(join(tmpdir(), "skywalker-"));
  const client = new Client({ name: "sdk test", version: "1" }, sdk.options);
  const protocolErrors = [];
  client.onerror = (error) => protocolErrors.push(error);

  /** The text of a call that must succeed. */
  async function call(name, args) {
    const { content, isError } = await client.callTool({ name, arguments: args });
    assert.equal(isError, false, content[0].text);
    return content[0].text;
  }

  try {
    const server = { command: resolve(build, "bin/skywalker"), args: ["mcp", "--project", project] };
    await client.connect(new StdioClientTransport({ ...server, env: process.env }));
    await scenario({ client, call, project, sdk });
    assert.deepEqual(protocolErrors, []);
  } finally {
    await client.close();
    await rm(project, { recursive: true });
  }
}

for (const sdk of sdks) {
  for (const [title, scenario] of Object.entries(scenarios)) {
    test(`${sdk.title}: ${title}`, { skip: sdk.skip }, () => withServer(sdk, scenario));
  }
}
