use foeman_playtest::{PoseLog, Sandbox};

use crate::run::{DUMMY, play, scenario};

fn poses(text: &str) -> Vec<csv::StringRecord> {
    let scenario = scenario(text, &[DUMMY]);
    let (mut sandbox, mut log, mut bytes) =
        (Sandbox::new(&scenario), PoseLog::default(), Vec::new());
    while sandbox.advance().unwrap() {
        log.write(&sandbox, &mut bytes).unwrap();
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    reader.records().map(Result::unwrap).collect()
}

#[test]
fn poses_read_back_to_the_same_bits() {
    let text = "seconds = 1\ntick_rate = 10\nagents = [{ at = [0.1, 0.2], goal = [7, 3] }]";
    let (rows, run) = (poses(text), play(text, &[DUMMY]));
    assert_eq!(rows[0], vec!["tick", "agent", "x", "y", "z", "facing_x", "facing_z", "behavior"]);
    assert_eq!(rows.len(), 1 + 11);
    for (tick, (row, pose)) in rows[1..].iter().zip(&run.tracks["a0"]).enumerate() {
        let numbers = [0, 2, 3, 4, 5, 6].map(|column| row[column].parse::<f64>().unwrap());
        let (at, facing) = (pose.at, pose.facing);
        assert_eq!(numbers, [tick as f64, at.x, at.y, at.z, facing.x, facing.y]);
    }
}

#[test]
fn names_stay_text_in_both_logs() {
    let text =
        "seconds = 0\nagents = [{ name = 'Ør, \"the\" 1st' }, { name = '=1+1', at = [5, 0] }]";
    let rows = poses(text);
    assert_eq!([&rows[1][1], &rows[2][1]], ["Ør, \"the\" 1st", "'=1+1"]);
    assert_eq!(play(text, &[DUMMY]).words("spawned", "agent"), ["Ør, \"the\" 1st", "=1+1"]);
}

#[test]
fn the_summary_counts_orders_by_how_they_stand() {
    let text = "seconds = 4\nagents = [{ goal = [2, 0] }, { at = [0, 9], goal = [90, 9] }]";
    let summary = play(text, &[DUMMY]).summary.to_string();
    assert!(summary.contains("4.0 s with 2 agents and 0 players"), "{summary}");
    assert!(summary.contains("1 arrived, 1 unfinished"), "{summary}");
}
