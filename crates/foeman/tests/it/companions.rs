//! Walking with a player.

use foeman::*;

use crate::kit::*;

fn party(
    walls: &[[f64; 4]],
    keys: &str,
    (x, z): (f64, f64),
    seed: u64,
) -> (Play, AgentId, AgentId) {
    let mate = format!(
        "team = 'players'\nmovement.forward = 5\nbehaviors.walk = {{ type = 'accompany', {keys} }}"
    )
    .replace(",  }", " }");
    let mut play = Play::untuned(field(walls), &[("mate", &mate)], seed);
    let (mate, hero) = (play.spawn("mate", x, z), play.player(0.0, 0.0));
    (play, mate, hero)
}

#[test]
fn it_keeps_the_place_that_it_is_given_and_then_stands_still() {
    for (place, along) in [("beside", -1.0..1.0), ("ahead", 1.2..3.0), ("behind", -3.5..-1.2)] {
        let (mut play, mate, hero) = party(&[], &format!("place = '{place}'"), (-3.0, 1.0), 1);
        play.run_with(8.0, |play| play.walk(hero, 3.0, 0.0));
        let offset = play.at(mate) - play.at(hero);
        assert!(along.contains(&offset.x) && offset.length() < 3.5, "{place}: {offset}");
        play.run(3.0);
        let rest = play.at(mate);
        play.run(10.0);
        assert!(play.at(mate).distance(rest) < 0.05, "{place}");
    }
}

#[test]
fn it_steps_out_of_the_players_way_before_it_is_touched_and_out_of_its_line_of_fire() {
    for seed in 0..6 {
        let (mut play, mate, hero) = party(&[], "", (3.0, 3.0), seed);
        play.run(3.0);
        for _ in 0..4 {
            let way = (play.at(mate) - play.at(hero)).normalize() * 3.0;
            play.run_with(1.5, |play| {
                play.walk(hero, way.x, way.z);
                assert!(play.gap(mate, hero) > 0.8, "seed {seed}");
            });
            play.run(2.0);
        }
        let aim = (play.at(mate) - play.at(hero)).normalize();
        play.world.report_facing(hero, DVec2::new(aim.x, aim.z)).unwrap();
        play.run(2.0);
        assert!((play.at(mate) - play.at(hero)).normalize().dot(aim) < 0.9);
    }
}

#[test]
fn it_does_not_rest_in_a_doorway() {
    let walls = [[2.0, -51.0, 3.0, -0.7], [2.0, 0.7, 3.0, 51.0]];
    for seed in 0..4 {
        let (mut play, mate, hero) = party(&walls, "", (2.5, 0.0), seed);
        play.world.report_facing(hero, DVec2::NEG_X).unwrap();
        play.run(5.0);
        assert!(play.at(mate).distance(at(2.5, 0.0)) > 1.5, "{}", play.at(mate));
    }
}

#[test]
fn one_that_is_left_behind_or_cut_off_catches_up_where_the_player_is_not_looking() {
    for (walls, start) in [(&[][..], -45.0), (&[[-9.0, -51.0, -8.0, 51.0]], -12.0)] {
        let (mut play, mate, hero) = party(walls, "", (start, 0.0), 1);
        play.until(6.0, |play| play.count(|it| matches!(it, Event::Relocated { .. })) == 1);
        assert!(play.gap(mate, hero) < 7.0 && play.at(mate).x < 0.0);
    }
    let (mut play, _, hero) = party(&[], "", (45.0, 0.0), 1);
    play.world.report_facing(hero, DVec2::X).unwrap();
    play.run(12.0);
    assert_eq!(play.count(|it| matches!(it, Event::Relocated { .. })), 0);
}
