/** Where bodies have been, where they are going, and whom they wait for. */

import { clamp } from "../data/geometry";
import type { Body } from "../data/run";
import type { Track } from "../data/track";
import type { Panel } from "../view/camera";
import type { Frame } from "./frame";
import { arrowHead, bearing, line, ring, setInk, towards } from "./pen";
import { THEME } from "./theme";

const TRAIL_SECONDS = 1.5;
/** All the trails of a frame share this many corners, so a crowd draws as fast as a squad. */
const TRAIL_CORNERS = 2000;
const MOST_CORNERS_IN_A_TRAIL = 30;
const MOST_WIDE_TRAILS = 200;
const CORNERS_IN_A_WHOLE_WAY = 1500;
/** Up to this many bodies, each has a line to its goal. */
const MOST_GOAL_LINES = 12;
/** Beyond this many bodies, goals and waits would hide the crowd. */
const MOST_GOALS = 200;

export function drawTrails(frame: Frame): void {
  const { context, view, tick, bodies } = frame;
  const { selected, run, camera } = view;
  if (!view.layers.trails) return;
  const from = tick - TRAIL_SECONDS * run.tickRate;
  const near = bodies.filter(({ pose }) => camera.sees(camera.toPixel(pose), camera.width / 4));
  const corners = clamp(TRAIL_CORNERS / near.length, 1, MOST_CORNERS_IN_A_TRAIL);
  for (const { track, state } of near) {
    // A hairline is several times quicker to draw than any wider one.
    const width =
      near.length > MOST_WIDE_TRAILS ? 1 / devicePixelRatio : clamp(view.radiusInPixels(track) / 4, 1, 3);
    setInk(context, { color: view.activities.of(track, state).color, width, alpha: 0.3 });
    drawWay(frame, track, from, tick, corners);
  }
  if (selected) {
    setInk(context, { color: THEME.selection, alpha: 0.6 });
    drawWay(frame, selected, selected.firstTick, tick, CORNERS_IN_A_WHOLE_WAY);
    setInk(context, { color: THEME.selection, alpha: 0.2 });
    drawWay(frame, selected, tick, selected.lastTick, CORNERS_IN_A_WHOLE_WAY);
  }
}

function drawWay({ context, view }: Frame, track: Track, from: number, to: number, corners: number): void {
  context.beginPath();
  let before: Panel | false = false;
  track.walk(from, to, corners, (pose, walked) => {
    const [[x, y], panel] = [view.camera.toPixel(pose), view.shows(pose) && view.camera.panelOf(pose)];
    if (walked && panel && panel === before) context.lineTo(x, y);
    else context.moveTo(x, y);
    before = panel;
  });
  context.stroke();
}

export function drawGoals(frame: Frame): void {
  const { context, view, bodies, watched } = frame;
  for (const body of bodies) {
    const { track, pose, state } = body;
    const isWatched = watched.has(track);
    const { color } = view.activities.of(track, state);
    if (isWatched) {
      setInk(context, { color, alpha: 0.7, dash: [2, 4] });
      pointAt(frame, body, view.run.track(state.target));
    }
    if (!state.goal || !(isWatched || showsAllGoals(frame))) continue;
    const goal = view.camera.toPixel(state.goal);
    if (view.shows(state.goal)) {
      setInk(context, { color, alpha: isWatched ? 1 : 0.45, width: isWatched ? 2 : 1 });
      ring(context, goal, Math.max(view.radiusInPixels(track) / 2, 3));
    }
    if (
      (isWatched || bodies.length <= MOST_GOAL_LINES) &&
      view.camera.panelOf(pose) === view.camera.panelOf(state.goal)
    ) {
      setInk(context, { color, alpha: isWatched ? 0.8 : 0.25, dash: [2, 5] });
      line(context, view.camera.toPixel(pose), goal);
    }
  }
}

export function drawWaits(frame: Frame): void {
  for (const body of frame.bodies) {
    const other = frame.view.run.track(body.state.statusOf);
    const isWatched = frame.watched.has(body.track);
    if (!other || !(isWatched || showsAllGoals(frame))) continue;
    setInk(frame.context, { color: THEME.waiting, alpha: isWatched ? 1 : 0.35 });
    pointAt(frame, body, other);
  }
}

function showsAllGoals({ view, bodies }: Frame): boolean {
  return view.layers.goals && bodies.length <= MOST_GOALS;
}

/** An arrow from a body to the edge of another. */
function pointAt({ context, view, tick }: Frame, { pose }: Body, other: Track | undefined): void {
  if (!other?.stateAt(tick)) return;
  const [from, to] = [view.camera.toPixel(pose), view.camera.toPixel(other.poseAt(tick))];
  const angle = bearing(from, to);
  const tip = towards(to, angle, -view.radiusInPixels(other) - 1);
  line(context, from, tip);
  arrowHead(context, tip, angle, 6);
}
