//! A game that makes every call at random, with good, stale and extreme arguments.

use foeman::crowd::{Steering, WhiskerHit, WhiskerId};
use foeman::nav::*;
use foeman::*;

use super::skirmish;
use crate::kit::{TICK, at, field, rectangle};

const EXTREMES: [f64; 12] =
    [f64::NAN, f64::INFINITY, -1.0, 0.0, -0.0, 1e-300, 1e-9, 1e4, 1e9, 1e12, -1e12, 1e300];

const DIRECTORS: [&str; 5] = [
    "attack_tokens = { melee = 1, ranged = 1 }\nherds = true\nspawn_points = [[14, 9], [-12, -9]]\n\
     spawning = { most_alive = 8, ask = true, remove_after = 0.5 }\nsquads.pack.size = [2, 3]\n\
     waves = [{ spawn.orc = 2 }, { spawn.extra = 2, on = 'gong', rounds = 3 }]\n\
     tactics = { swarm = {}, dart = {}, flank = {} }",
    "attack_tokens = 2\nspawn_points = [[14, 9]]\nspawning.most_alive = 8\nsquads.pack.size = [2, 4]\n\
     waves = [{ spawn.crab = 1 }, { spawn.orc = 3 }]\ntactics = { flank = { cooldown = 1 } }",
    "zone = [[0, -20], [20, -20], [20, 20], [0, 20]]\nobjectives.hunt.type = 'hunt'",
    "squads.pair.size = 2\ntactics.swarm = {}\nrecycle = { beyond = 9, nearest = 2, view = 4 }",
    "",
];

const EXTRA: [&str; 3] = [
    "senses = { sight = 60, field_of_view = 360, memory = 500, notice = 0.3 }\nweapons.a = {}\nweapons.b.range = 9\n\
     behaviors.comb = { type = 'search', spots = 1, look = 0.1 }\nbehaviors.round.type = 'patrol'\n\
     behaviors.combo = { type = 'sequence', steps = [{ seconds = 0.2 }, { type = 'cast' }, \
     { type = 'use_weapon', weapon = 'b' }] }\n\
     weapons.c = { range = 3, hits = 'arc', lunge = 2 }\nstats = { health = 50, aaa = 0 }\nbody.crouch = 1\n\
     per_second.aaa = '1 - self.aaa'\nattitudes.spite.fades = 0.1\n\
     behaviors.pick = { type = 'choose', pick = 'random', repeat = 3, until = 'self.aaa > 5', options = [\
     { type = 'use_weapon', weapon = 'c' }, { type = 'summon', spawn.orc = 1, most = 2 }, { type = 'flank' }, \
     { type = 'suppress', weapon = 'b', crouched = true }] }\n\
     on = [{ event = 'hurt', set_attitude.spite = 'event.damage', start = 'pick', say = 'ow' }, \
     { event = 'signal', name = 'gong', set.aaa = 'event.value', start = 'combo' }, \
     { event = 'missed', signal = 'gong', cooldown = 1 }, { event = 'target_did', start = 'pick' }]",
    "senses = { sight = 60, field_of_view = 360 }\nweapons.b = { range = 9, magazine = 2 }\nflight = {}\n\
     stats.aaa = 1\nteam = 'rivals'\nhurt.stagger = 1e9\nbehaviors.combo = { type = 'sequence', \
     steps = [{ type = 'use_weapon' }, { type = 'cast' }] }\nattitudes = { awe = {}, spite = {} }\n\
     behaviors.pick = { type = 'sequence', repeat = 2, steps = [{ type = 'accompany', seconds = 1 }] }\n\
     on = [{ event = 'behavior_ended', start = 'pick', chance = 0.5 }]",
    "body.radius = 0.7",
];

/// The skirmish's cast, with one of the versions of `extra` or with none.
pub(super) fn editions() -> Vec<Cast> {
    let edition = |extra: Option<&str>| {
        let extra = extra.map(|text| ("extra".to_owned(), text.to_owned()));
        let files = skirmish::sources().into_iter().chain(extra);
        Cast::from_texts(files, &CastOptions::default()).unwrap()
    };
    EXTRA.map(Some).into_iter().chain([None]).map(edition).collect()
}

/// It keeps every handle that it has ever had, so many are stale.
#[derive(Clone)]
pub(super) struct Game<'a> {
    state: u64,
    casts: &'a [Cast],
    agents: Vec<AgentId>,
    objects: Vec<ObjectId>,
    squads: Vec<SquadId>,
    directors: Vec<DirectorId>,
    actions: Vec<ActionId>,
    tickets: Vec<SpawnTicket>,
    lines: Vec<SightLine>,
    rays: Vec<WhiskerId>,
}

/// None if the game had nothing to make the call with; else whether it was accepted.
type Made = Option<bool>;
type Call = fn(&mut Game<'_>, &mut World) -> Made;

macro_rules! calls {
    ($game:ident, $world:ident; $($name:ident => $call:expr,)*) => {
        [$((stringify!($name), |$game, $world| Some($call.is_ok()))),*]
    };
}

#[rustfmt::skip]
pub(super) const CALLS: [(&str, Call); 72] = calls! { g, w;
    spawn => w.spawn(&g.spawn()).map(|id| g.agents.push(id)),
    add_player => w.add_player(&g.player()).map(|id| g.agents.push(id)),
    prepare => w.prepare(g.one(&["orc", "extra", "nobody"])),
    remove => w.remove(g.victim()?),
    kill => w.kill(g.victim()?),
    set_name => w.set_name(g.agent()?, g.one(&["", "a", "\"\n"])),
    report => w.report(g.agent()?, g.point()),
    report_facing => w.report_facing(g.agent()?, g.way()),
    report_crouch => w.report_crouch(g.agent()?, g.size(1.5)),
    report_activity => w.report_activity(g.agent()?, g.one(&["blocking", "healing", "", "lolling"])),
    miss => w.miss(g.agent()?, g.agent()?),
    signal_agent => w.signal_agent(g.agent()?, g.one(&["gong", "bang"]), g.number(2.0)),
    teleport => w.teleport(g.agent()?, g.point()),
    knock_back => w.knock_back(g.agent()?, g.way()),
    set_game_moves_it => w.set_game_moves_it(g.agent()?, g.chance(3)),
    finish_link => w.finish_link(g.on_link(w)?),
    cross_link => g.cross(w)?,
    answer_whisker => w.answer_whisker(g.recent(|g| &g.rays)?, g.hit()),
    answer_sight => g.answer_sight(w)?,
    keep_rays => g.keep_rays(w),
    decide_now => w.decide_now(g.agent()?),
    set_targetable => w.set_targetable(g.agent()?, !g.chance(4)),
    set_stat => w.set_stat(g.agent()?, g.one(&["health", "armor", "aaa"]), g.number(100.0)),
    hurt => w.hurt(g.agent()?, &Hurt::new(g.size(9.0)).by(g.agent()).with_stagger(g.size(0.3))),
    give_ammo => g.give_ammo(w)?,
    set_team => w.set_team(g.agent()?, &g.team()),
    set_hostile => w.set_hostile(&g.team(), &g.team(), !g.chance(3)),
    many_teams => g.fill_teams(w)?,
    noise => w.noise(&Noise::new(g.point(), g.size(30.0)).by(g.agent())),
    reveal => w.reveal(g.agent()?, g.agent()?),
    add_object => w.add_object(&g.object()).map(|id| g.objects.push(id)),
    move_object => w.move_object(g.recent(|g| &g.objects)?, g.point()),
    remove_object => w.remove_object(g.recent(|g| &g.objects)?),
    set_ambient_light => w.set_ambient_light(g.size(1.0)),
    add_lamp => w.add_lamp(g.point(), g.size(12.0)).map(|id| g.objects.push(id)),
    set_lamp => w.set_lamp(g.recent(|g| &g.objects)?, g.chance(2)),
    report_light => w.report_light(g.agent()?, g.number(1.0)),
    set_evidence => w.set_evidence(g.recent(|g| &g.objects)?, g.size(1.0)),
    move_corpse => w.move_corpse(g.dead(w)?, g.point()),
    order => w.order(g.agent()?, g.trip()),
    cancel_order => w.cancel_order(g.agent()?),
    set_home => w.set_home(g.agent()?, g.point(), g.way()),
    set_route => w.set_route(g.agent()?, &g.route()),
    set_level_of_detail => w.set_level_of_detail(g.number(20.0), g.number(1.0)),
    set_fact => w.set_fact(g.one(&["night", "night", "day"]), g.number(1.0)),
    finish_behavior => w.finish_behavior(g.recent(|g| &g.actions)?, g.chance(2)),
    wish => w.wish(g.recent(|g| &g.actions)?, g.wish()),
    add_director => w.add_director(&g.director(w)?).map(|id| g.directors.push(id)),
    set_director => w.set_director(g.recent(|g| &g.directors)?, &g.director(w)?),
    remove_director => w.remove_director(g.recent(|g| &g.directors)?),
    signal => w.signal(g.one(&["gong", "alarm", "bang"])),
    answer_spawn => w.answer_spawn(g.recent(|g| &g.tickets)?, !g.chance(4)),
    form_squad => w.form_squad(&g.squad(w)),
    command_squad => w.command_squad(g.recent(|g| &g.squads)?, g.command()?),
    set_formation => w.set_formation(g.recent(|g| &g.squads)?, g.formation()),
    disband_squad => w.disband_squad(g.recent(|g| &g.squads)?),
    set_cast => w.set_cast(g.casts[g.below(g.casts.len())].clone()),
    step => w.step(g.size(TICK)),
    record => w.record(&g.bad_options()),
    add_chunk => w.level_mut().add_chunk(g.chunk()),
    remove_chunk => w.level_mut().remove_chunk(ChunkId::from_bits(g.part())),
    add_obstacle => w.level_mut().add_obstacle(&Obstacle::disc(g.point(), g.size(2.0), g.size(3.0))),
    move_obstacle => w.level_mut().move_obstacle(ObstacleId::from_bits(g.part()), g.point(), g.way()),
    remove_obstacle => w.level_mut().remove_obstacle(ObstacleId::from_bits(g.part())),
    add_door => w.level_mut().add_door(&Door::new([g.point(), g.point()], g.size(3.0), g.state())),
    set_door => w.level_mut().set_door(DoorId::from_bits(g.part()), g.state()),
    remove_door => w.level_mut().remove_door(DoorId::from_bits(g.part())),
    add_area => w.level_mut().add_area(&Area::new(g.outline(), g.one(&[0, 1, 15, 16]))),
    remove_area => w.level_mut().remove_area(AreaId::from_bits(g.part())),
    add_link => w.level_mut().add_link(&Link::new(g.point(), g.point()).with_cost(g.size(2.0))),
    remove_link => w.level_mut().remove_link(LinkId::from_bits(g.part())),
    prepare_size => g.prepare_size(w),
};

impl<'a> Game<'a> {
    pub(super) fn begin(seed: u64, casts: &'a [Cast]) -> (World, Self) {
        let mut level = field(&[[-1.0, -51.0, 1.0, -0.7], [-1.0, 0.7, 1.0, 51.0]]);
        level.add_door(&Door::new([at(0.0, -0.7), at(0.0, 0.7)], 3.0, DoorState::Open)).unwrap();
        level.add_obstacle(&Obstacle::disc(at(8.0, -6.0), 1.0, 2.0)).unwrap();
        level.add_area(&Area::new(rectangle([-9.0, -9.0, -6.0, -6.0]), 1)).unwrap();
        let settings = Settings::default().with_seed(seed).with_game_sight(seed % 3 == 1);
        let settings = settings.with_search_budget(if seed % 4 == 2 { 60 } else { 5000 });
        let mut world = World::new(level, casts[0].clone(), settings);
        skirmish::bind(&mut world);
        world.level_mut().add_link(&Link::new(at(-3.0, 12.0), at(3.0, 12.0))).unwrap();
        let mut agents = vec![world.add_player(&Player::new(at(9.0, 0.0))).unwrap()];
        for (kind, z) in ["orc", "orc", "archer", "mage", "drone", "extra"].iter().zip(0..) {
            agents.push(world.spawn(&Spawn::new(*kind, at(4.0, f64::from(2 * z - 5)))).unwrap());
        }
        let director = Director::from_text("hall", DIRECTORS[0], &casts[0], &Markers::default());
        let directors = vec![world.add_director(&director.unwrap()).unwrap()];
        let (objects, squads, actions, tickets, lines, rays) = Default::default();
        let state = seed;
        (
            world,
            Self {
                state,
                casts,
                agents,
                objects,
                squads,
                directors,
                actions,
                tickets,
                lines,
                rays,
            },
        )
    }

    /// Steps, takes note of what the world asks, and gives its events.
    pub(super) fn step(&mut self, world: &mut World) -> Vec<Event> {
        world.step(self.one(&[TICK, TICK, TICK, 0.1, 0.3])).unwrap();
        self.lines.extend(world.sight_lines());
        self.rays.extend(world.whiskers().iter().map(|ray| ray.id));
        let events: Vec<_> = world.take_events().collect();
        for event in &events {
            match event {
                Event::GameBehavior { action, .. } => self.actions.push(*action),
                Event::Ruled(Ruling { act, .. }) => match act {
                    Act::SpawnProposed { ticket, .. } => self.tickets.push(*ticket),
                    Act::SquadFormed { squad, .. } => self.squads.push(*squad),
                    Act::Entered { agent, .. } => self.agents.push(*agent),
                    _ => {}
                },
                _ => {}
            }
        }
        events
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 33) as usize % count
    }

    /// True once in so many times.
    fn chance(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn one<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    /// Mostly one of the last.
    fn recent<T: Copy>(&mut self, list: fn(&Self) -> &Vec<T>) -> Option<T> {
        let span = if self.chance(4) { list(self).len() } else { 2 };
        let back = self.below(span.max(1));
        list(self).iter().rev().nth(back).or(list(self).last()).copied()
    }

    fn number(&mut self, usual: f64) -> f64 {
        if self.chance(14) {
            self.one(&EXTREMES)
        } else {
            usual * (self.below(2001) as f64 / 1000.0 - 1.0)
        }
    }

    fn size(&mut self, usual: f64) -> f64 {
        if self.chance(6) { self.one(&EXTREMES) } else { usual * self.below(1001) as f64 / 1000.0 }
    }

    fn point(&mut self) -> DVec3 {
        DVec3::new(self.number(16.0), self.number(0.0), self.number(16.0))
    }

    fn way(&mut self) -> DVec2 {
        DVec2::new(self.number(5.0), self.number(5.0))
    }

    fn route(&mut self) -> Vec<DVec3> {
        (0..self.below(4)).map(|_| self.point()).collect()
    }

    fn outline(&mut self) -> Vec<DVec2> {
        let (x, z) = (self.number(60.0), self.number(60.0));
        rectangle([x, z, x + self.size(20.0), z + self.size(20.0)])
    }

    fn agent(&mut self) -> Option<AgentId> {
        let index = self.below(self.agents.len() + 1);
        Some(self.agents.get(index).copied().unwrap_or_default())
    }

    /// Seldom, or there would soon be nobody left.
    fn victim(&mut self) -> Option<AgentId> {
        self.agent().filter(|_| self.chance(2))
    }

    fn dead(&mut self, world: &World) -> Option<AgentId> {
        world
            .agents()
            .find(|&id| !world.is_alive(id))
            .filter(|_| self.chance(2))
            .or_else(|| self.agent())
    }

    fn team(&mut self) -> String {
        self.one(&["enemies", "enemies", "players", "rivals", "", "late"]).into()
    }

    fn fill_teams(&mut self, world: &mut World) -> Option<Result<(), WorldError>> {
        self.chance(8).then_some(())?;
        let id = self.agent()?;
        let is_room = |number: &usize| world.clone().set_team(id, &format!("t{number}")).is_ok();
        let first = Some(0).filter(is_room).is_some();
        (0..64)
            .filter(|_| first)
            .for_each(|number| drop(world.set_team(id, &format!("t{number}"))));
        Some(if first { Ok(()) } else { world.set_team(id, "t0") })
    }

    fn spawn(&mut self) -> Spawn {
        let kinds =
            ["orc", "archer", "mage", "drone", "porter", "crab", "extra", "extra", "nobody"];
        let spawn = Spawn::new(self.one(&kinds), self.point()).with_facing(self.way());
        let spawn = spawn.with_route(self.route()).with_game_moves_it(self.chance(5));
        if self.chance(4) { spawn.with_team(self.team()) } else { spawn }
    }

    fn player(&mut self) -> Player {
        let player = Player::new(self.point()).with_facing(self.way()).with_team(self.team());
        let player = player.with_radius(self.size(1.0)).with_height(self.size(2.0));
        player.with_stat("health", self.number(100.0)).with_tags([self.one(&["prop", "hero", "x"])])
    }

    fn object(&mut self) -> Object {
        let mut object = Object::new(self.one(&["bell", "grenade", "cover"]), self.point());
        (object.danger, object.users) = (self.size(3.0), self.one(&[0, 1, usize::MAX]));
        object
    }

    fn trip(&mut self) -> Trip {
        Trip::to(self.point()).within(self.size(1.0))
    }

    fn on_link(&mut self, world: &World) -> Option<AgentId> {
        world.agents().find(|&id| world.movement(id) == Movement::OnLink).or_else(|| self.agent())
    }

    /// Sends an agent over the level's first link, from its very start.
    fn cross(&mut self, world: &mut World) -> Option<Result<(), WorldError>> {
        let id = self.agent()?;
        let placed = world.teleport(id, at(-3.0, 12.0));
        Some(placed.map(|()| drop(world.order(id, Trip::to(at(5.0, 12.0))))))
    }

    fn keep_rays(&mut self, world: &mut World) -> Result<(), WorldError> {
        world.keep_rays();
        world.step(self.one(&[0.0, TICK]))
    }

    fn give_ammo(&mut self, world: &mut World) -> Option<Result<(), WorldError>> {
        let id = self.agent()?;
        let own = world.personality_of(id).ok().flatten().and_then(|it| it.weapons().next());
        let weapon = own.unwrap_or("bow").to_owned();
        Some(world.give_ammo(id, &weapon, self.one(&[0, 3, u32::MAX])))
    }

    fn hit(&mut self) -> Option<WhiskerHit> {
        Some(WhiskerHit { distance: self.size(2.0), normal: self.way() })
            .filter(|_| !self.chance(3))
    }

    fn answer_sight(&mut self, world: &mut World) -> Option<Result<(), WorldError>> {
        for _ in 0..8 {
            let line = self.lines.len().checked_sub(1 + self.below(40)).map(|it| self.lines[it]);
            world.answer_sight(&line.or(self.lines.first().copied())?, !self.chance(4));
        }
        Some(Ok(()))
    }

    fn wish(&mut self) -> Wish {
        let (at, radius) = (self.point(), self.size(4.0));
        let wishes = [
            Wish::Go(self.trip()),
            Wish::Face(self.way()),
            Wish::Stop,
            Wish::Steer(Steering::Pursue { at, velocity: self.point(), within: radius }),
            Wish::Steer(Steering::Orbit { centre: at, radius, clockwise: true }),
            Wish::Steer(Steering::Wander { centre: at, radius }),
            Wish::Steer(Steering::Flee { from: at }),
            Wish::Steer(Steering::Velocity(self.way())),
        ];
        self.one(&wishes)
    }

    fn director(&mut self, world: &World) -> Option<Director> {
        Director::from_text("hall", self.one(&DIRECTORS), world.cast(), &Markers::default()).ok()
    }

    /// Often of all of another squad's members.
    fn squad(&mut self, world: &World) -> Squad {
        let other = world.squads().last().filter(|_| self.chance(2)).map(|it| it.members);
        let members =
            other.unwrap_or_else(|| (0..self.below(4)).filter_map(|_| self.agent()).collect());
        let squad = Squad::of(members).with_formation(self.formation());
        squad.with_spacing(self.size(3.0)).with_engage(self.size(9.0))
    }

    fn formation(&mut self) -> Formation {
        self.one(&[Formation::Line, Formation::Wedge, Formation::Column, Formation::Ring])
    }

    fn command(&mut self) -> Option<SquadCommand> {
        let (march, attack) =
            (SquadCommand::March(self.point()), SquadCommand::Attack(self.agent()?));
        Some(self.one(&[SquadCommand::Free, march, attack]))
    }

    /// A recording that started would end the test's own.
    fn bad_options(&mut self) -> RecordOptions {
        match self.chance(2) {
            true => RecordOptions::default().with_keep_last(-1.0),
            false => RecordOptions::default().with_file(env!("CARGO_MANIFEST_DIR")),
        }
    }

    fn chunk(&mut self) -> Chunk {
        Chunk::Plan(Plan::new([self.outline()]))
    }

    /// The number of a handle to a part of the level; seldom that of its first chunk.
    fn part(&mut self) -> u32 {
        if self.chance(30) { 0 } else { 1 + self.below(7) as u32 }
    }

    fn state(&mut self) -> DoorState {
        self.one(&[DoorState::Open, DoorState::Shut, DoorState::Locked { keys: u64::MAX }])
    }

    fn prepare_size(&mut self, world: &mut World) -> Result<(), LevelError> {
        let size = BodySize::new(self.size(1.0), self.size(2.0));
        world.level_mut().prepare(size).map(|_| world.level_mut().optimize())
    }
}
