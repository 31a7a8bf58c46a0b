import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { becomes, named, open, pick, press, says, YARD } from "./support.js";

const entities = YARD.map((entity) =>
  entity.name === "Crate" ? { ...entity, behaviors: [{ name: "Rise", source: "-- nothing yet\n" }] } : entity,
);

const draft = (speed) => `Here it is.
\`\`\`json
{"summary": "Rises.", "rules": [{"text": "Rises a meter a second.", "tests": ["rises"]}]}
\`\`\`
\`\`\`wander
on tick move self by (0, ${speed} * dt, 0) end
test "rises"
  let start = self.position.y
  wait 1
  expect self.position.y > start + 0.9
end
\`\`\``;

const REPLIES = {
  anthropic: (text) => ({
    type: "message",
    role: "assistant",
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
  }),
  openai: (content) => ({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] }),
};

/** A model on loopback that follows a script: a status, a reply's text, or null to say nothing. */
async function mockModel(t, provider, script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({
      url: request.url,
      headers: request.headers,
      body: Buffer.concat(await request.toArray()).toString(),
    });
    const next = script.shift();
    if (typeof next === "number")
      response.writeHead(next, { "Retry-After": "0" }).end('{"error": {"message": "<b>Not now</b>"}}');
    else if (next !== null) response.end(JSON.stringify(REPLIES[provider](next)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close(); // returns nothing in Node.js 18
    server.closeAllConnections();
  });
  const environment = {
    SKYWALKER_WEAVE_PROVIDER: provider,
    SKYWALKER_WEAVE_MODEL: "mock",
    SKYWALKER_WEAVE_URL: `http://127.0.0.1:${server.address().port}`,
    SKYWALKER_WEAVE_KEY: "secret-for-the-mock",
  };
  return { requests, environment };
}

async function weave(page) {
  await pick(page, "Crate");
  await named(page, "textbox", "Intent").fill("Rise a meter a second.");
  await press(page, "Weave");
}

test("Weave gets past a rate limit, a bad reply and failing code, and stores its work", async (t) => {
  const { requests, environment } = await mockModel(t, "anthropic", [
    429,
    "I would rather chat.",
    draft("sped"),
    draft(-1),
    draft(1),
  ]);
  const { page, agent } = await open(t, { entities, environment });
  assert.equal(requests.length, 0, "it waits for the button");
  await weave(page);
  await says(named(page, "log", "Weave"), /agent:Weaver\s+Done/);
  await says(named(page, "textbox", "Code"), /\(0, 1 \* dt, 0\)/);
  await says(named(page, "group", "Tests"), /1 of 1 passed\s+1 of 1 rule covered/);
  assert.equal(await named(page.locator(".card"), "button", "Save").isDisabled(), true);

  assert.deepEqual(await agent.history(), ["agent:Weaver: Behavior Rise"]);
  assert.equal((await agent.entity("Crate")).behaviors[0].intent, "Rise a meter a second.");
  assert.deepEqual(
    requests.map(({ url }) => url),
    Array(5).fill("/v1/messages"),
  );
  assert.equal(requests[0].headers["x-api-key"], "secret-for-the-mock");
  assert.match(requests[3].body, /unknown name 'sped'/);
  assert.doesNotMatch(await page.content(), /secret-for-the-mock/);
});

test("a weave that fails or is stopped changes nothing, and offers its draft", async (t) => {
  const { requests, environment } = await mockModel(t, "openai", [draft(-1), 401, null]);
  const { page, agent } = await open(t, { entities, environment });
  const progress = named(page, "log", "Weave");
  await weave(page);
  await says(progress, /Failed[^]*<b>Not now<\/b>/);
  assert.equal(requests[0].headers.authorization, "Bearer secret-for-the-mock");
  await press(progress, "Use Its Draft");
  await says(named(page, "textbox", "Code"), /-1 \* dt/);

  await press(page, "Weave");
  await becomes(() => requests.length, 3);
  await press(progress, "Stop");
  await says(progress, /Stopped/);
  assert.deepEqual(await agent.history(), []);
});

test("without a provider it only says how to set one up", async (t) => {
  const { requests, environment } = await mockModel(t, "openai", []);
  const { page } = await open(t, { entities, environment: { ...environment, SKYWALKER_WEAVE_PROVIDER: "" } });
  await weave(page);
  await says(page.getByRole("dialog"), /Weave needs a model[^]*SKYWALKER_WEAVE_PROVIDER/);
  assert.equal(requests.length, 0);
});
