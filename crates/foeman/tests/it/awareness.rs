//! Noticing by degrees, and light.

use foeman::nav::Wall;
use foeman::*;

use crate::kit::*;

const SENTRY: &str =
    "senses = { sight = 20, field_of_view = 120, notice = 2 }\nbehaviors.stand = {}";

fn states(play: &Play) -> Vec<Awareness> {
    play.pick(|event| if let Event::Awareness { state, .. } = event { Some(*state) } else { None })
}

fn time_to_be_sure(play: &mut Play, foe: AgentId, hero: AgentId) -> f64 {
    play.until(60.0, |play| play.knows(foe, hero).is_some())
}

#[test]
fn it_takes_the_notice_time_at_any_tick_rate() {
    for rate in [5.0, 30.0, 144.0] {
        let (mut play, foe, hero) = Play::duel(&[], SENTRY, 10.0);
        play.tick = 1.0 / rate;
        let took = time_to_be_sure(&mut play, foe, hero);
        assert!((2.0..=2.0 + 2.01 / rate).contains(&took), "{took} at {rate}");
        assert_eq!(states(&play), [Awareness::Suspicious, Awareness::Sure]);
    }
}

#[test]
fn the_meter_fills_smoothly_holds_and_drains() {
    let (mut play, foe, hero) = Play::duel(&[], SENTRY, 10.0);
    let mut levels = Vec::new();
    play.run_with(1.0, |play| levels.push(play.world.awareness(foe, hero).unwrap()));
    assert!(
        levels[1..].windows(2).all(|it| (it[1] - it[0] - TICK / 2.0).abs() < 1e-9),
        "{levels:?}"
    );
    play.world.teleport(hero, at(-10.0, 0.0)).unwrap();
    play.run(0.5);
    let held = play.world.awareness_of(hero);
    play.run(2.0);
    assert!(held > 0.45 && play.world.awareness_of(hero) == held);
    play.until(20.0, |play| states(play) == [Awareness::Suspicious, Awareness::Unaware]);
    assert_eq!(play.world.awareness_of(hero), 0.0);
}

/// What `why` says that it will take is what it takes, wherever and however the target stands.
#[test]
fn the_factors_give_the_time_that_it_takes() {
    let mut random = foeman_base::Rng::new(3);
    for _ in 0..40 {
        let low_wall =
            Wall::new(rectangle([1.0, -20.0, 1.2, 20.0])).with_height(1.6 * random.share() + 0.01);
        let plan = Plan::new([rectangle([-30.0, -30.0, 30.0, 30.0])]).with_walls([low_wall]);
        let mut play = Play::new(World::new(
            Level::from_plan(&plan).unwrap(),
            cast(&[("foe", SENTRY)]),
            Settings::default(),
        ));
        let (foe, hero) = (
            play.spawn("foe", 0.0, 0.0),
            play.player(3.0 + 18.0 * random.share(), 12.0 * random.signed()),
        );
        play.world.set_ambient_light(0.3 + 0.7 * random.share()).unwrap();
        play.world.report_crouch(hero, if random.chance(0.5) { 1.0 } else { 0.0 }).unwrap();
        match play.world.why_seen(foe, hero).unwrap().sighting.seconds {
            Some(seconds) => {
                let took = play.until(200.0, |play| play.knows(foe, hero).is_some());
                assert!((took - seconds).abs() < 0.1, "{took} for {seconds}");
            }
            None => {
                play.run(5.0);
                assert_eq!(play.world.awareness_of(hero), 0.0);
            }
        }
    }
}

#[test]
fn why_names_what_hides_a_target() {
    let places = [
        (25.0, 0.0, "beyond its `sight`"),
        (-5.0, 0.0, "`field_of_view`"),
        (9.0, 7.0, "in the way"),
        (9.0, -3.0, "in the dark"),
        (9.0, 0.0, "× light 1.00 ×"),
    ];
    for (x, z, words) in places {
        let (mut play, foe) = Play::solo(&[[4.0, 2.0, 5.0, 9.0]], SENTRY);
        let hero = play.player(x, z);
        play.world.set_name(hero, "hero").unwrap();
        play.world.set_ambient_light(0.0).unwrap();
        play.world.add_lamp(at(9.0, 0.0), 2.0).unwrap();
        play.step();
        let why = play.world.why(foe).unwrap();
        assert!(
            why.seen("hero").unwrap().to_string().contains(words)
                && why.to_string().contains(words),
            "{why}"
        );
    }
}

#[test]
fn lamps_cast_shadows_add_up_and_go_out_and_the_games_figure_overrides_them() {
    let (mut play, _, hero) = Play::duel(&[[8.0, 1.0, 12.0, 2.0]], SENTRY, 10.0);
    let world = &mut play.world;
    world.set_ambient_light(0.0).unwrap();
    world.add_lamp(at(10.0, 3.0), 20.0).unwrap();
    assert_eq!(world.light_on(hero).unwrap(), 0.0);
    let lamps = [-1.0, 1.0].map(|side| world.add_lamp(at(10.0 + side * 7.0, 0.0), 8.0).unwrap());
    assert_eq!(world.light_on(hero).unwrap(), 0.5);
    world.set_lamp(lamps[0], false).unwrap();
    assert_eq!(world.light_on(hero).unwrap(), 0.25);
    world.report_light(hero, 0.9).unwrap();
    assert_eq!(world.light_on(hero).unwrap(), 0.9);
    world.report_light(hero, -1.0).unwrap();
    world.move_object(lamps[1], at(11.0, 0.0)).unwrap();
    assert_eq!(world.light_on(hero).unwrap(), 1.0);
    world.remove_object(lamps[1]).unwrap();
    assert_eq!(world.light_on(hero).unwrap(), 0.0);
}

#[test]
fn one_that_notices_at_once_does_so_in_any_light_and_in_none_only_by_touch() {
    for (light, gap, is_seen) in [(0.01, 10.0, true), (0.0, 10.0, false), (0.0, 1.0, true)] {
        let (mut play, foe, hero) = Play::duel(&[], "behaviors.stand = {}", gap);
        play.world.set_ambient_light(light).unwrap();
        play.step();
        assert_eq!(play.knows(foe, hero).is_some(), is_seen, "{light} {gap}");
    }
}

#[test]
fn a_guard_who_has_been_hurt_is_warier_for_a_while() {
    for (wait, expected) in [(0.0, 1.0), (30.0, 4.0 / 3.0), (61.0, 2.0)] {
        let (mut play, foe) = Play::solo(&[], SENTRY);
        play.world.hurt(foe, &Hurt::new(1.0)).unwrap();
        play.run(wait);
        let hero = play.player(10.0, 0.0);
        let took = time_to_be_sure(&mut play, foe, hero);
        assert!((0.0..0.3).contains(&(took - expected)), "{took} after {wait}");
    }
}

#[test]
fn the_game_answers_for_each_part_of_a_body() {
    for (hidden_below, expected) in [(0.0, 2.0), (1.5, 8.0)] {
        let settings = Settings::default().with_game_sight(true);
        let mut play = Play::new(World::new(field(&[]), cast(&[("foe", SENTRY)]), settings));
        let (foe, hero) = (play.spawn("foe", 0.0, 0.0), play.player(10.0, 0.0));
        while play.knows(foe, hero).is_none() && play.world.time() < 20.0 {
            play.step();
            for line in play.world.sight_lines().to_vec() {
                play.world.answer_sight(&line, line.to.y > hidden_below);
            }
        }
        assert!((play.world.time() - expected).abs() < 0.15, "{}", play.world.time());
    }
}

#[test]
fn a_glimpse_is_stared_at_spoken_of_and_looked_into() {
    let text = format!(
        "{SENTRY}\nbehaviors.peer = {{ type = 'investigate', rank = 1 }}\n\
         on = [{{ event = 'suspicious', say = 'huh' }}, {{ event = 'calmed', say = 'rats' }}]"
    );
    let (mut play, foe, hero) = Play::duel(&[], &text, 10.0);
    play.run(1.2);
    assert_eq!((play.doing(foe), play.at(foe)), ("peer", at(0.0, 0.0)));
    play.world.teleport(hero, at(-45.0, 0.0)).unwrap();
    play.until(8.0, |play| play.at(foe).distance(at(10.0, 0.0)) < 2.0);
    play.run(25.0);
    let lines =
        play.pick(
            |event| if let Event::Said { line, .. } = event { Some(line.as_str()) } else { None },
        );
    assert_eq!((lines, play.starts(foe)), (vec!["huh", "rats"], vec!["stand", "peer", "stand"]));
}
