import type { CurvePoint } from "../data/formula";
import { clamp } from "../data/geometry";
import { disc, line, prepare, ring, setInk } from "../draw/pen";
import { SMALL_FONT, THEME } from "../draw/theme";
import { make } from "../ui/dom";
import type { Pixel } from "../view/camera";
import { formatValue, roundStep } from "../view/format";
import { snapped } from "./number";

const PADDING = { left: 26, right: 12, top: 9, bottom: 19 };
const SAMPLE_PIXELS = 2;
const GRAB_PIXELS = 12;
/** A dragged point snaps to about this many places along each axis. */
const PLACES = 200;

/** A function of one input, with points that can be dragged. */
export interface Plotted {
  input: string;
  /** The stretch of the input that is shown. It stays while a point is dragged. */
  domain: [low: number, high: number];
  at: (x: number) => number;
  handles: () => CurvePoint[];
  drag: (index: number, to: CurvePoint, step: number) => void;
  /** The input's present value, for the selected agent. */
  now: () => number | undefined;
}

export class Plot {
  readonly canvas: HTMLCanvasElement;
  private readonly range: [low: number, high: number];
  private held: number | undefined;

  constructor(private readonly plotted: Plotted) {
    const canvas = make("canvas", { className: "plot", role: "img", ariaLabel: `Curve of ${plotted.input}` });
    const heights = plotted.handles().map(([, y]) => y);
    this.canvas = canvas;
    this.range = [Math.min(0, ...heights), Math.max(1, ...heights)];
    canvas.onpointerdown = (event) => {
      this.held = this.handleAt(event);
      if (this.held !== undefined) canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      canvas.style.cursor = (this.held ?? this.handleAt(event)) === undefined ? "" : "move";
      if (this.held !== undefined) this.dragTo(this.held, event);
    };
    canvas.onlostpointercapture = () => (this.held = undefined);
  }

  draw(): void {
    const { canvas, range } = this;
    const { input, domain, at, handles, now } = this.plotted;
    const context = prepare(canvas, canvas.clientWidth, canvas.clientHeight);
    const [[left, bottom], [right, top]] = [
      this.toPixel([domain[0], range[0]]),
      this.toPixel([domain[1], range[1]]),
    ];
    context.font = SMALL_FONT;
    setInk(context, { color: THEME.quiet, alpha: 0.2 });
    context.strokeRect(left, top, right - left, bottom - top);
    context.globalAlpha = 1;
    const texts: [string, CanvasTextAlign, ...Pixel][] = [
      [formatValue(range[1]), "right", left - 7, top + 4],
      [formatValue(range[0]), "right", left - 7, bottom + 3],
      [formatValue(domain[0]), "left", left, bottom + 15],
      [input, "center", (left + right) / 2, bottom + 15],
      [formatValue(domain[1]), "right", right, bottom + 15],
    ];
    for (const [text, side, x, y] of texts) {
      context.textAlign = side;
      context.fillText(text, x, y);
    }

    const count = Math.max(Math.ceil((right - left) / SAMPLE_PIXELS), 1);
    const inputs = Array.from(
      { length: count + 1 },
      (_, i) => domain[0] + (i / count) * (domain[1] - domain[0]),
    );
    setInk(context, { color: THEME.claim, width: 2 });
    line(context, ...inputs.map((x) => this.toPixel([x, at(x)])));
    for (const handle of handles()) {
      setInk(context, { color: THEME.void });
      disc(context, this.toPixel(handle), 5);
      setInk(context, { color: THEME.waiting, width: 2 });
      ring(context, this.toPixel(handle), 5);
    }
    const x = now();
    setInk(context, { color: THEME.selection });
    if (x !== undefined) disc(context, this.toPixel([clamp(x, ...domain), at(x)]), 3.5);
  }

  private get size(): Pixel {
    const { clientWidth, clientHeight } = this.canvas;
    return [clientWidth - PADDING.left - PADDING.right, clientHeight - PADDING.top - PADDING.bottom];
  }

  private toPixel([x, y]: CurvePoint): Pixel {
    const [[width, height], [low, high], [bottom, top]] = [this.size, this.plotted.domain, this.range];
    return [
      PADDING.left + ((x - low) / (high - low)) * width,
      PADDING.top + ((top - y) / (top - bottom)) * height,
    ];
  }

  private handleAt({ offsetX, offsetY }: MouseEvent): number | undefined {
    const pixels = this.plotted.handles().map((point) => this.toPixel(point));
    const gaps = pixels.map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
    const least = Math.min(...gaps);
    return least <= GRAB_PIXELS ? gaps.indexOf(least) : undefined;
  }

  private dragTo(index: number, { offsetX, offsetY }: MouseEvent): void {
    const [[width, height], { domain }] = [this.size, this.plotted];
    const stepOf = ([low, high]: [number, number]): number => roundStep((high - low) / PLACES);
    const along = (ends: [number, number], share: number): number =>
      snapped(ends[0] + clamp(share, 0, 1) * (ends[1] - ends[0]), stepOf(ends));
    const to: CurvePoint = [
      along(domain, (offsetX - PADDING.left) / width),
      along(this.range, 1 - (offsetY - PADDING.top) / height),
    ];
    this.plotted.drag(index, to, stepOf(domain));
  }
}
