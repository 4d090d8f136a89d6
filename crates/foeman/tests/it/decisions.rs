//! Choosing, holding to a choice, and changing it.

use foeman::*;

use crate::kit::*;

#[test]
fn a_sequence_interrupted_at_any_tick_ends_each_started_step_once_and_no_other() {
    let text = "think.every = 0.1\n[behaviors.drill]\ntype = 'sequence'\ninterrupt_after = 0\ncooldown = 9\n\
                steps = [{ seconds = 0.1 }, { type = 'wander', seconds = 0.1 }, { seconds = 0.1 }]\n\
                [behaviors.panic]\nrank = 1\nscore = 'self.health < 100'";
    let ways: [fn(&mut World, AgentId); 6] = [
        |world, id| _ = world.order(id, Trip::to(at(3.0, 0.0))).unwrap(),
        |world, id| world.hurt(id, &Hurt::default().with_stagger(1.0)).unwrap(),
        |world, id| world.kill(id).unwrap(),
        |world, id| world.remove(id).unwrap(),
        |world, _| world.set_cast(cast(&[("foe", "behaviors.other = {}")])).unwrap(),
        |world, id| {
            world.set_stat(id, "health", 1.0).unwrap();
            world.decide_now(id).unwrap();
        },
    ];
    for interrupt in ways {
        let mut reached = Vec::new();
        for ticks in 0..20 {
            let (mut play, foe) = Play::solo(&[], text);
            play.run(f64::from(ticks) * TICK);
            let started = play.count(|event| matches!(event, Event::StepStarted { .. }));
            interrupt(&mut play.world, foe);
            play.run(0.3);
            assert_eq!(play.count(|event| matches!(event, Event::StepStarted { .. })), started);
            assert_eq!(play.count(|event| matches!(event, Event::StepEnded { .. })), started);
            play.close();
            reached.push(started);
        }
        reached.dedup();
        assert_eq!(reached, [0, 1, 2, 3]);
    }
}

#[test]
fn a_noise_that_scores_for_one_think_is_followed_up_unless_something_urgent_wins() {
    let text = "[behaviors.check]\ntype = 'sequence'\nscore = 'noise.age < 0.7'\n\
                steps = [{ type = 'investigate' }, { type = 'search', around = 'noise', spots = 1 }, { type = 'guard' }]\n\
                [behaviors.loaf]\nscore = 0.1\n[behaviors.run]\ntype = 'flee'\nrank = 1";
    for is_frightened in [false, true] {
        let (mut play, foe) = Play::solo(&[], text);
        play.run(1.0);
        play.world.noise(&Noise::new(at(12.0, 0.0), 20.0)).unwrap();
        play.run(3.0);
        if is_frightened {
            play.player(14.0, 0.0);
        }
        play.run(30.0);
        let steps = play.pick(|event| {
            if let Event::StepEnded { ending, .. } = event { Some(*ending) } else { None }
        });
        if is_frightened {
            assert_eq!((steps, play.starts(foe)[2]), (vec![Ending::Outscored], "run"));
        } else {
            assert_eq!(
                (steps, play.starts(foe)),
                (vec![Ending::Finished; 3], vec!["loaf", "check", "loaf"])
            );
            assert!(play.at(foe).length() < 1.0);
        }
    }
}

#[test]
fn a_much_better_target_is_switched_to_and_a_slightly_better_one_is_not() {
    for (worth, switches) in [(0.9, true), (0.42, false)] {
        let text = "think.noise = 0.2\nstats.worth = 0\nbehaviors.hunt = { type = 'chase', score = 'target.worth' }";
        let (mut play, foe, first) = Play::duel(&[], text, 30.0);
        play.world.set_stat(first, "worth", 0.4).unwrap();
        play.run(2.0);
        let second = play.player(5.0, 9.0);
        play.world.set_stat(second, "worth", worth).unwrap();
        play.run(10.0);
        assert_eq!(
            play.world.pose(foe).unwrap().target,
            Some(if switches { second } else { first })
        );
        assert_eq!(play.starts(foe).len(), 1 + usize::from(switches));
    }
}

#[test]
fn cover_is_held_through_small_changes_of_score_and_left_once_for_a_large_one() {
    let files = [
        ("_declarations", "inputs.quality.about = 'place'"),
        (
            "foe",
            "senses.memory = 99\nbehaviors.hide = { type = 'take_cover', places = 'spot', place_score = 'game.quality' }",
        ),
    ];
    let mut play = Play::of(&[[3.0, 1.0, 4.0, 7.0], [3.0, -7.0, 4.0, -1.0]], &files);
    let (foe, _) = (play.spawn("foe", 0.0, 0.0), play.player(20.0, 0.0));
    for z in [-4.0, 4.0] {
        play.world.add_object(&Object::new("spot", at(2.0, z))).unwrap();
    }
    let side = |asked: &Question| asked.place.unwrap().z.signum();
    let sway = move |asked: &Question| 0.6 + 0.03 * side(asked) * libm::sin(asked.time);
    play.world.bind_input("quality", sway).unwrap();
    let mut sides = Vec::new();
    let mut watch = |play: &mut Play| {
        sides.extend((play.at(foe).z.abs() > 3.5).then(|| play.at(foe).z.signum()))
    };
    play.run(4.0);
    let stand = play.at(foe);
    play.run_with(20.0, |play| {
        assert_eq!(play.at(foe), stand);
        watch(play);
    });
    let spoilt =
        move |asked: &Question| if side(asked) == stand.z.signum() { 0.1 } else { sway(asked) };
    play.world.bind_input("quality", spoilt).unwrap();
    play.run_with(20.0, watch);
    sides.dedup();
    assert_eq!(sides, [stand.z.signum(), -stand.z.signum()]);
}

#[test]
fn a_removed_agent_frees_all_that_it_held_and_its_handle_names_nobody_else() {
    let (mut play, old) =
        Play::solo(&[], "behaviors.nap = { type = 'use_object', object = 'bed', duration = 99 }");
    let bed = play.world.add_object(&Object::new("bed", at(3.0, 0.0))).unwrap();
    play.run(3.0);
    assert_eq!(play.world.users_of(bed).unwrap(), [old]);
    play.world.remove(old).unwrap();
    assert_eq!(play.world.users_of(bed).unwrap(), []);
    assert!(matches!(play.world.remove(old), Err(WorldError::NoSuchAgent)));

    let new = play.spawn("foe", 0.0, 0.0);
    assert_eq!(new.index(), old.index());
    assert!(matches!(play.world.order(old, Trip::to(DVec3::X)), Err(WorldError::NoSuchAgent)));
    assert!(
        play.world.pose(old).is_err() && play.world.kill(old).is_err() && !play.world.is_alive(old)
    );
    play.run(3.0);
    assert_eq!(play.world.users_of(bed).unwrap(), [new]);
    assert_eq!(play.endings("nap"), [Ending::AgentGone]);
}

#[test]
fn a_cooldown_lasts_its_game_time_at_any_tick_and_think_rate() {
    for (rate, ticks) in
        [30.0, 60.0].into_iter().flat_map(|rate| [1.0, 6.0, 20.0].map(|ticks| (rate, ticks)))
    {
        let think = format!("think.every = {}\n", ticks / rate);
        let (mut play, foe) =
            Play::solo(&[], &(think.clone() + "behaviors.roar = { seconds = 0.5, cooldown = 1 }"));
        play.tick = 1.0 / rate;
        play.until(3.0, |play| play.endings("roar").len() == 1);
        let is_ready = |play: &Play| {
            play.doing(foe) == "roar" || play.world.scores(foe).unwrap().winner.is_some()
        };
        assert!((play.until(2.0, is_ready) - 1.0).abs() < 1e-6);

        let gun = "weapons.gun = { range = 9, windup = 0.5, cooldown = 1 }\nbehaviors.shoot = { type = 'use_weapon', range = 5 }";
        let (mut play, _, _) = Play::duel(&[], &(think + gun), 4.0);
        play.tick = 1.0 / rate;
        play.run(8.0);
        let blows = play.times(|event| matches!(event, Event::Attack(_)));
        assert!(
            blows.len() >= 4 && blows.windows(2).all(|pair| (pair[1] - pair[0] - 1.5).abs() < 1e-6),
            "{blows:?}"
        );
    }
}

#[test]
fn a_higher_rank_that_scores_at_all_wins_and_weight_scales_within_a_rank() {
    let cast = cast(&[(
        "foe",
        "behaviors.fight.score = 1\nbehaviors.rage = { score = 0.5, weight = 3 }\n\
         behaviors.run = { rank = 1, score = '0.001 * (self.health < 20)' }",
    )]);
    let winner = |health| cast.score("foe", &[("self.health", health)]).unwrap().winner.unwrap();
    assert_eq!([winner(100.0), winner(10.0)], ["rage", "run"]);
}

#[test]
fn compensation_makes_up_for_many_factors() {
    let cast = cast(&[(
        "foe",
        "behaviors.a.score = [0.5, 0.5]\nbehaviors.b = { score = [0.5, 0.5], compensate = true }",
    )]);
    let scores = cast.score("foe", &[]).unwrap();
    assert_eq!([scores.options[0].score, scores.options[1].score], [0.25, 0.625 * 0.625]);
}

#[test]
fn scores_that_swap_every_second_do_not_make_it_go_straight_back() {
    let text = "think = { every = 0.1, no_return = 3 }\n\
                behaviors.a.score = '0.3 + 0.6 * (time % 2 < 1)'\nbehaviors.b.score = 0.6";
    let (mut play, _) = Play::solo(&[], text);
    play.run(30.0);
    let starts = play.times(|event| matches!(event, Event::BehaviorStarted { .. }));
    assert!(
        starts.len() > 4 && starts[1..].windows(2).all(|pair| pair[1] - pair[0] > 2.99),
        "{starts:?}"
    );
}

#[test]
fn scores_that_go_round_three_behaviors_do_not_take_it_round_with_them() {
    let leads = |nth: usize| format!("'0.3 + 0.6 * ((time + {nth} * 0.6) % 1.8 < 0.6)'");
    let [a, b, c] = [0, 1, 2].map(leads);
    let text =
        format!("think.every = 0.1\n[behaviors]\na.score = {a}\nb.score = {b}\nc.score = {c}");
    let (mut play, _) = Play::solo(&[], &text);
    play.run(30.0);
    let starts = play.times(|event| matches!(event, Event::BehaviorStarted { .. }));
    assert!(starts.len() > 8, "{starts:?}");
    assert!(starts[1..].windows(5).all(|five| five[4] - five[0] > 3.0), "{starts:?}");
}

#[test]
fn a_higher_rank_comes_straight_back_once_but_does_not_dither() {
    let text = "think.every = 0.1\nbehaviors.b.score = 0.6\n\
                behaviors.a = { rank = 1, score = 'time % 1.2 < 0.6' }";
    let (mut play, _) = Play::solo(&[], text);
    play.run(30.0);
    let starts = play.times(|event| matches!(event, Event::BehaviorStarted { .. }));
    assert!(starts[2] < 1.4 && starts.len() > 12, "{starts:?}");
    assert!(starts.windows(5).all(|five| five[4] - five[0] > 3.0), "{starts:?}");
}

#[test]
fn a_behavior_holds_for_its_interrupt_time_and_says_so() {
    let text = "behaviors.roll = { score = '0.2 + (time < 1)', interrupt_after = 4 }\nbehaviors.stand.score = 0.6";
    let (mut play, foe) = Play::solo(&[], text);
    play.run(3.0);
    let scores = play.world.scores(foe).unwrap();
    assert!(
        scores.winner.unwrap() == "stand" && matches!(scores.held, Some(Held::InterruptTime(_)))
    );
    play.run(1.5);
    assert_eq!(play.starts(foe), ["roll", "stand"]);
}

#[test]
fn history_makes_it_vary_its_play() {
    let fresh = "{ seconds = 1, commit = true, score = 'ramp(history.since_used, 0, 5)' }";
    let (mut play, foe) =
        Play::solo(&[], &format!("[behaviors]\na = {fresh}\nb = {fresh}\nc = {fresh}"));
    play.run(6.5);
    assert_eq!(play.starts(foe), ["a", "b", "c", "a", "b", "c", "a"]);
}

#[test]
fn allies_see_what_each_other_are_doing() {
    let text = "behaviors.watch.score = 'allies.doing.watch < 2'\nbehaviors.loaf.score = 0.1";
    let mut play = Play::of(&[], &[("foe", text)]);
    let foes = [0.0, 2.0, 4.0, 6.0, 8.0].map(|x| play.spawn("foe", x, 0.0));
    play.run(10.0);
    assert_eq!(foes.iter().filter(|&&foe| play.doing(foe) == "watch").count(), 2);
}

#[test]
fn a_wound_brings_a_think_long_before_the_next_is_due() {
    let (mut play, foe) = Play::solo(
        &[],
        "think.every = 5\nbehaviors.loaf.score = 0.1\nbehaviors.howl.score = 'self.since_hurt < 9'",
    );
    play.until(5.1, |play| play.doing(foe) == "loaf");
    play.run(1.0);
    play.world.hurt(foe, &Hurt::new(1.0)).unwrap();
    play.until(0.35, |play| play.doing(foe) == "howl");
}

fn with_cap(thinks_per_step: usize, text: &str) -> Play {
    Play::new(World::new(
        field(&[]),
        cast(&[("foe", text)]),
        Settings::default().with_thinks_per_step(thinks_per_step),
    ))
}

#[test]
fn thinks_in_a_step_are_capped_and_nobody_starves() {
    let mut play = with_cap(3, "think.every = 0\nbehaviors.loaf = {}");
    let foes: Vec<_> = (0..30).map(|x| play.spawn("foe", f64::from(x), 0.0)).collect();
    play.run(10.0 * TICK);
    assert_eq!((play.world.counters().thinks, play.world.counters().thinks_waiting), (30, 27));
    assert!(foes.iter().all(|&foe| play.doing(foe) == "loaf"));
}

#[test]
fn a_turn_based_game_has_one_agent_decide_and_hears_when_it_is_done() {
    let mut play =
        with_cap(0, "weapons.axe = {}\nbehaviors.hack = { type = 'use_weapon', attacks = 1 }");
    let (foe, other, hero) =
        (play.spawn("foe", 0.0, 0.0), play.spawn("foe", 0.0, 5.0), play.player(6.0, 0.0));
    let turn = play.world.decide_now(foe).unwrap();
    assert_eq!((turn.winner.as_deref(), turn.options[0].target), (Some("hack"), Some(hero)));
    play.run(10.0);
    assert_eq!((play.attacks().len(), play.endings("hack")), (1, vec![Ending::Finished]));
    assert_eq!((play.doing(foe), play.at(other)), ("", at(0.0, 5.0)));
}

#[test]
fn with_nothing_to_do_it_looks_about() {
    let (mut play, foe) =
        Play::solo(&[], "behaviors.never.score = 0\nfallback.animations = 'shrug'");
    let mut least = 1.0f64;
    play.run_with(10.0, |play| least = least.min(play.world.body(foe).unwrap().facing.x));
    assert!(least < 0.5 && play.starts(foe) == ["(puzzled)"]);
    assert_eq!(
        play.count(|event| matches!(event, Event::Animation { clip, .. } if clip == "shrug")),
        1
    );
}

#[test]
fn a_boss_changes_its_set_of_behaviors_with_each_phase_and_never_goes_back() {
    let text = "phases = [{ name = 'calm' }, { name = 'wild', when = 'self.health_share < 0.5' }]\n\
                behaviors.stalk = { phases = 'calm', interrupt_after = 99 }\nbehaviors.rage.phases = 'wild'";
    let (mut play, foe) = Play::solo(&[], text);
    play.run(2.0);
    play.world.hurt(foe, &Hurt::new(60.0)).unwrap();
    play.run(0.4);
    play.world.set_stat(foe, "health", 100.0).unwrap();
    play.run(3.0);
    assert_eq!(
        (play.starts(foe), play.endings("stalk")),
        (vec!["stalk", "rage"], vec![Ending::PhaseChanged])
    );
    assert_eq!(play.world.phase(foe).unwrap().unwrap(), "wild");
}

/// An explanation works every factor out, whereas a plain think gives up on options by their bounds.
#[test]
fn a_think_that_takes_short_cuts_chooses_as_a_full_account_does() {
    let foe = "think = { every = 0, no_return = 0 }\nstats = { a = 0, b = 0 }\n[behaviors]\n\
        one = { score = ['self.a', '1 - self.b / 2'], interrupt_after = 0 }\n\
        two = { score = ['0.2 + 0.7 * self.b', 'self.a < 0.8', 0.5], weight = 1.7, interrupt_after = 0 }\n\
        soft = { score = ['1 - self.a', '1 - self.b', 0.6], compensate = true, interrupt_after = 0 }\n\
        rare = { score = ['self.a - 0.9', 0.01], rank = 1, interrupt_after = 0 }\n\
        aimed = { score = ['self.b - 0.3', '8 / target.distance'], interrupt_after = 0 }";
    let winners = [0, 1].map(|kept| {
        let (mut play, id) = Play::solo(&[], foe);
        let mut winners = Vec::new();
        for tick in 0..600 {
            for (stat, stride) in [("a", 0.137), ("b", 0.0519)] {
                play.world.set_stat(id, stat, (stride * f64::from(tick)).fract()).unwrap();
            }
            if tick == 400 {
                play.player(5.0, 0.0);
            }
            play.world.keep_thoughts(kept);
            play.step();
            winners.push(match play.world.thoughts(id).next_back() {
                Some(thought) => thought.scores.winner.as_ref().unwrap().to_string(),
                None => play.doing(id).to_owned(),
            });
        }
        winners
    });
    assert_eq!(winners[0], winners[1]);
    let names = ["one", "two", "soft", "rare", "aimed"];
    assert!(names.iter().all(|name| winners[0].iter().any(|it| it == name)), "{:?}", winners[0]);
}
