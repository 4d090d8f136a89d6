/**
 * Formulas as `crates/foeman-cast/src/formula` reads them, for working scores out again and drawing
 * curves. `tests/reasons.test.js` holds the two to the same answers.
 */

import { clamp } from "./geometry";

export type CurvePoint = [x: number, y: number];
export type Curves = Partial<Record<string, CurvePoint[]>>;

type Evaluate = (read: (input: string) => number) => number;

export interface Formula {
  inputs: string[];
  /** Its value as a factor, from 0 to 1. */
  evaluate: Evaluate;
}

export interface Token {
  text: string;
  /** Its offset in the formula. */
  at: number;
  isNumber: boolean;
}

const TOKEN = /(\d*\.?\d+\.?(?:[eE][+-]?\d+)?)|[\p{L}_][\p{L}\p{N}_.]*|[<>=!]=|&&|\|\||\S/gu;

const COMPARISON = 3;
const POWER = 6;
const OPERATORS = new Map<string, [precedence: number, apply: (a: number, b: number) => number | boolean]>([
  ["or", [1, (a, b) => a > 0 || b > 0]],
  ["||", [1, (a, b) => a > 0 || b > 0]],
  ["and", [2, (a, b) => a > 0 && b > 0]],
  ["&&", [2, (a, b) => a > 0 && b > 0]],
  ["<", [COMPARISON, (a, b) => a < b]],
  ["<=", [COMPARISON, (a, b) => a <= b]],
  [">", [COMPARISON, (a, b) => a > b]],
  [">=", [COMPARISON, (a, b) => a >= b]],
  ["==", [COMPARISON, (a, b) => a === b]],
  ["!=", [COMPARISON, (a, b) => a !== b]],
  ["+", [4, (a, b) => a + b]],
  ["-", [4, (a, b) => a - b]],
  ["*", [5, (a, b) => a * b]],
  ["/", [5, (a, b) => a / b]],
  ["%", [5, (a, b) => a - b * Math.floor(a / b)]],
  ["^", [POWER, (a, b) => a ** b]],
]);

const asFactor = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);
const sigmoid = (x: number): number => 1 / (1 + Math.exp(12 * (0.5 - x)));
const shaped = (curve: (x: number) => number) => (x: number) => curve(asFactor(x));

const FUNCTIONS = new Map<string, (...values: number[]) => number>([
  ["min", Math.min],
  ["max", Math.max],
  ["abs", Math.abs],
  ["sqrt", Math.sqrt],
  ["floor", Math.floor],
  ["clamp", clamp],
  ["if", (condition, then, otherwise) => (condition > 0 ? then : otherwise)],
  ["ramp", (x, from, to) => asFactor((x - from) / (to - from))],
  ["linear", asFactor],
  ["inverse", shaped((x) => 1 - x)],
  ["ease_in", shaped((x) => x * x)],
  ["ease_out", shaped((x) => 1 - (1 - x) ** 2)],
  ["smooth", shaped((x) => x * x * (3 - 2 * x))],
  ["logistic", shaped((x) => (sigmoid(x) - sigmoid(0)) / (sigmoid(1) - sigmoid(0)))],
  ["bell", shaped((x) => (4 * x * (1 - x)) ** 2)],
]);

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map((found) => ({
    text: found[0],
    at: found.index,
    isNumber: !!found[1],
  }));
}

/** Straight lines between points, level before the first and after the last. */
export function curveAt(points: readonly CurvePoint[], x: number): number {
  const [before, after] = [points.findLast((point) => point[0] <= x), points.find((point) => point[0] > x)];
  if (!before || !after) return (before ?? after)?.[1] ?? 0;
  return before[1] + ((after[1] - before[1]) * (x - before[0])) / (after[0] - before[0]);
}

/** Nothing if the text is no formula, or calls a function that only the game has. */
export function compile(text: string, curves: Curves | null): Formula | undefined {
  const parser = new Parser(tokensOf(text), curves ?? {});
  const evaluate = parser.expression(0);
  if (parser.hasFailed || parser.tokens.length > 0) return undefined;
  return { inputs: [...parser.inputs], evaluate: (read) => asFactor(evaluate(read)) };
}

class Parser {
  readonly inputs = new Set<string>();
  hasFailed = false;

  constructor(
    readonly tokens: Token[],
    private readonly curves: Curves,
  ) {}

  /** Values joined by operators that bind at least as tightly as `least`. */
  expression(least: number): Evaluate {
    let result = this.value();
    for (;;) {
      const [precedence, apply] = OPERATORS.get(this.tokens[0]?.text ?? "") ?? [-1];
      if (!apply || precedence < least) return result;
      this.tokens.shift();
      const [left, right] = [result, this.expression(precedence === POWER ? POWER : precedence + 1)];
      result = (read) => Number(apply(left(read), right(read)));
    }
  }

  private value(): Evaluate {
    const { text, isNumber } = this.tokens.shift() ?? { text: "" };
    if (isNumber || text === "true" || text === "false") {
      const number = Number(isNumber ? text : text === "true");
      return () => number;
    }
    if (text === "+") return this.expression(POWER);
    if (text === "-") return this.mapped(POWER, (value) => -value);
    if (text === "not" || text === "!") return this.mapped(COMPARISON, (value) => (value > 0 ? 0 : 1));
    if (text === "(") return this.closed(this.expression(0));
    if (!/^[\p{L}_]/u.test(text)) return this.fail();
    if (this.takes("(")) return this.call(text);
    this.inputs.add(text);
    return (read) => read(text);
  }

  private mapped(least: number, map: (value: number) => number): Evaluate {
    const inner = this.expression(least);
    return (read) => map(inner(read));
  }

  private call(name: string): Evaluate {
    const parts = [this.expression(0)];
    while (this.takes(",")) parts.push(this.expression(0));
    const points = Object.hasOwn(this.curves, name) ? this.curves[name] : undefined;
    const apply = points ? (x: number) => curveAt(points, x) : FUNCTIONS.get(name);
    if (!apply) return this.fail();
    return this.closed((read) => apply(...(parts.map((part) => part(read)) as [number])));
  }

  private closed(inner: Evaluate): Evaluate {
    return this.takes(")") ? inner : this.fail();
  }

  private takes(text: string): boolean {
    return this.tokens[0]?.text === text && this.tokens.shift() !== undefined;
  }

  private fail(): Evaluate {
    this.hasFailed = true;
    return () => NaN;
  }
}
