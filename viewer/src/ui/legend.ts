import { icon } from "../draw/shapes";
import { THEME } from "../draw/theme";
import { formatCount } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, type Refresh, setText, swatch } from "./dom";

/** With more entries than this, those that no body has now make room for the others. */
const MOST_SHOWN_IDLE = 8;

/** What each shape and each colour means, and how many bodies have it now. */
export function legend({ activities, kinds, run, playback }: View): Refresh {
  const [shapes, colors] = [byId("kinds", HTMLElement), byId("legend", HTMLElement)];
  const [hasNewKinds, hasNewActivities] = [changeDetector(), changeDetector()];
  const strip = byId("strip", HTMLElement);
  // It only grows, or the picture above it would jump as behaviors come and go.
  new ResizeObserver(() => (strip.style.minHeight = `${strip.offsetHeight}px`)).observe(strip);
  addEventListener("resize", () => (strip.style.minHeight = ""));

  return () => {
    if (hasNewKinds(kinds.all.length)) {
      const iconOf = (kind: string): HTMLElement =>
        icon(kinds.shapeOf({ kind, isPlayer: false }), THEME.quiet);
      shapes.replaceChildren(...kinds.all.map((kind) => entryOf(iconOf(kind), kind)));
    }
    if (hasNewActivities(activities.all.length))
      colors.replaceChildren(...activities.all.map(({ color, name }) => entryOf(swatch(color), name)));

    const present = run.tracks.filter((track) => track.stateAt(playback.tick));
    const numbers = new Map(kinds.all.map((kind) => [kind, 0]));
    for (const { actor } of present)
      if (!actor.isPlayer) numbers.set(actor.kind, (numbers.get(actor.kind) ?? 0) + 1);
    showCounts(shapes, [...numbers.values()]);
    showCounts(colors, [...activities.count(present, playback.tick).values()]);
  };
}

function entryOf(mark: HTMLElement, name: string): HTMLElement {
  return make(
    "li",
    {},
    mark,
    make("span", { className: "name" }, name),
    make("span", { className: "count" }),
  );
}

function showCounts(list: HTMLElement, counts: number[]): void {
  list.querySelectorAll("li").forEach((entry, i) => {
    const count = counts[i] ?? 0;
    setText(entry.lastElementChild as HTMLElement, formatCount(count));
    entry.classList.toggle("none", count === 0);
    entry.hidden = count === 0 && counts.length > MOST_SHOWN_IDLE;
  });
}
