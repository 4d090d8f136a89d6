/** A formula whose numbers can be dragged, and its curve. */

import { compile, curveAt, type CurvePoint, type Curves, type Token, tokensOf } from "../data/formula";
import { clamp } from "../data/geometry";
import { NEVER } from "../data/thresholds";
import { make } from "../ui/dom";
import { roundStep } from "../view/format";
import { NO_LIMITS, numberBox, snapped } from "./number";
import { Plot, type Plotted } from "./plot";

/** A plot reaches this much further than its last point, so that the point can be dragged outwards. */
const HEADROOM = 1.4;

/** What a control needs of the personality that it belongs to. */
export interface Surroundings {
  curves: Curves;
  /** The least and the greatest value of an input, if a score reads it. */
  rangeOf: (input: string) => [low: number, high: number, ...unknown[]] | undefined;
  /** An input as the selected agent last read it. */
  reading: (input: string) => number | undefined;
  set: (changes: [keys: string[], value: number | string][]) => void;
  /** Those that are to be drawn. */
  plots: Plot[];
}

export class FormulaControl {
  readonly element = make("div", { className: "formula" });
  private readonly line = make("code", {});

  constructor(
    private text: string,
    private readonly keys: string[],
    private readonly around: Surroundings,
  ) {
    const retype = make("button", { onclick: () => this.retype(), title: "Type the formula" }, "Edit");
    this.element.append(this.line, retype);
    this.show();
  }

  /** Adds its curve, if it has one input that the selected agent's other readings leave open. */
  plot(): void {
    const { around } = this;
    const formula = compile(this.text, around.curves);
    const tokens = tokensOf(this.text);
    const input = formula?.inputs[0];
    if (input === undefined || formula?.inputs.length !== 1 || tokens.length < 2) return;

    const call = tokens.findIndex((_, i) => tokens[i + 1]?.text === "(" && tokens[i + 2]?.text === input);
    const name = tokens[call]?.text ?? "";
    const points =
      Object.hasOwn(around.curves, name) && tokens[call + 3]?.text === ")" && around.curves[name];
    const isRamp = name === "ramp" && [call + 4, call + 6].every((i) => tokens[i]?.isNumber);
    const numbers = tokens.filter(({ isNumber }) => isNumber).map(({ text }) => Number(text));
    const [low = 0, high = NEVER] = around.rangeOf(input) ?? [];
    const at = (x: number): number => compile(this.text, around.curves)?.evaluate(() => x) ?? 0;
    const plotted: Plotted = {
      input,
      domain: high < NEVER ? [low, high] : domainOf(points ? points.map(([x]) => x) : numbers),
      at,
      now: () => around.reading(input),
      handles: () => [],
      drag: () => undefined,
    };
    if (points && tokens.length === 4) Object.assign(plotted, draggedPoints(name, points, around));
    else if (isRamp) Object.assign(plotted, this.draggedEnds([call + 4, call + 6], at));
    const plot = new Plot(plotted);
    around.plots.push(plot);
    this.element.append(plot.canvas);
  }

  /** The two ends of a ramp, by the indexes of their tokens. */
  private draggedEnds(ends: number[], at: Plotted["at"]): Pick<Plotted, "handles" | "drag"> {
    const inputs = (): number[] => ends.map((end) => Number(tokensOf(this.text)[end]?.text));
    return {
      handles: () => inputs().map((x) => [x, at(x)]),
      drag: (index, [x]) => {
        const token = tokensOf(this.text)[ends[index] ?? -1];
        if (!token || inputs().includes(x) || x < 0) return;
        this.replace(token, x);
        this.show();
      },
    };
  }

  private show(): void {
    const parts: (Node | string)[] = [];
    let end = 0;
    tokensOf(this.text).forEach(({ text, at, isNumber }, i) => {
      if (!isNumber) return;
      const change = (value: number): void => this.replace(tokensOf(this.text)[i], value);
      // A sign would be a token of its own, and move those after it.
      const box = numberBox(Number(text), `${text} in ${this.text}`, { ...NO_LIMITS, least: 0 }, change);
      parts.push(this.text.slice(end, at), box);
      end = at + text.length;
    });
    this.line.replaceChildren(...parts, this.text.slice(end));
  }

  private replace(token: Token | undefined, value: number): void {
    if (token)
      this.set(`${this.text.slice(0, token.at)}${value}${this.text.slice(token.at + token.text.length)}`);
  }

  private set(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.around.set([[this.keys, text]]);
  }

  private retype(): void {
    const box = make("input", { value: this.text, ariaLabel: "Formula", spellcheck: false });
    box.onkeydown = ({ key }) => {
      if (key === "Escape") box.value = this.text;
      if (key === "Enter" || key === "Escape") box.blur();
    };
    box.onblur = () => {
      this.set(box.value);
      queueMicrotask(() => this.show());
    };
    this.line.replaceChildren(box);
    box.focus();
  }
}

/** The plot of one of the personality's `curves`. */
export function curveControl(name: string, points: CurvePoint[], around: Surroundings): HTMLElement {
  const plot = new Plot({
    input: name,
    domain: domainOf(points.map(([x]) => x)),
    at: (x) => curveAt(points, x),
    now: () => undefined,
    ...draggedPoints(name, points, around),
  });
  around.plots.push(plot);
  return plot.canvas;
}

function draggedPoints(
  name: string,
  points: CurvePoint[],
  around: Surroundings,
): Pick<Plotted, "handles" | "drag"> {
  return {
    handles: () => points,
    drag: (index, [x, y], step) => {
      const [before, after] = [points[index - 1]?.[0] ?? -Infinity, points[index + 1]?.[0] ?? Infinity];
      const inOrder = snapped(clamp(x, before + step, after - step), step);
      const point: CurvePoint = [
        before < inOrder && inOrder < after ? inOrder : (points[index]?.[0] ?? x),
        y,
      ];
      points[index] = point;
      around.set(point.map((value, axis) => [["curves", name, String(index), String(axis)], value]));
    },
  };
}

function domainOf(numbers: number[]): [number, number] {
  const [low, high] = [Math.min(0, ...numbers), HEADROOM * Math.max(...numbers, 0) || 1];
  const step = roundStep((high - low) / 10);
  return [HEADROOM * low, Math.ceil(high / step) * step];
}
