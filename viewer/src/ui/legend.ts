import { formatCount } from "../view/format";
import type { View } from "../view/view";
import { byId, make, type Refresh, setText } from "./dom";

/** What each colour means, and how many bodies have it now. */
export function legend({ activities, run, playback }: View): Refresh {
  const rows = activities.all.map((activity) => {
    const [swatch, count] = [make("span", { className: "swatch" }), make("span", { className: "count" })];
    swatch.style.background = activity.color;
    return {
      activity,
      count,
      row: make("li", {}, swatch, make("span", { className: "name" }, activity.name), count),
    };
  });
  byId("legend", HTMLElement).append(...rows.map(({ row }) => row));

  return () => {
    const counts = activities.count(run.tracks, playback.tick);
    for (const { activity, count, row } of rows) {
      const now = counts.get(activity) ?? 0;
      setText(count, formatCount(now));
      row.classList.toggle("none", now === 0);
    }
  };
}
