//! What reaches a limit of docs/limits.md is played, and one more is refused with that limit.

use foeman::nav::{Door, DoorState};
use foeman::{DVec3, Settings, Spawn, Trip, World};
use foeman_playtest::{Sandbox, Scenario};
use foeman_text::Error;

/// A limit, and a text in which what stands between `<` and `>` is repeated with `#` counting up.
type Case = (usize, &'static str);

fn expand(pattern: &str, count: usize) -> String {
    let (before, rest) = pattern.split_once('<').unwrap();
    let (repeated, after) = rest.split_once('>').unwrap();
    let items: String = (0..count).map(|n| repeated.replace('#', &n.to_string())).collect();
    [before, &items, after].concat()
}

fn begin(text: &str, cast: &[(&str, &str)]) -> Result<(), Error> {
    let scenario = Scenario::from_texts("a.toml", text, cast)?;
    let mut sandbox = Sandbox::new(&scenario);
    (0..3).try_for_each(|_| sandbox.advance().map(drop))
}

#[track_caller]
fn try_each(cases: &[Case], attempt: impl Fn(&str) -> Result<(), Error>) {
    for &(limit, pattern) in cases {
        attempt(&expand(pattern, limit)).unwrap_or_else(|error| panic!("{pattern}: {error}"));
        let error = attempt(&expand(pattern, limit + 1)).expect_err(pattern);
        let names_it = error.message().contains(&limit.to_string()) && error.file().is_some();
        assert!(names_it, "{pattern}: {error}");
    }
}

#[test]
fn the_limits_of_a_personality() {
    let cases = [
        (256, "<behaviors.b# = {}\n>"),
        (256, "<weapons.w# = {}\n>"),
        (256, "<clips.c# = {}\n>"),
        (256, "<curves.c# = [[0, 0], [1, 1]]\n>"),
        (256, "<stats.s# = 1\n>"),
        (256, "drops = [<{ item = 'coin' },>]"),
        (32, "behaviors.a.score = [<'time',>]"),
        (32, "behaviors.a = { type = 'sequence', steps = [<{ seconds = 1 },>] }"),
        (1024, "behaviors.a = { type = 'patrol', route = [<[#, 0],>] }"),
        (1024, "curves.a = [<[#, 0],>]"),
        (1024, "tags = [<'t#',>]"),
        (1000, "behaviors.a.score = '<0>'"),
    ];
    try_each(&cases, |text| begin("agents = [{}]\nplayers = [{ at = [3, 0] }]", &[("orc", text)]));
}

#[test]
fn the_limits_of_the_declarations() {
    let cases = [
        (1024, "<facts.f# = 1\n>"),
        (1024, "<inputs.i# = {}\n>"),
        (1024, "<functions.f# = {}\n>"),
        (1024, "<behavior_types.b# = {}\n>"),
        (1024, "stats = [<'s#',>]"),
        (64, "door_keys = [<'k#',>]"),
        (15, "areas = [<'a#',>]"),
        (32, "link_kinds = [<'l#',>]"),
    ];
    try_each(&cases, |text| begin("agents = [{}]", &[("orc", ""), ("_declarations", text)]));
}

#[test]
fn the_limits_of_a_director() {
    let cases = [
        (256, "waves = [<{ spawn.orc = 1 },>]"),
        (256, "<drops.d# = {}\n>"),
        (256, "<objectives.o#.type = 'hunt'\n>"),
        (256, "<squads.s# = {}\n>"),
        (256, "<tactics.t#.extends = 'flank'\n>"),
        (1024, "spawn_points = [<[9, 0.#],>]"),
        (32, "[director.tactics.t]\nphases = [{ moves.r0 = 'hold' }]\n<roles.r# = {}\n>"),
        (32, "[director.tactics.t]\nroles.r = {}\nphases = [<{ moves.r = 'hold' },>]"),
    ];
    try_each(&cases, |text| {
        begin(&format!("players = [{{}}]\n[director]\n{text}"), &[("orc", "")])
    });
}

#[test]
fn the_limits_of_a_scenario() {
    let cases = [
        (64, "agents = [<{ at = [#, 0], team = 't#' },>]"),
        (256, "director = [<{},>]"),
        (100, "agents = [{ name = '<a>' }]"),
        (10_000, "cues = [<{ do = 'noise', at = [0, 0] },>]"),
        (10_000, "doors = [<{ ends = [[#, 0], [#, 1]] },>]"),
    ];
    try_each(&cases, |text| begin(text, &[]));
}

#[test]
fn the_limits_of_a_running_world() {
    let scenario = Scenario::from_texts("a.toml", "", &[("orc", "")]).unwrap();
    let mut level = scenario.stage().level().clone();
    let mut world = World::new(level.clone(), scenario.cast().clone(), Settings::default());
    let door = Door::new([DVec3::ZERO, DVec3::X], 2.0, DoorState::Open);
    (0..65_536).for_each(|_| _ = level.add_door(&door).unwrap());
    assert!(level.add_door(&door).unwrap_err().to_string().contains("65536"));

    let orc = world.spawn(&Spawn::new("orc", DVec3::ZERO)).unwrap();
    assert!(world.order(orc, Trip::to(DVec3::X * 1.1e12)).is_err());
    // With its spawn, and the end of each order but the last, that is five events too many.
    (0..1_048_576 + 5).for_each(|_| _ = world.order(orc, Trip::to(DVec3::X * 1e12)).unwrap());
    world.step(5.0).unwrap();
    assert_eq!((world.time(), world.take_events().len()), (1.0, 1_048_576));
    assert!(world.counters().events_dropped >= 5);
}
