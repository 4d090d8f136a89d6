//! A recording runs again only if every call that changes the world is noted in it.

use std::path::Path;

/// The calls that take `&mut World` and need no note.
const EXEMPT: &[&str] = &[
    // A recording holds these in records of their own.
    "step",
    "set_cast",
    "level_mut",
    "load",
    "load_file",
    "restore",
    // It holds the answers that these give.
    "bind_input",
    "bind_function",
    // These change nothing in play.
    "next_event",
    "take_events",
    "keep_thoughts",
    "record",
    "record_event",
    "recorded",
    "take_recorded",
    "stop_recording",
];

fn sources(folder: &Path) -> String {
    let read = |path: &Path| match path.is_dir() {
        true => sources(path),
        false => std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
    };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_public_call_that_changes_the_world_is_noted_for_replay() {
    let source = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let blocks = source.split("\nimpl World {").skip(1).filter_map(|it| it.split("\n}").next());
    let calls = blocks.flat_map(|block| block.split("\n    pub fn ").skip(1));
    let calls = calls.filter_map(|it| it.split("\n    }").next()?.split_once('('));
    let changes = calls.filter(|(_, rest)| rest.trim_start().starts_with("&mut self"));
    let unnoted = changes.filter(|(_, rest)| !rest.contains("self.note("));

    let mut unnoted: Vec<_> = unnoted.filter_map(|(name, _)| name.split('<').next()).collect();
    let mut exempt = EXEMPT.to_vec();
    unnoted.sort_unstable();
    exempt.sort_unstable();
    assert_eq!(unnoted, exempt, "begin a new call with `self.note(|| Call::..)`");
}
