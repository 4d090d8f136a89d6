import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { door, pursuit } from "./scenes.js";
import { open } from "./suite.js";

const run = play(pursuit());
const first = (kind) => run.events.find(({ event }) => event === kind);

test("a herd is outlined and listed, and the log says why it is broken up", async (t) => {
  const { tick, members, pursuers } = first("herd_dispersed");
  const replay = await open(t, run.page, `#tick=${tick}`);
  assert.ok((await replay.text("#groups")).includes(`herd after hero${members.length}`));
  assert.match(await replay.text("#log"), /sent round hero .* because /);
  await replay.find(pursuers[0]);
  assert.equal((await replay.rows("#details")).Herd, "herd after hero: pursuer");

  await replay.press("Escape", "l");
  const outlined = await replay.count("#action", "#ff9d6e");
  await replay.press("h");
  assert.ok(outlined > (await replay.count("#action", "#ff9d6e")) + 30);
});

test("the holder of the attack token is marked", async (t) => {
  const { tick, agent } = first("attack");
  const replay = await open(t, run.page, "#tick=0");
  assert.equal(await replay.count("#action", "#ffe066"), 0);
  await replay.scrubTo(tick - 1);
  assert.ok((await replay.count("#action", "#ffe066")) > 10);
  await replay.find(agent);
  assert.match((await replay.rows("#details")).Token, /hero.*: holds$/);
});

test("an objective is drawn at its place, and its guard names it", async (t) => {
  const { tick, agent } = run.events.find((it) => it.event === "objective_given" && it.objective === "gate");
  const replay = await open(t, run.page, `#tick=${tick}&agent=${agent}`);
  assert.equal((await replay.rows("#details")).Objective, "gate");
  await replay.press("Escape");
  assert.ok((await replay.colorAt("action", [12, 7]))[3] > 0);
  assert.equal((await replay.colorAt("action", [14, 7]))[3], 0);
});

test("the intensity rises under attack, and is a curve on the timeline", async (t) => {
  const replay = await open(t, run.page, "#tick=1");
  const intensity = async () => Number((await replay.rows("#intensities")).hero.match(/(\d+)%/)[1]);
  const calm = await intensity();
  await replay.press("End");
  assert.ok((await intensity()) > calm + 10);
  assert.ok((await replay.count("#history", "#ff6b6b")) > 500);
});

test("an agent under a command shows the command and its reason", async (t) => {
  const { tick, agent } = run.events.find(({ event, to }) => event === "commanded" && to === "loop");
  const replay = await open(t, run.page, `#tick=${tick + 2}&agent=${agent}`);
  const { Command, Because } = await replay.rows("#details");
  assert.deepEqual([Command, Because], ["loop round, from the director", "it was on the edge of a herd"]);
});

test("names in the director's lines are set as code, with no backticks", async (t) => {
  const replay = await open(t, run.page, "#tick=10");
  assert.match(await replay.text("#log"), /the gate objective opens because/);
  assert.ok((await replay.page.locator("#log code").allTextContents()).includes("gate"));
  await replay.find(first("objective_given").agent);
  assert.doesNotMatch(await replay.text("aside"), /`/);
});

test("a run with no director has no panel for one", async (t) => {
  const replay = await open(t, play(door().files).page);
  assert.ok(await replay.page.isHidden("#director"));
});
