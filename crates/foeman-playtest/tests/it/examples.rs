use std::path::{Path, PathBuf};

use foeman_playtest::{Playtest, Sandbox, Scenario, write_events};
use foeman_text::{Source, Table};

use crate::run::example;

fn scenarios_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| scenarios_under(&entry.unwrap().path()))
            .collect();
    }
    let is_scenario =
        || Scenario::is_one(&Table::parse(&Source::read(path, u64::MAX).unwrap()).unwrap());
    let is_toml = path.extension().is_some_and(|extension| extension == "toml");
    (is_toml && is_scenario()).then(|| path.to_owned()).into_iter().collect()
}

#[test]
fn a_guard_that_goes_round_its_fellows_does_not_twitch_at_the_edge_of_its_view() {
    let mut scenario = Scenario::load(example("guardhouse/guardhouse.toml")).unwrap();
    scenario.seconds = 17.0;
    let report = Playtest::new(6).play(&scenario, || true).unwrap();
    assert!(report.is_clean(), "{report}");
}

/// CI asks for 50 seeds, which take a minute.
#[test]
fn no_example_has_a_lint_or_a_finding() {
    let seeds = std::env::var("EXAMPLE_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let folders = [example(""), example("../crates/foeman-cli")];
    let files: Vec<_> = folders.iter().flat_map(|folder| scenarios_under(folder)).collect();
    assert!(files.len() >= 7, "{files:?}");
    let mut complaints = Vec::new();
    for file in files {
        let scenario = Scenario::load(&file).unwrap();
        complaints.extend(scenario.lints().iter().map(ToString::to_string));
        // A share of the runs means nothing in a few.
        let has_share = std::fs::read_to_string(&file).unwrap().contains("\nshare = ");
        let seeds = if has_share { u64::max(seeds, 50) } else { seeds };
        let report = Playtest::new(seeds).play(&scenario, || true).unwrap();
        complaints.extend((!report.is_clean()).then(|| format!("{}\n{report}", file.display())));
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
}

#[test]
fn the_fights_show_what_they_are_for_and_play_alike_when_saved_again_and_again() {
    let boss = [
        r#""phase":"rage""#,
        r#""behavior":"stumble""#,
        r#""line":"coward""#,
        r#""event":"summoned""#,
    ];
    let squad = [
        r#""line":"covering""#,
        r#""stance":"crouched""#,
        r#""kind":"flank""#,
        r#""event":"blast""#,
    ];
    let squire = [
        r#""behavior":"walk""#,
        r#""line":"on_guard""#,
        r#""to":"target_died""#,
        r#""event":"died""#,
    ];
    let (jump, drop, blow) = (r#""kind":"jump""#, r#""kind":"drop""#, r#""event":"attack""#);
    let examples: [(_, &[_]); _] = [
        ("boss", &boss),
        ("firefight", &squad),
        ("companion", &squire),
        ("platformer", &[jump, drop, blow]),
        ("rooftops", &[jump, blow]),
        ("cave", &[r#""outcome":"arrived""#, blow]),
    ];
    for (name, shown) in examples {
        let scenario = Scenario::load(example(&format!("{name}/{name}.toml"))).unwrap();
        let [plain, reloaded] = [false, true].map(|reloads| {
            let (mut sandbox, mut log) = (Sandbox::new(&scenario), Vec::new());
            while sandbox.advance().unwrap() {
                write_events(&sandbox, &mut log).unwrap();
                if reloads && sandbox.tick() % 23 == 0 {
                    assert!(sandbox.reload().unwrap().is_exact);
                }
            }
            String::from_utf8(log).unwrap()
        });
        assert!(plain == reloaded, "{name} plays differently");
        shown.iter().for_each(|words| assert!(plain.contains(words), "{name} lacks {words}"));
    }
}
