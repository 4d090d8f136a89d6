/** What an agent senses and plans. */

import { append, type Changes, forgetBefore, mapChanges, valueAt } from "./changes";
import type { Point } from "./geometry";
import { Row } from "./row";

export interface Insight {
  sight: number;
  /** Radians. */
  fieldOfView: number;
  /** Its targets by track index; for those out of sight, with where it believes them to be. */
  known: { track: number; believed: Point | undefined }[];
  /** The corners ahead of it. */
  route: Point[];
  /** The middle lines of the strips of ground that it holds. */
  claims: { at: Point; joined: boolean }[];
  /** How far a strip reaches to each side. */
  claimReach: number;
  whiskers: { end: Point; hit: boolean }[];
  /** Places that it has in mind, each with a word for what it is. */
  places: { word: string; at: Point }[];
}

/** The running step of a sequence. */
export interface Step {
  number: number;
  kind: string;
}

export class Insights {
  private readonly parts: Changes<number[]>[] = [];

  constructor(
    private readonly quantum: number,
    private readonly words: readonly string[],
  ) {}

  extend(parts: readonly Changes<number[]>[]): void {
    parts.forEach((changes, i) => append((this.parts[i] ??= []), changes));
  }

  forgetBefore(tick: number): void {
    for (const changes of this.parts) forgetBefore(changes, tick);
  }

  /** Its highest awareness from 0 to 1, if it notices by degrees. */
  alertnessAt(tick: number): number | undefined {
    const [percent] = valueAt(this.parts[6] ?? [], tick) ?? [];
    return percent === undefined ? undefined : percent / 100;
  }

  /** Where it thinks that its target could still be, if it is searching. */
  unsearchedAt(tick: number): { spacing: number; points: Point[] } {
    const row = new Row(valueAt(this.parts[7] ?? [], tick));
    const length = (): number => row.next() * this.quantum;
    return { spacing: length(), points: row.rest(() => ({ x: length(), y: length(), z: length() })) };
  }

  /** What a director or a squad tells it to do, and why. */
  commandAt(tick: number): string[] {
    return (valueAt(this.parts[8] ?? [], tick) ?? []).map((word) => this.words[word] ?? "");
  }

  stepAt(tick: number): Step | undefined {
    return this.stepOf(valueAt(this.parts[9] ?? [], tick) ?? []);
  }

  steps(): Changes<Step | undefined> {
    return mapChanges(this.parts[9] ?? [], (row) => this.stepOf(row));
  }

  private stepOf([number, kind = -1]: number[]): Step | undefined {
    return number === undefined ? undefined : { number, kind: this.words[kind] ?? "" };
  }

  /** In the order that `replay/insight.rs` writes. */
  at(tick: number): Insight {
    const part = (index: number): Row => new Row(valueAt(this.parts[index] ?? [], tick));
    const [sizes, known, route, claims, whiskers] = [part(0), part(1), part(2), part(3), part(4)];
    const places = part(5);
    const length = (row: Row): number => row.next() * this.quantum;
    const point = (row: Row): Point => ({ x: length(row), y: length(row), z: length(row) });
    return {
      sight: length(sizes),
      fieldOfView: (sizes.next() * Math.PI) / 180,
      claimReach: length(sizes),
      known: known.rest(() => {
        const [track, isUnseen, at] = [known.next(), known.next(), point(known)];
        return { track, believed: isUnseen ? at : undefined };
      }),
      route: route.rest(() => point(route)),
      claims: claims.rest(() => ({ joined: claims.next() === 1, at: point(claims) })),
      whiskers: whiskers.rest(() => ({ hit: whiskers.next() === 1, end: point(whiskers) })),
      places: places.rest(() => ({ word: this.words[places.next()] ?? "", at: point(places) })),
    };
  }
}
