use libm::{exp, sin};

use super::{Scene, direction, walk};

const GOAL: [f64; 2] = [10.0, 0.0];

#[test]
fn turning_more_than_half_a_circle_to_set_off_is_a_long_turn() {
    for (degrees, rate) in [(270.0_f64, 180.0), (-205.0, 400.0), (330.0, 110.0)] {
        let seconds = degrees.abs() / rate;
        let script = |t: f64| {
            (walk(t - seconds, 10.0), 0.0, degrees * ((t / seconds).min(1.0) - 1.0), "walk")
        };
        let finding = Scene::sent(GOAL, &script).shows("long_turn");
        assert!(finding.evidence.contains(&format!("turns {}", degrees.abs())), "{finding}");
    }
}

/// Three quarters of a circle about the origin, and then along +X.
fn hook(time: f64) -> (f64, f64, f64, &'static str) {
    let heading = (90.0 + 120.0 * time).min(360.0);
    let at = direction(heading - 90.0);
    (at.x + walk(time - 2.25, 10.0), at.y, heading, "walk")
}

#[test]
fn so_is_running_the_long_way_round_unless_a_wall_calls_for_it() {
    Scene::sent([10.0, -1.0], &hook).shows("long_turn");
    let walls = [[-0.3, -0.3, 0.3, 0.3], [0.0, -0.55, 12.0, -0.45]];
    Scene::sent([10.0, -1.0], &hook).with_walls(&walls).is_clean();
}

#[test]
fn without_an_order_a_long_turn_is_one_only_on_the_spot_and_towards_somebody() {
    Scene::default().and(None, &hook).is_clean();
    let turning = |t: f64| (0.0, 0.0, 270.0 * ((t - 1.0).clamp(0.0, 1.0) - 1.0), "aim");
    Scene::default().and(None, &turning).is_clean();
    let player = |_| (6.0, 0.0, 180.0, "");
    Scene { player: Some(&player), ..Scene::default() }.and(None, &turning).shows("long_turn");
}

#[test]
fn an_about_turn_looking_round_and_following_a_player_are_not() {
    Scene::sent(GOAL, &|t| (walk(t - 1.0, 10.0), 0.0, 179.0 * (t.min(1.0) - 1.0), "walk"))
        .is_clean();
    Scene::default().and(None, &|t| (0.0, 0.0, 40.0 * t, "scan")).is_clean();
    let circling = |t: f64| (3.0 * direction(170.0 * t).x, 3.0 * direction(170.0 * t).y, 0.0, "");
    Scene { player: Some(&circling), ..Scene::default() }
        .and(None, &|t| (0.0, 0.0, 170.0 * t, "aim"))
        .is_clean();
}

#[test]
fn one_that_is_hemmed_in_may_turn_any_way_and_one_with_room_may_not() {
    let turning = |t: f64| (walk(t - 0.5, 10.0), 0.0, 210.0 * ((2.0 * t).min(1.0) - 1.0), "walk");
    Scene::sent(GOAL, &turning).and(None, &|_| (0.0, 0.85, 0.0, "")).is_clean();
    Scene::sent(GOAL, &turning).and(None, &|_| (0.0, 1.5, 0.0, "")).shows("long_turn");
}

#[test]
fn running_past_the_goal_and_back_is_an_overshoot() {
    let swaying = |t: f64| (walk(t, 10.0) + 0.6 * sin(3.0 * (t - 5.0).max(0.0)), 0.0, 0.0, "walk");
    assert!(Scene::sent(GOAL, &swaying).shows("overshoot").to > 28.0);
    let once = |t| (walk(t, 11.5) - walk(t - 6.0, 1.5), 0.0, 0.0, "walk");
    Scene::sent(GOAL, &once).shows("overshoot");
    let shuffling =
        |t: f64| (walk(t, 10.0) + 0.18 * sin(4.0 * (t - 5.0).max(0.0)), 0.0, 0.0, "walk");
    Scene::sent(GOAL, &shuffling).shows("overshoot");
}

#[test]
fn so_are_orbiting_and_spinning() {
    let orbit = |t: f64| {
        let heading = 115.0 * (t - 5.0).max(0.0);
        let round = direction(heading - 90.0);
        (walk(t, 10.0) + round.x, round.y, heading, "walk")
    };
    Scene::sent(GOAL, &orbit).shows("overshoot");
    let spin = |t: f64| (walk(t, 10.0), 0.0, 300.0 * (t - 5.0).max(0.0), "walk");
    assert!(Scene::sent(GOAL, &spin).shows("overshoot").evidence.contains("spins"));
}

#[test]
fn settling_making_way_and_walking_on_are_not() {
    let settles =
        |t: f64| (walk(t, 10.0) + 0.08 * exp(5.0 - t.max(5.0)) * sin(9.0 * t), 0.0, 0.0, "walk");
    Scene::sent(GOAL, &settles).is_clean();
    let steps_aside = |t| (walk(t, 10.0), walk(t - 9.0, 1.5) - walk(t - 12.0, 1.5), 0.0, "walk");
    Scene::sent(GOAL, &steps_aside).is_clean();
    Scene::sent(GOAL, &|t| (walk(t, 25.0), 0.0, 0.0, "walk")).is_clean();
}
