import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, centerOf, eventually, named, open, pick, press, says, type, YARD } from "./support.js";

const PILOT = `var jumps = 0
on start log "ready" end
on tick
  if key("d") then move self by (2 * dt, 0, 0) end
end
on key "space" jumps += 1 end
on key "x" log 1 / (jumps - jumps) end
on click log "clicked" end
`;
const PILOTED = {
  entities: YARD.map((entity) =>
    entity.name === "Crate" ? { ...entity, behaviors: [{ name: "Pilot", source: PILOT }] } : entity,
  ),
};

const statusOf = (agent) => agent.call("sim_control", { action: "status" });
const stateOf = async (agent) => (await statusOf(agent)).state;

test("the shortcuts play, pause, step and stop, and the game gets the keys and the mouse", async (t) => {
  const { page, agent } = await open(t, PILOTED);
  await pick(page, "Crate");
  await named(page, "tab", "Console").click();
  await page.keyboard.press("Control+p");
  const lines = page.locator(".console-lines");
  await says(lines, /ready\s+Crate · Pilot:2/);
  const center = await centerOf(page.locator(".stage"));
  await page.mouse.click(center.x, center.y);
  await says(lines, /clicked/);

  await page.keyboard.down("d");
  await eventually(async () =>
    assert.ok(Number(await named(page, "textbox", "Position X").inputValue()) > 0.2),
  );
  await page.keyboard.up("d");
  await page.keyboard.press("Space");
  await page.keyboard.press("Delete");
  await becomes(async () => (await agent.entity("Crate")).vars.jumps, 1);
  await page.keyboard.press("x");
  await says(page.locator(".console-line.error"), /division by zero[^]*Pilot:7/);

  await page.keyboard.press("Control+Shift+p");
  await becomes(() => stateOf(agent), "paused");
  const { frame } = await statusOf(agent);
  await press(page, "Step One Tick");
  await says(page.locator(".timeline"), new RegExp(`Paused[^]*frame ${frame + 1}$`));
  await type(named(page, "textbox", "Expression"), "jumps + 41");
  await says(lines, /jumps \+ 41 = 42/);
  await press(page, "Problems");
  assert.equal(await page.locator(".console-line:visible").count(), 1);

  await page.keyboard.press("Control+.");
  await becomes(() => named(page, "textbox", "Position X").inputValue(), "0");
  assert.deepEqual([await stateOf(agent), await agent.history()], ["editing", []]);
  assert.equal(await named(page, "tab", "Scene").getAttribute("aria-selected"), "true");
});

test("the timeline scrubs back, and forward again to the same state", async (t) => {
  const { page, agent, editor } = await open(t, PILOTED);
  await agent.call("sim_input", { hold: ["d"], after: 30 });
  await agent.call("sim_control", { action: "step", ticks: 60 });
  await agent.call("sim_control", { action: "pause" });
  const middle = (await statusOf(agent)).hash;
  await agent.call("sim_input", { press: ["space"], release: ["d"], after: 20 });
  const end = (await agent.call("sim_control", { action: "step", ticks: 60 })).hash;
  const timeline = named(page, "slider", "Timeline");
  await becomes(() => timeline.getAttribute("max"), "120");

  const { x, y, width, height } = await timeline.boundingBox();
  await page.mouse.move(x + width - 3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 10, y + height / 2, { steps: 5 });
  await says(page.locator(".timeline"), /frame 0$/);
  assert.equal((await agent.transform("Crate")).position[0], 0);
  await page.mouse.move(x + width + 10, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await becomes(async () => (await statusOf(agent)).hash, end);
  await editor.whileBusy(async () => {
    for (const frame of ["60", "61", "60"]) await timeline.fill(frame);
  });
  await says(page.locator(".timeline"), /frame 60$/);
  await becomes(async () => (await statusOf(agent)).hash, middle);

  await press(page, "Step One Tick");
  await becomes(() => timeline.getAttribute("max"), "61");
});
