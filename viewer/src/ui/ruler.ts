import { clamp } from "../data/geometry";
import { prepare, setInk } from "../draw/pen";
import { SMALL_FONT, THEME } from "../draw/theme";
import { formatLength, roundStep } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, onDrag, type Refresh, wheelPixels } from "./dom";

export const TIME_ZOOM_STEP = 2;
const ZOOM_FOR_EACH_WHEEL_PIXEL = 0.003;
const LEAST_LABEL_PIXELS = 56;
const LEAST_STAGE_PIXELS = 120;

/** The time ruler and its zoom, the line of the moment, and the handle that sizes the tracks. */
export function ruler(view: View): Refresh {
  const { span, playback } = view;
  const [canvas, tracks, playhead] = [
    byId("times", HTMLCanvasElement),
    byId("tracks", HTMLElement),
    byId("playhead", HTMLElement),
  ];
  const [closer, further] = [byId("time-in", HTMLButtonElement), byId("time-out", HTMLButtonElement)];
  closer.onclick = () => span.zoom(TIME_ZOOM_STEP, playback.tick);
  further.onclick = () => span.zoom(1 / TIME_ZOOM_STEP, playback.tick);
  tracks.addEventListener("wheel", (event) => turnWheel(view, event, canvas), { passive: false });
  onDrag(byId("splitter", HTMLElement), ({ clientY }) => {
    const { top, bottom } = tracks.getBoundingClientRect();
    const most = tracks.clientHeight + view.camera.height - LEAST_STAGE_PIXELS;
    if (Math.abs(clientY - top) > 1) tracks.style.height = `${clamp(bottom - clientY, 0, most)}px`;
  });
  const [hasMoved, hasChanged] = [changeDetector(), changeDetector()];
  hasMoved(playback.tick);

  return () => {
    if (hasMoved(playback.tick)) span.reveal(playback.tick);
    const [width, share] = [canvas.clientWidth, span.shareOf(playback.tick)];
    playhead.hidden = share < 0 || share > 1;
    playhead.style.translate = `${share * width}px`;
    further.disabled = !span.isZoomed;
    if (hasChanged(span.from, span.to, width)) draw(view, canvas);
  };
}

/** Over the ruler the wheel zooms. Over the tracks it scrolls, unless Ctrl is held. Sideways, it pans. */
function turnWheel({ span }: View, event: WheelEvent, canvas: HTMLElement): void {
  const { left, width } = canvas.getBoundingClientRect();
  const [across, down] = wheelPixels(event);
  const isOnRuler = event.target instanceof Element && event.target.closest("#timeline");
  if (event.shiftKey || Math.abs(across) > Math.abs(down)) span.shift((across || down) / width);
  else if (isOnRuler || event.ctrlKey)
    span.zoom(Math.exp(-down * ZOOM_FOR_EACH_WHEEL_PIXEL), span.tickAt((event.clientX - left) / width));
  else return;
  event.preventDefault();
}

function draw({ span, run: { tickRate } }: View, canvas: HTMLCanvasElement): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = prepare(canvas, width, height);
  const step = roundStep((LEAST_LABEL_PIXELS / Math.max(width, 1)) * (span.length / tickRate));
  const MARKS_IN_A_STEP = 5;
  const ticksInAMark = (step * tickRate) / MARKS_IN_A_STEP;
  context.font = SMALL_FONT;
  for (let mark = Math.ceil(span.from / ticksInAMark); mark * ticksInAMark <= span.to; mark++) {
    const [x, isNamed] = [
      Math.floor(span.shareOf(mark * ticksInAMark) * width),
      mark % MARKS_IN_A_STEP === 0,
    ];
    setInk(context, { color: THEME.quiet, alpha: isNamed ? 0.9 : 0.4 });
    context.fillRect(x, isNamed ? 3 : height - 3, 1, height);
    if (isNamed) context.fillText(`${formatLength((mark * step) / MARKS_IN_A_STEP, step)} s`, x + 4, 11);
  }
}
