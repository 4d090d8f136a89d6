import { type Box, clamp, type Flat } from "../data/geometry";

/** A place on the stage, in CSS pixels. */
export type Pixel = [x: number, y: number];

const MARGIN_PIXELS = 28;
/** How far the user can zoom out of, and into, the view of the whole level. */
const ZOOM_RANGE = [0.2, 20_000] as const;

/**
 * Maps the ground to the stage. A canvas works in single precision, so world positions never reach
 * it: the camera's centre is taken off them here, in double precision.
 */
export class Camera {
  centre: Flat = { x: 0, z: 0 };
  /** Pixels in a unit of length. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whether it shows the whole level, and goes on doing so when the stage changes size. */
  isFitted = true;

  constructor(private readonly level: Box) {}

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    if (this.isFitted) this.fit();
  }

  fit(): void {
    this.centre = this.level.centre;
    this.scale = this.fittingScale();
    this.isFitted = true;
  }

  lookAt({ x, z }: Flat): void {
    this.centre = { x, z };
    this.isFitted = false;
  }

  pan(right: number, down: number): void {
    this.lookAt({ x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale });
  }

  /** Zooms so that the ground under `pixel` stays there. */
  zoom(factor: number, pixel: Pixel = [this.width / 2, this.height / 2]): void {
    const [held, whole] = [this.toGround(pixel), this.fittingScale()];
    this.scale = clamp(this.scale * factor, whole * ZOOM_RANGE[0], whole * ZOOM_RANGE[1]);
    const [x, y] = this.toPixel(held);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  toPixel({ x, z }: Flat): Pixel {
    return [
      (x - this.centre.x) * this.scale + this.width / 2,
      (z - this.centre.z) * this.scale + this.height / 2,
    ];
  }

  toGround([x, y]: Pixel): Flat {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      z: this.centre.z + (y - this.height / 2) / this.scale,
    };
  }

  /** Whether anything within `reach` pixels of this one is on the stage. */
  sees([x, y]: Pixel, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  private fittingScale(): number {
    const { x, z } = this.level.size;
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN_PIXELS, pixels / 2);
    const scale = Math.min(room(this.width) / x, room(this.height) / z);
    return Number.isFinite(scale) ? scale : 1;
  }
}
