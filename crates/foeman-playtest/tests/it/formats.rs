//! The text formats as the first release wrote them, which every later one must read. The fixtures
//! use nearly every key, and are never edited.

use std::path::{Path, PathBuf};

use foeman_playtest::{Scenario, audit, read_queries};
use foeman_text::Source;

use crate::run::Run;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1").join(name)
}

fn scenario() -> Scenario {
    Scenario::load(fixture("scenario.toml")).unwrap()
}

fn sheet(name: &str) -> Source {
    Source::read(fixture(name), u64::MAX).unwrap()
}

#[test]
fn personalities_and_declarations_keep_their_meaning() {
    let cast = scenario().cast().clone();
    let knight = cast.personality("knight").unwrap();
    assert_eq!((cast.personalities().len(), knight.behaviors().len()), (3, 18));
    assert_eq!((knight.body().radius, knight.body().limits.forward), (0.45, 3.5));
    let inputs = [("target.distance", 8.0), ("self.health", 20.0), ("fact.night", 1.0)];
    let scores = cast.score("knight", &inputs).unwrap();
    let factors = |name: &str| {
        let option = scores.options.iter().find(|it| it.behavior == name).unwrap();
        option.factors.iter().map(|factor| factor.value).collect::<Vec<_>>()
    };
    assert_eq!((factors("shoot")[0], &factors("hex")[..3]), (0.75, &[1.0, 0.5, 0.8][..]));
}

#[test]
fn a_scenario_and_its_director_still_play_as_they_are_written() {
    let run = Run::of(&scenario());
    assert_eq!((run.summary.seconds, run.summary.seed, run.tracks["hero"].len()), (4.0, 7, 81));
    assert_eq!(run.words("wave_started", "wave")[..2], ["first", "second"]);
    assert!(run.tracks.contains_key("wasp_4") && run.tracks.contains_key("knight_1"));
    assert_eq!((run.tracks["porter"].len(), run.last("porter").at.z.round()), (76, 27.0));
    assert!(run.words("died", "agent").contains(&"guard1"));
    assert!(run.ticks("blast").contains(&50));
}

#[test]
fn pose_logs_and_queries_keep_their_meaning() {
    let audit = audit(&scenario(), &sheet("poses.csv"), |_, _| ()).unwrap();
    let [finding] = &audit.findings.list[..] else { panic!("{audit}") };
    assert_eq!((audit.bodies, audit.seconds), (3, 12.0));
    assert_eq!((finding.kind.name(), finding.agent.as_str()), ("flip_flop", "guard1"));
    assert_eq!(finding.at.to_array(), [27.5, 0.0, 10.25]);
    let queries = read_queries(&sheet("queries.csv")).unwrap();
    assert_eq!((queries.len(), queries[0].to.x, queries[2].to.z), (3, 12.25, 1250.5));
}

#[test]
fn a_key_of_a_later_release_is_refused_by_its_name_and_line() {
    let later = "\nversion = 2";
    for (text, cast, file) in [
        (later.to_owned(), ("orc", ""), "a.toml"),
        ("[director]".to_owned() + later, ("orc", ""), "a.toml"),
        (String::new(), ("orc", later), "orc"),
        (String::new(), ("_declarations", later), "_declarations"),
    ] {
        let error = Scenario::from_texts("a.toml", &text, &[cast]).err().unwrap();
        assert!(error.message().contains("`version`") && error.line() == Some(2), "{error}");
        assert!(error.file().unwrap().contains(file), "{error}");
    }
}
