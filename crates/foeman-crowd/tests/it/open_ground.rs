//! Bodies among each other where there is room.

use foeman_crowd::{Avoidance, Outcome};
use foeman_nav::DVec2;

use crate::site::{HOME, PLACINGS, Site, polar, v};
use crate::stage::{Stage, person, walker, with};

#[test]
fn a_hundred_cross_a_circle() {
    let mut stage = Stage::new(Site::field());
    for i in 0..100 {
        stage.send(&person(), polar(25.0, 3.6 * f64::from(i)), polar(-25.0, 3.6 * f64::from(i)));
    }
    stage.all_arrive_by(23.0);
}

#[test]
fn two_that_meet_head_on_pass_on_the_right_without_touching() {
    for (placing, rate) in PLACINGS.into_iter().zip([4.0, 10.0, 60.0, 240.0]) {
        let mut stage = Stage::placed(Site::field(), placing, rate);
        stage.send(&walker(0.5, 2.0), v(-5.0, 0.0), v(5.0, 0.0));
        stage.send(&walker(0.5, 2.0), v(5.0, 0.0), v(-5.0, 0.0));
        assert_eq!(stage.all_arrive_by(6.0).overlap, 0.0);
        let level = stage.actors[0]
            .track
            .iter()
            .zip(&stage.actors[1].track)
            .find(|(a, b)| a.at.x > b.at.x)
            .unwrap();
        assert!(level.0.at.y > level.1.at.y);
    }
}

#[test]
fn two_blocks_of_fifty_pass_through_each_other() {
    let mut stage = Stage::new(Site::new([-25.0, -6.0, 25.0, 6.0], &[]));
    for i in 0..50 {
        let start = v(-8.0 - 1.3 * f64::from(i / 8), 1.3 * f64::from(i % 8) - 4.55);
        stage.send(&person(), start, start + v(28.0, 0.0));
        stage.send(&person(), -start, -start - v(28.0, 0.0));
    }
    stage.all_arrive_by(22.0);
}

#[test]
fn a_packed_block_sets_off_straight_for_its_goal() {
    let mut stage = Stage::new(Site::field());
    for i in 0..49 {
        let start = v(f64::from(i / 7) - 30.0, f64::from(i % 7) - 3.0);
        stage.send(&person(), start, start + v(40.0, 0.0));
    }
    stage.run(3.0);
    let drift = (0..49).map(|i| stage.at(i).y).sum::<f64>() / 49.0;
    assert!(drift.abs() < 0.2, "it has veered by {drift} m");
}

#[test]
fn bodies_put_on_one_spot_part_and_go() {
    let mut stage = Stage::new(Site::field());
    for i in 0..12 {
        stage.send(&person(), DVec2::ZERO, polar(8.0, 30.0 * f64::from(i)));
    }
    stage.run(6.0);
    let verdict = stage.verdict_from(1.0);
    assert!(
        verdict.arrived == 12 && verdict.overlap < 0.05 && verdict.speeding < 1.001,
        "{verdict:?}"
    );
}

#[test]
fn one_walks_through_a_packed_block_of_idlers_who_then_go_back() {
    let mut stage = Stage::new(Site::new([-12.0, -3.2, 12.0, 3.2], &[]));
    stage.send(&person(), v(-8.0, 0.1), v(8.0, 0.1));
    let places: Vec<_> =
        (0..28).map(|i| v(0.9 * f64::from(i / 7), 0.9 * f64::from(i % 7) - 2.7)).collect();
    places.iter().for_each(|&place| _ = stage.add(&person(), place, DVec2::X));
    stage.all_arrive_by(12.0);
    let back = places
        .iter()
        .enumerate()
        .filter(|(i, place)| stage.at(i + 1).distance(**place) < 0.2)
        .count();
    assert_eq!(back, 28);
}

#[test]
fn an_idler_gives_up_its_place_to_one_that_is_sent_there() {
    let mut stage = Stage::new(Site::field());
    stage.send(&person(), v(-8.0, 0.0), DVec2::ZERO);
    stage.add(&person(), DVec2::ZERO, DVec2::X);
    stage.all_arrive_by(4.5);
}

#[test]
fn many_sent_to_one_point_gather_round_it_and_stand() {
    for start in [10.0, 10.7, 11.5, 13.3] {
        let mut stage = Stage::new(Site::field());
        for i in 0..40 {
            stage.send(&person(), v(start + f64::from(i / 8), f64::from(i % 8) - 4.0), DVec2::ZERO);
        }
        stage.run_to_rest(40.0);
        assert_eq!(stage.lawful().restless, 0.0);
        let count = |outcome| (0..40).filter(|&i| stage.outcomes(i) == [outcome]).count();
        assert_eq!((count(Outcome::Arrived), count(Outcome::Partial)), (1, 39));
        assert!((0..40).all(|i| stage.at(i).length() < 5.0), "{start}");
    }
}

#[test]
fn a_player_shoves_idlers_aside_and_they_go_back() {
    let mut stage = Stage::new(Site::field());
    let player = stage.player(v(-6.0, 0.0), 0.4);
    let idlers = [0.0, 1.0, 2.0].map(|x| stage.add(&person(), v(x, 0.0), DVec2::X));
    stage.play(10.0, |stage| stage.report(player, v((4.5 * stage.now() - 6.0).min(12.0), 0.0)));
    assert!(stage.lawful().restless == 0.0);
    assert!(
        idlers.iter().zip(0..).all(|(&i, x)| stage.at(i).distance(v(f64::from(x), 0.0)) < 0.11)
    );
}

fn robots(offset: f64) -> Stage {
    let mut stage = Stage::placed(Site::field(), HOME, 30.0);
    let robot = with(walker(0.4, 1.5), |def| def.avoidance = Avoidance::Reflex);
    stage.send(&robot, v(-5.0, 0.0), v(5.0, 0.0));
    stage.send(&robot, v(5.0, offset), v(-5.0, offset));
    stage.all_arrive_by(8.5);
    stage
}

#[test]
fn a_reflex_waits_for_five_radii_and_then_one_turns_the_cheap_way_or_right() {
    for (offset, side) in [(0.0, 1.0), (-0.2, 1.0), (0.2, -1.0)] {
        let stage = robots(offset);
        let pairs = || stage.actors[0].track.iter().zip(&stage.actors[1].track);
        let straight = |(a, b): &(&crate::stage::Pose, &crate::stage::Pose)| {
            a.at.y.abs() + (b.at.y - offset).abs() < 1e-6
        };
        let (a, b) = pairs().find(|pair| !straight(pair)).unwrap();
        assert!(a.at.distance(b.at) < 2.4, "it swerved {} m off", a.at.distance(b.at));
        assert!(a.at.y == 0.0 || b.at.y == offset, "both turned");
        let (a, b) = pairs().find(|(a, b)| a.at.x > b.at.x).unwrap();
        assert!(
            (a.at.y - b.at.y) * side > 0.0,
            "with an offset of {offset} they passed on the dear side"
        );
    }
}

#[test]
fn a_reflex_ignores_a_near_miss() {
    assert!(robots(1.0).actors[0].track.iter().all(|pose| pose.at.y.abs() < 1e-9));
}

#[test]
fn a_swarm_on_reflexes_crosses_a_circle() {
    let mut stage = Stage::new(Site::field());
    for i in 0..30 {
        let start = polar(10.0, 12.0 * f64::from(i));
        stage.send(&with(person(), |def| def.avoidance = Avoidance::Reflex), start, -start);
    }
    stage.run_to_rest(25.0);
    assert_eq!(stage.lawful().arrived, 30);
}

#[test]
fn on_a_steep_slope_a_low_body_goes_round_a_wide_one() {
    use foeman_nav::{DVec3, Level, Mesh};
    let corner = |[x, z]: [f64; 2]| DVec3::new(x, 0.8 * x, z);
    let vertices = [[-20.0, -20.0], [-20.0, 20.0], [20.0, 20.0], [20.0, -20.0]].map(corner).into();
    let slope = Mesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] };
    for x in [-1.2, -1.6] {
        let mut level = Level::from_navmesh(&slope).unwrap();
        let mut crowd = foeman_crowd::Crowd::new(Default::default());
        let [mut wide, mut low] = [walker(1.5, 0.0), walker(0.5, 3.0)];
        (wide.height, low.height) = (4.0, 0.7);
        let giant = crowd.add(&mut level, &wide, corner([0.0, 0.0]), DVec2::X).unwrap();
        let crab = crowd.add(&mut level, &low, corner([x, -6.0]), DVec2::Y).unwrap();
        crowd.go(crab, foeman_crowd::Trip::to(corner([x, 6.0]))).unwrap();
        for _ in 0..240 {
            crowd.step(&level, 1.0 / 30.0).unwrap();
            let offset = crowd.body(crab).unwrap().at - crowd.body(giant).unwrap().at;
            assert!(v(offset.x, offset.z).length() > 1.9, "{offset}");
        }
        assert!(crowd.body(crab).unwrap().at.z > 5.8);
    }
}
