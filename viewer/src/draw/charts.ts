/** The small charts beside an agent's reasons. */

import { type Decision, standing } from "../data/decisions";
import { clamp } from "../data/geometry";
import type { Response } from "../data/response";
import type { Activities } from "../view/activities";
import type { Pixel } from "../view/camera";
import { formatValue } from "../view/format";
import { type Context, disc, line, prepare, setInk } from "./pen";
import { SMALL_FONT, THEME } from "./theme";

const PADDING_PIXELS = 5;
const AXIS_PIXELS = 13;
/** Inputs such as the time since something that never happened are at least this, and off the scale. */
const NEVER = 1e9;

/** Each behavior's best score over the ticks `from` to `to`, with a line at the present. */
export function drawScores(
  canvas: HTMLCanvasElement,
  decisions: readonly Decision[],
  { from, now, to, end }: { from: number; now: number; to: number; end: number },
  activities: Activities,
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = prepare(canvas, width, height);
  const options = decisions.flatMap((decision) => decision.options);
  const top = options.reduce((most, option) => Math.max(most, standing(option)), Number.MIN_VALUE);
  const x = (tick: number): number => ((tick - from) / (to - from)) * width;
  const y = (score: number): number =>
    height - PADDING_PIXELS - (score / top) * (height - 2 * PADDING_PIXELS);
  for (const name of new Set(options.map((option) => option.behavior))) {
    const steps = decisions.flatMap((decision, i): Pixel[] => {
      const best = Math.max(0, ...decision.options.filter(({ behavior }) => behavior === name).map(standing));
      return [
        [x(decision.tick), y(best)],
        [x(decisions[i + 1]?.tick ?? end), y(best)],
      ];
    });
    setInk(context, { color: activities.named(name).color, width: 1.5 });
    line(context, ...steps);
  }
  setInk(context, { color: THEME.selection, alpha: 0.6 });
  line(context, [x(now), 0], [x(now), height]);
}

/** A formula's value against its input, with a dot where it stands now. */
export function drawResponse(
  canvas: HTMLCanvasElement,
  { input, points, isCurve }: Response,
  now: Pixel,
  color: string,
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = prepare(canvas, width, height);
  const inputs = [...points, now].map(([x]) => x).filter((x) => Math.abs(x) < NEVER);
  const [low, high] = [Math.min(...inputs), Math.max(...inputs)];
  const place = ([x, y]: Pixel): Pixel => [
    PADDING_PIXELS + clamp((x - low) / (high - low || 1), 0, 1) * (width - 2 * PADDING_PIXELS),
    PADDING_PIXELS + (1 - y) * (height - PADDING_PIXELS - AXIS_PIXELS - 2),
  ];
  setInk(context, { color, width: 1.5, alpha: 0.8 });
  if (isCurve) line(context, ...points.map(place));
  else for (const point of points) disc(context, place(point), 1.2);
  setInk(context, { color: THEME.selection });
  disc(context, place(now), 3);
  labelAxis(context, [formatValue(low), input, formatValue(high)], width, height);
}

function labelAxis(context: Context, texts: string[], width: number, height: number): void {
  setInk(context, { color: THEME.quiet });
  context.font = SMALL_FONT;
  (["left", "center", "right"] as const).forEach((side, i) => {
    context.textAlign = side;
    context.fillText(texts[i] ?? "", PADDING_PIXELS + (i * (width - 2 * PADDING_PIXELS)) / 2, height - 3);
  });
}
