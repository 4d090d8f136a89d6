use foeman_playtest::{Audit, PoseLog, Sandbox, Scenario, audit};
use foeman_text::{Error, Source};

use crate::run::{example, scenario};

fn read(log: &str) -> Result<Audit, Error> {
    let scenario = scenario("tick_rate = 1\nagents = [{ name = '=Ør', goal = [9, 0] }]", &[]);
    audit(&scenario, &Source::new("poses.csv", log), |_, _| ())
}

fn standing(row: impl Fn(u32) -> String) -> String {
    (0..12).map(row).collect()
}

#[test]
fn a_log_gives_the_same_however_it_was_saved() {
    let plain = format!("tick,agent,x,z\n{}", standing(|tick| format!("{tick},=Ør,1.5,0\n")));
    let expected = read(&plain).unwrap().findings;
    assert_eq!(expected.list[0].at.x, 1.5);
    for log in [
        format!(
            "Run 4\nZ;Agent;X;Tick;Note\n{}",
            standing(|tick| format!("0;'=Ør;1,5;{};\n", 11 - tick))
        ),
        format!(
            "tick\tagent\tx\ty\tz\n{}",
            standing(|tick| format!("{tick}.0\t=Ør\t1.5\t\t0\n\n"))
        ),
        format!("{plain}{plain}"),
    ] {
        assert_eq!(read(&log).unwrap().findings, expected, "{log}");
    }
}

#[test]
fn what_a_log_leaves_unchecked_is_said() {
    let notes = read("tick,agent,x,z\n0,=Ør,0,0\n0,stray,5,5").unwrap().notes.join("\n");
    assert!(
        ["`stray`", "turns are not checked", "no `behavior`"].iter().all(|it| notes.contains(it)),
        "{notes}"
    );
}

#[test]
fn a_bad_log_is_refused_with_its_line_and_cause() {
    for (log, line, words) in [
        ("tick,agent,x,y\n", Some(1), "no column `z`"),
        ("tick,agent,x,z,facing_x\n", Some(1), "both `facing_x` and `facing_z`"),
        ("tick,agent,x,z\n", Some(1), "no poses"),
        ("tick,agent,x,z\n0.5,=Ør,0,0", Some(2), "whole number"),
        ("tick,agent,x,z\n0,,0,0", Some(2), "names no `agent`"),
        ("tick,agent,x,z\n0,=Ør,nan,0", Some(2), "`x` must be a number"),
        ("tick,agent,x,z\n0,=Ør,0,0\n1,=Ør,0,0\n0,=Ør,1,0", Some(4), "two places at tick 0"),
        ("tick,agent,x,z\n0,orc,0,0", None, "none of the scenario's agents"),
    ] {
        let error = read(log).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn foemans_own_poses_pass_without_its_word_for_what_they_mean() {
    for file in
        ["door.toml", "tower.toml", "planets.toml", "guardhouse/guardhouse.toml", "flyers.toml"]
    {
        let scenario = Scenario::load(example(file)).unwrap();
        let (mut sandbox, mut log, mut bytes) =
            (Sandbox::new(&scenario), PoseLog::default(), Vec::new());
        while sandbox.advance().unwrap() {
            log.write(&sandbox, &mut bytes).unwrap();
        }
        let audit =
            audit(&scenario, &Source::new(file, String::from_utf8(bytes).unwrap()), |_, _| ())
                .unwrap();
        assert!(audit.findings.list.is_empty() && audit.notes.is_empty(), "{file}: {audit}");
    }
}
