import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { foeman, play } from "./foeman.js";
import { idler } from "./scenes.js";
import { open } from "./suite.js";

const PINK = "#ff7ad9";

test("a click on a finding goes to its agent and its moment, and tells the evidence and a cure", async (t) => {
  const name = "</script><b>idler";
  const replay = await open(t, play(idler(name)).page);
  assert.ok((await replay.count("#history", PINK)) > 0);
  assert.equal(await replay.count("#action", PINK), 0);
  assert.ok(await replay.page.isHidden("#finding-list .cure"));

  await replay.click("#finding-list button");
  assert.match(await replay.text("#finding-list button"), /<\/script><b>idler: doing.nothing/);
  assert.equal(await replay.text("#selected"), name);
  assert.ok((await replay.tick()) >= 60);
  assert.ok(await replay.page.isVisible("#finding-list .cure"));
  assert.ok((await replay.count("#action", PINK)) > 0);
  assert.equal(await replay.page.locator("b").count(), 0);

  const tick = await replay.tick();
  await replay.press("Escape", "Home", "n");
  assert.equal(await replay.tick(), tick);
});

test("a finding in a playtest's report links to that moment of a replay", async (t) => {
  const folder = foeman(
    ["playtest", "scene.toml", "--seeds", "1", "--html", "report.html"],
    idler("a&b c"),
    1,
  );
  const [, file, hash] = readFileSync(join(folder, "report.html"), "utf8").match(
    /href="([^"#]+)(#tick[^"]+)"/,
  );
  const replay = await open(t, join(folder, decodeURIComponent(file)), hash.replaceAll("&amp;", "&"));
  assert.equal(await replay.text("#selected"), "a&b c");
  assert.ok(await replay.page.isVisible("#finding-list .now"));
});
