//! Wind-ups, blows, shots and the rules that admit them.

use foeman::*;

use crate::kit::*;

/// It cannot walk, so that only its weapon is on trial.
fn turret(weapon: &str) -> String {
    format!(
        "movement.forward = 0\nweapons.gun = {{ range = 30, {weapon} }}\nbehaviors.shoot = {{ weapon = 'gun', score = 'target.visible' }}"
    )
}

fn refusals(play: &Play) -> Vec<Refusal> {
    play.pick(
        |event| if let Event::AttackRefused { reason, .. } = event { Some(*reason) } else { None },
    )
}

fn is_wind_up(event: &Event) -> bool {
    matches!(event, Event::WindUp { .. })
}

#[test]
fn a_shot_straight_or_lobbed_meets_a_target_that_keeps_running() {
    for gravity in [0.0, 10.0] {
        let weapon = format!("windup = 1, projectile = {{ speed = 12, gravity = {gravity} }}");
        let (mut play, _, hero) = Play::duel(&[], &turret(&weapon), 14.0);
        while play.attacks().is_empty() && play.world.time() < 3.0 {
            play.walk(hero, -1.0, 4.0);
            play.step();
        }
        let (attack, shot) = (play.attacks()[0], play.attacks()[0].shot.unwrap());
        let meeting = play.at(hero) + at(-1.0, 4.0) * shot.seconds + DVec3::Y * 0.9;
        assert!((attack.from + shot.offset(shot.seconds)).distance(meeting) < 1e-6);
        assert_eq!(shot.offset(shot.seconds / 2.0).y > 1.0, gravity > 0.0);
    }
}

#[test]
fn bursts_empty_the_magazine_a_reload_follows_and_ammo_runs_out() {
    let weapon = "burst = 3, burst_interval = 0.1, magazine = 6, reload = 3, ammo = 8, windup = 0.2, cooldown = 0.5";
    let (mut play, foe, _) = Play::duel(&[], &turret(weapon), 9.0);
    play.run(12.0);
    let blows = play.times(|event| matches!(event, Event::Attack(_)));
    let tenths: Vec<_> =
        blows.windows(2).map(|pair| (10.0 * (pair[1] - pair[0])).round()).collect();
    assert_eq!(tenths, [1.0, 1.0, 7.0, 1.0, 1.0, 32.0, 1.0]);
    assert_eq!(
        (play.count(is_wind_up), play.count(|event| matches!(event, Event::Reloading { .. }))),
        (3, 1)
    );
    assert_eq!(play.world.ammo(foe, "gun").unwrap(), Some(0));
    play.world.give_ammo(foe, "gun", 1).unwrap();
    play.run(3.0);
    assert_eq!(play.attacks().len(), 9);
}

#[test]
fn fire_is_held_for_an_ally_in_the_line_or_the_blast_but_not_for_one_under_an_arc() {
    let lobbed = "projectile = { speed = 8, gravity = 10 }";
    let cases = [
        ("damage = 1", (5.0, 0.0), false),
        ("hold_fire = false", (5.0, 0.0), true),
        ("damage = 1", (10.0, 2.0), true),
        ("area = 3", (10.0, 2.0), false),
        (lobbed, (5.0, 0.0), true),
    ];
    for (weapon, (x, z), fires) in cases {
        let (mut play, _, _) = Play::duel(&[], &turret(weapon), 10.0);
        play.spawn("plain", x, z);
        play.run(3.0);
        assert_eq!(
            (
                !play.attacks().is_empty(),
                play.count(|event| matches!(event, Event::HeldFire { .. })),
                refusals(&play)
            ),
            (fires, usize::from(!fires), vec![]),
            "{weapon}"
        );
    }
}

#[test]
fn an_ally_who_walks_into_the_line_stops_the_blow_and_scores_can_tell() {
    let text = turret("windup = 1")
        + "\nbehaviors.curse = { score = 'not target.clear_shot', weapon = 'gun', rank = 1 }";
    let (mut play, foe, _) = Play::duel(&[], &text, 10.0);
    play.until(1.0, |play| play.count(is_wind_up) == 1);
    play.spawn("plain", 5.0, 0.0);
    play.run(3.0);
    assert_eq!((refusals(&play), play.doing(foe)), (vec![Refusal::AllyInLine], "curse"));
}

#[test]
fn an_archer_steps_aside_for_a_clear_line() {
    let text = "weapons.bow.range = 15\nbehaviors.shoot = { type = 'use_weapon', range = 10.5, range_variability = 0 }";
    let (mut play, foe, _) = Play::duel(&[], text, 10.0);
    play.spawn("plain", 4.0, 0.0);
    play.until(5.0, |play| !play.attacks().is_empty());
    assert!(play.at(foe).z.abs() > 0.6);
}

#[test]
fn a_target_that_gets_away_during_the_wind_up_is_not_hit() {
    for (to, reason) in [(at(35.0, 0.0), Refusal::OutOfRange), (at(10.0, 9.0), Refusal::OutOfSight)]
    {
        let (mut play, _, hero) = Play::duel(&[[4.0, 2.0, 5.0, 9.0]], &turret("windup = 1"), 10.0);
        play.until(1.0, |play| play.count(is_wind_up) == 1);
        play.world.teleport(hero, to).unwrap();
        play.run(3.0);
        assert_eq!((play.attacks().len(), refusals(&play)), (0, vec![reason]));
    }
}

#[test]
fn a_stagger_breaks_off_a_wind_up_but_cannot_be_kept_up_for_ever() {
    let (mut play, foe, _) =
        Play::duel(&[], &format!("hurt.recovery = 1\n{}", turret("windup = 0.5")), 10.0);
    play.until(1.0, |play| play.count(is_wind_up) == 1);
    let start = play.world.time();
    play.run_with(1.9, |play| play.world.hurt(foe, &Hurt::default().with_stagger(1.0)).unwrap());
    assert_eq!(
        (refusals(&play), play.endings("shoot")),
        (vec![Refusal::Interrupted], vec![Ending::Staggered])
    );
    assert!((play.times(is_wind_up)[1] - start - 1.0).abs() < 2.0 * TICK);
    assert_eq!(play.attacks().len(), 1);
}

#[test]
fn one_that_cannot_be_staggered_strikes_regardless() {
    let (mut play, foe, _) =
        Play::duel(&[], &format!("hurt.stagger = 0\n{}", turret("windup = 0.5")), 10.0);
    play.run_with(1.0, |play| play.world.hurt(foe, &Hurt::default().with_stagger(1.0)).unwrap());
    assert_eq!((play.attacks().len(), refusals(&play)), (1, vec![]));
}

#[test]
fn the_dead_leave_their_drops_by_chance() {
    let mut play =
        Play::of(&[], &[("foe", "drops = [{ item = 'skull' }, { item = 'coin', chance = 0.25 }]")]);
    for _ in 0..400 {
        let foe = play.spawn("foe", 0.0, 0.0);
        play.world.kill(foe).unwrap();
    }
    play.listen();
    let dropped = |name: &str| {
        play.count(|event| matches!(event, Event::Dropped { item, .. } if item == name))
    };
    assert!(dropped("skull") == 400 && (70..130).contains(&dropped("coin")));
}
