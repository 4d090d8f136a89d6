import type { Frame } from "./frame";
import { line, ring, setInk, towards } from "./pen";
import { THEME } from "./theme";

/** The driven player's line of fire, as far as its weapon reaches. */
export function drawAim({ context, view, tick }: Frame): void {
  if (!view.driving) return;
  const { player, reach, isFiring } = view.driving;
  const pose = player.poseAt(tick);
  const centre = view.camera.toPixel(pose);
  const end = towards(centre, pose.facing, reach * view.camera.scale);
  setInk(context, { color: THEME.selection, alpha: isFiring ? 0.7 : 0.25, dash: isFiring ? [] : [2, 5] });
  line(context, centre, end);
  ring(context, end, 2);
}
