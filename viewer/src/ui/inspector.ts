import type { Point } from "../data/geometry";
import type { GroupKind } from "../data/packed";
import type { Run } from "../data/run";
import type { Track } from "../data/track";
import { formatLength, formatPoint } from "../view/format";
import type { View } from "../view/view";
import { byId, type Refresh, setRows, setText } from "./dom";

const GROUP_TERMS: Record<GroupKind, string> = {
  herd: "Herd",
  squad: "Squad",
  tactic: "Tactic",
  objective: "Objective",
  tokens: "Token",
};

/** All that is known of the selected body. */
export function inspector(view: View): Refresh {
  const follow = byId("follow", HTMLButtonElement);
  follow.onclick = () => view.toggleFollowing();
  const [panel, name, details] = [
    byId("inspector", HTMLElement),
    byId("selected", HTMLElement),
    byId("details", HTMLElement),
  ];
  return () => {
    panel.hidden = !view.selected;
    if (!view.selected) return;
    follow.ariaPressed = String(view.following);
    setText(name, view.selected.actor.name);
    setRows(
      details,
      rowsOf(view, view.selected).filter(([, value]) => value !== ""),
    );
  };
}

function rowsOf({ run, playback: { tick } }: View, track: Track): [string, string][] {
  const { kind, radius } = track.actor;
  const state = track.stateAt(tick);
  if (!state) {
    const died = run.events.some(
      (event) => event.kind === "death" && event.actor === track && event.tick <= tick,
    );
    return [
      ["Personality", kind],
      ["Status", died ? "dead" : tick > track.lastTick ? "gone" : "not here yet"],
    ];
  }
  const { altitude, facing } = track.poseAt(tick);
  const written = ({ x, y, z }: Point): string => formatPoint(run.isSideView ? [x, y] : [x, y, z], grain);
  const [[command = "", because = ""], step] = [track.insights.commandAt(tick), track.insights.stepAt(tick)];
  const [grain, alertness] = [radius / 20, track.insights.alertnessAt(tick)];
  const degrees = ((Math.round((facing * 180) / Math.PI) % 360) + 360) % 360;
  return [
    ["Personality", kind],
    ["Behavior", state.behavior],
    ["Step", step ? `${step.number + 1}: ${step.kind}` : ""],
    ["Command", command],
    ["Because", because],
    ["Target", run.track(state.target)?.actor.name ?? ""],
    ["Health", state.health === null ? "" : `${state.health}%`],
    ["Position", written(run.placeOf(track, tick))],
    ["Facing", `${degrees}°`],
    ["Speed", formatLength(track.paceAt(tick) * run.tickRate, radius / 2)],
    ["Altitude", altitude > 0 ? formatLength(altitude, grain) : ""],
    ["Goal", state.goal ? written(run.inLevel(state.goal)) : ""],
    ["Status", run.statusOf(state)],
    ["Awareness", alertness === undefined ? "" : `${Math.round(100 * alertness)}%`],
    ["Knows of", knowledgeOf(run, track, tick)],
    ...run.groups
      .at(tick)
      .flatMap(({ kind, label, members }): [string, string][] =>
        members
          .filter((member) => member.track === track)
          .map(({ role }) => [GROUP_TERMS[kind], [label, role].filter(Boolean).join(": ")]),
      ),
  ];
}

function knowledgeOf(run: Run, track: Track, tick: number): string {
  const { known } = track.insights.at(tick);
  return known
    .map(
      (each) =>
        `${run.track(each.track)?.actor.name ?? "somebody"} (${each.believed ? "out of sight" : "in sight"})`,
    )
    .join(", ");
}
