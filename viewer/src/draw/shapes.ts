/** The shapes that tell kinds of enemy apart. Each fills about the body's circle, and turns with it. */

import type { Pixel } from "../view/camera";
import { type Context, disc, line, prepare, setInk, towards, trace } from "./pen";
import { THEME } from "./theme";

/** Corners, as degrees from the front and shares of the radius. */
type Outline = [degrees: number, reach: number][];

/** Below this radius a body has no room for details, and gets a nose in place of an arrow. */
export const DETAIL_FROM_PIXELS = 5;
const ICON_PIXELS = 14;

/** `count` evenly spread corners, which take their reach from `reaches` in turn. */
function regular(count: number, reaches: number[], turn = 0): Outline {
  return Array.from({ length: count }, (_, i) => [
    turn + (360 * i) / count,
    reaches[i % reaches.length] ?? 1,
  ]);
}

/** One side, and its mirror image. */
function mirrored(...side: Outline): Outline {
  return [...side, ...side.map(([degrees, reach]): Outline[number] => [-degrees, reach]).reverse()];
}

const OUTLINES: Outline[] = [
  mirrored([0, 1.3], [132, 1.25]),
  mirrored([0, 1.05], [45, 0.62], [88, 1.45], [140, 0.62], [180, 0.9]),
  regular(6, [1.08]),
  regular(4, [1.2], 45),
  regular(10, [1.3, 0.68]),
  regular(4, [1.3, 0.95]),
  [0, 90, 180, 270].flatMap((arm): Outline => [
    [arm - 22, 1.15],
    [arm + 22, 1.15],
    [arm + 45, 0.62],
  ]),
  mirrored([0, 1.2], [70, 1], [135, 1.35], [180, 0.45]),
  regular(16, [1.25, 0.8]),
  mirrored([50, 1.3], [90, 0.55], [130, 1.3]),
];

/** Shape 0 is a disc. After the last outline they come round again, with ever more white dots. */
export function drawShape(
  context: Context,
  shape: number,
  [centre, radius]: [Pixel, number],
  facing: number,
  color: string,
): void {
  const corner = (degrees: number, reach: number): Pixel =>
    towards(centre, facing + (degrees * Math.PI) / 180, reach * radius);
  const outline = shape > 0 ? OUTLINES[(shape - 1) % OUTLINES.length] : undefined;
  setInk(context, { color });
  if (outline) {
    trace(
      context,
      outline.map((each) => corner(...each)),
    );
    context.fill();
  } else {
    disc(context, centre, radius);
  }
  if (radius < DETAIL_FROM_PIXELS) {
    line(context, centre, towards(centre, facing, radius + 3));
    return;
  }
  const size = outline ? 0.6 : 1;
  context.fillStyle = THEME.void;
  trace(context, [
    corner(0, 0.9 * size),
    corner(120, 0.6 * size),
    corner(0, -0.05),
    corner(-120, 0.6 * size),
  ]);
  context.fill();
  const dots = Math.floor((shape - 1) / OUTLINES.length);
  context.fillStyle = THEME.selection;
  for (let i = 0; i < dots; i++) disc(context, corner(180 + 40 * (i - (dots - 1) / 2), 0.8), radius / 4);
}

/** A shape for a list, pointing up. */
export function icon(shape: number, color: string): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { className: "icon" });
  const middle = ICON_PIXELS / 2;
  drawShape(prepare(canvas, ICON_PIXELS, ICON_PIXELS), shape, [[middle, middle], 5], -Math.PI / 2, color);
  return canvas;
}
