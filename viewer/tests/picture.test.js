import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { play } from "./foeman.js";
import { crowd, door, duel, night } from "./scenes.js";
import { assertNear, open } from "./suite.js";

const isRed = ([red, green, blue, alpha]) => red > 200 && green < 120 && blue < 120 && alpha > 100;

/** The place that lies `distance` ahead of a pose. */
const ahead = ({ at, facing }, distance) => at.map((value, i) => value + facing[i] * distance);

const placements = {
  "at the origin": {},
  "10,000,000 units out": { shift: 1e7 },
  "in pixels": { scale: 64 },
};
for (const [where, placement] of Object.entries(placements)) {
  test(`walls and bodies are drawn where the pose log has them, ${where}`, async (t) => {
    const { files, place } = door(placement);
    const [run, metre] = [play(files), placement.scale ?? 1];
    const replay = await open(t, run.page, "#tick=40");
    assert.ok(await replay.isPainted("ground", place(10, 4.47)));
    assert.ok(!(await replay.isPainted("ground", place(10, 4.33))));

    const pose = run.pose("east", 40);
    assert.deepEqual(await replay.colorAt("action", ahead(pose, -0.3 * metre)), [0x6c, 0xb8, 0xff, 255]);
    assert.deepEqual(await replay.colorAt("action", ahead(pose, 0.1 * metre)), [0x0e, 0x11, 0x17, 255]);
    assert.ok(!(await replay.isPainted("action", ahead(pose, 0.5 * metre))));

    await replay.find("east");
    const { Position, Goal } = await replay.rows("#details");
    const flat = (text) => text.split(", ").map(Number).toSpliced(1, 1);
    assertNear(flat(Position), pose.at, 0.015 * metre);
    assertNear(flat(Goal), place(18, 7), 0.015 * metre);
  });
}

test("a body held up at a door names the one that it is held up by", async (t) => {
  const replay = await open(t, play(door().files).page);
  const statuses = new Set();
  for (const name of ["east", "west"]) {
    await replay.find(name);
    for (const tick of [45, 60, 75, 90]) {
      await replay.scrubTo(tick);
      statuses.add(`${name} ${(await replay.rows("#details")).Status}`);
    }
  }
  assert.match([...statuses].join("\n"), /^east .* for west$|^west .* for east$/m);
});

const fight = play(duel());

test("a body has the colour that the legend gives its behavior", async (t) => {
  const replay = await open(t, fight.page, "#tick=30");
  const pose = fight.pose("orc", 30);
  const row = replay.page.locator("#legend li", { hasText: pose.behavior });
  assert.equal(await row.textContent(), "slash1");
  const swatch = await row
    .locator(".swatch")
    .evaluate((element) => getComputedStyle(element).backgroundColor);
  assert.equal(swatch, `rgb(${(await replay.colorAt("action", ahead(pose, -0.3))).slice(0, 3).join(", ")})`);
});

test("a low wall is drawn, and differs from the floor", async (t) => {
  const replay = await open(t, fight.page);
  const [wall, floor] = [
    await replay.colorAt("ground", [4.5, 8.5]),
    await replay.colorAt("ground", [8.5, 8.5]),
  ];
  assert.ok(wall[3] === 255 && floor[3] === 255 && wall[0] > floor[0] + 20);
});

test("a blow is drawn at its tick, and its line in the log leads there", async (t) => {
  const { tick } = fight.events.find(({ event, agent }) => event === "attack" && agent === "orc");
  const replay = await open(t, fight.page, "#tick=300");
  await replay.page.getByText("orc hits hero with sword").last().click();
  assert.equal(await replay.tick(), tick);
  await replay.press("Escape", "l");
  const between = fight.pose("orc", tick).at.map((value, i) => (value + fight.pose("hero", tick).at[i]) / 2);
  assert.ok(isRed(await replay.colorAt("action", between)));
});

test("a death leaves a cross in place of the body, and N jumps to it", async (t) => {
  const { tick } = fight.events.find(({ event }) => event === "died");
  const replay = await open(t, fight.page);
  await replay.press("n");
  assert.equal(await replay.tick(), tick);
  await replay.press("Shift+ArrowRight");
  assert.equal((await replay.rows("#details")).Status, "dead");
  // While it is selected, its whole path is drawn up to the cross.
  await replay.press("Escape");
  const fell = fight.pose("orc", tick - 1);
  assert.ok(isRed(await replay.colorAt("action", fell.at)));
  assert.ok(!(await replay.isPainted("action", ahead(fell, -0.3))));
});

test("1,000 agents are all shown, from less than two bytes for each pose", async (t) => {
  const run = play(crowd());
  assert.ok(statSync(run.page).size < 2 * 1000 * 151);
  const replay = await open(t, run.page, "#tick=150&agent=a999");
  assert.equal(await replay.text("#legend"), "on a move order1,000");
  await replay.press("Escape");
  for (const name of ["a0", "a517", "a999"])
    assert.ok(await replay.isPainted("action", run.pose(name, 150).at));
});

test("a lamp lights the night but for a wall's shadow, and a guard's awareness is shown", async (t) => {
  const replay = await open(t, play(night()).page, "#tick=90");
  const redAt = async (place) => (await replay.colorAt("action", place))[0];
  assert.ok((await redAt([6, 4.5])) > 80);
  assert.ok((await redAt([1.5, 3])) < 20);
  await replay.find("sentry");
  assert.equal((await replay.rows("#details")).Awareness, "37%");
});
