import { valueAt } from "../data/changes";
import { Box, type Flat, type Point } from "../data/geometry";
import type { Face, Ground } from "../data/ground";
import { ALL_STOREYS, holds, type Storey, touches } from "../data/storeys";
import type { Camera } from "../view/camera";
import type { View } from "../view/view";
import { type Context, prepare, setInk } from "./pen";
import { floorColor, THEME } from "./theme";

/** How many shades tell heights apart. */
const SHADES = 16;
/** How strongly the floors under the chosen one show through. */
const LOWER_FLOORS_ALPHA = 0.25;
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
  const least = LEAST_GRID_PIXELS / camera.scale;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** The level, on a canvas of its own that is drawn again only when its picture changes. */
export class LevelLayer {
  private slabs: Slab[] = [];
  private built: [Ground?, Storey?] = [];
  private drawn = "";

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(view: View): void {
    const { camera, run, storey } = view;
    const ground = valueAt(run.grounds, view.playback.tick);
    const framing = [
      camera.centre.x,
      camera.centre.z,
      camera.scale,
      camera.width,
      camera.height,
      devicePixelRatio,
    ].join();
    if (ground !== this.built[0] || storey !== this.built[1]) {
      this.built = [ground, storey];
      this.slabs = ground && !ground.isSideView ? slabsOf(ground, view) : [];
    } else if (framing === this.drawn) {
      return;
    }
    this.drawn = framing;

    const context = prepare(this.canvas, camera.width, camera.height);
    context.save();
    context.translate(...camera.toPixel(run.box.centre));
    context.scale(camera.scale, camera.scale);
    if (ground?.isSideView) drawSideView(context, ground, run.box.centre, 1 / camera.scale);
    else for (const slab of this.slabs) drawSlab(context, slab, 1 / camera.scale);
    context.restore();
    drawGrid(context, camera);
  }
}

function slabsOf(ground: Ground, { run, storey }: View): Slab[] {
  const slab = (band: Storey, faces: Face[], alpha: number): Slab => {
    const made: Slab = { shades: new Map(), ramps: [], rim: new Path2D(), lowWalls: new Path2D(), alpha };
    for (const face of faces.sort((a, b) => a.box.centre.y - b.box.centre.y))
      addFace(made, face, run.box, storey === ALL_STOREYS ? storey : band);
    for (const outline of ground.lowWalls) {
      if (holds(band, new Box().add(outline).low.y)) addRing(made.lowWalls, outline, run.box.centre);
    }
    return made;
  };
  if (storey === ALL_STOREYS) {
    return run.storeys.map((each) =>
      slab(
        each,
        ground.faces.filter(({ box }) => holds(each, box.centre.y)),
        1,
      ),
    );
  }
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
function drawGrid(context: Context, camera: Camera): void {
  const step = gridStep(camera);
  const corner = camera.toGround([0, 0]);
  const [left, top] = camera.toPixel({
    x: Math.ceil(corner.x / step) * step,
    z: Math.ceil(corner.z / step) * step,
  });
  context.globalCompositeOperation = "source-atop";
  context.fillStyle = THEME.grid;
  for (let x = left; x < camera.width; x += step * camera.scale)
    context.fillRect(Math.floor(x), 0, 1, camera.height);
  for (let y = top; y < camera.height; y += step * camera.scale)
    context.fillRect(0, Math.floor(y), camera.width, 1);
}
