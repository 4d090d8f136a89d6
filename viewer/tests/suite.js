import assert from "node:assert/strict";
import { after } from "node:test";

import { launch, Replay } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Opens a page for the length of one test; paused at its start, unless `hash` says otherwise. */
export function open(test, file, hash) {
  return Replay.open(browser, test, file, hash);
}

export function assertNear(actual, expected, within) {
  const gap = Math.hypot(...actual.map((value, i) => value - expected[i]));
  assert.ok(gap <= within, `${actual} is not within ${within} of ${expected}`);
}
