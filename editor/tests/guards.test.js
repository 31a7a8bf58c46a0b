import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { Editor, eventually, named, open, pick, says, YARD } from "./support.js";

const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "c2t5d2Fsa2VyLXRlc3RzIQ==",
};

/** Always goes to the editor's own port, whatever the headers claim. */
function answerTo(editor, path, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const done = (response) => resolve(response.socket.destroy() && response);
    request({ host: "127.0.0.1", port: new URL(editor.url).port, path, headers, method, agent: false }, done)
      .on("upgrade", done)
      .on("error", reject)
      .end();
  });
}

test("it listens on loopback, and wants the token, its own Host and its own Origin", async (t) => {
  const editor = await new Editor(t).start();
  const { pathname: own, port, origin } = new URL(editor.url);
  assert.match(own, /^\/[0-9a-f]{32}\/$/);
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`\\w{8}(?=:${Number(port).toString(16).toUpperCase().padStart(4, "0")} 0{8}:0000 0A)`, "g"),
  );
  assert.deepEqual(listening, ["0100007F"]);

  const wrong = `/${"0".repeat(32)}/`;
  for (const [status, path, headers, method] of [
    [200, own],
    [200, `${own}editor.js`],
    [200, own, { Host: "localhost:9000" }],
    [101, `${own}socket`, { ...UPGRADE, Origin: origin }],
    [101, `${own}socket`, { ...UPGRADE, Host: "localhost:9000", Origin: "http://localhost:9000" }],
    [403, "/"],
    [403, "/editor.js"],
    [403, wrong],
    [403, own.slice(0, -2)],
    [403, `${wrong}socket`, { ...UPGRADE, Origin: origin }],
    [403, own, { Host: `rebound.example:${port}` }],
    [403, own, { Host: "localhost.rebound.example" }],
    [403, `${own}socket`, UPGRADE],
    [403, `${own}socket`, { ...UPGRADE, Origin: "http://elsewhere.example" }],
    [403, `${own}socket`, { ...UPGRADE, Origin: "http://127.0.0.1:1" }],
    [403, `${own}socket`, { ...UPGRADE, Origin: "null" }],
    [403, `${own}../game.json`],
    [404, `${own}scenes/main.sky.json`],
    [405, own, {}, "PUT"],
  ])
    assert.equal(
      (await answerTo(editor, path, headers, method)).statusCode,
      status,
      `${path} ${JSON.stringify(headers)}`,
    );
  assert.match(
    (await answerTo(editor, own)).headers["content-security-policy"],
    /default-src 'none'.*frame-ancestors 'none'/,
  );

  const second = await new Editor(t).start();
  assert.notEqual(new URL(second.url).pathname, own);
  for (const [args, complaint] of [
    [[editor.project], /already/],
    [["--port", port], /cannot listen on port.*\n.*choose another port/],
  ]) {
    assert.deepEqual(await once(editor.run("edit", "--no-browser", ...args), "close"), [1, null]);
    assert.match(editor.log, complaint);
  }
});

test("it prints its address, and gives the browser one that works once", async (t) => {
  const editor = new Editor(t, { files: { browser: '#!/bin/sh\necho "$1" >"$0.url"\n' } });
  chmodSync(`${editor.project}/browser`, 0o755);
  editor.environment.BROWSER = `${editor.project}/browser`;
  const [printed] = await once(editor.run("edit", editor.project, "--port", "0").stdout, "data");
  editor.url = /^The editor is at (\S+)\n$/.exec(printed)[1];
  const ticket = await eventually(() => new URL(editor.read("browser.url")).pathname);
  assert.ok(!editor.url.includes(ticket));
  assert.equal((await answerTo(editor, ticket)).headers.location, new URL(editor.url).pathname);
  assert.equal((await answerTo(editor, ticket)).statusCode, 403);
});

test("names, tags, intents, logs and actors stay text, and the page loads nothing else", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const source = `param p = 1 in 0..2 "${markup}"\non start log "${markup}" end\ntest "${markup}" expect true end\n`;
  const hostile = {
    id: 6,
    name: markup,
    tags: [markup],
    vars: { [markup]: markup },
    behaviors: [{ name: markup, intent: markup, source, spec: { rules: [markup] } }],
  };
  const { page, editor } = await open(t, {
    entities: [...YARD, hostile],
    files: { [`scripts/${markup}.wander`]: "" },
  });
  const agent = await editor.attach("<b>");
  await pick(page, markup);
  await agent.call("batch", {
    label: markup,
    operations: [{ tool: "scene_update", args: { name: markup } }],
  });
  await agent.call("sim_control", { action: "step", ticks: 1 });
  for (const tab of ["Assets", "Console", "History"]) {
    await named(page, "tab", tab).click();
    await says(named(page, "tabpanel", tab), /<img src=x onerror=alert\(1\)><b>/);
  }
  assert.equal(await named(page, "textbox", "Intent").inputValue(), markup);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(loaded.sort(), [`${editor.url}editor.css`, `${editor.url}editor.js`]);
});

test("nothing spills out of the window, small or large", async (t) => {
  const { page } = await open(t);
  await pick(page, "Crate");
  for (const size of [
    { width: 1280, height: 720 },
    { width: 1920, height: 1080 },
  ]) {
    await page.setViewportSize(size);
    const spilling = await page
      .locator("body, .top-bar, .panel-head, .details .scroller, .field")
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className),
      );
    assert.deepEqual(spilling, []);
    const { width, height } = await page.locator(".stage").boundingBox();
    assert.ok(width * height > 0.33 * size.width * size.height);
  }
});
