//! The answers to why and why not.

use foeman::*;

use super::recordings::{at_level, finish};
use super::skirmish;
use crate::kit::*;

const NEAR: &str = "behaviors.near.score = ['1 - target.distance / 20', '0.9']\n";

/// A duel at a distance of 4, two seconds in.
fn duel(foe: &str) -> (Play, AgentId, AgentId) {
    let (mut play, foe, hero) = Play::duel(&[], foe, 4.0);
    play.world.set_name(foe, "a0").unwrap();
    play.world.set_name(hero, "p0").unwrap();
    play.world.keep_thoughts(3);
    play.run(2.0);
    (play, foe, hero)
}

fn why_not(other: &str) -> WhyNot {
    let (play, foe, _) = duel(&format!("{NEAR}{other}"));
    play.world.why(foe).unwrap().not("other").unwrap()
}

fn thresholds(not: &WhyNot) -> Vec<(&str, f64, Side)> {
    not.thresholds
        .iter()
        .map(|it| (&*it.input, (it.wins_at * 1e3).round() / 1e3, it.side))
        .collect()
}

#[test]
fn it_tells_what_was_known_and_each_factor_with_its_inputs() {
    let (play, foe, _) = duel(&format!("{NEAR}behaviors.far.score = 'target.distance / 20'"));
    let why = play.world.why(foe).unwrap();
    let (said, json) = (why.to_string(), why.to_json());
    for words in [
        "a0 (foe) is doing `near` on p0, and is standing still.",
        "it kept to `near` on p0.",
        "It saw p0, 4 away.",
        "> `near` on p0: 0.72 ×",
        "0.8     1 - target.distance / 20, with target.distance = 4",
        "  `far` on p0: 0.2\n",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert_eq!((&json["behavior"], &json["knew"][0]["agent"]), (&"near".into(), &"p0".into()));
    assert_eq!(json["options"][1]["factors"][0]["inputs"][0]["value"], 4.0);
    assert!(said.ends_with("it kept to `near` on p0, 2 times\n"), "{said}");
    assert_eq!((why.earlier.len(), play.world.thoughts(foe).count()), (2, 3));
}

#[test]
fn the_threshold_allows_for_the_rival_and_is_where_the_agent_really_changes() {
    let (mut play, foe, hero) =
        duel(&format!("{NEAR}behaviors.far.score = 'target.distance / 20'"));
    let why = play.world.why(foe).unwrap();
    let (not, momentum) = (why.not("far").unwrap(), why.thought.unwrap().best().unwrap().momentum);
    let crossing = 20.0 * 0.9 * momentum / (1.0 + 0.9 * momentum);
    assert_eq!((not.verdict, not.thresholds.len()), (Verdict::Outscored, 1));
    assert!((not.thresholds[0].wins_at - crossing).abs() < 1e-9, "{not}");
    assert!(
        not.to_string().contains("Its lowest factor was `target.distance / 20`, at 0.2"),
        "{not}"
    );
    for (distance, behavior) in [(crossing - 0.01, "near"), (crossing + 0.01, "far")] {
        play.world.teleport(hero, at(distance, 0.0)).unwrap();
        play.run(2.0);
        assert_eq!(play.doing(foe), behavior);
    }
}

#[test]
fn flags_counts_equalities_and_windows_have_thresholds_too() {
    let best = |other| why_not(&format!("behaviors.other = {{ weight = 9, score = '{other}' }}"));
    assert_eq!(thresholds(&best("1 - target.visible")), [("target.visible", 0.0, Side::At)]);
    assert_eq!(thresholds(&best("allies.count > 2.5")), [("allies.count", 3.0, Side::Above)]);
    assert_eq!(thresholds(&best("self.health == 37.5")), [("self.health", 37.5, Side::At)]);
    assert_eq!(thresholds(&best("self.since_hurt < 2")), [("self.since_hurt", 2.0, Side::Below)]);
    let apart = [("target.distance", 1.0, Side::Below), ("target.distance", 7.0, Side::Above)];
    assert_eq!(thresholds(&best("abs(target.distance - 4) > 3")), apart);
    assert_eq!(best("self.health < 5").verdict, Verdict::Zero);
}

#[test]
fn an_option_that_no_input_of_its_own_can_save_wins_when_its_rival_fades() {
    let not = why_not("behaviors.other = { rank = -1, score = 1 }");
    assert_eq!(
        (not.verdict, thresholds(&not)),
        (Verdict::Outranked, vec![("target.distance", 20.0, Side::Above)])
    );
    let not = why_not(
        "behaviors.other = { weight = 0.1, score = 'self.health / 200' }\nbehaviors.third.score = 0.5",
    );
    assert!(
        not.to_string().ends_with("With every factor at 1 it would score only 0.1.\n"),
        "{not}"
    );
}

#[test]
fn it_says_what_ruled_an_option_out_and_what_held_the_agent() {
    assert_eq!(
        why_not("behaviors.other.type = 'patrol'").verdict,
        Verdict::RuledOut(RuledOut::NoRoute)
    );
    let (play, foe, _) = duel(
        "behaviors.first = { score = 0.1, interrupt_after = 9 }\nbehaviors.other.score = 'time > 0.5'",
    );
    let why = play.world.why(foe).unwrap();
    assert!(matches!(why.not("other").unwrap().verdict, Verdict::Held(Held::InterruptTime(_))));
    assert!(
        why.to_string()
            .contains("`other` scored best, but the running behavior's `interrupt_after`"),
        "{why}"
    );
    assert!(why.not("othr").unwrap_err().to_string().contains("`other`"));
}

#[test]
fn without_kept_thoughts_it_tells_how_the_agent_would_think_now() {
    let (mut play, foe, hero) = duel(NEAR);
    play.world.keep_thoughts(0);
    let thought = play.world.why(foe).unwrap().thought.unwrap();
    assert_eq!(
        (thought.time, thought.scores),
        (play.world.time(), play.world.scores(foe).unwrap())
    );
    assert!(play.world.why(hero).unwrap().to_string().contains("The game controls it"));
    play.world.kill(foe).unwrap();
    assert!(play.world.why(foe).unwrap().to_string().contains("dead"));
}

#[test]
fn it_names_who_an_agent_waits_for_at_a_door_and_draws_the_claim() {
    let mut play = Play::of(&[[-0.5, -51.0, 0.5, -0.6], [-0.5, 0.6, 0.5, 51.0]], &[("foe", "")]);
    play.world.record(&at_level(Detail::Full)).unwrap();
    let ids = [-5.0, 5.5].map(|x| play.spawn("foe", x, 0.0));
    for (id, x) in ids.into_iter().zip([8.0, -8.0]) {
        play.world.order(id, Trip::to(at(x, 0.0))).unwrap();
    }
    play.world.set_name(ids[0], "a7").unwrap();
    play.until(5.0, |play| matches!(play.world.movement(ids[1]), Movement::Waiting { .. }));
    let said = play.world.why(ids[1]).unwrap().to_string();
    assert!(
        said.contains("go to (-8.0, 0.0), and is waiting at the door for a7.\na7 is on its way."),
        "{said}"
    );
    assert_eq!(finish(&mut play.world).why("foe#1", play.world.time()).unwrap().to_string(), said);
    let [goes, waits] = ids.map(|id| play.world.shapes(id).unwrap());
    assert!(
        goes.iter()
            .any(|it| matches!(it, Shape::Claim { points, .. } if points.last().unwrap().x > 0.5))
    );
    assert!(waits.iter().any(|it| matches!(it, Shape::WaitsFor { agent, .. } if *agent == ids[0])));
}

#[test]
fn shapes_show_sight_targets_and_whiskers_as_lines() {
    let foe = "movement.steering = 'whiskers'\nsenses = { sight = 30, field_of_view = 90 }\nbehaviors.chase.type = 'chase'";
    let (mut play, foe, _) = Play::duel(&[], foe, 20.0);
    play.run(1.0);
    let (shapes, from) = (play.world.shapes(foe).unwrap(), play.at(foe));
    assert!(
        shapes
            .iter()
            .any(|it| matches!(it, Shape::Target { at, visible: true, .. } if at.x == 20.0))
    );
    assert!(shapes.iter().filter(|it| matches!(it, Shape::Whisker { .. })).count() >= 3);
    let mut ends = Vec::new();
    shapes[0].lines(|_, to| ends.push(to - from));
    assert!(
        ends.len() == 8 && ends.iter().all(|it| (it.length() - 30.0).abs() < 1e-9 && it.x > 21.0)
    );
}

#[test]
fn a_recording_gives_the_same_answers_as_the_running_game() {
    for detail in [Detail::Full, Detail::Testers, Detail::Events] {
        let (mut world, mut game) = skirmish::begin(2, |it| it.record(&at_level(detail)).unwrap());
        world.keep_thoughts(9);
        game.run(&mut world, 100);
        let asked: Vec<Why> = world.agents().map(|id| world.why(id).unwrap()).collect();
        game.run(&mut world, 50);
        let recording = finish(&mut world);
        for live in asked.iter().step_by(if detail == Detail::Full { 1 } else { 5 }) {
            let name = live.name_of(live.agent);
            let ask =
                if detail == Detail::Testers { Recording::why_by_rerun } else { Recording::why };
            let recorded = ask(&recording, name, live.time).unwrap();
            assert_eq!(recorded.to_string(), live.to_string(), "{detail:?}");
            for option in live.thought.iter().flat_map(|it| &it.scores.options).take(2) {
                let [one, other] =
                    [live, &recorded].map(|it| it.not(&option.behavior).unwrap().to_json());
                assert_eq!(one, other);
            }
        }
    }
}

#[test]
fn an_unknown_name_or_time_is_refused_with_what_there_is() {
    let (mut world, mut game) =
        skirmish::begin(2, |it| it.record(&at_level(Detail::Full)).unwrap());
    game.run(&mut world, 30);
    let recording = finish(&mut world);
    assert!(recording.why("herro", 0.5).unwrap_err().to_string().contains("`hero`"));
    assert!(recording.why("hero", 7.0).unwrap_err().to_string().contains("from 0.00 to 1.00 s"));
}

#[test]
fn it_tells_the_chain_from_the_director_through_the_squad_to_the_agent() {
    let mut play =
        Play::of(&[], &[("foe", "weapons.axe.damage = 1\nbehaviors.hack.type = 'use_weapon'")]);
    let hall = "attack_tokens = 1\nobjectives.hunt = {}\nsquads.pair.size = [2, 2]";
    let director = Director::from_text("hall", hall, play.world.cast(), &Markers::default());
    play.world.add_director(&director.unwrap()).unwrap();
    play.world.record(&at_level(Detail::Full)).unwrap();
    play.player(30.0, 0.0);
    let foes = [0.0, 2.0].map(|z| play.spawn("foe", 0.0, z));
    play.run(20.0);
    let recording = finish(&mut play.world);
    let said = |time| {
        foes.map(|it| recording.why(&play.world.name(it).unwrap(), time).unwrap().to_string())
            .concat()
    };
    let (marching, fighting) = (said(4.0), said(19.0));
    for words in [
        "The director `hall` had given it the objective `hunt` on player#0, because",
        "in the squad `pair`, a wedge led by foe#",
        "told by its squad to keep formation",
    ] {
        assert!(marching.contains(words), "{words}: {marching}");
    }
    assert!(fighting.contains("It was waiting its turn for a"), "{fighting}");
}
