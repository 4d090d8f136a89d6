/** The names of floors that are shown side by side, and the heights of level ground. */

import { valueAt } from "../data/changes";
import type { Ground } from "../data/ground";
import { holds } from "../data/storeys";
import { formatValue } from "../view/format";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { setInk } from "./pen";
import { TITLE_FONT, THEME } from "./theme";

/** Ground that is smaller than this on the stage has no room for its height. */
const LEAST_TERRACE_PIXELS = 24;

export function drawHeights(frame: Frame): void {
  const { context, view, tick } = frame;
  const [{ camera, run }, ground] = [view, valueAt(view.run.grounds, tick)];
  if (ground && ground.box.size.y > 0 && view.layers.labels) nameTerraces(frame, ground);
  if (camera.panels.length < 2) return;
  setInk(context, { color: THEME.text });
  context.font = TITLE_FONT;
  camera.panels.forEach((panel, i) => {
    const [x, y] = camera.toPixelIn(panel, run.box.low);
    context.fillText(`Floor ${i + 1}`, x, y - 6);
  });
}

function nameTerraces({ view: { camera, storey }, labels }: Frame, ground: Ground): void {
  for (const { at, breadth } of ground.terraces) {
    if (!holds(storey, at.y) || breadth * camera.scale < LEAST_TERRACE_PIXELS) continue;
    const text = `▲ ${formatValue(at.y)}`;
    labels.add({ lines: [[text, THEME.quiet]], anchor: camera.toPixel(at), clearance: 0, rank: Rank.Prop });
  }
}
