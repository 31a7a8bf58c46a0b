/** The node graph in a behavior's card. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertNear,
  atRest,
  becomes,
  centerOf,
  named,
  open,
  pick,
  press,
  says,
  SOURCE,
  type,
} from "./support.js";

const SPIN = `-- Turns for ever.
var speed = 90 -- degrees a second

on tick
  -- The turn itself.
  rotate self by (0, speed * dt, 0)
  log "turned"
  move self by (0, 1, 0) -- upwards
end
`;

const top = (source) => ({ id: 1, name: "Top", behaviors: [{ name: "Spin", source }] });

/** The graph of the entity Top, as a person handles it. */
async function openGraph(t, source) {
  const { page, agent } = await open(t, { entities: [top(source)] });
  const canvas = named(page, "application", "Node graph");
  const card = page.locator(".card");
  const settled = () => page.locator(".graph[aria-busy=false]").waitFor();
  const stored = async () => (await agent.entity("Top")).behaviors[0];
  const graph = {
    page,
    agent,
    canvas,
    card,
    settled,
    stored,
    status: named(page, "status", "Graph status"),
    node: (name) => named(canvas, "group", name),
    pin: (node, name) => named(graph.node(node), "img", name),
    field: (node, name) => named(graph.node(node), "textbox", name),
    grip: (node) => graph.node(node).locator(".graph-head > .icon"),
    async enter() {
      await pick(page, "Top");
      await press(card, "Graph");
      await settled();
    },
    async corner(right, down) {
      const { x, y, width, height } = await canvas.boundingBox();
      return { x: x + width * right, y: y + height * down };
    },
    async drag(...ends) {
      const [from, to] = await Promise.all(ends.map((end) => ("x" in end ? end : centerOf(end))));
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 2 });
      await page.mouse.up();
    },
    take: (name) => type(named(page, "searchbox", "Search for a node"), name),
    async declare(fields) {
      const dialog = page.getByRole("dialog");
      for (const [label, text] of Object.entries(fields))
        await (label === "Trigger"
          ? named(dialog, "combobox", label).selectOption(text)
          : named(dialog, "textbox", label).fill(text));
      await dialog.locator(".primary").click();
    },
    async saves(expected) {
      await settled();
      await press(card, "Save");
      await becomes(async () => (await stored()).source, expected);
      await becomes(() => named(card, "button", "Save").isDisabled(), true);
    },
  };
  await graph.enter();
  return graph;
}

test("edits become code with its comments, and the nodes keep their places", async (t) => {
  const { page, agent, card, canvas, status, node, pin, field, grip, ...graph } = await openGraph(t, SPIN);
  assert.ok(await named(card, "button", "Save").isDisabled(), "looking is no edit");

  await type(field("Operator", "a"), "123.456789");
  await grip("Log").click();
  await page.keyboard.press("Delete");

  // A link that is dropped on the canvas offers what fits there, and puts it into the chain.
  await graph.drag(pin("on tick", "Output then"), await graph.corner(0.03, 0.05));
  await graph.take("play_sound");
  await page.keyboard.type('"whirr.wav"\n');

  await page.keyboard.press("Shift+F");
  await page.mouse.click(...Object.values(await graph.corner(0.5, 0.9)), { button: "right" });
  await graph.take("get speed");
  await says(status, /1 dimmed node is not part of the code/);
  await page.keyboard.press("Shift+F");
  await graph.drag(pin("Value", "Output value"), pin("Move", "Input in"));
  await graph.drag(pin("Move", "Output next"), pin("Rotate", "Input in"));
  assert.equal(await canvas.locator("g.graph-wire").count(), 5, "neither another kind nor a cycle is taken");
  await graph.drag(pin("Value", "Output value"), pin("Vector", "Input z"));
  const edited = SPIN.replace('  log "turned"\n', "")
    .replace("speed * dt, 0", "123.456789 * dt, speed")
    .replace("on tick\n", 'on tick\n  play_sound("whirr.wav")\n');
  await graph.saves(edited);

  // The wheel keeps the point under the pointer, and a drag follows it at any zoom.
  const before = await centerOf(grip("Move"));
  await page.mouse.move(before.x, before.y);
  const zoom = await page.locator(".graph-zoom").innerText();
  await page.mouse.wheel(0, 200);
  await becomes(async () => (await page.locator(".graph-zoom").innerText()) === zoom, false);
  await graph.drag(before, { x: before.x - 30, y: before.y + 60 });
  assertNear(Object.values(await centerOf(grip("Move"))), [before.x - 30, before.y + 60], 2);
  await graph.saves(edited);
  const places = () =>
    canvas
      .getByRole("group")
      .evaluateAll((all) => all.map((each) => `${each.ariaLabel} ${each.style.translate}`).sort());
  // A name has no node of its own in the code.
  const saved = (await places()).filter((place) => !place.startsWith("Value"));
  await page.reload();
  await atRest(page);
  await graph.enter();
  assert.deepEqual(await places(), saved);

  // The keys are the graph's, and leave the entity alone.
  const history = await agent.history();
  await page.keyboard.down("Shift");
  await graph.drag(await graph.corner(0.01, 0.01), await graph.corner(0.99, 0.99));
  await page.keyboard.up("Shift");
  for (const [keys, count] of [
    ["Control+D", 11],
    ["Control+A", 11],
    ["Backspace", 1],
    ["Control+Z", 11],
    ["Control+Z", 6],
    ["Control+Y", 11],
    ["Escape", 11],
    ["Delete", 11],
  ]) {
    await page.keyboard.press(keys);
    assert.equal(await canvas.getByRole("group").count(), count, keys);
  }
  assert.deepEqual(await agent.history(), history);
  assert.deepEqual(await agent.selection(), [1]);
  await press(card, "Revert");
  await becomes(places, saved);
  assert.equal(await node("Log").count(), 0);
});

test("faults show on their nodes, and members and branches can be added", async (t) => {
  const source = "on tick\n  if time > 1 then\n    log 1\n  end\nend\n";
  const { page, agent, card, status, node, pin, field, ...graph } = await openGraph(t, source);

  await type(field("Log", "value"), "sped");
  await says(node("Log"), /Unknown name 'sped'/);
  await press(node("If"), "Add branch");
  await says(node("If"), /"elif 1" has no value/);
  await press(card, "Save");
  await says(page.getByRole("alert"), /The graph is not finished/);
  assert.equal((await graph.stored()).source, source);
  await press(page.getByRole("alert"), "Dismiss");

  await type(field("If", "elif 1"), "sped > 2");
  await pin("If", "Output then").click({ modifiers: ["Alt"] });
  await graph.drag(pin("If", "Output elif 1"), pin("Log", "Input in"));
  await named(node("If"), "img", "Input if").hover();
  await press(node("If"), "Remove if");
  await says(status, /1 dimmed node/);

  await press(card, "Add a variable");
  await named(page, "menuitem", "New param…").click();
  await graph.declare({ Name: "sped", Value: "3", Least: "0", Most: "9" });
  await press(card, "Add a state");
  await graph.declare({ Name: "Idle" });
  await press(card, "Add a fn");
  await graph.declare({ Name: "hop", Parameters: "height: number" });
  await named(card, "button", "state Idle").hover();
  await press(card, "Add a handler to Idle");
  await graph.declare({ Trigger: "key", Name: "j" });
  await named(card, "button", 'on key "j"').dblclick();
  await graph.declare({ Trigger: "event", Name: "hit", "Name for the payload": "force" });
  await graph.drag(pin('on event "hit" with force', "Output then"), await graph.corner(0.7, 0.8));
  await graph.take("hop");
  await page.keyboard.type("force\n");
  await press(card, "Add a test");
  await graph.declare({ Name: "gone" });
  await named(card, "button", 'test "gone"').click({ button: "right" });
  await named(page, "menuitem", "Remove").click();
  await graph.saves(`param sped = 3 in 0..9

on tick
  if sped > 2 then
    log sped
  end
end

fn hop(height: number)
end

state Idle
  on event "hit" with force
    hop(force)
  end
end
`);

  // The debugger goes by the lines of what was saved.
  await press(card, "fn hop(height)");
  await agent.call("wander_break_set", { script: "Spin", entity: 1, line: 5 });
  await press(page.locator(".top-bar"), "Play");
  await becomes(() => page.locator(".graph-node.stopped").getAttribute("aria-label"), "Log");
});

test("no nodes overlap in the example's scripts, and code that does not parse gets a notice", async (t) => {
  const folder = join(SOURCE, "examples/sky_isles/scripts");
  const source = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  const { page, agent, card } = await openGraph(t, source);
  const { bodies, faults } = await page.evaluate(() => {
    const rows = [...document.querySelectorAll(".graph-member[aria-current] .graph-member-name")];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const faults = rows.filter((row) => {
      row.click();
      const frame = document.querySelector(".graph-canvas").getBoundingClientRect();
      const boxes = [...document.querySelectorAll(".graph-node")].map((node) => node.getBoundingClientRect());
      return boxes.some(
        (box, place) => !meet(box, frame) || boxes.slice(0, place).some((other) => meet(box, other)),
      );
    });
    return { bodies: rows.length, faults: faults.map((row) => row.ariaLabel) };
  });
  assert.equal(bodies, source.match(/^\s*(on|fn|test) /gm).length);
  assert.deepEqual(faults, []);
  assert.ok(await named(card, "button", "Save").isDisabled());

  await agent.call("behavior_set", { entity: "Top", name: "Spin", source: "on tick (", allow_errors: true });
  await says(page.locator(".graph"), /syntax error.*Mend it under Code/);
});
