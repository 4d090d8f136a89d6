import { clamp } from "../data/geometry";
import type { Run } from "../data/run";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** The moment that is shown, and how it moves. */
export class Playback {
  /** Fractional while it plays. */
  tick = 0;
  speed = 1;
  playing = false;

  constructor(private readonly run: Run) {}

  advance(seconds: number): void {
    if (!this.playing) return;
    this.seek(this.tick + seconds * this.speed * this.run.tickRate);
    this.playing = this.tick < this.run.lastTick;
  }

  seek(tick: number): void {
    this.tick = clamp(tick, 0, this.run.lastTick);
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
    if (this.tick >= this.run.lastTick) this.tick = 0;
    this.playing = this.run.lastTick > 0;
  }

  /** Moves by kept frames. */
  step(frames: number): void {
    const { stride } = this.run;
    const round = frames > 0 ? Math.floor : Math.ceil;
    this.pauseAt((round(Math.floor(this.tick) / stride) + frames) * stride);
  }

  shiftSpeed(notches: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
  }
}
