import type { Activity } from "../view/activities";
import { formatCount } from "../view/format";
import type { View } from "../view/view";
import { byId, make, type Refresh, setText, swatch } from "./dom";

/** What each colour means, and how many bodies have it now. */
export function legend({ activities, run, playback }: View): Refresh {
  const list = byId("legend", HTMLElement);
  let rows: ReturnType<typeof rowOf>[] = [];

  return () => {
    if (rows.length !== activities.all.length) {
      rows = activities.all.map(rowOf);
      list.replaceChildren(...rows.map(({ row }) => row));
    }
    const counts = activities.count(run.tracks, playback.tick);
    for (const { activity, count, row } of rows) {
      const now = counts.get(activity) ?? 0;
      setText(count, formatCount(now));
      row.classList.toggle("none", now === 0);
    }
  };
}

function rowOf(activity: Activity): { activity: Activity; count: HTMLElement; row: HTMLElement } {
  const [name, count] = [make("span", { className: "name" }, activity.name), make("span", {})];
  return { activity, count, row: make("li", {}, swatch(activity.color), name, count) };
}
