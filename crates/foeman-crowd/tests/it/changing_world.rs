//! Doors, obstacles, areas, links, chunks and floors under a crowd that is on its way.

use foeman_crowd::{BodyDef, CrowdEvent, Outcome, Status, Steering, Trip};
use foeman_nav::{
    Access, Area, Chunk, DVec2, DVec3, Door, DoorId, DoorState, Level, Link, LinkId, Mesh,
    Obstacle, ObstacleId, Walkable,
};

use crate::site::{Block, Dice, PLACINGS, Site, outside, ring, v};
use crate::stage::{Stage, person, walker, with};

pub const MUD: u8 = 1;

impl Stage {
    /// Hangs a door across x = 0.
    pub fn hang_door(&mut self, z: f64, state: DoorState) -> DoorId {
        let ends = [z - 1.0, z + 1.0].map(|z| self.placing.world(v(0.0, z)));
        self.level.add_door(&Door::new(ends, 3.0 * self.placing.scale, state)).unwrap()
    }

    pub fn drop_disc(&mut self, at: DVec2, radius: f64) -> ObstacleId {
        let scale = self.placing.scale;
        let disc = Obstacle::disc(self.placing.world(at), radius * scale, 3.0 * scale);
        self.level.add_obstacle(&disc).unwrap()
    }

    pub fn spill_mud(&mut self, block: Block) {
        let outline = ring(block).into_iter().map(|corner| self.placing.flat(corner)).collect();
        self.level.add_area(&Area::new(outline, MUD)).unwrap();
    }

    fn add_jump(&mut self, from: DVec2, to: DVec2) -> LinkId {
        self.level.add_link(&Link::new(self.placing.world(from), self.placing.world(to))).unwrap()
    }

    pub fn pursue(&mut self, actor: usize, at: DVec2) {
        let (at, within) = (self.placing.world(at), 1.5 * self.placing.scale);
        self.steer(actor, Steering::Pursue { at, velocity: DVec3::ZERO, within });
    }

    /// As a game would: lands each body a second after it took off.
    fn play_jumps(&mut self) {
        for (event, at) in self.events.clone() {
            if let CrowdEvent::LinkStarted { body, .. } = event
                && ((self.now() - at - 1.0) * self.rate).abs() < 0.5
            {
                self.crowd.finish_link(&self.level, body).unwrap();
            }
        }
    }

    /// `true` for each start of a link and `false` for each end, in order.
    fn jumps(&self) -> Vec<bool> {
        let kind = |(event, _): &(CrowdEvent, f64)| match event {
            CrowdEvent::LinkStarted { .. } => Some(true),
            CrowdEvent::LinkEnded { .. } => Some(false),
            _ => None,
        };
        self.events.iter().filter_map(kind).collect()
    }

    /// The z at which a body first crossed x = 0.
    pub fn crossed_at(&self, actor: usize) -> Option<f64> {
        self.actors[actor].track.iter().find(|pose| pose.at.x > 0.0).map(|pose| pose.at.y)
    }

    pub fn deepest_in(&self, actor: usize, block: Block) -> f64 {
        self.actors[actor].track.iter().fold(0.0, |most, pose| most.max(-outside(block, pose.at)))
    }
}

pub fn one_door() -> Site {
    Site::new([-12.0, -10.0, 12.0, 10.0], &[[-0.5, -11.0, 0.5, -0.6], [-0.5, 0.6, 0.5, 11.0]])
}

fn chasm() -> Site {
    Site::new([-12.0, -10.0, 12.0, 10.0], &[[-1.0, -11.0, 1.0, 11.0]])
}

pub fn hater_of_mud() -> BodyDef {
    with(person(), |def| def.access = Access::default().with_cost(MUD, 10.0).unwrap())
}

#[test]
fn a_door_that_shuts_sends_it_to_the_other_and_leaves_a_body_elsewhere_alone() {
    for placing in PLACINGS {
        let [undisturbed, stage] = [false, true].map(|shuts| {
            let mut stage = Stage::placed(Site::two_doors(), placing, 30.0);
            let door = stage.hang_door(0.0, DoorState::Open);
            stage.send(&person(), v(-8.0, 0.0), v(8.0, 0.0));
            stage.send(&person(), v(2.0, -9.0), v(11.0, -6.0));
            stage.run(1.0);
            if shuts {
                stage.level.set_door(door, DoorState::Shut).unwrap();
            }
            stage.run(5.0);
            stage.level.set_door(door, DoorState::Open).unwrap();
            stage.all_arrive_by(11.0);
            stage
        });
        assert!(stage.crossed_at(0).unwrap() > 6.0);
        assert_eq!(stage.actors[1].track[..150], undisturbed.actors[1].track[..150]);
        assert_eq!(stage.crowd.counters().routes, 3, "only the spoilt route is planned again");
    }
}

#[test]
fn whenever_the_only_door_shuts_it_is_not_crossed_and_the_trip_ends_once() {
    let mut outcomes = Vec::new();
    for ticks in 15..45 {
        let mut stage = Stage::placed(one_door(), PLACINGS[ticks % 4], 30.0);
        let door = stage.hang_door(0.0, DoorState::Open);
        stage.send(&person(), v(-3.0, 0.0), v(6.0, 0.0));
        stage.run(ticks as f64 / 30.0);
        let is_through = stage.at(0).x > 0.0;
        stage.level.set_door(door, DoorState::Shut).unwrap();
        stage.run(5.0);
        let expected = if is_through { Outcome::Arrived } else { Outcome::Blocked { by: None } };
        assert_eq!(stage.outcomes(0), [expected], "shut after {ticks} ticks");
        assert_eq!(stage.crossed_at(0).is_some(), is_through);
        stage.lawful();
        outcomes.push(expected);
    }
    assert_ne!(outcomes.first(), outcomes.last());
}

#[test]
fn a_pack_never_presses_through_a_shut_door_and_comes_on_when_it_opens() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(one_door(), placing, 30.0);
        let door = stage.hang_door(0.0, DoorState::Shut);
        for i in 0..12 {
            let actor =
                stage.add(&person(), v(-4.0 - f64::from(i / 4), f64::from(i % 4)), DVec2::X);
            stage.pursue(actor, v(9.0, 0.0));
        }
        stage.run(5.0);
        assert!((0..12).all(|actor| stage.crossed_at(actor).is_none()));
        stage.level.set_door(door, DoorState::Open).unwrap();
        stage.run(16.0);
        assert!((0..12).all(|actor| stage.at(actor).x > 3.0));
        stage.lawful();
    }
}

#[test]
fn a_locked_door_is_taken_only_by_the_holder_of_its_key() {
    let mut stage = Stage::new(Site::two_doors());
    let door = stage.hang_door(0.0, DoorState::Open);
    let guard = with(person(), |def| def.access = Access::default().with_keys(0b10));
    stage.send(&guard, v(-8.0, -1.0), v(8.0, -1.0));
    stage.send(&person(), v(-8.0, 1.0), v(8.0, 1.0));
    stage.run(0.5);
    stage.level.set_door(door, DoorState::Locked { keys: 0b110 }).unwrap();
    stage.all_arrive_by(11.0);
    assert!(stage.crossed_at(0).unwrap() < 1.0 && stage.crossed_at(1).unwrap() > 6.0);
    assert_eq!(stage.crowd.counters().routes, 3);
}

#[test]
fn a_door_that_opens_is_taken_if_it_saves_much() {
    let mut stage = Stage::new(Site::two_doors());
    let door = stage.hang_door(0.0, DoorState::Shut);
    stage.send(&person(), v(-4.0, -2.0), v(4.0, -2.0));
    stage.run(0.3);
    stage.level.set_door(door, DoorState::Open).unwrap();
    stage.all_arrive_by(5.0);
    assert!(stage.crossed_at(0).unwrap() < 1.0);
}

#[test]
fn two_discs_dropped_ahead_let_the_thin_between_and_send_the_wide_round() {
    for placing in PLACINGS {
        for (radius, goes_between) in [(0.25, true), (0.5, false)] {
            let mut stage = Stage::placed(Site::field(), placing, 30.0);
            stage.send(&walker(radius, 3.5), v(-9.0, 0.0), v(9.0, 0.0));
            stage.run(0.5);
            for z in [-2.3, 2.3] {
                stage.drop_disc(v(0.0, z), 2.0);
                stage.site.pillars.push((v(0.0, z), 2.0));
            }
            stage.all_arrive_by(9.0);
            assert_eq!(stage.crossed_at(0).unwrap().abs() < 0.1, goes_between);
        }
    }
}

#[test]
fn a_body_that_an_obstacle_lands_on_gets_out_on_its_own_side_of_a_wall() {
    let mut stage = Stage::new(Site::new([-9.0, -9.0, 9.0, 9.0], &[[0.0, -10.0, 0.1, 10.0]]));
    stage.add(&person(), v(-0.45, 0.0), DVec2::X);
    stage.run(0.2);
    stage.drop_disc(v(-1.5, 0.0), 1.5);
    stage.run(4.0);
    assert_eq!(stage.crossed_at(0), None);
    assert!(stage.at(0).distance(v(-1.5, 0.0)) > 1.89);
    stage.go(0, v(-7.0, 0.0));
    stage.run(8.0);
    assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
}

#[test]
fn a_crowd_gets_past_an_obstacle_that_moves_in_every_tick() {
    (0..15).for_each(|nth| cross_before_a_cart(0.1 * f64::from(nth)));
}

fn cross_before_a_cart(shift: f64) {
    let mut stage = Stage::new(Site::new([-15.0, -10.0, 15.0, 10.0], &[]));
    let cart = stage.drop_disc(v(0.0, -6.0), 1.5);
    for z in (0..10).map(|i| 1.5 * f64::from(i) - 7.0 + shift) {
        stage.send(&person(), v(-12.0, z), v(12.0, z));
    }
    stage.play(12.0, |stage| {
        let at = DVec3::new(0.0, 0.0, stage.now() - 6.0);
        stage.level.move_obstacle(cart, at, DVec2::X).unwrap();
    });
    for (actor, each) in stage.actors.iter().enumerate() {
        assert_eq!(stage.outcomes(actor), [Outcome::Arrived]);
        for (tick, pose) in each.track.iter().enumerate() {
            assert!(pose.at.distance(v(0.0, tick as f64 / 30.0 - 6.0)) > 1.75);
        }
    }
    stage.lawful();
}

#[test]
fn mud_across_the_straight_line_is_skirted_by_those_who_mind_it() {
    let mud = [-3.0, -4.0, 3.0, 4.0];
    for (placing, spilt_late) in PLACINGS.into_iter().zip([false, true, false, true]) {
        for (def, minds) in [(hater_of_mud(), true), (person(), false)] {
            let site = Site { pillars: vec![(v(-6.0, 2.0), 0.5)], ..Site::field() };
            let mut stage = Stage::placed(site, placing, 30.0);
            stage.send(&def, v(-10.0, 0.5), v(10.0, 0.5));
            stage.run(if spilt_late { 0.3 } else { 0.0 });
            stage.spill_mud(mud);
            stage.all_arrive_by(9.0);
            let deepest = stage.deepest_in(0, mud);
            assert!(if minds { deepest < 0.1 } else { deepest > 2.0 }, "{deepest}");
        }
    }
}

#[test]
fn a_pursuer_keeps_out_of_the_mud_that_its_quarry_goes_behind_but_follows_it_in() {
    let mud = [-3.0, -4.0, 3.0, 4.0];
    let mut stage = Stage::new(Site::field());
    stage.spill_mud(mud);
    stage.add(&hater_of_mud(), v(-20.0, 0.0), DVec2::X);
    stage.play(12.0, |stage| stage.pursue(0, v(6.0, (12.0 - 4.0 * stage.now()).max(0.0))));
    assert!(stage.deepest_in(0, mud) < 0.1);
    assert_eq!(stage.pose(0).status, Status::There);
    stage.play(7.0, |stage| stage.pursue(0, v((18.0 - stage.now()).max(0.0), 0.0)));
    assert_eq!(stage.pose(0).status, Status::There);
}

#[test]
fn a_link_is_taken_by_one_body_at_a_time_and_only_one_way() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(chasm(), placing, 30.0);
        stage.add_jump(v(-1.6, 0.0), v(1.6, 0.0));
        for z in (0..6).map(|i| 1.5 * f64::from(i) - 4.0) {
            stage.send(&person(), v(-7.0, z), v(8.0, z));
        }
        let back = stage.send(&person(), v(8.0, 9.0), v(-8.0, 9.0));
        stage.play(30.0, Stage::play_jumps);
        assert_eq!(stage.jumps(), [true, false].repeat(6));
        assert!((0..6).all(|actor| stage.outcomes(actor) == [Outcome::Arrived]));
        assert_eq!(stage.outcomes(back), [Outcome::Partial]);
    }
}

#[test]
fn when_the_surface_and_the_goal_change_in_mid_jump_it_lands_once_and_plans_anew() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(chasm(), placing, 30.0);
        let link = stage.add_jump(v(-1.6, 0.0), v(1.6, 0.0));
        stage.send(&person(), v(-5.0, 0.0), v(8.0, 0.0));
        while stage.jumps().is_empty() && stage.now() < 5.0 {
            stage.run(0.1);
        }
        let planned = stage.crowd.counters().routes;
        stage.level.remove_link(link).unwrap();
        stage.drop_disc(v(2.5, 0.5), 1.0);
        stage.go(0, v(4.0, 8.0));
        stage.play(0.5, Stage::play_jumps);
        assert_eq!(
            (stage.pose(0).status, stage.crowd.counters().routes),
            (Status::OnLink, planned)
        );
        stage.play(9.0, Stage::play_jumps);
        assert_eq!(stage.jumps(), [true, false]);
        assert_eq!(stage.outcomes(0), [Outcome::Cancelled, Outcome::Arrived]);
    }
}

#[test]
fn a_link_that_is_removed_is_not_taken_and_one_that_is_added_is() {
    let mut stage = Stage::new(chasm());
    let link = stage.add_jump(v(-1.6, 0.0), v(1.6, 0.0));
    stage.send(&person(), v(-8.0, 0.0), v(8.0, 0.0));
    stage.add(&person(), v(-8.0, 6.0), DVec2::X);
    stage.pursue(1, v(8.0, 6.0));
    stage.run(1.0);
    stage.level.remove_link(link).unwrap();
    stage.run(5.0);
    assert!(stage.jumps().is_empty());
    assert_eq!(stage.outcomes(0), [Outcome::Blocked { by: None }]);
    assert_eq!(stage.pose(1).status, Status::Unreachable);
    stage.add_jump(v(-1.6, 8.0), v(1.6, 8.0));
    stage.play(7.0, Stage::play_jumps);
    assert_eq!(stage.pose(1).status, Status::There);
}

#[test]
fn it_walks_on_as_chunks_stream_in_and_is_off_the_mesh_while_its_own_is_gone() {
    for placing in PLACINGS {
        let room = |x: f64| Site::new([x, -10.0, x + 20.0, 10.0], &[]);
        let mut stage = Stage::placed(room(0.0), placing, 30.0);
        let stream =
            |stage: &mut Stage, x| stage.level.add_chunk(Chunk::Plan(room(x).plan(placing)));
        let last = stream(&mut stage, 40.0).unwrap();
        stage.send(&person(), v(2.0, 0.0), v(50.0, 0.0));
        stage.run(3.0);
        stream(&mut stage, 20.0).unwrap();
        stage.run(13.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
        stage.level.remove_chunk(last).unwrap();
        stage.pursue(0, v(30.0, 0.0));
        stage.run(1.0);
        assert_eq!(stage.pose(0).status, Status::OffMesh);
        stream(&mut stage, 40.0).unwrap();
        stage.run(8.0);
        assert_eq!(stage.pose(0).status, Status::There);
    }
}

/// A floor at height 0 under one at height 4, both from x = 0 to 10 and z = 0 to 10. With `stairs`,
/// two ramps and a landing join their sides at x = 10.
fn two_floors(stairs: bool) -> Stage {
    let slabs = [
        ([0.0, 0.0, 10.0, 10.0], [0.0, 0.0]),
        ([0.0, 0.0, 10.0, 10.0], [4.0, 4.0]),
        ([10.0, 0.0, 16.0, 3.0], [0.0, 2.0]),
        ([16.0, 0.0, 19.0, 10.0], [2.0, 2.0]),
        ([10.0, 7.0, 16.0, 10.0], [4.0, 2.0]),
    ];
    let mut ground = Mesh::default();
    for (block, [west, east]) in slabs.into_iter().take(if stairs { 5 } else { 2 }) {
        let first = ground.vertices.len() as u32;
        let lift = |at: DVec2| DVec3::new(at.x, if at.x == block[0] { west } else { east }, at.y);
        ground.vertices.extend(ring(block).into_iter().map(lift));
        ground.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|i| first + i)));
    }
    let level = Level::new(Chunk::Walkable(Walkable::new(ground))).unwrap();
    Stage { level, ..Stage::new(Site::field()) }
}

#[test]
fn a_goal_straight_overhead_is_out_of_reach_without_stairs() {
    let (mut stage, overhead) = (two_floors(false), DVec3::new(5.0, 4.0, 5.0));
    stage.add(&person(), v(5.0, 5.0), DVec2::X);
    stage.crowd.go(stage.id(0), Trip::to(overhead).within(1.5)).unwrap();
    stage.run(2.0);
    assert_eq!(stage.outcomes(0), [Outcome::Partial]);
    stage.steer(0, Steering::Pursue { at: overhead, velocity: DVec3::ZERO, within: 5.0 });
    stage.run(2.0);
    assert_eq!((stage.pose(0).status, stage.pose(0).y), (Status::Unreachable, 0.0));
}

#[test]
fn a_crowd_climbs_to_the_floor_above_and_passes_over_a_body_below() {
    let mut stage = two_floors(true);
    for i in 0..8 {
        let at = v(2.0 + 2.0 * f64::from(i % 4), 2.0 + 2.0 * f64::from(i / 4));
        let actor = stage.add(&person(), at, DVec2::X);
        stage.crowd.go(stage.id(actor), Trip::to(DVec3::new(at.x, 4.0, at.y))).unwrap();
    }
    let below = stage.add(&person(), v(8.0, 7.0), DVec2::X);
    stage.run(25.0);
    for actor in 0..8 {
        assert_eq!((stage.outcomes(actor), stage.pose(actor).y), (vec![Outcome::Arrived], 4.0));
    }
    assert!(stage.actors[below].track.iter().all(|pose| pose.at == v(8.0, 7.0)));
    stage.lawful();
}

#[test]
fn with_doors_slamming_at_random_none_is_crossed_and_every_trip_ends_once() {
    for seed in 0..8 {
        let (mut dice, placing) = (Dice::new(seed), PLACINGS[seed as usize % 4]);
        let mut stage = Stage::placed(Site::two_doors(), placing, 30.0);
        let doors = [0.0, 7.0].map(|z| stage.hang_door(z, DoorState::Open));
        let places = stage.site.scatter(&mut dice, 40, 0.4);
        for trip in places.chunks(2) {
            stage.send(&person(), trip[0], trip[1]);
        }
        while stage.now() < 12.0 {
            let is_shut = doors.map(|door| {
                let state = [DoorState::Open, DoorState::Open, DoorState::Shut][dice.below(3)];
                stage.level.set_door(door, state).unwrap();
                state == DoorState::Shut
            });
            let since = stage.ticks;
            stage.run(dice.range(0.1, 1.5));
            for step in stage.actors.iter().flat_map(|actor| actor.track[since..].windows(2)) {
                let crosses = step[0].at.x * step[1].at.x < -1e-6;
                assert!(!crosses || !is_shut[usize::from(step[0].at.y > 3.0)], "seed {seed}");
            }
        }
        stage.run_to_rest(90.0);
        assert!(stage.actors.iter().all(|actor| actor.endings.len() == 1), "seed {seed}");
        stage.lawful();
    }
}

#[test]
fn in_mid_jump_it_turns_to_look_the_way_that_it_jumps() {
    let mut stage = Stage::new(chasm());
    stage.add_jump(v(-1.6, 0.0), v(1.6, 0.0));
    stage.send(&person(), v(-1.6, -6.0), v(8.0, 0.0));
    while stage.jumps().is_empty() && stage.now() < 5.0 {
        stage.run(0.1);
    }
    stage.run(0.5);
    assert_eq!(stage.pose(0).status, Status::OnLink);
    assert!(stage.pose(0).facing.distance(v(1.0, 0.0)) < 1e-6, "{:?}", stage.pose(0));
    stage.lawful();
}
