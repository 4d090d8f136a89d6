/** The page's end of `foeman play`. The game moves only when the page asks for ticks. */

import type { Packed } from "../data/packed";
import { Run } from "../data/run";
import type { Track } from "../data/track";

/** Sent to the window when an answer has come, so that the page is drawn again. */
export const NEWS_EVENT = "foeman-news";

/** The past that can be looked back on: this long, or this many poses if that is less. */
const MOST_SECONDS = 600;
const MOST_POSES = 2_000_000;

/** What the user does with the player. */
export interface Controls {
  /** Each part from -1 to 1. */
  walk: [x: number, z: number];
  aim: [x: number, z: number] | null;
  fire: boolean;
  crouch: boolean;
  /** Put out a lamp or take down a guard. */
  interact: boolean;
}

/** What became of the last edit of a file, or that the game is won. */
export interface Notice {
  text: string;
  isError: boolean;
}

/** As `crates/foeman-playtest/src/live` writes it. */
interface Answer {
  game: number;
  player: [name: string, reach: number] | null;
  notice: Notice | null;
  run: Packed;
}

/** The server has refused, or is gone; the message is for the user. */
export class LinkError extends Error {}

export class Link {
  readonly run: Run;
  /** The body that the user drives. */
  readonly player: Track | undefined;
  /** The range of its weapon. */
  readonly reach: number;
  notice: Notice | undefined;
  isBusy = false;
  isBroken = false;
  private readonly game: number;

  private constructor({ game, player, run }: Answer) {
    this.game = game;
    this.run = new Run(run, true);
    this.player = this.run.tracks.find(({ actor }) => actor.name === player?.[0]);
    this.reach = player?.[1] ?? 0;
  }

  /** Starts the scenario from its beginning. */
  static async join(): Promise<Link> {
    return new Link(await post("join", {}));
  }

  /** Plays some ticks. With none, it only hears of edited files. */
  async step(ticks: number, controls: Controls): Promise<void> {
    this.isBusy = true;
    try {
      const { run, notice } = await post("step", { game: this.game, ticks, ...controls });
      this.run.extend(run);
      this.notice = notice ?? this.notice;
      this.forgetThePast();
    } catch (error) {
      this.isBroken = true;
      this.notice = { text: error instanceof LinkError ? error.message : String(error), isError: true };
    }
    this.isBusy = false;
    dispatchEvent(new Event(NEWS_EVENT));
  }

  private forgetThePast(): void {
    const { firstTick, lastTick, tickRate, tracks } = this.run;
    const living = tracks.filter((track) => track.lastTick === lastTick).length;
    const most = Math.min(MOST_SECONDS * tickRate, MOST_POSES / living);
    if (lastTick - firstTick > most) this.run.forgetBefore(Math.floor(lastTick - most / 2));
  }
}

async function post(path: string, body: object): Promise<Answer> {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, request).catch(() => {
    throw new LinkError("foeman play has stopped. What was played can still be looked at.");
  });
  if (!response.ok) throw new LinkError(await response.text());
  return (await response.json()) as Answer;
}
