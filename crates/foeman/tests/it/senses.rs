//! What an agent knows, and how it comes to.

use foeman::*;

use crate::kit::*;

const WATCHER: &str =
    "senses = { sight = 20, field_of_view = 90, memory = 5 }\nbehaviors.loaf = {}";
const WALL: &[[f64; 4]] = &[[4.0, 2.0, 5.0, 9.0]];

#[test]
fn sight_has_a_range_a_cone_and_no_way_through_walls() {
    let places = [
        (19.0, 0.0, true),
        (21.0, 0.0, false),
        (9.0, -8.0, true),
        (8.0, -9.0, false),
        (9.0, 7.0, false),
        (-5.0, 0.0, false),
        (-1.2, 0.0, true),
    ];
    for (x, z, is_seen) in places {
        let (mut play, foe) = Play::solo(WALL, WATCHER);
        let hero = play.player(x, z);
        play.run(0.5);
        assert_eq!(play.knows(foe, hero).is_some(), is_seen, "{x} {z}");
    }
}

#[test]
fn memory_holds_the_last_known_place_and_fades() {
    let (mut play, foe, hero) = Play::duel(WALL, WATCHER, 10.0);
    play.run_with(3.0, |play| play.walk(hero, 0.0, 3.0));
    let known = play.knows(foe, hero).unwrap();
    assert!(!known.visible && (3.0..4.5).contains(&known.at.z), "{known:?}");
    let took =
        play.until(6.0, |play| play.count(|event| matches!(event, Event::Forgot { .. })) == 1);
    assert!((3.0..3.7).contains(&took), "{took}");
}

#[test]
fn an_agent_goes_where_it_believes_the_target_is_and_reads_the_stats_that_it_last_saw() {
    let text = "behaviors.hunt = { type = 'chase', score = 'target.health / 100' }";
    let (mut play, foe, hero) = Play::duel(&[[-9.0, -30.0, -8.0, 30.0]], text, 20.0);
    play.run(1.0);
    play.world.teleport(hero, at(-12.0, 0.0)).unwrap();
    play.world.set_stat(hero, "health", 10.0).unwrap();
    play.run(2.0);
    assert_eq!(play.world.scores(foe).unwrap().options[0].score, 1.0);
    play.until(8.0, |play| play.knows(foe, hero).is_some_and(|known| known.lost));
    assert!(play.at(foe).distance(at(20.0, 0.0)) < 2.0);
}

#[test]
fn one_agent_hears_the_gun_of_another() {
    let files = [
        ("gunner", "weapons.gun = { range = 12, noise = 30 }\nbehaviors.shoot.type = 'use_weapon'"),
        ("blind", "senses.sight = 0\nbehaviors.look.type = 'investigate'"),
    ];
    let mut play = Play::of(&[], &files);
    let (gunner, blind) = (play.spawn("gunner", 0.0, 0.0), play.spawn("blind", -20.0, 0.0));
    play.player(10.0, 0.0);
    play.until(15.0, |play| play.gap(gunner, blind) < 3.0);
}

#[test]
fn a_shot_from_behind_gives_the_shooter_away() {
    let (mut play, foe, hero) = Play::duel(
        &[],
        &format!("{WATCHER}\nbehaviors.hunt = {{ type = 'chase', rank = 1 }}"),
        -30.0,
    );
    play.run(1.0);
    play.world.hurt(foe, &Hurt::new(5.0).by(hero)).unwrap();
    play.until(14.0, |play| play.gap(foe, hero) < 3.0);
    assert_eq!(play.count(|event| matches!(event, Event::Noticed { sense: Sense::Damage, .. })), 1);
    assert_eq!(play.world.stat(foe, "health").unwrap(), 95.0);
}

#[test]
fn teams_decide_who_is_a_target() {
    let files = [
        ("orc", "team = 'orcs'\nhostile_to = 'players'\nbehaviors.a = {}"),
        ("wolf", "team = 'wolves'\nbehaviors.a = {}"),
    ];
    let mut play = Play::of(&[], &files);
    let [orc, wolf, cub] =
        [("orc", 0.0), ("wolf", 3.0), ("wolf", 6.0)].map(|(kind, x)| play.spawn(kind, x, 0.0));
    let hero = play.player(0.0, 5.0);
    let targets = |play: &mut Play, id| {
        play.run(0.5);
        let mut targets: Vec<_> = play.world.known(id).unwrap().map(|known| known.agent).collect();
        targets.sort();
        targets
    };
    assert_eq!((targets(&mut play, orc), targets(&mut play, wolf)), (vec![hero], vec![orc, hero]));
    play.world.set_hostile("wolves", "orcs", true).unwrap();
    play.world.set_hostile("players", "orcs", false).unwrap();
    assert_eq!(targets(&mut play, orc), [wolf, cub]);
    play.world.set_team(cub, "players").unwrap();
    assert_eq!(
        (targets(&mut play, orc), targets(&mut play, wolf)),
        (vec![wolf], vec![orc, cub, hero])
    );
}

#[test]
fn being_alive_and_being_targetable_are_what_the_game_says() {
    let (mut play, foe, hero) =
        Play::duel(&[], "weapons.axe = {}\nbehaviors.hack.type = 'use_weapon'", 1.2);
    play.world.hurt(hero, &Hurt::new(500.0)).unwrap();
    assert!(play.world.is_alive(hero) && play.world.stat(hero, "health").unwrap() == 0.0);
    play.until(2.0, |play| play.count(|event| matches!(event, Event::WindUp { .. })) == 1);
    play.world.set_targetable(hero, false).unwrap();
    play.run(3.0);
    assert!(
        play.attacks().is_empty() && play.knows(foe, hero).is_none() && play.world.is_alive(hero)
    );
    play.world.set_targetable(hero, true).unwrap();
    play.until(3.0, |play| !play.attacks().is_empty());
    play.world.kill(hero).unwrap();
    assert!(
        !play.world.is_targetable(hero) && matches!(play.world.kill(hero), Err(WorldError::Dead))
    );
}

#[test]
fn the_game_casts_the_lines_of_sight_and_may_answer_late() {
    let cast = cast(&[(
        "foe",
        "weapons.gun.range = 20\nbehaviors.shoot = { type = 'use_weapon', range = 11 }",
    )]);
    let mut play =
        Play::new(World::new(field(&[]), cast, Settings::default().with_game_sight(true)));
    let (foe, hero) = (play.spawn("foe", 0.0, 0.0), play.player(10.0, 0.0));
    let mut asked = std::collections::VecDeque::from([vec![], vec![], vec![]]);
    let mut play_with = |play: &mut Play, is_clear| {
        play.run_with(4.0, |play| {
            asked.push_back(play.world.sight_lines().to_vec());
            asked
                .pop_front()
                .unwrap()
                .iter()
                .for_each(|line| play.world.answer_sight(line, is_clear));
        });
        (play.knows(foe, hero).map(|known| known.visible), play.attacks().len())
    };
    assert_eq!(play_with(&mut play, false), (None, 0));
    let (visible, shots) = play_with(&mut play, true);
    assert!(visible == Some(true) && shots >= 2);
    let (visible, later) = play_with(&mut play, false);
    assert!(visible == Some(false) && later <= shots + 1);
}

#[test]
fn in_a_throng_the_nearest_targets_are_kept_in_mind() {
    let (mut play, foe) = Play::solo(&[], "behaviors.loaf = {}");
    let throng: Vec<_> =
        (0..100).map(|n| play.player(2.0 + 0.3 * f64::from(n), f64::from(n % 3) - 1.0)).collect();
    play.run(2.0);
    assert_eq!(play.world.known(foe).unwrap().count(), limits::KNOWN_TARGETS);
    assert!(throng[..6].iter().all(|&near| play.knows(foe, near).is_some()));
    assert_eq!(play.count(|event| matches!(event, Event::Forgot { .. })), 0);
}
