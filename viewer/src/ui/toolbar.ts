import { ALL_STOREYS } from "../data/storeys";
import type { Layer, View } from "../view/view";
import { byId, make, type Refresh, setText } from "./dom";

const LAYERS: [Layer, name: string, key: string][] = [
  ["labels", "Labels", "L"],
  ["trails", "Trails", "T"],
  ["goals", "Goals", "G"],
  ["senses", "Senses", "V"],
  ["director", "Director", "H"],
  ["heights", "Heights", "Y"],
];

/** The title, the choice of floor, and the switches for what is drawn. */
export function toolbar(view: View): Refresh {
  const { run, layers } = view;
  setText(byId("title", HTMLElement), run.title);
  document.title = `${run.title} · foeman`;
  byId("fit", HTMLButtonElement).onclick = () => view.fit();

  const floor = byId("floor", HTMLSelectElement);
  const storeys = [ALL_STOREYS, ...run.storeys.toReversed()];
  floor.append(...storeys.map((_, i) => new Option(i === 0 ? "All floors" : `Floor ${storeys.length - i}`)));
  floor.hidden = run.storeys.length < 2;
  floor.oninput = () => view.chooseStorey(storeys[floor.selectedIndex] ?? ALL_STOREYS);

  const switches = LAYERS.map(([layer, name, key]) => {
    const onclick = (): boolean => (layers[layer] = !layers[layer]);
    const button = make("button", { onclick, title: `Show or hide (${key})` }, name);
    button.classList.toggle("moving", layer !== "labels" && layer !== "heights");
    byId("layers", HTMLElement).append(button);
    return { layer, button };
  });

  return () => {
    const chosen = storeys.indexOf(view.storey);
    if (floor.selectedIndex !== chosen) floor.selectedIndex = chosen;
    for (const { layer, button } of switches) {
      button.ariaPressed = String(layers[layer]);
      button.hidden =
        (layer === "director" && run.groups.histories.size === 0) || (layer === "heights" && !run.hasHeights);
    }
  };
}
