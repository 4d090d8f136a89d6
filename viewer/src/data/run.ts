import { append, type Changes, forgetBefore, Keyed, mapChanges } from "./changes";
import { happenedBy, type RunEvent, unpackEvents } from "./events";
import { Box, type Point, unpackPoints } from "./geometry";
import { Ground } from "./ground";
import type { GroupKind, Packed, PackedFinding, PackedGroup, PackedProp, PropKind, Scoring } from "./packed";
import { findStoreys, type Storey } from "./storeys";
import { type Pose, type State, Track } from "./track";

/** The timeline of a live game grows by this much at a time, so that it does not creep. */
const LIVE_SECONDS = 30;

export interface Prop {
  kind: PropKind;
  label: string;
  points: Point[];
  radius: number;
  box: Box;
}

/** Bodies that belong together for a while, by the director's or a squad's choice. */
export interface Group {
  kind: GroupKind;
  label: string;
  members: { track: Track; role: string }[];
  /** Whom it is up against. */
  subject: Track | undefined;
  /** The fixed place that it is about, and its size. */
  place: Point | undefined;
  radius: number;
}

export interface Intensity {
  percent: number;
  /** The stage of the pacing. */
  stage: string;
}

/** A stretch of the run in which something went wrong. */
export interface Finding extends Omit<PackedFinding, "actor" | "at"> {
  actor: Track | undefined;
  at: Point | undefined;
}

/** A body at one moment. */
export interface Body {
  track: Track;
  pose: Pose;
  state: State;
}

/** Everything that the page shows. */
export class Run {
  readonly title: string;
  readonly tickRate: number;
  firstTick: number;
  lastTick = 0;
  /** Ticks from one kept frame to the next. */
  readonly stride: number;
  /** The same for decisions and insights. */
  readonly detailStride: number;
  readonly facts: [label: string, value: string][];
  readonly words: string[] = [];
  readonly grounds: Changes<Ground> = [];
  readonly props = new Keyed<Prop>();
  readonly groups = new Keyed<Group>();
  readonly intensities = new Keyed<Intensity>();
  /** By personality. */
  readonly scorings = new Keyed<Scoring>();
  readonly tracks: Track[] = [];
  readonly events: RunEvent[] = [];
  readonly omittedEvents: number;
  /** By their first tick. */
  readonly findings: Finding[] = [];
  readonly storeys: Storey[];
  /** Holds the level at all times or, without one, the bodies. */
  readonly box = new Box();
  private readonly windingUp = new Map<Track | undefined, RunEvent>();

  /** A live run goes on growing. */
  constructor(
    packed: Packed,
    readonly isLive = false,
  ) {
    this.title = packed.title;
    this.tickRate = packed.tickRate;
    this.firstTick = packed.firstTick;
    this.stride = packed.stride;
    this.detailStride = packed.detailStride;
    this.facts = packed.facts;
    this.omittedEvents = packed.events.omitted;
    this.extend(packed);

    const grounds = this.grounds.map(([, ground]) => ground).filter((ground) => !ground.box.isEmpty);
    this.storeys = findStoreys([...new Set([grounds[0], grounds.at(-1)])].filter((ground) => !!ground));
    for (const { box } of grounds) this.box.add([box.low, box.high]);
    if (this.box.isEmpty) {
      for (const { box } of this.tracks) if (!box.isEmpty) this.box.add([box.low, box.high]);
    }
    if (this.box.isEmpty) this.box.add([{ x: 0, y: 0, z: 0 }]);
  }

  /** Adds what follows the last tick. */
  extend(packed: Packed): void {
    const { words, tracks } = this;
    this.lastTick = packed.lastTick;
    append(words, packed.words);
    for (const track of packed.tracks)
      (tracks[track.id] ??= new Track(track, this.stride, words)).extend(track);
    append(
      this.grounds,
      mapChanges(packed.maps, (map) => new Ground(map)),
    );
    this.props.extend(packed.props, unpackProp);
    this.groups.extend(packed.groups, (group) => unpackGroup(group, tracks));
    this.intensities.extend(packed.intensities, ([percent, stage]) => ({
      percent,
      stage: words[stage] ?? "",
    }));
    this.scorings.extend(packed.scorings, (scoring) => scoring);
    append(this.events, unpackEvents(packed.events, this, this.windingUp));
    // Findings grow and merge as a live game goes on, so it sends them all whenever one has changed.
    if (packed.findings.length > 0) this.findings.length = 0;
    for (const finding of packed.findings) {
      this.findings.push({ ...finding, actor: this.track(finding.actor), at: unpackPoints(finding.at)[0] });
    }
    this.findings.sort((a, b) => a.from - b.from);
  }

  /** Lets go of the past, so that a live game can go on for ever. */
  forgetBefore(tick: number): void {
    this.firstTick = tick;
    forgetBefore(this.grounds, tick);
    for (const each of [this.props, this.groups, this.intensities, this.scorings, ...this.tracks])
      each.forgetBefore(tick);
    this.events.splice(0, happenedBy(this.events, tick - 1));
  }

  /** Whether up on the page is up in the level. */
  get isSideView(): boolean {
    return this.grounds[0]?.[1].isSideView ?? false;
  }

  /** Whether the floor rises, or any body does. */
  get hasHeights(): boolean {
    const rises = ({ box, actor }: Track): boolean => box.size.y > actor.radius;
    return !this.isSideView && (this.box.size.y > 0 || this.tracks.some(rises));
  }

  /** Where a body is in the level. In a side view, that is not where it is drawn. */
  placeOf(track: Track, tick: number): Point {
    const { height, radius } = track.actor;
    const { x, y, z } = this.inLevel(track.poseAt(tick));
    return { x, y: this.isSideView && height > radius ? y - height / 2 : y, z };
  }

  /** Undoes the laying of a side view on the ground. */
  inLevel(point: Point): Point {
    return this.isSideView ? { x: point.x, y: -point.z, z: 0 } : point;
  }

  /** The tick at the right end of the timeline. */
  get horizon(): number {
    const step = Math.ceil(LIVE_SECONDS * this.tickRate);
    return this.isLive ? (Math.floor(this.lastTick / step) + 1) * step : this.lastTick;
  }

  bodiesAt(tick: number): Body[] {
    const bodies: Body[] = [];
    for (const track of this.tracks) {
      const state = track.stateAt(tick);
      if (state) bodies.push({ track, pose: track.poseAt(tick), state });
    }
    return bodies;
  }

  /** The track that a state refers to. */
  track(index: number | null): Track | undefined {
    return this.tracks[index ?? -1];
  }

  /** What holds a body up, in words: "waiting for a7". */
  statusOf({ status, statusOf }: State): string {
    return [status, status && this.track(statusOf)?.actor.name].filter(Boolean).join(" ");
  }
}

function unpackProp(prop: PackedProp): Prop {
  const points = unpackPoints(prop.points);
  return { ...prop, points, box: new Box().add(points) };
}

function unpackGroup(group: PackedGroup, tracks: readonly Track[]): Group {
  const members = group.members.flatMap(([index, role]) => {
    const track = tracks[index];
    return track ? [{ track, role }] : [];
  });
  return {
    ...group,
    members,
    subject: tracks[group.subject ?? -1],
    place: unpackPoints(group.place ?? [])[0],
  };
}
