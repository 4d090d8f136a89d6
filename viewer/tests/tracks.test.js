import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { ambush, crowd, duel, parade } from "./scenes.js";
import { assertNear, open } from "./suite.js";

const [run, kinds] = [play(ambush()), play(parade(24))];
const LANES = '#actors li:has-text("orc") > canvas';

const names = (replay) => replay.page.locator("#actors button").allTextContents();

async function tipAt(replay, selector, share) {
  const [x] = await replay.pixelIn(selector, share);
  const [, top] = await replay.pixelIn(selector, 0, 0);
  await replay.page.mouse.move(x, top + 9);
  return replay.text("#tip");
}

test("a track shows each behavior where it ran, and a click there goes to that body and tick", async (t) => {
  const { tick } = run.events.find((it) => it.event === "behavior_started" && it.behavior === "slash");
  const replay = await open(t, run.page);
  assert.deepEqual(await names(replay), ["hero", "orc"]);
  assert.equal(await tipAt(replay, LANES, (tick - 2) / 240), "doze");
  assert.equal(await tipAt(replay, LANES, (tick + 2) / 240), "slash");
  const color = await replay.page
    .locator('#legend li:has-text("doze") .swatch')
    .evaluate((it) => it.style.background.match(/\d+/g).map((part) => (+part).toString(16).padStart(2, "0")));
  const { width } = await replay.page.locator(LANES).boundingBox();
  assertNear([(await replay.count(LANES, `#${color.join("")}`)) / 14 / width], [tick / 240], 0.03);

  await replay.page.mouse.click(...(await replay.pixelIn(LANES, 0.25)));
  assertNear([await replay.tick()], [60], 1);
  assert.equal(await replay.text("#selected"), "orc");
});

test("the wheel zooms the ruler about the mouse, and the ruler then keeps up with the moment", async (t) => {
  const replay = await open(t, run.page, "#tick=180");
  const ends = () => replay.page.locator("#scrub").evaluate(({ min, max }) => [+min, +max]);
  await replay.page.mouse.move(...(await replay.pixelIn("#timeline", 0.75)));
  await replay.page.mouse.wheel(0, -500);
  await replay.page.waitForFunction(() => document.getElementById("scrub").min > 0);
  const [from, to] = await ends();
  assert.ok(to - from < 120);
  assertNear([from + 0.75 * (to - from)], [180], 1.5);
  await replay.page.mouse.click(...(await replay.pixelIn(LANES, 0.5)));
  assertNear([await replay.tick()], [(from + to) / 2], 1);

  await replay.press("Home");
  assert.deepEqual(await ends(), [0, to - from]);
  await replay.press("z", "z", "z", "z");
  assert.deepEqual(await ends(), [0, 240]);
});

test("a hit shows its damage in the picture, the log and the victim's track", async (t) => {
  const fight = play(duel());
  const { tick } = fight.events.find(({ event, agent }) => event === "attack" && agent === "orc");
  const replay = await open(t, fight.page, `#tick=${tick - 1}`);
  assert.equal(await replay.count("#action", "#ff8080"), 0);
  await replay.scrubTo(tick + 12);
  assert.ok((await replay.count("#action", "#ff8080")) > 10);
  assert.match(await replay.text("#log"), /orc hits hero with sword for 5/);
  assert.match(await tipAt(replay, '#actors li:has-text("hero") > canvas', tick / 300), /with sword for 5/);
});

test("in a crowd only the rows in view exist, and the selected one is scrolled to", async (t) => {
  const replay = await open(t, play(crowd()).page, "#tick=0&agent=a700");
  assert.ok((await names(replay)).length < 20);
  assert.ok(await replay.isInView('#actors button:has-text("a700")'));
});

test("search heeds neither case nor accents, and finds any part of a name or a personality", async (t) => {
  const replay = await open(t, kinds.page);
  for (const [query, name] of [
    ["ETIENNE 2", "Étienne_2"],
    ["ne_13", "Étienne_13"],
    ["Kind07", "Étienne_7"],
  ]) {
    await replay.find(query);
    assert.equal(await replay.text("#selected"), name);
  }
  await replay.page.fill("#find", "_22");
  await replay.settle();
  assert.deepEqual(await names(replay), ["Étienne_22"]);
});

test("every kind has a look of its own, and every behavior in use is in the legend's view", async (t) => {
  const replay = await open(t, kinds.page, "#tick=40");
  const looks = await replay.page
    .locator("#kinds canvas")
    .evaluateAll((all) => all.map((it) => it.toDataURL()));
  assert.equal(new Set(looks).size, 24);
  for (const number of ["00", "11", "23"])
    assert.ok(await replay.isInView(`#legend li:has-text("kind${number}")`));
});

test("two kinds are drawn in different shapes", async (t) => {
  const replay = await open(t, play(parade(2)).page);
  // Beside its middle, the first is narrower than its radius and the second wider.
  const isWide = (x) => replay.isPainted("action", [x, 2.42]);
  assert.deepEqual([await isWide(2), await isWide(4)], [false, true]);
});

test("the key lists the symbols of this run alone", async (t) => {
  const replay = await open(t, play(duel()).page);
  await replay.press("k");
  const key = await replay.text("#symbols");
  for (const meaning of ["orc", "A hit", "A death", "A low wall"]) assert.ok(key.includes(meaning), meaning);
  assert.doesNotMatch(key, /lamp|door|herd/);
});

test("the events stay in view when an agent is selected", async (t) => {
  const replay = await open(t, run.page, "#tick=230&agent=orc");
  for (const line of [1, 2]) assert.ok(await replay.isInView(`#log li:nth-child(${line})`));
});
