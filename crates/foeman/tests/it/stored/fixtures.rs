//! A file of each version of each format, which every release must open. They are never made
//! again: a new version gets new ones, from `cargo test -p foeman -- --ignored write_fixtures`.

use std::path::PathBuf;

use foeman::*;

use super::recordings::at_level;
use super::skirmish;
use crate::kit::TICK;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

#[test]
#[ignore = "it writes the fixtures of a new version"]
fn write_fixtures() {
    let (mut world, mut game) =
        skirmish::begin(1, |it| it.record(&at_level(Detail::Testers)).unwrap());
    game.run(&mut world, 440);
    std::fs::write(fixture("new.save"), world.save()).unwrap();
    std::fs::write(fixture("new.rec"), world.stop_recording().unwrap()).unwrap();
}

#[test]
fn a_recording_of_version_1_still_answers_and_runs() {
    let recording = Recording::open(fixture("version-1.rec")).unwrap();
    assert_eq!((recording.warning(), recording.ticks()), (None, 0..=440));
    let moments: Vec<Moment> = recording.moments().map(Result::unwrap).collect();
    let count = |of: fn(&Moment) -> usize| moments.iter().map(of).sum::<usize>();
    assert_eq!(
        [count(|it| it.poses.len()), count(|it| it.thoughts.len()), count(|it| it.entries.len())],
        [1630, 68, 599]
    );
    let why = recording.why("a0", 10.0).unwrap();
    let answer = why.to_json();
    assert_eq!(
        (&answer["behavior"], &answer["directives"][1]["what"]),
        (&"give_ground".into(), &"flank".into())
    );
    assert_eq!(why.not("snipe").unwrap().verdict, Verdict::RuledOut(RuledOut::NoPlace));
    // Tuning may send it another way, but the game's calls must all still be made.
    let mut rerun = recording.rerun(None).unwrap();
    while rerun.advance().unwrap().is_some() {}
    let world = rerun.world();
    let place = |id| world.pose(id).unwrap().at;
    let hero = recording.find("hero", 0.0).unwrap().agent;
    assert!(place(hero).distance(moments[438].poses[0].at) < 0.2);
    assert_eq!((world.fact("night").unwrap(), world.stat(hero, "health").unwrap()), (1.0, 4748.0));
}

#[test]
fn a_save_of_version_1_still_loads_and_carries_on() {
    let cast = Recording::open(fixture("version-1.rec")).unwrap().cast(0.0).unwrap();
    let save = std::fs::read(fixture("version-1.save")).unwrap();
    // Whether or not this release still has the same structs, its document is what is tried.
    let save = super::damage::reseal(&save, b'X', |exact| exact[0] ^= 1);
    let (mut world, loaded) = World::from_save(&save, cast).unwrap();
    assert_eq!(
        (loaded, world.agents().count(), world.level().doors().count()),
        (Loaded::default(), 25, 1)
    );
    let hero = world.agents().next().unwrap();
    assert_eq!(
        (world.name(hero).unwrap().as_str(), world.stat(hero, "health").unwrap()),
        ("hero", 4748.0)
    );
    let ordered =
        |world: &World| world.agents().filter(|id| world.order_of(*id).unwrap().is_some()).count();
    assert_eq!((world.directors().count(), world.fact("night").unwrap()), (1, 1.0));
    let before = ordered(&world);
    (0..600).for_each(|_| world.step(TICK).unwrap());
    assert!(ordered(&world) < before);
}
