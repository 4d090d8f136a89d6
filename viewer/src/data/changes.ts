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

/** Adds later items to a list. Spreading them into one `push` would overflow the stack. */
export function append<T>(list: T[], later: readonly T[]): void {
  for (const item of later) list.push(item);
}

/** Drops the changes that no longer matter from this tick on. */
export function forgetBefore<T>(changes: Changes<T>, tick: number): void {
  changes.splice(0, Math.max(countUntil(changes, tickOfChange, tick) - 1, 0));
}

export type PackedKeyed<T> = [key: string, changes: Changes<T | null>][];

/** Things that come, change and go, each under a key of its own. */
export class Keyed<T> {
  readonly histories = new Map<string, Changes<T | null>>();

  extend<P>(packed: PackedKeyed<P>, convert: (value: P) => T): void {
    for (const [key, changes] of packed) {
      const history = this.histories.get(key) ?? [];
      this.histories.set(key, history);
      append(
        history,
        mapChanges(changes, (value) => (value === null ? null : convert(value))),
      );
    }
  }

  get(key: string, tick: number): T | undefined {
    return valueAt(this.histories.get(key) ?? [], tick) ?? undefined;
  }

  /** Those that are there at a tick. */
  at(tick: number): T[] {
    return [...this.histories.values()].flatMap((changes) => valueAt(changes, tick) ?? []);
  }

  forgetBefore(tick: number): void {
    for (const [key, changes] of this.histories) {
      forgetBefore(changes, tick);
      if (changes.every(([, value]) => value === null)) this.histories.delete(key);
    }
  }
}
