import { valueAt } from "../data/changes";
import { Box, type Flat, type Point } from "../data/geometry";
import type { Face, Ground } from "../data/ground";
import { holds, type Storey, touches } from "../data/storeys";
import type { Camera, Panel } from "../view/camera";
import { roundStep } from "../view/format";
import type { View } from "../view/view";
import { type Context, prepare, setInk } from "./pen";
import { floorColor, THEME } from "./theme";
import { XRay } from "./voxels";

/** How many shades tell heights apart. */
const SHADES = 16;
/** How strongly the floors under the chosen one show through. */
const LOWER_FLOORS_ALPHA = 0.25;
const SHADOW_PIXELS = 4;
/** Ground of more shades than this is hills, on which shadows would look like steps. */
const MOST_SHADOWS = 10;
const LEAST_GRID_PIXELS = 36;

/** Part of the level as paths, measured from its centre to suit the canvas's single precision. */
interface Slab {
  shades: Map<number, Path2D>;
  /** Faces that rise through several shades. */
  ramps: Ramp[];
  rim: Path2D;
  lowWalls: Path2D;
  alpha: number;
}

/** A sloping face, and the line up it along which its colour changes. */
interface Ramp {
  path: Path2D;
  line: [fromX: number, fromZ: number, toX: number, toZ: number];
  stops: [share: number, color: string][];
}

/** The round length, 1, 2 or 5 times a power of ten, that the grid and the ruler show. */
export function gridStep(camera: Camera): number {
  return roundStep(LEAST_GRID_PIXELS / camera.scale);
}

/** The level, on a canvas of its own that is drawn again only when its picture changes. */
export class LevelLayer {
  /** For each of the camera's panels. */
  private slabs: Slab[][] = [];
  private built: [Ground?, Storey?] = [];
  private drawn = "";
  private readonly rock = new XRay(["x", "z", "y"]);

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(view: View): void {
    const { camera, run, storey } = view;
    const ground = valueAt(run.grounds, view.playback.tick);
    const layer = ground?.blocks.length
      ? this.rock.layerOf(ground, view.selected?.poseAt(view.playback.tick))
      : undefined;
    const framing = [
      layer,
      camera.centre.x,
      camera.centre.z,
      camera.scale,
      camera.width,
      camera.height,
      devicePixelRatio,
    ].join();
    if (ground !== this.built[0] || storey !== this.built[1]) {
      this.built = [ground, storey];
      this.slabs = camera.panels.map((panel) =>
        ground?.isSideView === false ? slabsOf(ground, run.box, panel.storey) : [],
      );
    } else if (framing === this.drawn) {
      return;
    }
    this.drawn = framing;

    const context = prepare(this.canvas, camera.width, camera.height);
    camera.panels.forEach((panel, i) => {
      context.save();
      context.translate(...camera.toPixelIn(panel, run.box.centre));
      context.scale(camera.scale, camera.scale);
      if (ground?.isSideView) drawSideView(context, ground, run.box.centre, 1 / camera.scale);
      if (ground?.blocks.length)
        drawRock(context, this.rock.picture(ground, layer), ground.box, run.box.centre);
      for (const slab of this.slabs[i] ?? []) drawSlab(context, slab, 1 / camera.scale);
      context.restore();
      drawGrid(context, camera, panel, run.box);
    });
  }
}

/** A storey, and under it the faint ones below. */
function slabsOf(ground: Ground, level: Box, storey: Storey): Slab[] {
  const slab = (band: Storey, faces: Face[], alpha: number): Slab => {
    const made: Slab = { shades: new Map(), ramps: [], rim: new Path2D(), lowWalls: new Path2D(), alpha };
    for (const face of faces.sort((a, b) => a.box.centre.y - b.box.centre.y))
      addFace(made, face, level, band);
    for (const outline of ground.lowWalls) {
      if (holds(band, new Box().add(outline).low.y)) addRing(made.lowWalls, outline, level.centre);
    }
    return made;
  };
  const lower = ground.faces.filter(({ box }) => box.low.y < storey.low);
  const chosen = ground.faces.filter(({ box }) => touches(storey, box.low.y, box.high.y));
  return [slab({ low: -Infinity, high: storey.low }, lower, LOWER_FLOORS_ALPHA), slab(storey, chosen, 1)];
}

function addFace({ shades, ramps, rim }: Slab, face: Face, level: Box, band: Storey): void {
  const origin = level.centre;
  const shade = Math.round(shareOf(level, face.box.centre.y) * SHADES);
  const ramp = face.box.size.y > level.size.y / SHADES ? rampOf(face, level, band) : undefined;
  const path = ramp?.path ?? shades.get(shade) ?? new Path2D();
  if (ramp) ramps.push(ramp);
  else shades.set(shade, path);
  for (const ring of face.rings) addRing(path, ring, origin);
  for (const [from, to] of face.rim) {
    rim.moveTo(from.x - origin.x, from.z - origin.z);
    rim.lineTo(to.x - origin.x, to.z - origin.z);
  }
}

function shareOf(level: Box, height: number): number {
  return (height - level.low.y) / (level.size.y || 1);
}

/** It ends at the limits of the band, where those who climb it leave the picture too. */
function rampOf(face: Face, level: Box, band: Storey): Ramp | undefined {
  const [{ rise, through }, origin] = [face.plane, level.centre];
  const steepness = rise.x ** 2 + rise.z ** 2;
  const [low, high] = [Math.max(face.box.low.y, band.low), Math.min(face.box.high.y, band.high)];
  if (!(steepness > 0 && steepness < Infinity && low < high)) return undefined;
  const reaching = (height: number): [number, number] => [
    through.x - origin.x + (rise.x * (height - through.y)) / steepness,
    through.z - origin.z + (rise.z * (height - through.y)) / steepness,
  ];
  const color = (height: number, isCut = false): string => floorColor(shareOf(level, height), isCut ? 0 : 1);
  return {
    path: new Path2D(),
    line: [...reaching(low), ...reaching(high)],
    stops: [
      [0, color(low, low === band.low)],
      [0, color(low)],
      [1, color(high)],
      [1, color(high, high === band.high)],
    ],
  };
}

function addRing(path: Path2D, ring: readonly Point[], origin: Flat): void {
  // `closePath` takes time in proportion to the whole path, so the ring is closed with a line.
  [...ring, ...ring.slice(0, 1)].forEach(({ x, z }, i) => {
    if (i === 0) path.moveTo(x - origin.x, z - origin.z);
    else path.lineTo(x - origin.x, z - origin.z);
  });
}

function drawRock(context: Context, picture: HTMLCanvasElement, { low, size }: Box, origin: Flat): void {
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, low.x - origin.x, low.z - origin.z, size.x, size.z);
}

/** The sky, and on it the ladders, one-way platforms, solids and hazards. */
function drawSideView(context: Context, ground: Ground, origin: Flat, pixel: number): void {
  const { low, size } = ground.box;
  setInk(context, { color: floorColor(0), alpha: 0.55 });
  context.fillRect(low.x - origin.x, low.z - origin.z, size.x, size.z);
  const layers: [Point[][], string, number][] = [
    [ground.ladders, THEME.ladder, 0.45],
    [ground.lowWalls, THEME.rim, 0.4],
    [ground.faces.flatMap(({ rings }) => rings), THEME.rim, 1],
    [ground.hazards, THEME.blow, 0.7],
  ];
  for (const [rings, color, alpha] of layers) {
    const path = new Path2D();
    for (const ring of rings) addRing(path, ring, origin);
    setInk(context, { color, width: pixel, alpha });
    context.fill(path);
    context.stroke(path);
  }
}

function drawSlab(context: Context, { shades, ramps, rim, lowWalls, alpha }: Slab, pixel: number): void {
  for (const [shade, path] of shades) {
    // Higher ground casts a shadow on lower.
    context.translate(SHADOW_PIXELS * pixel, SHADOW_PIXELS * pixel);
    context.globalCompositeOperation = "source-atop";
    setInk(context, { color: THEME.shadow, alpha });
    if (shades.size <= MOST_SHADOWS) context.fill(path);
    context.globalCompositeOperation = "source-over";
    context.translate(-SHADOW_PIXELS * pixel, -SHADOW_PIXELS * pixel);
    setInk(context, { color: floorColor(shade / SHADES), width: pixel, alpha });
    context.fill(path);
    // Closes the hairline between two shades.
    if (shades.size > 1 && alpha === 1) context.stroke(path);
  }
  setInk(context, { color: THEME.rim, width: pixel, alpha });
  for (const { path, line, stops } of ramps) {
    const gradient = context.createLinearGradient(...line);
    for (const stop of stops) gradient.addColorStop(...stop);
    context.fillStyle = context.strokeStyle = gradient;
    context.fill(path);
    if (alpha === 1) context.stroke(path);
  }
  setInk(context, { color: THEME.lowWall, alpha });
  context.fill(lowWalls);
  setInk(context, { color: THEME.rim, width: pixel, alpha });
  context.stroke(rim);
  context.stroke(lowWalls);
}

/** Rules the floor, and nothing else, at round coordinates. */
function drawGrid(context: Context, camera: Camera, panel: Panel, level: Box): void {
  const step = gridStep(camera);
  const [[left, top], [right, bottom]] = [
    camera.toPixelIn(panel, level.low),
    camera.toPixelIn(panel, level.high),
  ];
  /** The pixels of the lines along one axis, where the level is on the stage. */
  const lines = (low: number, from: number, to: number): number[] => {
    const first = Math.ceil((low + Math.max(-from, 0) / camera.scale) / step) * step;
    const [start, gap] = [from + (first - low) * camera.scale, step * camera.scale];
    return Array.from({ length: Math.ceil((to - start) / gap) }, (_, i) => Math.floor(start + i * gap));
  };
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [endX, endY] = [Math.min(right, camera.width), Math.min(bottom, camera.height)];
  context.save();
  context.globalCompositeOperation = "source-atop";
  context.fillStyle = THEME.grid;
  for (const each of lines(level.low.x, left, endX)) context.fillRect(each, y, 1, endY - y);
  for (const each of lines(level.low.z, top, endY)) context.fillRect(x, each, endX - x, 1);
  context.restore();
}
