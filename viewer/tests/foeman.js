/** Pages made by the real `foeman` command. */

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** The binary in $FOEMAN, or else the one that Cargo builds from this checkout. */
function findBinary() {
  if (process.env.FOEMAN) return process.env.FOEMAN;
  const messages = execFileSync("cargo", ["build", "--quiet", "--workspace", "--message-format", "json"], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const artifacts = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return artifacts.find(({ target, executable }) => executable && target.name === "foeman").executable;
}

const binary = findBinary();
const scratch = mkdtempSync(join(tmpdir(), "foeman-viewer-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Runs `foeman` in a new folder that holds these files, and returns the folder. */
export function foeman(args, files = {}, expectedStatus = 0) {
  const folder = folderWith(files);
  const { status, stderr } = spawnSync(binary, args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  assert.equal(status, expectedStatus, stderr);
  return folder;
}

/** Serves `scene.toml` live for the length of one test. */
export async function serve(test, files) {
  const folder = folderWith(files);
  const server = spawn(binary, ["play", "scene.toml"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  return {
    url,
    stop: () => server.kill(),
    save: (name, text) => writeFileSync(join(folder, name), text),
    read: (name) => readFileSync(join(folder, name), "utf8"),
  };
}

/** Plays `scene.toml`. Beside the page, it returns the logs that the page must agree with. */
export function play(files) {
  const outputs = [
    "--html",
    "page.html",
    "--poses",
    "poses.csv",
    "--events",
    "events.jsonl",
    "--record",
    "run.rec",
  ];
  const folder = foeman(["run", "scene.toml", ...outputs], files);
  const lines = (name) => readFileSync(join(folder, name), "utf8").split(/\r?\n/).filter(Boolean);
  return {
    page: join(folder, "page.html"),
    events: lines("events.jsonl").map((line) => JSON.parse(line)),
    /** What `foeman why` answers to these options. */
    why: (...options) =>
      JSON.parse(
        execFileSync(binary, ["why", "run.rec", "--json", ...options], { cwd: folder, encoding: "utf8" }),
      ),
    pose(agent, tick) {
      const row = lines("poses.csv")
        .find((line) => line.startsWith(`${tick},${agent},`))
        .split(",");
      const [x, y, z, facingX, facingZ] = row.slice(2, 7).map(Number);
      return { at: [x, z], y, facing: [facingX, facingZ], behavior: row[7] };
    },
  };
}
