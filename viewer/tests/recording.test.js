import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { foeman } from "./foeman.js";
import { duel, idler } from "./scenes.js";
import { open } from "./suite.js";

function record(detail) {
  const folder = foeman(
    ["run", "scene.toml", "--html", "run.html", "--record", "run.rec", "--detail", detail],
    duel(),
  );
  return { page: join(folder, "run.html"), bytes: readFileSync(join(folder, "run.rec")) };
}

const view = (bytes, ...options) =>
  join(foeman(["view", "run.rec", ...options], { "run.rec": bytes }), "run.html");

for (const detail of ["full", "testers", "events"]) {
  test(`a recording at the detail "${detail}" shows the poses and reasons of the run itself`, async (t) => {
    const { page, bytes } = record(detail);
    const seen = [];
    for (const file of [page, view(bytes)]) {
      const replay = await open(t, file, "#tick=47&agent=orc");
      seen.push([await replay.rows("#details"), await replay.text("#reasons"), await replay.text("#time")]);
    }
    assert.deepEqual(seen[1], seen[0]);
  });
}

test("a part of a recording keeps its times, and its blows are in the log", async (t) => {
  const replay = await open(t, view(record("full").bytes, "--from", "1", "--to", "5"));
  assert.equal(await replay.text("#time"), "1.00 / 5.00 s");
  await replay.press("End");
  assert.match(await replay.text("#log"), /orc attacks hero with sword/);
  assert.match(await replay.text("#log"), /hero hits orc/);
});

test("a recording that was cut short shows what is left, and says so", async (t) => {
  const { bytes } = record("full");
  const replay = await open(t, view(bytes.subarray(0, Math.floor(0.8 * bytes.length))));
  assert.match((await replay.rows("#facts")).Warning, /cut short/);
  assert.deepEqual(await replay.placeOf("orc"), [4, 3]);
});

test("a recording's page has the findings of the run itself", async (t) => {
  const folder = foeman(["run", "scene.toml", "--html", "run.html", "--record", "run.rec"], idler());
  const lists = [];
  for (const file of [join(folder, "run.html"), view(readFileSync(join(folder, "run.rec")))])
    lists.push(await (await open(t, file)).text("#finding-list"));
  assert.match(lists[0], /idler: doing.nothing/);
  assert.equal(lists[1], lists[0]);
});
