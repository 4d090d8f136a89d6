import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { door } from "./scenes.js";
import { assertNear, open } from "./suite.js";

const run = play(door().files);

test("it plays when opened, and pauses", async (t) => {
  const replay = await open(t, run.page, "");
  await replay.page.waitForFunction(() => document.getElementById("scrub").valueAsNumber > 5);
  await replay.click("#play");
  const paused = await replay.tick();
  await replay.page.waitForTimeout(200);
  assert.equal(await replay.tick(), paused);
  assert.equal(await replay.page.getAttribute("#play", "aria-label"), "Play");
});

test("it plays at the chosen speed, stops at the end, and starts again from the beginning", async (t) => {
  const { page } = await open(t, run.page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const after = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return Number(await page.inputValue("#scrub"));
  };
  await page.selectOption("#speed", "4");
  await page.keyboard.press("Space");
  assertNear([await after(1000)], [120], 5);
  assert.equal(await after(3000), 450);
  await page.keyboard.press("Space");
  assertNear([await after(250)], [30], 5);
});

test("buttons, keys and the scrubber move through time", async (t) => {
  const replay = await open(t, run.page);
  await replay.scrubTo(90);
  assert.equal(await replay.text("#time"), "3.00 / 15.00 s");
  await replay.click("#forward");
  assert.equal(await replay.tick(), 91);
  for (const [key, tick] of [
    ["ArrowLeft", 90],
    ["Shift+ArrowRight", 120],
    ["End", 450],
    ["ArrowRight", 450],
    ["Home", 0],
  ]) {
    await replay.press(key);
    assert.equal(await replay.tick(), tick, key);
  }
});

test("a drag carries the ground along, the wheel zooms about the mouse, and 0 undoes both", async (t) => {
  const replay = await open(t, run.page);
  const { mouse } = replay.page;
  const [held, beside] = [await replay.groundAt([300, 300]), await replay.groundAt([400, 300])];
  await replay.groundAt([300, 300]);
  await mouse.down();
  await mouse.move(500, 400, { steps: 4 });
  await mouse.up();
  assertNear(await replay.groundAt([500, 400]), held, 0.03);

  await mouse.wheel(0, -400);
  await replay.settle();
  assertNear(await replay.groundAt([500, 400]), held, 0.03);
  assert.ok((await replay.groundAt([600, 400]))[0] - held[0] < 0.6 * (beside[0] - held[0]));

  await replay.press("0");
  assert.deepEqual(await replay.groundAt([300, 300]), held);
});

test("a click selects a body, and the view can follow it", async (t) => {
  const replay = await open(t, run.page);
  await replay.page.mouse.click(...(await replay.projection())(run.pose("west", 0).at));
  assert.equal(await replay.text("#selected"), "west");
  await replay.press("f");
  await replay.scrubTo(40);
  const { x, y, width, height } = await replay.page.locator("#stage").boundingBox();
  assertNear(await replay.groundAt([x + width / 2, y + height / 2]), run.pose("west", 40).at, 0.05);
  await replay.press("Escape");
  assert.ok(await replay.page.isHidden("#inspector"));
});

test("typing a name does not work the keys", async (t) => {
  const replay = await open(t, run.page);
  await replay.press("/", ..."east");
  assert.equal(await replay.text("#selected"), "east");
  assert.equal(await replay.page.locator("#layers [aria-pressed=false]:visible").count(), 0);
});

test("the address of a paused page leads back to that moment", async (t) => {
  const first = await open(t, run.page);
  await first.scrubTo(77);
  await first.find("east");
  await first.page.waitForURL(/#tick=77&agent=east$/);
  const second = await open(t, run.page, new URL(first.page.url()).hash);
  assert.equal(await second.tick(), 77);
  assert.equal(await second.text("#selected"), "east");
});
