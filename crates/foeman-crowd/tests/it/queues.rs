//! Crowds that pass choke points near their physical limit, and stay solid under pressure.

use foeman_crowd::{Status, Steering};
use foeman_nav::DVec2;

use crate::chokes::swap;
use crate::site::{HOME, PLACINGS, Site, v};
use crate::stage::{Stage, person};

/// The times at which some actors first pass a line across the passage, in order.
fn passing_times(stage: &Stage, actors: impl Iterator<Item = usize>, x: f64) -> Vec<f64> {
    let time = |actor: usize| {
        let track = &stage.actors[actor].track;
        let has_passed = |at: DVec2| (at.x > x) != (track[0].at.x > x);
        track.iter().position(|pose| has_passed(pose.at)).unwrap() as f64 / stage.rate
    };
    let mut times: Vec<_> = actors.map(time).collect();
    times.sort_by(f64::total_cmp);
    times
}

#[test]
fn a_crowd_files_through_a_door_at_three_a_second_without_touching() {
    for placing in PLACINGS {
        let mut stage = Stage::placed(Site::halls(6.0, 1.2), placing, 30.0);
        for i in 0..40 {
            let start = v(-6.0 - 1.5 * f64::from(i / 8), 1.5 * f64::from(i % 8) - 5.25);
            stage.send(&person(), start, v(30.0 + start.x, start.y));
        }
        assert!(stage.all_arrive_by(24.0).overlap < 0.03);
        let times = passing_times(&stage, 0..40, 3.0);
        assert!(times[39] - times[0] < 13.0, "{times:.1?}");
    }
}

#[test]
fn fifty_and_fifty_swap_through_a_door_of_one_lane() {
    for placing in PLACINGS {
        swap(50, 6.0, 1.2, placing, 30.0).all_arrive_by(48.0);
    }
}

#[test]
fn a_long_queue_waits_beside_the_mouth_and_not_in_front_of_it() {
    let mut stage = swap(30, 6.0, 1.2, HOME, 30.0);
    stage.run(7.0);
    let first = |side: usize| {
        stage
            .actors
            .iter()
            .skip(side)
            .step_by(2)
            .any(|it| (it.track.last().unwrap().at.x > 3.0) == (side == 0))
    };
    let waiting_side = usize::from(first(0));
    let mouth = v(6.0 * waiting_side as f64, 0.0);
    for pose in (waiting_side..60).step_by(2).map(|actor| stage.pose(actor)) {
        let offset = (pose.at - mouth).abs();
        assert!(
            matches!(pose.status, Status::Waiting { .. } | Status::Yielding { .. }),
            "{pose:?}"
        );
        assert!(offset.y > 1.0 && offset.y > 0.25 * offset.x, "{pose:?}");
    }
}

#[test]
fn two_armies_pass_in_a_long_corridor_of_two_lanes() {
    for (placing, width) in PLACINGS.into_iter().zip([2.0, 2.0, 3.0]) {
        let mut stage = swap(70, 30.0, width, placing, 30.0);
        stage.all_arrive_by(85.0);
        let [east, west] = [0, 1].map(|side| passing_times(&stage, (side..140).step_by(2), 15.0));
        assert!(east[10] < west[59] && west[10] < east[59], "they did not pass at the same time");
    }
}

#[test]
fn a_horde_that_a_player_walks_back_through_stays_solid() {
    for rate in [10.0, 30.0] {
        let mut stage = Stage::placed(Site::halls(1.0, 2.0), HOME, rate);
        for i in 0..120 {
            stage.add(&person(), v(-16.0 + f64::from(i / 12), f64::from(i % 12) - 5.5), DVec2::X);
        }
        let player = stage.player(v(-3.0, 0.0), 0.4);
        stage.play(20.0, |stage| {
            // Through the door, and back into those who follow.
            let at = v(9.0 - (3.0 * stage.now() % 24.0 - 12.0).abs(), 0.0);
            stage.report(player, at);
            let (at, velocity) = (HOME.world(at), Default::default());
            (0..120).for_each(|i| stage.steer(i, Steering::Pursue { at, velocity, within: 1.4 }));
        });
        stage.actors.pop();
        let overlap = stage.verdict_from(0.0).overlap;
        assert!((0.01..0.1).contains(&overlap), "{overlap} at {rate} ticks a second");
    }
}
