//! Sequences that branch, repeat and hold others.

use foeman::*;
use proptest::prelude::*;

use crate::kit::*;

/// A step that shows itself by a signal, and takes a moment.
fn step(name: &str, keys: &str) -> String {
    format!("{{ signal = '{name}', seconds = 0.1, {keys} }}").replace(",  }", " }")
}

/// The steps that one run of a behavior takes, and how it ends.
fn trace_in(behavior: &str, files: &[(&str, &str)], seed: u64) -> (String, Ending) {
    let foe =
        format!("stats.n = 0\nbehaviors.it = {{ cooldown = 99, retry_after = 99, {behavior} }}");
    let mut play = Play::untuned(field(&[]), &[files, &[("foe", &foe)]].concat(), seed);
    play.spawn("foe", 0.0, 0.0);
    play.until(60.0, |play| !play.endings("it").is_empty());
    let steps = play.pick(|it| {
        if let Event::Signalled { signal, .. } = it { Some(signal.as_str()) } else { None }
    });
    let outcome = (steps.concat(), play.endings("it")[0]);
    play.close();
    outcome
}

fn trace(behavior: &str) -> (String, Ending) {
    trace_in(behavior, &[], 1)
}

fn sequence(keys: &str, steps: &[String]) -> String {
    format!("type = 'sequence', {keys} steps = [{}]", steps.join(", "))
}

const COUNTS: &str = "set.n = 'self.n + 1'";
/// It has no route.
const FAILS: &str = "{ type = 'patrol' }";

#[test]
fn groups_repeat_and_a_condition_is_read_as_its_step_is_reached() {
    let inner = format!(
        "{{ {} }}",
        sequence("repeat = 2,", &[step("b", COUNTS), step("c", "when = 'self.n == 3'")])
    );
    assert_eq!(
        trace(&sequence("repeat = 2,", &[step("a", ""), inner])),
        ("abbabcb".into(), Ending::Finished)
    );
}

#[test]
fn until_finishes_a_loop_and_require_fails_it() {
    let endless = |keys| trace(&sequence(keys, &[step("a", ""), step("b", COUNTS)]));
    assert_eq!(endless("repeat = 99, until = 'self.n >= 2',"), ("abab".into(), Ending::Finished));
    assert_eq!(
        endless("repeat = 99, require = 'self.n < 2',"),
        ("abab".into(), Ending::Failed(Failure::Unmet))
    );
}

#[test]
fn a_failure_ends_a_sequence_unless_it_is_optional_and_sends_a_choice_on_to_its_next_best() {
    let doomed =
        |keys| format!("{{ {} }}", sequence(keys, &[step("a", ""), FAILS.into(), step("x", "")]));
    assert!(
        matches!(trace(&sequence("", &[doomed(""), step("b", "")])), (steps, Ending::Failed(_)) if steps == "a")
    );
    assert_eq!(trace(&sequence("", &[doomed("optional = true,"), step("b", "")])).0, "ab");
    let options =
        [step("y", "score = 0.1"), doomed("score = 0.9,"), step("b", "score = 0.5")].join(", ");
    assert_eq!(
        trace(&format!("type = 'choose', options = [{options}]")),
        ("ab".into(), Ending::Finished)
    );
}

#[test]
fn a_random_choice_follows_its_scores() {
    let options =
        [step("a", "score = 0.75"), step("b", "score = 0.25"), step("x", "score = 0")].join(", ");
    let choice = format!("type = 'choose', pick = 'random', repeat = 100, options = [{options}]");
    let all: String = (0..4).map(|seed| trace_in(&choice, &[], seed).0).collect();
    assert!((270..330).contains(&all.matches('a').count()) && !all.contains('x'), "{all}");
}

#[test]
fn a_routine_of_the_cast_is_shared_and_its_user_may_overrule_its_keys() {
    let routines = format!(
        "routines.twice = {{ {} }}",
        sequence("repeat = 2,", &[step("a", ""), step("b", "")])
    );
    let steps =
        ["{ routine = 'twice' }".into(), step("-", ""), "{ routine = 'twice', repeat = 1 }".into()];
    assert_eq!(trace_in(&sequence("", &steps), &[("_routines", &routines)], 1).0, "abab-ab");
}

/// A tree of steps as it is written, and the steps that it must take.
fn trees() -> impl Strategy<Value = (String, String)> {
    let leaf = ("[a-z]", any::<bool>()).prop_map(|(name, runs)| {
        let keys =
            format!("signal = '{name}', seconds = 0.05, when = 'self.n + {}'", u8::from(runs));
        (keys, if runs { name } else { String::new() })
    });
    leaf.prop_recursive(3, 12, 3, |inner| {
        (prop::collection::vec(inner, 1..=3), 1..=2usize).prop_map(|(steps, repeat)| {
            let (written, taken): (Vec<_>, String) =
                steps.into_iter().map(|(keys, taken)| (format!("{{ {keys} }}"), taken)).unzip();
            (sequence(&format!("repeat = {repeat},"), &written), taken.repeat(repeat))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_runs_as_it_reads((tree, taken) in trees()) {
        let whole = sequence("", &[format!("{{ {tree} }}"), step("!", "")]);
        prop_assert_eq!(trace(&whole), (taken + "!", Ending::Finished));
    }
}
