import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.js";

/** Opens one more WebSocket from inside the page, as `window.ask`. */
function connect(page) {
  return page.evaluate(async () => {
    const socket = new WebSocket(`${window.location.href.replace("http", "ws")}socket`);
    let answer;
    socket.onmessage = ({ data }) =>
      typeof data === "string" && /^{"id"/.test(data) && answer(JSON.parse(data));
    window.ask = (text) => new Promise((resolve) => socket.send(text, (answer = resolve)));
    await new Promise((resolve) => (socket.onopen = resolve));
  });
}

const send = (page, text) => page.evaluate((each) => window.ask(each), text);
const ask = (page, method, params) => send(page, JSON.stringify({ id: 1, method, params }));

test("bad messages get errors, and a long one arrives whole", async (t) => {
  const { page, agent } = await open(t);
  await connect(page);
  assert.equal((await send(page, "{nonsense")).error.error, "invalid_json");
  assert.equal((await ask(page, "dance")).error.error, "invalid_arguments");

  const names =
    "tool args entities parent handle x y gizmo width height yaw zoom frame path entity name intent";
  const methods =
    "call reparent preview grab pull commit view camera frame pick seek language thumbnail weave stop_weaving discard_journal cancel";
  for (const value of [null, -1e308, "../..", [[], 1e308], { a: 1 }]) {
    const params = Object.fromEntries(names.split(" ").map((name) => [name, value]));
    for (const method of methods.split(" ")) assert.equal((await ask(page, method, params)).id, 1);
  }
  assert.deepEqual(await agent.history(), []);

  const text = "é".repeat(300_000);
  await ask(page, "call", { tool: "file_write", args: { path: "long.txt", text } });
  assert.equal((await agent.call("file_read", { path: "long.txt" })).text, text);
});

test("agents do not wait for ever for a page that falls silent in a drag", async (t) => {
  const { page, agent } = await open(t);
  await connect(page);
  await ask(page, "preview", { tool: "transform", args: { entity: "Crate", position: [9, 9, 9] } });
  assert.deepEqual((await agent.transform("Crate")).position, [0, 0.5, 0]);
  assert.equal((await ask(page, "commit")).error.error, "cancelled");
});
