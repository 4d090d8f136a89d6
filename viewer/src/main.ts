import { unpack } from "./data/packed";
import { Run } from "./data/run";
import { Driver } from "./live/driver";
import { Link, LinkError, NEWS_EVENT } from "./live/link";
import { live } from "./live/live";
import { address } from "./ui/address";
import { director } from "./ui/director";
import { byId, type Refresh, setText } from "./ui/dom";
import { findings } from "./ui/findings";
import { inspector } from "./ui/inspector";
import { listenToKeyboard } from "./ui/keyboard";
import { legend } from "./ui/legend";
import { log } from "./ui/log";
import { listenToPointer } from "./ui/pointer";
import { reasons } from "./ui/reasons";
import { stage } from "./ui/stage";
import { showSummary } from "./ui/summary";
import { timeline } from "./ui/timeline";
import { toolbar } from "./ui/toolbar";
import { transport } from "./ui/transport";
import { View } from "./view/view";

/** After any of these, the view may have changed. */
const INPUTS = [
  "click",
  "hashchange",
  "input",
  "keydown",
  "pointermove",
  "pointerout",
  "pointerup",
  "resize",
  "wheel",
  NEWS_EVENT,
];
/** Time spent in a hidden tab is not played. */
const LONGEST_FRAME_SECONDS = 0.25;

/** What stands in the place of the run when the page comes from `foeman play`. */
const LIVE = "@LIVE@";

const PARTS = [timeline, toolbar, transport, inspector, reasons, findings, director, legend, log, stage];

/** `source` is the part that says which moment to show. */
function show(run: Run, source: (view: View) => Refresh): void {
  const view = new View(run);
  document.body.classList.toggle("still", !run.isLive && run.tracks.length === 0 && run.lastTick === 0);
  if (!run.isLive && !matchMedia("(prefers-reduced-motion: reduce)").matches) view.playback.toggle();
  showSummary(run);
  listenToPointer(view);
  listenToKeyboard(view);
  const element = byId("stage", HTMLElement);
  const measure: Refresh = () => view.camera.resize(element.clientWidth, element.clientHeight);
  measure();
  animate(view, [measure, ...[source, ...PARTS].map((part) => part(view))]);
}

/** Draws after each input and while the run plays; a paused page costs nothing. */
function animate(view: View, parts: Refresh[]): void {
  let [requested, before]: [boolean, number | undefined] = [false, undefined];
  const draw = (now: number): void => {
    requested = false;
    view.advance(Math.min(Math.max(now - (before ?? now), 0) / 1000, LONGEST_FRAME_SECONDS));
    for (const refresh of parts) refresh();
    before = view.playback.playing ? now : undefined;
    if (view.playback.playing) request();
  };
  const request = (): void => {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  };
  for (const input of INPUTS) addEventListener(input, request);
  draw(performance.now());
}

const message = byId("message", HTMLElement);
try {
  const { text } = byId("run", HTMLScriptElement);
  if (text === LIVE) {
    const link = await Link.join();
    show(link.run, (view) => live(view, link, new Driver(view)));
  } else {
    show(new Run(await unpack(text)), address);
  }
  message.hidden = true;
} catch (error) {
  document.body.classList.add("still");
  setText(
    message,
    error instanceof LinkError
      ? error.message
      : `This replay cannot be shown. The file may be cut short, or the browser too old. (${String(error)})`,
  );
}
