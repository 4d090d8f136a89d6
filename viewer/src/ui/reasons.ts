import { type Choice, type Decision, type Factor, standing } from "../data/decisions";
import { type Response, responseOf } from "../data/response";
import { drawResponse, drawScores } from "../draw/charts";
import { formatSeconds, formatValue } from "../view/format";
import type { View } from "../view/view";
import { byId, changeDetector, make, type Refresh, setProse, setText } from "./dom";

/** The chart of scores reaches this far into the past, and half as far ahead. */
const CHART_SECONDS = 8;
/** In a live game, the curves are gathered afresh this often. */
const CURVE_SECONDS = 2;

/** The selected agent's last think: a bar for each option, which opens to show its factors. */
export function reasons(view: View): Refresh {
  const { run, playback } = view;
  const [panel, title, verdict] = ["reasons", "think", "verdict"].map((id) => byId(id, HTMLElement)) as [
    HTMLElement,
    HTMLElement,
    HTMLElement,
  ];
  const chart = byId("scores", HTMLCanvasElement);
  const options = new OptionList(view, byId("options", HTMLElement));
  const hasChanged = changeDetector();
  byId("think-back", HTMLButtonElement).onclick = () => view.stepThink(-1);
  byId("think-forward", HTMLButtonElement).onclick = () => view.stepThink(1);

  return () => {
    const [track, now] = [view.selected, playback.tick];
    const isShown = track !== undefined && track.decisions.rows.length > 0;
    panel.hidden = !isShown;
    if (!isShown) return;
    const decision = track.decisions.get(track.decisions.indexAt(now));
    if (hasChanged(decision, track)) {
      setText(
        title,
        decision ? `Thought at ${formatSeconds(decision.tick, run.tickRate)} s` : "No think yet",
      );
      setProse(verdict, decision ? verdictOf(decision) : "");
      options.show(decision);
    }
    const [from, to] = [now - CHART_SECONDS * run.tickRate, now + (CHART_SECONDS / 2) * run.tickRate];
    drawScores(
      chart,
      track.decisions.between(from, to),
      { from, now, to, end: track.lastTick },
      view.activities,
    );
  };
}

/** The options from the best down. */
function ranked({ options }: Decision): Choice[] {
  return options
    .filter((option) => option.score > 0)
    .sort((a, b) => b.rank - a.rank || standing(b) - standing(a));
}

function verdictOf(decision: Decision): string {
  const [best, next] = [
    ranked(decision)[0],
    ranked(decision).find(({ behavior }) => behavior !== decision.winner),
  ];
  const held = decision.held && ` Held: ${decision.held}.`;
  if (!best || !decision.winner) return `Nothing scores above zero.${held}`;
  if (!next) return `${decision.winner} wins: nothing else scores above zero.${held}`;
  if (best.rank > next.rank) return `${decision.winner} outranks ${next.behavior}.${held}`;
  const scores = `${formatValue(standing(best))} to ${formatValue(standing(next))}`;
  return `${decision.winner} beats ${next.behavior}, ${scores}.${held}`;
}

class OptionList {
  /** The behaviors that the user has opened or shut. Otherwise the winner is open. */
  private readonly opened = new Map<string, boolean>();
  private readonly responses = new Map<string, Response | undefined>();
  private readonly isStale = changeDetector();

  constructor(
    private readonly view: View,
    private readonly element: HTMLElement,
  ) {}

  show(decision: Decision | undefined): void {
    const { run, selected } = this.view;
    if (this.isStale(selected?.actor.kind, Math.floor(run.lastTick / run.tickRate / CURVE_SECONDS)))
      this.responses.clear();
    this.element.replaceChildren();
    if (!decision) return;
    const [best, top] = [ranked(decision)[0], Math.max(...decision.options.map(standing))];
    for (const option of decision.options) this.add(option, option === best, standing(option) / (top || 1));
  }

  private add(option: Choice, isBest: boolean, share: number): void {
    const { behavior, target, ruledOut } = option;
    const { color } = this.view.activities.named(behavior);
    const name = [behavior, this.view.run.track(target)?.actor.name].filter(Boolean).join(" → ");
    const summary = make("summary", {}, ...gauge(name, share, standing(option), color));
    if (ruledOut) summary.append(make("small", {}, `Ruled out: ${ruledOut}`));
    const details = make("details", { className: isBest ? "winner" : "" }, summary);
    this.element.append(details);

    const setOpen = (open: boolean): void => {
      details.open = open;
      if (open && details.children.length === 1) this.fill(details, option, color);
    };
    setOpen(this.opened.get(behavior) ?? isBest);
    summary.onclick = (event) => {
      event.preventDefault();
      this.opened.set(behavior, !details.open);
      setOpen(!details.open);
    };
  }

  private fill(details: HTMLElement, option: Choice, color: string): void {
    for (const factor of option.factors) {
      const row = make(
        "div",
        { className: "factor" },
        ...gauge(factor.formula, factor.value, factor.value, color),
      );
      const inputs = factor.inputs.map(([name, value]) => `${name} = ${formatValue(value)}`).join(", ");
      if (inputs) row.append(make("small", {}, inputs));
      details.append(row);
      this.addCurve(row, factor, color);
    }
    const scales = (["weight", "noise", "momentum"] as const).filter((name) => option[name] !== 1);
    const notes = scales.map((name) => `× ${formatValue(option[name])} ${name}`);
    if (option.rank !== 0) notes.push(`rank ${option.rank}`);
    if (notes.length > 0)
      details.append(make("div", { className: "factor" }, make("small", {}, notes.join("  "))));
  }

  private addCurve(row: HTMLElement, { formula, inputs, value }: Factor, color: string): void {
    const { run, selected } = this.view;
    if (!this.responses.has(formula)) {
      const kin = run.tracks.filter(({ actor }) => actor.kind === selected?.actor.kind);
      this.responses.set(formula, responseOf(kin, formula));
    }
    const response = this.responses.get(formula);
    const input = inputs.find(([name]) => name === response?.input);
    if (!response || !input) return;
    const canvas = make("canvas", { role: "img", ariaLabel: `${formula} against ${response.input}` });
    row.append(canvas);
    drawResponse(canvas, response, [input[1], value], color);
  }
}

/** A name, a bar that is filled to `share`, and a number. */
function gauge(name: string, share: number, value: number, color: string): HTMLElement[] {
  const bar = make("span", { className: "bar" });
  bar.style.color = color;
  bar.style.setProperty("--share", `${100 * share}%`);
  return [
    make("span", { className: "name" }, name),
    bar,
    make("span", { className: "value" }, formatValue(value)),
  ];
}
