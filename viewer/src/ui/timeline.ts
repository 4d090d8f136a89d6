import { valueAt } from "../data/changes";
import { isNotable } from "../data/events";
import { type Context, line, prepare, setInk } from "../draw/pen";
import { SMALL_FONT, THEME } from "../draw/theme";
import type { Pixel } from "../view/camera";
import type { View } from "../view/view";
import { byId, changeDetector, type Refresh } from "./dom";

const COLUMN_PIXELS = 2;
const MARK_PIXELS = 5;
/** The lane of the behaviors, at the bottom, if intensities share the picture. */
const BEHAVIOR_PIXELS = 20;
/** A live game redraws that lane often, so in a crowd it takes a sample of this many bodies. */
const MOST_COUNTED = 200;

/** One lane of the picture; `ticks` has the tick of each column that the run has reached. */
interface Lane {
  context: Context;
  view: View;
  ticks: number[];
  x: (tick: number) => number;
  height: number;
}

/**
 * The picture behind the scrubber: marks for findings, deaths and troubles, the intensity, and how
 * many bodies are at each activity.
 */
export function timeline(view: View): Refresh {
  const { run, playback, span } = view;
  const canvas = byId("history", HTMLCanvasElement);
  const hasChanged = changeDetector();
  return () => {
    const { clientWidth: width, clientHeight: height } = canvas;
    // While a live game runs, once a second is enough.
    const extent = playback.playing ? Math.floor(run.lastTick / run.tickRate) : run.lastTick;
    if (!hasChanged(width, height, extent, span.from, span.to)) return;

    const ticks = Array.from({ length: Math.ceil(width / COLUMN_PIXELS) }, (_, i) =>
      span.tickAt((i * COLUMN_PIXELS) / width),
    ).filter((tick) => tick <= run.lastTick);
    const x = (tick: number): number => Math.floor(span.shareOf(tick) * (width - 2));
    const lane = { context: prepare(canvas, width, height), view, ticks, x, height };
    for (const draw of [drawActivities, drawIntensities, drawMarks]) draw(lane);
  };
}

function drawActivities({ context, view: { run, activities }, ticks, height }: Lane): void {
  const every = Math.ceil(run.tracks.length / MOST_COUNTED);
  const tracks = run.tracks.filter((_, i) => !run.isLive || i % every === 0);
  const columns = ticks.map((tick) => activities.count(tracks, tick));
  const most = Math.max(1, ...columns.map((counts) => [...counts.values()].reduce((a, b) => a + b, 0)));
  const room = run.intensities.histories.size > 0 ? BEHAVIOR_PIXELS : height - MARK_PIXELS - 2;
  context.globalAlpha = 0.65;
  columns.forEach((counts, i) => {
    let top = height;
    for (const [{ color }, count] of counts) {
      const rise = (count / most) * room;
      top -= rise;
      context.fillStyle = color;
      context.fillRect(i * COLUMN_PIXELS, top, COLUMN_PIXELS, rise);
    }
  });
}

/** A curve for each player, and the names of the pacing's stages along the first. */
function drawIntensities({ context, view: { run }, ticks, height }: Lane): void {
  const [top, bottom] = [MARK_PIXELS + 2, height - BEHAVIOR_PIXELS - 3];
  const curves = [...run.intensities.histories.values()].map((changes) =>
    ticks.map((tick) => valueAt(changes, tick)),
  );
  for (const curve of curves) {
    const pixels = curve.map((now, i): Pixel => [
      i * COLUMN_PIXELS,
      bottom - ((now?.percent ?? 0) / 100) * (bottom - top),
    ]);
    setInk(context, { color: THEME.intensity, width: 1.5 });
    line(context, ...pixels);
    context.lineTo((pixels.length - 1) * COLUMN_PIXELS, bottom);
    context.lineTo(0, bottom);
    context.globalAlpha = 0.15;
    context.fill();
  }

  const stages = curves[0]?.map((now) => now?.stage ?? "") ?? [];
  const starts = stages.flatMap((stage, i) => (stage === stages[i - 1] ? [] : [i]));
  context.font = SMALL_FONT;
  starts.forEach((start, i) => {
    const [stage, left] = [stages[start] ?? "", start * COLUMN_PIXELS];
    const room = ((starts[i + 1] ?? stages.length) - start) * COLUMN_PIXELS;
    setInk(context, { color: THEME.quiet, alpha: 0.3 });
    context.fillRect(left, top, 1, bottom - top);
    context.globalAlpha = 1;
    if (context.measureText(stage).width + 6 < room) context.fillText(stage, left + 4, top + 8);
  });
}

function drawMarks({ context, view: { run }, x }: Lane): void {
  setInk(context, { color: THEME.finding });
  for (const { from, to } of run.findings) {
    context.fillRect(x(from), 0, Math.max(x(to) - x(from), 3), MARK_PIXELS);
  }
  for (const event of run.events) {
    if (!isNotable(event)) continue;
    context.fillStyle = event.kind === "death" ? THEME.blow : THEME.waiting;
    context.fillRect(x(event.tick), 0, 2, MARK_PIXELS);
  }
}
