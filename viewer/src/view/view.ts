import type { Body, Run } from "../data/run";
import { ALL_STOREYS, holds, type Storey } from "../data/storeys";
import type { Pose, Track } from "../data/track";
import { Activities } from "./activities";
import { Camera, type Pixel } from "./camera";
import { Playback } from "./playback";

export type Layer = "labels" | "trails" | "goals";

/** However far the view is zoomed out, a body stays this large. */
const LEAST_BODY_PIXELS = 2.5;
/** A click this near a body's edge still picks it. */
const PICK_PIXELS = 8;

/** What the user is looking at. Controls change it, and then everything is drawn from it afresh. */
export class View {
  readonly camera: Camera;
  readonly playback: Playback;
  readonly activities: Activities;
  readonly layers: Record<Layer, boolean> = { labels: true, trails: true, goals: true };
  storey: Storey = ALL_STOREYS;
  selected: Track | undefined;
  following = false;
  /** Where the mouse is on the stage. */
  cursor: Pixel | undefined;

  constructor(readonly run: Run) {
    this.camera = new Camera(run.box);
    this.playback = new Playback(run);
    this.activities = new Activities(run);
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    this.playback.advance(seconds);
    if (this.following) this.goToSelected();
  }

  select(track: Track | undefined): void {
    this.selected = track;
    this.following &&= track !== undefined;
  }

  /** Selects a body and, if it is out of view, goes to it. */
  reveal(track: Track): void {
    this.select(track);
    const pose = track.poseAt(this.playback.tick);
    if (!this.shows(pose) || !this.camera.sees(this.camera.toPixel(pose), 0)) this.goToSelected();
  }

  toggleFollowing(): void {
    this.following = !this.following && this.selected !== undefined;
  }

  fit(): void {
    this.following = false;
    this.camera.fit();
  }

  pan(right: number, down: number): void {
    this.following = false;
    this.camera.pan(right, down);
  }

  /** Goes up or down; above the top floor comes the view of them all. */
  shiftStorey(floors: number): void {
    const order = [...this.run.storeys, ALL_STOREYS];
    if (order.length > 2) this.storey = order[order.indexOf(this.storey) + floors] ?? this.storey;
  }

  /** Whether the floor that a body stands on, or flies over, is shown. */
  shows(pose: Pose): boolean {
    return holds(this.storey, pose.y - pose.altitude);
  }

  /** The bodies on the floors that are shown, from the lowest to the highest. */
  bodies(): Body[] {
    const shown = this.run.bodiesAt(this.playback.tick).filter((body) => this.shows(body.pose));
    return shown.sort((a, b) => a.pose.y - b.pose.y);
  }

  radiusInPixels(track: Track): number {
    return Math.max(track.actor.radius * this.camera.scale, LEAST_BODY_PIXELS);
  }

  bodyAt([x, y]: Pixel, bodies: readonly Body[] = this.bodies()): Track | undefined {
    let [nearest, least]: [Track | undefined, number] = [undefined, PICK_PIXELS];
    for (const { track, pose } of bodies) {
      const centre = this.camera.toPixel(pose);
      const gap = Math.hypot(centre[0] - x, centre[1] - y) - this.radiusInPixels(track);
      if (gap <= least) [nearest, least] = [track, gap];
    }
    return nearest;
  }

  private goToSelected(): void {
    const pose = this.selected?.poseAt(this.playback.tick);
    if (!pose) return;
    this.camera.lookAt(pose);
    if (!this.shows(pose)) {
      this.storey = this.run.storeys.find((storey) => holds(storey, pose.y - pose.altitude)) ?? ALL_STOREYS;
    }
  }
}
