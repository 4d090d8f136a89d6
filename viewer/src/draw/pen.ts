import type { Pixel } from "../view/camera";

export type Context = CanvasRenderingContext2D;

export interface Ink {
  color: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

/** Clears a canvas, gives it the screen's resolution, and sets it to draw in CSS pixels. */
export function prepare(canvas: HTMLCanvasElement, width: number, height: number): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== columns || canvas.height !== rows) [canvas.width, canvas.height] = [columns, rows];
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = "round";
  return context;
}

export function setInk(context: Context, { color, width = 1, alpha = 1, dash = [] }: Ink): void {
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = width;
  context.globalAlpha = alpha;
  context.setLineDash(dash);
}

export function trace(context: Context, pixels: readonly Pixel[]): void {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
}

export function line(context: Context, ...pixels: Pixel[]): void {
  trace(context, pixels);
  context.stroke();
}

export function disc(context: Context, [x, y]: Pixel, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** A circle, or a share of one that starts at the top. */
export function ring(context: Context, [x, y]: Pixel, radius: number, share = 1): void {
  context.beginPath();
  context.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
  context.stroke();
}

export function diamond(context: Context, [x, y]: Pixel, reach: number): void {
  trace(context, [
    [x, y - reach],
    [x + reach, y],
    [x, y + reach],
    [x - reach, y],
  ]);
  context.closePath();
}

export function cross(context: Context, [x, y]: Pixel, reach: number): void {
  line(context, [x - reach, y - reach], [x + reach, y + reach]);
  line(context, [x - reach, y + reach], [x + reach, y - reach]);
}

/** The pixel that lies `distance` from another, in the direction of an angle. */
export function towards([x, y]: Pixel, angle: number, distance: number): Pixel {
  return [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance];
}

export function bearing(from: Pixel, to: Pixel): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function arrowHead(context: Context, tip: Pixel, angle: number, length: number): void {
  const SPREAD = 0.45;
  trace(context, [tip, towards(tip, angle + SPREAD, -length), towards(tip, angle - SPREAD, -length)]);
  context.fill();
}
