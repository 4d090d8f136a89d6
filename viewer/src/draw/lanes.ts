/** One body's tracks under the ruler: what it did, and what befell it. */

import { type Changes, countUntil } from "../data/changes";
import { describe, happenedBy, type RunEvent } from "../data/events";
import type { State, Track } from "../data/track";
import type { Pixel } from "../view/camera";
import { formatLength } from "../view/format";
import type { View } from "../view/view";
import { type Context, cross, diamond, disc, line, prepare, setInk } from "./pen";
import { SMALL_FONT, THEME } from "./theme";

export const LANE_PIXELS = 18;
/** A mark is under the mouse from this far. */
const MARK_REACH_PIXELS = 4;
/** A bar with room for fewer letters has none. */
const LEAST_LETTERS = 3;
const CURVE_STEP_PIXELS = 2;

/** A stretch of a lane, for as long as something is so. */
interface Bar {
  text: string;
  color: string;
}

export interface Lane {
  name: string;
  bars?: Changes<Bar | undefined>;
  /** A quantity over time, and its text. */
  curve?: { at: (tick: number) => number | undefined; color: string; text: (value: number) => string };
}

interface Canvas {
  context: Context;
  view: View;
  track: Track;
  width: number;
  x: (tick: number) => number;
}

/** Any body has a lane of behaviors and events. The selected one has all that has something to show. */
export function lanesOf(view: View, track: Track): Lane[] {
  const { run, activities } = view;
  const barsOf = (bar: (state: State) => Bar | undefined): Changes<Bar | undefined> =>
    track.states.map(([tick, state]) => [tick, state ? bar(state) : undefined]);
  const doing = barsOf((state) => {
    const { name, color } = activities.of(track, state);
    return track.actor.isPlayer ? { text: "", color: THEME.rim } : { text: name, color };
  });
  if (track !== view.selected) return [{ name: "", bars: doing }];

  const named = (text: string | undefined, color: string): Bar | undefined =>
    text ? { text, color } : undefined;
  const { radius } = track.actor;
  const health = (tick: number): number | undefined => track.stateAt(tick)?.health ?? undefined;
  const height = (tick: number): number | undefined => track.stateAt(tick) && run.placeOf(track, tick).y;
  const lanes: (Lane | false)[] = [
    {
      name: "step",
      bars: track.insights
        .steps()
        .map(([tick, step]) => [tick, named(step && `${step.number + 1}: ${step.kind}`, THEME.claim)]),
    },
    { name: "target", bars: barsOf(({ target }) => named(run.track(target)?.actor.name, THEME.quiet)) },
    { name: "status", bars: barsOf((state) => named(run.statusOf(state), THEME.waiting)) },
    track.states.some(([, state]) => (state?.health ?? 100) < 100) && {
      name: "health",
      curve: { at: health, color: THEME.health, text: (value) => `${value}%` },
    },
    (run.isSideView || track.box.size.y > radius / 2) && {
      name: "height",
      curve: { at: height, color: THEME.sight, text: (value) => formatLength(value, radius / 2) },
    },
  ];
  const filled = lanes
    .filter((lane) => lane !== false)
    .filter((it) => it.bars?.some(([, bar]) => bar) ?? true);
  return [{ name: "", bars: doing }, ...filled];
}

export function drawLanes(canvas: HTMLCanvasElement, view: View, track: Track, lanes: Lane[]): void {
  const width = canvas.clientWidth;
  const context = prepare(canvas, width, lanes.length * LANE_PIXELS);
  const on = { context, view, track, width, x: (tick: number) => view.span.shareOf(tick) * width };
  context.font = SMALL_FONT;
  context.textBaseline = "middle";
  lanes.forEach(({ bars, curve }, i) => {
    if (bars) drawBars(on, bars);
    if (curve) drawCurve(on, curve);
    if (i === 0) drawMarks(on);
    context.translate(0, LANE_PIXELS);
  });
}

/** What a lane shows at a tick, in words. */
export function tipOf(view: View, track: Track, lane: Lane, [tick, width]: [number, number]): string {
  const reach = (MARK_REACH_PIXELS * view.span.length) / width;
  const events = lane.name ? [] : eventsOf(view, track, tick - reach, tick + reach).slice(0, 3);
  const value = lane.curve?.at(tick);
  const bar = track.stateAt(tick) && lane.bars?.[countUntil(lane.bars, ([each]) => each, tick) - 1]?.[1];
  const now = value === undefined ? bar?.text : lane.curve?.text(value);
  return [now, ...events.map(describe)].filter(Boolean).join("\n");
}

function drawBars({ context, view: { span }, track, width, x }: Canvas, all: Changes<Bar | undefined>): void {
  const bars = all.filter(([, bar], i) => i === 0 || bar?.text !== all[i - 1]?.[1]?.text);
  bars.forEach(([from, bar], i) => {
    const to = bars[i + 1]?.[0] ?? track.lastTick + 1;
    if (!bar || to < span.from || from > span.to) return;
    const [left, right] = [Math.max(x(from), 0), Math.min(x(to), width)];
    setInk(context, { color: bar.color, alpha: bar.text ? 0.85 : 0.3 });
    context.fillRect(left, 2, Math.max(right - left - 1, 0.7), LANE_PIXELS - 4);
    const share = (right - left - 8) / context.measureText(bar.text).width;
    const kept = Math.floor(share * bar.text.length) - 1;
    if (share < 1 && kept < LEAST_LETTERS) return;
    setInk(context, { color: THEME.void });
    context.fillText(share < 1 ? `${bar.text.slice(0, kept)}…` : bar.text, left + 4, LANE_PIXELS / 2 + 0.5);
  });
}

function drawCurve({ context, view: { span }, width }: Canvas, curve: NonNullable<Lane["curve"]>): void {
  const samples: Pixel[] = [];
  for (let x = 0; x <= width; x += CURVE_STEP_PIXELS) {
    const value = curve.at(span.tickAt(x / width));
    if (value !== undefined) samples.push([x, value]);
  }
  const values = samples.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(...values)];
  const y = (value: number): number =>
    LANE_PIXELS - 2 - ((value - low) / (high - low || 1)) * (LANE_PIXELS - 4);
  setInk(context, { color: curve.color, width: 1.5 });
  line(context, ...samples.map(([x, value]): Pixel => [x, y(value)]));
  for (const end of [samples.at(-1), samples[0]]) if (end) context.lineTo(end[0], y(low));
  context.globalAlpha = 0.2;
  context.fill();
}

function drawMarks({ context, view, track, x }: Canvas): void {
  setInk(context, { color: THEME.finding });
  for (const { from, to, actor } of view.run.findings)
    if (actor === track) context.fillRect(x(from), 0, Math.max(x(to) - x(from), 3), 3);
  for (const event of eventsOf(view, track, view.span.from, view.span.to)) {
    const mark = markOf(event, track);
    if (mark) drawMark(context, mark, x(event.tick));
  }
}

export type Mark = "blow" | "wound" | "death" | "trouble" | "note";

function markOf({ kind, actor, amount }: RunEvent, track: Track): Mark | undefined {
  if (actor !== track) return kind === "hit" ? "wound" : undefined;
  if (kind === "hit" || kind === "miss" || kind === "attack") return "blow";
  if (kind === "death" || kind === "trouble") return kind;
  if (kind === "note" && amount !== null) return "wound";
  return kind === "windUp" || kind === "direction" ? undefined : "note";
}

export function drawMark(context: Context, mark: Mark, x: number): void {
  const middle: Pixel = [x, LANE_PIXELS / 2];
  const color = {
    blow: THEME.text,
    wound: THEME.blow,
    death: THEME.blow,
    trouble: THEME.waiting,
    note: THEME.text,
  };
  setInk(context, { color: color[mark], width: 2 });
  if (mark === "blow") context.fillRect(x - 1, 0, 2, 5);
  else if (mark === "wound") context.fillRect(x - 1, LANE_PIXELS - 5, 2, 5);
  else if (mark === "death") cross(context, middle, 4);
  else if (mark === "note") disc(context, [x, 2.5], 2.5);
  else {
    diamond(context, middle, 5);
    context.fill();
  }
}

function eventsOf({ run: { events } }: View, track: Track, from: number, to: number): RunEvent[] {
  return events
    .slice(happenedBy(events, from - 1), happenedBy(events, to))
    .filter((event) => (event.actor === track || event.other === track) && markOf(event, track));
}
