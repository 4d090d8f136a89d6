//! Sleep, wake and revive.

use foeman::*;

use crate::kit::*;

const GUNNER: &str = "stats.health = 50\nweapons.gun = { range = 8, ammo = 9, cooldown = 0.5 }\n\
    behaviors.shoot.type = 'use_weapon'";

/// A gunner that has fired, and has been wounded.
fn skirmish() -> (Play, AgentId, AgentId) {
    let (mut play, foe, hero) = Play::duel(&[], GUNNER, 6.0);
    play.until(5.0, |play| play.attacks().len() == 2);
    play.world.hurt(foe, &Hurt::new(20.0)).unwrap();
    (play, foe, hero)
}

fn health_and_ammo(play: &Play, id: AgentId) -> (f64, Option<u32>) {
    (play.world.stat(id, "health").unwrap(), play.world.ammo(id, "gun").unwrap())
}

#[test]
fn a_sleeper_does_nothing_and_wakes_as_it_was_even_after_a_load() {
    let (mut play, foe, hero) = skirmish();
    play.world.sleep(foe).unwrap();
    play.run_beside_saves(2.0);
    assert!(play.world.is_asleep(foe) && !play.world.is_alive(foe) && !play.world.is_dead(foe));
    assert_eq!((play.attacks().len(), play.world.poses().count()), (2, 1));
    assert!(matches!(play.world.hurt(foe, &Hurt::new(1.0)), Err(WorldError::Asleep)));
    assert!(play.world.set_cast(cast(&[])).is_err(), "its personality is still in use");

    play.world.load(&play.world.save()).unwrap();
    play.world.wake(foe, at(10.0, 3.0), DVec2::X).unwrap();
    assert_eq!((play.at(foe), health_and_ammo(&play, foe)), (at(10.0, 3.0), (30.0, Some(7))));
    assert!(play.knows(foe, hero).is_some());
    play.until(5.0, |play| play.attacks().len() == 3);
    play.close();
}

#[test]
fn the_dead_wake_dead_and_are_revived_whole() {
    let (mut play, foe, _) = skirmish();
    play.world.kill(foe).unwrap();
    play.world.sleep(foe).unwrap();
    play.world.wake(foe, at(1.0, 1.0), DVec2::X).unwrap();
    assert!(play.world.is_dead(foe) && !play.world.is_asleep(foe));
    play.world.revive(foe, at(2.0, 2.0), DVec2::X).unwrap();
    assert_eq!(health_and_ammo(&play, foe), (50.0, Some(9)));
    assert!(matches!(play.world.revive(foe, at(0.0, 0.0), DVec2::X), Err(WorldError::Alive)));
    play.run_beside_saves(3.0);
    assert!(play.attacks().len() > 2);
    play.close();
}

#[test]
fn a_player_who_sleeps_is_forgotten_and_one_who_is_revived_is_fought_again() {
    let (mut play, foe) = Play::solo(&[], GUNNER);
    let giant = Player::new(at(6.0, 0.0)).with_radius(0.9).with_stat("health", 80.0);
    let hero = play.world.add_player(&giant).unwrap();
    play.until(5.0, |play| !play.attacks().is_empty());
    play.world.sleep(hero).unwrap();
    play.run(1.0);
    assert!(play.knows(foe, hero).is_none());
    play.world.wake(hero, at(5.0, 0.0), DVec2::X).unwrap();
    play.world.hurt(hero, &Hurt::new(80.0)).unwrap();
    play.world.kill(hero).unwrap();
    play.run_beside_saves(1.0);
    play.world.revive(hero, at(4.0, 0.0), DVec2::X).unwrap();
    assert_eq!(play.world.body(hero).unwrap().radius, 0.9);
    assert_eq!(play.world.stat(hero, "health").unwrap(), 80.0);
    play.until(5.0, |play| play.attacks().len() == 2);
}

#[test]
fn a_director_does_not_clear_away_one_of_its_dead_that_has_been_revived() {
    let mut play = Play::of(&[], &[("foe", GUNNER)]);
    let file = "spawn_points = [[30, 0]]\nwaves = [{ spawn.foe = 1 }]\nspawning.remove_after = 1";
    let director = Director::from_text("hall", file, play.world.cast(), &Markers::default());
    play.world.add_director(&director.unwrap()).unwrap();
    let hero = play.player(-20.0, 0.0);
    play.until(20.0, |play| play.world.agents().count() == 2);
    let foe = play.world.agents().find(|&it| it != hero).unwrap();
    play.world.kill(foe).unwrap();
    play.run(0.5);
    play.world.revive(foe, at(0.0, 0.0), DVec2::X).unwrap();
    play.run_beside_saves(3.0);
    assert!(play.world.is_alive(foe));
}

#[test]
fn any_run_of_sleeps_deaths_and_returns_leaves_a_world_that_saves_exactly() {
    for seed in 0..6 {
        let (mut play, mut rng) = (Play::of(&[], &[("foe", GUNNER)]), foeman_base::Rng::new(seed));
        let mut all = Vec::from_iter((0..5).map(|nth| play.spawn("foe", 0.0, f64::from(nth))));
        all.push(play.player(5.0, 0.0));
        for _ in 0..40 {
            let (id, to) = (all[rng.index(6)], at(8.0 * rng.share(), 8.0 * rng.share()));
            let (was_alive, world) = (play.world.is_alive(id), &mut play.world);
            match rng.index(4) {
                0 => world.sleep(id).unwrap(),
                1 => world.wake(id, to, DVec2::X).unwrap(),
                2 => assert_eq!(world.kill(id).is_ok(), was_alive),
                _ => assert_eq!(world.revive(id, to, DVec2::X).is_ok(), !was_alive),
            }
            assert_eq!(world.is_alive(id), !world.is_asleep(id) && !world.is_dead(id));

            play.run_beside_saves(0.3);
        }
        play.close();
    }
}
