import type { Camera, Pixel } from "../view/camera";
import { type Context, setInk } from "./pen";
import { LABEL_FONT, THEME } from "./theme";

/** Who gets a place when labels compete; the lowest first. */
export const Rank = { Watched: 0, Player: 1, Speech: 2, Group: 3, Body: 4, Prop: 5 } as const;

export interface Label {
  lines: [text: string, color: string][];
  anchor: Pixel;
  /** How far from the anchor the text starts. */
  clearance: number;
  rank: (typeof Rank)[keyof typeof Rank];
  /** It is left out beside another of its colour, which says the same of both bodies. */
  isShared?: boolean;
}

const LINE_PIXELS = 14;
const SHARED_WITHIN_PIXELS = 90;
const CELL_PIXELS = 5;
const LONGEST_TEXT = 36;
/** More than this is clutter, and slow to draw. */
const MOST_LABELS = 60;

/** Collects a frame's labels, and draws those that cover neither a body nor each other. */
export class Labels {
  private readonly wanted: Label[] = [];
  private readonly taken: Uint8Array;
  private readonly columns: number;

  constructor(private readonly camera: Camera) {
    this.columns = Math.ceil(camera.width / CELL_PIXELS);
    this.taken = new Uint8Array(this.columns * Math.ceil(camera.height / CELL_PIXELS));
  }

  add(label: Label): void {
    if (this.camera.sees(label.anchor, label.clearance)) this.wanted.push(label);
  }

  keepClear([x, y]: Pixel, radius: number): void {
    for (const row of this.rows(x - radius, y - radius, 2 * radius, 2 * radius)) row.fill(1);
  }

  draw(context: Context): void {
    context.font = LABEL_FONT;
    context.textAlign = "center";
    context.textBaseline = "middle";
    setInk(context, { color: THEME.void, width: 3 });
    const drawn: Label[] = [];
    for (const label of this.wanted.sort((a, b) => a.rank - b.rank)) {
      if (drawn.length === MOST_LABELS) break;
      if (!drawn.some((other) => repeats(label, other)) && this.place(context, label)) drawn.push(label);
    }
  }

  /** Tries above, below, left and right of the anchor. A label that must be shown takes the freest. */
  private place(context: Context, { lines, anchor: [x, y], clearance, rank }: Label): boolean {
    const width = Math.max(...lines.map(([text]) => context.measureText(shortened(text)).width));
    const height = lines.length * LINE_PIXELS;
    const gap = clearance + CELL_PIXELS;
    const corners: Pixel[] = [
      [x - width / 2, y - gap - height],
      [x - width / 2, y + gap],
      [x - gap - width, y - height / 2],
      [x + gap, y - height / 2],
    ];
    const covered = ([left, top]: Pixel): number => {
      const isOnStage = this.camera.sees([left, top], 1) && this.camera.sees([left + width, top + height], 1);
      const rows = this.rows(left, top, width, height);
      return isOnStage ? rows.reduce((sum, row) => sum + row.reduce((a, b) => a + b, 0), 0) : Infinity;
    };
    const costs = corners.map(covered);
    const least = Math.min(...costs);
    const [left, top] = corners[costs.indexOf(least)] ?? [x, y];
    if (least > 0 && rank > Rank.Player) return false;
    for (const row of this.rows(left, top, width, height)) row.fill(1);
    lines.forEach(([text, color], i) => {
      context.fillStyle = color;
      context.strokeText(shortened(text), left + width / 2, top + (i + 0.5) * LINE_PIXELS);
      context.fillText(shortened(text), left + width / 2, top + (i + 0.5) * LINE_PIXELS);
    });
    return true;
  }

  /** The cells under a rectangle, row by row. */
  private rows(left: number, top: number, width: number, height: number): Uint8Array[] {
    const cell = (pixels: number): number => Math.max(Math.floor(pixels / CELL_PIXELS), 0);
    const [first, end] = [cell(left), Math.min(cell(left + width) + 1, this.columns)];
    const rows: Uint8Array[] = [];
    for (let row = cell(top); row <= cell(Math.min(top + height, this.camera.height)); row++) {
      rows.push(this.taken.subarray(row * this.columns + first, row * this.columns + end));
    }
    return rows;
  }
}

function repeats({ isShared, lines, anchor: [x, y] }: Label, other: Label): boolean {
  // A body with no behavior is labelled with its own name.
  const [color, isNear] = [
    lines[0]?.[1],
    Math.hypot(x - other.anchor[0], y - other.anchor[1]) < SHARED_WITHIN_PIXELS,
  ];
  return !!isShared && isNear && lines.length === 1 && color !== THEME.text && color === other.lines[0]?.[1];
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
}
