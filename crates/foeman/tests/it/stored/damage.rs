//! Files that are cut, changed, or sealed again round impossible contents.

use foeman::*;
use serde_json::{Value as Json, json};

use super::skirmish;
use crate::kit::TICK;

/// Set `DAMAGE_ROUNDS` to search for longer.
fn rounds(usual: u64) -> u64 {
    std::env::var("DAMAGE_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// Changes the contents of each frame of a kind, and makes the checksums right again.
pub(super) fn reseal(file: &[u8], kind: u8, mut change: impl FnMut(&mut Vec<u8>)) -> Vec<u8> {
    let (header, mut rest) = file.split_at(file.iter().position(|byte| *byte == 0).unwrap() + 5);
    let mut sealed = header.to_vec();
    while !rest.is_empty() {
        let word = |at: usize| u32::from_le_bytes(rest[at..at + 4].try_into().unwrap()) as usize;
        let (frame, next) = rest.split_at(13 + word(1));
        if frame[0] == kind {
            let mut contents = lz4_flex::block::decompress(&frame[13..], word(5)).unwrap();
            change(&mut contents);
            let block = lz4_flex::block::compress(&contents);
            let [stored, plain] = [&block, &contents].map(|it| (it.len() as u32).to_le_bytes());
            let head = [&[kind][..], &stored, &plain].concat();
            let sum = crc32fast::hash(&[&head[..], &block].concat());
            sealed.extend([&head[..], &sum.to_le_bytes(), &block].concat());
        } else {
            sealed.extend(frame);
        }
        rest = next;
    }
    sealed
}

/// The file as if frames of these kinds had not been thought of.
pub(super) fn without(file: &[u8], kinds: &[u8]) -> Vec<u8> {
    let (header, mut rest) = file.split_at(file.iter().position(|byte| *byte == 0).unwrap() + 5);
    let mut kept = header.to_vec();
    while !rest.is_empty() {
        let (frame, next) =
            rest.split_at(13 + u32::from_le_bytes(rest[1..5].try_into().unwrap()) as usize);
        kept.extend(frame.iter().filter(|_| !kinds.contains(&frame[0])));
        rest = next;
    }
    kept
}

/// One byte that the seed picks becomes a small number, a large one, or its neighbour.
fn scratch(bytes: &mut [u8], seed: u64) {
    let dice = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8;
    let byte = &mut bytes[(dice >> 16) as usize % bytes.len()];
    *byte = [0, 1, 2, 3, 0x7f, *byte ^ 1, *byte ^ 0x80, byte.wrapping_add(1), dice as u8]
        [(dice >> 8) as usize % 9];
}

fn busy_world() -> World {
    let (mut world, mut game) = skirmish::begin(1, |_| {});
    game.run(&mut world, 160);
    world
}

/// Either the save is refused and nothing changes, or the world that it gives can be played.
fn is_refused(world: &World, save: &[u8]) -> bool {
    let mut copy = world.clone();
    let is_refused = copy.load(save).is_err();
    if is_refused {
        assert!(copy.poses().eq(world.poses()) && copy.time() == world.time());
    } else {
        (0..8).for_each(|_| copy.step(TICK).unwrap());
        for id in copy.agents().collect::<Vec<_>>() {
            copy.shapes(id).ok();
            copy.remove(id).unwrap();
        }
    }
    is_refused
}

#[test]
fn a_save_that_is_cut_or_changed_anywhere_is_refused_and_the_world_is_untouched() {
    let mut world = busy_world();
    let save = world.save();
    for at in (0..save.len()).step_by(97).chain(save.len() - 14..save.len()) {
        let mut changed = save.clone();
        changed[at] ^= 0x10;
        assert!(world.load(&save[..at]).is_err() && world.load(&changed).is_err(), "at {at}");
    }
    assert!(world.save() == save);
}

#[test]
fn a_save_of_a_later_version_says_so() {
    let mut world = busy_world();
    let mut save = world.save();
    save[12] = 9;
    assert!(world.load(&save).unwrap_err().to_string().contains("version 9"));
}

#[test]
fn impossible_working_state_with_a_right_checksum_is_refused_or_harmless() {
    let world = busy_world();
    let (save, mut refused, mut passed_over) = (world.save(), 0, 0);
    for seed in 0..rounds(300) {
        let damaged = reseal(&save, b'X', |exact| scratch(&mut exact[8..], seed));
        let attempt = std::panic::AssertUnwindSafe(|| is_refused(&world, &damaged));
        refused +=
            u64::from(std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("seed {seed}")));
        // What cannot be decoded may be another build's, so the save then loads by its meaning.
        passed_over += u64::from(world.clone().load(&damaged).is_ok_and(|it| !it.is_exact));
    }
    assert!(refused > 10 && refused + passed_over > 30, "{refused}, {passed_over}");
}

#[test]
fn an_impossible_blueprint_or_cast_with_a_right_checksum_is_refused_or_harmless() {
    let world = busy_world();
    let save = world.save();
    for kind in [b'B', b'C'] {
        let damaged = |seed| reseal(&save, kind, |contents| scratch(contents, seed));
        let refused = (0..rounds(300) / 10).filter(|&seed| is_refused(&world, &damaged(seed)));
        assert!(refused.count() > 0);
    }
}

#[test]
fn a_huge_or_tiny_number_anywhere_in_the_working_state_is_refused_or_harmless() {
    const NUMBERS: [f64; 5] = [1e17, -1e17, 1e11, 1e-300, f64::MAX];
    let world = busy_world();
    let (save, mut places) = (world.save(), Vec::new());
    // An `f64` is eight bytes, the highest last. These are the ones of an everyday size.
    let is_number = |eight: &[u8]| matches!(eight[7] & 0x7f, 0x3f | 0x40);
    reseal(&save, b'X', |exact| {
        places.extend((16..exact.len() - 8).filter(|&at| is_number(&exact[at..at + 8])));
    });
    let cases = places.iter().flat_map(|&at| NUMBERS.map(|number| (at, number)));
    let (every, mut refused) = (NUMBERS.len() * places.len() / rounds(200) as usize, 0);
    for (at, number) in cases.step_by(every / NUMBERS.len() * NUMBERS.len() + 1) {
        let damaged =
            reseal(&save, b'X', |exact| exact[at..at + 8].copy_from_slice(&number.to_le_bytes()));
        let attempt = std::panic::AssertUnwindSafe(|| is_refused(&world, &damaged));
        let outcome = std::panic::catch_unwind(attempt);
        refused += usize::from(outcome.unwrap_or_else(|_| panic!("{number} at {at}")));
    }
    assert!(refused > 10, "{refused}");
}

fn leaves(value: &Json, path: String, all: &mut Vec<String>) {
    match value {
        Json::Array(items) => {
            (0..items.len()).for_each(|i| leaves(&items[i], format!("{path}/{i}"), all))
        }
        Json::Object(fields) => {
            fields.iter().for_each(|(key, it)| leaves(it, format!("{path}/{key}"), all))
        }
        _ => all.push(path),
    }
}

#[test]
fn an_impossible_document_with_a_right_checksum_is_refused_or_harmless() {
    let world = busy_world();
    let (mut document, mut paths) = (Json::Null, Vec::new());
    let save = reseal(&world.save(), b'W', |text| document = serde_json::from_slice(text).unwrap());
    let save = reseal(&save, b'X', |exact| exact[0] ^= 1);
    leaves(&document, String::new(), &mut paths);
    let hero = document["agents"][0]["id"].clone();
    let values = [
        json!(-1),
        json!(1e300),
        json!(u64::MAX),
        json!(0),
        Json::Null,
        json!("orc"),
        hero,
        json!(1e11),
        json!(true),
    ];
    let with = |path: &str, value: &Json| {
        let mut changed = document.clone();
        *changed.pointer_mut(path).unwrap() = value.clone();
        is_refused(&world, &reseal(&save, b'W', |text| *text = changed.to_string().into()))
    };
    for round in 0..rounds(300) as usize {
        with(
            &paths[round * 7919 % paths.len()],
            &values[(round + round / paths.len()) % values.len()],
        );
    }
    assert!(
        with("/time", &values[0])
            && with("/agents/1/id", &values[6])
            && with("/agents/1/body/at/0", &values[1])
    );
}

fn recording() -> Vec<u8> {
    let options = RecordOptions::default().with_detail(Detail::Full);
    let (mut world, mut game) = skirmish::begin(1, |world| world.record(&options).unwrap());
    game.run(&mut world, 100);
    world.stop_recording().unwrap()
}

#[test]
fn a_recording_of_a_later_version_says_so() {
    let mut bytes = recording();
    bytes[Recording::SIGNATURE.len()] = 9;
    assert!(Recording::from_bytes(bytes).unwrap_err().to_string().contains("version 9"));
}

#[test]
fn a_recording_that_is_cut_anywhere_gives_what_came_before_with_a_warning() {
    let bytes = recording();
    let whole = Recording::from_bytes(bytes.clone()).unwrap();
    assert_eq!(whole.warning(), None);
    let mut ends = Vec::new();
    for length in (0..bytes.len()).step_by(bytes.len() / 23).chain([bytes.len() - 13]) {
        let Ok(cut) = Recording::from_bytes(bytes[..length].to_vec()) else { continue };
        assert!(cut.warning().unwrap().contains("cut short"));
        ends.push(*cut.ticks().end());
        for (one, other) in cut.moments().zip(whole.moments()).skip(1) {
            assert!(one.unwrap().poses == other.unwrap().poses);
        }
    }
    ends.dedup();
    assert_eq!(ends, [0, 30, 60, 90, 100]);
}

#[test]
fn a_recording_that_is_changed_in_the_middle_gives_what_came_before() {
    let mut bytes = recording();
    let middle = bytes.len() * 2 / 3;
    bytes[middle] ^= 1;
    let recording = Recording::from_bytes(bytes).unwrap();
    assert!(recording.warning().unwrap().contains("damaged"));
    assert!(recording.why("a0", 1.0).is_ok() && recording.why("a0", 3.2).is_err());
}

#[test]
fn impossible_records_with_a_right_checksum_never_panic() {
    let (bytes, mut errors) = (recording(), 0);
    for seed in 0..rounds(400) / 20 {
        let damaged =
            reseal(&bytes, b'R', |records| (0..4).for_each(|n| scratch(records, 4 * seed + n)));
        let recording = Recording::from_bytes(damaged).unwrap();
        errors +=
            recording.moments().filter(Result::is_err).count() + recording.warning().iter().count();
        if let Ok(why) = recording.why("a5", *recording.seconds().end()) {
            assert!(!why.to_string().is_empty());
            why.not("rest").ok();
        }
        recording.rerun(None).and_then(|rerun| rerun.record(Detail::Events, |tick| tick < 40)).ok();
    }
    assert!(errors > 0);
}
