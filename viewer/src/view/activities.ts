import { countUntil } from "../data/changes";
import type { Run } from "../data/run";
import type { State, Track } from "../data/track";

/** What a body's colour stands for: a behavior, or one of the ways of having none. */
export interface Activity {
  name: string;
  color: string;
}

/** Distinct on the dark floor, and from the red of blows and the amber of waiting. */
const COLORS = [
  "#ff8f5e",
  "#5fd4a2",
  "#b79bff",
  "#f58fc6",
  "#4fd1e0",
  "#c2dd5f",
  "#7d96ff",
  "#d9b48f",
  "#8ee06a",
  "#d46be0",
  "#b5ecdd",
  "#f5a3a3",
];
/** Hues after those are spread by the golden angle. */
const GOLDEN_DEGREES = 137.5;

const PLAYER: Activity = { name: "player", color: "#ffffff" };
const ORDERED: Activity = { name: "on a move order", color: "#6cb8ff" };
const RESTING: Activity = { name: "at rest", color: "#9aa5b8" };

export class Activities {
  /** Those that occur in the run, in the order of the legend. */
  all: Activity[] = [];
  private readonly behaviors = new Map<string, Activity>();
  private readonly used = new Set<Activity>();
  private learnedUntil = -1;

  constructor(private readonly run: Run) {
    this.learn();
  }

  /** Takes in the part of the run that is new. */
  learn(): void {
    const { tracks, lastTick } = this.run;
    if (lastTick === this.learnedUntil) return;
    const fresh = tracks.flatMap((track) =>
      track.states
        .slice(countUntil(track.states, ([tick]) => tick, this.learnedUntil))
        .flatMap(([, state]) => (state ? [{ track, state }] : [])),
    );
    this.learnedUntil = lastTick;
    // By name, so that another seed of one scenario keeps its colours.
    for (const name of [...new Set(fresh.map(({ state }) => state.behavior))].sort())
      if (name) this.named(name);
    for (const { track, state } of fresh) this.used.add(this.of(track, state));
    if (this.used.size === this.all.length) return;
    this.all = [PLAYER, ...this.behaviors.values(), ORDERED, RESTING].filter((each) => this.used.has(each));
  }

  /** A behavior, also one that has never been chosen. */
  named(name: string): Activity {
    const i = this.behaviors.size;
    const activity = this.behaviors.get(name) ?? {
      name,
      color: COLORS[i] ?? `hsl(${(i * GOLDEN_DEGREES) % 360} 80% 70%)`,
    };
    this.behaviors.set(name, activity);
    return activity;
  }

  of(track: Track, state: State): Activity {
    if (track.actor.isPlayer) return PLAYER;
    return this.behaviors.get(state.behavior) ?? (state.goal ? ORDERED : RESTING);
  }

  /** How many of these bodies are at each activity at a tick. */
  count(tracks: readonly Track[], tick: number): Map<Activity, number> {
    const counts = new Map(this.all.map((activity) => [activity, 0]));
    for (const track of tracks) {
      const state = track.stateAt(tick);
      const activity = state && this.of(track, state);
      if (activity) counts.set(activity, (counts.get(activity) ?? 0) + 1);
    }
    return counts;
  }
}
