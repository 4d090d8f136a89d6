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
  const [first, before] = [await ticks(), await busy()];
  const times = await page.evaluate(async (seconds) => {
    const frames = [await new Promise(requestAnimationFrame)];
    while (frames.at(-1) - frames[0] < 1000 * seconds) frames.push(await new Promise(requestAnimationFrame));
    return frames.slice(1).map((time, i) => time - frames[i]);
  }, SECONDS);
  const pace = ((await ticks()) - first) / SECONDS;
  const cost = (1000 * ((await busy()) - before)) / times.length;
  await page.keyboard.press("Space");
  const rate = (times.length / SECONDS).toFixed(0);
  console.log(
    `${name}: ${rate} frames a second, ${cost.toFixed(1)} ms of work each, ${pace.toFixed(0)} ticks a second`,
  );
}

const file = join(foeman(["run", "scene.toml", "--html", "page.html"], horde()), "page.html");
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
/** Seconds of processor time that the page's thread has spent, which other programs do not add to. */
async function busy() {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration").value;
}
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
