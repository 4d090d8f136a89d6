//! Changing personalities while they play.

use foeman::*;

use crate::kit::*;

const ARCHER: &str = "stats = { rage = 1, luck = 1 }\nweapons.bow = { range = 20, ammo = 20 }\n\
    behaviors.shoot = { type = 'use_weapon', range = 6, range_variability = 0, score = 'target.health' }";

#[test]
fn an_edit_applies_at_once_and_resets_nothing() {
    let (mut play, foe, hero) = Play::duel(&[], ARCHER, 6.0);
    play.run(4.0);
    play.world.hurt(foe, &Hurt::new(50.0)).unwrap();
    play.world.set_stat(foe, "rage", 7.0).unwrap();
    let edited = "stats = { health = 200, agility = 3, rage = 2, luck = 2 }\nweapons.axe = {}\n\
        weapons.bow = { range = 20, ammo = 30, damage = 9 }\nbehaviors.aaa.score = 'target.agility'\n\
        behaviors.shoot = { type = 'use_weapon', weapon = 'bow', range = 12, range_variability = 0, score = 'target.health' }";
    play.world.set_cast(cast(&[("ape", ""), ("foe", edited)])).unwrap();
    let stats =
        ["health", "agility", "rage", "luck"].map(|stat| play.world.stat(foe, stat).unwrap());
    assert_eq!(stats, [100.0, 3.0, 7.0, 2.0]);
    assert_eq!(play.world.ammo(foe, "bow").unwrap(), Some(30 - play.attacks().len() as u32));
    play.run(8.0);
    assert_eq!(play.starts(foe), ["shoot"]);
    assert!(play.gap(foe, hero) > 10.0 && play.attacks().last().unwrap().damage == 9.0);
    assert_eq!(
        play.count(|event| matches!(event, Event::Noticed { .. } | Event::AttackRefused { .. })),
        1
    );
}

#[test]
fn a_mind_can_be_edited_away_and_back() {
    let (mut play, foe, _) = Play::duel(&[], ARCHER, 6.0);
    play.until(1.0, |play| play.count(|event| matches!(event, Event::WindUp { .. })) == 1);
    play.world.set_cast(cast(&[("foe", "")])).unwrap();
    play.run(2.0);
    assert_eq!(
        (play.doing(foe), play.endings("shoot"), play.attacks().len()),
        ("", vec![Ending::Edited], 0)
    );
    play.world.set_cast(cast(&[("foe", ARCHER)])).unwrap();
    play.until(2.0, |play| !play.attacks().is_empty());
    play.close();
}

#[test]
fn an_order_goes_on_with_the_new_body() {
    let (mut play, foe) = Play::solo(&[], "movement.forward = 1");
    play.world.order(foe, Trip::to(at(30.0, 0.0))).unwrap();
    play.run(2.0);
    play.world.set_cast(cast(&[("foe", "movement.forward = 9\nbody.radius = 1")])).unwrap();
    play.run(6.0);
    assert_eq!(
        (play.outcomes(), play.world.body(foe).unwrap().radius),
        (vec![OrderOutcome::Arrived], 1.0)
    );
}

#[test]
fn a_broken_edit_is_reported_once_and_the_last_good_version_stays() {
    let (folder, options) = (tempfile::tempdir().unwrap(), CastOptions::default());
    let save = |text: &str| std::fs::write(folder.path().join("foe.toml"), text).unwrap();
    save("behaviors.loaf = {}");
    let mut watcher = CastWatcher::new(folder.path(), &options);
    let mut play = Play::new(World::new(
        field(&[]),
        Cast::load(folder.path(), &options).unwrap(),
        Settings::default(),
    ));
    let foe = play.spawn("foe", 0.0, 0.0);
    assert!(watcher.poll().is_none());

    save("behaviors.loaf = {}\nbehaviors.roam.type = 'wonder'");
    let error = watcher.poll().unwrap().unwrap_err();
    assert!(
        error.line() == Some(2)
            && error.help().unwrap().contains("wander")
            && watcher.poll().is_none()
    );
    std::fs::remove_file(folder.path().join("foe.toml")).unwrap();
    let refusal = play.world.set_cast(watcher.poll().unwrap().unwrap());
    assert!(matches!(refusal, Err(WorldError::PersonalityInUse(name)) if name == "foe"));
    play.run(1.0);

    save("behaviors.roam.type = 'wander'");
    play.world.set_cast(watcher.poll().unwrap().unwrap()).unwrap();
    play.run(1.0);
    assert_eq!(play.starts(foe), ["loaf", "roam"]);
}
