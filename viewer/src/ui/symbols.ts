/** The key to the picture and the tracks. It lists only what this run can show. */

import type { EventKind, GroupKind, PropKind } from "../data/packed";
import type { Run } from "../data/run";
import { drawFlight, drawHealth } from "../draw/bodies";
import { drawDamage } from "../draw/events";
import { drawMark, LANE_PIXELS, type Mark } from "../draw/lanes";
import { type Context, cross, diamond, disc, type Ink, line, prepare, ring, setInk } from "../draw/pen";
import { drawSample, meaningOf } from "../draw/props";
import { drawShape } from "../draw/shapes";
import { floorColor, GROUP_COLORS, THEME } from "../draw/theme";
import { ROCK_COLORS } from "../draw/voxels";
import type { Pixel } from "../view/camera";
import type { View } from "../view/view";
import { byId, make } from "./dom";

type Draw = (context: Context) => void;
/** False stands for one that the run does not have. */
type Entry = [meaning: string, draw: Draw] | false;

const [WIDTH, HEIGHT, RADIUS] = [40, 24, 7];
const MIDDLE: Pixel = [WIDTH / 2, HEIGHT / 2];
const ENDS: [Pixel, Pixel] = [
  [4, HEIGHT / 2],
  [WIDTH - 4, HEIGHT / 2],
];

const inked =
  (ink: Ink, draw: Draw): Draw =>
  (context) => {
    setInk(context, ink);
    draw(context);
  };
const body =
  (more?: Draw, shape = 0, color = THEME.quiet): Draw =>
  (context) => {
    drawShape(context, shape, [MIDDLE, RADIUS], 0, color);
    more?.(context);
  };
const stroke = (ink: Ink): Draw => inked({ width: 1.5, ...ink }, (context) => line(context, ...ENDS));
const circle = (ink: Ink, radius = RADIUS + 3, share = 1): Draw =>
  inked({ width: 1.5, ...ink }, (context) => ring(context, MIDDLE, radius, share));
const patch = (color: string, alpha = 1): Draw =>
  inked({ color, alpha }, (context) => context.fillRect(6, 4, WIDTH - 12, HEIGHT - 8));
const lozenge = (color: string, reach: number): Draw =>
  inked({ color, width: 2 }, (context) => {
    diamond(context, MIDDLE, reach);
    context.stroke();
  });
const mark =
  (kind: Mark): Draw =>
  (context) => {
    patch(THEME.rim, 0.5)(context);
    context.translate(0, (HEIGHT - LANE_PIXELS) / 2);
    drawMark(context, kind, WIDTH / 2);
  };

export function listSymbols(view: View): void {
  const panel = byId("symbols", HTMLElement);
  panel.addEventListener("beforetoggle", () => {
    const sections = Object.entries(sectionsOf(view)).flatMap(([title, entries]) => {
      const lines = entries.filter((entry) => entry !== false).map(lineOf);
      return lines.length > 0 ? [make("div", {}, make("h2", {}, title), make("ul", {}, ...lines))] : [];
    });
    panel.replaceChildren(...sections);
  });
}

function lineOf([meaning, draw]: [string, Draw]): HTMLElement {
  const canvas = make("canvas", {});
  draw(prepare(canvas, WIDTH, HEIGHT));
  return make("li", {}, canvas, meaning);
}

function sectionsOf({ run, kinds }: View): Record<string, Entry[]> {
  const used = usedIn(run);
  const has = (...all: (EventKind | GroupKind | PropKind)[]): boolean => all.some((it) => used.has(it));
  const thinks = run.tracks.some(({ decisions }) => decisions.rows.length > 0);
  const sneaks = run.tracks.some((track) => track.insights.alertnessAt(track.lastTick) !== undefined);
  const ground = run.grounds.at(-1)?.[1];
  const [isSide, isRock] = [run.isSideView, !!ground?.blocks.length];
  return {
    Bodies:
      run.tracks.length === 0
        ? []
        : [
            run.tracks.some(({ actor }) => actor.isPlayer) && [
              "A player",
              body(undefined, 0, THEME.selection),
            ],
            ...kinds.all.map((kind): Entry => [
              kind,
              body(undefined, kinds.shapeOf({ kind, isPlayer: false })),
            ]),
            ["Its colour is what it is doing", body(undefined, 0, THEME.claim)],
            ["Its health, once it is hurt", body((context) => drawHealth(context, MIDDLE, RADIUS - 1, 0.6))],
            ["It waits, yields or is blocked", body(circle({ color: THEME.waiting, width: 2 }, RADIUS))],
            !isSide && [
              "In the air, ↑ so high",
              (context) => {
                drawFlight(context, MIDDLE, RADIUS, 20, THEME.quiet);
                body()(context);
              },
            ],
            ["Its goal", circle({ color: THEME.claim }, 4)],
            run.findings.length > 0 && ["A finding", lozenge(THEME.finding, 10)],
          ],
    Fighting: [
      has("windUp") && [
        "A wind-up, until the ring closes",
        body(circle({ color: THEME.blow, width: 2 }, RADIUS + 1, 0.7)),
      ],
      has("hit") && ["A hit", stroke({ color: THEME.blow, width: 2.5 })],
      has("hit") && ["Damage to a player", (context) => drawDamage(context, MIDDLE, 12, true, 1)],
      has("hit") && ["Damage to anyone else", (context) => drawDamage(context, MIDDLE, 12, false, 1)],
      has("miss", "attack") && [
        "A miss, or an attack of unknown outcome",
        stroke({ color: THEME.quiet, dash: [5, 4] }),
      ],
      has("death") && [
        "A death",
        inked({ color: THEME.blow, width: 2 }, (context) => cross(context, MIDDLE, 5)),
      ],
      has("trouble") && ["Trouble, such as a blocked order", circle({ color: THEME.waiting, alpha: 0.7 })],
    ],
    Level: [
      isRock && ["Open space: the darker, the more rock above and below", patch(ROCK_COLORS.open)],
      isRock && ["Rock that is level with the selected body", patch(ROCK_COLORS.cut)],
      !isRock && [isSide ? "Solid" : "Floor", patch(isSide ? THEME.rim : floorColor(0))],
      !isSide && !isRock && run.box.size.y > 0 && ["Higher floor, ▲ so high", patch(floorColor(1))],
      !!ground?.lowWalls.length &&
        (isSide ? ["A one-way platform", patch(THEME.rim, 0.4)] : ["A low wall", patch(THEME.lowWall)]),
      !!ground?.ladders.length && ["A ladder", patch(THEME.ladder, 0.45)],
      !!ground?.hazards.length && ["A hazard", patch(THEME.blow, 0.7)],
      ...[...used].flatMap((kind): Entry[] => {
        const meaning = meaningOf(kind);
        return meaning ? [[meaning, (context) => drawSample(context, kind as PropKind, ENDS)]] : [];
      }),
    ],
    Stealth: [
      has("lamp") && ["A lamp", inked({ color: THEME.lamp }, (context) => disc(context, MIDDLE, 4))],
      has("unlitLamp") && ["A lamp that is out", circle({ color: THEME.quiet }, 4)],
      sneaks && ["A guard's view: unaware", patch(THEME.sight, 0.4)],
      sneaks && ["Suspicious", patch(THEME.waiting, 0.4)],
      sneaks && ["Sure", patch(THEME.blow, 0.4)],
      sneaks && ["Ground still to be searched", patch(THEME.unsearched, 0.4)],
    ],
    Director: [
      has("tokens") && [
        "It holds an attack token",
        inked({ color: GROUP_COLORS.tokens }, (context) => {
          diamond(context, MIDDLE, 5);
          context.fill();
        }),
      ],
      has("herd") && ["A herd", circle({ color: GROUP_COLORS.herd })],
      has("tactic") && ["Those who play a tactic", circle({ color: GROUP_COLORS.tactic, dash: [6, 4] })],
      has("squad") && ["A squad's leader", body(circle({ color: GROUP_COLORS.squad }))],
      has("objective") && ["An objective", lozenge(GROUP_COLORS.objective, 7)],
      run.intensities.histories.size > 0 && ["A player's intensity", stroke({ color: THEME.intensity })],
    ],
    "The selected agent": !thinks
      ? []
      : [
          ["Its field of view", patch(THEME.sight, 0.2)],
          ["A target in sight", circle({ color: THEME.sight })],
          ["Where it believes one to be", circle({ color: THEME.sight, dash: [3, 3] }, RADIUS)],
          ["Ground that it has claimed", stroke({ color: THEME.claim, width: 10, alpha: 0.3 })],
          ["A place that it has in mind", circle({ color: THEME.claim, dash: [1, 3] })],
        ],
    Tracks:
      run.tracks.length === 0
        ? []
        : [
            has("hit", "miss", "attack") && ["It attacks", mark("blow")],
            has("hit") && ["It is hurt", mark("wound")],
            has("death") && ["It dies", mark("death")],
            has("trouble") && ["Trouble", mark("trouble")],
            ["Any other event", mark("note")],
          ],
  };
}

/** The kinds of all events, groups and props. */
function usedIn({ events, groups, props }: Run): Set<string> {
  const things = [...groups.histories.values(), ...props.histories.values()].flatMap((changes) =>
    changes.flatMap(([, thing]) => (thing ? [thing.kind] : [])),
  );
  return new Set([...events.map(({ kind }) => kind), ...things]);
}
