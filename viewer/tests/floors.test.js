import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { balcony, door, gap, grotto, ledge } from "./scenes.js";
import { assertNear, open } from "./suite.js";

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
  await replay.press("PageDown");
  assert.deepEqual(await shown(), [false, true, false]);
  assert.ok(await replay.isPainted("ground", [8.5, 1.5]), "the top of the ramp");
  assert.ok(!(await replay.isPainted("ground", [3.5, 1.5])), "its foot");
  await replay.page.selectOption("#floor", "Floor 1");
  assert.deepEqual(await shown(), [true, false, true]);
});

test("all floors lie side by side, each with its own bodies and its height under the mouse", async (t) => {
  const replay = await open(t, run.page);
  const [lower, upper] = [await replay.pixelIn("#stage", 0.4), await replay.pixelIn("#stage", 0.9)];
  for (const [pixel, name, height] of [
    [lower, "below", 0],
    [upper, "above", 4],
  ]) {
    const [[x, z], [further]] = [
      await replay.groundAt(pixel),
      await replay.groundAt([pixel[0] - 20, pixel[1]]),
    ];
    assert.equal(Number((await replay.text("#height")).replace("height ", "")), height);
    const click = async (who) => {
      const [toX, toZ] = run.pose(who, 0).at;
      const scale = 20 / (x - further);
      await replay.page.mouse.click(pixel[0] + (toX - x) * scale, pixel[1] + (toZ - z) * scale);
      await replay.settle();
    };
    await click(name);
    assert.equal(await replay.text("#selected"), name);
    await click(name === "below" ? "above" : "below");
    assert.ok(await replay.page.isHidden("#inspector"));
  }
});

for (const floor of ["All floors", "Floor 1"]) {
  test(`following a climber changes floor with it, from ${floor}`, async (t) => {
    const replay = await open(t, run.page, "#tick=0&agent=climber");
    await replay.page.selectOption("#floor", floor);
    await replay.press("f");
    assert.equal(await replay.page.inputValue("#floor"), "Floor 1");
    await replay.press("End");
    assert.equal(await replay.page.inputValue("#floor"), "Floor 2");
  });
}

test("a climber rises in the view from the side, and has a track of its height", async (t) => {
  const replay = await open(t, run.page, "#tick=0&agent=climber");
  const ringTop = () =>
    replay.page.locator("#elevation").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.findIndex((red, i) => i % 4 === 0 && red === 255 && data[i + 3] > 150) / 4 / canvas.width;
    });
  const before = await ringTop();
  await replay.press("End");
  assert.ok((await ringTop()) < before - 40);
  assert.match(await replay.text("#actors"), /height/);
});

test("a link keeps the floor, the zoom of picture and ruler, and the last tick", async (t) => {
  const first = await open(t, run.page);
  await first.press("PageDown", "+", "+", "a", "End", "x");
  await first.page.waitForFunction(() => /tick=360.*floor=2.*view=.*ticks=/.test(location.hash));
  const second = await open(t, run.page, await first.page.evaluate(() => location.hash));
  assert.equal(await second.tick(), 360);
  assert.equal(await second.page.inputValue("#floor"), "Floor 2");
  assert.equal(await second.page.getAttribute("#scrub", "min"), "180");
  assertNear(await second.groundAt([100, 100]), await first.groundAt([100, 100]), 0.03);
});

test("a side view gives places with Y up, at a body's feet", async (t) => {
  const side = play(ledge());
  const replay = await open(t, side.page, "#tick=200&agent=hopper");
  const { at, y } = side.pose("hopper", 200);
  assertNear([y], [2], 0.01);
  assertNear((await replay.rows("#details")).Position.split(", ").map(Number), [at[0], y], 0.02);
  assert.ok(await replay.isPainted("action", [at[0], y + 1.1]));
  assert.ok(await replay.isPainted("ground", [at[0], y - 0.5]));
  assert.ok(!(await replay.isPainted("ground", [1, y - 0.5])));
});

test("a voxel map is one picture, darker where there is more rock, and cut at the selected flyer", async (t) => {
  const replay = await open(t, play(grotto()).page);
  assert.ok(await replay.page.isHidden("#floor"));
  const colors = async () => [
    await replay.colorAt("ground", [1.5, 4.5]),
    await replay.colorAt("ground", [4.5, 4.5]),
    await replay.colorAt("ground", [7.5, 4.5]),
  ];
  const [clear, low, high] = await colors();
  assert.ok(clear[2] > low[2] + 10 && low[2] > high[2] + 10);
  await replay.find("moth");
  assert.deepEqual(
    (await colors()).map(([red, , blue]) => red > blue),
    [false, false, true],
  );
});

test("over a gap, a jumper's altitude counts from where it took off", async (t) => {
  const leap = play(gap());
  const tick = [...Array(150).keys()].find((each) => leap.pose("hopper", each).at[0] > 5);
  const replay = await open(t, leap.page, `#tick=${tick}&agent=hopper`);
  assertNear([Number((await replay.rows("#details")).Altitude)], [leap.pose("hopper", tick).y - 8], 0.02);
});

test("a flat level has no menu of floors", async (t) => {
  const replay = await open(t, play(door().files).page);
  assert.ok(await replay.page.isHidden("#floor"));
  assert.ok(await replay.page.isHidden("#elevation"));
});
