import type { Frame } from "./frame";
import { Rank } from "./labels";
import { diamond, setInk } from "./pen";
import { THEME } from "./theme";

/** A diamond round each body, or place, for as long as a finding about it lasts. */
export function drawFindings({ context, view, tick, labels }: Frame): void {
  setInk(context, { color: THEME.finding, width: 2 });
  for (const { kind, from, to, actor, at } of view.run.findings) {
    if (tick < from || tick >= to + 1) continue;
    const pose = actor?.poseAt(tick) ?? at;
    if (!pose || !view.shows(pose)) continue;
    const [anchor, reach] = [view.camera.toPixel(pose), 1.5 * (actor ? view.radiusInPixels(actor) : 0) + 10];
    diamond(context, anchor, reach);
    context.stroke();
    labels.add({ lines: [[kind, THEME.finding]], anchor, clearance: reach, rank: Rank.Group });
  }
}
