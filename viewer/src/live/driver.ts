import { byId } from "../ui/dom";
import { belongsToFocus } from "../ui/keyboard";
import type { View } from "../view/view";
import type { Controls } from "./link";

/** By the key's place, so that W A S D are the same four keys in every layout. */
const WAYS: Partial<Record<string, [x: number, z: number]>> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** For the list of keys. */
export const PLAYER_KEYS: [keys: string, meaning: string][] = [
  ["W A S D, or the arrows", "Walk"],
  ["Mouse", "Aim"],
  ["Left button", "Fire"],
  ["C", "Crouch or stand"],
  ["E", "Take down a guard, or put out a lamp"],
  ["Space", "Pause"],
];

/** The keys and the mouse, while they belong to the player. */
export class Driver {
  private readonly held = new Set<string>();
  isFiring = false;
  /** A click that is over before the next tick still fires. */
  private hasClicked = false;
  private hasInteracted = false;
  private isCrouched = false;

  constructor(private readonly view: View) {
    const press = (event: KeyboardEvent): void => {
      if (!view.driving || event.ctrlKey || event.metaKey || belongsToFocus(event)) return;
      if (WAYS[event.code]) this.held.add(event.code);
      else if (event.repeat) return;
      else if (event.code === "KeyC") this.isCrouched = !this.isCrouched;
      else if (event.code === "KeyE") this.hasInteracted = true;
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press, { capture: true });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    byId("stage", HTMLElement).addEventListener("pointerdown", ({ button }) => {
      if (view.driving && button === 0) this.isFiring = this.hasClicked = true;
    });
    addEventListener("pointerup", () => (this.isFiring = false));
    addEventListener("blur", () => {
      this.held.clear();
      this.isFiring = false;
    });
  }

  /** The controls for the next ticks. */
  take(): Controls {
    const { cursor, camera, driving } = this.view;
    const [ways, fire] = [
      [...this.held].map((code) => WAYS[code] ?? [0, 0]),
      this.isFiring || this.hasClicked,
    ];
    const [crouch, interact] = [this.isCrouched, this.hasInteracted];
    this.hasClicked = this.hasInteracted = false;
    if (!driving) return { walk: [0, 0], aim: null, fire: false, crouch, interact: false };
    const along = (axis: 0 | 1): number => Math.sign(ways.reduce((sum, way) => sum + (way[axis] ?? 0), 0));
    const aim = cursor && camera.toGround(cursor);
    return { walk: [along(0), along(1)], aim: aim ? [aim.x, aim.z] : null, fire, crouch, interact };
  }
}
