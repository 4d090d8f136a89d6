/** Measures the page with 1,000 fighting agents: `npm run speed`. It is no test, and judges nothing. */

import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launch } from "./browser.js";
import { foeman, serve } from "./foeman.js";
import { horde } from "./scenes.js";

const SECONDS = 5;

/** Plays for a while, and tells how long the frames took. */
async function measure(name, page) {
  await page.keyboard.press("Space");
  const ticks = async () => Number(await page.inputValue("#scrub"));
  const first = await ticks();
  const times = await page.evaluate(async (seconds) => {
    const frames = [await new Promise(requestAnimationFrame)];
    while (frames.at(-1) - frames[0] < 1000 * seconds) frames.push(await new Promise(requestAnimationFrame));
    return frames.slice(1).map((time, i) => time - frames[i]);
  }, SECONDS);
  const pace = ((await ticks()) - first) / SECONDS;
  await page.keyboard.press("Space");
  const slow = times.toSorted((a, b) => a - b)[Math.floor(0.95 * times.length)];
  const rate = (times.length / SECONDS).toFixed(0);
  console.log(
    `${name}: ${rate} frames a second, 95% within ${slow.toFixed(0)} ms, ${pace.toFixed(0)} ticks a second`,
  );
}

const file = join(foeman(["run", "scene.toml", "--html", "page.html"], horde()), "page.html");
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const start = performance.now();
await page.goto(`${pathToFileURL(file).href}#tick=300`);
await page.waitForSelector("#message", { state: "hidden" });
const [megabytes, seconds] = [statSync(file).size / 1e6, (performance.now() - start) / 1000];
console.log(`The page has ${megabytes.toFixed(1)} MB, and opens in ${seconds.toFixed(1)} s`);
await measure("Replay", page);
await page.evaluate(() => (location.hash = "agent=orc500"));
await measure("With an agent selected", page);

const server = await serve({ after: (stop) => process.on("exit", stop) }, horde());
await page.goto(server.url);
await page.waitForSelector("#message", { state: "hidden" });
await measure("Live", page);
await browser.close();
server.stop();
