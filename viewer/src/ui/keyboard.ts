import { isNotable } from "../data/events";
import type { View } from "../view/view";
import { byId, setRows } from "./dom";
import { TIME_ZOOM_STEP } from "./ruler";

const PAN_PIXELS = 80;
const ZOOM_STEP = 1.5;

/** One line of the help, and what each of its keys does. */
type Binding = [shown: string, meaning: string, actions: Record<string, () => void>];

function bindings(view: View): Binding[] {
  const { playback, camera, layers, run, span } = view;
  const skip = (seconds: number) => () => playback.seek(Math.round(playback.tick + seconds * run.tickRate));
  const zoomIn = (): void => camera.zoom(ZOOM_STEP);
  const jump = (way: 1 | -1) => () => {
    const marks = [
      ...run.events.filter(isNotable).map(({ tick, actor }) => ({ tick, actor })),
      ...run.findings.map(({ from, actor }) => ({ tick: from, actor })),
    ];
    const [mark] = marks
      .filter(({ tick }) => (tick - playback.tick) * way > 0)
      .sort((a, b) => (a.tick - b.tick) * way);
    if (mark) view.jumpTo(mark.tick, mark.actor);
  };
  return [
    ["Space", "Play or pause", { " ": () => playback.toggle() }],
    [
      "← →",
      run.isLive ? "Step one tick; → at the end plays one more" : "Step one tick",
      { ArrowLeft: () => playback.step(-1), ArrowRight: () => playback.step(1) },
    ],
    ["Shift ← →", "Skip one second", { "Shift+ArrowLeft": skip(-1), "Shift+ArrowRight": skip(1) }],
    [
      "Home, End",
      run.isLive ? "Go to the start, or back to the present" : "Go to the start or the end",
      { Home: () => playback.seek(run.firstTick), End: () => playback.seek(run.lastTick) },
    ],
    ["P, N", "Previous or next finding, death or trouble", { p: jump(-1), n: jump(1) }],
    [
      "[ ]",
      "Previous or next think of the selected agent",
      { "[": () => view.stepThink(-1), "]": () => view.stepThink(1) },
    ],
    [
      "↑ ↓",
      "Play faster or slower",
      { ArrowUp: () => playback.shiftSpeed(1), ArrowDown: () => playback.shiftSpeed(-1) },
    ],
    [
      "W A S D",
      "Pan (or drag)",
      {
        w: () => view.pan(0, PAN_PIXELS),
        a: () => view.pan(PAN_PIXELS, 0),
        s: () => view.pan(0, -PAN_PIXELS),
        d: () => view.pan(-PAN_PIXELS, 0),
      },
    ],
    ["+ −", "Zoom (or wheel, or pinch)", { "+": zoomIn, "=": zoomIn, "-": () => camera.zoom(1 / ZOOM_STEP) }],
    [
      "X, Z",
      "Zoom the time ruler in or out (or wheel over it)",
      {
        x: () => span.zoom(TIME_ZOOM_STEP, playback.tick),
        z: () => span.zoom(1 / TIME_ZOOM_STEP, playback.tick),
      },
    ],
    ["0", "Show the whole level", { "0": () => view.fit() }],
    [
      "Page Up, Page Down",
      "Go up or down a floor",
      { PageUp: () => view.shiftStorey(1), PageDown: () => view.shiftStorey(-1) },
    ],
    ["/", "Find a body by its name or personality", { "/": () => byId("find", HTMLInputElement).select() }],
    ["F", "Follow the selected body", { f: () => view.toggleFollowing() }],
    ["Esc", "Select nobody", { Escape: () => view.select(undefined) }],
    [
      "L, T, G",
      "Show or hide labels, trails, goals",
      {
        l: () => (layers.labels = !layers.labels),
        t: () => (layers.trails = !layers.trails),
        g: () => (layers.goals = !layers.goals),
      },
    ],
    [
      "V, H, Y",
      "Show or hide senses and route, the director's groups, heights",
      {
        v: () => (layers.senses = !layers.senses),
        h: () => (layers.director = !layers.director),
        y: () => (layers.heights = !layers.heights),
      },
    ],
    ["K", "Show what the symbols mean", { k: () => byId("symbols", HTMLElement).togglePopover() }],
    ["?", "Show these keys", { "?": () => byId("keys", HTMLElement).togglePopover() }],
  ];
}

export function listenToKeyboard(view: View): void {
  const table = bindings(view);
  setRows(
    byId("key-list", HTMLElement),
    table.map(([shown, meaning]) => [shown, meaning]),
  );
  const actions = new Map(table.flatMap(([, , byKey]) => Object.entries(byKey)));

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event))
      return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = (event.shiftKey ? actions.get(`Shift+${key}`) : undefined) ?? actions.get(key);
    if (!action) return;
    // Escape also closes the list of keys, which is the browser's doing.
    if (key !== "Escape") event.preventDefault();
    action();
  });
}

/** Whether the focused control has its own use for the key. */
export function belongsToFocus({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return key === "ArrowUp" || key === "ArrowDown";
  return (
    target instanceof HTMLInputElement && (target.type === "search" || target.closest("#editor") !== null)
  );
}
