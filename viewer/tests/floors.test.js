import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { balcony, door } from "./scenes.js";
import { open } from "./suite.js";

const run = play(balcony());

test("each floor shows its own ground and bodies alone", async (t) => {
  const replay = await open(t, run.page);
  const shown = async () => [
    await replay.isPainted("action", run.pose("below", 0).at),
    await replay.isPainted("action", run.pose("above", 0).at),
    await replay.isPainted("ground", [5.5, 8.5]),
  ];
  assert.deepEqual(await replay.page.locator("#floor option").allTextContents(), [
    "All floors",
    "Floor 2",
    "Floor 1",
  ]);
  assert.deepEqual(await shown(), [true, true, true]);
  await replay.press("PageDown");
  assert.deepEqual(await shown(), [false, true, false]);
  assert.ok(await replay.isPainted("ground", [8.5, 1.5]), "the top of the ramp");
  assert.ok(!(await replay.isPainted("ground", [3.5, 1.5])), "its foot");
  await replay.page.selectOption("#floor", "Floor 1");
  assert.deepEqual(await shown(), [true, false, true]);
});

test("following a climber changes floor with it", async (t) => {
  const replay = await open(t, run.page, "#tick=0&agent=climber");
  await replay.page.selectOption("#floor", "Floor 1");
  await replay.press("f", "End");
  assert.equal(await replay.page.inputValue("#floor"), "Floor 2");
});

test("a flat level has no menu of floors", async (t) => {
  const replay = await open(t, play(door().files).page);
  assert.ok(await replay.page.isHidden("#floor"));
});
