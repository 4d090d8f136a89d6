import { type Changes, mapChanges } from "./changes";
import { type RunEvent, unpackEvents } from "./events";
import { Box, type Point, unpackPoints } from "./geometry";
import { Ground } from "./ground";
import type { Packed, PropKind } from "./packed";
import { findStoreys, type Storey } from "./storeys";
import { type Pose, type State, Track } from "./track";

export interface Prop {
  kind: PropKind;
  label: string;
  points: Point[];
  radius: number;
  box: Box;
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
  readonly lastTick: number;
  /** Ticks from one kept frame to the next. */
  readonly stride: number;
  readonly facts: [label: string, value: string][];
  readonly grounds: Changes<Ground>;
  readonly props: Changes<Prop | null>[];
  readonly tracks: Track[];
  readonly events: RunEvent[];
  readonly omittedEvents: number;
  readonly storeys: Storey[];
  /** Holds the level at all times or, without one, the bodies. */
  readonly box = new Box();

  constructor(packed: Packed) {
    this.title = packed.title;
    this.tickRate = packed.tickRate;
    this.lastTick = packed.lastTick;
    this.stride = packed.stride;
    this.facts = packed.facts;
    this.grounds = mapChanges(packed.maps, (map) => new Ground(map));
    this.props = packed.props.map((changes) =>
      mapChanges(changes, (prop) => {
        if (!prop) return null;
        const points = unpackPoints(prop.points);
        return { ...prop, points, box: new Box().add(points) };
      }),
    );
    this.tracks = packed.tracks.map((track) => new Track(track, packed));
    this.events = unpackEvents(packed, this.tracks);
    this.omittedEvents = packed.events.omitted;

    const grounds = this.grounds.map(([, ground]) => ground).filter((ground) => !ground.box.isEmpty);
    this.storeys = findStoreys([...new Set([grounds[0], grounds.at(-1)])].filter((ground) => !!ground));
    for (const { box } of grounds) this.box.add([box.low, box.high]);
    if (this.box.isEmpty) {
      for (const track of this.tracks) track.walk(0, this.lastTick, 50, (pose) => this.box.add([pose]));
    }
    if (this.box.isEmpty) this.box.add([{ x: 0, y: 0, z: 0 }]);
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
