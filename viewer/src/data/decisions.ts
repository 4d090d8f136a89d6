/** An agent's thinks. They stay rows of numbers until somebody looks at them. */

import { type Changes, countUntil } from "./changes";
import { Row } from "./row";

export interface Factor {
  formula: string;
  value: number;
  inputs: [name: string, value: number][];
}

/** A behavior, scored for one target. */
export interface Choice {
  behavior: string;
  /** The index of a track, or -1. */
  target: number;
  /** Why it cannot be chosen, or nothing. */
  ruledOut: string;
  rank: number;
  /** The factors times the weight. */
  score: number;
  weight: number;
  noise: number;
  momentum: number;
  factors: Factor[];
}

export interface Decision {
  tick: number;
  /** The best option's behavior, or nothing. */
  winner: string;
  /** Why the agent has not changed to it, or nothing. */
  held: string;
  options: Choice[];
}

/** What an option is compared by, within its rank. */
export function standing({ score, noise, momentum }: Choice): number {
  return score * noise * momentum;
}

/** The best option of one behavior. */
export function bestOf({ options }: Decision, behavior: string): Choice | undefined {
  return options
    .filter((option) => option.behavior === behavior)
    .sort((a, b) => +!b.ruledOut - +!a.ruledOut || standing(b) - standing(a) || b.momentum - a.momentum)[0];
}

export class Decisions {
  readonly rows: Changes<number[]> = [];
  private readonly unpacked = new WeakMap<number[], Decision>();

  constructor(private readonly words: readonly string[]) {}

  /** The index of the last think at or before a tick, or -1. */
  indexAt(tick: number): number {
    return countUntil(this.rows, ([each]) => each, tick) - 1;
  }

  get(index: number): Decision | undefined {
    const entry = this.rows[index];
    if (!entry) return undefined;
    const [tick, numbers] = entry;
    const decision = this.unpacked.get(numbers) ?? unpack(tick, new Row(numbers), this.words);
    this.unpacked.set(numbers, decision);
    return decision;
  }

  /** The thinks that hold between two ticks. */
  between(from: number, to: number): Decision[] {
    const first = Math.max(this.indexAt(from), 0);
    return Array.from({ length: this.indexAt(to) + 1 - first }, (_, i) => this.get(first + i) ?? []).flat();
  }
}

/** In the order that `replay/decision.rs` writes. */
function unpack(tick: number, row: Row, words: readonly string[]): Decision {
  const word = (): string => words[row.next()] ?? "";
  const factor = (): Factor => ({
    formula: word(),
    value: row.next(),
    inputs: row.counted(() => [word(), row.next()]),
  });
  const choice = (): Choice => ({
    behavior: word(),
    target: row.next(),
    ruledOut: word(),
    rank: row.next(),
    score: row.next(),
    weight: row.next(),
    noise: row.next(),
    momentum: row.next(),
    factors: row.counted(factor),
  });
  return { tick, winner: word(), held: word(), options: row.counted(choice) };
}
