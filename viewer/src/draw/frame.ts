import type { Body } from "../data/run";
import type { Track } from "../data/track";
import type { View } from "../view/view";
import type { Labels } from "./labels";
import type { Context } from "./pen";

/** What each layer of the picture draws from. */
export interface Frame {
  context: Context;
  view: View;
  tick: number;
  bodies: Body[];
  /** The selected body and the one under the mouse, which are drawn in more detail. */
  watched: Set<Track | undefined>;
  labels: Labels;
}
