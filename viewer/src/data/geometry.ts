import type { PackedPoints } from "./packed";

/** A place on the ground. */
export interface Flat {
  x: number;
  z: number;
}

export interface Point extends Flat {
  y: number;
}

export function unpackPoints(numbers: PackedPoints): Point[] {
  return Array.from({ length: numbers.length / 3 }, (_, i) => {
    const [x = 0, y = 0, z = 0] = numbers.slice(3 * i, 3 * i + 3);
    return { x, y, z };
  });
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The sides of a closed ring. */
export function sides(ring: readonly Point[]): [Point, Point][] {
  return ring.map((from, i) => [from, ring[(i + 1) % ring.length] ?? from]);
}

/** The smallest upright box round some points. */
export class Box {
  readonly low: Point = { x: Infinity, y: Infinity, z: Infinity };
  readonly high: Point = { x: -Infinity, y: -Infinity, z: -Infinity };

  add(points: Iterable<Point>): this {
    for (const { x, y, z } of points) this.hold(x, y, z);
    return this;
  }

  hold(x: number, y: number, z: number): void {
    const { low, high } = this;
    low.x = Math.min(low.x, x);
    low.y = Math.min(low.y, y);
    low.z = Math.min(low.z, z);
    high.x = Math.max(high.x, x);
    high.y = Math.max(high.y, y);
    high.z = Math.max(high.z, z);
  }

  get isEmpty(): boolean {
    return this.low.x > this.high.x;
  }

  get centre(): Point {
    const { low, high } = this;
    return { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2, z: (low.z + high.z) / 2 };
  }

  get size(): Point {
    const { low, high } = this;
    return { x: high.x - low.x, y: high.y - low.y, z: high.z - low.z };
  }
}

/** The corners of the smallest convex shape round some places. */
export function hull<T extends Flat>(places: readonly T[]): T[] {
  const sorted = places.toSorted((a, b) => a.x - b.x || a.z - b.z);
  const half = (row: T[]): T[] => {
    const kept: T[] = [];
    for (const c of row) {
      for (let [a, b] = kept.slice(-2); a && b; [a, b] = kept.slice(-2)) {
        if ((b.x - a.x) * (c.z - a.z) > (b.z - a.z) * (c.x - a.x)) break;
        kept.pop();
      }
      kept.push(c);
    }
    return kept.slice(0, -1);
  };
  return sorted.length < 2 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
}
