//! One body and its limits.

use foeman_crowd::{Facing, Outcome, Steering, Trip};
use foeman_nav::DVec2;

use crate::judge::{steps, swings, turns};
use crate::site::{Dice, HOME, PLACINGS, Site, degrees_between, polar, v};
use crate::stage::{Stage, person, walker, with};

#[test]
fn it_stops_on_the_spot_at_any_tick_rate_and_anywhere() {
    for (placing, rate) in
        PLACINGS.into_iter().flat_map(|p| [4.0, 7.0, 30.0, 240.0].map(|r| (p, r)))
    {
        let mut stage = Stage::placed(Site::field(), placing, rate);
        stage.send(&walker(0.4, 5.0), DVec2::ZERO, v(10.03, 0.0));
        stage.all_arrive_by(3.1);
        let track = &stage.actors[0].track;
        assert!(stage.at(0).distance(v(10.03, 0.0)) < 1e-3, "{rate} Hz: {}", stage.at(0));
        assert!(track.iter().all(|pose| pose.at.x < 10.031), "it overshot at {rate} Hz");
        let speeds: Vec<_> =
            [0.0].into_iter().chain(steps(track).map(|step| step * rate)).collect();
        let jolt =
            speeds.windows(2).map(|pair| (pair[1] - pair[0]).abs() * rate).fold(0.0, f64::max);
        assert!(jolt <= 8.01, "{jolt} m/s each second at {rate} Hz");
    }
}

#[test]
fn it_turns_the_short_way() {
    for bearing in (-179..180).step_by(17).map(f64::from) {
        let mut stage = Stage::new(Site::field());
        stage.add(&person(), DVec2::ZERO, polar(1.0, 170.0));
        stage.go(0, polar(10.0, 170.0 + bearing));
        stage.all_arrive_by(4.0);
        let track = &stage.actors[0].track;
        let (net, all) = (turns(track).sum::<f64>(), turns(track).map(f64::abs).sum::<f64>());
        assert!(
            net * bearing > 0.0 && all <= bearing.abs() + 8.0,
            "{bearing}: {net}, {all} in all"
        );
    }
}

#[test]
fn one_that_sets_off_round_another_turns_the_short_way_to_its_detour() {
    for bearing in [175.0, -175.0] {
        let mut stage = Stage::new(Site::field());
        stage.add(&person(), DVec2::ZERO, DVec2::X);
        // It stands a little to the side on which the goal's own short way lies.
        stage.player(polar(1.3, 0.94 * bearing), 0.4);
        stage.run(0.5);
        stage.go(0, polar(8.0, bearing));
        stage.run(0.6);
        let turned: f64 = turns(&stage.actors[0].track).sum();
        assert!(
            turned * bearing < 0.0 && turned.abs() < 180.0,
            "it turns {turned} degrees for a goal at {bearing}"
        );
    }
}

#[test]
fn a_runner_given_a_goal_beside_it_slows_and_does_not_orbit() {
    for side in [-1.5, 1.5] {
        let mut stage = Stage::new(Site::field());
        let runner = with(walker(0.4, 6.0), |def| {
            (def.limits.turn_standing, def.limits.turn_running) = (180.0, 180.0)
        });
        stage.add(&runner, v(-20.0, 0.0), DVec2::X);
        stage.steer(0, Steering::Velocity(v(6.0, 0.0)));
        stage.run(2.0);
        stage.go(0, stage.at(0) + v(0.0, side));
        stage.all_arrive_by(5.0);
        assert!(turns(&stage.actors[0].track).map(f64::abs).sum::<f64>() < 270.0);
    }
}

#[test]
fn bodies_of_any_limits_reach_near_goals_from_a_run() {
    let mut dice = Dice::new(3);
    for case in 0..300 {
        let mut def = walker(dice.range(0.2, 1.5), dice.range(0.5, 12.0));
        let limits = &mut def.limits;
        limits.sideways *= [0.0, 0.3, 1.0, 2.0][dice.below(4)];
        limits.backward *= [0.0, 0.3, 1.0][dice.below(3)];
        (limits.acceleration, limits.turn_standing) =
            (dice.range(3.0, 40.0), dice.range(90.0, 720.0));
        limits.turn_running = limits.turn_standing * dice.range(0.1, 1.0);
        limits.arrival = [0.01, 0.1][dice.below(2)];
        let mut stage = Stage::placed(Site::field(), HOME, [4.0, 10.0, 30.0, 240.0][dice.below(4)]);
        stage.add(&def, v(-15.0, 0.0), DVec2::X);
        stage.steer(0, Steering::Velocity(v(20.0, 0.0)));
        stage.run(dice.range(0.0, 1.5));
        let goal = stage.at(0) + polar(dice.range(0.05, 5.0), dice.range(0.0, 360.0));
        stage.go(0, goal);
        stage.run_to_rest(40.0);
        let turned: f64 = turns(&stage.actors[0].track).map(f64::abs).sum();
        let story = format!("case {case}: {:?} turned {turned} at {} Hz", def.limits, stage.rate);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived], "{story}");
        assert!(stage.at(0).distance(goal) <= def.limits.arrival && turned < 330.0, "{story}");
        assert_eq!(stage.lawful().restless, 0.0);
    }
}

#[test]
fn it_slows_for_a_hairpin_because_it_turns_slower_at_speed() {
    let mut stage = Stage::new(Site::new([0.0, 0.0, 20.0, 4.5], &[[-1.0, 2.0, 18.0, 2.5]]));
    let mut def = walker(0.5, 6.0);
    (def.limits.turn_running, def.limits.sideways, def.limits.backward) = (120.0, 1.0, 1.0);
    stage.add(&def, v(1.0, 1.0), DVec2::X);
    stage.go(0, v(1.0, 3.5));
    assert_eq!(stage.all_arrive_by(9.0).skidding, 0.0);
    let track = &stage.actors[0].track;
    for (step, turn) in steps(track).zip(turns(track)) {
        let limit = 540.0 - 420.0 * step * 30.0 / 6.0;
        assert!(turn.abs() * 30.0 <= limit * 1.1, "{turn} degrees in a step of {step}");
    }
}

#[test]
fn it_strafes_and_backs_at_those_speeds_while_it_looks_elsewhere() {
    for (goal, speed) in [(v(0.0, 12.0), 2.0), (v(-12.0, 0.0), 1.0), (v(12.0, 0.0), 4.0)] {
        let mut stage = Stage::new(Site::field());
        let def = with(walker(0.4, 4.0), |def| def.limits.backward = 1.0);
        stage.add(&def, DVec2::ZERO, DVec2::X);
        stage.crowd.face(stage.id(0), Facing::Direction(DVec2::X)).unwrap();
        stage.go(0, goal);
        stage.all_arrive_by(12.0 / speed + 0.6);
        let track = &stage.actors[0].track;
        assert!(track.iter().all(|pose| pose.facing == DVec2::X));
        assert!((steps(track).fold(0.0, f64::max) * 30.0 - speed).abs() < 1e-6);
    }
}

#[test]
fn a_body_at_rest_turns_to_a_point_and_stays_put() {
    let mut stage = Stage::new(Site::field());
    stage.add(&person(), DVec2::ZERO, DVec2::X);
    stage.crowd.face(stage.id(0), Facing::Point(HOME.world(v(-3.0, -3.0)))).unwrap();
    stage.run(0.3);
    assert!(degrees_between(stage.pose(0).facing, v(-1.0, -1.0)).abs() < 1e-6);
    assert_eq!(stage.at(0), DVec2::ZERO);
}

#[test]
fn a_goal_that_sways_behind_a_block_does_not_sway_the_body() {
    let mut stage = Stage::new(Site::new([-20.0, -20.0, 20.0, 20.0], &[[-2.0, -3.0, 2.0, 3.0]]));
    stage.add(&person(), v(-12.0, 0.0), DVec2::X);
    stage.play(7.0, |stage| stage.go(0, v(12.0, if stage.ticks % 2 == 0 { 0.05 } else { -0.05 })));
    let track = &stage.actors[0].track;
    let before = &track[..track.iter().position(|pose| pose.at.x > 9.0).unwrap()];
    assert!(
        before.iter().all(|pose| pose.at.y >= 0.0) || before.iter().all(|pose| pose.at.y <= 0.0)
    );
    assert!(swings(before) <= 1);
    assert!(stage.crowd.counters().routes <= 2, "{:?}", stage.crowd.counters());
}

#[test]
fn a_trip_within_a_distance_ends_inside_it_anywhere() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(Site::field(), placing, 30.0);
        stage.add(&person(), v(-9.0, 2.0), DVec2::X);
        let trip = Trip::to(placing.world(DVec2::ZERO)).within(3.0 * placing.scale);
        stage.crowd.go(stage.id(0), trip).unwrap();
        stage.run(4.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
        assert!((2.9..3.0).contains(&stage.at(0).length()), "{}", stage.at(0).length());
    }
}

#[test]
fn a_body_too_wide_for_any_gap_goes_as_near_as_it_can() {
    let mut stage = Stage::new(Site::halls(1.0, 1.2));
    stage.send(&walker(1.0, 3.5), v(-10.0, 4.0), v(10.0, 0.0));
    stage.run_to_rest(20.0);
    assert_eq!(stage.outcomes(0), [Outcome::Partial]);
    assert!(stage.lawful().restless == 0.0 && stage.at(0).x > -1.01);
}

#[test]
fn told_by_turns_to_look_aside_and_ahead_it_does_not_twitch() {
    let mut stage = Stage::new(Site::field());
    let walker = stage.send(&person(), v(-20.0, 0.0), v(20.0, 0.0));
    stage.play(3.0, |stage| {
        let aside = foeman_crowd::Facing::Direction(v(0.0, 1.0));
        let facing = if stage.ticks % 2 == 0 { aside } else { foeman_crowd::Facing::Travel };
        stage.crowd.face(stage.id(walker), facing).unwrap();
    });
    assert_eq!(crate::judge::swings(&stage.actors[walker].track), 0);
    assert!(stage.pose(walker).facing.y > 0.99);
    stage.run(1.0);
    assert!(stage.pose(walker).facing.x > 0.99);
}

#[test]
fn a_body_whose_aim_jumps_to_and_fro_steadies_its_facing_and_recovers() {
    for (period, is_watching) in [(2, false), (3, true), (4, false), (6, true)] {
        let mut stage = Stage::new(Site::field());
        let walker = stage.add(&person(), v(-30.0, 0.0), v(1.0, 0.0));
        let aim = |stage: &mut Stage, side: f64| {
            let at = stage.placing.world(stage.at(walker) + v(8.0, 3.0 * side));
            match is_watching {
                true => {
                    stage.crowd.face(stage.id(walker), foeman_crowd::Facing::Point(at)).unwrap()
                }
                false => stage.pursue(walker, stage.at(walker) + v(8.0, 3.0 * side)),
            }
        };
        stage.play(6.0, |stage| aim(stage, [1.0, -1.0][stage.ticks / period % 2]));
        let swings = crate::judge::swings(&stage.actors[walker].track[60..]);
        assert!(swings <= 10, "{swings} swings in 4 s, with a jump every {period} ticks");
        stage.play(1.5, |stage| aim(stage, 1.0));
        assert!(stage.pose(walker).facing.dot(v(8.0, 3.0).normalize()) > 0.999);
    }
}
