//! Attacks that can be read and dodged.

use foeman::*;
use proptest::prelude::*;

use crate::kit::*;

fn striker(weapon: &str) -> String {
    format!(
        "weapons.blade = {{ windup = 1, cooldown = 30, {weapon} }}\nbehaviors.strike.type = 'use_weapon'"
    )
}

fn until_wind_up(play: &mut Play) -> Telegraph {
    let shapes = |play: &Play| {
        play.pick(|it| if let Event::WindUp { shape, .. } = it { Some(*shape) } else { None })
    };
    play.until(6.0, |play| !shapes(play).is_empty());
    shapes(play)[0]
}

fn swings(play: &Play) -> Vec<bool> {
    play.pick(|it| if let Event::Swing { missed, .. } = it { Some(*missed) } else { None })
}

#[test]
fn a_step_aside_dodges_a_blow_that_has_committed_and_no_other() {
    for (keys, is_dodged) in [("track_until = 0.3", true), ("track_until = 1", false)] {
        let (mut play, foe, hero) =
            Play::duel(&[], &striker(&format!("range = 3, cone = 40, {keys}")), 2.0);
        until_wind_up(&mut play);
        play.run(0.4);
        let (place, facing) = (play.at(foe), play.world.body(foe).unwrap().facing);
        play.run_with(0.4, |play| play.walk(hero, -2.0, 4.0));
        let has_turned = play.world.body(foe).unwrap().facing.dot(facing) < 0.99;
        assert!(has_turned != is_dodged && (!is_dodged || play.at(foe).distance(place) < 0.1));
        play.run(0.5);
        assert_eq!(
            (swings(&play), play.attacks().len()),
            (vec![is_dodged], usize::from(!is_dodged))
        );
        play.close();
    }
}

#[test]
fn a_lunge_outruns_its_walk_and_is_stopped_by_a_wall_or_a_body() {
    let foe = striker("range = 1.5, lunge = 6, track_until = 0.6");
    for (wall, dodges, reached) in
        [(20.0, true, 5.5..6.5), (5.0, true, 4.0..4.7), (20.0, false, 2.5..3.3)]
    {
        let (mut play, foe, hero) = Play::duel(
            &[[wall, -5.0, wall + 1.0, 5.0]],
            &format!("{foe}\nmovement.forward = 0.1"),
            4.0,
        );
        play.until(6.0, |play| play.count(|it| matches!(it, Event::Committed { .. })) > 0);
        if dodges {
            play.world.teleport(hero, at(4.0, 8.0)).unwrap();
        }
        play.run(1.0);
        assert!(reached.contains(&play.at(foe).x), "{}", play.at(foe));
        assert_eq!(swings(&play), [dodges]);
    }
}

#[test]
fn a_body_that_the_game_moves_is_asked_to_lunge() {
    let foe = striker("range = 1.5, lunge = 6, track_until = 0.6") + "\nmovement.forward = 0.1";
    let (mut play, foe, _) = Play::duel(&[], &foe, 6.5);
    play.world.set_game_moves_it(foe, true).unwrap();
    play.run_with(3.0, |play| {
        let body = play.world.body(foe).unwrap();
        play.world.report(foe, body.at + body.wanted_velocity * TICK).unwrap();
    });
    assert!((5.5..6.3).contains(&play.at(foe).x) && swings(&play) == [false], "{}", play.at(foe));
}

#[test]
fn walls_shield_from_a_nova_and_its_own_side_is_spared() {
    let foe = striker("range = 6, hits = 'around'");
    let mut play = Play::of(&[[-3.0, -2.0, -2.0, 2.0]], &[("foe", &foe), ("post", "")]);
    play.spawn("foe", 0.0, 0.0);
    play.spawn("post", 0.0, -2.0);
    let [near, beside, _shielded, _far] =
        [(3.0, 0.0), (0.0, 5.0), (-4.0, 0.0), (0.0, 12.0)].map(|(x, z)| play.player(x, z));
    play.run(3.0);
    assert_eq!(Vec::from_iter(play.attacks().iter().map(|it| it.target)), [near, beside]);
    assert_eq!(swings(&play), [false]);
}

#[test]
fn allies_are_out_of_a_shape_when_the_blow_falls() {
    for shape in ["hits = 'around'", "hits = 'arc', cone = 160", "hits = 'line', width = 3"] {
        let foe = striker(&format!("range = 4, track_until = 0.2, {shape}"))
            .replace("windup = 1,", "windup = 1.8,");
        let mut play = Play::of(&[], &[("foe", &foe), ("mate", "behaviors.rest.type = 'idle'")]);
        let (foe, mate, _) =
            (play.spawn("foe", 0.0, 0.0), play.spawn("mate", 2.0, 1.0), play.player(3.0, 0.0));
        assert!(until_wind_up(&mut play).margin(play.at(mate)) < 0.0);
        play.run(1.7);
        assert!(play.world.telegraph(foe).unwrap().margin(play.at(mate)) > 0.0, "{shape}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_blow_meets_those_who_are_in_the_shape_that_it_showed(
        hits in prop::sample::select(vec!["arc", "line", "around"]),
        (cone, width) in (20.0..300.0f64, 0.5..4.0f64),
        places in prop::collection::vec((-6.0..6.0f64, -6.0..6.0f64), 12),
    ) {
        let keys = format!("range = 5, track_until = 0.2, hits = '{hits}', cone = {cone}, width = {width}");
        let (mut play, foe, hero) = Play::duel(&[], &striker(&keys), 3.0);
        until_wind_up(&mut play);
        play.run(0.9);
        let shape = play.world.telegraph(foe).unwrap();
        let is_plain = |&(x, z): &(f64, f64)| shape.margin(at(x, z)).abs() > 0.1 && at(x, z).distance(shape.at) > 1.0;
        let others: Vec<_> = places.into_iter().filter(is_plain).map(|(x, z)| play.player(x, z)).collect();
        let inside: Vec<_> = [hero].into_iter().chain(others).filter(|&it| shape.margin(play.at(it)) < 0.0).collect();
        play.run(0.3);
        prop_assert_eq!(Vec::from_iter(play.attacks().iter().map(|it| it.target)), inside);
    }
}
