import { unpack } from "./data/packed";
import { Run } from "./data/run";
import { address } from "./ui/address";
import { byId, type Refresh, setText } from "./ui/dom";
import { inspector } from "./ui/inspector";
import { listenToKeyboard } from "./ui/keyboard";
import { legend } from "./ui/legend";
import { log } from "./ui/log";
import { listenToPointer } from "./ui/pointer";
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
];
/** Time spent in a hidden tab is not played. */
const LONGEST_FRAME_SECONDS = 0.25;

function show(run: Run): void {
  const view = new View(run);
  document.body.classList.toggle("still", run.tracks.length === 0 && run.lastTick === 0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) view.playback.toggle();
  showSummary(run);
  listenToPointer(view);
  listenToKeyboard(view);
  const element = byId("stage", HTMLElement);
  const measure: Refresh = () => view.camera.resize(element.clientWidth, element.clientHeight);
  measure();
  animate(view, [
    measure,
    ...[timeline, address, toolbar, transport, inspector, legend, log, stage].map((part) => part(view)),
  ]);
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
  show(new Run(await unpack(byId("run", HTMLScriptElement).text)));
  message.hidden = true;
} catch (error) {
  document.body.classList.add("still");
  setText(
    message,
    `This replay cannot be shown. The file may be cut short, or the browser too old. (${String(error)})`,
  );
}
