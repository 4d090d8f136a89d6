//! Bodies that fly.

use foeman_crowd::{BodyDef, Facing, Flight, Outcome, Steering};
use foeman_nav::{DVec2, DVec3, Level, Wall};

use crate::judge::swings;
use crate::site::{HOME, PLACINGS, Site, polar, ring, v};
use crate::stage::{Stage, person, walker, with};

fn drone() -> BodyDef {
    with(walker(0.3, 4.0), |def| (def.height, def.flight) = (0.4, Some(Flight::default())))
}

/// A field with a wall of this height along x = 0, from z = -10 to 10.
fn fenced(height: f64) -> Stage {
    let mut plan = Site::field().plan(HOME);
    plan.walls.push(Wall::new(ring([-0.5, -10.0, 0.5, 10.0])).with_height(height));
    Stage { level: Level::from_plan(&plan).unwrap(), ..Stage::new(Site::field()) }
}

#[test]
fn a_flyer_takes_off_and_passes_straight_over_a_body() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(Site::field(), placing, 30.0);
        stage.send(&drone(), v(-10.0, 0.0), v(10.0, 0.0));
        stage.add(&person(), DVec2::ZERO, DVec2::X);
        stage.run(7.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
        assert!(stage.actors[0].track.iter().all(|pose| pose.at.y.abs() < 1e-3));
        assert!(stage.actors[1].track.iter().all(|pose| pose.at.length() < 1e-6));
        assert!((stage.pose(0).y - 2.5).abs() < 1e-9 && stage.lawful().overlap == 0.0);
    }
}

#[test]
fn it_goes_over_a_low_wall_and_round_a_high_one() {
    for (height, goes_round) in [(1.5, false), (4.0, true)] {
        let mut stage = fenced(height);
        stage.send(&drone(), v(-1.5, 0.0), v(10.0, 0.0));
        stage.run(10.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
        let mut over =
            stage.actors[0].track.iter().filter(|pose| pose.at.x.abs() < 0.75).peekable();
        assert!(over.peek().is_some());
        assert!(over.all(|pose| if goes_round {
            pose.at.y.abs() > 10.0
        } else {
            pose.y >= height && pose.at.y == 0.0
        }));
    }
}

#[test]
fn it_rises_and_dives_at_its_own_rates_and_not_on_to_a_head() {
    let mut stage = Stage::new(Site::field());
    stage.add(&drone(), DVec2::ZERO, DVec2::X);
    for (altitude, seconds, then) in
        [(6.0, 1.0, 2.0), (6.0, 3.0, 6.0), (3.0, 0.5, 4.0), (3.0, 1.0, 3.0)]
    {
        stage.crowd.set_altitude(stage.id(0), Some(altitude)).unwrap();
        stage.run(seconds);
        assert!((stage.pose(0).y - then).abs() < 1e-9, "it is at {}, not {then}", stage.pose(0).y);
    }
    stage.player(DVec2::ZERO, 0.4);
    stage.crowd.set_altitude(stage.id(0), Some(0.0)).unwrap();
    stage.run(2.0);
    assert!((1.8..2.0).contains(&stage.pose(0).y), "it is at {}", stage.pose(0).y);
}

#[test]
fn it_keeps_its_facing_over_a_point_that_sways_under_it() {
    let mut stage = Stage::new(Site::field());
    stage.add(&drone(), DVec2::ZERO, DVec2::X);
    stage.play(3.0, |stage| {
        let below = HOME.world(polar(0.1, 100.0 * stage.ticks as f64));
        stage.crowd.face(stage.id(0), Facing::Point(below)).unwrap();
    });
    assert!(stage.actors[0].track.iter().all(|pose| pose.facing == DVec2::X));
}

#[test]
fn it_swoops_on_what_it_pursues() {
    let mut stage = Stage::new(Site::field());
    stage.add(&drone(), v(-15.0, 0.0), DVec2::X);
    stage.player(DVec2::ZERO, 0.4);
    stage.steer(0, Steering::Pursue { at: DVec3::ZERO, velocity: DVec3::ZERO, within: 1.2 });
    stage.run(7.0);
    assert!(stage.actors[0].track.iter().any(|pose| pose.y == 2.5));
    assert!(stage.crowd.body(stage.id(0)).unwrap().at.length() <= 1.2);
    assert_eq!(stage.lawful().restless, 0.0);
}

#[test]
fn a_pursuer_right_over_its_quarry_drops_behind_and_comes_down() {
    for speed in [0.0, 1.5] {
        let mut stage = Stage::new(Site::field());
        stage.add(&drone(), v(0.0, 3.0), DVec2::X);
        stage.run(2.0);
        let player = stage.player(v(0.0, 3.0), 0.4);
        stage.play(3.0, |stage| {
            let at = v(speed * (stage.now() - 2.0), 3.0);
            stage.report(player, at);
            let (at, velocity) = (HOME.world(at), HOME.world(v(speed, 0.0)));
            stage.steer(0, Steering::Pursue { at, velocity, within: 1.3 });
        });
        assert!(stage.pose(0).y < 0.5, "at {speed} m/s it is {:?}", stage.pose(0));
        assert!(swings(&stage.actors[0].track) <= 2);
    }
}
