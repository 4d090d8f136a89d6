/** The files of the scenarios that the tests play. */

const ORC = `
stats.health = 100
senses = { sight = 50, field_of_view = 360 }
weapons.sword = { damage = 5, range = 1.5, accuracy = 1, windup = 0.5, cooldown = 1 }
behaviors.slash = { type = "use_weapon", weapon = "sword", score = ["1"] }
`;

/** Two walkers meet at a one-lane door; `shift` moves it all, and a metre is `scale` units. */
export function door({ shift = 0, scale = 1 } = {}) {
  const place = (x, z) => [shift + x * scale, shift + z * scale];
  const at = (x, z) => JSON.stringify(place(x, z));
  const box = (x0, z0, x1, z1) => `[${at(x0, z0)}, ${at(x1, z0)}, ${at(x1, z1)}, ${at(x0, z1)}]`;
  const files = {
    "cast/walker.toml": `body.radius = ${0.4 * scale}`,
    "scene.toml": `
      seconds = 15
      units_per_meter = ${scale}
      level.floors = [${box(0, 0, 20, 10)}]
      level.walls = [${box(8, -1, 12, 4.4)}, ${box(8, 5.6, 12, 11)}]
      agents = [
        { name = "east", personality = "walker", at = ${at(2, 3)}, goal = ${at(18, 7)} },
        { name = "west", personality = "walker", at = ${at(18, 3)}, goal = ${at(2, 7)} },
      ]`,
  };
  return { files, place };
}

/** An orc closes in on a player, who kills it after some blows. */
export function duel({ orc = "orc", behavior = "slash" } = {}) {
  return {
    "cast/orc.toml": ORC.replace("slash", JSON.stringify(behavior)),
    "scene.toml": `
      seconds = 10
      level.floors = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
      level.walls = [{ outline = [[2, 7], [6, 7], [6, 9], [2, 9]], height = 1 }]
      agents = [{ name = ${JSON.stringify(orc)}, personality = "orc", at = [4, 3] }]
      [[players]]
      name = "hero"
      at = [12, 5]
      stats = { health = 100 }
      weapon = { damage = 25, range = 2, cooldown = 1 }`,
  };
}

/** 1,000 walkers cross an open field. */
export function crowd() {
  const agents = Array.from({ length: 1000 }, (_, i) => {
    const [x, z] = [2 + 1.5 * (i % 40), 2 + 2 * Math.floor(i / 40)];
    return `{ personality = "walker", at = [${x}, ${z}], goal = [${x + 35}, ${z}] }`;
  });
  return {
    "cast/walker.toml": "",
    "scene.toml": `seconds = 5\nlevel.floors = [[[0, 0], [100, 0], [100, 52], [0, 52]]]\nagents = [${agents.join(",\n")}]`,
  };
}

/** An enemy that never leaves its place, and does whichever of two things scores higher. */
export function statue(doze = "0.5") {
  return `
    stats.health = 20
    senses = { sight = 50, field_of_view = 360 }
    think = { every = 0.1, noise = 0 }
    behaviors.doze = { type = "idle", score = ["${doze}"] }
    behaviors.glare = { type = "idle", score = ["0.3"] }`;
}

/** A player in a room with a wall to its east, and a statue to its north and to its south. */
export function gallery() {
  return {
    "cast/statue.toml": statue(),
    "scene.toml": `
      level.floors = [[[0, 0], [20, 0], [20, 12], [0, 12]]]
      level.walls = [[[8, 4], [9, 4], [9, 8], [8, 8]]]
      agents = [{ name = "north", personality = "statue", at = [5, 3] }, { name = "south", personality = "statue", at = [5, 11] }]
      players = [{ name = "hero", at = [5, 6], speed = 4, weapon = { damage = 20, range = 8 } }]`,
  };
}

/** It is pitch dark but for a lamp by the thief. A sentry watches from the east, and the goal is south. */
export function night() {
  return {
    "cast/sentry.toml": "senses.notice = 8\nbehaviors.stand = {}",
    "scene.toml": `
      seconds = 4
      level = { light = 0, floors = [[[0, 0], [20, 0], [20, 12], [0, 12]]], walls = [[[2, 1], [3, 1], [3, 5], [2, 5]]] }
      lights = [{ at = [4, 3], radius = 6 }]
      agents = [{ name = "sentry", personality = "sentry", at = [15, 3], facing = [-1, 0] }]
      players = [{ name = "thief", at = [5, 3], goal = [5, 6], speed = 4 }]`,
  };
}

/** A balcony lies over the east half of a hall, and a ramp along the north wall leads up to it. */
export function balcony() {
  const quads = [
    [
      [0, 0, 0],
      [20, 0, 0],
      [20, 0, 10],
      [0, 0, 10],
    ],
    [
      [10, 4, 0],
      [20, 4, 0],
      [20, 4, 10],
      [10, 4, 10],
    ],
    [
      [2, 0, 0],
      [10, 4, 0],
      [10, 4, 3],
      [2, 0, 3],
    ],
  ];
  const face = (quad) => `${quad.map((corner) => `v ${corner.join(" ")}\n`).join("")}f -1 -2 -3 -4\n`;
  return {
    "hall.obj": quads.map(face).join(""),
    "scene.toml": `
      seconds = 12
      level.file = "hall.obj"
      agents = [
        { name = "below", at = [15, 0, 5] },
        { name = "above", at = [17, 4, 5] },
        { name = "climber", at = [1, 0, 5], goal = [13, 4, 8] },
      ]`,
  };
}

/** 1,000 orcs with three behaviors each go after a player who runs round them. */
export function horde() {
  return {
    "cast/orc.toml": `
      senses = { sight = 30, field_of_view = 200 }
      weapons.sword = { damage = 5, range = 1.5 }
      behaviors.slash = { type = "use_weapon", weapon = "sword", score = ["1 - target.distance / 20", "self.health / 100"] }
      behaviors.circle = { type = "circle_strafe", range = 8, score = ["target.distance / 50"] }
      behaviors.stroll = { type = "wander", score = ["0.1"] }`,
    "scene.toml": `
      seconds = 20
      level.floors = [[[0, 0], [140, 0], [140, 90], [0, 90]]]
      agents = [{ name = "orc", personality = "orc", at = [70, 45], count = 1000 }]
      players = [{ name = "hero", route = [[35, 12], [105, 12], [105, 78], [35, 78]], speed = 5 }]`,
  };
}

/** An orc that dozes until the player comes near, and has no arrows for its bow. */
export function ambush() {
  return {
    "cast/orc.toml": `
      senses = { sight = 30, field_of_view = 90 }
      think = { every = 0.2, noise = 0 }
      weapons = { sword = { range = 1.5 }, bow = { range = 9, ammo = 0 } }
      behaviors.doze = { type = "idle", score = ["0.4"] }
      behaviors.shoot = { type = "use_weapon", weapon = "bow", score = ["1"] }
      behaviors.slash = { type = "use_weapon", weapon = "sword", score = ["1 - target.distance / 10"] }`,
    "scene.toml": `
      seconds = 8
      level.floors = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
      agents = [{ name = "orc", personality = "orc", at = [4, 5], facing = [1, 0] }]
      players = [{ name = "hero", at = [14, 5], route = [[9, 5]], speed = 1, wait = 1 }]`,
  };
}

/** A walker with whiskers meets a pillar head on. */
export function pillar() {
  return {
    "cast/walker.toml": `movement.steering = "whiskers"`,
    "scene.toml": `
      seconds = 6
      level = { floors = [[[0, 0], [20, 0], [20, 12], [0, 12]]], pillars = [{ at = [10, 6], radius = 1.5 }] }
      agents = [{ name = "probe", at = [2, 6], goal = [18, 6] }]`,
  };
}

/** An orc that sees the player and has nothing to do about it, named `name`, beside one that is fine. */
export function idler(name = "idler") {
  return {
    "cast/orc.toml": `behaviors.rage = { type = "idle", score = ["time < 2"] }`,
    "cast/statue.toml": statue(),
    "scene.toml": `
      seconds = 12
      level.floors = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
      agents = [
        { name = "fine", personality = "statue", at = [4, 8] },
        { name = ${JSON.stringify(name)}, personality = "orc", at = [8, 5] },
      ]
      players = [{ name = "hero", at = [12, 5] }]`,
  };
}

/** A director sends eight orcs after a player who runs away and then stands. */
export function pursuit() {
  return {
    "cast/orc.toml": ORC.replace("sight = 50", "sight = 99"),
    "scene.toml": `
      seconds = 30
      level.floors = [[[0, 0], [70, 0], [70, 40], [0, 40]]]
      agents = [{ name = "orc", personality = "orc", at = [5, 20], count = 8 }]
      players = [{ name = "hero", at = [16, 20], route = [[60, 20]], speed = 3, stats = { health = 500 } }]
      [director]
      attack_tokens = 1
      herds = true
      objectives.gate = { type = "hold", at = [10, 8], radius = 3, weight = 0.15 }
      objectives.hunt = { type = "hunt" }`,
  };
}

/** A side view, in which a jumper gets onto a block. */
export function ledge() {
  const rows = ["..........", "..........", "..........", "..........", "......####", "##########"];
  const data = [...rows.join("")].map((tile) => Number(tile === "#"));
  const size = { width: 10, height: 6 };
  const map = {
    type: "map",
    orientation: "orthogonal",
    ...size,
    tilewidth: 1,
    tileheight: 1,
    tilesets: [{ firstgid: 1, name: "rock", tilewidth: 1, tileheight: 1, tilecount: 1, columns: 1 }],
    layers: [{ type: "tilelayer", name: "Rock", ...size, data }],
  };
  return {
    "ledge.tmj": JSON.stringify(map),
    "cast/hopper.toml": "jump.height = 1.5",
    "scene.toml": `
      seconds = 7
      level = { file = "ledge.tmj", view = "side", solid = ["Rock"] }
      agents = [{ name = "hopper", at = [2, 1], goal = [8, 2] }]`,
  };
}

/** `count` kinds of enemy stand in a row, each at a behavior of its own. */
export function parade(count) {
  const kinds = Array.from({ length: count }, (_, i) => `kind${String(i).padStart(2, "0")}`);
  const agents = kinds.map(
    (kind, i) => `{ name = "Étienne_${i}", personality = "${kind}", at = [${2 + 2 * i}, 2] }`,
  );
  return {
    ...Object.fromEntries(
      kinds.map((kind) => [`cast/${kind}.toml`, `behaviors.pose_as_${kind}.type = "idle"`]),
    ),
    "scene.toml": `
      seconds = 2
      level.floors = [[[0, 0], [${2 * count + 2}, 0], [${2 * count + 2}, 4], [0, 4]]]
      agents = [${agents.join(", ")}]`,
  };
}

export const KNIGHT = `# A knight, for the editor.
stats.health = 100
senses = { sight = 50, field_of_view = 360 }
think = { every = 0.1, noise = 0 }
curves.near = [[0, 0.1], [10, 0.1]]   # level, so far

[behaviors.drill]
type = "sequence"
commit = false
score = 0.5   # usual
steps = [{ type = "idle", seconds = 0.5 }, { type = "choose", options = [{ type = "guard", seconds = 99 }] }]

[behaviors.stare]
score = ["near(target.distance)"]

[behaviors.shy]
score = "0.4 * ramp(target.distance, 4, 2)"

[behaviors.reel]
score = 0

[[on]]
event = "hurt"
start = "reel"
`;

/** A knight drills 5 away from a player. */
export function drill() {
  return {
    "cast/knight.toml": KNIGHT,
    "scene.toml": `
      level.floors = [[[0, 0], [12, 0], [12, 8], [0, 8]]]
      agents = [{ name = "percy", personality = "knight", at = [3, 4] }]
      players = [{ name = "hero", at = [8, 4], weapon = { damage = 1, range = 9 } }]`,
  };
}

/** A voxel map 6 high with a wall of 2 at x = 4 and one of 5 at x = 7, and a flyer at a height of 3.5. */
export function grotto() {
  const wall = (x, height) =>
    Array.from({ length: 6 * height }, (_, i) => `${x} ${Math.floor(i / 6)} ${i % 6}`);
  return {
    "grotto.3dmap": ["voxel 10 6 6", ...wall(4, 2), ...wall(7, 5)].join("\n"),
    "cast/moth.toml": "flight.free = true",
    "scene.toml": `seconds = 1\nlevel.file = "grotto.3dmap"\nagents = [{ name = "moth", at = [2, 3.5, 2] }]`,
  };
}

/** A jumper crosses from one roof to another, both 8 high. */
export function gap() {
  return {
    "cast/hopper.toml": "jump.height = 1.2",
    "scene.toml": `
      seconds = 5
      level.boxes = [[[0, 0, 0], [4.2, 8, 4]], [[5.8, 0, 0], [10, 8, 4]]]
      agents = [{ name = "hopper", at = [2, 8, 2], goal = [8, 8, 2] }]`,
  };
}
