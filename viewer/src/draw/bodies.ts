import type { Body } from "../data/run";
import type { Pixel } from "../view/camera";
import { formatLength } from "../view/format";
import type { Frame } from "./frame";
import { type Label, Rank } from "./labels";
import { type Context, disc, line, ring, setInk, towards, trace } from "./pen";
import { THEME } from "./theme";

/** Below this radius a body has no room for its health, and gets a nose in place of an arrow. */
const DETAIL_FROM_PIXELS = 5;
/** With more bodies than this in view, only the watched and the players are named. */
const MOST_NAMED = 150;
/** A flyer's shadow falls this far to the side for each unit of its altitude. */
const SHADOW_SLANT = 0.3;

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
    drawBody(context, centre, radius, pose.facing, color);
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
        clearance: radius + (watched.has(track) ? 4 : 1),
        rank,
      });
    }
  }
}

function drawBody(context: Context, centre: Pixel, radius: number, facing: number, color: string): void {
  setInk(context, { color, width: 1 });
  disc(context, centre, radius);
  if (radius < DETAIL_FROM_PIXELS) {
    line(context, centre, towards(centre, facing, radius + 3));
    return;
  }
  const corner = (angle: number, share: number): Pixel => towards(centre, facing + angle, share * radius);
  context.fillStyle = THEME.void;
  trace(context, [corner(0, 0.9), corner(2.1, 0.6), corner(0, -0.05), corner(-2.1, 0.6)]);
  context.fill();
}

/** From the side, a walker is a box about its middle. A flyer is no higher than its radius. */
function drawTrunk(context: Context, [x, y]: Pixel, radius: number, height: number, color: string): void {
  if (height <= 1.01 * radius) return;
  setInk(context, { color, alpha: 0.6 });
  context.fillRect(x - radius, y - height / 2, 2 * radius, height);
}

function drawFlight(context: Context, centre: Pixel, radius: number, altitude: number, color: string): void {
  const shadow = towards(centre, Math.PI / 3, altitude * SHADOW_SLANT);
  setInk(context, { color: THEME.shadow });
  disc(context, shadow, radius);
  setInk(context, { color, alpha: 0.45 });
  line(context, centre, shadow);
}

function drawHealth(context: Context, centre: Pixel, radius: number, share: number): void {
  setInk(context, { color: THEME.void, width: 2, alpha: 0.7 });
  ring(context, centre, radius + 2.5);
  setInk(context, { color: share > 1 / 3 ? THEME.health : THEME.blow, width: 2 });
  ring(context, centre, radius + 2.5, share);
}

function caption({ view, watched }: Frame, { track, pose, state }: Body, color: string): Label["lines"] {
  const { name, radius, isPlayer } = track.actor;
  const lines: Label["lines"] = [];
  // Among many, what a body does matters more than which one it is.
  if (watched.has(track) || isPlayer || !state.behavior) lines.push([name, THEME.text]);
  const altitude = pose.altitude > 0 ? `↑${formatLength(pose.altitude, radius / 2)}` : "";
  const doing = [state.behavior, altitude].filter(Boolean).join(" ");
  if (doing) lines.push([doing, color]);
  if (state.status) lines.push([view.run.statusOf(state), THEME.waiting]);
  return lines;
}
