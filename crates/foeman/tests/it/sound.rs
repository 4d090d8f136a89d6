//! How noises carry, and which an agent heeds.

use foeman::nav::{Access, BodySize, Chunk, Door, DoorState, Mesh, Query, Search, Walkable};
use foeman::*;

use crate::kit::*;

const PEER: &str = "senses.sight = 0\nbehaviors.peer = { type = 'investigate', look = 0.5, rank = 1 }\nbehaviors.stand = {}";
/// A thin wall across the field, with a doorway from 11 to 13.
const DOORWAY: &[[f64; 4]] = &[[4.9, -51.0, 5.1, 11.0], [4.9, 13.0, 5.1, 51.0]];

/// Where a noise seems to come from, if it is heard.
fn listen(play: &mut Play, source: DVec3, radius: f64) -> Option<DVec3> {
    play.world.noise(&Noise::new(source, radius)).unwrap();
    play.listen()
        .into_iter()
        .find_map(|event| if let Event::Heard { from, .. } = event { Some(from) } else { None })
}

/// The least radius at which it is heard, to a hundredth.
fn needed(play: &mut Play, source: DVec3) -> f64 {
    let (mut low, mut high) = (0.0, 1000.0);
    while high - low > 0.005 {
        let middle = f64::midpoint(low, high);
        *if listen(play, source, middle).is_some() { &mut high } else { &mut low } = middle;
    }
    (100.0 * high).round() / 100.0
}

#[test]
fn each_wall_halves_a_noise_a_thick_one_takes_more_and_a_post_nothing() {
    let across = |from: f64, to: f64| [from, -51.0, to, 51.0];
    let scenes: [(&[[f64; 4]], f64); 5] = [
        (&[], 10.0),
        (&[[4.85, -0.15, 5.15, 0.15]], 10.0),
        (&[across(4.9, 5.1)], 20.0),
        (&[across(4.0, 6.3)], 40.0),
        (&[across(2.9, 3.1), across(6.9, 7.1)], 40.0),
    ];
    for (walls, expected) in scenes {
        let (mut play, _) = Play::solo(walls, PEER);
        assert!((needed(&mut play, at(10.0, 0.0)) - expected).abs() < 0.02, "{walls:?}");
        assert_eq!(listen(&mut play, at(10.0, 0.0), 1.01 * expected), Some(at(10.0, 0.0)));
    }
}

#[test]
fn a_noise_comes_from_the_doorway_and_a_shut_door_of_any_height_counts_as_a_wall() {
    let way = 2.0 * at(4.9, 11.0).length() + 0.2;
    for height in [0.5, 2.0] {
        let (mut play, _) =
            Play::solo(&[DOORWAY, &[[2.0, -9.0, 2.2, 2.0], [7.0, -9.0, 7.2, 2.0]]].concat(), PEER);
        let door = play
            .world
            .level_mut()
            .add_door(&Door::new([at(5.0, 11.0), at(5.0, 13.0)], height, DoorState::Open))
            .unwrap();
        assert!((needed(&mut play, at(10.0, 0.0)) - way).abs() < 0.1);
        assert!(listen(&mut play, at(10.0, 0.0), 30.0).unwrap().distance(at(4.9, 11.0)) < 0.5);
        play.world.level_mut().set_door(door, DoorState::Shut).unwrap();
        assert!((needed(&mut play, at(10.0, 0.0)) - 2.0 * way).abs() < 0.2, "{height}");
    }
}

#[test]
fn a_noise_carries_as_far_as_the_shortest_path_of_a_point() {
    let (mut random, mut errors) = (foeman_base::Rng::new(5), 0.0);
    for _ in 0..20 {
        // Fences in rows, so that every gap is wide enough for a body.
        let mut wall = |row: u8| {
            let (x, z, length) =
                (2.0 + 2.0 * f64::from(row), 6.0 * random.signed(), 1.0 + 6.0 * random.share());
            [x, z - length, x + 0.5, z + length]
        };
        let walls: Vec<_> = (0..8).map(&mut wall).collect();
        let (mut play, _) = Play::solo(&walls, &format!("{PEER}\nsenses.through_walls = 0"));
        let (mut level, source) = (field(&walls), at(20.0, 0.0));
        let surface = level.prepare(BodySize::new(0.001, 0.1)).unwrap();
        let surface = level.surface(surface);
        let query = |access| Query::new(surface.nearest(DVec3::ZERO, 1.0).unwrap(), source, access);
        let (path, heard) = (
            Search::default().distance(surface, &query(&Access::default())).unwrap(),
            needed(&mut play, source),
        );
        // The sound takes the gaps that are shortest for a body, which a point may better.
        let error = (heard / path - 1.0).abs();
        assert!(error < 0.1, "{heard} for {path}");
        errors += error;
    }
    assert!(errors / 20.0 < 0.01, "a mean error of {}", errors / 20.0);
}

#[test]
fn a_floor_muffles_a_noise_and_the_stairs_carry_it() {
    // Two floors 3 m apart, joined by a ramp at one end.
    let corners = [
        (0.0, 0.0, 0.0),
        (20.0, 0.0, 0.0),
        (26.0, 1.5, 0.0),
        (26.0, 1.5, 2.0),
        (20.0, 0.0, 2.0),
        (0.0, 0.0, 2.0),
    ];
    let mut vertices: Vec<DVec3> = corners.map(DVec3::from).into();

    vertices.extend(
        [
            (29.0, 1.5, 0.0),
            (29.0, 1.5, 2.0),
            (29.0, 1.5, 5.0),
            (26.0, 1.5, 5.0),
            (26.0, 1.5, 3.0),
            (29.0, 1.5, 3.0),
        ]
        .map(DVec3::from),
    );
    vertices.extend(
        [
            (20.0, 3.0, 3.0),
            (20.0, 3.0, 5.0),
            (0.0, 3.0, 5.0),
            (0.0, 3.0, 3.0),
            (0.0, 3.0, -1.0),
            (20.0, 3.0, -1.0),
        ]
        .map(DVec3::from),
    );
    let quads = [
        [0, 5, 4, 1],
        [1, 4, 3, 2],
        [2, 3, 7, 6],
        [3, 10, 11, 7],
        [10, 9, 8, 11],
        [12, 13, 9, 10],
        [15, 14, 13, 12],
        [16, 15, 12, 17],
    ];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let level = Level::new(Chunk::Walkable(Walkable::new(Mesh { vertices, triangles }))).unwrap();
    let mut radii = Vec::new();
    for through_walls in [0.5, 0.0] {
        let cast = cast(&[("foe", &format!("{PEER}\nsenses.through_walls = {through_walls}"))]);
        let mut play = Play::new(World::new(level.clone(), cast, Settings::default()));
        play.spawn("foe", 10.0, 1.0);
        radii.push(needed(&mut play, DVec3::new(10.0, 3.0, 1.0)));
    }
    assert!((radii[0] - 6.0).abs() < 0.02 && (32.0..36.0).contains(&radii[1]), "{radii:?}");
}

#[test]
fn several_noises_are_looked_into_the_loudest_first_and_footsteps_count_as_one() {
    let (mut play, foe) = Play::solo(&[], &format!("{PEER}\nsenses.memory = 60"));
    let walker = play.player(-40.0, 0.0);
    play.world.noise(&Noise::new(at(0.0, 9.0), 100.0)).unwrap();
    for step in 0..5 {
        play.world
            .noise(&Noise::new(at(-9.0, 3.0 * f64::from(step) - 12.0), 16.0).by(walker))
            .unwrap();
    }
    play.until(6.0, |play| play.at(foe).distance(at(0.0, 9.0)) < 2.0);
    play.until(10.0, |play| play.at(foe).distance(at(-9.0, 0.0)) < 2.0);
    play.run(10.0);
    assert_eq!(play.starts(foe), ["peer", "peer", "stand"]);
}

#[test]
fn a_muffled_alarm_is_stopped_by_walls_and_by_silencing_its_raiser() {
    for (muffled, is_killed, is_told) in
        [(false, false, true), (true, false, false), (false, true, false)]
    {
        let crier =
            format!("behaviors.cry = {{ type = 'raise_alarm', radius = 15, muffled = {muffled} }}");
        let mut play = Play::of(DOORWAY, &[("crier", &crier), ("peer", PEER)]);
        let (crier, peer, hero) =
            (play.spawn("crier", 0.0, 0.0), play.spawn("peer", 10.0, 0.0), play.player(-5.0, 0.0));
        play.run(0.8);
        if is_killed {
            play.world.kill(crier).unwrap();
        }
        play.run(2.0);
        assert_eq!(play.knows(peer, hero).is_some(), is_told, "{muffled} {is_killed}");
    }
}

#[test]
fn an_escape_from_one_danger_does_not_end_in_another() {
    let runner = "behaviors.run = { type = 'flee', from = 'danger', score = 'danger.near' }";
    for seed in 0..6 {
        let mut play = Play::untuned(field(&[]), &[("foe", runner)], seed);
        let foe = play.spawn("foe", 0.0, 0.0);
        play.world.add_object(&Object::new("grenade", at(-1.0, 0.0)).with_danger(5.0)).unwrap();
        play.world.add_object(&Object::new("grenade", at(12.0, 0.0)).with_danger(6.0)).unwrap();
        play.run_with(6.0, |play| {
            assert!(play.at(foe).distance(at(12.0, 0.0)) > 5.0, "seed {seed}")
        });
        assert!(play.at(foe).distance(at(-1.0, 0.0)) > 5.0);
    }
}

#[test]
fn a_giant_hears_through_a_doorway_that_it_could_not_pass() {
    let (mut play, _) =
        Play::solo(DOORWAY, &format!("{PEER}\nsenses.through_walls = 0\nbody.radius = 2"));
    assert!(listen(&mut play, at(10.0, 0.0), 26.0).is_some());
}
