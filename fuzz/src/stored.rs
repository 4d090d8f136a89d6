//! Saves and recordings. The fuzzer's bytes are a list of changes to the unpacked frames of a sound
//! file, which is then sealed again: otherwise nearly every input would stop at a checksum.

use std::sync::LazyLock;

use foeman::{Detail, Recording, World};

const RECORDING: &[u8] = include_bytes!("../../crates/foeman/tests/fixtures/version-1.rec");
const TICK: f64 = 1.0 / 30.0;

/// A busy world, and a short recording of it, as this release makes them.
static SOUND: LazyLock<(World, File, File)> = LazyLock::new(|| {
    let recording = Recording::from_bytes(RECORDING.to_vec()).expect("the fixture opens");
    let mut rerun = recording.rerun(None).expect("the fixture runs");
    while rerun.advance().expect("the fixture runs").is_some_and(|moment| moment.tick < 250) {}
    let world = rerun.world().clone();
    let last = rerun.record(Detail::Full, |tick| tick < 265).expect("the fixture runs");
    let save = File::unpack(&world.save());
    (world, save, File::unpack(last.bytes()))
});

#[derive(Clone)]
struct File {
    header: Vec<u8>,
    frames: Vec<(u8, Vec<u8>)>,
}

impl File {
    fn unpack(file: &[u8]) -> Self {
        let signature = file.iter().position(|byte| *byte == 0).expect("it is sound") + 1;
        let (header, mut rest) = file.split_at(signature + 4);
        let mut frames = Vec::new();
        while let Some((head, tail)) = rest.split_first_chunk::<13>() {
            let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|i| head[at + i])) as usize;
            let contents = lz4_flex::block::decompress(&tail[..word(1)], word(5));
            frames.push((head[0], contents.expect("it is sound")));
            rest = &tail[word(1)..];
        }
        Self { header: header.to_vec(), frames }
    }

    /// Each change is a frame, three bytes of a place in it, and a new byte.
    fn changed(&self, changes: &[u8]) -> Vec<u8> {
        let Self { header: mut file, mut frames } = self.clone();
        let count = frames.len();
        for &[frame, low, middle, high, byte] in changes.as_chunks().0 {
            let (_, contents) = &mut frames[usize::from(frame) % count];
            let place = u32::from_le_bytes([low, middle, high, 0]) as usize % contents.len().max(1);
            contents.get_mut(place).into_iter().for_each(|old| *old = byte);
        }
        for (kind, contents) in frames {
            let block = lz4_flex::block::compress(&contents);
            let [stored, plain] = [&block, &contents].map(|it| (it.len() as u32).to_le_bytes());
            let head = [&[kind][..], &stored, &plain].concat();
            let sum = crc32fast::hash(&[&head[..], &block].concat());
            file.extend([&head[..], &sum.to_le_bytes(), &block].concat());
        }
        file
    }
}

/// Whatever loads must play, and whatever does not must change nothing.
pub fn load_save(bytes: &[u8]) {
    let (sound, save, _) = &*SOUND;
    let mut world = sound.clone();
    if world.load(&[&save.header, bytes].concat()).is_err()
        && world.load(&save.changed(bytes)).is_err()
    {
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
    let (.., file) = &*SOUND;
    Recording::from_bytes([&file.header, bytes].concat()).ok();
    let Ok(recording) = Recording::from_bytes(file.changed(bytes)) else { return };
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
