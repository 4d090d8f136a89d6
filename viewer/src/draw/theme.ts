import type { GroupKind } from "../data/packed";

/** The colours of the stage. Those of behaviors are in `view/activities.ts`. */
export const THEME = {
  void: "#0e1117",
  rim: "#8391ab",
  grid: "rgb(255 255 255 / 4.5%)",
  ladder: "#c9a26a",
  platform: "#d8c27a",
  lowWall: "#5c5a58",
  shadow: "rgb(0 0 0 / 30%)",
  text: "#e4e8f0",
  quiet: "#aeb7c9",
  selection: "#ffffff",
  waiting: "#ffc94d",
  blow: "#ff5252",
  damage: "#fff3c4",
  playerDamage: "#ff8080",
  health: "#7ee787",
  sight: "#9fd8ff",
  claim: "#6cb8ff",
  finding: "#ff7ad9",
  night: "#02030a",
  lamp: "#ffd98a",
  unsearched: "#c58bff",
  intensity: "#ff6b6b",
};

export const GROUP_COLORS: Record<GroupKind, string> = {
  herd: "#ff9d6e",
  squad: "#8fb8ff",
  tactic: "#d2a8ff",
  objective: "#5fe3c0",
  tokens: "#ffe066",
};

/** The floor is lighter the higher it lies; `share` runs from 0 at the bottom to 1 at the top. */
export function floorColor(share: number, alpha = 1): string {
  return `hsl(${220 - 28 * share} 20% ${20 + 22 * share}% / ${alpha})`;
}

export const SMALL_FONT = "10px system-ui, sans-serif";
export const TITLE_FONT = "bold 13px system-ui, sans-serif";
export const LABEL_FONT = "12px system-ui, sans-serif";
