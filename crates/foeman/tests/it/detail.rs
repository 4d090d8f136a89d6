//! The level of detail: agents far from every player are updated less often.

use foeman::*;

use crate::kit::{Play, TICK, at};

const ARCHER: &str = "
think.every = 0.1
weapons.bow = { damage = 1, range = 30, windup = 0.3, cooldown = 1 }
behaviors.shoot = { type = 'use_weapon', weapon = 'bow', score = 1 }
behaviors.wait = { type = 'idle', score = 0.1 }
";

/// With a player 20 away, and this distance for the level of detail.
fn duel(distance: f64) -> (Play, AgentId, AgentId) {
    let (mut play, archer, hero) = Play::duel(&[], ARCHER, 20.0);
    play.world.set_level_of_detail(distance, 0.5).unwrap();
    (play, archer, hero)
}

fn thinks_in(play: &mut Play, seconds: f64) -> u64 {
    let before = play.world.counters().thinks;
    play.run(seconds);
    play.world.counters().thinks - before
}

#[test]
fn a_far_agent_thinks_once_an_interval_until_a_player_comes_near() {
    let (mut play, archer, hero) = duel(10.0);
    play.world.set_targetable(hero, false).unwrap();
    play.run(1.0);
    assert!(play.world.is_far(archer));
    assert!((19..=20).contains(&thinks_in(&mut play, 10.0)));
    play.world.teleport(hero, at(5.0, 0.0)).unwrap();
    play.run(0.7);
    assert!(!play.world.is_far(archer));
    assert!(thinks_in(&mut play, 10.0) > 70);
}

#[test]
fn an_agent_within_the_distance_plays_as_if_none_were_set() {
    let ((mut near, ..), (mut plain, ..)) = (duel(25.0), Play::duel(&[], ARCHER, 20.0));
    near.run(10.0);
    plain.run(10.0);
    assert!(plain.attacks().len() > 4);
    assert_eq!(near.events, plain.events);
}

#[test]
fn a_far_agents_blows_follow_their_wind_ups_on_time() {
    let (mut play, ..) = duel(10.0);
    play.run(12.0);
    let wind_ups = play.times(|event| matches!(event, Event::WindUp { .. }));
    let blows = play.times(|event| matches!(event, Event::Attack(_)));
    assert!(blows.len() > 4, "{blows:?}");
    assert!(wind_ups.iter().zip(&blows).all(|(start, blow)| (blow - start - 0.3).abs() < TICK));
}

#[test]
fn it_outlasts_a_save_into_another_cast_and_shows_in_why() {
    let (mut play, archer, _) = duel(10.0);
    play.run(1.0);
    let edited = crate::kit::cast(&[("foe", &ARCHER.replace("damage = 1", "damage = 2"))]);
    let (mut world, loaded) = World::from_save(&play.world.save(), edited).unwrap();
    assert!(!loaded.is_exact);
    world.keep_thoughts(1);
    (0..60).for_each(|_| world.step(TICK).unwrap());
    let words = world.why(archer).unwrap().to_string();
    assert!(words.contains("far from every player, and so was updated every 0.5 s"), "{words}");
}
