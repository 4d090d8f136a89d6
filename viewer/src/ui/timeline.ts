import { isNotable } from "../data/events";
import type { Track } from "../data/track";
import { prepare } from "../draw/pen";
import { THEME } from "../draw/theme";
import type { View } from "../view/view";
import { byId, type Refresh } from "./dom";

const COLUMN_PIXELS = 2;
const MARK_PIXELS = 7;

/**
 * The picture behind the scrubber: how many bodies are at each activity, with marks for deaths and
 * troubles. While a body is selected it shows that body alone.
 */
export function timeline(view: View): Refresh {
  const canvas = byId("history", HTMLCanvasElement);
  let drawn: [Track | undefined, number] | undefined;
  return () => {
    const width = canvas.clientWidth;
    if (drawn?.[0] === view.selected && drawn?.[1] === width) return;
    drawn = [view.selected, width];
    draw(view, canvas);
  };
}

function draw({ run, activities, selected }: View, canvas: HTMLCanvasElement): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = prepare(canvas, width, height);
  const tracks = selected ? [selected] : run.tracks;
  const columns = Array.from({ length: Math.ceil(width / COLUMN_PIXELS) }, (_, i) =>
    activities.count(tracks, ((i * COLUMN_PIXELS) / width) * run.lastTick),
  );
  const most = Math.max(1, ...columns.map((counts) => [...counts.values()].reduce((a, b) => a + b, 0)));

  context.globalAlpha = 0.65;
  columns.forEach((counts, i) => {
    let top = height;
    for (const [{ color }, count] of counts) {
      const rise = (count / most) * (height - MARK_PIXELS - 2);
      top -= rise;
      context.fillStyle = color;
      context.fillRect(i * COLUMN_PIXELS, top, COLUMN_PIXELS, rise);
    }
  });

  context.globalAlpha = 1;
  for (const event of run.events) {
    if (!isNotable(event) || (selected && event.actor !== selected)) continue;
    context.fillStyle = event.kind === "death" ? THEME.blow : THEME.waiting;
    context.fillRect(Math.floor((event.tick / run.lastTick) * (width - 2)), 0, 2, MARK_PIXELS);
  }
}
