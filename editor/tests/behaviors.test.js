import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, centerOf, named, open, pick, press, says, type, YARD } from "./support.js";

const BOB = `param height = 1 in 0..4 "meters"
var turns = 0
fn doubled(n)
  return n * 2
end
on tick
  let next = doubled(turns) + 1
  turns = next % 100
end
test "counts"
  wait frames 2
  expect turns > 0
end
test "soars"
  expect height > 3
end
`;
const SPEC = { rules: [{ text: "Counts its turns.", tests: ["counts"] }, "Never sinks."] };

const yardWith = (behavior) =>
  YARD.map((entity) => (entity.name === "Crate" ? { ...entity, behaviors: [behavior] } : entity));
const BOBBING = { entities: yardWith({ name: "Bob", intent: "Bob about.", source: BOB, spec: SPEC }) };

const code = (page) => named(page, "textbox", "Code");
const card = (page) => page.locator(".card");
const stored = async (agent) => (await agent.entity("Crate")).behaviors[0];

async function append(page, text) {
  await code(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

test("a new behavior is written with completion and diagnostics, saved and reverted", async (t) => {
  const { page, agent } = await open(t);
  await pick(page, "Crate");
  await press(page, "Add Behavior");
  await named(page, "menuitem", "New Behavior…").click();
  await type(page.getByRole("dialog").getByRole("textbox"), "Rise");
  await says(code(page), /on tick/);
  await named(page, "textbox", "Intent").fill("Rise slowly.");
  await page.locator(".cm-line").nth(1).click();
  await page.keyboard.type("self.posi");
  await says(page.locator(".cm-tooltip-autocomplete [aria-selected]"), /^position/);
  await page.waitForTimeout(100); // CodeMirror takes no key in the first moment of a list
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(".y += dtt");
  await says(named(page, "group", "Problems"), /^2: unknown name 'dtt'[^]*did you mean "dt"/);
  await page.locator(".cm-lintRange-error").waitFor();

  await press(card(page), "Save");
  await press(page.getByRole("dialog"), "Cancel");
  assert.doesNotMatch((await stored(agent)).source, /dtt/);
  await code(page).focus();
  await page.keyboard.press("Backspace");
  await named(page, "group", "Problems").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await press(card(page), "Save");
  const source = "on tick\n  self.position.y += dt\nend\n";
  await becomes(() => stored(agent), { name: "Rise", intent: "Rise slowly.", source, enabled: true });

  await append(page, "-- a second thought");
  await agent.call("selection_set", { entities: ["Lamp"] });
  await says(page.locator(".details"), /Someone else has changed the selection/);
  await page.keyboard.type("s");
  await says(code(page), /second thoughts/);
  await pick(page, "Ball");
  await pick(page, "Crate");
  await says(code(page), /second thought/);
  const twin = await page.context().newPage();
  await twin.goto(page.url());
  await append(twin, " of its twin");
  await says(code(page), /second thoughts of its twin/);
  await twin.close();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await says(code(page), /second thought/);
  await press(card(page), "Revert");
  assert.doesNotMatch(await code(page).innerText(), /second thought/);
  assert.equal((await agent.history()).length, 2);
});

test("params are sliders, and tests and rules show what is proved", async (t) => {
  const { page, agent } = await open(t, BOBBING);
  await pick(page, "Crate");
  const proof = named(page, "group", "Tests");
  await says(
    proof,
    /1 of 2 rules covered[^]*Counts its turns.\s+counts\s+Never sinks.\s+no test[^]*no rule names\s+soars/,
  );
  await press(proof, "Run Tests");
  await says(proof, /1 of 2 passed[^]*lines run[^]*15: expected height > 3\s+left side was 1/);

  const slider = named(page, "slider", "height slider");
  await slider.scrollIntoViewIfNeeded();
  const { x, y } = await centerOf(slider);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y, { steps: 5 });
  await page.mouse.up();
  await becomes(async () => (await agent.entity("Crate")).vars, { height: 4 });
  assert.deepEqual(await agent.history(), ["user: Set Crate.height"]);
  await press(proof, "Run Tests");
  await says(proof, /2 of 2 passed/);

  await proof.locator(".rule").last().getByRole("button").click();
  await named(page, "menuitem", "soars").click();
  await says(proof, /2 of 2 rules covered/);
  await append(page, 'test "fails" expect false end');
  await press(proof, "Run Tests");
  await says(proof, /2 of 3 passed/);
  await press(card(page), "Save");
  await becomes(async () => (await stored(agent)).spec.rules[1], { text: "Never sinks.", tests: ["soars"] });
});

test("an agent's change appears in a card, and never replaces what is being typed", async (t) => {
  const files = { "scripts/bob.wander": BOB };
  const { page, agent, editor } = await open(t, {
    entities: yardWith({ name: "Bob", path: "scripts/bob.wander" }),
    files,
  });
  await pick(page, "Crate");
  await says(code(page), /param height/);
  await agent.call("file_write", { path: "scripts/bob.wander", text: "var first = 1\n" });
  await says(code(page), /^var first = 1\s*$/);

  await append(page, "var mine = 2\n");
  await agent.call("file_write", { path: "scripts/bob.wander", text: "var theirs = 3\n" });
  await says(card(page).locator(".notice"), /Someone else has changed/);
  await says(code(page), /var mine/);
  await press(card(page), "Save");
  await press(page.getByRole("dialog"), "Replace");
  await becomes(() => editor.read("scripts/bob.wander"), "var first = 1\nvar mine = 2\n");
  await becomes(() => named(card(page), "button", "Save").isDisabled(), true);
  assert.equal((await stored(agent)).source, undefined, "the code stays in its file");

  await append(page, "var = =");
  await page.keyboard.press("Control+s");
  await says(page.locator(".toast.warning").last(), /The scene was not saved/);
});

test("a breakpoint stops the game, with its stack and variables", async (t) => {
  const { page, agent } = await open(t, BOBBING);
  await pick(page, "Crate");
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await card(page).locator(".breakpoint").waitFor();
  await pick(page, "Ball");
  await press(page, "Play");

  const stack = named(page, "group", "Stack");
  await says(stack, /fn doubled\S*\s+Bob:4\s+on tick\s+Bob:7/);
  await says(page.locator(".cm-stopped"), /return n \* 2/);
  await type(named(page, "textbox", "n"), "20");
  await page.keyboard.press("F10");
  await says(page.locator(".cm-stopped"), /turns = next/);
  assert.equal(await named(page, "textbox", "next").inputValue(), "41");

  await page.keyboard.press("F8");
  await becomes(() => named(page, "textbox", "self.turns").inputValue(), "41");
  await type(named(page, "textbox", "self.turns"), "5");
  await becomes(async () => (await agent.call("wander_eval", { expression: "turns" })).value, 5);
  await stack.getByText("on tick").click();
  await says(page.locator(".cm-stopped"), /let next/);
  await press(page, "Remove the breakpoint at Bob:4");
  await press(page, "Continue");
  await says(page.locator(".timeline"), /Playing[^]*frame \d\d/);
});
