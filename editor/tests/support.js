/** An editor in a temporary project, its page in Chromium, and agents that attach to it. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const SOURCE = resolve(import.meta.url.replace("file://", ""), "../../..");
export const PROGRAM = join(process.env.SKY_BUILD_DIR ?? join(SOURCE, "build"), "bin/skywalker");
export const SCENE = "scenes/main.sky.json";

/** Only a failing test waits this long. */
const PATIENCE_MS = Number(process.env.SKY_TEST_PATIENCE_MS ?? 60_000);

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

export const YARD = [
  { id: 1, name: "Ground", components: { transform: { scale: [12, 1, 12] }, mesh: { mesh: "plane" } } },
  {
    id: 2,
    name: "Crate",
    tags: ["loot", "wood"],
    components: { transform: { position: [0, 0.5, 0] }, mesh: { mesh: "cube" } },
  },
  { id: 3, name: "Ball", components: { transform: { position: [-3, 0.5, 0] }, mesh: { mesh: "sphere" } } },
  { id: 4, name: "Lamp", components: { transform: { position: [3, 2, 0] }, light: { castShadows: false } } },
  {
    id: 5,
    name: "Camera",
    components: { transform: { position: [0, 3.5, 6], rotation: [-26.57, 0, 0] }, camera: {} },
  },
];

let browser;
after(async () => (await browser)?.close());

function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? places.find(existsSync), args: QUIET });
}

/** Runs `check` until it no longer throws. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));
export const says = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText(), pattern));

export function assertNear(actual, expected, tolerance = 0.01) {
  const differences = [actual].flat().map((value, place) => Math.abs(value - [expected].flat()[place]));
  assert.ok(
    Math.max(...differences) <= tolerance,
    `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`,
  );
}

export async function centerOf(locator) {
  const { x, y, width, height } = await eventually(
    async () => (await locator.boundingBox()) ?? assert.fail("hidden"),
  );
  return { x: x + width / 2, y: y + height / 2 };
}

/** An MCP client, through `skywalker mcp --auto`. */
class Agent {
  waiting = new Map();
  lastId = 0;

  constructor(child) {
    this.child = child;
    createInterface(child.stdout).on("line", (line) => {
      const { id, result, error } = JSON.parse(line);
      this.waiting.get(id)?.(result ?? { isError: true, structuredContent: error });
    });
  }

  request(method, params) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++this.lastId, method, params })}\n`);
    return new Promise((answer) => this.waiting.set(this.lastId, answer));
  }

  /** The result's JSON, also of a failure. */
  async attempt(name, args = {}) {
    return (await this.request("tools/call", { name, arguments: args })).structuredContent;
  }

  async call(name, args = {}) {
    const result = await this.attempt(name, args);
    assert.ok(!result.error, `${name}: ${JSON.stringify(result)}`);
    return result;
  }

  entity = (entity) => this.call("entity_get", { entity });
  transform = async (entity) => (await this.entity(entity)).components.transform;
  selection = async () => (await this.call("selection_get")).selection;
  history = async () =>
    (await this.call("history", { action: "list" })).entries.map(({ actor, label }) => `${actor}: ${label}`);
}

export class Editor {
  children = [];
  contexts = [];
  faults = [];
  log = "";

  constructor(test, { entities = YARD, files = {}, example, environment = {} } = {}) {
    this.home = mkdtempSync(join(tmpdir(), "sky-"));
    this.project = join(this.home, example ?? "yard");
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/API_KEY|WEAVE|DISPLAY|BROWSER/.test(name),
    );
    this.environment = {
      ...Object.fromEntries(inherited),
      HOME: this.home,
      SKYWALKER_AUDIO: "null",
      ...environment,
    };
    this.environment.XDG_CACHE_HOME ??= join(dirname(PROGRAM), "../cache");
    if (example) cpSync(join(SOURCE, "examples", example), this.project, { recursive: true });
    else this.write(SCENE, JSON.stringify({ format: "skywalker.scene", version: 1, name: "Yard", entities }));
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    test?.after(() => this.close());
  }

  write(path, text) {
    mkdirSync(dirname(join(this.project, path)), { recursive: true });
    writeFileSync(join(this.project, path), text);
  }

  read = (path) => readFileSync(join(this.project, path), "utf8");

  run(...args) {
    const child = spawn(PROGRAM, args, { env: this.environment, cwd: this.home });
    child.stderr.on("data", (text) => (this.log += text));
    child.stdin.on("error", () => {});
    this.children.push(child);
    return child;
  }

  async start(port = 0) {
    this.process = this.run("edit", this.project, "--json", "--no-browser", "--port", String(port));
    const failed = once(this.process, "close").then(() => [`{"failure": ${JSON.stringify(this.log)}}`]);
    const ready = JSON.parse(
      (await Promise.race([once(createInterface(this.process.stdout), "line"), failed]))[0],
    );
    assert.ok(ready.url, ready.failure);
    Object.assign(this, { url: ready.url, ticket: ready.ticket });
    return this;
  }

  /** Without `--project`, so it has to find the editor's own socket. */
  async attach(name = "tester") {
    const agent = new Agent(this.run("mcp", "--auto", "--structured"));
    await agent.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name, version: "1" },
    });
    return agent;
  }

  async openPage(viewport = { width: 1280, height: 720 }) {
    const context = await (await (browser ??= launch())).newContext({ viewport });
    this.contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on(
      "console",
      (message) =>
        message.type() === "error" && !/WebSocket/.test(message.text()) && this.faults.push(message.text()),
    );
    await page.goto(this.url);
    await atRest(page);
    return page;
  }

  /** The engine answers nothing until `act` is done, as during a slow frame. */
  async whileBusy(act) {
    this.process.kill("SIGSTOP");
    await act().finally(() => this.process.kill("SIGCONT"));
  }

  async kill(signal = "SIGKILL") {
    this.process.kill(signal);
    await once(this.process, "close");
  }

  async close() {
    await Promise.all(this.contexts.map((context) => context.close()));
    const running = this.children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "close")));
    rmSync(this.home, { recursive: true, force: true });
    assert.deepEqual(this.faults, []);
    assert.doesNotMatch(this.log, /Sanitizer|runtime error:|Assertion/);
  }
}

/** Starts an editor for one test, with a page and an agent. */
export async function open(test, options = {}) {
  const editor = await new Editor(test, options).start();
  const [page, agent] = await Promise.all([editor.openPage(options.viewport), editor.attach()]);
  return { editor, page, agent };
}

export const atRest = (page) => page.locator("canvas[data-sharp=true]").waitFor();
export const row = (page, name) => page.getByRole("treeitem", { name, exact: true });
export const named = (scope, role, name) => scope.getByRole(role, { name, exact: true });
export const press = (scope, name) => named(scope, "button", name).click();

export async function pick(page, name) {
  await row(page, name).locator(".entity-name").click();
  await becomes(() => named(page, "textbox", "Name").inputValue(), name);
  await becomes(() => page.locator(".card[inert]").count(), 0); // Playwright would fill one that is still loading
}

export async function fromMenu(page, menu, item) {
  await press(page.locator(".top-bar"), menu);
  await named(page, "menuitem", item).click();
}

export async function type(locator, text) {
  await locator.fill(text);
  await locator.press("Enter");
}
