import type { PropKind } from "../data/packed";
import { touches } from "../data/storeys";
import type { Pixel } from "../view/camera";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { arrowHead, bearing, type Context, disc, line, ring, setInk, trace } from "./pen";

interface Style {
  color: string;
  /** How opaque the inside is. Without it, the prop is a line through its points. */
  fill?: number;
  dash?: number[];
  /** Whether the last point, and the first, has an arrow. */
  arrows?: [last: boolean, first: boolean];
}

/** In the order of drawing: what lies on the ground comes before what stands on it. `night.ts` draws the rest. */
const STYLES: Record<PropKind, Style | undefined> = {
  darkness: undefined,
  lamp: undefined,
  unlitLamp: undefined,
  cell: { color: "#4f7f9a", fill: 0.06 },
  platform: { color: "#d8c27a", fill: 0.6 },
  area: { color: "#a58a5a", fill: 0.3 },
  marker: { color: "#8fb5c9", fill: 0.08, dash: [2, 3] },
  route: { color: "#7f8aa3", dash: [2, 5] },
  obstacle: { color: "#8d97ad", fill: 0.75 },
  openDoor: { color: "#6fcf97", fill: 0.1, dash: [4, 3] },
  shutDoor: { color: "#d9895b", fill: 0.9 },
  lockedDoor: { color: "#e0b341", fill: 0.6 },
  link: { color: "#c9a2ff", dash: [6, 4], arrows: [true, false] },
  twoWayLink: { color: "#c9a2ff", dash: [6, 4], arrows: [true, true] },
  passage: { color: "#ffc94d", arrows: [true, true] },
  lineOfFire: { color: "#b3707a", dash: [1, 5] },
  sound: { color: "#7fe0e6", dash: [3, 4], arrows: [true, false] },
  evidence: { color: "#ff8f8f", fill: 0.35 },
  telegraph: { color: "#ff9a3d", fill: 0.22 },
  blast: { color: "#ff5252", fill: 0.25 },
  shot: { color: "#ffe2a8", fill: 1 },
};
const ORDER = Object.keys(STYLES);

const LEAST_RADIUS_PIXELS = 3;
const ARROW_PIXELS = 8;

export function drawProps({ context, view, tick, labels }: Frame): void {
  const { camera, run, storey } = view;
  const props = run.props.at(tick);
  for (const prop of props.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    const { box, label } = prop;
    const [centre, radius] = [camera.toPixel(box.centre), prop.radius * camera.scale];
    const reach = radius + (Math.max(box.size.x, box.size.z) * camera.scale) / 2;
    if (!touches(storey, box.low.y, box.high.y) || !camera.sees(centre, reach + ARROW_PIXELS)) continue;

    const style = STYLES[prop.kind];
    if (!style) continue;
    const pixels = prop.points.map((point) => camera.toPixel(point));
    if (style.fill === undefined) drawLine(context, pixels, style);
    else drawShape(context, pixels, radius, style);
    const anchor = prop.kind === "route" ? (pixels[0] ?? centre) : centre;
    if (label && view.layers.labels) {
      labels.add({
        lines: [[label, style.color]],
        anchor,
        clearance: Math.max(radius, LEAST_RADIUS_PIXELS),
        rank: Rank.Prop,
      });
    }
  }
}

function drawShape(context: Context, pixels: Pixel[], radius: number, style: Style): void {
  const [only] = pixels;
  setInk(context, { color: style.color, alpha: style.fill });
  if (only && pixels.length === 1) {
    disc(context, only, Math.max(radius, LEAST_RADIUS_PIXELS));
    setInk(context, { ...style, width: 1.5 });
    ring(context, only, Math.max(radius, LEAST_RADIUS_PIXELS));
    return;
  }
  trace(context, pixels);
  context.closePath();
  context.fill();
  if (radius > 0 || pixels.length === 2) {
    context.lineWidth = Math.max(2 * radius, LEAST_RADIUS_PIXELS);
    context.stroke();
  }
  setInk(context, { ...style, width: 1.5 });
  context.stroke();
}

function drawLine(context: Context, pixels: Pixel[], style: Style): void {
  setInk(context, { ...style, width: 1.5 });
  line(context, ...pixels);
  [pixels.toReversed(), pixels].forEach(([end, before], i) => {
    if (end && before && style.arrows?.[i]) arrowHead(context, end, bearing(before, end), ARROW_PIXELS);
    else if (end) disc(context, end, 2.5);
  });
}
