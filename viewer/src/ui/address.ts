import { ALL_STOREYS } from "../data/storeys";
import { formatLength } from "../view/format";
import type { View } from "../view/view";
import type { Refresh } from "./dom";

/** Browsers refuse a page that rewrites its address many times a second. */
const SETTLE_MILLISECONDS = 300;

/** Keeps what is shown in the address, as `#tick=120&agent=a7&floor=2`, so that it can be linked to. */
export function address(view: View): Refresh {
  read(view);
  addEventListener("hashchange", () => read(view));

  let [written, timer] = [location.hash, 0];
  return () => {
    const hash = hashOf(view);
    if (hash === written) return;
    written = hash;
    clearTimeout(timer);
    timer = setTimeout(
      () => history.replaceState(null, "", location.href.replace(/#.*/, "") + hash),
      SETTLE_MILLISECONDS,
    );
  };
}

function read(view: View): void {
  const { run, playback, camera, span } = view;
  const link = new URLSearchParams(location.hash.slice(1));
  const numbers = (name: string): number[] => {
    const all = (link.get(name) ?? "").split(",").map((text) => Number.parseFloat(text));
    return all.every(Number.isFinite) ? all : [];
  };
  const [[tick], [floor = 0], [x = 0, z = 0, across = 0], [from = 0, to = Infinity]] = [
    numbers("tick"),
    numbers("floor"),
    numbers("view"),
    numbers("ticks"),
  ];
  const track = run.tracks.find(({ actor }) => actor.name === link.get("agent"));
  if (tick !== undefined) playback.pauseAt(tick);
  view.fit();
  view.showStorey(run.storeys[floor - 1] ?? ALL_STOREYS);
  if (across > 0) camera.frame({ x, z }, across);
  view.select(track);
  view.following = track !== undefined && link.has("follow");
  view.doubted = link.get("not") ?? "";
  span.show(from, to - from);
}

function hashOf({ run, playback, camera, span, selected, storey, following, doubted }: View): string {
  const framing = [camera.centre.x, camera.centre.z, camera.width / camera.scale];
  const parts = {
    tick: !playback.playing && String(Math.floor(playback.tick)),
    agent: selected && encodeURIComponent(selected.actor.name),
    not: selected && encodeURIComponent(doubted),
    follow: following && "1",
    floor: storey !== ALL_STOREYS && String(run.storeys.indexOf(storey) + 1),
    view: !camera.isFitted && framing.map((length) => formatLength(length, 0.5 / camera.scale)).join(),
    ticks: span.isZoomed && [span.from, span.to].join(),
  };
  const given = Object.entries(parts).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));
  return given.length > 0 ? `#${given.join("&")}` : "";
}
