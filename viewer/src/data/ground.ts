import { Box, type Flat, type Point, sides, unpackPoints } from "./geometry";
import type { PackedMap } from "./packed";

/** One polygon of floor. */
export class Face {
  readonly box: Box;
  /** The sides that no other face shares: walls and drops. */
  readonly rim: [Point, Point][] = [];
  private readonly normal: Point;
  private readonly corner: Point;

  /** The rings are turned so that holes run against the outline, and all outlines one way. */
  constructor(readonly rings: Point[][]) {
    rings.forEach((ring, i) => {
      if (normalOf(ring).y > 0 !== (i === 0)) ring.reverse();
    });
    const outline = rings[0] ?? [];
    this.box = new Box().add(outline);
    this.normal = normalOf(outline);
    this.corner = outline[0] ?? this.box.centre;
  }

  /** How far it rises for each unit along X and along Z, and a point on it. */
  get plane(): { rise: Flat; through: Point } {
    const { normal, corner } = this;
    return { rise: { x: -normal.x / normal.y, z: -normal.z / normal.y }, through: corner };
  }

  /** The height of the face over a place, if it covers it. */
  heightAt({ x, z }: Flat): number | undefined {
    let inside = false;
    for (const [a, b] of this.rings.flatMap(sides)) {
      if (a.z > z !== b.z > z && x - a.x < ((z - a.z) * (b.x - a.x)) / (b.z - a.z)) inside = !inside;
    }
    const { normal, corner } = this;
    if (!inside || normal.y === 0) return undefined;
    return corner.y - (normal.x * (x - corner.x) + normal.z * (z - corner.z)) / normal.y;
  }
}

/** Level ground, by a point on it and its narrower side. */
export interface Terrace {
  at: Point;
  breadth: number;
}

const MOST_TERRACES = 24;

/** The level at one time. */
export class Ground {
  readonly faces: Face[];
  readonly lowWalls: Point[][];
  /** Then its faces are solids, and its low walls one-way platforms. */
  readonly isSideView: boolean;
  readonly ladders: Point[][];
  readonly hazards: Point[][];
  /** The solids of a voxel map, and the least side that any of them has. */
  readonly blocks: Box[];
  readonly cell: number;
  readonly box = new Box();
  private found: Terrace[] | undefined;

  constructor(map: PackedMap) {
    this.faces = map.floors.map((rings) => new Face(rings.map(unpackPoints)));
    this.lowWalls = map.lowWalls.map(unpackPoints);
    for (const { box } of this.faces) this.box.add([box.low, box.high]);
    const corners = unpackPoints(map.blocks);
    this.blocks = Array.from({ length: corners.length / 2 }, (_, i) =>
      new Box().add(corners.slice(2 * i, 2 * i + 2)),
    );
    this.cell = this.blocks.reduce((least, { size: { x, y, z } }) => Math.min(least, x, y, z), Infinity);
    this.box.add(corners).add(unpackPoints(map.frame));
    this.isSideView = map.isSideView;
    this.ladders = map.ladders.map(unpackPoints);
    this.hazards = map.hazards.map(unpackPoints);
    if (!map.isSideView) findRims(this.faces);
  }

  /** The largest face at each height that has level ones, the largest first. */
  get terraces(): Terrace[] {
    return (this.found ??= findTerraces(this));
  }

  /** The heights of all floors at a place. */
  heightsAt(place: Flat): number[] {
    const { x, z } = place;
    return this.faces
      .filter(({ box: { low, high } }) => low.x <= x && x <= high.x && low.z <= z && z <= high.z)
      .flatMap((face) => face.heightAt(place) ?? []);
  }
}

function findTerraces({ faces, box }: Ground): Terrace[] {
  const grain = box.size.y / 100;
  const level = faces.filter((face) => face.box.size.y <= grain);
  const all = level.flatMap((face): Terrace[] => {
    const { low, size } = face.box;
    // Away from the middle, where bodies are most often in the way.
    const places = [0.2, 0.8, 0.5].flatMap((down) =>
      [0.5, 0.25, 0.75].map((across) => ({ x: low.x + across * size.x, y: low.y, z: low.z + down * size.z })),
    );
    const at = places.find((place) => face.heightAt(place) !== undefined);
    return at ? [{ at, breadth: Math.min(size.x, size.z) }] : [];
  });
  const kept: Terrace[] = [];
  for (const terrace of all.sort((a, b) => b.breadth - a.breadth)) {
    if (kept.length < MOST_TERRACES && kept.every(({ at }) => Math.abs(at.y - terrace.at.y) > grain))
      kept.push(terrace);
  }
  return kept;
}

function findRims(faces: Face[]): void {
  const key = (a: Point, b: Point): string => `${a.x} ${a.y} ${a.z} ${b.x} ${b.y} ${b.z}`;
  const unmatched = new Map<string, [Face, [Point, Point]]>();
  for (const face of faces) {
    for (const [a, b] of face.rings.flatMap(sides)) {
      if (!unmatched.delete(key(b, a))) unmatched.set(key(a, b), [face, [a, b]]);
    }
  }
  for (const [face, side] of unmatched.values()) face.rim.push(side);
}

/** Newell's normal, measured from the first corner so that it is exact far from the origin. */
function normalOf(ring: readonly Point[]): Point {
  const normal = { x: 0, y: 0, z: 0 };
  const from = ring[0] ?? normal;
  for (const [a, b] of sides(ring)) {
    normal.x += (a.y - b.y) * (a.z - from.z + (b.z - from.z));
    normal.y += (a.z - b.z) * (a.x - from.x + (b.x - from.x));
    normal.z += (a.x - b.x) * (a.y - from.y + (b.y - from.y));
  }
  return normal;
}
