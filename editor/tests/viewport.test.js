import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertNear,
  atRest,
  becomes,
  centerOf,
  eventually,
  named,
  open,
  pick,
  press,
  row,
  says,
} from "./support.js";

const stage = (page) => page.locator(".stage");
const handle = (page, name) => page.locator(`[data-handle=${name}]`);

async function drag(page, from, by, { button = "left", release = true } = {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 4 });
  if (release) await page.mouse.up({ button });
}

/** A place on a ring of the gizmo, as a share of the way along it. */
async function spotOnRing(page, name, share) {
  const numbers = (await handle(page, name).locator(".line").getAttribute("points")).split(" ").map(Number);
  const at = 2 * Math.round((numbers.length / 2 - 1) * share);
  const box = await stage(page).boundingBox();
  return { x: box.x + numbers[at], y: box.y + numbers[at + 1] };
}

async function grabArrow(page, name, by) {
  await atRest(page);
  await drag(page, await centerOf(handle(page, name).locator(".tip")), by, { release: false });
  await says(page.locator(".readout"), /[1-9]/);
}

test("the camera orbits, pans, zooms and frames, coarsely while it moves", async (t) => {
  const { page, agent } = await open(t);
  const camera = () => agent.call("camera_set");
  const center = await centerOf(stage(page));
  const { width } = await stage(page).boundingBox();
  const first = await camera();
  await page.locator("canvas").evaluate((canvas) => {
    window.widths = [];
    new MutationObserver(() => window.widths.push(canvas.width)).observe(canvas, { attributes: true });
  });

  await drag(page, center, { x: 100, y: 20 });
  await eventually(async () => assertNear((await camera()).yaw, first.yaw - 30, 0.1));
  assertNear((await camera()).pitch, first.pitch + 6, 0.1);
  await eventually(async () => {
    const widths = await page.evaluate(() => window.widths);
    assert.ok(Math.min(...widths) <= 0.76 * width, `${widths}`);
    assert.equal(widths.at(-1), width);
  });
  assert.deepEqual(await agent.selection(), [], "a drag is no click");

  await page.mouse.wheel(0, -200);
  await eventually(async () => assert.ok((await camera()).distance < 0.8 * first.distance));
  await drag(page, center, { x: 80, y: 0 }, { button: "middle" });
  await eventually(async () => assert.ok((await camera()).target[0] < first.target[0] - 0.3));

  await pick(page, "Ball");
  await page.keyboard.press("f");
  await eventually(async () => assertNear((await camera()).target, [-3, 0.5, 0]));
  await page.locator("[data-look='0 89'] text").click();
  await becomes(async () => (await camera()).pitch, 89);
  assert.deepEqual(await agent.history(), []);
});

test("a click selects, and the selection is shared with agents", async (t) => {
  const { page, agent } = await open(t);
  const center = await centerOf(stage(page));
  await page.mouse.click(center.x + 15, center.y + 15);
  await becomes(agent.selection, [2]);
  await page.locator(".marker[data-entity='4']").click({ modifiers: ["Shift"] });
  await becomes(agent.selection, [2, 4]);
  await page.mouse.click(center.x - 300, center.y - 200);
  await becomes(agent.selection, []);

  await agent.call("selection_set", { entities: ["Ball"] });
  await becomes(() => row(page, "Ball").getAttribute("aria-selected"), "true");
  await becomes(() => named(page, "textbox", "Name").inputValue(), "Ball");
  await handle(page, "x").locator(".tip").waitFor();
});

test("each gizmo makes one entry in the history, and snaps", async (t) => {
  const { page, agent, editor } = await open(t);
  await pick(page, "Crate");
  await grabArrow(page, "x", { x: 70, y: 25 });
  await eventually(async () => assert.notEqual(await named(page, "textbox", "Position X").inputValue(), "0"));
  await page.mouse.up();
  await becomes(agent.history, ["user: Move Crate"]);
  const { position } = await agent.transform("Crate");
  assert.ok(position[0] > 0.8 && position[0] % 0.5 !== 0, `${position}`);
  assert.deepEqual(position.slice(1), [0.5, 0]);

  await grabArrow(page, "y", { x: 0, y: -60 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  assert.deepEqual((await agent.transform("Crate")).position, position);

  await press(page, "Snap");
  await grabArrow(page, "x", { x: -130, y: 0 });
  await page.mouse.up();
  await eventually(async () =>
    assert.ok([-0.5, -1, -1.5].includes((await agent.transform("Crate")).position[0])),
  );

  await page.keyboard.press("e");
  await handle(page, "view").locator(".line").waitFor();
  const [from, to] = [await spotOnRing(page, "y", 0.25), await spotOnRing(page, "y", 0.6)];
  await drag(page, from, { x: to.x - from.x, y: to.y - from.y });
  await becomes(async () => (await agent.transform("Crate")).rotation.map(Math.abs), [0, 60, 0]);

  await page.keyboard.press("r");
  await grabArrow(page, "y", { x: 0, y: -45 });
  await page.mouse.up();
  await becomes(async () => (await agent.transform("Crate")).scale, [1, 1.4, 1]);
  assert.deepEqual(await agent.history(), [
    "user: Move Crate",
    "user: Move Crate",
    "user: Rotate Crate",
    "user: Scale Crate",
  ]);

  for (let i = 0; i < 4; i++) await page.keyboard.press("Control+z");
  await becomes(() => agent.transform("Crate"), {
    position: [0, 0.5, 0],
    rotation: [0, 0, 0],
    scale: [1, 1, 1],
  });

  await grabArrow(page, "y", { x: 0, y: -45 });
  await editor.whileBusy(async () => {
    await page.mouse.move(700, 150, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.press("Control+z");
  });
  await named(page, "tab", "History").click();
  await becomes(() => page.locator(".history .undone").count(), 1);
  assert.deepEqual((await agent.transform("Crate")).scale, [1, 1, 1], "an undo comes after the whole drag");
});

test("an agent's edit waits for the end of a drag, or of the browser", async (t) => {
  const { page, agent } = await open(t);
  await pick(page, "Crate");
  await grabArrow(page, "x", { x: 60, y: 0 });
  let isAnswered = false;
  const lifted = agent
    .call("transform", { entity: "Crate", translate: [0, 2, 0] })
    .finally(() => (isAnswered = true));
  const before = await page.locator(".readout").innerText();
  await page.mouse.move(800, 290, { steps: 3 });
  await eventually(async () => assert.notEqual(await page.locator(".readout").innerText(), before));
  await sleep(300);
  assert.equal(isAnswered, false);
  await page.mouse.up();
  const { position } = await lifted;
  assert.ok(position[0] > 1 && position[1] === 2.5, `${position}`);
  assert.deepEqual(await agent.history(), ["user: Move Crate", "mcp:tester: Transform Crate"]);
  await becomes(() => named(page, "textbox", "Position Y").inputValue(), "2.5");

  await page.keyboard.press("f");
  await eventually(async () =>
    assertNear((await centerOf(handle(page, "view"))).x, (await centerOf(stage(page))).x, 2),
  );
  await grabArrow(page, "x", { x: 60, y: 0 });
  const read = agent.transform("Crate");
  await page.close();
  assert.deepEqual((await read).position, position, "half a drag is taken back");
  assert.equal((await agent.history()).length, 2);
});
