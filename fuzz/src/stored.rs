//! Saves, recordings and baked levels. Whatever opens is also played.

use std::sync::LazyLock;

use foeman::{Detail, Level, Recording, World};

use crate::changes;
use crate::sealed::{File, seal_level};

const RECORDING: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/foeman/tests/fixtures/0.1.0/fight.rec");
const TICK: f64 = 1.0 / 30.0;
/// The fixture makes every kind of call within this many ticks of its end.
const LAST_TICKS: u64 = 8;

/// A busy world, its save, and a short recording that goes on from it, as this release makes them.
static SOUND: LazyLock<(World, File, File)> = LazyLock::new(|| {
    let recording = Recording::open(RECORDING).expect("the fixture opens");
    let mut rerun = recording.rerun(None).expect("the fixture runs");
    let start = recording.ticks().end() - LAST_TICKS;
    while rerun.advance().expect("the fixture runs").is_some_and(|moment| moment.tick < start) {}
    let world = rerun.world().clone();
    let last = rerun.record(Detail::Full, |_| true).expect("the fixture runs");
    let save = File::unseal(&world.save());
    (world, save, File::unseal(last.bytes()))
});

/// Whatever loads must be crossed, and must load again from its own bytes.
pub fn load_level(bytes: &[u8]) {
    if let Ok(level) = Level::from_bytes(&seal_level(bytes)) {
        Level::from_bytes(&level.to_bytes()).expect("a level's own bytes load");
        crate::levels::cross(level);
    }
}

/// Whatever loads must play, and whatever does not must change nothing.
pub fn load_save(bytes: &[u8]) {
    let (sound, save, _) = &*SOUND;
    let (mut world, mut save) = (sound.clone(), save.clone());
    // Half of the inputs are loaded by their meaning, as a later release would load them.
    if bytes.len() % 2 == 1 {
        save.frames.retain(|frame| frame.0 != b'X');
    }
    changes::apply(bytes, &mut save.parts());
    if world.load(&[&save.header, bytes].concat()).is_err() && world.load(&save.seal()).is_err() {
        return assert!(world.poses().eq(sound.poses()));
    }
    for _ in 0..8 {
        world.step(TICK).expect("a tick is never refused");
    }
    for id in world.agents().collect::<Vec<_>>() {
        world.why(id).map(|why| why.to_string()).ok();
        world.shapes(id).ok();
        world.kill(id).ok();
    }
    world.step(TICK).expect("a tick is never refused");
}

/// Reads, asks and runs whatever opens.
pub fn read_recording(bytes: &[u8]) {
    let mut file = SOUND.2.clone();
    changes::apply(bytes, &mut file.parts());
    Recording::from_bytes([&file.header, bytes].concat()).ok();
    let Ok(recording) = Recording::from_bytes(file.seal()) else { return };
    for moment in recording.moments().flatten() {
        moment.entries.iter().for_each(|entry| drop(entry.to_string()));
    }
    let member = recording.members().nth(bytes.len() % 16);
    if let Some(Ok(why)) = member.map(|it| recording.why(&it.name, *recording.seconds().end())) {
        drop((why.to_string(), why.to_json()));
        let option = why.thought.as_ref().and_then(|thought| thought.scores.options.first());
        drop(option.map(|option| why.not(&option.behavior).map(|not| not.to_string())));
    }
    if let Ok(mut rerun) = recording.rerun(None) {
        while let Ok(Some(_)) = rerun.advance() {}
    }
}
