import type { Pixel } from "../view/camera";
import type { View } from "../view/view";
import { byId, wheelPixels } from "./dom";

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;
const ZOOM_FOR_EACH_WHEEL_PIXEL = 0.0018;

/** Mouse and touch on the stage: drag to pan, wheel or pinch to zoom, click to select. */
export function listenToPointer(view: View): void {
  const stage = byId("stage", HTMLElement);
  const pressed = new Map<number, Pixel>();
  let travelled = 0;
  const pixelOf = (event: MouseEvent): Pixel => {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const apart = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

  stage.addEventListener("pointerdown", (event) => {
    if (view.driving) return;
    if (pressed.size === 0) travelled = 0;
    pressed.set(event.pointerId, pixelOf(event));
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    view.cursor = to;
    if (!from) return;
    const otherFinger = [...pressed.values()].find((pixel) => pixel !== from);
    travelled = Math.max(travelled, apart(from, to));
    if (travelled < CLICK_PIXELS) return;
    pressed.set(event.pointerId, to);
    if (otherFinger)
      view.camera.zoom(apart(to, otherFinger) / Math.max(apart(from, otherFinger), 1), otherFinger);
    else view.pan(to[0] - from[0], to[1] - from[1]);
  });
  stage.addEventListener("pointerup", (event) => {
    const isClick = pressed.delete(event.pointerId) && travelled < CLICK_PIXELS && event.button === 0;
    if (isClick) view.select(view.bodyAt(pixelOf(event)));
  });
  stage.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  stage.addEventListener("pointerleave", () => (view.cursor = undefined));
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const [, pixels] = wheelPixels(event);
      view.camera.zoom(Math.exp(-pixels * ZOOM_FOR_EACH_WHEEL_PIXEL), pixelOf(event));
    },
    { passive: false },
  );
}
