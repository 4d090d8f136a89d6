import type { View } from "../view/view";
import type { Refresh } from "./dom";

/** Browsers refuse a page that rewrites its address many times a second. */
const SETTLE_MILLISECONDS = 300;

/** Keeps a paused moment in the address, as `#tick=120&agent=a7`, so that it can be linked to. */
export function address(view: View): Refresh {
  const { playback, run } = view;
  const read = (): void => {
    const moment = new URLSearchParams(location.hash.slice(1));
    const tick = Number.parseInt(moment.get("tick") ?? "");
    if (Number.isFinite(tick)) playback.pauseAt(tick);
    const track = run.tracks.find(({ actor }) => actor.name === moment.get("agent"));
    if (track) view.reveal(track);
  };
  read();
  addEventListener("hashchange", read);

  let [written, timer] = [location.hash, 0];
  return () => {
    const moment = new URLSearchParams();
    if (!playback.playing && playback.tick < run.lastTick)
      moment.set("tick", String(Math.floor(playback.tick)));
    if (view.selected) moment.set("agent", view.selected.actor.name);
    const hash = moment.size > 0 ? `#${moment.toString()}` : "";
    if (hash === written) return;
    written = hash;
    clearTimeout(timer);
    timer = setTimeout(
      () => history.replaceState(null, "", location.href.replace(/#.*/, "") + hash),
      SETTLE_MILLISECONDS,
    );
  };
}
