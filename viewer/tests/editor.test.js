import assert from "node:assert/strict";
import { test } from "node:test";

import { serve } from "./foeman.js";
import { drill, KNIGHT } from "./scenes.js";
import { open } from "./suite.js";

const node = (name) => `#editor .node:has(.name:text-is("${name}"))`;
const lit = (game, name) => game.page.locator(`${node(name)}.lit`).waitFor();
const SCORE = '#sheet input[aria-label="score"]';

async function tune(t, address = (url) => url) {
  const server = await serve(t, drill());
  const game = await open(t, address(server.url), "");
  await game.page.click("#tune");
  await game.page.locator(SCORE).waitFor();
  return { server, game };
}

async function save(game, server) {
  await game.page.click("#save");
  await game.page.getByText("Saved knight.").waitFor();
  return server.read("cast/knight.toml");
}

async function dragBy(game, selector, pixels) {
  const [x, y] = await game.pixelIn(selector);
  await game.drag([x, y], [x + pixels, y]);
}

test("the running behavior and step are lit, and a reaction as it fires", async (t) => {
  const { game } = await tune(t);
  await game.press("Space");
  await lit(game, "guard");
  const litNames = () => game.page.locator("#graph .lit .name").allTextContents();
  assert.deepEqual(await litNames(), ["drill", "choose", "guard"]);
  await game.page.mouse.click(...(await game.projection())([3, 4]));
  await lit(game, "reel");
  await game.press("Space");
  await game.scrubTo(10);
  assert.deepEqual(await litNames(), ["drill", "idle"]);
  await game.find("percy");
  await game.page.click("#tune");
  await game.press("End");
  await game.page.locator("#log").getByText("reacts to").click();
  await game.click("#tune");
  assert.ok((await litNames()).includes("on hurt"));
});

test("a dragged number changes the enemy at once, and the file only when it is saved", async (t) => {
  const { server, game } = await tune(t);
  await game.press("Space");
  await lit(game, "drill");
  await dragBy(game, SCORE, -135);
  await lit(game, "stare");
  assert.equal(await game.page.inputValue(SCORE), "0.05");
  assert.equal(server.read("cast/knight.toml"), KNIGHT);
  assert.equal(await save(game, server), KNIGHT.replace("score = 0.5 ", "score = 0.05 "));
});

test("a curve's point and a ramp's end are dragged, and a number in a formula is typed", async (t) => {
  const { server, game } = await tune(t);
  /** The pixel of a point of the plot, whose frame lies 26, 9, 12 and 19 inside its left, top, right and bottom. */
  const pixel = async (across, up) => {
    const { x, y, width, height } = await game.page.locator(".plot").boundingBox();
    return [Math.round(x + 26 + across * (width - 38)), Math.round(y + 9 + (1 - up) * (height - 28))];
  };
  await game.click(node("stare"));
  await game.drag(await pixel(0, 0.1), await pixel(-0.02, 1.05));
  await game.page.getByText("Save 2").waitFor();
  await game.click(node("shy"));
  await game.drag(await pixel(4 / 6, 0), await pixel(1.01, 0));
  await game.page.getByText("Save 3").waitFor();
  await game.page.locator("#sheet .formula .number").first().click();
  await game.page.keyboard.type("0,45\n");
  await game.page.locator('#sheet input[aria-label^="0.45 in"]').waitFor();
  const expected = KNIGHT.replace("[0, 0.1]", "[0, 1]").replace("0.4 *", "0.45 *").replace("4, 2)", "6, 2)");
  assert.equal(await save(game, server), expected);
});

test("a bad formula is refused with its cause, and a value can be taken back", async (t) => {
  const { game } = await tune(t);
  await dragBy(game, SCORE, 30);
  await game.page.getByLabel("Reset score").click();
  await game.page.locator("#save:disabled").waitFor();
  await game.settle();
  assert.equal(await game.page.inputValue(SCORE), "0.5");

  await game.click(node("stare"));
  await game.page.getByTitle("Type the formula").click();
  await game.page.getByLabel("Formula", { exact: true }).fill("target.distnace");
  await game.press("Enter");
  await game.page.locator("#verdict-of-edit.error").waitFor();
  assert.match(await game.text("#verdict-of-edit"), /did you mean target\.distance/);
  assert.match(await game.text("#sheet .formula"), /near\(target\.distance\)/);
});

test("a default can be dragged, and is still unsaved and in view after a restart", async (t) => {
  const { server, game } = await tune(t);
  const speed = '#sheet input[aria-label="forward"]';
  await game.click(node("movement"));
  await game.page.fill(speed, "7");
  await game.press("Enter");
  await game.page.getByText("Save 1").waitFor();
  await Promise.all([game.page.waitForEvent("load"), game.page.click("#restart")]);
  assert.equal(await game.page.inputValue(speed), "7");
  assert.equal(await save(game, server), `${KNIGHT}\n[movement]\nforward = 7\n`);
});

test("a body is drawn at its new size, and keeps its share of health", async (t) => {
  const { game } = await tune(t);
  assert.ok(!(await game.isPainted("action", [2.3, 4])));
  for (const [table, key, value] of [
    ["body", "radius", "1"],
    ["stats", "health", "40"],
  ]) {
    await game.click(node(table));
    await game.page.fill(`#sheet input[aria-label="${key}"]`, value);
    await game.press("Enter");
    await game.page.getByLabel(`Reset ${key}`).waitFor();
  }
  await game.press("Space");
  await game.playFor(0.2);
  await game.press("Space");
  assert.ok(await game.isPainted("action", [2.3, 4]));
  await game.find("percy");
  assert.equal((await game.rows("#details")).Health, "100%");
});

test("a page that was opened without the key says that it cannot change anything", async (t) => {
  const { game } = await tune(t, (url) => url.split("#")[0]);
  await dragBy(game, SCORE, 30);
  await game.page.getByText("This page cannot change the cast").waitFor();
  await game.settle();
  assert.equal(await game.page.inputValue(SCORE), "0.5");
});
