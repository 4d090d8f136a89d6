import { bestOf, standing } from "../data/decisions";
import { happenedBy } from "../data/events";
import { clamp } from "../data/geometry";
import type { Track } from "../data/track";
import { arrowHead, prepare, setInk } from "../draw/pen";
import { THEME } from "../draw/theme";
import { changeDetector, make, setText } from "../ui/dom";
import { formatValue } from "../view/format";
import type { View } from "../view/view";
import type { Outline, Part } from "./outline";

/** A reaction stays lit for this long after it fires. */
const FIRED_SECONDS = 0.8;
/** A wide graph shrinks to fit its panel, but no further than this; then it scrolls. */
const LEAST_ZOOM = 0.75;
/** The padding of its panel, on both sides together. */
const MARGIN_PIXELS = 24;

/** A personality's reactions, behaviors and steps from left to right, with those that run lit. */
export class Graph {
  readonly flow: HTMLElement;
  /** The buttons of its weapons and other tables. */
  readonly tables: HTMLElement[];
  private readonly canvas = make("canvas", {});
  private readonly nodes = new Map<Part, HTMLElement>();
  private readonly edges: [from: Part, to: Part][] = [];
  private readonly hasNewRoom = changeDetector();
  private readonly hasChanged = changeDetector();

  constructor(
    private readonly view: View,
    private readonly outline: Outline,
    private readonly pick: (part: Part) => void,
  ) {
    const { behaviors, reactions, parts } = outline;
    const column = (title: string, items: HTMLElement[]): HTMLElement =>
      make("div", { className: "column", hidden: items.length === 0 }, make("h2", {}, title), ...items);
    const colorOf = ({ title }: Part): string => view.activities.named(title).color;
    this.flow = make(
      "div",
      { className: "flow" },
      this.canvas,
      column(
        "Reactions",
        reactions.map((part) => this.add(part, THEME.waiting)),
      ),
      column(
        "Behaviors and steps",
        behaviors.map((part) => this.branch(part, colorOf(part))),
      ),
    );
    this.tables = parts.map((part) => this.add(part, THEME.quiet));
    for (const reaction of reactions) {
      const started = behaviors.find(({ title }) => title === reaction.starts);
      if (started) this.edges.push([reaction, started]);
    }
  }

  /** Lights what the selected agent does or, if it is of another kind, what all of this kind do. */
  light(picked: Part | undefined): void {
    const { run, selected, playback } = this.view;
    const kin = run.tracks.filter(({ actor }) => actor.kind === this.outline.name && !actor.isPlayer);
    const one = kin.find((track) => track === selected);
    const counts = this.count(one ? [one] : kin);
    const decision = one?.decisions.get(one.decisions.indexAt(playback.tick));
    for (const [part, node] of this.nodes) {
      const count = counts.get(part) ?? 0;
      const option = decision && this.outline.behaviors.includes(part) && bestOf(decision, part.title);
      const score = option ? (option.ruledOut ? "–" : formatValue(+standing(option).toFixed(2))) : "";
      node.classList.toggle("lit", count > 0);
      node.ariaCurrent = String(part === picked);
      node.title = option && option.ruledOut ? `Ruled out: ${option.ruledOut}` : "";
      setText(node.lastElementChild as HTMLElement, one ? score : count > 0 ? `×${count}` : "");
    }
    const lit = this.edges.map((ends) => ends.every((part) => counts.has(part)));
    const room = (this.flow.parentElement?.clientWidth ?? 0) - MARGIN_PIXELS;
    if (this.hasNewRoom(room)) {
      this.flow.style.zoom = "";
      this.flow.style.zoom = String(clamp(room / this.flow.offsetWidth, LEAST_ZOOM, 1));
    }
    if (this.hasChanged(this.flow.offsetWidth, this.flow.offsetHeight, ...lit)) this.drawEdges(lit);
  }

  /** How many of these agents are at each part. */
  private count(tracks: Track[]): Map<Part, number> {
    const [{ run, playback }, { behaviors, reactions }] = [this.view, this.outline];
    const [{ tick }, counts] = [playback, new Map<Part, number>()];
    const wayTo = (part: Part, step: number | undefined): Part[] => {
      const rest = part.children.flatMap((child) => wayTo(child, step));
      return part.step === step || rest.length > 0 ? [part, ...rest] : [];
    };
    const since = happenedBy(run.events, tick - FIRED_SECONDS * run.tickRate);
    const fired = run.events
      .slice(since, happenedBy(run.events, tick))
      .filter(({ kind }) => kind === "reaction");
    for (const track of tracks) {
      const doing = track.stateAt(tick)?.behavior;
      const behavior = behaviors.find(({ title }) => title === doing);
      const running = behavior ? [behavior, ...wayTo(behavior, track.insights.stepAt(tick)?.number)] : [];
      const firing = fired.flatMap(({ actor, amount }) =>
        actor === track ? (reactions[amount ?? -1] ?? []) : [],
      );
      for (const part of new Set([...running, ...firing])) counts.set(part, (counts.get(part) ?? 0) + 1);
    }
    return counts;
  }

  private branch(part: Part, color: string): HTMLElement {
    const node = this.add(part, color);
    for (const child of part.children) this.edges.push([part, child]);
    const children = part.children.map((child) => this.branch(child, color));
    return make("div", { className: "branch" }, node, make("div", { className: "column" }, ...children));
  }

  private add(part: Part, color: string): HTMLElement {
    const node = make(
      "button",
      { className: "node", onclick: () => this.pick(part) },
      make("span", { className: "name" }, part.title),
      make("small", {}, part.detail),
      make("span", { className: "count" }),
    );
    node.style.setProperty("--color", color);
    this.nodes.set(part, node);
    return node;
  }

  private drawEdges(lit: boolean[]): void {
    const context = prepare(this.canvas, this.flow.offsetWidth, this.flow.offsetHeight);
    this.edges.forEach(([from, to], i) => {
      const [start, end] = [this.nodes.get(from), this.nodes.get(to)];
      if (!start || !end) return;
      const [x, y] = [start.offsetLeft + start.offsetWidth, start.offsetTop + start.offsetHeight / 2];
      const [endX, endY] = [end.offsetLeft, end.offsetTop + end.offsetHeight / 2];
      const ink = lit[i] ? { color: THEME.selection, width: 2 } : { color: THEME.rim, alpha: 0.7 };
      setInk(context, { ...ink, dash: from.starts === null ? [] : [4, 3] });
      context.beginPath();
      context.moveTo(x, y);
      context.bezierCurveTo((x + endX) / 2, y, x, endY, endX - 4, endY);
      context.stroke();
      arrowHead(context, [endX, endY], 0, 6);
    });
  }
}
