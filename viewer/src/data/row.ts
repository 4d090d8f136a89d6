/** Reads a flat row of numbers from front to back. */
export class Row {
  private position = 0;

  constructor(private readonly numbers: readonly number[] = []) {}

  next(): number {
    return this.numbers[this.position++] ?? 0;
  }

  /** Reads a count, and then that many items. */
  counted<T>(item: () => T): T[] {
    return Array.from({ length: this.next() }, item);
  }

  /** Reads items until the row ends. */
  rest<T>(item: () => T): T[] {
    const items: T[] = [];
    while (this.position < this.numbers.length) items.push(item());
    return items;
  }
}
