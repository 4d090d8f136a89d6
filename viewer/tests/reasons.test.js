import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./foeman.js";
import { ambush } from "./scenes.js";
import { assertNear, open } from "./suite.js";

async function ask(replay, behavior) {
  await replay.page.selectOption("#why-not", behavior);
  await replay.settle();
  return replay.page.locator("#not li").allTextContents();
}

test("why not? says what ruled a behavior out, or what beat it and what would have made it win", async (t) => {
  const replay = await open(t, play(ambush()).page, "#tick=20&agent=orc");
  assert.deepEqual(await ask(replay, "shoot"), ["shoot was ruled out: its weapon is empty."]);
  assert.deepEqual(await ask(replay, "doze"), ["doze was chosen."]);
  assert.deepEqual(await ask(replay, "slash"), [
    "slash scored 0.",
    "Its lowest factor was 1 - target.distance / 10, at 0.",
    "It would have won with target.distance at 5.4 or less (it was 10).",
  ]);
  await replay.press("End");
  assert.equal(await replay.text("#not"), "slash was chosen.");
});

/** Between them they use every operator and function, and each loses at a distance of 10. */
const SCORES = [
  ["ramp(target.distance, 9, 2)", "0.9"],
  ["smooth(1 - target.distance / 12)", "logistic(self.health_share * 0.7)"],
  ["bell(target.distance / 11)"],
  ["ease_in(5 / target.distance)", "ease_out(0.8)"],
  ["inverse(target.distance / 14) * linear(2)"],
  ["near(target.distance)"],
  ["2 ^ -target.distance ^ 0.5 * 3"],
  ["if(target.distance <= 4 || not target.visible, 1, 0.1)"],
  ["target.distance > 15 and self.health != 3 or !true"],
  ["clamp(sqrt(abs(target.distance - 10.5)) / 3, 0, 0.9)"],
  ["min(1, max(0.1, floor(target.distance) % 7 / 8, +.2))"],
  ["self.health == 40 && target.distance >= 1e0", "1 - false - (target.distance < 3)"],
];

for (const compensate of [false, true]) {
  test(`the page finds the thresholds that foeman why does${compensate ? ", when compensating" : ""}`, async (t) => {
    const kind = (score) => `
      senses = { sight = 30, field_of_view = 360 }
      think = { every = 0.2, compensate = ${compensate} }
      curves.near = [[2, 1], [6, 0.8], [11, 0]]
      behaviors.doze.score = ["0.45", "1 - self.health / 1000", "1 - target.distance / 100"]
      behaviors.loser.score = ${JSON.stringify(score)}`;
    const agent = (_, i) =>
      `{ name = "a${i}", personality = "k${i}", at = [${10 * Math.cos(i / 2)}, ${10 * Math.sin(i / 2)}] }`;
    const run = play({
      ...Object.fromEntries(SCORES.map((score, i) => [`cast/k${i}.toml`, kind(score)])),
      "scene.toml": `seconds = 2\nagents = [${SCORES.map(agent).join(", ")}]\nplayers = [{ at = [0, 0] }]`,
    });
    const replay = await open(t, run.page, "#tick=45");
    for (const name of SCORES.map((_, i) => `a${i}`)) {
      await replay.find(name);
      const expected = run.why("--agent", name, "--at", "1.5", "--not", "loser").not.thresholds;
      const found = (await ask(replay, "loser")).flatMap((line) => {
        const [, input, at, side] = line.match(/won with (\S+) at (\S+)(?: or (more|less))?/) ?? [];
        return input ? [{ input, at: Number(at), side: { more: "above", less: "below" }[side] ?? "at" }] : [];
      });
      const kinds = (all) => all.map(({ input, side }) => `${name} ${input} ${side}`);
      assert.ok(expected.length > 0, name);
      assert.deepEqual(kinds(found), kinds(expected));
      // The page shows three digits.
      expected.forEach(({ wins_at: at }, i) => assertNear([found[i].at], [at], 0.006 * Math.abs(at) + 1e-6));
    }
  });
}
