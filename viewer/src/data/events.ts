import { countUntil } from "./changes";
import type { EventKind, Packed } from "./packed";
import type { Track } from "./track";

/** A wind-up that no blow follows within this time was broken off. */
export const LONGEST_WIND_UP_SECONDS = 3;
const BROKEN_WIND_UP_SECONDS = 0.3;

export interface RunEvent {
  tick: number;
  /** The tick of the blow that a wind-up leads to; for other events, `tick`. */
  until: number;
  kind: EventKind;
  actor: Track | undefined;
  other: Track | undefined;
  text: string;
  /** The damage of a wound, or the number of a reaction. */
  amount: number | null;
}

/** `windingUp` holds the wind-ups that await their blows, from one piece of a run to the next. */
export function unpackEvents(
  events: Packed["events"],
  { words, tickRate, tracks }: { words: readonly string[]; tickRate: number; tracks: readonly Track[] },
  windingUp: Map<Track | undefined, RunEvent>,
): RunEvent[] {
  return events.entries
    .toSorted((a, b) => a[0] - b[0])
    .map(([tick, kind, actor, other, text, amount]) => {
      const event = {
        tick,
        until: tick,
        kind,
        actor: tracks[actor ?? -1],
        other: tracks[other ?? -1],
        text: words[text] ?? "",
        amount,
      };
      if (kind === "windUp") {
        event.until += BROKEN_WIND_UP_SECONDS * tickRate;
        windingUp.set(event.actor, event);
      } else if (isBlow(event)) {
        const windUp = windingUp.get(event.actor);
        if (windUp && tick - windUp.tick <= LONGEST_WIND_UP_SECONDS * tickRate) windUp.until = tick;
        windingUp.delete(event.actor);
      }
      return event;
    });
}

/** How many of the events have happened by this tick. */
export function happenedBy(events: readonly RunEvent[], tick: number): number {
  return countUntil(events, (event) => event.tick, tick);
}

export function isBlow({ kind }: RunEvent): boolean {
  return kind === "attack" || kind === "hit" || kind === "miss";
}

/** Whether it deserves a mark on the timeline. */
export function isNotable({ kind }: RunEvent): boolean {
  return kind === "death" || kind === "trouble";
}

export function formatDamage(amount: number): string {
  return String(amount >= 10 ? Math.round(amount) : Number(amount.toPrecision(2)));
}

export function describe({ kind, actor, other, text, amount }: RunEvent): string {
  const damage = amount === null ? "" : `for ${formatDamage(amount)}`;
  const [who, whom] = [actor?.actor.name, other?.actor.name];
  // The sandbox calls every player's weapon just that.
  const weapon = text && text !== "weapon" ? `with ${text}` : "";
  const phrases = {
    windUp: [who, "winds up", whom && `at ${whom}`, weapon],
    attack: [who, "attacks", whom, weapon],
    hit: [who, "hits", whom, weapon, damage],
    miss: [who, "misses", whom, weapon],
    speech: [who, `says “${text}”`],
    death: whom ? [who, "is killed by", whom] : [who, "dies"],
    note: [who, text, whom, damage],
    reaction: [who, `reacts to \`${text}\``],
    trouble: [who, text, whom],
    direction: [text],
  };
  return phrases[kind].filter(Boolean).join(" ");
}
