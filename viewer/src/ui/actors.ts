import { clamp } from "../data/geometry";
import type { Track } from "../data/track";
import { drawLanes, type Lane, LANE_PIXELS, lanesOf, tipOf } from "../draw/lanes";
import { icon } from "../draw/shapes";
import { THEME } from "../draw/theme";
import { search } from "../view/search";
import type { View } from "../view/view";
import { byId, changeDetector, make, onDrag, type Refresh, setProse, setText } from "./dom";

/** While a live game runs, its tracks are drawn again this often in a second. */
const LIVE_REDRAWS = 4;

/**
 * The search box and the list of bodies, each with its tracks. Only the rows that are scrolled into
 * view exist, so a crowd costs no more than a squad.
 */
export function actors(view: View): Refresh {
  const { run, playback, span } = view;
  const [scroller, list, find] = [
    byId("tracks", HTMLElement),
    byId("actors", HTMLElement),
    listenToSearch(view),
  ];
  const [hasNewList, hasNewPicture, hasNewSelection] = [changeDetector(), changeDetector(), changeDetector()];
  const rows = new Map<Track, Row>();
  let [listed, extraLanes]: [Track[], number] = [[], 0];

  return () => {
    const { selected } = view;
    const isNewList = hasNewList(find.value, run.tracks.length);
    if (isNewList) listed = search(run.tracks, find.value);
    const extent = playback.playing ? Math.floor((LIVE_REDRAWS * run.lastTick) / run.tickRate) : run.lastTick;
    const isStale = hasNewPicture(
      selected,
      span.from,
      span.to,
      extent,
      list.clientWidth,
      run.findings.length,
    );
    if (isStale) extraLanes = selected ? lanesOf(view, selected).length - 1 : 0;

    const open = selected ? listed.indexOf(selected) : -1;
    const topOf = (index: number): number =>
      (index + (open >= 0 && index > open ? extraLanes : 0)) * LANE_PIXELS;
    const room = scroller.clientHeight - list.offsetTop;
    list.style.height = `${topOf(listed.length)}px`;
    if (hasNewSelection(selected, find.value) && open >= 0)
      scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, topOf(open + 1) - room), topOf(open));

    const first = Math.max(Math.floor(scroller.scrollTop / LANE_PIXELS) - extraLanes, 0);
    const shown = listed.slice(first, first + extraLanes + Math.ceil(room / LANE_PIXELS) + 1);
    for (const [track, row] of rows) {
      if (shown.includes(track)) continue;
      row.element.remove();
      rows.delete(track);
    }
    shown.forEach((track, i) => {
      const row = rows.get(track) ?? new Row(view, track);
      row.element.style.top = `${topOf(first + i)}px`;
      row.element.classList.toggle("absent", !track.stateAt(playback.tick));
      if (list.children[i] !== row.element) list.insertBefore(row.element, list.children[i] ?? null);
      if (!rows.has(track) || isStale) row.draw();
      rows.set(track, row);
    });
    find.ariaInvalid = String(listed.length === 0 && find.value !== "");
  };
}

function listenToSearch(view: View): HTMLInputElement {
  const find = byId("find", HTMLInputElement);
  find.oninput = () => {
    const [best] = find.value.trim() ? search(view.run.tracks, find.value) : [];
    if (best) view.reveal(best);
  };
  find.onkeydown = ({ key }) => {
    if (key !== "Enter" && key !== "Escape") return;
    find.value = "";
    find.blur();
  };
  return find;
}

class Row {
  readonly element: HTMLElement;
  private readonly name: HTMLElement;
  private readonly laneNames = make("small", {});
  private readonly canvas = make("canvas", {});
  private lanes: Lane[] = [];

  constructor(
    private readonly view: View,
    private readonly track: Track,
  ) {
    const { actor } = track;
    const onclick = (): void => (view.selected === track ? view.select(undefined) : view.reveal(track));
    const shape = icon(view.kinds.shapeOf(actor), actor.isPlayer ? THEME.selection : THEME.quiet);
    this.name = make("button", { onclick, title: actor.kind }, shape, make("span", {}, actor.name));
    this.element = make("li", {}, make("div", {}, this.name, this.laneNames), this.canvas);

    const tip = byId("tip", HTMLElement);
    onDrag(this.canvas, (event) => view.jumpTo(Math.round(this.tickAt(event)), track));
    this.canvas.addEventListener("pointermove", (event) => {
      const lane = this.lanes[Math.floor(event.offsetY / LANE_PIXELS)];
      setProse(tip, lane ? tipOf(view, track, lane, [this.tickAt(event), this.canvas.clientWidth]) : "");
      tip.style.translate = `calc(${event.clientX}px - 50%) calc(${event.clientY - 12}px - 100%)`;
    });
    this.canvas.addEventListener("pointerleave", () => setProse(tip, ""));
  }

  draw(): void {
    const { view, track, canvas } = this;
    this.lanes = lanesOf(view, track);
    this.name.ariaCurrent = String(view.selected === track);
    setText(
      this.laneNames,
      this.lanes
        .slice(1)
        .map(({ name }) => name)
        .join("\n"),
    );
    canvas.style.height = `${this.lanes.length * LANE_PIXELS}px`;
    drawLanes(canvas, view, track, this.lanes);
  }

  private tickAt({ clientX }: MouseEvent): number {
    const { left, width } = this.canvas.getBoundingClientRect();
    return this.view.span.tickAt(clamp((clientX - left) / width, 0, 1));
  }
}
