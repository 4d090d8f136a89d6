import type { Body, Finding, Run } from "../data/run";
import { ALL_STOREYS, holds, type Storey } from "../data/storeys";
import type { Track } from "../data/track";
import { Activities } from "./activities";
import { Camera, type Pixel, type Place } from "./camera";
import { Kinds } from "./kinds";
import { Playback } from "./playback";
import { Span } from "./span";

export type Layer = "labels" | "trails" | "goals" | "senses" | "director" | "heights";

/** However far the view is zoomed out, a body stays this large. */
const LEAST_BODY_PIXELS = 2.5;
/** A click this near a body's edge still picks it. */
const PICK_PIXELS = 8;

/** What the user is looking at. Controls change it, and then everything is drawn from it afresh. */
export class View {
  readonly camera: Camera;
  readonly playback: Playback;
  readonly activities: Activities;
  readonly kinds: Kinds;
  readonly span: Span;
  readonly layers: Record<Layer, boolean> = {
    labels: true,
    trails: true,
    goals: true,
    senses: true,
    director: true,
    heights: true,
  };
  selected: Track | undefined;
  /** The behavior of which "why not?" is asked. */
  doubted = "";
  following = false;
  /** In a live game, while the keys and the mouse belong to a player and not to the view. */
  driving: { player: Track; reach: number; isFiring: boolean } | undefined;
  /** Where the mouse is on the stage. */
  cursor: Pixel | undefined;
  private floor = ALL_STOREYS;

  constructor(readonly run: Run) {
    this.camera = new Camera(run.box);
    this.playback = new Playback(run);
    this.activities = new Activities(run);
    this.kinds = new Kinds(run);
    this.span = new Span(run);
    this.camera.lay(run.storeys);
    // Over a flat floor, the labels of flyers say enough.
    this.layers.heights = run.box.size.y > 0 || !run.grounds[0]?.[1].faces.length;
  }

  /** The floor that is shown, or all of them side by side. */
  get storey(): Storey {
    return this.floor;
  }

  showStorey(storey: Storey): void {
    if (storey === this.floor || this.run.storeys.length < 2) return;
    this.floor = storey;
    this.camera.lay(storey === ALL_STOREYS ? this.run.storeys : [storey]);
  }

  /** The user's own choice of floor ends any following, which would undo it. */
  chooseStorey(storey: Storey): void {
    this.following = false;
    this.showStorey(storey);
  }

  /** Lets real time pass. */
  advance(seconds: number): void {
    this.activities.learn();
    this.kinds.learn();
    this.playback.advance(seconds);
    const followed = this.following ? this.selected?.poseAt(this.playback.tick) : undefined;
    if (!followed) return;
    this.showFloorOf(followed);
    this.camera.lookAt(followed);
  }

  select(track: Track | undefined): void {
    this.selected = track;
    this.following &&= track !== undefined;
  }

  /** Selects a body and, if it is out of view, goes to it. */
  reveal(track: Track): void {
    this.select(track);
    const pose = track.poseAt(this.playback.tick);
    this.bringIntoView(pose);
  }

  /** Pauses at a moment, and shows who it is about. */
  jumpTo(tick: number, track: Track | undefined): void {
    this.playback.pauseAt(tick);
    if (track) this.reveal(track);
  }

  jumpToFinding({ from, actor, at }: Finding): void {
    this.jumpTo(from, actor);
    if (!actor && at) this.bringIntoView(at);
  }

  /** Goes to the selected agent's next or previous think. */
  stepThink(way: 1 | -1): void {
    const [decisions, tick] = [this.selected?.decisions, Math.floor(this.playback.tick)];
    const think = decisions?.get(way > 0 ? decisions.indexAt(tick) + 1 : decisions.indexAt(tick - 1));
    if (think) this.playback.pauseAt(think.tick);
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
    this.chooseStorey(order[order.indexOf(this.storey) + floors] ?? this.storey);
  }

  /** Whether the floor that a body stands on, or flies over, is shown. */
  shows({ y, altitude = 0 }: Place): boolean {
    return holds(this.storey, y - altitude);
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

  /** Shows only the floor that a place is on. */
  showFloorOf({ y, altitude = 0 }: Place): void {
    this.showStorey(this.run.storeys.find((storey) => holds(storey, y - altitude)) ?? ALL_STOREYS);
  }

  private bringIntoView(place: Place): void {
    if (!this.shows(place)) this.showFloorOf(place);
    if (!this.camera.sees(this.camera.toPixel(place), 0)) this.camera.lookAt(place);
  }
}
