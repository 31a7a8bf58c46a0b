import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  becomes,
  centerOf,
  eventually,
  fromMenu,
  named,
  open,
  pick,
  press,
  row,
  says,
  type,
  YARD,
} from "./support.js";

const box = (page, name) => named(page, "textbox", name);
const part = (page, name) => named(page, "region", name);

test("components and vars are edited through controls for their fields", async (t) => {
  const { page, agent, editor } = await open(t);
  const mesh = async () => (await agent.entity("Crate")).components.mesh;
  await pick(page, "Crate");
  await type(box(page, "Position Z"), "-1,5");
  await type(box(page, "Color"), "#c04020");
  await type(box(page, "Metallic"), "7");
  await says(page.locator(".toast.warning"), /metallic/);
  await becomes(() => box(page, "Metallic").inputValue(), "1");
  await type(box(page, "Mesh"), "cub");
  await says(page.locator(".toast.error"), /did you mean "cube"/i);
  await becomes(() => box(page, "Mesh").inputValue(), "cube");
  await type(box(page, "Scale X"), "wide");
  assert.equal(await box(page, "Scale X").inputValue(), "1");

  const knob = await centerOf(named(page, "slider", "Roughness slider"));
  await page.mouse.move(knob.x, knob.y);
  await page.mouse.down();
  await page.mouse.move(knob.x + 200, knob.y, { steps: 5 });
  await page.mouse.up();
  const field = await centerOf(box(page, "Rotation Y"));
  await page.mouse.move(field.x, field.y);
  await page.mouse.down();
  await page.mouse.move(field.x + 40, field.y, { steps: 5 });
  await page.mouse.up();
  await becomes(() => agent.transform("Crate"), {
    position: [0, 0.5, -1.5],
    rotation: [0, 20, 0],
    scale: [1, 1, 1],
  });
  const { color, roughness } = await mesh();
  assert.deepEqual([color, roughness], ["#c04020", 1]);
  const fields = [
    "transform.position",
    "mesh.color",
    "mesh.metallic",
    "mesh.roughness",
    "transform.rotation",
  ];
  assert.deepEqual(
    await agent.history(),
    fields.map((name) => `user: Set Crate.${name}`),
  );

  await box(page, "Metallic").hover();
  await press(page, "Reset Metallic");
  await part(page, "Mesh")
    .getByText(/more fields/)
    .click();
  await named(page, "combobox", "Shading").selectOption("toon");
  await named(page, "checkbox", "Cast shadows").uncheck();
  await becomes(
    async () => [(await mesh()).metallic, (await mesh()).shading, (await mesh()).castShadows],
    [0, "toon", false],
  );

  await named(page, "combobox", "Shading").press("Control+z");
  await becomes(async () => (await mesh()).castShadows, true);

  await editor.whileBusy(async () => {
    await type(box(page, "Scale X"), "2");
    await type(box(page, "Scale Y"), "3");
    await type(box(page, "Add a tag"), "big");
    await type(box(page, "Add a tag"), "red");
  });
  await becomes(async () => (await agent.transform("Crate")).scale, [2, 3, 1]);
  await becomes(async () => (await agent.entity("Crate")).tags, ["loot", "wood", "big", "red"]);
  await press(page, "Remove the tag big");
  await press(page, "Remove the tag red");

  await press(page, "Add a var");
  await named(page, "menuitem", "Map").click();
  await type(page.getByRole("dialog").getByRole("textbox"), "loot");
  await type(box(page, "loot"), '{"gold": 3, "keys": 1}');
  await type(box(page, "loot"), '{"gold": 4}');
  await type(box(page, "Add a tag"), "heavy");
  await press(page, "Remove the tag wood");
  await becomes(async () => (await agent.entity("Crate")).vars, { loot: { gold: 4 } });
  await becomes(async () => (await agent.entity("Crate")).tags, ["loot", "heavy"]);

  await press(page, "Add Component");
  await page.keyboard.type("joint");
  await page.keyboard.press("Enter");
  await row(page, "Ball").dragTo(part(page, "Joint").getByPlaceholder("Drop an entity").first());
  await eventually(async () =>
    assert.match(JSON.stringify((await agent.entity("Crate")).components.joint), /"id":3,"name":"Ball"/),
  );
  await press(page, "Remove Joint");
  await part(page, "Joint").waitFor({ state: "hidden" });
});

test("every field of every component, and of the environment, has a row", async (t) => {
  const { page, agent } = await open(t, {
    entities: [...YARD, { id: 6, name: "All", enabled: false, components: { warp_drive: { factor: 9 } } }],
  });
  assert.match((await agent.call("scene_overview")).warnings[0], /warp_drive/);
  const { environment, ...schemas } = await agent.call("component_schema");
  await agent.call("entity_update", {
    entity: "All",
    components: Object.fromEntries(Object.keys(schemas).map((name) => [name, {}])),
  });
  await pick(page, "All");
  await page
    .locator(".details .more:visible")
    .evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  const fieldsShown = () =>
    page
      .locator(".details .field-name:visible")
      .evaluateAll((names) => names.map((name) => name.title.split(":")[0]).sort());
  await becomes(
    fieldsShown,
    Object.values(schemas)
      .flatMap(({ properties }) => Object.keys(properties))
      .sort(),
  );
  await says(part(page, "Warp drive"), /saves it as it is[^]*"factor": 9/);

  await named(page, "tab", "Environment").click();
  await becomes(async () => (await fieldsShown()).length, Object.keys(environment.properties).length + 2);
  await press(page, "Sunset");
  await named(page, "searchbox", "Search fields").fill("fog dens");
  await type(box(page, "Fog density"), "0.02");
  await type(box(page, "Scene name"), "Dusk");
  await becomes(async () => (await agent.call("environment_get")).fogDensity, 0.02);
  await says(page.locator(".scene-title"), /Dusk/);
  assert.equal((await agent.history()).length, 4);
});

test("assets and prefabs are browsed, dragged in, and kept in step", async (t) => {
  const { page, agent, editor } = await open(t, {
    files: { "scripts/spin.wander": "on tick rotate self by (0, dt, 0) end\n" },
  });
  await agent.call("material_create", { path: "materials/gold.mat.json", preset: "gold" });
  await pick(page, "Crate");
  await fromMenu(page, "Edit", "Make a Prefab…");
  await page.keyboard.press("Enter");
  const prefab = named(page, "button", "prefabs/crate.prefab.json");
  await prefab.locator("img").waitFor();

  await prefab.dragTo(page.locator(".stage"), { targetPosition: { x: 520, y: 330 } });
  await row(page, "Crate 2").waitFor();
  const [x, y] = (await agent.transform("Crate 2")).position;
  assert.ok(x > 1, "it lands where it was dropped");
  assertNear(y, 0.5);

  await type(box(page, "Roughness"), "0.25");
  const bar = named(page, "group", "Prefab");
  await says(bar, /crate · 1 override\b/);
  await press(bar, "Apply");
  await press(page.getByRole("dialog"), "Apply");
  await says(bar, /0 overrides/);
  assert.match(editor.read("prefabs/crate.prefab.json"), /"roughness": 0.25/);
  assert.equal((await agent.entity("Crate")).components.mesh.roughness, 0.25);

  await named(page, "button", "materials/gold.mat.json").dragTo(row(page, "Ball"));
  await becomes(async () => (await agent.entity("Ball")).components.mesh.material, "materials/gold.mat.json");
  await press(page, "Scripts");
  assert.deepEqual(await page.locator(".asset").allInnerTexts(), ["spin"]);
  await page.locator(".asset").dblclick();
  await becomes(async () => (await agent.entity("Crate 2")).behaviors?.[0].path, "scripts/spin.wander");
});
