import { valueAt } from "../data/changes";
import type { Group } from "../data/run";
import { GROUP_COLORS } from "../draw/theme";
import { formatCount } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, type Refresh, setRows, swatch } from "./dom";

/** Each player's intensity, and the groups that there are now with their sizes. */
export function director({ run, playback }: View): Refresh {
  const [panel, intensities, list] = [
    byId("director", HTMLElement),
    byId("intensities", HTMLElement),
    byId("groups", HTMLElement),
  ];
  const hasChanged = changeDetector();

  return () => {
    panel.hidden = run.groups.histories.size + run.intensities.histories.size === 0;
    const rows = [...run.intensities.histories].flatMap(([name, changes]): [string, string][] => {
      const now = valueAt(changes, playback.tick);
      return now ? [[name, [`intensity ${now.percent}%`, now.stage].filter(Boolean).join(", ")]] : [];
    });
    setRows(intensities, rows);
    const groups = run.groups.at(playback.tick);
    if (hasChanged(...groups))
      list.replaceChildren(...groups.sort((a, b) => a.kind.localeCompare(b.kind)).map(lineOf));
  };
}

function lineOf({ kind, label, members }: Group): HTMLElement {
  const name = make(
    "span",
    { className: "name", title: members.map(({ track }) => track.actor.name).join(", ") },
    label,
  );
  return make("li", {}, swatch(GROUP_COLORS[kind]), name, make("span", {}, formatCount(members.length)));
}
