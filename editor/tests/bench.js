/** Times the editor on a small scene and on a large one, in the same run. docs/editor.md has the method. */
import { test } from "node:test";
import { atRest, centerOf, named, open, pick } from "./support.js";

const SIZES = [200, 20_000];
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** The same few meshes in both, so that the figures are about the editor and not about the renderer. */
function flock(count) {
  return Array.from({ length: count }, (_, place) => ({
    id: place + 1,
    name: `Sheep ${place + 1}`,
    tags: [`flock${place % 50}`],
    components:
      place < 9
        ? { transform: { position: [(place % 3) * 2, 0.5, Math.floor(place / 3) * 2] }, mesh: {} }
        : {},
  }));
}

async function timed(rounds, act) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await act(round);
    times.push(performance.now() - start);
  }
  return median(times);
}

function scrollingFrames(tree) {
  return tree.evaluate(async (element) => {
    const times = [];
    for (let round = 0, last = performance.now(); round < 120; round++) {
      element.scrollTop = (round * 96) % (element.scrollHeight - element.clientHeight);
      await new Promise(requestAnimationFrame);
      times.push(-last + (last = performance.now()));
    }
    element.scrollTop = 0;
    return times;
  });
}

async function measure(t, count) {
  const { page, agent } = await open(t, { entities: flock(count) });
  const search = named(page, "searchbox", "Search entities");
  const nextPicture = () =>
    page.locator("canvas").evaluate((canvas) => {
      window.drawn = new Promise((resolve) =>
        new MutationObserver(resolve).observe(canvas, { attributes: true }),
      );
    });
  const figures = { "A frame of scrolling": median(await scrollingFrames(page.getByRole("tree"))) };
  figures["A search"] = await timed(15, (round) => search.fill(`sheep ${round}`));
  await search.fill("");
  figures["An agent's edit, until it is listed"] = await timed(15, async (round) => {
    const listed = page.waitForFunction(
      (name) => document.querySelector(`[aria-label="${name}"]`),
      `Ram ${round}`,
    );
    await agent.call("entity_update", { entity: 12, name: `Ram ${round}` });
    await listed;
  });

  await pick(page, "Sheep 5");
  await atRest(page);
  const { x, y } = await centerOf(page.locator("[data-handle=view]"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  figures["A step of a drag, until its picture"] = await timed(30, async (round) => {
    await nextPicture();
    await page.mouse.move(x + 3 * (round + 1), y);
    await page.evaluate(() => window.drawn.then(() => true));
  });
  await page.close();
  return figures;
}

test("bench", async (t) => {
  const [small, large] = [await measure(t, SIZES[0]), await measure(t, SIZES[1])];
  console.log(`| Milliseconds | ${SIZES.join(" entities | ")} entities | Ratio |\n|---|---|---|---|`);
  for (const name of Object.keys(small))
    console.log(
      `| ${name} | ${small[name].toFixed(0)} | ${large[name].toFixed(0)} | ${(large[name] / small[name]).toFixed(2)} |`,
    );
});
