/** Darkness and lamps, and what those who notice by degrees see, suspect and have yet to search. */

import { valueAt } from "../data/changes";
import type { Flat } from "../data/geometry";
import type { Body, Prop } from "../data/run";
import { type Storey, touches } from "../data/storeys";
import type { Place } from "../view/camera";
import type { Frame } from "./frame";
import { disc, ring, setInk, trace } from "./pen";
import { THEME } from "./theme";

type Wall = readonly [Flat, Flat];

/** How opaque the blackest night is drawn, so that the level can still be read. */
const DEEPEST_NIGHT = 0.6;
/** Radians between the rays that find the edge of a view or of a lamp's light. */
const RAY_STEP = Math.PI / 90;
/** With more than this many in the picture, no view is drawn; nor are lamps given shadows. */
const MOST_FANS = 40;
/** As `senses/awareness.rs` has it. */
const SUSPICIOUS = 0.3;
const METER_PIXELS = { width: 22, height: 4, gap: 11 };

export function drawNight(frame: Frame): void {
  const { context, view, tick, bodies } = frame;
  const props = view.run.props.at(tick);
  const darkness = props.find(({ kind }) => kind === "darkness")?.radius ?? 0;
  if (darkness > 0) {
    setInk(context, { color: THEME.night, alpha: DEEPEST_NIGHT * darkness });
    context.fillRect(0, 0, view.camera.width, view.camera.height);
  }
  const isShown = ({ box, radius }: Prop): boolean =>
    touches(view.storey, box.low.y, box.high.y) &&
    view.camera.sees(view.camera.toPixel(box.centre), radius * view.camera.scale);
  const lamps = props.filter((prop) => (prop.kind === "lamp" || prop.kind === "unlitLamp") && isShown(prop));
  const watchers = bodies.filter(({ track }) => track.insights.alertnessAt(tick) !== undefined);
  const { camera } = view;
  const walls = new Map(
    lamps.length + watchers.length > 0
      ? camera.panels.map((it) => [it, wallsOf(frame, it.storey, props)])
      : [],
  );
  const wallsBy = (place: Place): Wall[] => walls.get(camera.panelOf(place)) ?? [];
  for (const lamp of lamps) drawLamp(frame, lamp, lamps.length <= MOST_FANS ? wallsBy(lamp.box.centre) : []);
  if (!view.layers.senses) return;
  if (watchers.length <= MOST_FANS) for (const body of watchers) drawView(frame, body, wallsBy(body.pose));
  for (const body of bodies.length <= MOST_FANS ? bodies : bodies.filter((it) => it.track === view.selected))
    drawUnsearched(frame, body);
}

/** A bar under each body that has noticed anything. */
export function drawMeters({ context, view, tick, bodies }: Frame): void {
  for (const { track, pose } of bodies) {
    const level = track.insights.alertnessAt(tick);
    if (!level) continue;
    const [[x, y], { width, height, gap }] = [view.camera.toPixel(pose), METER_PIXELS];
    const [left, top] = [x - width / 2, y + view.radiusInPixels(track) + gap];
    setInk(context, { color: THEME.void, alpha: 0.8 });
    context.fillRect(left - 1, top - 1, width + 2, height + 2);
    setInk(context, { color: colorOf(level) });
    context.fillRect(left, top, width * level, height);
  }
}

function colorOf(alertness: number): string {
  return alertness >= 1 ? THEME.blow : alertness >= SUSPICIOUS ? THEME.waiting : THEME.sight;
}

/** The edges of a floor, closed doors and obstacles. */
function wallsOf({ view, tick }: Frame, storey: Storey, props: Prop[]): Wall[] {
  const isHere = ({ box }: Pick<Prop, "box">): boolean => touches(storey, box.low.y, box.high.y);
  const faces = valueAt(view.run.grounds, tick)?.faces.filter(isHere) ?? [];
  const solid = props.filter(
    (prop) => ["shutDoor", "lockedDoor", "obstacle"].includes(prop.kind) && isHere(prop),
  );
  return [
    ...faces.flatMap(({ rim }) => rim),
    ...solid.flatMap(({ points }) => points.map((from, i): Wall => [from, points.at(i - 1) ?? from])),
  ];
}

/** The outline of what can be seen from a point, between two angles and up to a range. */
function fan(from: Flat, [first, last]: [number, number], range: number, walls: Wall[]): Flat[] {
  const isNear = ([a, b]: Wall): boolean =>
    Math.min(a.x, b.x) < from.x + range &&
    Math.max(a.x, b.x) > from.x - range &&
    Math.min(a.z, b.z) < from.z + range &&
    Math.max(a.z, b.z) > from.z - range;
  const [near, steps] = [walls.filter(isNear), Math.max(Math.ceil((last - first) / RAY_STEP), 1)];
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = first + ((last - first) * step) / steps;
    const [x, z] = [Math.cos(angle), Math.sin(angle)];
    let reach = range;
    for (const [a, b] of near) {
      const [sideX, sideZ, toX, toZ] = [b.x - a.x, b.z - a.z, a.x - from.x, a.z - from.z];
      const closing = x * sideZ - z * sideX;
      const [distance, share] = [(toX * sideZ - toZ * sideX) / closing, (toX * z - toZ * x) / closing];
      if (distance > 0 && distance < reach && share >= 0 && share <= 1) reach = distance;
    }
    return { x: from.x + x * reach, z: from.z + z * reach };
  });
}

function drawLamp({ context, view: { camera } }: Frame, { kind, box, radius }: Prop, walls: Wall[]): void {
  const centre = camera.toPixel(box.centre);
  setInk(context, { color: kind === "lamp" ? THEME.lamp : THEME.quiet, width: 1.5 });
  ring(context, centre, 4);
  if (kind !== "lamp") return;
  disc(context, centre, 4);
  const glow = context.createRadialGradient(...centre, 0, ...centre, radius * camera.scale);
  glow.addColorStop(0.5, THEME.lamp);
  glow.addColorStop(1, `${THEME.lamp}00`);
  [context.fillStyle, context.globalAlpha] = [glow, 0.3];
  trace(
    context,
    fan(box.centre, [0, 2 * Math.PI], radius, walls).map((at) =>
      camera.toPixelIn(camera.panelOf(box.centre), at),
    ),
  );
  context.fill();
}

function drawView({ context, view: { camera }, tick }: Frame, { track, pose }: Body, walls: Wall[]): void {
  const { sight, fieldOfView } = track.insights.at(tick);
  const edge = fan(pose, [pose.facing - fieldOfView / 2, pose.facing + fieldOfView / 2], sight, walls);
  setInk(context, { color: colorOf(track.insights.alertnessAt(tick) ?? 0), alpha: 0.1 });
  trace(
    context,
    [pose, ...edge].map((at) => camera.toPixelIn(camera.panelOf(pose), at)),
  );
  context.fill();
}

function drawUnsearched({ context, view, tick }: Frame, { track }: Body): void {
  const { spacing, points } = track.insights.unsearchedAt(tick);
  const side = 0.5 * spacing * view.camera.scale;
  setInk(context, { color: THEME.unsearched, alpha: 0.25 });
  for (const point of points.filter((at) => view.shows(at))) {
    const [x, y] = view.camera.toPixel(point);
    context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}
