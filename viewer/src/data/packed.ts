/** The run as `crates/foeman-playtest/src/replay` writes it into the page. */

import type { Changes } from "./changes";

/** Points as `[x, y, z, x, y, z, ...]`. */
export type PackedPoints = number[];

export interface PackedMap {
  floors: PackedPoints[][];
  lowWalls: PackedPoints[];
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
  | "blast";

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
}

export type EventKind = "note" | "windUp" | "hit" | "miss" | "death" | "trouble";

export type PackedEvent = [
  tick: number,
  kind: EventKind,
  actor: number | null,
  other: number | null,
  text: number,
];

export interface Packed {
  title: string;
  tickRate: number;
  lastTick: number;
  stride: number;
  facts: [label: string, value: string][];
  words: string[];
  maps: Changes<PackedMap>;
  props: Changes<PackedProp | null>[];
  tracks: PackedTrack[];
  events: { entries: PackedEvent[]; omitted: number };
}

/** Undoes the Base64, the compression and the JSON. */
export async function unpack(base64: string): Promise<Packed> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(json).json()) as Packed;
}
