//! Flyers and swimmers that move through volumes.

use foeman::nav::{Area, Chunk, Voxels};
use foeman::*;
use foeman_base::Rng;

use crate::kit::*;

const BAT: &str = "flight.free = true\nbody.radius = 0.3\nmovement.forward = 5\n";

fn voxels(size: [u32; 3], mut is_solid: impl FnMut([u32; 3]) -> bool) -> (Level, Vec<[u32; 3]>) {
    let cubes = (0..size.iter().product())
        .map(|nth: u32| [nth % size[0], nth / size[0] % size[1], nth / (size[0] * size[1])]);
    let solid = Vec::from_iter(cubes.filter(|&cube| is_solid(cube)));
    (Level::new(Chunk::Voxels(Voxels::new(size, solid.clone()))).unwrap(), solid)
}

fn clearance(solid: &[[u32; 3]], at: DVec3) -> f64 {
    let corners = solid.iter().map(|cube| DVec3::from(cube.map(f64::from)));
    corners.map(|low| at.distance(at.clamp(low, low + 1.0))).fold(f64::INFINITY, f64::min)
}

#[test]
fn in_any_rubble_a_flyer_arrives_and_keeps_its_radius_from_the_rock() {
    for seed in 0..10 {
        let mut rng = Rng::new(seed);
        let (level, solid) =
            voxels([14, 6, 6], |[x, ..]| (2..12).contains(&x) && rng.index(10) < 3);
        let mut play = Play::untuned(level, &[("bat", BAT)], seed);
        let it = play.put("bat", [0.7, 1.0, 1.0]);
        play.world.order(it, Trip::to(DVec3::new(13.0, 5.0, 5.0))).unwrap();
        play.until(20.0, |play| {
            assert!(clearance(&solid, play.at(it)) > 0.299, "{seed}: {}", play.at(it));
            !play.outcomes().is_empty()
        });
        assert_eq!(play.outcomes(), [OrderOutcome::Arrived], "{seed}");
    }
}

#[test]
fn two_flocks_take_turns_at_a_hole_without_passing_through_each_other() {
    let (level, _) = voxels([21, 7, 9], |[x, y, z]| x == 10 && [y, z] != [3, 4]);
    let mut play = Play::untuned(level, &[("bat", BAT)], 1);
    let flock = Vec::from_iter((0..12).map(|nth| {
        let (y, z) = (2.0 + 3.0 * f64::from(nth % 2), 2.0 + 2.0 * f64::from(nth / 2 % 3));
        let [from, to] = if nth < 6 { [2.0, 17.0] } else { [19.0, 4.0] };
        let it = play.put("bat", [from, y, z]);
        play.world.order(it, Trip::to(DVec3::new(to, y, z))).unwrap();
        it
    }));
    play.run_beside_saves(3.0);
    play.until(45.0, |play| {
        for (nth, &one) in flock.iter().enumerate() {
            assert!(flock[..nth].iter().all(|&other| play.gap(one, other) > 0.5));
        }
        play.outcomes().len() == 12
    });
    assert_eq!(play.outcomes(), [OrderOutcome::Arrived; 12]);
}

#[test]
fn a_flyer_stops_at_a_sealed_wall_and_a_walker_is_refused_a_map_with_no_ground() {
    let (level, _) = voxels([9, 3, 3], |[x, ..]| x == 4);
    let mut play = Play::untuned(level, &[("bat", BAT), ("walker", "")], 1);
    let it = play.put("bat", [1.0, 1.5, 1.5]);
    assert_eq!(play.send(it, [8.0, 1.5, 1.5]), OrderOutcome::Partial);
    assert!((3.0..=3.7).contains(&play.at(it).x), "{}", play.at(it));
    let refusal = play.world.spawn(&Spawn::new("walker", DVec3::ONE)).unwrap_err();
    assert!(refusal.to_string().contains("ground"), "{refusal}");
}

#[test]
fn a_swimmer_keeps_to_its_water() {
    let mut level = field(&[]);
    let pool = Area::new(rectangle([0.0, 0.0, 10.0, 10.0]), 1).with_heights([0.0, 4.0]);
    level.add_area(&pool).unwrap();
    let eel = format!("{BAT}flight.within = 'water'");
    let mut play =
        Play::untuned(level, &[("eel", &eel), ("_declarations", "areas = ['water']")], 1);
    let it = play.put("eel", [2.0, 1.0, 2.0]);
    assert_eq!(play.send(it, [8.0, 3.0, 8.0]), OrderOutcome::Arrived);
    assert_eq!(play.send(it, [15.0, 8.0, 8.0]), OrderOutcome::Partial);
    assert!(play.at(it).x <= 10.0 && play.at(it).y <= 4.0, "{}", play.at(it));
}

#[test]
fn a_flyer_and_a_walker_of_one_world_both_get_at_a_player_behind_a_wall() {
    let level = blocks(&[[0.0, -1.0, 0.0, 20.0, 0.0, 20.0], [9.0, 0.0, 0.0, 10.0, 1.2, 17.0]]);
    let fights = "weapons.bite = {}\nbehaviors.bite.type = 'use_weapon'";
    let mut play = Play::untuned(level, &[("bat", &format!("{BAT}{fights}")), ("rat", fights)], 1);
    let foes = [play.put("bat", [3.0, 3.0, 4.0]), play.put("rat", [3.0, 0.0, 4.0])];
    play.player(16.0, 4.0);
    play.until(20.0, |play| {
        foes.iter().all(|&it| play.attacks().iter().any(|blow| blow.agent == it))
    });
    assert_eq!(play.attacks()[0].agent, foes[0]);
}
