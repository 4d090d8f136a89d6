import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { foeman, play } from "./foeman.js";
import { duel } from "./scenes.js";
import { open } from "./suite.js";

test("the demo's page opens, with a summary and events", async (t) => {
  const replay = await open(t, join(foeman(["demo"]), "foeman-demo.html"));
  await replay.press("End");
  assert.ok(await replay.page.isHidden("#message"));
  assert.notDeepEqual(await replay.rows("#facts"), {});
  assert.ok((await replay.page.locator("#log li").count()) > 5);
});

test("names that look like markup stay text", async (t) => {
  const [orc, behavior] = ['</script><b id="bold">&amp;', "<!-- <i>slash</i>"];
  const replay = await open(t, play(duel({ orc, behavior })).page, "#tick=120");
  await replay.find(orc);
  assert.equal(await replay.text("#selected"), orc);
  assert.equal((await replay.rows("#details")).Behavior, behavior);
  assert.ok((await replay.text("#legend")).includes(behavior));
  assert.ok((await replay.text("#log")).includes(`${orc} hits hero`));
  assert.equal(await replay.page.locator("b, i").count(), 0);
});

test("a page that was cut short says so", async (t) => {
  const { page } = play(duel());
  writeFileSync(page, readFileSync(page).subarray(0, -200));
  const replay = await open(t, page);
  assert.match(await replay.text("#message"), /cannot be shown/);
});
