import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { becomes, fromMenu, named, open, pick, press, row, says, SCENE, type, YARD } from "./support.js";

const dialog = (page) => page.getByRole("dialog");
const isUnsaved = (page) => page.locator(".scene-title .unsaved").isVisible();

async function rename(page, from, to) {
  await pick(page, from);
  await type(named(page, "textbox", "Name"), to);
  await row(page, to).waitFor();
}

test("the history shows who did what, live, and travels", async (t) => {
  const { page, agent, editor } = await open(t);
  const other = await editor.openPage();
  await says(named(page, "group", "Agents"), /mcp:tester/);
  await named(page, "tab", "History").click();
  await rename(page, "Ball", "Boulder");
  await agent.call("entity_create", { name: "Tower", mesh: "cylinder" });
  await row(page, "Tower").waitFor();
  await says(page.locator(".history"), /2\s+mcp:tester\s+Create Tower\s+1\s+You\s+Rename Ball to Boulder/);
  await row(other, "Boulder").waitFor();

  await page.keyboard.press("Control+z");
  await says(page.locator(".toast.info"), /Undid Create Tower\s+by mcp:tester/);
  await page.keyboard.press("Control+Shift+z");
  await row(page, "Tower").waitFor();
  await page.getByText("The scene as it was opened").click();
  await row(page, "Ball").waitFor();
  await page.locator(".history").getByText("Create Tower").click();
  await row(other, "Tower").waitFor();
  assert.equal(await page.locator(".history .undone").count(), 0);
});

test("Save, Save As, and a question before any work is dropped", async (t) => {
  const entities = [...YARD, { id: 6, name: "Bell", behaviors: [{ name: "Ring", source: "-- ding\n" }] }];
  const { page, agent, editor } = await open(t, { entities });
  await pick(page, "Bell");
  await named(page, "textbox", "Code").fill("-- dong\n");
  await becomes(() => isUnsaved(page), true);
  await named(page, "textbox", "Name").fill("Gong");
  await page.keyboard.press("Control+s");
  await becomes(() => isUnsaved(page), false);
  assert.match(editor.read(SCENE), /Gong[^]*-- dong/, "what is still being typed is saved too");

  await named(page, "textbox", "Code").fill("-- clang\n");
  await agent.call("sim_control", { action: "step", ticks: 1 });
  await agent.call("entity_delete", { entity: "Gong" });
  await row(page, "Gong").waitFor({ state: "hidden" });
  assert.ok(await isUnsaved(page), "a draft outlives what a play destroys");
  await page.keyboard.press("Control+s");
  await press(dialog(page), "Stop and Save");
  await becomes(() => editor.read(SCENE).includes("-- clang"), true);

  await pick(page, "Gong");
  await named(page, "textbox", "Code").fill("-- clunk\n");
  await agent.call("behavior_set", { entity: "Gong", name: "Hum", source: "-- hum\n" });
  await agent.call("behavior_remove", { entity: "Gong", name: "Ring" });
  await page.keyboard.press("Control+s");
  await becomes(() => editor.read(SCENE).includes("-- hum"), true);
  assert.doesNotMatch(editor.read(SCENE), /Ring/, "a draft does not bring back its behavior");

  await rename(page, "Ball", "Boulder");
  assert.equal((await agent.attempt("scene_new")).error, "invalid_state");
  editor.write(SCENE, editor.read(SCENE).replace("Crate", "Chest"));
  await page.keyboard.press("Control+s");
  await says(dialog(page), /The file has changed/);
  await press(dialog(page), "Save As…");
  await type(dialog(page).getByRole("textbox"), "mine");
  await says(page.locator(".scene-title"), /scenes\/mine.sky.json/);
  assert.match(editor.read("scenes/mine.sky.json"), /Boulder/);
  await page.keyboard.press("Control+Shift+s");
  await type(dialog(page).getByRole("textbox"), SCENE);
  await says(dialog(page), /is there already/);
  await page.keyboard.press("Escape");
  assert.match(editor.read(SCENE), /Chest/);

  await rename(page, "Lamp", "Torch");
  const [leaving] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(leaving.type(), "beforeunload");
  await leaving.dismiss();
  await fromMenu(page, "File", "New Scene");
  await press(dialog(page), "Cancel");
  await row(page, "Torch").waitFor();
  await page.keyboard.press("Control+o");
  await dialog(page).getByText(SCENE).dblclick();
  await press(dialog(page), "Save");
  await row(page, "Chest").waitFor();
  assert.match(editor.read("scenes/mine.sky.json"), /Torch/);

  await fromMenu(page, "File", "New Scene");
  await rename(page, "Cube", "Dice");
  await page.keyboard.press("Control+s");
  await says(dialog(page), /Save Scene As/);
  await page.keyboard.press("Escape");
  await fromMenu(page, "File", "Quit the Editor");
  const ended = once(editor.process, "close");
  await press(dialog(page), "Don't Save");
  await says(page.locator(".curtain"), /has quit/);
  assert.deepEqual(await ended, [0, null]);
  assert.ok(
    !existsSync(`${editor.project}/.skywalker`) && !existsSync(`${editor.home}/.skywalker/editor.sock`),
  );
});

test("after a crash the next editor recovers the edits, or discards them", async (t) => {
  const { page, editor } = await open(t);
  await rename(page, "Ball", "Boulder");
  await editor.kill();
  await says(page.locator(".curtain"), /No connection to the engine/);
  await page.close();

  const second = await (await editor.start()).openPage();
  await says(second.locator(".banner"), /Edits to scenes\/main.sky.json from .* were never saved/);
  await press(second, "Recover");
  await row(second, "Boulder").waitFor();
  await second.locator(".banner").waitFor({ state: "hidden" });
  await editor.kill("SIGINT");
  assert.match(editor.log, /unsaved edits. The editor will offer to recover them/);
  await second.close();

  const third = await (await editor.start()).openPage();
  await press(third, "Discard…");
  await press(dialog(third), "Discard");
  await third.locator(".banner").waitFor({ state: "hidden" });
  await row(third, "Ball").waitFor();
});
