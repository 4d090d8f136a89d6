//! Packs a replay into the page that is built from `viewer/`.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::changes::{Changes, Keyed};
use super::event::EventLog;
use super::group::{Group, Reading};
use super::track::Track;
use super::words::Words;
use super::{Finding, Map, Prop, Replay, Scoring};

pub(super) const TEMPLATE: &str = include_str!("../../assets/replay.html");
/// What the run replaces in the template.
pub(super) const SLOT: &str = "@RUN@";
/// Higher levels take several times as long on a crowd, and save a tenth.
const COMPRESSION_LEVEL: u8 = 3;

/// The run as `viewer/src/data/packed.ts` reads it. It needs no version, because it never leaves
/// the page that holds its reader.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Packed<'a> {
    title: &'a str,
    tick_rate: f64,
    first_tick: u64,
    last_tick: u64,
    stride: u64,
    detail_stride: u64,
    facts: &'a [(String, String)],
    words: &'a Words,
    maps: &'a Changes<Map>,
    props: &'a Keyed<Prop>,
    groups: &'a Keyed<Group>,
    intensities: &'a Keyed<Reading>,
    scorings: &'a Keyed<Scoring>,
    tracks: Vec<&'a Track>,
    events: &'a EventLog,
    findings: &'a [Finding],
}

pub(super) fn pack(replay: &Replay) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Packed {
        title: &replay.title,
        tick_rate: replay.tick_rate,
        first_tick: replay.first_tick.unwrap_or(0),
        last_tick: replay.last_tick,
        stride: replay.frames.stride,
        detail_stride: replay.detail.stride,
        facts: &replay.facts,
        words: &replay.words,
        maps: &replay.maps,
        props: &replay.props,
        groups: &replay.groups,
        intensities: &replay.intensities,
        scorings: &replay.scorings,
        tracks: replay.tracks.iter().filter(|track| track.has_updates()).collect(),
        events: &replay.events,
        findings: &replay.findings,
    })
}

/// All of the user's text goes in as Base64, so none of it can become markup.
pub(super) fn write(replay: &Replay, out: &mut impl io::Write) -> io::Result<()> {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&pack(replay)?, COMPRESSION_LEVEL);
    let (head, tail) = TEMPLATE
        .split_once(SLOT)
        .ok_or_else(|| io::Error::other("the built replay page has no place for the run"))?;
    let run = STANDARD.encode(packed);
    [head, &run, tail].into_iter().try_for_each(|part| out.write_all(part.as_bytes()))
}

/// The page with no run in it, which asks the server that it came from for one.
pub(crate) fn live_page() -> String {
    TEMPLATE.replace(SLOT, "@LIVE@")
}
