/** How a formula answers to its input, from the thinks of everybody who has that formula. */

import type { Factor } from "./decisions";
import type { Track } from "./track";

/** Enough for a smooth curve, and quick in a crowd. */
const MOST_THINKS = 1500;

export interface Response {
  /** The input that varies most. */
  input: string;
  /** That input and the formula's value, by rising input. */
  points: [x: number, y: number][];
  /** No other input varies, so the points lie on one curve. */
  isCurve: boolean;
}

/** Nothing if none of the formula's inputs ever varies. */
export function responseOf(tracks: readonly Track[], formula: string): Response | undefined {
  const every = Math.ceil(
    tracks.reduce((sum, { decisions }) => sum + decisions.rows.length, 0) / MOST_THINKS,
  );
  const seen: Factor[] = [];
  let count = 0;
  for (const { decisions } of tracks) {
    decisions.rows.forEach((_, i) => {
      if (count++ % every !== 0) return;
      const factors = decisions.get(i)?.options.flatMap((option) => option.factors) ?? [];
      seen.push(...factors.filter((factor) => factor.formula === formula));
    });
  }

  const values = new Map<string, Set<number>>();
  for (const [name, value] of seen.flatMap((factor) => factor.inputs)) {
    values.set(name, (values.get(name) ?? new Set<number>()).add(value));
  }
  const varying = [...values].filter(([, set]) => set.size > 1).sort((a, b) => b[1].size - a[1].size);
  const input = varying[0]?.[0];
  if (input === undefined) return undefined;
  const points = seen.flatMap(({ inputs, value }) =>
    inputs.filter(([name]) => name === input).map(([, x]): [number, number] => [x, value]),
  );
  return { input, points: points.sort((a, b) => a[0] - b[0]), isCurve: varying.length === 1 };
}
