//! `run --record`, `why`, `log` and `what-if`.

use serde_json::Value as Json;

use crate::project::Project;

const SCENARIO: &str = r#"
seconds = 8
level.floors = [[[0, 0], [30, 0], [30, 10], [0, 10]]]
agents = [{ name = "</script>", at = [2, 5] }, { name = "b", at = [2, 8] }]
players = [{ at = [9, 5], stats = { health = 12, armor = 3 } }]
"#;

fn recorded(options: &str) -> Project {
    let project = Project::new();
    project.write("duel.toml", SCENARIO);
    project.edit(
        "cast/orc.toml",
        "[fallback]",
        "[behaviors.rest]\nscore = 'target.distance / 40'\n[fallback]",
    );
    project.succeeds(&format!("run duel.toml --record duel.rec --events events.jsonl {options}"));
    project
}

fn lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn why_answers_from_the_recording_alone() {
    let project = recorded("");
    for file in ["cast/orc.toml", "duel.toml"] {
        std::fs::remove_file(project.path(file)).unwrap();
    }
    let said = project.succeeds("why duel.rec --agent </script> --at 1.5s");
    assert!(
        said.out.contains("</script> (orc) is doing `slash` on p0") && said.err.is_empty(),
        "{}",
        said.out
    );
    let answer =
        &lines(&project.succeeds("why duel.rec --agent b --at 1.5 --not rest --json").out)[0];
    assert_eq!(
        (&answer["behavior"], &answer["not"]["verdict"]),
        (&"slash".into(), &"outscored".into())
    );
    assert_eq!(answer["options"][0]["factors"][1]["value"], 0.3);
    let not = project.succeeds("why duel.rec --agent b --at 1.5 --not rest").out;
    assert!(not.contains("It would have won with target.distance at"), "{not}");
}

#[test]
fn a_wrong_name_time_or_file_is_refused_with_help() {
    let project = recorded("");
    project.refuses("why duel.rec --agent p1", &["duel.rec", "nobody is called `p1`", "`p0`"]);
    project.refuses("why duel.rec --agent b --at 9", &["from 0.00 to 8.00 s"]);
    project.refuses("why duel.rec --agent b --at 1 --not slsh", &["`slash`"]);
    project.refuses("log duel.toml", &["duel.toml", "not a foeman recording"]);
    project.refuses("log duel.rec --from 3 --to 2", &["--from"]);
    project.refuses("what-if duel.rec --record duel.rec", &["also an input"]);
    project.refuses("run duel.toml --keep-last 5", &["--record"]);
}

#[test]
fn the_log_has_every_event_of_the_run_and_filters_them() {
    let project = recorded("");
    let (logged, events) =
        (lines(&project.succeeds("log duel.rec --json").out), lines(&project.read("events.jsonl")));
    for event in &events {
        let has = |line: &Json| event.as_object().unwrap().iter().all(|(key, it)| line[key] == *it);
        assert!(logged.iter().any(has), "{event}");
    }
    let filtered = lines(
        &project
            .succeeds("log duel.rec --json --agent b --kind Wind-Up,attack --from 2 --to 5")
            .out,
    );
    let is_wanted = |it: &&Json| {
        let is_in_time = (60..=150).contains(&it["tick"].as_u64().unwrap());
        is_in_time && it["agent"] == "b" && (it["event"] == "attack" || it["event"] == "wind_up")
    };
    assert!(!filtered.is_empty() && filtered.iter().eq(logged.iter().filter(is_wanted)));
    assert_eq!(
        project.succeeds("log duel.rec --kind pose --agent b --to 1").out.lines().count(),
        31
    );
    assert!(
        project.succeeds("log duel.rec --kind think").out.contains("b        think behavior=slash")
    );
    assert!(project.succeeds("log duel.rec --kind atack").err.contains("`attack`"));
    assert!(project.succeeds("log duel.rec --about").out.contains("0.00 to 8.00 s"));
}

#[test]
fn a_cut_recording_answers_with_a_warning() {
    let project = recorded("");
    let bytes = std::fs::read(project.path("duel.rec")).unwrap();
    project.write("duel.rec", &bytes[..bytes.len() * 3 / 4]);
    let said = project.succeeds("why duel.rec --agent b --at 1");
    assert!(said.out.contains("`slash`") && said.err.contains("cut short"), "{}", said.err);
}

#[test]
fn a_lean_recording_of_the_last_seconds_gives_the_full_answer_when_run_again() {
    let ask = "why duel.rec --agent b --at 7.9 --json";
    let last =
        |text: &str| ["thought_at", "behavior", "options"].map(|key| lines(text)[0][key].clone());
    let (full, lean) = (recorded("").succeeds(ask).out, recorded("--detail testers --keep-last 3"));
    assert!(lean.succeeds(ask).err.contains("--rerun"));
    assert_eq!(last(&lean.succeeds(&format!("{ask} --rerun")).out), last(&full));
    lean.refuses("why duel.rec --agent b --at 1", &["no moment"]);
}

#[test]
fn what_if_matches_unedited_and_tells_what_an_edit_changes() {
    let project = recorded("--seed 5");
    for way in ["", "--cast cast", "--scenario duel.toml"] {
        let said = project.succeeds(&format!("what-if duel.rec {way}")).out;
        assert_eq!(said, "The runs match tick for tick, over 240 ticks.\n", "{way}");
    }
    project.edit("cast/orc.toml", "target.distance / 40", "1");
    let said = project.succeeds("what-if duel.rec --cast cast --record new.rec");
    assert!(
        said.out.contains("before: `slash` on p0\n  now:    `rest`") && said.err.is_empty(),
        "{}",
        said.out
    );
    assert!(project.succeeds("why new.rec --agent b --at 2").out.contains("is doing `rest`"));
    let answer = &lines(&project.succeeds("what-if duel.rec --scenario duel.toml --json").out)[0];
    let deaths =
        answer["outcome"].as_array().unwrap().iter().find(|it| it["what"] == "deaths").unwrap();
    assert_eq!(
        (&deaths["who"], &deaths["before"], &deaths["after"]),
        (&"players".into(), &1.0.into(), &0.0.into())
    );
}
