//! A scenario says what counts as a mistake in it.

use foeman_playtest::{Playtest, Scenario};

use super::{Scene, walk};
use crate::run::scenario;

#[test]
fn a_threshold_moves_the_line_either_way() {
    let pauses =
        |seconds| move |t: f64| (walk(t, 6.0) + walk(t - 3.0 - seconds, 8.0), 0.0, 0.0, "walk");
    let (short, long) = (pauses(3.5), pauses(10.0));
    Scene::sent([14.0, 0.0], &short).is_clean();
    Scene { keys: "detectors.doing_nothing_seconds = 2", ..Scene::sent([14.0, 0.0], &short) }
        .shows("doing_nothing");
    Scene { keys: "detectors.doing_nothing_seconds = 12", ..Scene::sent([14.0, 0.0], &long) }
        .is_clean();
    Scene { keys: "allow = [{ finding = 'doing_nothing' }]", ..Scene::sent([14.0, 0.0], &long) }
        .is_clean();

    let flips = |t: f64| (0.0, 0.0, 20.0 * t, if t % 0.8 < 0.4 { "tick" } else { "tock" });
    Scene::default().and(None, &flips).shows("flip_flop");
    Scene { keys: "detectors.flip_flop_returns = 9", ..Scene::default().and(None, &flips) }
        .is_clean();
}

#[test]
fn an_allowance_covers_only_its_kind_its_agents_and_its_time() {
    let blank = "behaviors.never.score = 'time < 0'\nsenses.field_of_view = 360";
    let found = |allow: &str| {
        let text = format!(
            "seconds = 9\nplayers = [{{ at = [5, 0] }}]\nallow = [{{ {allow} }}]
            agents = [{{ name = 'old ann', personality = 'orc' }}, {{ at = [0, 5], personality = 'imp' }}]"
        );
        let scenario = scenario(&text, &[("orc", blank), ("imp", blank)]);
        let report = Playtest::new(1).play(&scenario, || true).unwrap();
        let mut names: Vec<_> = report.findings().map(|(_, it)| it.agent.to_string()).collect();
        assert_eq!(report.to_json()["allowed"], 2 - names.len());
        names.sort();
        names.join(", ")
    };
    assert_eq!(found("finding = 'deadlock'"), "a1, old ann");
    assert_eq!(found("finding = 'doing_nothing', who = 'old ann'"), "a1");
    assert_eq!(found("finding = ['deadlock', 'doing_nothing'], who = ['imp']"), "old ann");
    assert_eq!(found("finding = 'doing_nothing', until = 9"), "");
    assert_eq!(found("finding = 'doing_nothing', until = 7"), "a1, old ann");
    assert_eq!(found("finding = 'doing_nothing', from = 4"), "a1, old ann");
}

#[test]
fn a_misspelt_threshold_or_allowance_is_refused() {
    for (text, help) in [
        ("detectors.deadlock_second = 9", "`deadlock_seconds`"),
        ("allow = [{ finding = 'dedlock' }]", "`deadlock`"),
        ("allow = [{ finding = 'deadlock', who = 'ork' }]", "`orc`"),
    ] {
        let error = Scenario::from_texts("a.toml", text, &[("orc", "")]).err().unwrap();
        assert!(error.help().unwrap().contains(help) && error.line() == Some(1), "{error}");
    }
}
