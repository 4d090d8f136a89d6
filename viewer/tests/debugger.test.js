import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { ambush, door, pillar } from "./scenes.js";
import { assertNear, open } from "./suite.js";

const run = play(ambush());

const texts = (replay, selector) => replay.page.locator(selector).allTextContents();

test("a click on an agent shows every option with its score, and why one is ruled out", async (t) => {
  const replay = await open(t, run.page, "#tick=20");
  assert.ok(await replay.page.isHidden("#reasons"));
  await replay.page.mouse.click(...(await replay.projection())(run.pose("orc", 20).at));
  assert.equal(await replay.text("#verdict"), "doze wins: nothing else scores above zero.");
  assert.deepEqual(await texts(replay, "#options summary .value"), ["0.46", "0", "0"]);
  assert.match(await replay.text("#options .winner"), /0\.4× 1\.15 momentum$/);
  assert.match(await replay.text("#options details:nth-child(2) summary"), /^shoot.*its weapon is empty/);
  assert.equal((await replay.rows("#details"))["Knows of"], "hero (in sight)");
});

test("an option opens to show its factors, their inputs and their curves", async (t) => {
  const replay = await open(t, run.page, "#tick=90&agent=orc");
  await replay.press("[");
  const tick = await replay.tick();
  const slash = replay.page.locator("#options details", { hasText: "slash → hero" });
  assert.equal(await slash.locator(".factor").count(), 0);
  await slash.locator("summary").click();
  assert.equal(await slash.locator(".factor .name").textContent(), "1 - target.distance / 10");

  const distance = run.pose("hero", tick).at[0] - run.pose("orc", tick).at[0];
  const [input, value] = (await slash.locator(".factor small").first().textContent()).split(" = ");
  assert.equal(input, "target.distance");
  assertNear([Number(value)], [distance], 0.1);
  assertNear([Number(await slash.locator(".factor .value").textContent())], [1 - distance / 10], 0.01);
  assert.equal(
    await slash.locator("canvas").getAttribute("aria-label"),
    "1 - target.distance / 10 against target.distance",
  );
});

test("stepping from think to think leads to the one that changed the behavior", async (t) => {
  const { tick } = run.events.find(
    ({ event, behavior }) => event === "behavior_started" && behavior === "slash",
  );
  const replay = await open(t, run.page, `#tick=${tick - 1}&agent=orc`);
  assert.match(await replay.text("#verdict"), /^doze beats slash/);
  await replay.press("]");
  assert.equal(await replay.tick(), tick);
  assert.match(await replay.text("#verdict"), /^slash beats doze/);
  assert.equal(await replay.text("#think"), `Thought at ${(tick / 30).toFixed(2)} s`);
});

test("the field of view is drawn in front of the selected agent, and V hides it", async (t) => {
  const replay = await open(t, run.page, "#tick=20&agent=orc");
  const tint = async (place) => (await replay.colorAt("action", place))[3];
  assert.ok((await tint([9, 8])) > 0);
  assert.equal(await tint([5, 8]), 0);
  await replay.press("v");
  assert.equal(await tint([9, 8]), 0);
});

test("the one that has the door is shown with its claim and its route through it", async (t) => {
  const replay = await open(t, play(door().files).page, "#tick=60");
  await replay.press("t", "g", "l");
  const [bands, lines] = [[], []];
  for (const name of ["east", "west"]) {
    await replay.find(name);
    const column = await replay.opacitiesDown([10, 4.4], [10, 5.6]);
    bands.push(column.filter((alpha) => alpha > 50).length > column.length / 2);
    lines.push(Math.max(...column) > 200);
  }
  assert.deepEqual(bands.sort(), [false, true]);
  assert.deepEqual(lines, [true, true]);
});

test("a whisker turns red where it touches a pillar", async (t) => {
  const run = play(pillar());
  const tick = [...Array(90).keys()].find((each) => run.pose("probe", each).at[0] > 6.5);
  const replay = await open(t, run.page, `#tick=${tick}`);
  assert.equal(await replay.count("#action", "#ff5252"), 0);
  await replay.find("probe");
  assert.ok((await replay.count("#action", "#ff5252")) > 20);
});
