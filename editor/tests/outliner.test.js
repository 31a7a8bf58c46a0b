import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  becomes,
  eventually,
  fromMenu,
  named,
  open,
  pick,
  row,
  says,
  type,
  YARD,
} from "./support.js";

const CART = [
  {
    id: 6,
    name: "Cart",
    components: { transform: { position: [2, 0, 1], rotation: [0, 90, 0], scale: [2, 2, 2] } },
  },
  { id: 7, name: "Wheel", parent: 6, tags: ["wood"] },
];

/** In the order on the screen, which is not that of the elements. */
const listed = (page) =>
  page
    .getByRole("treeitem")
    .evaluateAll((rows) =>
      rows.sort((a, b) => a.dataset.place - b.dataset.place).map((each) => each.ariaLabel),
    );

const isDimmed = (page, name) =>
  row(page, name)
    .locator(".entity-name")
    .evaluate((text) => getComputedStyle(text).opacity < 0.6);

test("it shows the hierarchy, tags and what is disabled, and searches", async (t) => {
  const { page, agent } = await open(t, { entities: [...YARD, ...CART] });
  assert.deepEqual(await listed(page), ["Ground", "Crate", "Ball", "Lamp", "Camera", "Cart"]);
  assert.deepEqual(await row(page, "Crate").locator(".chip").allInnerTexts(), ["loot", "wood"]);
  await row(page, "Cart").locator(".twisty").click();
  assert.equal(await row(page, "Wheel").getAttribute("aria-level"), "2");

  assert.equal(await isDimmed(page, "Wheel"), false);
  await row(page, "Cart").locator(".eye").click();
  await becomes(() => isDimmed(page, "Wheel"), true);
  assert.equal((await agent.entity("Cart")).enabled, false);

  const search = named(page, "searchbox", "Search entities");
  for (const [text, found] of [
    ["WHEE", ["Cart", "Wheel"]],
    ["tag:wood", ["Crate", "Cart", "Wheel"]],
    ["#3", ["Ball"]],
    ["nothing", []],
  ]) {
    await search.fill(text);
    assert.deepEqual(await listed(page), found);
  }
  await search.fill("");

  await pick(page, "Crate");
  await row(page, "Lamp").click({ modifiers: ["Shift"] });
  await becomes(agent.selection, [2, 3, 4]);
  await page.keyboard.press("ArrowUp");
  await becomes(agent.selection, [3]);
  await page.keyboard.press("F2");
  await type(named(page, "textbox", "New name"), "Boulder");
  await row(page, "Boulder").waitFor();
  await page.keyboard.press("Control+d");
  await becomes(() => named(page, "textbox", "Name").inputValue(), "Boulder copy");
  await row(page, "Boulder copy").click({ button: "right" });
  await named(page, "menuitem", "Delete").click();
  await row(page, "Boulder copy").waitFor({ state: "hidden" });
  await fromMenu(page, "Add", "Torus");
  await becomes(() => row(page, "Torus").getAttribute("aria-selected"), "true");
  await page.keyboard.press("Delete");
  await becomes(agent.history, [
    "user: Disable Cart",
    "user: Rename Ball to Boulder",
    "user: Duplicate Boulder",
    "user: Delete Boulder copy",
    "user: Create Torus",
    "user: Delete Torus",
  ]);
});

test("a drag reparents, and the entity stays where it is", async (t) => {
  const { page, agent } = await open(t, { entities: [...YARD, ...CART] });
  const worldPosition = async () =>
    (await agent.call("wander_eval", { entity: "Ball", expression: "world_position(self)" })).value;
  await row(page, "Ball").dragTo(row(page, "Cart"));
  await becomes(() => row(page, "Ball").getAttribute("aria-level"), "2");
  assertNear(await worldPosition(), [-3, 0.5, 0], 0.001);
  assert.deepEqual((await agent.transform("Ball")).scale, [0.5, 0.5, 0.5]);

  await row(page, "Cart").dragTo(row(page, "Wheel"));
  await row(page, "Ball").dragTo(page.getByRole("tree"), { targetPosition: { x: 100, y: 400 } });
  await becomes(async () => (await agent.entity("Ball")).parent, 0);
  assert.deepEqual(await agent.transform("Ball"), {
    position: [-3, 0.5, 0],
    rotation: [0, 0, 0],
    scale: [1, 1, 1],
  });
  assert.deepEqual(await agent.history(), ["user: Reparent Ball", "user: Reparent Ball"]);
});

test("with 20,000 entities it holds few rows, and an edit sends one", async (t) => {
  const entities = Array.from({ length: 20_000 }, (_, place) => ({
    id: place + 1,
    name: `Sheep ${place + 1}`,
    tags: [`flock${place % 50}`],
  }));
  const { page, agent } = await open(t, { entities });
  await says(page.locator(".outliner .count"), /^20,000 entities$/);
  await page.getByRole("tree").hover();
  await page.mouse.wheel(0, 1e6);
  await row(page, "Sheep 20000").waitFor();
  assert.ok((await page.locator(".entity-row").count()) < 60);

  const devtools = await page.context().newCDPSession(page);
  const outlines = [];
  devtools.on(
    "Network.webSocketFrameReceived",
    ({ response }) =>
      /^{"type":"outline"/.test(response.payloadData) && outlines.push(JSON.parse(response.payloadData)),
  );
  await devtools.send("Network.enable");
  await agent.call("entity_update", { entity: 12_345, name: "Black sheep" });
  await agent.call("selection_set", { entities: [12_345] });
  await eventually(async () => assert.ok((await row(page, "Black sheep").boundingBox()).y < 720));
  assert.deepEqual(
    outlines.map(({ rows }) => rows.length),
    [1],
  );

  await named(page, "searchbox", "Search entities").fill("tag:flock7");
  await says(page.locator(".outliner .count"), /^400 of 20,000/);
});
