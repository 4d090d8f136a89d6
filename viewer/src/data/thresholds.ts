/** The value of an input at which a losing option would win, as `foeman why --not` finds it. */

import { bestOf, type Choice, type Decision, type Factor, standing } from "./decisions";
import { compile, tokensOf } from "./formula";
import type { InputRange, Scoring } from "./packed";

/** Values are tried at distances from the actual one that start here and grow by this ratio. */
const FIRST_STEP = 1e-3;
const GROWTH = 1.02;
const HALVINGS = 40;
/** The time since what has not happened, and the distance to what is not there. */
export const NEVER = 1e9;
/** The page holds four digits of each number, so a score that is worked out again may be this far off. */
const ROUNDING = 5e-3;

export interface Threshold {
  input: string;
  /** The behavior that reads it: the loser, or else the winner. */
  readBy: string;
  value: number;
  winsAt: number;
  /** The side on which further values win too: 1 above, -1 below, or 0 for neither. */
  side: number;
}

/** An option's standing, as a function of one input. */
type Standing = (x: number) => number;

/** For each input that could make the loser win by itself, the nearest values that do. */
export function thresholdsOf(decision: Decision, loser: Choice, scoring: Scoring): Threshold[] {
  const rivals = decision.options.filter((it) => !it.ruledOut && it.behavior !== loser.behavior);
  const tried = new Set<string>();
  return [loser, bestOf(decision, decision.winner) ?? loser].flatMap((reader) =>
    reader.factors.flatMap(({ inputs }) =>
      inputs.flatMap(([input, value]) => {
        const range = scoring.ranges[input];
        if (!range || tried.has(input)) return [];
        tried.add(input);
        const standingOf = (option: Choice): Standing =>
          shares(option, reader, [input, value], scoring)
            ? reworked(option, input, scoring)
            : () => standing(option);
        const [own, others] = [standingOf(loser), rivals.map((it) => [it.rank, standingOf(it)] as const)];
        const wins = (x: number): boolean =>
          own(x) > 0 &&
          others.every(
            ([rank, other]) =>
              rank < loser.rank || other(x) <= 0 || (rank === loser.rank && own(x) > other(x)),
          );
        const constants = constantsIn([...loser.factors, ...reader.factors]);
        return [-1, 1].flatMap((sign) => {
          const found = search(range, value, sign, constants, wins);
          return found ? [{ input, readBy: reader.behavior, value, ...found }] : [];
        });
      }),
    ),
  );
}

/** Whether an input means the same thing to two options. */
function shares(option: Choice, reader: Choice, [input, value]: [string, number], scoring: Scoring): boolean {
  const weaponOf = ({ behavior }: Choice): unknown => scoring.behaviors[behavior]?.[1];
  const isApart =
    (/^(target|ally)\./.test(input) && option.target !== reader.target) ||
    (input.startsWith("weapon.") && weaponOf(option) !== weaponOf(reader)) ||
    (/^history\.[^.]*$/.test(input) && option.behavior !== reader.behavior);
  const readings = option.factors.flatMap(({ inputs }) => inputs);
  return !isApart && readings.some((reading) => reading[0] === input && reading[1] === value);
}

function reworked(option: Choice, input: string, scoring: Scoring): Standing {
  // The behavior's own factors are followed by built-in ones, which are not compensated.
  const count = scoring.behaviors[option.behavior]?.[0] ?? 0;
  const own = option.factors.slice(0, count);
  const weight = option.factors.slice(count).reduce((product, { value }) => product * value, option.weight);
  const lift = scoring.compensates ? 1 - 1 / count : 0;
  const scoreOf = (values: number[]): number =>
    values.reduce((product, x) => product * (x + (1 - x) * lift * x), weight);
  // A committed behavior keeps the score that it started with, if that is more.
  const floor = option.score > scoreOf(own.map(({ value }) => value)) * (1 + ROUNDING) ? option.score : 0;
  const curves = own.map((factor) => curveOf(factor, input, scoring));
  return (x) => Math.max(scoreOf(curves.map((curve) => curve(x))), floor) * option.noise * option.momentum;
}

/** A factor that does not come out as it was recorded is left as it was. */
function curveOf(factor: Factor, input: string, { curves }: Scoring): (x: number) => number {
  const [formula, readings] = [compile(factor.formula, curves), new Map(factor.inputs)];
  const read = (name: string): number => readings.get(name) ?? 0;
  if (!formula || Math.abs(formula.evaluate(read) - factor.value) > ROUNDING) return () => factor.value;
  return (x) => formula.evaluate((name) => (name === input ? x : read(name)));
}

/** The numbers that are written in formulas, where a comparison may turn. */
function constantsIn(factors: Factor[]): number[] {
  return factors.flatMap(({ formula }) => tokensOf(formula).flatMap((it) => (it.isNumber ? [+it.text] : [])));
}

function search(
  [low, high, isWhole]: InputRange,
  from: number,
  sign: number,
  constants: number[],
  wins: (x: number) => boolean,
): Pick<Threshold, "winsAt" | "side"> | undefined {
  const rounded = (x: number): number => (isWhole ? Math.round(x) + 0 : x);
  const isPossible = (x: number): boolean => Math.min(low, from) <= x && x <= high;
  // Steps also grow from zero, so that small values are tried finely for an input that is at "never".
  const all = [...constants, low, 0, high];
  for (let step = FIRST_STEP; step < NEVER; step *= GROWTH) all.push(from + sign * step, step, -step);
  const values = [...new Set(all.map(rounded))]
    .filter((x) => isPossible(x) && (x - from) * sign > 0)
    .sort((a, b) => (a - b) * sign);
  const first = values.findIndex(wins);
  let [losing, winning] = [values[first - 1] ?? from, values[first]];
  if (winning === undefined) return undefined;
  for (let i = 0; i < HALVINGS; i++) {
    const middle = rounded((losing + winning) / 2);
    if (wins(middle)) winning = middle;
    else losing = middle;
  }
  const beyond = winning + sign * (isWhole ? 1 : FIRST_STEP);
  return { winsAt: winning, side: isPossible(beyond) && wins(beyond) ? sign : 0 };
}
