import type { Finding } from "../data/run";
import { formatCount, formatSeconds } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, prose, type Refresh, setText } from "./dom";

/** A longer list is slow to show; the timeline and the keys still reach the others. */
const MOST_LINES = 200;

/** The findings: everybody's, or the selected body's. One that is going on shows its evidence and cure. */
export function findings(view: View): Refresh {
  const [panel, title, list] = [
    byId("findings", HTMLElement),
    byId("findings-title", HTMLElement),
    byId("finding-list", HTMLElement),
  ];
  const hasChanged = changeDetector();
  let lines: [Finding, HTMLElement][] = [];

  return () => {
    const { run, selected, playback } = view;
    if (hasChanged(selected, run.findings[0])) {
      const shown = run.findings.filter(({ actor }) => !selected || actor === selected);
      const share = shown.length < run.findings.length ? `${formatCount(shown.length)} of ` : "";
      lines = shown.slice(0, MOST_LINES).map((finding) => [finding, lineOf(view, finding)]);
      list.replaceChildren(...lines.map(([, line]) => line));
      setText(title, `Findings: ${share}${formatCount(run.findings.length)}`);
      panel.hidden = run.findings.length === 0;
    }
    for (const [{ from, to }, line] of lines)
      line.classList.toggle("now", from <= playback.tick && playback.tick < to + 1);
  };
}

function lineOf(view: View, finding: Finding): HTMLElement {
  const { kind, actor, from, evidence, cure } = finding;
  const time = make("time", {}, formatSeconds(from, view.run.tickRate));
  const name = make("span", {}, actor ? `${actor.actor.name}: ${kind}` : kind);
  return make(
    "li",
    {},
    make("button", { onclick: () => view.jumpToFinding(finding) }, time, name),
    make("p", {}, ...prose(evidence)),
    make("p", { className: "cure" }, ...prose(cure)),
  );
}
