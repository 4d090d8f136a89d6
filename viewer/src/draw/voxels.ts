/** A voxel map as an X-ray: the more rock lies along a line of view, the darker it is drawn. */

import { type Box, clamp, type Point } from "../data/geometry";
import type { Ground } from "../data/ground";

type Axis = keyof Point;

const MOST_PIXELS = 1024;
/** Red, green and blue of open space, of solid rock, and of the rock that a cut passes through. */
const OPEN = [58, 70, 92];
const SOLID = [14, 17, 23];
const CUT = [122, 98, 70];

export const ROCK_COLORS = { open: `rgb(${OPEN.join()})`, cut: `rgb(${CUT.join()})` };

export class XRay {
  private readonly canvas = document.createElement("canvas");
  private drawn: [Ground?, number?] = [];

  /** It looks along `through`, with `across` to the right and `down` down. */
  constructor(private readonly axes: [across: Axis, down: Axis, through: Axis]) {}

  /** Which layer of voxels a point is in. The picture changes only when this does. */
  layerOf({ box, cell }: Ground, point: Point | undefined): number | undefined {
    const [, , through] = this.axes;
    return point && Math.floor((point[through] - box.low[through]) / cell);
  }

  /** A picture that spans the ground's box, with the rock of one layer marked. */
  picture(ground: Ground, layer: number | undefined): HTMLCanvasElement {
    const { canvas, axes } = this;
    if (ground === this.drawn[0] && layer === this.drawn[1]) return canvas;
    this.drawn = [ground, layer];
    const [across, down, through] = axes;
    const { low, size } = ground.box;
    const count = (axis: Axis): number => clamp(Math.round(size[axis] / ground.cell), 1, MOST_PIXELS);
    const [width, height] = [count(across), count(down)];
    const span = (block: Box, axis: Axis): number[] =>
      [block.low, block.high].map((end) => Math.round(((end[axis] - low[axis]) / size[axis]) * count(axis)));
    const cutAt = low[through] + ((layer ?? NaN) + 0.5) * ground.cell;

    const [rock, isCut] = [new Float32Array(width * height), new Uint8Array(width * height)];
    for (const block of ground.blocks) {
      const [[left = 0, right = 0], [top = 0, bottom = 0]] = [span(block, across), span(block, down)];
      const share = block.size[through] / size[through];
      for (let row = top * width; row < bottom * width; row += width) {
        for (let i = row + left; i < row + right; i++) rock[i] = (rock[i] ?? 0) + share;
        if (block.low[through] < cutAt && cutAt < block.high[through]) isCut.fill(1, row + left, row + right);
      }
    }
    const image = new ImageData(width, height);
    rock.forEach((share, i) => {
      const [from, part] = isCut[i] ? [CUT, share / 2] : [OPEN, share];
      image.data.set([...from.map((each, j) => each + part * ((SOLID[j] ?? 0) - each)), 255], 4 * i);
    });
    [canvas.width, canvas.height] = [width, height];
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
