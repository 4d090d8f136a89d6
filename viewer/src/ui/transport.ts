import { formatSeconds } from "../view/format";
import { SPEEDS } from "../view/playback";
import type { View } from "../view/view";
import { byId, type Refresh, setText } from "./dom";

/** Play, step, speed, the scrubber and the clock. */
export function transport({ playback, run, span }: View): Refresh {
  const play = byId("play", HTMLButtonElement);
  play.onclick = () => playback.toggle();
  byId("back", HTMLButtonElement).onclick = () => playback.step(-1);
  byId("forward", HTMLButtonElement).onclick = () => playback.step(1);

  const speed = byId("speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((each) => new Option(`${each}×`, String(each))));
  speed.oninput = () => (playback.speed = Number(speed.value));

  const scrub = byId("scrub", HTMLInputElement);
  scrub.oninput = () => playback.pauseAt(scrub.valueAsNumber);

  const [time, count] = [byId("time", HTMLElement), byId("tick", HTMLElement)];
  const seconds = (tick: number): string => formatSeconds(tick, run.tickRate);
  return () => {
    const tick = Math.floor(playback.tick);
    play.ariaLabel = playback.playing ? "Pause" : "Play";
    if (speed.value !== String(playback.speed)) speed.value = String(playback.speed);
    [scrub.min, scrub.max] = [String(span.from), String(span.to)];
    scrub.valueAsNumber = tick;
    setText(time, `${seconds(tick)} / ${seconds(run.lastTick)} s`);
    setText(count, `tick ${tick}`);
  };
}
