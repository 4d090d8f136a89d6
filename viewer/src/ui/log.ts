import { describe, happenedBy, type RunEvent } from "../data/events";
import { formatSeconds } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, prose, type Refresh } from "./dom";

const MOST_LINES = 40;

/** The latest events, newest first: everybody's, or the selected body's. A click goes to one. */
export function log(view: View): Refresh {
  const list = byId("log", HTMLElement);
  const lines = new WeakMap<RunEvent, HTMLElement>();
  const [hasNewSubject, hasNewLines] = [changeDetector(), changeDetector()];
  let events: RunEvent[] = [];

  return () => {
    if (hasNewSubject(view.selected, view.run.events.length)) events = eventsOf(view);
    const count = happenedBy(events, view.playback.tick);
    if (!hasNewLines(view.selected, events[count - 1])) return;
    const latest = events.slice(Math.max(count - MOST_LINES, 0), count).reverse();
    for (const event of latest) if (!lines.has(event)) lines.set(event, lineOf(view, event));
    list.replaceChildren(...latest.flatMap((event) => lines.get(event) ?? []));
  };
}

/** Everybody's log has no wind-ups or reactions, nor what the director tells single agents: they would drown the rest. */
function eventsOf({ run, selected }: View): RunEvent[] {
  return run.events.filter(({ kind, actor, other }) =>
    selected
      ? actor === selected || other === selected
      : kind !== "windUp" && kind !== "reaction" && !(kind === "direction" && actor),
  );
}

function lineOf(view: View, event: RunEvent): HTMLElement {
  const onclick = (): void => view.jumpTo(event.tick, event.actor);
  const time = make("time", {}, formatSeconds(event.tick, view.run.tickRate));
  // A director's line is its choice, and under that its reason.
  const [what = "", why] =
    event.kind === "direction" ? event.text.split(/, (?=because )/, 2) : [describe(event)];
  const text = make("span", {}, ...prose(what), why ? make("small", {}, " ", ...prose(why)) : "");
  return make("li", {}, make("button", { onclick, className: event.kind }, time, text));
}
