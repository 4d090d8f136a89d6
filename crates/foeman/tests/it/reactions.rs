//! A designer's own state, and reactions to events.

use foeman::*;

use crate::kit::*;

const BRUTE: &str = "stats = { health = 500, poise = 20 }\nweapons.club = { windup = 2, range = 3 }\n\
    per_second.poise = '5 * (self.poise < 20)'\nbehaviors.hit.type = 'use_weapon'\n\
    behaviors.reel = { type = 'idle', seconds = 1, interrupt_after = 1, score = 0 }\n\
    [[on]]\nevent = 'hurt'\nset.poise = 'self.poise - event.damage'\n\
    [[on]]\nevent = 'hurt'\nwhen = 'self.poise <= 0'\nset.poise = 20\nstart = 'reel'";

fn stat(play: &Play, id: AgentId, name: &str) -> f64 {
    play.world.stat(id, name).unwrap()
}

fn lines(play: &Play) -> Vec<(f64, &str)> {
    let said = play.events.iter().filter_map(|(time, it)| {
        if let Event::Said { line, .. } = it { Some((*time, line.as_str())) } else { None }
    });
    said.collect()
}

#[test]
fn quick_wounds_break_poise_and_a_wind_up_while_slow_ones_do_not() {
    for (pause, breaks) in [(0.2, true), (3.0, false)] {
        let (mut play, foe, hero) = Play::duel(&[], BRUTE, 2.0);
        play.run(1.0);
        for _ in 0..2 {
            play.world.hurt(foe, &Hurt::new(12.0).by(hero)).unwrap();
            play.run(pause);
        }
        assert_eq!(play.doing(foe) == "reel", breaks);
        assert_eq!(
            play.count(|it| matches!(
                it,
                Event::AttackRefused { reason: Refusal::Interrupted, .. }
            )),
            usize::from(breaks)
        );
        let why = play.world.why(foe).unwrap().to_string();
        assert!(why.contains("poise = 20") && why.contains("`hurt`"), "{why}");
        play.close();
    }
}

#[test]
fn a_stat_drifts_as_far_at_any_tick_rate_and_health_stays_in_its_range() {
    for rate in [10.0, 30.0, 144.0] {
        let (mut play, foe) = Play::solo(
            &[],
            "stats = { health = 10, rage = 0 }\nper_second = { rage = 2, health = '3 - 13 * (self.rage >= 6)' }",
        );
        play.tick = 1.0 / rate;
        play.run(2.5);
        assert!(
            (stat(&play, foe, "rage") - 5.0).abs() < 0.25 && stat(&play, foe, "health") == 10.0
        );
        play.run(3.0);
        assert_eq!(
            (stat(&play, foe, "health"), play.count(|it| matches!(it, Event::OutOfHealth { .. }))),
            (0.0, 1)
        );
    }
}

#[test]
fn a_grudge_turns_it_on_whoever_hurt_it_and_fades() {
    let foe = "stats.health = 99\nattitudes.grudge.fades = 0.2\nweapons.bow.range = 30\n\
        behaviors.shoot = { type = 'use_weapon', score = 'target.attitude.grudge + 0.5 / target.distance' }\n\
        [[on]]\nevent = 'hurt'\nset_attitude.grudge = 1";
    let (mut play, foe, near) = Play::duel(&[], foe, 4.0);
    let far = play.player(0.0, 12.0);
    let target = |play: &Play| play.world.pose(foe).unwrap().target;
    play.until(2.0, |play| target(play) == Some(near));
    play.world.hurt(foe, &Hurt::new(1.0).by(far)).unwrap();
    play.until(2.5, |play| target(play) == Some(far));
    assert_eq!(play.world.attitude(foe, near, "grudge").unwrap(), 0.0);
    play.until(8.0, |play| target(play) == Some(near));
}

#[test]
fn it_reads_what_a_target_in_sight_is_doing_and_nothing_of_one_that_is_hidden() {
    let foe = "stats.seen = 0\nbehaviors.kick = { type = 'idle', score = ['target.doing.blocking', 'target.doing_for > 1'] }\n\
        behaviors.wait = { type = 'idle', score = 0.1 }\n\
        [[on]]\nevent = 'target_did'\nname = 'blocking'\nset.seen = 'self.seen + 1'";
    for (z, is_seen) in [(0.0, true), (9.0, false)] {
        let (mut play, foe, hero) = Play::duel(&[[1.0, 2.0, 9.0, 3.0]], foe, 5.0);
        play.run(1.0);
        play.world.teleport(hero, at(5.0, z)).unwrap();
        play.run(1.0);
        play.world.report_activity(hero, "blocking").unwrap();
        play.run(0.9);
        assert_eq!(play.doing(foe), "wait");
        play.run(1.5);
        assert_eq!(
            (play.doing(foe) == "kick", stat(&play, foe, "seen") == 1.0),
            (is_seen, is_seen)
        );
        assert!(play.world.report_activity(hero, "blocknig").is_err());
    }
}

#[test]
fn a_signal_reaches_one_agent_or_all_and_a_typo_is_refused() {
    let mut play = Play::of(
        &[],
        &[(
            "foe",
            "stats.sum = 0\n[[on]]\nevent = 'signal'\nname = 'gong'\nset.sum = 'self.sum + event.value'",
        )],
    );
    let foes = [0.0, 40.0].map(|x| play.spawn("foe", x, 0.0));
    play.world.signal_agent(foes[0], "gong", 5.0).unwrap();
    play.world.signal("gong").unwrap();
    play.step();
    assert_eq!(foes.map(|it| stat(&play, it, "sum")), [6.0, 1.0]);
    assert!(play.world.signal("gnog").is_err());
}

#[test]
fn reactions_that_cause_each_other_are_bounded_in_every_tick() {
    let foe = "behaviors = { a = { type = 'idle' }, b = { type = 'idle', score = 0 } }\n\
        on = [{ event = 'behavior_started', name = 'a', start = 'b', signal = 'x' }, \
        { event = 'behavior_started', name = 'b', start = 'a' }, { event = 'signal', name = 'x', signal = 'x' }]";
    let mut play = Play::of(&[], &[("foe", foe)]);
    (0..8).for_each(|nth| _ = play.spawn("foe", f64::from(nth), 0.0));
    let fired = (0..60)
        .map(|_| play.step().iter().filter(|it| matches!(it, Event::Reacted { .. })).count());
    assert!((3..=8 * 6).contains(&fired.max().unwrap()));
    play.close();
}

#[test]
fn a_squad_does_not_speak_at_once_nor_repeat_itself_and_another_far_off_is_not_held_back() {
    let foe = "on = [{ event = 'signal', name = 'a', say = 'one' }, { event = 'signal', name = 'b', say = 'two' }]";
    let mut play = Play::of(&[], &[("foe", foe)]);
    [0.0, 2.0, 4.0].into_iter().for_each(|x| _ = play.spawn("foe", x, 0.0));
    for (signal, pause) in [("a", 0.5), ("b", 2.0), ("a", 0.5), ("b", 5.0), ("a", 0.1)] {
        play.world.signal(signal).unwrap();
        play.run(pause);
    }
    assert_eq!(
        Vec::from_iter(lines(&play).iter().map(|it| (it.0.round(), it.1))),
        [(0.0, "one"), (3.0, "two"), (8.0, "one")]
    );
    play.spawn("foe", 45.0, 45.0);
    play.world.signal("a").unwrap();
    play.step();
    assert_eq!(lines(&play).len(), 4);
}

#[test]
fn its_state_survives_a_save_that_is_loaded_into_an_edited_cast() {
    let foe = format!(
        "attitudes.grudge = {{}}\n{BRUTE}\n[[on]]\nevent = 'hurt'\ncooldown = 60\nset_attitude.grudge = 'target.attitude.grudge + 1'"
    );
    let (mut play, id, hero) = Play::duel(&[], &foe, 2.0);
    play.run(1.0);
    play.world.hurt(id, &Hurt::new(15.0).by(hero)).unwrap();
    play.step();
    let (poise, edited) =
        (stat(&play, id, "poise"), format!("attitudes.awe = {{}}\nbody.radius = 0.5\n{foe}"));
    play.world = World::from_save(&play.world.save(), cast(&[("foe", &edited)])).unwrap().0;
    assert!(poise < 6.0 && stat(&play, id, "poise") == poise);
    play.world.hurt(id, &Hurt::new(1.0).by(hero)).unwrap();
    play.step();
    assert_eq!(play.world.attitude(id, hero, "grudge").unwrap(), 1.0);
}

#[test]
fn what_can_never_run_is_a_lint_and_what_can_is_not() {
    let lints = |text: &str| {
        let lints = cast(&[(
            "foe",
            &format!("weapons.gun = {{}}\nbehaviors.shoot.type = 'use_weapon'\n{text}"),
        )])
        .lints(None);
        Vec::from_iter(
            lints
                .iter()
                .map(|it| it.kind)
                .filter(|it| ["never_fires", "always_skipped"].contains(it)),
        )
    };
    let step =
        |keys| format!("behaviors.combo = {{ type = 'sequence', steps = [{{ {keys} }}, {{}}] }}");
    assert_eq!(lints("on = [{ event = 'reloading', say = 'x' }]"), ["never_fires"]);
    assert_eq!(
        lints("on = [{ event = 'hurt', when = 'event.damage < 0', say = 'x' }]"),
        ["never_fires"]
    );
    assert_eq!(lints(&step("when = 'self.health_share > 1'")), ["always_skipped"]);
    assert!(lints("on = [{ event = 'swing', say = 'x' }]").is_empty());
    assert!(lints(&step("when = 'self.health_share > 0.9'")).is_empty());
}

#[test]
fn a_mistake_in_the_keys_of_a_fight_is_named_with_its_line() {
    let deep = format!(
        "behaviors.a = {}{{}}{}",
        "{ type = 'sequence', steps = [".repeat(9),
        "] }".repeat(9)
    );
    for (text, words) in [
        ("on = [{ event = 'hrut' }]", "did you mean `hurt`"),
        ("on = [{ event = 'noticed', when = 'event.damage' }]", "event.damage"),
        ("on = [{ event = 'hurt', set.pois = 1 }]", "pois"),
        ("on = [{ event = 'hurt', start = 'nap' }]", "nap"),
        ("on = [{ event = 'signal' }]", "`name`"),
        ("weapons.a = { hits = 'arc', spread = 3 }", "`spread`"),
        ("weapons.a = { lunge = 3, windup = 1, track_until = 1 }", "no time"),
        ("body.crouch = 5", "`height`"),
        ("behaviors.a = { type = 'summon', spawn.imp = 1 }", "imp"),
        ("behaviors.a.routine = 'b'\nroutines.b.routine = 'b'", "routine"),
        (&deep, "8"),
    ] {
        let error =
            Cast::from_texts([("foe", text)], &CastOptions::default()).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("foe.toml:"), "{error}");
    }
}
