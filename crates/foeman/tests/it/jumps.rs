//! Jumps, drops and vaults that are found from a 3D level.

use foeman::nav::Obstacle;
use foeman::*;

use crate::kit::*;

const JUMPER: &str = "jump = { height = 1.2, speed = 5, drop = 3, gravity = 20 }";
const NEAR_ROOF: [f64; 6] = [0.0, -1.0, 0.0, 10.0, 0.0, 10.0];

fn on(boxes: &[[f64; 6]], seed: u64) -> Play {
    let files = [("jumper", JUMPER), ("walker", ""), ("drone", "flight.altitude = 2")];
    Play::untuned(blocks(boxes), &files, seed)
}

fn far_roof(gap: f64, top: f64) -> [f64; 6] {
    [10.0 + gap, top - 9.0, 0.0, 20.0 + gap, top, 10.0]
}

#[test]
fn a_body_takes_the_jumps_that_it_can_and_stays_on_safe_ground_otherwise() {
    use OrderOutcome::{Arrived, Partial};
    for (who, gap, top, outcome) in [
        ("jumper", 2.0, 0.0, Arrived),
        ("jumper", 0.0, 1.1, Arrived),
        ("jumper", 1.0, -2.8, Arrived),
        ("jumper", 4.5, 0.0, Partial),
        ("jumper", 0.0, 1.3, Partial),
        ("jumper", 1.0, -3.3, Partial),
        ("walker", 1.0, 0.0, Partial),
        ("drone", 6.0, 0.0, Arrived),
    ] {
        let mut play = on(&[NEAR_ROOF, far_roof(gap, top)], 1);
        let it = play.put(who, [2.0, 0.0, 5.0]);
        assert_eq!(play.send(it, [18.0, top, 5.0]), outcome, "{who} {gap} {top}");
        assert!(outcome == Arrived || play.at(it).x < 10.0 && play.at(it).y == 0.0);
        play.close();
    }
}

#[test]
fn a_vault_is_a_parabola_that_clears_the_wall() {
    let mut play = on(&[NEAR_ROOF, [4.9, 0.0, 0.0, 5.1, 0.8, 10.0]], 1);
    let it = play.put("jumper", [2.0, 0.0, 5.0]);
    play.world.order(it, Trip::to(at(8.0, 5.0))).unwrap();
    let mut arc = Vec::new();
    play.run_with(4.0, |play| arc.extend(Some(play.at(it)).filter(|at| at.y > 0.0)));
    assert_eq!(
        (play.leaps(), play.outcomes()),
        (vec![LinkKind::Jump], vec![OrderOutcome::Arrived])
    );
    // In the air a body is a capsule, as in a physics engine.
    let foot = |at: &DVec3| DVec2::new((at.x - 5.0).abs() - 0.1, at.y + 0.4 - 0.8).max(DVec2::ZERO);
    assert!(arc.len() > 10 && arc.iter().all(|at| foot(at).length() > 0.38), "{arc:?}");
    for [a, b, c] in arc.array_windows() {
        assert!(((*a + *c - 2.0 * *b) / (TICK * TICK)).distance(DVec3::NEG_Y * 20.0) < 1e-6);
    }
}

#[test]
fn a_long_trip_over_many_roofs_is_nearly_straight() {
    let roof = |nth| [12.0 * f64::from(nth), -1.0, 0.0, 12.0 * f64::from(nth) + 10.0, 0.0, 30.0];
    let play = on(&Vec::from_iter((0..20).map(roof)), 1);
    let (mut level, mut path) = (play.world.level().clone(), nav::Path::default());
    let body = play.world.cast().personality("jumper").unwrap().body();
    level.prepare(body.size()).unwrap();
    for z in [2.0, 9.0, 15.0, 27.0] {
        body.find_path(&level, at(1.0, z), at(237.0, 30.0 - z), &mut path).unwrap();
        assert_eq!(path.status, nav::PathStatus::Complete);
        assert!(path.length() < 1.06 * at(236.0, 30.0 - 2.0 * z).length(), "{}", path.length());
    }
}

#[test]
fn jumps_come_and_go_with_what_stands_on_the_landing() {
    let mut play = on(&[NEAR_ROOF, far_roof(2.0, 0.0)], 1);
    let it = play.put("jumper", [2.0, 0.0, 5.0]);
    let hoarding = Obstacle::block(at(13.5, 5.0), DVec3::new(3.0, 4.0, 12.0));
    let id = play.world.level_mut().add_obstacle(&hoarding).unwrap();
    assert_eq!(play.send(it, [20.0, 0.0, 5.0]), OrderOutcome::Partial);
    play.world.level_mut().remove_obstacle(id).unwrap();
    assert_eq!(play.send(it, [20.0, 0.0, 5.0]), OrderOutcome::Arrived);
}

#[test]
fn two_crowds_take_turns_at_an_edge_with_room_for_one_jump() {
    for (seed, top) in [(1, 0.0), (2, 1.0), (3, -0.6)] {
        let piers = [[10.0, -1.0, 4.0, 13.0, 0.0, 6.0], [14.5, -9.0, 4.0, 17.0, top, 6.0]];
        let mut play = on(&[NEAR_ROOF, piers[0], piers[1], far_roof(7.0, top)], seed);
        for z in [2.0, 4.0, 6.0, 8.0] {
            for [from, to] in [[[5.0, 0.0, z], [25.0, top, z]], [[22.0, top, z], [2.0, 0.0, z]]] {
                let it = play.put("jumper", from);
                play.world.order(it, Trip::to(to.into())).unwrap();
            }
        }
        play.until(60.0, |play| play.outcomes().len() == 8);
        assert_eq!(play.outcomes(), [OrderOutcome::Arrived; 8]);
    }
}

#[test]
fn two_crowds_swap_over_a_gap_and_spread_along_it() {
    for seed in 1..=3 {
        let mut play = on(&[NEAR_ROOF, far_roof(2.0, 0.0)], seed);
        for nth in 0..16 {
            let (x, z) = (2.0 + 1.5 * f64::from(nth / 4 % 2), 2.0 + 2.0 * f64::from(nth % 4));
            let [from, to] = if nth < 8 { [x, 20.0 - x] } else { [22.0 - x, 2.0 + x] };
            let it = play.put("jumper", [from, 0.0, z]);
            play.world.order(it, Trip::to(at(to, z))).unwrap();
        }
        play.run_beside_saves(4.0);
        play.until(25.0, |play| play.outcomes().len() == 16);
        assert_eq!(play.outcomes(), [OrderOutcome::Arrived; 16]);
        let starts = play.pick(|it| match it {
            Event::LinkStarted { from, .. } => Some(from.z),
            _ => None,
        });
        assert!(starts.iter().any(|&z| z < 3.5) && starts.iter().any(|&z| z > 6.5), "{starts:?}");
    }
}
