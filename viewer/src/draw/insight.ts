/** What the selected agent senses, the way that it means to go, and the ground that it holds. */

import type { Insight } from "../data/insights";
import type { Body } from "../data/run";
import type { Place } from "../view/camera";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { cross, disc, line, ring, setInk } from "./pen";
import { THEME } from "./theme";

export function drawInsight(frame: Frame): void {
  const { view, bodies, tick } = frame;
  const body = bodies.find(({ track }) => track === view.selected);
  if (!body || !view.layers.senses) return;
  const insight = body.track.insights.at(tick);
  for (const draw of [drawSight, drawClaims, drawRoute, drawKnown, drawPlaces, drawWhiskers])
    draw(frame, body, insight);
}

function drawSight({ context, view: { camera } }: Frame, { pose }: Body, insight: Insight): void {
  const [[x, y], half] = [camera.toPixel(pose), insight.fieldOfView / 2];
  context.beginPath();
  if (half < Math.PI) context.moveTo(x, y);
  context.arc(x, y, insight.sight * camera.scale, pose.facing - half, pose.facing + half);
  context.closePath();
  setInk(context, { color: THEME.sight, alpha: 0.06 });
  context.fill();
  context.globalAlpha = 0.3;
  context.stroke();
}

function drawClaims({ context, view: { camera } }: Frame, _: Body, { claims, claimReach }: Insight): void {
  setInk(context, { color: THEME.claim, width: 2 * claimReach * camera.scale, alpha: 0.22 });
  context.lineCap = "round";
  context.beginPath();
  for (const { at, joined } of claims) {
    if (!joined) context.moveTo(...camera.toPixel(at));
    context.lineTo(...camera.toPixel(at));
  }
  context.stroke();
  context.lineCap = "butt";
}

function drawRoute({ context, view }: Frame, { track, pose, state }: Body, { route }: Insight): void {
  const { color } = view.activities.of(track, state);
  let from: Place = pose;
  for (const corner of route) {
    const to = view.camera.toPixel(corner);
    setInk(context, { color, width: 2, alpha: view.shows(corner) ? 0.9 : 0.25 });
    // The way to another floor is drawn on the floor that it leaves.
    line(context, view.camera.toPixel(from), view.camera.toPixelIn(view.camera.panelOf(from), corner));
    disc(context, to, 2.5);
    from = corner;
  }
}

/** A bracket round each target in sight, and a ghost where each of the others is believed to be. */
function drawKnown({ context, view, tick, labels }: Frame, _: Body, { known }: Insight): void {
  for (const { track: index, believed } of known) {
    const track = view.run.track(index);
    if (!track) continue;
    const [centre, radius] = [
      view.camera.toPixel(believed ?? track.poseAt(tick)),
      view.radiusInPixels(track),
    ];
    setInk(context, { color: THEME.sight, width: 1.5, dash: believed ? [3, 3] : [] });
    ring(context, centre, believed ? radius : radius + 5);
    if (!believed) continue;
    labels.add({
      lines: [[`${track.actor.name}?`, THEME.sight]],
      anchor: centre,
      clearance: radius,
      rank: Rank.Group,
    });
  }
}

function drawPlaces({ context, view, labels }: Frame, { track }: Body, { places }: Insight): void {
  for (const { word, at } of places) {
    const [anchor, clearance] = [view.camera.toPixel(at), view.radiusInPixels(track) + 3];
    setInk(context, { color: THEME.claim, width: 1.5, dash: [1, 3] });
    ring(context, anchor, clearance);
    labels.add({ lines: [[word, THEME.claim]], anchor, clearance, rank: Rank.Group });
  }
}

function drawWhiskers({ context, view: { camera } }: Frame, { pose }: Body, { whiskers }: Insight): void {
  for (const { end, hit } of whiskers) {
    setInk(context, { color: hit ? THEME.blow : THEME.health, width: 1.5, alpha: 0.9 });
    line(context, camera.toPixel(pose), camera.toPixel(end));
    if (hit) cross(context, camera.toPixel(end), 3);
  }
}
