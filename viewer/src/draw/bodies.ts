import type { Body } from "../data/run";
import type { Pixel } from "../view/camera";
import { formatLength } from "../view/format";
import type { Frame } from "./frame";
import { type Label, Rank } from "./labels";
import { type Context, disc, line, ring, setInk, towards } from "./pen";
import { DETAIL_FROM_PIXELS, drawShape } from "./shapes";
import { THEME } from "./theme";

/** With more bodies than this in view, only the watched and the players are named. */
const MOST_NAMED = 150;
const MOST_WITH_STATUS = 12;
/** A flyer's shadow falls this far to the side for each unit of its altitude. */
const SHADOW_SLANT = 0.3;
const MOST_SHADOW_RADII = 4;
const HEALTH_PIXELS = 2.5;

export function drawBodies(frame: Frame): void {
  const { context, view, labels, watched } = frame;
  const seen = frame.bodies
    .map((body) => ({
      body,
      centre: view.camera.toPixel(body.pose),
      radius: view.radiusInPixels(body.track),
    }))
    .filter(({ centre, radius }) => view.camera.sees(centre, 2 * radius));
  const named = view.layers.labels && seen.length <= MOST_NAMED;

  for (const { body, centre, radius } of seen) {
    const { track, pose, state } = body;
    const { color } = view.activities.of(track, state);
    if (pose.altitude > 0) drawFlight(context, centre, radius, pose.altitude * view.camera.scale, color);
    if (view.run.isSideView)
      drawTrunk(context, centre, radius, track.actor.height * view.camera.scale, color);
    drawShape(context, view.kinds.shapeOf(track.actor), [centre, radius], pose.facing, color);
    if (state.status) {
      setInk(context, { color: THEME.waiting, width: Math.min(radius / 3, 2) });
      ring(context, centre, radius);
    }
    if (state.health !== null && state.health < 100 && radius >= DETAIL_FROM_PIXELS) {
      drawHealth(context, centre, radius, state.health / 100);
    }
    if (watched.has(track)) {
      setInk(context, { color: THEME.selection, width: 1.5, alpha: track === view.selected ? 1 : 0.5 });
      ring(context, centre, radius + 6);
    }

    if (named) labels.keepClear(centre, radius);
    const rank = watched.has(track) ? Rank.Watched : track.actor.isPlayer ? Rank.Player : Rank.Body;
    if (named || rank === Rank.Watched || (rank === Rank.Player && view.layers.labels)) {
      labels.add({
        lines: caption(frame, body, color),
        anchor: centre,
        clearance: 1.15 * radius + (watched.has(track) ? 4 : 2),
        rank,
        isShared: rank === Rank.Body,
      });
    }
  }
}

/** From the side, a walker is a box about its middle. A flyer is no higher than its radius. */
function drawTrunk(context: Context, [x, y]: Pixel, radius: number, height: number, color: string): void {
  if (height <= 1.01 * radius) return;
  setInk(context, { color, alpha: 0.6 });
  context.fillRect(x - radius, y - height / 2, 2 * radius, height);
}

export function drawFlight(
  context: Context,
  centre: Pixel,
  radius: number,
  altitude: number,
  color: string,
): void {
  const shadow = towards(centre, Math.PI / 3, Math.min(altitude * SHADOW_SLANT, MOST_SHADOW_RADII * radius));
  setInk(context, { color: THEME.shadow });
  disc(context, shadow, 0.7 * radius);
  setInk(context, { color, alpha: 0.45 });
  line(context, centre, shadow);
}

export function drawHealth(context: Context, [x, y]: Pixel, radius: number, share: number): void {
  const [width, top] = [Math.max(1.8 * radius, 16), y + 1.15 * radius + 2];
  setInk(context, { color: THEME.void, alpha: 0.8 });
  context.fillRect(x - width / 2 - 1, top - 1, width + 2, HEALTH_PIXELS + 2);
  setInk(context, { color: share > 1 / 3 ? THEME.health : THEME.blow });
  context.fillRect(x - width / 2, top, width * share, HEALTH_PIXELS);
}

function caption(
  { view, watched, bodies }: Frame,
  { track, pose, state }: Body,
  color: string,
): Label["lines"] {
  const { name, radius, isPlayer } = track.actor;
  const lines: Label["lines"] = [];
  // Among many, what a body does matters more than which one it is.
  if (watched.has(track) || isPlayer || !state.behavior) lines.push([name, THEME.text]);
  const altitude = pose.altitude > 0 ? `↑${formatLength(pose.altitude, radius / 2)}` : "";
  if (state.behavior || altitude) lines.push([[state.behavior, altitude].filter(Boolean).join(" "), color]);
  // The amber rim says as much of each of many.
  if (state.status && (watched.has(track) || bodies.length <= MOST_WITH_STATUS))
    lines.push([view.run.statusOf(state), THEME.waiting]);
  return lines;
}
