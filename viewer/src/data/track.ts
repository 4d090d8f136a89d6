import { append, type Changes, forgetBefore, mapChanges, valueAt } from "./changes";
import { Decisions } from "./decisions";
import { Box, clamp, type Point } from "./geometry";
import { Insights } from "./insights";
import type { Actor, PackedTrack } from "./packed";

/** No body covers this many radii in a tick on foot, so such a jump is not blended. */
const TELEPORT_RADII = 8;

const CHANNELS = ["x", "y", "z", "altitude", "facing"] as const;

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
  firstTick = 0;
  lastTick = -1;
  readonly states: Changes<State | null> = [];
  readonly decisions: Decisions;
  readonly insights: Insights;
  /** Holds its whole way. */
  readonly box = new Box();
  private frames = 0;
  private readonly channels: Record<keyof Pose, Float64Array>;

  constructor(
    { actor, quantum }: PackedTrack,
    private readonly stride: number,
    private readonly words: readonly string[],
  ) {
    const none = new Float64Array();
    this.actor = actor;
    this.channels = { x: none, y: none, z: none, altitude: none, facing: none };
    this.decisions = new Decisions(words);
    this.insights = new Insights(quantum, words);
  }

  /** Adds the frames that follow its last. */
  extend(packed: PackedTrack): void {
    const [{ quantum, frames }, { channels, words }] = [packed, this];
    // An edit of its personality may have changed its size.
    Object.assign(this.actor, packed.actor);
    if (this.frames === 0) this.firstTick = packed.firstFrame * this.stride;
    this.frames += frames;
    this.lastTick = packed.lastTick ?? -1;
    for (const name of CHANNELS) {
      channels[name] = lengthened(channels[name], this.frames);
      integrate(
        packed[name],
        name === "facing" ? Math.PI / 180 : quantum,
        channels[name].subarray(this.frames - frames),
      );
    }
    for (let i = this.frames - frames; i < this.frames; i++) {
      this.box.hold(channels.x[i] ?? 0, channels.y[i] ?? 0, channels.z[i] ?? 0);
    }
    append(this.decisions.rows, packed.decisions);
    this.insights.extend(packed.insights);
    const states = mapChanges(packed.states, (state) => {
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
    append(this.states, states);
  }

  forgetBefore(tick: number): void {
    const dropped = Math.min(Math.floor((tick - this.firstTick) / this.stride), this.frames - 1);
    if (dropped <= 0) return;
    this.firstTick += dropped * this.stride;
    this.frames -= dropped;
    for (const name of CHANNELS) this.channels[name] = this.channels[name].slice(dropped);
    forgetBefore(this.states, tick);
    forgetBefore(this.decisions.rows, tick);
    this.insights.forgetBefore(tick);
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

/** The same values with room for more. A live game asks many times a second, so some is kept spare. */
function lengthened(values: Float64Array, length: number): Float64Array {
  if (length * values.BYTES_PER_ELEMENT <= values.buffer.byteLength)
    return new Float64Array(values.buffer, 0, length);
  const longer = new Float64Array(length + values.length).subarray(0, length);
  longer.set(values);
  return longer;
}

/** Fills in values from their second differences, of which the last zeros are left out. */
function integrate(bends: readonly number[], unit: number, values: Float64Array): void {
  let [value, slope] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    slope += bends[i] ?? 0;
    value += slope;
    values[i] = value * unit;
  }
}
