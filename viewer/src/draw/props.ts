import type { Point } from "../data/geometry";
import type { PropKind } from "../data/packed";
import { touches } from "../data/storeys";
import type { Panel, Pixel } from "../view/camera";
import type { Frame } from "./frame";
import { Rank } from "./labels";
import { arrowHead, bearing, type Context, disc, line, ring, setInk, trace } from "./pen";
import { THEME } from "./theme";

interface Style {
  /** For the key. */
  meaning: string;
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
  cell: { meaning: "Space that a flyer searches", color: "#4f7f9a", fill: 0.06 },
  platform: { meaning: "A moving platform", color: THEME.platform, fill: 0.6 },
  area: { meaning: "An area with a cost", color: "#a58a5a", fill: 0.3 },
  marker: { meaning: "A marker", color: "#8fb5c9", fill: 0.08, dash: [2, 3] },
  route: { meaning: "A route", color: "#7f8aa3", dash: [2, 5] },
  obstacle: { meaning: "An obstacle", color: "#8d97ad", fill: 0.75 },
  openDoor: { meaning: "An open door", color: "#6fcf97", fill: 0.1, dash: [4, 3] },
  shutDoor: { meaning: "A shut door", color: "#d9895b", fill: 0.9 },
  lockedDoor: { meaning: "A locked door", color: "#e0b341", fill: 0.6 },
  link: { meaning: "A jump, ladder or teleport", color: "#c9a2ff", dash: [6, 4], arrows: [true, false] },
  twoWayLink: { meaning: "A link both ways", color: "#c9a2ff", dash: [6, 4], arrows: [true, true] },
  passage: { meaning: "A measured gap", color: "#ffc94d", arrows: [true, true] },
  lineOfFire: { meaning: "A reserved line of fire", color: "#b3707a", dash: [1, 5] },
  sound: { meaning: "The way that a noise came", color: "#7fe0e6", dash: [3, 4], arrows: [true, false] },
  evidence: { meaning: "Evidence", color: "#ff8f8f", fill: 0.35 },
  telegraph: { meaning: "Where a blow is about to fall", color: "#ff9a3d", fill: 0.22 },
  blast: { meaning: "A blast", color: "#ff5252", fill: 0.25 },
  shot: { meaning: "A projectile", color: "#ffe2a8", fill: 1 },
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
    // A line, such as a link, may lead from one floor to another.
    const panelOf = (point: Point): Panel => camera.panelOf(style.fill === undefined ? point : box.centre);
    const pixels = prop.points.map((point) => camera.toPixelIn(panelOf(point), point));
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

/** What the key says of a kind of prop; nothing of one that is drawn elsewhere. */
export function meaningOf(kind: string): string | undefined {
  return (STYLES as Partial<Record<string, Style>>)[kind]?.meaning;
}

/** A prop for the key, between two pixels. */
export function drawSample(context: Context, kind: PropKind, [[left, y], [right]]: [Pixel, Pixel]): void {
  const style = STYLES[kind];
  if (!style) return;
  if (style.fill === undefined)
    drawLine(
      context,
      [
        [left, y],
        [right, y],
      ],
      style,
    );
  else if (["shot", "blast", "evidence"].includes(kind))
    drawShape(context, [[(left + right) / 2, y]], kind === "blast" ? 9 : 0, style);
  else
    drawShape(
      context,
      [
        [left, y - 6],
        [right, y - 6],
        [right, y + 6],
        [left, y + 6],
      ],
      0,
      style,
    );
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
