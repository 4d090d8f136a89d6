import { type Box, clamp, type Flat } from "../data/geometry";
import { ALL_STOREYS, holds, type Storey } from "../data/storeys";

/** A place on the stage, in CSS pixels. */
export type Pixel = [x: number, y: number];

/** A place in the level. Its floor is the one that it lies on or, by its altitude, flies over. */
export interface Place extends Flat {
  y: number;
  altitude?: number;
}

/** One drawing of the level, and how far it lies from the first. */
export interface Panel {
  storey: Storey;
  shift: Flat;
}

const MARGIN_PIXELS = 20;
/** How far the user can zoom out of, and into, the view of the whole level. */
const ZOOM_RANGE = [0.2, 20_000] as const;
/** The gap between two panels, as a share of the level's longer side. */
const PANEL_GAP = 0.12;
/** Panels are laid out for a stage of this shape, so that a link means the same in any window. */
const USUAL_ASPECT = 2;
const ONE_PANEL: Panel = { storey: ALL_STOREYS, shift: { x: 0, z: 0 } };

/**
 * Maps the ground to the stage. A canvas works in single precision, so world positions never reach
 * it: the camera's centre is taken off them here, in double precision.
 */
export class Camera {
  /** On the sheet, which is the plane that holds all the panels. */
  centre: Flat = { x: 0, z: 0 };
  /** Pixels in a unit of length. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whether it shows the whole level, and goes on doing so when the stage changes size. */
  isFitted = true;
  panels = [ONE_PANEL];
  /** The shift of the furthest corner of the grid of panels. */
  private spread: Flat = ONE_PANEL.shift;

  constructor(private readonly level: Box) {}

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    if (this.isFitted) this.fit();
  }

  /** Gives each storey a panel, side by side. */
  lay(storeys: readonly Storey[]): void {
    const [{ x, z }, wasFitted] = [this.level.size, this.isFitted];
    const middle: Pixel = [this.width / 2, this.height / 2];
    const [place, before] = [this.toGround(middle), this.panelAt(middle).storey];
    const gap = PANEL_GAP * Math.max(x, z);
    const spreadOf = (columns: number): Flat => ({
      x: (columns - 1) * (x + gap),
      z: (Math.ceil(storeys.length / columns) - 1) * (z + gap),
    });
    const extent = (columns: number): number =>
      Math.max(spreadOf(columns).x + x, USUAL_ASPECT * (spreadOf(columns).z + z));
    const [columns = 1] = storeys.map((_, i) => i + 1).sort((a, b) => extent(a) - extent(b));
    this.spread = spreadOf(columns);
    this.panels = storeys.map((storey, i) => ({
      storey,
      shift: { x: (i % columns) * (x + gap), z: Math.floor(i / columns) * (z + gap) },
    }));
    if (wasFitted) this.fit();
    else this.lookAt({ ...place, y: before.low });
  }

  fit(): void {
    const { x, z } = this.level.centre;
    this.centre = { x: x + this.spread.x / 2, z: z + this.spread.z / 2 };
    this.scale = this.fittingScale();
    this.isFitted = true;
  }

  lookAt(place: Place): void {
    const { shift } = this.panelOf(place);
    this.centre = { x: place.x + shift.x, z: place.z + shift.z };
    this.isFitted = false;
  }

  /** Shows this much of the sheet from left to right, about a centre. */
  frame(centre: Flat, across: number): void {
    this.centre = centre;
    this.zoom(this.width / across / this.scale);
  }

  pan(right: number, down: number): void {
    this.centre = { x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale };
    this.isFitted = false;
  }

  /** Zooms so that the ground under `pixel` stays there. */
  zoom(factor: number, pixel: Pixel = [this.width / 2, this.height / 2]): void {
    const [held, whole] = [this.toSheet(pixel), this.fittingScale()];
    this.scale = clamp(this.scale * factor, whole * ZOOM_RANGE[0], whole * ZOOM_RANGE[1]);
    const [x, y] = this.toPixelIn(ONE_PANEL, held);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  panelOf({ y, altitude = 0 }: Place): Panel {
    if (this.panels.length === 1) return this.panels[0] ?? ONE_PANEL;
    return this.panels.find(({ storey }) => holds(storey, y - altitude)) ?? ONE_PANEL;
  }

  /** The one that is nearest to a pixel. */
  panelAt(pixel: Pixel): Panel {
    const gap = (panel: Panel): number => {
      const [x, y] = this.toPixelIn(panel, this.level.centre);
      return Math.hypot(x - pixel[0], y - pixel[1]);
    };
    return this.panels.reduce((nearest, panel) => (gap(panel) < gap(nearest) ? panel : nearest));
  }

  toPixel(place: Place): Pixel {
    return this.toPixelIn(this.panelOf(place), place);
  }

  toPixelIn({ shift }: Panel, { x, z }: Flat): Pixel {
    return [
      (x + shift.x - this.centre.x) * this.scale + this.width / 2,
      (z + shift.z - this.centre.z) * this.scale + this.height / 2,
    ];
  }

  toGround(pixel: Pixel): Flat {
    const [{ x, z }, { shift }] = [this.toSheet(pixel), this.panelAt(pixel)];
    return { x: x - shift.x, z: z - shift.z };
  }

  /** Whether anything within `reach` pixels of this one is on the stage. */
  sees([x, y]: Pixel, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  private toSheet([x, y]: Pixel): Flat {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      z: this.centre.z + (y - this.height / 2) / this.scale,
    };
  }

  private fittingScale(): number {
    const [{ x, z }, { spread }] = [this.level.size, this];
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN_PIXELS, pixels / 2);
    const scale = Math.min(room(this.width) / (x + spread.x), room(this.height) / (z + spread.z));
    return Number.isFinite(scale) ? scale : 1;
  }
}
