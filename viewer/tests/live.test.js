import assert from "node:assert/strict";
import { test } from "node:test";

import { serve } from "./foeman.js";
import { duel, gallery, idler, night, statue } from "./scenes.js";
import { assertNear, open } from "./suite.js";

async function join(t, files) {
  const server = await serve(t, files);
  return { server, game: await open(t, server.url, "") };
}

test("a game waits for Space, and the keys then walk the player up to a wall", async (t) => {
  const { game } = await join(t, gallery());
  assert.match(await game.text("#prompt"), /Paused/);
  assert.equal(await game.tick(), 0);
  await game.press("Space");
  await game.page.keyboard.down("d");
  await game.playFor(1.5);
  await game.page.keyboard.up("d");
  await game.press("Space");
  assertNear(await game.placeOf("hero"), [7.6, 6], 0.05);
});

test("a click shoots the enemy under the mouse, and not the nearer one", async (t) => {
  const { game } = await join(t, gallery());
  const south = (await game.projection())([5, 11]);
  await game.press("Space");
  await game.playFor(0.2);
  await game.page.mouse.click(...south);
  await game.playFor(0.5);
  await game.press("Space");
  assert.match(await game.text("#log"), /south dies/);
  assert.doesNotMatch(await game.text("#log"), /north/);
});

test("a paused game can be inspected, stepped, and looked back on", async (t) => {
  const { game } = await join(t, duel());
  await game.press("Space");
  await game.playFor(1);
  await game.press("Space", "End");
  await game.page.waitForTimeout(200);
  await game.press("End");
  const [paused, later] = [await game.tick(), await game.placeOf("orc")];
  assert.match(await game.text("#verdict"), /slash wins/);

  await game.press("ArrowRight");
  await game.page.getByText(`tick ${paused + 1}`, { exact: true }).waitFor();
  await game.press("Home");
  assertNear(await game.placeOf("orc"), [4, 3], 0.02);
  assert.ok(later[0] > 4.5);
  assert.match(await game.text("#prompt"), /looking back/);
});

test("a saved personality takes effect at once, and a broken one leaves the last good one", async (t) => {
  const { server, game } = await join(t, gallery());
  const behavior = (name) => game.page.locator("#details dd").getByText(name, { exact: true }).waitFor();
  await game.find("north");
  await game.press("Space");
  await behavior("doze");
  server.save("cast/statue.toml", statue("0.01"));
  await behavior("glare");

  server.save("cast/statue.toml", statue("tiem </script>"));
  await game.page.locator("#notice.error").waitFor();
  assert.match(await game.text("#notice"), /statue\.toml:5.*<\/script>/s);
  await game.playFor(0.5);
  assert.equal((await game.rows("#details")).Behavior, "glare");
});

test("Restart begins again, and the page says when the server has stopped", async (t) => {
  const { server, game } = await join(t, gallery());
  await game.press("Space");
  await game.playFor(0.5);
  await game.page.click("#restart");
  await game.page.getByText("Paused.").waitFor();
  assert.equal(await game.tick(), 0);
  server.stop();
  await game.page.getByText("foeman play has stopped").waitFor();
});

test("Restart with a typo in a file leaves the game going, and works once that is mended", async (t) => {
  const { server, game } = await join(t, gallery());
  await game.press("Space");
  server.save("cast/statue.toml", statue("tiem"));
  await game.page.locator("#notice.error").waitFor();
  await game.page.click("#restart");
  await game.page.getByText("This game goes on").waitFor();
  await game.playFor(0.3);

  await game.page.reload();
  await game.page.getByText("as soon as this is mended").waitFor();
  server.save("cast/statue.toml", statue());
  await game.page.getByText("Paused.").waitFor();
  assert.ok(await game.page.isVisible("#play"));
});

test("a saved scenario is announced, and Restart plays it", async (t) => {
  const { server, game } = await join(t, gallery());
  server.save("scene.toml", gallery()["scene.toml"].replace("north", "northern"));
  await game.page.getByText("scene.toml has changed").waitFor();
  await game.page.click("#restart");
  await game.page.locator("#actors").getByText("northern").waitFor();
});

test("the list of keys has the player's", async (t) => {
  const { game } = await join(t, gallery());
  await game.press("?");
  assert.equal((await game.rows("#player-key-list")).C, "Crouch or stand");
  assert.ok(await game.page.isVisible("#player-key-list"));
  assert.match((await game.rows("#key-list"))["Home, End"], /the present/);
});

test("a finding appears while the game runs, and grows without being listed twice", async (t) => {
  const { game } = await join(t, idler());
  await game.press("Space");
  await game.page.locator("#finding-list button").waitFor();
  await game.playFor(2.5);
  assert.match(await game.text("#finding-list"), /idler: doing.nothing/);
  assert.equal(await game.text("#findings-title"), "Findings: 1");
});

test("a thief crouches, puts out the lamp and wins unseen", async (t) => {
  const { game } = await join(t, night());
  await game.find("thief");
  await game.press("Space");
  await game.playFor(0.2);
  await game.press("c", "e");
  await game.page.locator("#details dd").getByText("crouched", { exact: true }).waitFor();
  await game.page.keyboard.down("s");
  await game.page.getByText("and was never seen").waitFor();
  await game.page.keyboard.up("s");
  await game.find("sentry");
  await game.page.locator("#log").getByText("finds evidence: lamp").waitFor();
});
