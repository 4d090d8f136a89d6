/** Finds the heights at which to slice a level so that no floor hides another. */

import type { Ground } from "./ground";

/** The heights from `low` up to `high`. */
export interface Storey {
  low: number;
  high: number;
}

export const ALL_STOREYS: Storey = { low: -Infinity, high: Infinity };

/** The level is probed on a grid of this many lines each way. */
const PROBES = 128;
/** A slice must uncover this share of the floor: a table top is not a storey. */
const LEAST_SHARE = 0.005;
/** Floors closer than this share of the level's height are one floor given twice. */
const LEAST_GAP = 0.01;
const MOST_STOREYS = 16;

export function holds(storey: Storey, height: number): boolean {
  return storey.low <= height && height < storey.high;
}

/** Whether anything between two heights is on the storey, as a ramp is on two. */
export function touches(storey: Storey, low: number, high: number): boolean {
  return low < storey.high && high >= storey.low;
}

/** The storeys from the bottom up: one, unless floors lie over each other. */
export function findStoreys(grounds: readonly Ground[]): Storey[] {
  const columns = grounds.filter((ground) => ground.box.size.y > 0).flatMap(probe);
  const least = Math.max(...grounds.map((ground) => ground.box.size.y), 0) * LEAST_GAP;
  let gaps = columns
    .flatMap((heights) => heights.slice(1).map((high, i) => ({ low: heights[i] ?? high, high })))
    .filter((gap) => gap.high - gap.low > least);
  const cuts: number[] = [];
  while (cuts.length < MOST_STOREYS - 1) {
    const { height, crossed } = bestCut(gaps);
    if (crossed <= columns.length * LEAST_SHARE) break;
    cuts.push(height);
    gaps = gaps.filter((gap) => !holds(gap, height));
  }
  cuts.sort((a, b) => a - b);
  return [...cuts, Infinity].map((high, i) => ({ low: cuts[i - 1] ?? -Infinity, high }));
}

/** For each probe that meets floor, the heights at which it does, in rising order. */
function probe({ faces, box }: Ground): number[][] {
  const columns = new Map<number, number[]>();
  const [stepX, stepZ] = [box.size.x / PROBES, box.size.z / PROBES];
  for (const face of faces) {
    const { low, high } = face.box;
    for (let i = Math.round((low.x - box.low.x) / stepX); i < (high.x - box.low.x) / stepX; i++) {
      for (let j = Math.round((low.z - box.low.z) / stepZ); j < (high.z - box.low.z) / stepZ; j++) {
        const height = face.heightAt({ x: box.low.x + (i + 0.5) * stepX, z: box.low.z + (j + 0.5) * stepZ });
        const cell = i * (PROBES + 1) + j;
        if (height !== undefined) columns.set(cell, [...(columns.get(cell) ?? []), height]);
      }
    }
  }
  return [...columns.values()].map((heights) => heights.sort((a, b) => a - b));
}

/** The height that passes through the most gaps, midway between the floors nearest to it. */
function bestCut(gaps: readonly Storey[]): { height: number; crossed: number } {
  const ends = gaps.flatMap(({ low, high }) => [
    { height: low, change: 1 },
    { height: high, change: -1 },
  ]);
  ends.sort((a, b) => a.height - b.height || a.change - b.change);
  let best = { height: 0, crossed: 0 };
  let crossed = 0;
  ends.forEach(({ height, change }, i) => {
    crossed += change;
    if (crossed > best.crossed) best = { height: (height + (ends[i + 1]?.height ?? height)) / 2, crossed };
  });
  return best;
}
