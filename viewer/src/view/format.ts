import { clamp } from "../data/geometry";

/** A number with no more decimals than tell two lengths apart that differ by `grain`. */
export function formatLength(value: number, grain: number): string {
  const decimals = clamp(Math.ceil(-Math.log10(grain)), 0, 12);
  // Adding zero turns a negative zero into a plain one.
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
}

/** The least of 1, 2 and 5 times a power of ten that is no less than `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export function formatPoint(coordinates: readonly number[], grain: number): string {
  return coordinates.map((value) => formatLength(value, grain)).join(", ");
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** A score or an input, to three significant digits but never without its whole part. */
export function formatValue(value: number): string {
  if (Math.abs(value) > 1e30) return value > 0 ? "∞" : "−∞";
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function formatSeconds(tick: number, tickRate: number): string {
  return (tick / tickRate).toFixed(2);
}
