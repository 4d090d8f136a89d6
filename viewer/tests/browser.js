/** A browser, and a replay page as its user sees it: by its text and its pixels. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  assert.ok(found, "put chromium on PATH, or set CHROMIUM to the browser's path");
  return found;
}

/** Chromium or, if $FIREFOX gives its path, Firefox over WebDriver BiDi. */
export function launch() {
  // Playwright is held at 1.64: later ones send a command that Firefox 153 ESR does not have.
  if (process.env.FIREFOX)
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath: findChromium(), args });
}

export class Replay {
  /** Opens a file or an address for one test, which fails if the page throws or asks for any other file. */
  static async open(browser, test, file, hash = "#tick=0") {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(10_000);
    const [url, problems] = [URL.canParse(file) ? file : pathToFileURL(file).href, []];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => problems.push(dialog.message()));
    page.on(
      "request",
      (request) => request.url().startsWith(url.split("#")[0]) || problems.push(request.url()),
    );
    test.after(async () => {
      await page.close();
      assert.deepEqual(problems, []);
    });
    await page.goto(url + hash);
    await page.waitForFunction(
      () =>
        !document.getElementById("message").innerText.startsWith("Loading") ||
        document.getElementById("message").hidden,
    );
    return new Replay(page);
  }

  constructor(page) {
    this.page = page;
  }

  /** Waits until the last input has been drawn. */
  settle() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  async text(selector) {
    await this.settle();
    return this.page.textContent(selector);
  }

  async tick() {
    return Number((await this.text("#tick")).replace("tick ", ""));
  }

  /** Lets it play until some seconds of the run have passed, at 30 ticks a second. */
  async playFor(seconds) {
    const end = (await this.tick()) + 30 * seconds;
    await this.page.waitForFunction((tick) => document.getElementById("scrub").valueAsNumber >= tick, end);
  }

  /** The place that the panel gives for a body. */
  async placeOf(name) {
    await this.find(name);
    return (await this.rows("#details")).Position.split(", ").map(Number).toSpliced(1, 1);
  }

  async scrubTo(tick) {
    await this.page.fill("#scrub", String(tick));
    await this.settle();
  }

  /** Selects a body by name. */
  async find(name) {
    await this.page.fill("#find", name);
    await this.press("Enter");
  }

  /** Drags the mouse from one pixel of the window to another. */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 5 });
    await mouse.up();
    await this.settle();
  }

  /** The pixel of the window that lies at these shares of an element's width and height. */
  async pixelIn(selector, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [Math.round(x + across * width), Math.round(y + down * height)];
  }

  /** Whether all of an element can be seen, without scrolling. */
  isInView(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) =>
        element.contains(document.elementFromPoint((left + right) / 2, y)),
      );
    });
  }

  /** A list of terms and values, as an object. */
  async rows(selector) {
    await this.settle();
    const texts = await this.page.locator(`${selector} > *`).allTextContents();
    return Object.fromEntries(texts.flatMap((text, i) => (i % 2 ? [] : [[text, texts[i + 1]]])));
  }

  /** The place that the page shows for the mouse at this pixel of the window. */
  async groundAt([x, y]) {
    await this.page.mouse.move(x, y);
    return (await this.text("#cursor")).split(", ").map(Number);
  }

  /** A function from places to pixels of the window, worked out from two corners of the stage. */
  async projection() {
    const { x, y, width, height } = await this.page.locator("#stage").boundingBox();
    const corners = [
      [x + 2, y + 2],
      [x + width - 2, y + height - 2],
    ].map((corner) => corner.map(Math.round));
    const [low, high] = [await this.groundAt(corners[0]), await this.groundAt(corners[1])];
    return (place) =>
      place.map(
        (value, i) =>
          corners[0][i] + ((value - low[i]) / (high[i] - low[i])) * (corners[1][i] - corners[0][i]),
      );
  }

  /** Red, green, blue and alpha of a canvas ("ground" or "action") at a place in the level. */
  async colorAt(canvas, place) {
    const pixel = (await this.projection())(place);
    return this.page.locator(`#${canvas}`).evaluate((element, [x, y]) => {
      const { left, top } = element.getBoundingClientRect();
      return [...element.getContext("2d").getImageData(Math.floor(x - left), Math.floor(y - top), 1, 1).data];
    }, pixel);
  }

  /** How opaque the bodies' canvas is at each pixel from one place down to another. */
  async opacitiesDown(from, to) {
    const [[x, top], [, bottom]] = [from, to].map(await this.projection());
    return this.page.locator("#action").evaluate(
      (element, [x, y, height]) => {
        const { data } = element
          .getContext("2d")
          .getImageData(x, y - element.getBoundingClientRect().top, 1, height);
        return [...data].filter((_, i) => i % 4 === 3);
      },
      [x, top, bottom - top],
    );
  }

  /** How many pixels of a canvas have about this colour, given as "#rrggbb". */
  async count(selector, color) {
    await this.settle();
    const wanted = color.match(/\w\w/g).map((part) => Number.parseInt(part, 16));
    return this.page.locator(selector).evaluate((element, wanted) => {
      const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
      let count = 0;
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] > 100 && wanted.every((part, j) => Math.abs(data[i + j] - part) < 12)) count++;
      }
      return count;
    }, wanted);
  }

  async isPainted(canvas, place) {
    return (await this.colorAt(canvas, place))[3] > 250;
  }
}
