/** A value over time, as the ticks at which it changes, in rising order. */
export type Changes<T> = [tick: number, value: T][];

/** How many of the items, which are sorted by tick, lie at or before this tick. */
export function countUntil<T>(items: readonly T[], tickOf: (item: T) => number, tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (tickOf(items[middle] as T) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

const tickOfChange = (change: [number, unknown]): number => change[0];

/** The value at a tick; nothing before the first change. */
export function valueAt<T>(changes: Changes<T>, tick: number): T | undefined {
  return changes[countUntil(changes, tickOfChange, tick) - 1]?.[1];
}

export function mapChanges<T, U>(changes: Changes<T>, convert: (value: T) => U): Changes<U> {
  return changes.map(([tick, value]) => [tick, convert(value)]);
}
