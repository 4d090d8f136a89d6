import type { Actor } from "../data/packed";
import type { Run } from "../data/run";

/** Numbers the personalities of a run, each of which is drawn in a shape of its own. */
export class Kinds {
  /** Those that have a body in the run, by name. Players are not among them. */
  all: string[] = [];
  private readonly shapes = new Map<string, number>();
  /** The disc, which is shape 0, is left to the players unless all others are of one kind. */
  private firstShape: number | undefined;
  private learned = -1;

  constructor(private readonly run: Run) {
    this.learn();
  }

  /** Takes in the bodies that are new. */
  learn(): void {
    const { tracks, scorings } = this.run;
    if (tracks.length === this.learned) return;
    this.learned = tracks.length;
    this.all = [...new Set(tracks.flatMap(({ actor }) => (actor.isPlayer ? [] : [actor.kind])))].sort();
    // From the whole cast, so that a kind keeps its shape whoever else happens to appear.
    const cast = [...new Set([...scorings.histories.keys(), ...this.all])].sort();
    this.firstShape ??= cast.length === 1 ? 0 : 1;
    for (const kind of cast)
      if (!this.shapes.has(kind)) this.shapes.set(kind, this.firstShape + this.shapes.size);
  }

  shapeOf({ kind, isPlayer }: Pick<Actor, "kind" | "isPlayer">): number {
    return isPlayer ? 0 : (this.shapes.get(kind) ?? 0);
  }
}
