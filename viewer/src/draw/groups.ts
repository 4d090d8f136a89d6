/** The director's and the squads' work: herds, tactics, squads, objectives and attack tokens. */

import { hull } from "../data/geometry";
import type { Group } from "../data/run";
import type { Pose, Track } from "../data/track";
import type { Pixel } from "../view/camera";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { diamond, disc, line, ring, setInk, trace } from "./pen";
import { GROUP_COLORS, THEME } from "./theme";

/** The room between a body and the edge of its herd or tactic. */
const MARGIN_PIXELS = 7;
const OBJECTIVE_PIXELS = 7;

interface Member {
  track: Track;
  role: string;
  pose: Pose;
  centre: Pixel;
}

/** What goes under the bodies. */
export function drawGroups(frame: Frame): void {
  const { camera } = frame.view;
  for (const group of groupsOf(frame)) {
    const members = membersOf(frame, group);
    if (group.kind === "herd" || group.kind === "tactic") {
      for (const panel of camera.panels)
        drawCloud(
          frame,
          group,
          members.filter(({ pose }) => camera.panelOf(pose) === panel),
        );
    }
    if (group.kind === "squad") drawSquad(frame, group, members);
    if (group.kind === "objective") drawObjective(frame, group, members);
  }
}

/** A gold diamond on each body whose turn it is, and a thread to its target. */
export function drawTokens(frame: Frame): void {
  const { context, view, tick } = frame;
  for (const group of groupsOf(frame).filter(({ kind }) => kind === "tokens")) {
    const target = group.subject && view.camera.toPixel(group.subject.poseAt(tick));
    for (const { track, centre } of membersOf(frame, group).filter(({ role }) => role === "holds")) {
      setInk(context, { color: GROUP_COLORS.tokens, alpha: 0.4 });
      if (target) line(context, centre, target);
      const offset = 0.75 * view.radiusInPixels(track) + 2;
      diamond(context, [centre[0] + offset, centre[1] - offset], 5);
      setInk(context, { color: THEME.void, width: 2 });
      context.stroke();
      context.fillStyle = GROUP_COLORS.tokens;
      context.fill();
    }
  }
}

function groupsOf({ view, tick }: Frame): Group[] {
  return view.layers.director ? view.run.groups.at(tick) : [];
}

function membersOf({ view, tick }: Frame, { members }: Group): Member[] {
  return members.flatMap(({ track, role }) => {
    const pose = track.poseAt(tick);
    return track.stateAt(tick) && view.shows(pose)
      ? [{ track, role, pose, centre: view.camera.toPixel(pose) }]
      : [];
  });
}

/** A rounded outline round the members. */
function drawCloud(frame: Frame, group: Group, members: Member[]): void {
  const { context, view } = frame;
  const corners = hull(members.map(({ pose }) => pose)).map((corner) => view.camera.toPixel(corner));
  const [top] = corners.toSorted((a, b) => a[1] - b[1]);
  if (!top) return;
  const reach =
    members.reduce((most, { track }) => Math.max(most, view.radiusInPixels(track)), 0) + MARGIN_PIXELS;
  // The way out of the side that ends at each corner; a lone member has a full circle.
  const outward = corners.map(([x, y], i) => {
    const [fromX, fromY] = corners.at(i - 1) ?? [x, y];
    return Math.atan2(fromX - x, y - fromY);
  });
  trace(context, []);
  corners.forEach(([x, y], i) =>
    context.arc(
      x,
      y,
      reach,
      outward[i] ?? 0,
      corners.length > 1 ? (outward[(i + 1) % corners.length] ?? 0) : 2 * Math.PI,
    ),
  );
  context.closePath();
  const color = GROUP_COLORS[group.kind];
  setInk(context, { color, alpha: 0.08 });
  context.fill();
  setInk(context, { color, alpha: 0.7, dash: group.kind === "tactic" ? [6, 4] : [] });
  context.stroke();
  name(frame, group, top, reach);
}

function drawSquad(frame: Frame, group: Group, [leader, ...others]: Member[]): void {
  if (!leader) return;
  const radius = frame.view.radiusInPixels(leader.track) + 4;
  setInk(frame.context, { color: GROUP_COLORS.squad, alpha: 0.45 });
  for (const { centre } of others) line(frame.context, leader.centre, centre);
  setInk(frame.context, { color: GROUP_COLORS.squad, width: 1.5 });
  ring(frame.context, leader.centre, radius);
  name(frame, group, leader.centre, radius);
}

/** The place, with threads to its members: faint for all, and clear for a watched one. */
function drawObjective(frame: Frame, group: Group, members: Member[]): void {
  const { context, view, watched, tick } = frame;
  const { subject, place } = group;
  const pose = subject?.poseAt(tick) ?? place;
  if (!pose || !view.shows(pose)) return;
  const [centre, radius] = [view.camera.toPixel(pose), group.radius * view.camera.scale];
  // Everybody hunts a player, so that would only be clutter.
  const isUsual = subject?.actor.isPlayer === true;
  if (isUsual && !members.some(({ track }) => watched.has(track))) return;
  const faint = isUsual ? 0 : 0.25;
  const color = GROUP_COLORS[group.kind];
  for (const member of members) {
    setInk(context, { color, alpha: watched.has(member.track) ? 0.9 : faint, dash: [2, 4] });
    line(context, member.centre, centre);
  }
  setInk(context, { color, alpha: 0.07 });
  disc(context, centre, radius);
  setInk(context, { color, alpha: 0.6, dash: [4, 4] });
  ring(context, centre, radius);
  const reach = OBJECTIVE_PIXELS + (subject ? 1.4 * view.radiusInPixels(subject) : 0);
  setInk(context, { color, width: 1.5 });
  diamond(context, centre, reach);
  context.stroke();
  name(frame, group, centre, Math.max(radius, reach));
}

function name({ view, labels }: Frame, { kind, label }: Group, anchor: Pixel, clearance: number): void {
  if (view.layers.labels)
    labels.add({ lines: [[label, GROUP_COLORS[kind]]], anchor, clearance, rank: Rank.Group });
}
