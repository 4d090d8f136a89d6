import { describe, happenedBy, type RunEvent } from "../data/events";
import type { Track } from "../data/track";
import type { View } from "../view/view";
import { byId, make, type Refresh } from "./dom";

const MOST_LINES = 40;

/** The latest events, newest first: everybody's, or the selected body's. A click goes to one. */
export function log(view: View): Refresh {
  const list = byId("log", HTMLElement);
  const lines = new WeakMap<RunEvent, HTMLElement>();
  let [subject, events]: [Track | undefined, RunEvent[]] = [undefined, eventsOf(view)];
  let shown = -1;

  return () => {
    if (subject !== view.selected) [subject, events, shown] = [view.selected, eventsOf(view), -1];
    const count = happenedBy(events, view.playback.tick);
    if (count === shown) return;
    shown = count;
    const latest = events.slice(Math.max(count - MOST_LINES, 0), count).reverse();
    for (const event of latest) if (!lines.has(event)) lines.set(event, lineOf(view, event));
    list.replaceChildren(...latest.flatMap((event) => lines.get(event) ?? []));
  };
}

/** In a crowd's log, wind-ups would only double the attacks. */
function eventsOf({ run, selected }: View): RunEvent[] {
  return run.events.filter(({ kind, actor, other }) =>
    selected ? actor === selected || other === selected : kind !== "windUp",
  );
}

function lineOf(view: View, event: RunEvent): HTMLElement {
  const onclick = (): void => {
    view.playback.pauseAt(event.tick);
    if (event.actor) view.reveal(event.actor);
  };
  const time = make("time", {}, (event.tick / view.run.tickRate).toFixed(2));
  return make(
    "li",
    {},
    make("button", { onclick, className: event.kind }, time, make("span", {}, describe(event))),
  );
}
