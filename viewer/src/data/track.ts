import { type Changes, mapChanges, valueAt } from "./changes";
import { clamp, type Point } from "./geometry";
import type { Actor, Packed, PackedTrack } from "./packed";

/** No body covers this many radii in a tick on foot, so such a jump is not blended. */
const TELEPORT_RADII = 8;

export interface Pose extends Point {
  altitude: number;
  /** Radians from +X towards +Z. */
  facing: number;
}

export interface State {
  behavior: string;
  status: string;
  /** Indexes of tracks. */
  statusOf: number | null;
  target: number | null;
  goal: Point | null;
  /** Percent. */
  health: number | null;
}

/** One body over the whole run. */
export class Track {
  readonly actor: Actor;
  readonly firstTick: number;
  readonly lastTick: number;
  readonly states: Changes<State | null>;
  private readonly stride: number;
  private readonly frames: number;
  private readonly channels: Record<keyof Pose, Float64Array>;

  constructor(packed: PackedTrack, { stride, words }: Packed) {
    const { quantum, frames } = packed;
    this.actor = packed.actor;
    this.stride = stride;
    this.frames = frames;
    this.firstTick = packed.firstFrame * stride;
    this.lastTick = packed.lastTick ?? -1;
    this.channels = {
      x: integrate(packed.x, frames, quantum),
      y: integrate(packed.y, frames, quantum),
      z: integrate(packed.z, frames, quantum),
      altitude: integrate(packed.altitude, frames, quantum),
      facing: integrate(packed.facing, frames, Math.PI / 180),
    };
    this.states = mapChanges(packed.states, (state) => {
      if (!state) return null;
      const [behavior, status, statusOf, target, goal, health] = state;
      return {
        behavior: words[behavior] ?? "",
        status: words[status] ?? "",
        statusOf,
        target,
        goal: goal && { x: goal[0] * quantum, y: goal[1] * quantum, z: goal[2] * quantum },
        health,
      };
    });
  }

  /** What it is doing; nothing while it is not in the world. */
  stateAt(tick: number): State | undefined {
    return tick < this.lastTick + 1 ? (valueAt(this.states, tick) ?? undefined) : undefined;
  }

  /** Its pose at any moment, blended between frames and held beyond its first and last. */
  poseAt(tick: number): Pose {
    const position = clamp((tick - this.firstTick) / this.stride, 0, this.frames - 1);
    const frame = Math.floor(position);
    const share = position > frame && !this.jumpsAfter(frame) ? position - frame : 0;
    const { x, y, z, altitude, facing } = this.channels;
    return {
      x: blend(x, frame, share),
      y: blend(y, frame, share),
      z: blend(z, frame, share),
      altitude: blend(altitude, frame, share),
      facing: blend(facing, frame, share),
    };
  }

  /** The distance that it covers on the ground in a tick. */
  paceAt(tick: number): number {
    const frame = Math.min(Math.ceil((tick - this.firstTick) / this.stride), this.frames - 1) - 1;
    // Over a few frames, since rounded positions make a single step noisy.
    const steps = [frame - 2, frame - 1, frame].filter((each) => each >= 0 && !this.jumpsAfter(each));
    return (
      steps.reduce((sum, each) => sum + this.stepAfter(each), 0) / Math.max(steps.length, 1) / this.stride
    );
  }

  /** Visits its way between two ticks in about `steps` steps, saying whether each was walked. */
  walk(from: number, to: number, steps: number, visit: (pose: Pose, walked: boolean) => void): void {
    const [start, end] = [Math.max(from, this.firstTick), Math.min(to, this.lastTick)];
    if (start >= end) return;
    // Corners lie on fixed ticks, or the line would shimmer as it plays.
    const interval = Math.max(Math.round((to - from) / steps / this.stride), 1) * this.stride;
    visit(this.poseAt(start), false);
    for (let tick = start; tick < end;) {
      const next = Math.min((Math.floor(tick / interval) + 1) * interval, end);
      visit(this.poseAt(next), !this.jumpsBetween(tick, next));
      tick = next;
    }
  }

  private jumpsBetween(from: number, to: number): boolean {
    const end = (to - this.firstTick) / this.stride;
    for (let frame = Math.floor((from - this.firstTick) / this.stride); frame < end; frame++) {
      if (this.jumpsAfter(frame)) return true;
    }
    return false;
  }

  private jumpsAfter(frame: number): boolean {
    return this.stepAfter(frame) > TELEPORT_RADII * this.actor.radius * this.stride;
  }

  private stepAfter(frame: number): number {
    const [dx, dz] = [rise(this.channels.x, frame), rise(this.channels.z, frame)];
    return Math.sqrt(dx * dx + dz * dz);
  }
}

function rise(values: Float64Array, frame: number): number {
  const here = values[frame] ?? 0;
  return (values[frame + 1] ?? here) - here;
}

function blend(values: Float64Array, frame: number, share: number): number {
  return (values[frame] ?? 0) + rise(values, frame) * share;
}

/** Values from their second differences, of which the last zeros are left out. */
function integrate(bends: readonly number[], count: number, unit: number): Float64Array {
  const values = new Float64Array(count);
  let [value, slope] = [0, 0];
  for (let i = 0; i < count; i++) {
    slope += bends[i] ?? 0;
    value += slope;
    values[i] = value * unit;
  }
  return values;
}
