//! What a recording holds, and running it again.

use foeman::*;
use serde_json::json;

use super::skirmish::{self, assert_same};
use crate::kit::*;

pub(super) fn at_level(detail: Detail) -> RecordOptions {
    RecordOptions::default().with_detail(detail)
}

pub(super) fn finish(world: &mut World) -> Recording {
    Recording::from_bytes(world.stop_recording().unwrap()).unwrap()
}

fn moments(recording: &Recording) -> Vec<Moment> {
    recording.moments().collect::<Result<_, _>>().unwrap()
}

#[track_caller]
pub(super) fn assert_reruns_to(recording: &Recording, world: &World) {
    let mut rerun = recording.rerun(None).unwrap();
    while rerun.advance().unwrap().is_some() {}
    assert_eq!(rerun.parted_at(), None);
    assert!(rerun.world().save() == world.save());
}

#[test]
fn recording_changes_nothing_and_every_level_runs_again_tick_for_tick_without_the_game() {
    let (mut plain, mut game) = skirmish::begin(1, |_| {});
    let (unwatched, mut sizes) = (game.run(&mut plain, 500), Vec::new());
    for detail in [Detail::Events, Detail::Testers, Detail::Full] {
        let (mut world, mut game) = skirmish::begin(1, |it| it.record(&at_level(detail)).unwrap());
        assert_same(&game.run(&mut world, 500), &unwatched);
        let recording = finish(&mut world);
        assert_eq!((recording.detail(), recording.ticks()), (detail, 0..=500));
        assert_reruns_to(&recording, &world);
        sizes.push(recording.bytes().len());
    }
    assert!(sizes.is_sorted(), "{sizes:?}");
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads() {
    let record = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut world, mut game) =
            skirmish::begin(2, |it| it.record(&at_level(Detail::Full)).unwrap());
        for index in 0..300 {
            world
                .spawn(&Spawn::new("mage", at(15.0 + f64::from(index % 15), f64::from(index / 15))))
                .unwrap();
        }
        pool.install(|| game.run(&mut world, 15));
        world.stop_recording().unwrap()
    };
    assert!(record(1) == record(3));
}

#[test]
fn it_holds_the_poses_events_and_thinks_that_the_game_saw() {
    let (mut world, mut game) =
        skirmish::begin(2, |it| it.record(&at_level(Detail::Full)).unwrap());
    world.keep_thoughts(4);
    game.run(&mut world, 99);
    world.step(TICK).unwrap();
    let (recording, thinks) = (finish(&mut world), world.counters().thinks);
    let moments = moments(&recording);
    assert_eq!(moments.iter().map(|it| it.tick).collect::<Vec<_>>(), (0..=100).collect::<Vec<_>>());
    assert_eq!(moments.iter().map(|it| it.thoughts.len() as u64).sum::<u64>(), thinks);
    assert!(moments[100].thoughts.iter().eq(world.latest_thoughts()));
    assert_eq!(moments[100].poses.len(), world.poses().count());
    for (recorded, pose) in moments[100].poses.iter().zip(world.poses()) {
        assert!(
            recorded.at.distance(pose.at) < 1e-5 && recorded.facing.distance(pose.facing) < 1e-4
        );
        assert_eq!(
            (recorded.doing.behavior.as_ref(), recorded.movement),
            (pose.behavior, world.movement(pose.agent))
        );
    }
    let spawned = moments[0].entries.iter().filter(|it| it.kind == "spawned");
    assert_eq!(
        spawned.map(|it| it.text("agent").unwrap()).take(2).collect::<Vec<_>>(),
        ["a0", "a1"]
    );
    assert_eq!(recording.moments_from(2.0).next().unwrap().unwrap().tick, 60);
    assert_eq!(recording.find("hero", 0.0).unwrap().personality, None);
}

#[test]
fn the_testers_level_keeps_five_poses_a_second_and_the_thinks_that_changed_something() {
    let (mut world, mut game) =
        skirmish::begin(2, |it| it.record(&RecordOptions::default()).unwrap());
    game.run(&mut world, 90);
    let moments = moments(&finish(&mut world));
    assert_eq!(moments.iter().filter(|it| !it.poses.is_empty()).count(), 1 + 15);
    let starts =
        moments.iter().flat_map(|it| &it.entries).filter(|it| it.kind == "behavior_started");
    assert_eq!(moments.iter().flat_map(|it| &it.thoughts).count(), starts.count());
}

#[test]
fn it_can_start_in_the_middle_and_goes_on_through_edits_loads_and_rollbacks() {
    let (mut world, mut game) = skirmish::begin(4, |_| {});
    game.run(&mut world, 60);
    world.record(&RecordOptions::default()).unwrap();
    let (checkpoint, save, earlier) = (world.checkpoint(), world.save(), game.clone());
    game.run(&mut world, 45);
    world.restore(&checkpoint);
    earlier.clone().run(&mut world, 45);
    world.load(&save).unwrap();
    let mut sources = skirmish::sources();
    sources.push(("newcomer".into(), "extends = 'orc'".into()));
    world.set_cast(Cast::from_texts(sources, &CastOptions::default()).unwrap()).unwrap();
    world.spawn(&Spawn::new("newcomer", at(7.0, 9.0))).unwrap();
    earlier.clone().run(&mut world, 30);
    let recording = finish(&mut world);
    assert!(
        (recording.seconds().start() - 2.0).abs() + (recording.seconds().end() - 6.0).abs() < 1e-9
    );
    let has_newcomer = |time| recording.cast(time).unwrap().personality("newcomer").is_some();
    assert!(!has_newcomer(4.0) && has_newcomer(5.5));
    assert_reruns_to(&recording, &world);
}

#[test]
fn only_the_last_seconds_are_kept_and_the_file_can_be_read_at_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.rec");
    let options = at_level(Detail::Testers).with_file(path.clone()).with_keep_last(4.0);
    let (mut world, mut game) = skirmish::begin(2, |it| it.record(&options).unwrap());
    for _ in 0..12 {
        game.run(&mut world, 47);
        let crashed = Recording::open(&path).unwrap();
        let (from, to) = crashed.seconds().into_inner();
        assert!(crashed.warning().is_some() && world.time() - to < 1.01);
        assert!(from <= (world.time() - 4.0).max(0.0) && world.time() - from <= 6.0, "{from} {to}");
    }
    assert_eq!(world.stop_recording(), Ok(Vec::new()));
    let recording = Recording::open(&path).unwrap();
    assert_eq!((recording.warning(), *recording.ticks().end()), (None, 12 * 47));
    assert!(
        recording
            .why("a1", world.time())
            .unwrap()
            .name_of(recording.find("hero", 0.0).unwrap().agent)
            == "hero"
    );
    assert_reruns_to(&recording, &world);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_is_taken_on_the_way_and_what_is_left_make_the_whole() {
    let record = |takes: bool| {
        let (mut world, mut game) =
            skirmish::begin(2, |it| it.record(&RecordOptions::default()).unwrap());
        let mut bytes = Vec::new();
        for _ in 0..80 {
            game.play(&mut world);
            bytes.extend(if takes { world.take_recorded() } else { Vec::new() });
        }
        (bytes.len(), [bytes, world.stop_recording().unwrap()].concat())
    };
    let (taken, whole) = record(true);
    assert!(taken > 0 && whole == record(false).1);
}

#[test]
fn a_game_that_panics_leaves_all_up_to_that_moment() {
    let folder = tempfile::tempdir().unwrap();
    let options = RecordOptions::default().with_file(folder.path().join("crash.rec"));
    let crash = || {
        let (mut world, mut game) = skirmish::begin(2, |it| it.record(&options).unwrap());
        game.run(&mut world, 44);
        std::panic::resume_unwind(Box::new(()));
    };
    assert!(std::panic::catch_unwind(crash).is_err());
    let recording = Recording::open(options.file.unwrap()).unwrap();
    assert_eq!((recording.warning().is_some(), *recording.ticks().end()), (true, 44));
}

#[test]
fn the_games_own_events_and_names_declared_in_code_are_kept() {
    let mut options = CastOptions::default().with_units_per_meter(64.0);
    options.vocabulary.stat("mana");
    let cast = Cast::from_texts([("foe", "behaviors.a.score = 'self.mana'")], &options).unwrap();
    let mut world = World::new(field(&[]), cast, Settings::default());
    world.record(&RecordOptions::default()).unwrap();
    let foe = world.spawn(&Spawn::new("foe", at(0.0, 0.0))).unwrap();
    world.record_event(&json!({ "event": "taunt", "agent": foe, "words": "a\nb" })).unwrap();
    assert!(world.record_event(&std::collections::BTreeMap::from([((1, 2), 3)])).is_err());
    assert!(!world.clone().is_recording());
    let recording = Recording::from_bytes(world.recorded()).unwrap();
    assert_eq!(moments(&recording)[0].entries[0].to_string(), "foe#0    taunt words=\"a\\nb\"");
    assert_eq!(recording.cast(0.0).unwrap().units_per_meter(), 64.0);
}

#[test]
fn a_file_that_cannot_be_made_or_a_bad_length_is_refused() {
    let (mut play, _) = Play::solo(&[], "");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("no/such.rec");
    let error = play.world.record(&RecordOptions::default().with_file(file)).unwrap_err();
    assert!(error.to_string().contains("such.rec") && !play.world.is_recording());
    assert!(play.world.record(&RecordOptions::default().with_keep_last(f64::NAN)).is_err());
}

#[test]
fn every_kind_of_change_to_the_level_is_run_again() {
    use foeman::nav::{Area, Chunk, Door, DoorState, Link, Obstacle};
    let (mut play, foe) = Play::solo(&[], "");
    play.world.record(&at_level(Detail::Full)).unwrap();
    let (mut level, floors) = (play.world.level_mut(), vec![rectangle([49.0, -5.0, 70.0, 5.0])]);
    let chunk = level.add_chunk(Chunk::Plan(Plan::new(floors))).unwrap();
    let obstacle = level.add_obstacle(&Obstacle::disc(at(4.0, 0.2), 1.0, 2.0)).unwrap();
    let ends = [at(9.0, -2.0), at(9.0, 2.0)];
    let door = level.add_door(&Door::new(ends, 2.0, DoorState::Shut)).unwrap();
    let area = level.add_area(&Area::new(rectangle([1.0, 1.0, 3.0, 3.0]), 2)).unwrap();
    let link = level.add_link(&Link::new(at(0.0, 30.0), at(5.0, 30.0))).unwrap();
    play.world.order(foe, Trip::to(at(60.0, 0.0))).unwrap();
    play.run(1.0);
    let mut level = play.world.level_mut();
    level
        .remove_chunk(chunk)
        .and(level.remove_obstacle(obstacle))
        .and(level.remove_door(door))
        .unwrap();
    level.remove_area(area).and(level.remove_link(link)).unwrap();
    assert!(level.remove_link(link).is_err());
    play.run(1.0);
    assert_reruns_to(&finish(&mut play.world), &play.world);
}
