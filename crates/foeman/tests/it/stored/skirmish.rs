//! A busy little game that makes every kind of call, so that no part of a world is left at rest.

use foeman::crowd::WhiskerHit;
use foeman::nav::{Area, Door, DoorState, Link, Obstacle};
use foeman::*;

use crate::kit::{TICK, at, field, rectangle};

const EXTRAS: [(&str, &str); 4] = [
    (
        "_declarations",
        "facts.night = 0\ninputs.light = { about = 'target', default = 0.5 }\n\
         functions.fear = { arguments = ['health'] }\nbehavior_types.cast = { needs_target = true }",
    ),
    (
        "mage",
        "senses = { sight = 60, field_of_view = 360 }\n\
         [behaviors.hex]\ntype = 'sequence'\nscore = ['game.light', 'fear(self.health)']\n\
         steps = [{ type = 'chase', seconds = 1 }, { type = 'cast' }]\n\
         [behaviors.rest]\ntype = 'wander'\nscore = ['0.3 + fact.night / 2']",
    ),
    ("porter", "gait = { walk.clip = 'march', stop_left.clip = 'halt', stop_right.clip = 'halt' }"),
    ("drone", "movement.steering = 'game_whiskers'"),
];

const DIRECTOR: &str = "attack_tokens = { melee = 2, ranged = 1 }\nherds = true\n\
    spawn_points = [[24, 9], [22, -9]]\nspawning = { most_alive = 20, ask = true }\n\
    waves = [{ spawn = { light_bot = 4, orc = 3 } }, { spawn.crab = 2, on = 'gong' }]\n\
    drops.potion = { chance = 0.5, cooldown = 5 }\nsquads.wedge = { who.cannot = 'fly', size = [2, 3] }\n\
    tactics = { swarm = {}, dart = { cooldown = 4 }, flank = {} }";

pub(super) fn sources() -> Vec<(String, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bestiary");
    let bestiary = Cast::load(folder, &CastOptions::default()).unwrap();
    bestiary.sources().chain(EXTRAS).map(|(name, text)| (name.into(), text.into())).collect()
}

pub(super) fn cast() -> Cast {
    Cast::from_texts(sources(), &CastOptions::default()).unwrap()
}

/// The game's own state, which it would keep in its own save.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) tick: u64,
    hero: AgentId,
    actions: Vec<(ActionId, u64)>,
    jumps: Vec<(AgentId, u64)>,
}

pub(super) fn bind(world: &mut World) {
    world
        .bind_input("light", |asked| 0.2 + (asked.time * 0.37 + asked.at.x).fract().abs())
        .unwrap();
    world.bind_function("fear", |arguments| arguments[0] / 110.0).unwrap();
}

/// Two halves with a door and a jump between them. `before` is called on the empty world.
pub(super) fn begin(seed: u64, before: impl FnOnce(&mut World)) -> (World, Game) {
    let level = field(&[[-1.0, -51.0, 1.0, -0.7], [-1.0, 0.7, 1.0, 51.0], [10.0, 4.0, 12.0, 7.0]]);
    // The budget is so small that searches are often under way between two steps.
    let settings =
        Settings::default().with_seed(seed).with_search_budget(60).with_game_sight(seed % 2 == 1);
    let mut world = World::new(level, cast(), settings);
    before(&mut world);
    bind(&mut world);
    let mut level = world.level_mut();
    let ends = [at(0.0, -0.7), at(0.0, 0.7)];
    level.add_door(&Door::new(ends, 3.0, DoorState::Open)).unwrap();
    level.add_link(&Link::new(at(-3.0, 12.0), at(3.0, 12.0))).unwrap();
    level.add_obstacle(&Obstacle::disc(at(8.0, -6.0), 1.0, 2.0)).unwrap();
    level.add_area(&Area::new(rectangle([-9.0, -9.0, -6.0, -6.0]), 1)).unwrap();
    let hero = world.add_player(&Player::new(at(9.0, 0.0)).with_stat("health", 5000.0)).unwrap();
    world.set_name(hero, "hero").unwrap();
    world.set_hostile("enemies", "wildlife", true).unwrap();
    let kinds: Vec<Name> = world.cast().personalities().map(|it| it.name().into()).collect();
    for (kind, index) in kinds.iter().chain(&["porter".into(), "porter".into()]).zip(0..) {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let place = at(side * (5.0 + f64::from(index % 5) * 2.5), f64::from(index) * 2.0 - 14.0);
        let game_moves_it = index % 5 == 4;
        let id = world.spawn(&Spawn::new(kind, place).with_game_moves_it(game_moves_it)).unwrap();
        world.set_name(id, format!("a{index}")).unwrap();
    }
    let director = Director::from_text("hall", DIRECTOR, world.cast(), &Markers::default());
    world.add_director(&director.unwrap()).unwrap();
    (world, Game { tick: 0, hero, actions: Vec::new(), jumps: Vec::new() })
}

impl Game {
    /// Plays a tick, and gives all that could be seen of it.
    pub(super) fn play(&mut self, world: &mut World) -> String {
        self.tick += 1;
        self.move_bodies(world);
        self.answer(world);
        self.meddle(world);
        world.step(TICK).unwrap();
        let mut seen = String::new();
        while let Some(event) = world.next_event() {
            seen += &serde_json::to_string(&event).unwrap();
            self.react(world, &event);
        }
        let bits = |pose: Pose<'_>| {
            [pose.at, pose.velocity, pose.facing.extend(0.0)]
                .map(|it| it.to_array().map(f64::to_bits))
        };
        let all = world.poses().flat_map(bits).flatten();
        seen + &all.fold(0u64, |sum, bits| sum.rotate_left(7) ^ bits).to_string()
    }

    pub(super) fn run(&mut self, world: &mut World, ticks: u64) -> Vec<String> {
        (0..ticks).map(|_| self.play(world)).collect()
    }

    fn move_bodies(&self, world: &mut World) {
        let turn = self.tick as f64 / 90.0;
        world.report(self.hero, at(9.0 + 4.0 * libm::sin(turn), 3.0 * libm::cos(turn) - 1.0)).ok();
        for id in world.agents().filter(|id| *id != self.hero).collect::<Vec<_>>() {
            if let Ok(body) = world.body(id) {
                // It is refused for a body that foeman moves.
                world.report(id, body.at + body.wanted_velocity * TICK).ok();
            }
        }
    }

    fn answer(&mut self, world: &mut World) {
        for (action, _) in self.actions.extract_if(.., |it| it.1 <= self.tick) {
            world.finish_behavior(action, !self.tick.is_multiple_of(4)).ok();
        }
        for (agent, _) in self.jumps.extract_if(.., |it| it.1 <= self.tick) {
            world.finish_link(agent).ok();
        }
        for line in world.sight_lines().to_vec() {
            world.answer_sight(&line, world.level().ray(line.from, line.to).is_none());
        }
        for ray in world.whiskers().to_vec() {
            let hit = WhiskerHit { distance: 0.5 * ray.from.distance(ray.to), normal: DVec2::X };
            world.answer_whisker(ray.id, (ray.to.x < 2.0).then_some(hit)).ok();
        }
    }

    fn react(&mut self, world: &mut World, event: &Event) {
        match *event {
            Event::Attack(Attack { agent, target, damage, .. }) => {
                world.hurt(target, &Hurt::new(damage).by(agent)).ok();
            }
            Event::GameBehavior { action, .. } => {
                world.wish(action, Wish::Face(DVec2::Y)).ok();
                self.actions.push((action, self.tick + 20));
            }
            Event::Ruled(Ruling { act: Act::SpawnProposed { ticket, .. }, .. }) => {
                world.answer_spawn(ticket, !self.tick.is_multiple_of(5)).ok();
            }
            Event::LinkStarted { agent, .. } => self.jumps.push((agent, self.tick + 15)),
            _ => {}
        }
    }

    /// Some of these are refused, which must be as harmless as the rest.
    fn meddle(&self, world: &mut World) {
        let (round, agents): (_, Vec<_>) = (self.tick / 7, world.agents().collect());
        if !self.tick.is_multiple_of(7) || agents.len() < 2 {
            return;
        }
        let one = agents[1 + (round * 5) as usize % (agents.len() - 1)];
        let side = if world.body(one).is_ok_and(|it| it.at.x > 0.0) { -1.0 } else { 1.0 };
        let place = at(side * (4.0 + (round % 9) as f64), (round % 23) as f64 - 9.0);
        let (door, object) =
            (world.level().doors().next().map(|it| it.0), world.objects().next().map(|it| it.0));
        let obstacle = world.level().obstacles().next().map(|it| it.0);
        let is_odd = (round / 31) % 2 == 1;
        match round % 31 {
            0 | 4 | 9 | 13 | 18 | 22 | 27 => drop(world.order(one, Trip::to(place))),
            1 | 15 => drop(world.hurt(one, &Hurt::new(9.0).by(self.hero).with_stagger(0.5))),
            2 => drop(world.noise(&Noise::new(place, 25.0).by(self.hero))),
            3 => drop(world.knock_back(one, DVec2::new(4.0, 1.0))),
            5 => drop(door.map(|it| world.level_mut().set_door(it, DoorState::Shut))),
            6 => drop(world.set_fact("night", f64::from(is_odd))),
            7 => drop(world.add_object(&Object::new("grenade", place).with_danger(3.0))),
            8 => drop(door.map(|it| world.level_mut().set_door(it, DoorState::Open))),
            10 => drop(object.map(|it| world.move_object(it, place))),
            11 if is_odd => drop(world.kill(one)),
            12 => drop(object.map(|it| world.remove_object(it))),
            14 => drop(obstacle.map(|it| world.level_mut().move_obstacle(it, place, DVec2::X))),
            16 => {
                agents.iter().for_each(|&id| drop((!world.is_alive(id)).then(|| world.remove(id))))
            }
            17 if is_odd => {
                drop(world.spawn(&Spawn::new(["orc", "mage", "drone"][round as usize % 3], place)))
            }
            19 => drop(world.teleport(one, place)),
            20 => drop(world.reveal(one, self.hero)),
            21 => drop(world.decide_now(one)),
            23 => drop(world.set_team(one, if is_odd { "wildlife" } else { "enemies" })),
            24 => drop((world.set_stat(one, "armor", 1.5), world.give_ammo(one, "bow", 3))),
            25 => {
                drop((world.set_home(one, place, DVec2::Y), world.set_route(one, &[place, -place])))
            }
            26 => drop(world.cancel_order(one)),
            28 => {
                drop((world.set_targetable(one, is_odd), world.report_facing(self.hero, DVec2::Y)))
            }
            29 => world.level_mut().optimize(),
            30 if is_odd => {
                let squad = world.squads().last().map(|it| it.id);
                drop((world.signal("gong"), squad.map(|it| world.disband_squad(it))));
            }
            30 => {
                let squad =
                    Squad::of(agents.into_iter().filter(|id| world.scores(*id).is_ok()).take(3));
                if let Ok(squad) = world.form_squad(&squad) {
                    world.command_squad(squad, SquadCommand::March(place)).unwrap();
                    world.set_formation(squad, Formation::Line).unwrap();
                }
            }
            _ => {}
        }
    }
}

#[track_caller]
pub(super) fn assert_same(one: &[String], other: &[String]) {
    assert_eq!(one.len(), other.len());
    if let Some(tick) = one.iter().zip(other).position(|(one, other)| one != other) {
        panic!("they part after {tick} ticks:\n{}\n{}", one[tick], other[tick]);
    }
}
