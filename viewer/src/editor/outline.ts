/** The cast as `crates/foeman-playtest/src/live/outline.rs` describes it. */

import type { Curves } from "../data/formula";

export type Value = number | string | boolean | Value[];

/** One key of a personality. */
export interface Field {
  label: string;
  keys: string[];
  value: Value;
  /** The file that it is written in; none for a default. */
  file: string | null;
  about: string;
  unit: string;
  isFormula: boolean;
  isWhole: boolean;
  least: number | null;
  most: number | null;
}

/** A behavior, a step, a reaction, a weapon or another table. */
export interface Part {
  title: string;
  detail: string;
  /** Its number among the steps of its behavior. */
  step: number | null;
  /** The behavior that a reaction starts. */
  starts: string | null;
  fields: Field[];
  children: Part[];
}

export interface Outline {
  name: string;
  curves: Curves | null;
  parts: Part[];
  behaviors: Part[];
  reactions: Part[];
}

export interface Edit {
  personality: string;
  keys: string[];
  /** Null takes an earlier edit back. */
  value: Value | null;
}

export interface Cast {
  version: number;
  personalities: Outline[];
  unsaved: Edit[];
}

/** Every part of a personality, in an order that an edit of a value does not change. */
export function partsOf({ behaviors, reactions, parts }: Outline): Part[] {
  const flat = (part: Part): Part[] => [part, ...part.children.flatMap(flat)];
  return [...behaviors, ...reactions, ...parts].flatMap(flat);
}
