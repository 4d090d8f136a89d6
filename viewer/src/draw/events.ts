/** Attacks, speech, deaths and troubles, where they happen. */

import { formatDamage, happenedBy, isBlow, LONGEST_WIND_UP_SECONDS, type RunEvent } from "../data/events";
import type { Track } from "../data/track";
import type { Pixel } from "../view/camera";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { bearing, type Context, cross, line, ring, setInk, towards } from "./pen";
import { THEME, TITLE_FONT } from "./theme";

const BLOW_SECONDS = 0.4;
const TROUBLE_SECONDS = 1.5;
const SPEECH_SECONDS = 2;
const DEATH_SECONDS = 8;
const DAMAGE_SECONDS = 0.9;
/** How far a damage number rises, and how far apart those of one body start. */
const DAMAGE_PIXELS = { rise: 22, apart: 15 };
/** In a greater slaughter, only the latest wounds show their damage. */
const MOST_DAMAGE_NUMBERS = 40;

interface Mark {
  centre: Pixel;
  radius: number;
}

/** Crosses where bodies fell, which go under the living. */
export function drawDeaths(frame: Frame): void {
  for (const event of recent(frame, DEATH_SECONDS)) {
    const fallen = event.kind === "death" && markOf(frame, event.actor, event.tick);
    if (!fallen) continue;
    setInk(frame.context, { color: THEME.blow, width: 2, alpha: 1 - age(frame, event, DEATH_SECONDS) });
    cross(frame.context, fallen.centre, Math.max(fallen.radius * 0.7, 3));
    drawPulse(frame, fallen, THEME.blow, age(frame, event, BLOW_SECONDS));
  }
}

export function drawAttacksAndTroubles(frame: Frame): void {
  for (const event of recent(frame, LONGEST_WIND_UP_SECONDS)) {
    const [actor, other] = [markOf(frame, event.actor, frame.tick), markOf(frame, event.other, frame.tick)];
    if (!actor) continue;
    if (event.kind === "windUp" && frame.tick < event.until) {
      setInk(frame.context, { color: THEME.blow, width: 2, alpha: 0.85 });
      ring(
        frame.context,
        actor.centre,
        actor.radius + 1,
        (frame.tick - event.tick) / (event.until - event.tick),
      );
    } else if (isBlow(event) && other) {
      drawBlow(frame, actor, other, event);
    } else if (event.kind === "speech" && age(frame, event, SPEECH_SECONDS) < 1) {
      frame.labels.add({
        lines: [[`“${event.text}”`, THEME.waiting]],
        anchor: actor.centre,
        clearance: actor.radius,
        rank: Rank.Speech,
      });
    } else if (event.kind === "trouble") {
      drawPulse(frame, actor, THEME.waiting, age(frame, event, TROUBLE_SECONDS));
    }
  }
}

/** A number that rises from the side of each body that is hurt. */
export function drawDamages(frame: Frame): void {
  const wounds = recent(frame, DAMAGE_SECONDS).filter(
    ({ kind, amount }) => kind !== "reaction" && amount !== null,
  );
  const stacked = new Map<Track | undefined, number>();
  for (const event of wounds.slice(-MOST_DAMAGE_NUMBERS).reverse()) {
    const victim = event.other ?? event.actor;
    const [mark, share] = [markOf(frame, victim, frame.tick), age(frame, event, DAMAGE_SECONDS)];
    if (!mark || !frame.view.layers.labels) continue;
    const rise = Math.max(share * DAMAGE_PIXELS.rise, stacked.get(victim) ?? 0);
    stacked.set(victim, rise + DAMAGE_PIXELS.apart);
    const at: Pixel = [mark.centre[0] + mark.radius + 14, mark.centre[1] - rise];
    drawDamage(
      frame.context,
      at,
      event.amount ?? 0,
      victim?.actor.isPlayer === true,
      Math.min(3 * (1 - share), 1),
    );
    frame.labels.keepClear(at, 7);
  }
}

export function drawDamage(
  context: Context,
  at: Pixel,
  amount: number,
  isPlayers: boolean,
  alpha: number,
): void {
  context.font = TITLE_FONT;
  context.textAlign = "center";
  context.textBaseline = "middle";
  setInk(context, { color: THEME.void, width: 3, alpha });
  context.strokeText(formatDamage(amount), ...at);
  context.fillStyle = isPlayers ? THEME.playerDamage : THEME.damage;
  context.fillText(formatDamage(amount), ...at);
}

function drawBlow(frame: Frame, from: Mark, to: Mark, event: RunEvent): void {
  const share = age(frame, event, BLOW_SECONDS);
  if (share >= 1) return;
  const angle = bearing(from.centre, to.centre);
  const ink = event.kind === "hit" ? { color: THEME.blow, width: 2.5 } : { color: THEME.quiet, dash: [5, 4] };
  setInk(frame.context, { ...ink, alpha: 1 - share });
  line(frame.context, towards(from.centre, angle, from.radius), to.centre);
  if (event.kind === "hit") drawPulse(frame, to, THEME.blow, share);
}

/** A ring that widens and fades as `share` runs from 0 to 1. */
function drawPulse({ context }: Frame, { centre, radius }: Mark, color: string, share: number): void {
  if (share >= 1) return;
  setInk(context, { color, width: 2, alpha: 1 - share });
  ring(context, centre, radius + 2 + 12 * share);
}

function recent({ view: { run }, tick }: Frame, seconds: number): RunEvent[] {
  return run.events.slice(
    happenedBy(run.events, tick - seconds * run.tickRate),
    happenedBy(run.events, tick),
  );
}

/** The share of `seconds` that has passed since the event. */
function age({ view, tick }: Frame, event: RunEvent, seconds: number): number {
  return (tick - event.tick) / view.run.tickRate / seconds;
}

function markOf({ view }: Frame, track: Track | undefined, tick: number): Mark | undefined {
  const pose = track?.poseAt(tick);
  if (!track || !pose || !view.shows(pose)) return undefined;
  return { centre: view.camera.toPixel(pose), radius: view.radiusInPixels(track) };
}
