//! Bodies that are far from every player, once the game has set a level of detail.

use crate::site::{Dice, Site, v};
use crate::stage::{Stage, person};

#[test]
fn they_keep_their_limits_and_arrive() {
    for (seed, interval) in [(1, 0.3), (2, 0.5), (3, 1.0)] {
        let (mut stage, mut dice) = (Stage::new(Site::warehouse()), Dice::new(seed));
        stage.crowd.set_level_of_detail(0.0, interval).unwrap();
        let places = stage.site.scatter(&mut dice, 80, 0.5);
        for trip in places.chunks(2) {
            stage.send(&person(), trip[0], trip[1]);
        }
        stage.all_arrive_by(60.0);
    }
}

#[test]
fn they_still_take_turns_at_a_door() {
    let mut stage = Stage::new(Site::halls(4.0, 1.2));
    stage.crowd.set_level_of_detail(0.0, 1.0).unwrap();
    for nth in 0..10 {
        let at = v(8.0 + f64::from(nth / 5) * 1.5, f64::from(nth % 5) * 1.5 - 3.0);
        stage.send(&person(), at + v(4.0, 0.0), v(-at.x - 4.0, at.y));
        stage.send(&person(), v(-at.x, at.y), at + v(8.0, 0.0));
    }
    stage.all_arrive_by(45.0);
}

#[test]
fn a_body_is_far_only_while_no_player_is_within_the_distance() {
    let mut stage = Stage::new(Site::field());
    let (body, player) =
        (stage.add(&person(), v(0.0, 0.0), v(1.0, 0.0)), stage.player(v(12.0, 0.0), 0.4));
    let is_far_after = |stage: &mut Stage, seconds| {
        stage.run(seconds);
        stage.crowd.is_far(stage.id(body))
    };
    assert!(!is_far_after(&mut stage, 1.0), "nobody is far by default");
    stage.crowd.set_level_of_detail(10.0, 0.5).unwrap();
    assert!(is_far_after(&mut stage, 0.5));
    stage.report(player, v(9.0, 0.0));
    assert!((0..30).all(|_| !is_far_after(&mut stage, 0.2)));
    for (distance, interval) in [(-1.0, 0.5), (10.0, 1.5), (10.0, f64::NAN)] {
        assert!(stage.crowd.set_level_of_detail(distance, interval).is_err());
    }
    assert_eq!(stage.crowd.level_of_detail(), (10.0, 0.5));
}
