/** Takes docs/images/editor.jpg. */
import { test } from "node:test";
import { atRest, Editor, named, pick, press, says, SOURCE, type } from "./support.js";

test("picture", async (t) => {
  const editor = await new Editor(t, { example: "sky_isles" }).start();
  const [page, agent] = await Promise.all([
    editor.openPage({ width: 1600, height: 1000 }),
    editor.attach("level-designer"),
  ]);
  await named(page, "tab", "History").click();
  await agent.call("entity_duplicate", { entity: "Big Crate", name: "Spare Crate", offset: [1.6, 0, 1.2] });
  await pick(page, "Spare Crate");
  await type(named(page, "textbox", "Rotation Y"), "30");
  await agent.call("batch", {
    label: "Lower the sun for the evening",
    operations: [{ tool: "environment_update", args: { sunElevation: 30 } }],
  });
  await pick(page, "Hero");
  await type(named(page, "textbox", "grace"), "0.15");
  await press(page, "Run Tests");
  await says(named(page, "group", "Tests"), /passed/);
  await page
    .locator(".details .scroller")
    .first()
    .evaluate((panel) => (panel.scrollTop = 0));
  await page.locator(".stage").focus();
  await agent.call("camera_set", { target: [0, 1, 2], yaw: 24, pitch: 19, distance: 13 });
  await page.locator(".toast").waitFor({ state: "hidden" });
  await page.mouse.move(800, 10);
  await page.waitForTimeout(1000);
  await atRest(page);
  await page.screenshot({ path: `${SOURCE}/docs/images/editor.jpg`, quality: 88 });
});
