import { clamp } from "../data/geometry";
import type { Run } from "../data/run";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** The moment that is shown, and how it moves. */
export class Playback {
  /** Fractional while it plays. */
  tick: number;
  speed = 1;
  playing = false;
  /** The user has stepped past the last tick, which in a live game asks for one more. */
  wantsMore = false;

  constructor(private readonly run: Run) {
    this.tick = run.firstTick;
  }

  advance(seconds: number): void {
    if (!this.playing) return;
    this.seek(this.tick + seconds * this.speed * this.run.tickRate);
    this.playing = this.run.isLive || this.tick < this.run.lastTick;
  }

  seek(tick: number): void {
    this.tick = clamp(tick, this.run.firstTick, this.run.lastTick);
  }

  /** Stops on a whole tick, where poses are as they were recorded. */
  pauseAt(tick: number): void {
    this.playing = false;
    this.seek(Math.floor(tick));
  }

  toggle(): void {
    if (this.playing) {
      this.pauseAt(this.tick);
      return;
    }
    const { isLive, firstTick, lastTick } = this.run;
    if (!isLive && this.tick >= lastTick) this.tick = firstTick;
    this.playing = isLive || lastTick > firstTick;
  }

  /** Moves by kept frames. */
  step(frames: number): void {
    const { stride } = this.run;
    this.wantsMore = frames > 0 && this.tick >= this.run.lastTick;
    const round = frames > 0 ? Math.floor : Math.ceil;
    this.pauseAt((round(Math.floor(this.tick) / stride) + frames) * stride);
  }

  shiftSpeed(notches: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }
}
