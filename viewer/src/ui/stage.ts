import { valueAt } from "../data/changes";
import { holds } from "../data/storeys";
import { drawAim } from "../draw/aim";
import { drawBodies } from "../draw/bodies";
import { Elevation } from "../draw/elevation";
import { drawAttacksAndTroubles, drawDamages, drawDeaths } from "../draw/events";
import type { Frame } from "../draw/frame";
import { drawFindings } from "../draw/findings";
import { drawGroups, drawTokens } from "../draw/groups";
import { drawHeights } from "../draw/heights";
import { drawInsight } from "../draw/insight";
import { drawGoals, drawTrails, drawWaits } from "../draw/intentions";
import { Labels } from "../draw/labels";
import { gridStep, LevelLayer } from "../draw/level";
import { drawMeters, drawNight } from "../draw/night";
import { prepare } from "../draw/pen";
import { drawProps } from "../draw/props";
import type { Pixel } from "../view/camera";
import { formatLength, formatPoint } from "../view/format";
import type { View } from "../view/view";
import { byId, type Refresh, setText } from "./dom";

/** From the bottom of the picture to its top. */
const LAYERS = [
  drawNight,
  drawHeights,
  drawProps,
  drawGroups,
  drawDeaths,
  drawTrails,
  drawGoals,
  drawInsight,
  drawWaits,
  drawAim,
  drawBodies,
  drawMeters,
  drawAttacksAndTroubles,
  drawFindings,
  drawDamages,
];

/** The picture, with its ruler and the coordinates under the mouse. */
export function stage(view: View): Refresh {
  const element = byId("stage", HTMLElement);
  const level = new LevelLayer(byId("ground", HTMLCanvasElement));
  const elevation = new Elevation(byId("elevation", HTMLCanvasElement));
  const canvas = byId("action", HTMLCanvasElement);
  const [ruler, coordinates] = [byId("ruler-bar", HTMLElement), byId("cursor", HTMLElement)];
  const height = byId("height", HTMLElement);

  return () => {
    const { camera, cursor } = view;
    level.draw(view);
    elevation.draw(view);
    const bodies = view.bodies();
    const hovered = cursor && !view.driving ? view.bodyAt(cursor, bodies) : undefined;
    const frame: Frame = {
      context: prepare(canvas, camera.width, camera.height),
      view,
      tick: view.playback.tick,
      bodies,
      watched: new Set([view.selected, hovered]),
      labels: new Labels(camera),
    };
    for (const draw of LAYERS) draw(frame);
    frame.labels.draw(frame.context);
    // A holder stands beside its target, whose label would hide so small a mark.
    drawTokens(frame);

    element.style.cursor = view.driving ? "crosshair" : hovered ? "pointer" : "";
    const step = gridStep(camera);
    ruler.style.width = `${step * camera.scale}px`;
    setText(ruler, formatLength(step, step));
    const under = cursor && camera.toGround(cursor);
    setText(
      coordinates,
      under ? formatPoint([under.x, view.run.isSideView ? -under.z : under.z], 1 / camera.scale) : "",
    );
    setText(height, cursor ? heightAt(view, cursor) : "");
  };
}

/** The height of the floor that is shown at a pixel, unless the level is flat. */
function heightAt({ run, camera, playback }: View, pixel: Pixel): string {
  const ground = valueAt(run.grounds, playback.tick);
  if (!ground || run.box.size.y === 0) return "";
  const { storey } = camera.panelAt(pixel);
  const heights = ground.heightsAt(camera.toGround(pixel)).filter((each) => holds(storey, each));
  return heights.length > 0 ? `height ${formatLength(Math.max(...heights), 1 / camera.scale)}` : "";
}
