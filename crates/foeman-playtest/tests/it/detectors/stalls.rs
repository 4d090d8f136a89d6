use libm::sin;

use super::{Scene, walk};

const BLOCK: [f64; 4] = [5.0, -3.0, 6.0, 3.0];
const EAST: [f64; 2] = [14.0, 0.0];

#[test]
fn walking_on_against_a_wall_is_moonwalking() {
    let wobbling = |t| (walk(t, 4.6), 0.02 * sin(7.0 * t), 0.0, "walk");
    let finding = Scene::sent(EAST, &wobbling).with_walls(&[BLOCK]).shows("moonwalking");
    assert!((2.0..3.0).contains(&finding.from) && finding.to > 29.0, "{finding}");
    assert!((finding.at.x - 4.6).abs() < 0.01 && finding.agent == "a0", "{finding}");

    Scene::sent(EAST, &|t| (walk(t, 4.8), 0.0, 30.0, "walk"))
        .with_walls(&[BLOCK])
        .shows("moonwalking");
    Scene::sent(EAST, &wobbling).with_walls(&[[5.0, -41.0, 6.0, 41.0]]).shows("moonwalking");
    Scene::default().and(None, &wobbling).with_walls(&[BLOCK]).shows("moonwalking");
}

#[test]
fn resting_at_a_wall_or_walking_along_one_is_not() {
    let stops = |t| (walk(t, 4.6), 0.0, 0.0, "walk");
    Scene::sent([4.6, 0.0], &stops).with_walls(&[BLOCK]).is_clean();
    Scene::sent(EAST, &stops).with_walls(&[[5.0, -41.0, 6.0, 41.0]]).is_clean();
    Scene::sent([4.6, 3.0], &|t| (4.6, 0.2 * t - 3.0, 0.0, "sidle"))
        .with_walls(&[BLOCK])
        .is_clean();
}

#[test]
fn standing_with_a_goal_and_a_clear_way_is_doing_nothing() {
    Scene::sent(EAST, &|_| (0.0, 0.0, 0.0, "")).shows("doing_nothing");
    let dozes = |t: f64| (walk(t, 6.0) + walk(t - 13.0, 8.0), 0.0, 0.0, "walk");
    let finding = Scene::sent(EAST, &dozes).shows("doing_nothing");
    assert!((finding.from - 3.0).abs() < 0.7 && (finding.to - 13.0).abs() < 0.7, "{finding}");
}

#[test]
fn others_going_by_in_the_open_are_no_excuse() {
    let passer = |t: f64| (0.45 * t, 2.0, 0.0, "walk");
    Scene::sent(EAST, &|_| (5.0, 0.0, 0.0, ""))
        .and(Some([14.0, 2.0]), &passer)
        .shows("doing_nothing");
}

#[test]
fn a_creep_a_pause_and_a_way_that_first_leads_off_are_not() {
    Scene::sent(EAST, &|t| (0.1 * t, 0.0, 0.0, "creep")).is_clean();
    Scene::sent(EAST, &|t| (walk(t, 6.0) + walk(t - 6.0, 8.0), 0.0, 0.0, "walk")).is_clean();
    Scene::sent(EAST, &|t| (-0.5 * t, 0.0, 180.0, "walk")).is_clean();
    Scene::default().and(None, &|_| (0.0, 0.0, 0.0, "")).is_clean();
}

#[test]
fn two_that_meet_in_a_corridor_are_one_deadlock() {
    for (reach, jiggle) in [(4.6, 0.0), (4.55, 0.05), (0.5, 0.0)] {
        let east = |t| (walk(t, reach) + jiggle * sin(20.0 * t), 0.0, 0.0, "walk");
        let west = |t| (10.0 - walk(t, reach), jiggle * sin(9.0 * t), 180.0, "walk");
        let finding = Scene::sent(EAST, &east)
            .and(Some([-4.0, 0.0]), &west)
            .with_corridor()
            .shows("deadlock");
        assert_eq!(finding.others.len(), 1, "{finding}");
    }
}

#[test]
fn those_who_queue_behind_a_deadlock_are_part_of_it() {
    let scene = Scene::sent(EAST, &|t| (walk(t, 4.6), 0.0, 0.0, "walk"))
        .and(Some([15.0, 0.0]), &|t| (walk(t, 4.6) - 1.0, 0.0, 0.0, "walk"))
        .and(Some([-4.0, 0.0]), &|t| (10.0 - walk(t, 4.6), 0.0, 180.0, "walk"));
    assert_eq!(scene.with_corridor().shows("deadlock").others.len(), 2);
}

/// Forward to `reach`, and then three metres back and forward again, over and over.
fn dithering(time: f64, reach: f64) -> f64 {
    walk(time, reach) - 1.5 * (1.0 - libm::cos(1.3 * (time - reach / 2.0).max(0.0)))
}

#[test]
fn two_that_keep_backing_out_for_each_other_are_a_deadlock_too() {
    let east = |t| (dithering(t, 4.5), 0.0, 0.0, "walk");
    let west = |t| (10.0 - dithering(t, 4.5), 0.0, 180.0, "walk");
    Scene::sent(EAST, &east).and(Some([-4.0, 0.0]), &west).with_corridor().shows("deadlock");
    Scene::sent(EAST, &east).with_corridor().shows("flip_flop");
}

#[test]
fn a_jam_that_drifts_a_little_is_still_one() {
    let east = |t| (dithering(t, 3.5) + 0.08 * t, 0.0, 0.0, "walk");
    let west = |t| (10.0 - dithering(t, 5.5) + 0.08 * t, 0.0, 180.0, "walk");
    Scene::sent(EAST, &east).and(Some([-4.0, 0.0]), &west).with_corridor().shows("deadlock");
}

#[test]
fn pacing_while_others_get_through_or_a_player_blocks_the_way_is_not() {
    let pacing = |t| (dithering(t, 1.0), 3.0, 0.0, "walk");
    let slow = |t: f64| (9.0 - 0.2 * t, 0.0, 180.0, "walk");
    Scene::sent(EAST, &pacing).and(Some([-4.0, 0.0]), &slow).with_corridor().is_clean();
    let plug = |_| (5.0, 0.0, 0.0, "");
    Scene { player: Some(&plug), ..Scene::sent(EAST, &pacing).with_corridor() }.is_clean();
}

#[test]
fn an_idler_that_plugs_the_way_is_a_deadlock_and_a_player_is_not() {
    let (held, plug) = (|t| (walk(t, 4.2), 0.0, 0.0, "walk"), |_| (5.0, 0.0, 90.0, "idle"));
    Scene::sent(EAST, &held).and(None, &plug).with_corridor().shows("deadlock");
    Scene { player: Some(&plug), ..Scene::sent(EAST, &held).with_corridor() }.is_clean();
}

#[test]
fn waiting_for_a_turn_at_a_corridor_is_no_finding() {
    let slow = |t: f64| (9.0 - 0.4 * t.min(25.0), 0.0, 180.0, "walk");
    let waiter = |t: f64| (walk(t - 26.0, 9.0), 2.0 - walk(t - 25.0, 2.0), 0.0, "walk");
    let second = |t: f64| (walk(t - 27.0, 9.0) - 1.2, 3.0 - walk(t - 25.5, 3.0), 0.0, "walk");
    let scene =
        Scene::sent([-1.0, 0.0], &slow).and(Some(EAST), &waiter).and(Some([15.0, 0.0]), &second);
    scene.with_corridor().is_clean();
}

#[test]
fn only_the_head_of_a_queue_is_at_fault() {
    let scene = Scene::sent(EAST, &|t| (walk(t, 4.0), 0.0, 0.0, "walk"))
        .and(Some([16.0, 0.0]), &|t| (walk(t, 5.0), 0.0, 0.0, "walk"));
    assert_eq!(scene.with_corridor().shows("doing_nothing").agent, "a1");
}

#[test]
fn standing_behind_those_who_got_there_first_is_no_finding() {
    Scene::sent(EAST, &|t| (walk(t, 14.0), 0.0, 0.0, "walk"))
        .and(Some(EAST), &|t| (walk(t, 14.0) - 0.9, 0.0, 0.0, "walk"))
        .and(Some(EAST), &|t| (walk(t, 14.0) - 1.8, 0.0, 0.0, "walk"))
        .is_clean();
}
