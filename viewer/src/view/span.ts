import { clamp } from "../data/geometry";
import type { Run } from "../data/run";

/** The ruler zooms no further than to this many ticks. */
const LEAST_TICKS = 10;
/** When the moment leaves the ruler, it comes back this far from the end that it is moving away from. */
const LEAD_SHARE = 0.1;

/** The stretch of time that the ruler and the tracks show, in whole ticks. */
export class Span {
  /** Nothing while it shows the whole run. */
  private part: { from: number; length: number } | undefined;

  constructor(private readonly run: Run) {}

  get isZoomed(): boolean {
    return this.part !== undefined;
  }

  get length(): number {
    return Math.min(Math.round(this.part?.length ?? Infinity), this.whole);
  }

  get from(): number {
    const { firstTick } = this.run;
    return clamp(Math.round(this.part?.from ?? 0), firstTick, firstTick + this.whole - this.length);
  }

  get to(): number {
    return this.from + this.length;
  }

  private get whole(): number {
    return Math.max(this.run.horizon - this.run.firstTick, 1);
  }

  /** From 0 at the left end to 1 at the right. */
  shareOf(tick: number): number {
    return (tick - this.from) / this.length;
  }

  tickAt(share: number): number {
    return this.from + share * this.length;
  }

  show(from: number, ticks: number): void {
    const [{ firstTick }, length] = [this.run, Math.max(ticks, LEAST_TICKS)];
    const start = clamp(from, firstTick, firstTick + this.whole - length);
    this.part = length < this.whole ? { from: start, length } : undefined;
  }

  /** Zooms so that `tick` stays where it is. */
  zoom(factor: number, tick: number): void {
    const length = Math.max((this.part?.length ?? this.whole) / factor, LEAST_TICKS);
    this.show(tick - clamp(this.shareOf(tick), 0, 1) * length, length);
  }

  /** Moves by a share of its own length. */
  shift(share: number): void {
    if (this.part) this.show(this.part.from + share * this.length, this.part.length);
  }

  reveal(tick: number): void {
    if (!this.part || (this.from <= tick && tick <= this.to)) return;
    this.show(tick - this.length * (tick > this.to ? LEAD_SHARE : 1 - LEAD_SHARE), this.part.length);
  }
}
