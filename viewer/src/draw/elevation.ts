/** The level seen from its side, above the panels, so that heights can be read. */

import { valueAt } from "../data/changes";
import { Box, type Point } from "../data/geometry";
import type { Ground } from "../data/ground";
import type { Pixel } from "../view/camera";
import { formatLength, roundStep } from "../view/format";
import type { View } from "../view/view";
import { type Context, disc, line, prepare, ring, setInk } from "./pen";
import { SMALL_FONT, THEME } from "./theme";
import { XRay } from "./voxels";

const PADDING = { left: 30, right: 8, top: 20, bottom: 8 };
const LEAST_LINE_PIXELS = 18;
const TRAIL_SECONDS = 1.5;
/** With more bodies than this, only the selected one has a trail. */
const MOST_TRAILS = 30;

type Projection = (point: Point) => Pixel;

export class Elevation {
  private readonly box = new Box();
  /** The level, which is drawn only when it or the scale changes. */
  private readonly backdrop = document.createElement("canvas");
  private rock: XRay | undefined;
  private drawn: [Ground?, string?] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(view: View): void {
    const [{ run, playback }, { canvas, box }] = [view, this];
    canvas.hidden = !view.layers.heights || !run.hasHeights;
    if (canvas.clientWidth === 0) return;
    for (const each of [run, ...run.tracks]) if (!each.box.isEmpty) box.add([each.box.low, each.box.high]);
    const { clientWidth: width, clientHeight: height } = canvas;
    const { low, size } = box;
    const along = run.box.size.x >= run.box.size.z ? "x" : "z";
    const step = roundStep((LEAST_LINE_PIXELS * size.y) / (height - PADDING.top - PADDING.bottom) || 1);
    const project: Projection = (point) => [
      PADDING.left +
        ((point[along] - low[along]) / (size[along] || 1)) * (width - PADDING.left - PADDING.right),
      height - PADDING.bottom - ((point.y - low.y) / (size.y || 1)) * (height - PADDING.top - PADDING.bottom),
    ];

    const rock = (this.rock ??= new XRay([along, "y", along === "x" ? "z" : "x"]));
    const ground = valueAt(run.grounds, playback.tick);
    const layer = ground?.blocks.length
      ? rock.layerOf(ground, view.selected?.poseAt(playback.tick))
      : undefined;
    const framing = JSON.stringify([box, width, layer, devicePixelRatio]);
    if (ground !== this.drawn[0] || framing !== this.drawn[1]) {
      this.drawn = [ground, framing];
      const context = prepare(this.backdrop, width, height);
      if (ground?.blocks.length) drawRock(context, rock.picture(ground, layer), ground.box, project);
      drawScale(context, box, step, project, width);
      context.textAlign = "left";
      context.fillText(`Height, along ${along.toUpperCase()}`, PADDING.left, 9);
      if (ground) drawFloors(context, ground, project);
    }
    const context = prepare(canvas, width, height);
    context.drawImage(this.backdrop, 0, 0, width, height);
    drawBodies(context, view, project);
  }
}

function drawScale(
  context: Context,
  { low, high }: Box,
  step: number,
  project: Projection,
  width: number,
): void {
  context.font = SMALL_FONT;
  context.textAlign = "right";
  context.textBaseline = "middle";
  for (let mark = Math.ceil(low.y / step); mark * step <= high.y; mark++) {
    const [, y] = project({ ...low, y: mark * step });
    setInk(context, { color: THEME.quiet, alpha: 0.15 });
    context.fillRect(PADDING.left, Math.floor(y), width, 1);
    context.globalAlpha = 1;
    context.fillText(formatLength(mark * step, step), PADDING.left - 5, y);
  }
}

function drawRock(
  context: Context,
  picture: HTMLCanvasElement,
  { low, high }: Box,
  project: Projection,
): void {
  const [[left, bottom], [right, top]] = [project(low), project(high)];
  context.save();
  context.imageSmoothingEnabled = false;
  // The picture's first row is the lowest.
  context.scale(1, -1);
  context.drawImage(picture, left, -bottom, right - left, bottom - top);
  context.restore();
}

function drawFloors(context: Context, { faces }: Ground, project: Projection): void {
  setInk(context, { color: THEME.rim, width: 1.5 });
  context.beginPath();
  for (const [from, to] of faces.flatMap(({ rim }) => rim)) {
    context.moveTo(...project(from));
    context.lineTo(...project(to));
  }
  context.stroke();
}

function drawBodies(context: Context, view: View, project: Projection): void {
  const { run, playback, selected, activities } = view;
  for (const { kind, points } of run.props.at(playback.tick)) {
    setInk(context, { color: THEME.platform, width: 2 });
    if (kind === "platform") line(context, ...points.map(project));
  }
  const bodies = run.bodiesAt(playback.tick);
  for (const { track, pose, state } of bodies) {
    const { color } = activities.of(track, state);
    if (track === selected || bodies.length <= MOST_TRAILS) {
      const trail: Pixel[] = [];
      const from = playback.tick - TRAIL_SECONDS * run.tickRate;
      track.walk(from, playback.tick, 30, (each) => trail.push(project(each)));
      setInk(context, { color, alpha: 0.5 });
      line(context, ...trail);
    }
    setInk(context, { color });
    disc(context, project(pose), 2.5);
    setInk(context, { color: THEME.selection });
    if (track === selected) ring(context, project(pose), 5.5);
  }
}
