/** The run as `crates/foeman-playtest/src/replay` writes it into the page. */

import type { Changes, PackedKeyed } from "./changes";
import type { Curves } from "./formula";

/** Points as `[x, y, z, x, y, z, ...]`. */
export type PackedPoints = number[];

export interface PackedMap {
  floors: PackedPoints[][];
  lowWalls: PackedPoints[];
  isSideView: boolean;
  ladders: PackedPoints[];
  hazards: PackedPoints[];
  blocks: PackedPoints;
  frame: PackedPoints;
}

export type PropKind =
  | "marker"
  | "openDoor"
  | "shutDoor"
  | "lockedDoor"
  | "obstacle"
  | "area"
  | "link"
  | "twoWayLink"
  | "route"
  | "passage"
  | "shot"
  | "blast"
  | "telegraph"
  | "lineOfFire"
  | "darkness"
  | "lamp"
  | "unlitLamp"
  | "evidence"
  | "sound"
  | "platform"
  | "cell";

export interface PackedProp {
  kind: PropKind;
  label: string;
  points: PackedPoints;
  radius: number;
}

export interface Actor {
  name: string;
  kind: string;
  radius: number;
  height: number;
  isPlayer: boolean;
}

export type PackedState = [
  behavior: number,
  status: number,
  statusOf: number | null,
  target: number | null,
  goal: [number, number, number] | null,
  health: number | null,
];

export interface PackedTrack {
  id: number;
  actor: Actor;
  quantum: number;
  firstFrame: number;
  frames: number;
  lastTick: number | null;
  x: number[];
  y: number[];
  z: number[];
  altitude: number[];
  facing: number[];
  states: Changes<PackedState | null>;
  decisions: Changes<number[]>;
  insights: Changes<number[]>[];
}

export type EventKind =
  "note" | "windUp" | "attack" | "hit" | "miss" | "speech" | "death" | "trouble" | "direction" | "reaction";

export type PackedEvent = [
  tick: number,
  kind: EventKind,
  actor: number | null,
  other: number | null,
  text: number,
  amount: number | null,
];

export type GroupKind = "herd" | "squad" | "tactic" | "objective" | "tokens";

export interface PackedGroup {
  kind: GroupKind;
  label: string;
  members: [actor: number, role: string][];
  subject: number | null;
  place: PackedPoints | null;
  radius: number;
}

export interface PackedFinding {
  kind: string;
  actor: number | null;
  from: number;
  to: number;
  at: PackedPoints;
  evidence: string;
  cure: string;
}

export type InputRange = [low: number, high: number, isWhole: boolean];

/** All that a personality's formulas mean, beyond their text. */
export interface Scoring {
  curves: Curves | null;
  compensates: boolean;
  behaviors: Partial<Record<string, [ownFactors: number, weapon: number | null]>>;
  ranges: Partial<Record<string, InputRange>>;
}

/** A whole run or, in a live game, what is new of it. */
export interface Packed {
  title: string;
  tickRate: number;
  firstTick: number;
  lastTick: number;
  stride: number;
  detailStride: number;
  facts: [label: string, value: string][];
  words: string[];
  maps: Changes<PackedMap>;
  props: PackedKeyed<PackedProp>;
  groups: PackedKeyed<PackedGroup>;
  intensities: PackedKeyed<[percent: number, stage: number]>;
  scorings: PackedKeyed<Scoring>;
  tracks: PackedTrack[];
  events: { entries: PackedEvent[]; omitted: number };
  findings: PackedFinding[];
}

/** Undoes the Base64, the compression and the JSON. */
export async function unpack(base64: string): Promise<Packed> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  // Firefox would log a file that was cut short as an uncaught error, if a `Response` read the stream.
  const parts: string[] = [];
  await json
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  return JSON.parse(parts.join("")) as Packed;
}
