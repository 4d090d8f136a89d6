//! Running a recording against edited personalities.

use foeman::*;

use super::recordings::{at_level, finish};
use super::skirmish;
use crate::kit::*;

const FOE: &str = "[weapons.bow]\ndamage = 5\nrange = 30\n[behaviors.loaf]\nscore = 0.1\n\
    [behaviors.shoot]\ntype = 'use_weapon'\nrange = 25\nscore = 'target.distance < 10'";

/// A player walks up from 20 to 2 away, at 2 a second. Recording starts after `unrecorded` seconds.
fn approach(foe: &str, unrecorded: f64) -> Recording {
    let (mut play, _, hero) = Play::duel(&[], foe, 20.0);
    play.run_with(unrecorded, |play| play.walk(hero, -2.0, 0.0));
    play.world.record(&at_level(Detail::Testers)).unwrap();
    play.run_with(9.0 - unrecorded, |play| play.walk(hero, -2.0, 0.0));
    finish(&mut play.world)
}

fn edited(old: &str, new: &str) -> Cast {
    cast(&[("foe", &FOE.replace(old, new))])
}

fn tally(comparison: &Comparison, what: &str) -> [f64; 2] {
    let tally = comparison.outcome.iter().find(|it| it.what == what).unwrap();
    [tally.before, tally.after]
}

#[test]
fn unedited_it_matches_tick_for_tick() {
    let (mut world, mut game) =
        skirmish::begin(1, |it| it.record(&at_level(Detail::Full)).unwrap());
    game.run(&mut world, 250);
    let comparison = finish(&mut world).what_if(&skirmish::cast()).unwrap();
    assert_eq!(comparison.to_string(), "The runs match tick for tick, over 250 ticks.\n");
    assert!(comparison.outcome.iter().all(|it| it.before == it.after));
}

#[test]
fn an_edit_that_changes_nothing_matches_also_from_the_middle_of_a_game() {
    let comparison =
        approach(FOE, 2.0).what_if(&edited("[weapons.bow]", "# The bow.\n[weapons.bow]")).unwrap();
    assert_eq!(comparison.parted_at, None, "{comparison}");
}

#[test]
fn it_names_the_first_decision_that_differs_with_the_reason_and_the_outcome() {
    let comparison = approach(FOE, 0.0).what_if(&edited("< 10", "< 16")).unwrap();
    let fork = comparison.fork.as_ref().unwrap();
    assert!((2.0..3.1).contains(&fork.time) && fork.agent == "foe#0", "{comparison}");
    assert_eq!(fork.before, Some(("loaf".into(), None)));
    assert_eq!(fork.after, Some(("shoot".into(), Some("player#1".into()))));
    assert_eq!(fork.reason.as_ref().unwrap().verdict, Verdict::Outscored);
    let ([before, after], [was, is]) =
        (tally(&comparison, "attacks"), tally(&comparison, "seconds in shoot"));
    assert!(after > before && (2.0..4.0).contains(&(is - was)), "{comparison}");
    assert_eq!(comparison.to_json()["first_decision"]["after"]["behavior"], "shoot");
}

#[test]
fn a_decision_that_no_longer_comes_is_explained_too() {
    let comparison = approach(FOE, 0.0).what_if(&edited("< 10", "< 1")).unwrap();
    let reason = comparison.fork.as_ref().unwrap().reason.as_ref().unwrap();
    assert!(reason.to_string().contains("target.distance at 1 or less"), "{comparison}");
    assert_eq!(tally(&comparison, "attacks")[1], 0.0);
}

#[test]
fn an_edit_that_changes_no_decision_still_shows_in_the_outcome() {
    let comparison = approach(FOE, 0.0).what_if(&edited("damage = 5", "damage = 10")).unwrap();
    let [before, after] = tally(&comparison, "damage aimed");
    assert!(
        comparison.to_string().contains("Every decision is the same.") && before > 0.0,
        "{comparison}"
    );
    assert_eq!(after, 2.0 * before);
}

#[test]
fn the_games_behaviors_end_by_the_clock_once_the_run_has_gone_another_way() {
    let mage = |score| {
        let foe = format!(
            "behaviors.hex = {{ type = 'cast', score = {score} }}\nbehaviors.loaf.score = 0.1"
        );
        cast(&[("_declarations", "behavior_types.cast.seconds = 1"), ("foe", &foe)])
    };
    let mut play = Play::new(World::new(field(&[]), mage(0), Settings::default()));
    play.world.record(&RecordOptions::default()).unwrap();
    play.spawn("foe", 0.0, 0.0);
    play.run(5.0);
    let recording = finish(&mut play.world);
    let after = recording.rerun(Some(&mage(1))).unwrap().record(Detail::Events, |_| true).unwrap();
    let entries = after.moments().flat_map(|it| it.unwrap().entries);
    assert_eq!(entries.filter(|it| it.text("ending") == Some("finished")).count(), 4);
}

#[test]
fn a_cast_that_lacks_a_recorded_personality_is_refused() {
    let (mut world, _) = skirmish::begin(2, |it| it.record(&RecordOptions::default()).unwrap());
    let error = finish(&mut world).what_if(&cast(&[("orc", "")])).unwrap_err().to_string();
    assert!(error.contains("`archer`"), "{error}");
}
