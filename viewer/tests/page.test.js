import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { foeman, play } from "./foeman.js";
import { duel } from "./scenes.js";
import { open } from "./suite.js";

test("the demo is a fight across the whole view, with a summary and events", async (t) => {
  const replay = await open(t, join(foeman(["demo"]), "foeman-demo.html"));
  await replay.press("l", "t", "h");
  for (const tick of [30, 200, 400, 600]) {
    await replay.scrubTo(tick);
    const filled = await replay.page.locator("#action").evaluate((canvas) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      const cells = new Set();
      for (let i = 0; i < width * height; i++) {
        const [across, down] = [(i % width) / width, i / width / height];
        if (data[4 * i + 3] === 255) cells.add(`${Math.floor(4 * across)} ${Math.floor(2 * down)}`);
      }
      return cells.size;
    });
    assert.ok(filled >= 6, `only ${filled} eighths of the view have anything in them at tick ${tick}`);
  }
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
