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
