//! Packs a replay into the page that is built from `viewer/`.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::changes::Changes;
use super::event::EventLog;
use super::track::Track;
use super::{Map, Prop, Replay};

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
    last_tick: u64,
    stride: u64,
    facts: &'a [(String, String)],
    words: Vec<&'a str>,
    maps: &'a Changes<Map>,
    props: Vec<&'a Changes<Option<Prop>>>,
    tracks: &'a [Track],
    events: &'a EventLog,
}

/// All of the user's text goes in as Base64, so none of it can become markup.
pub(super) fn write(replay: &Replay, out: &mut impl io::Write) -> io::Result<()> {
    let json = serde_json::to_vec(&Packed {
        title: &replay.title,
        tick_rate: replay.tick_rate,
        last_tick: replay.last_tick,
        stride: replay.stride,
        facts: &replay.facts,
        words: replay.words.in_order(),
        maps: &replay.maps,
        props: replay.props.values().collect(),
        tracks: &replay.tracks,
        events: &replay.events,
    })?;
    let run = STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL));
    let (head, tail) = TEMPLATE
        .split_once(SLOT)
        .ok_or_else(|| io::Error::other("the built replay page has no place for the run"))?;
    [head, &run, tail].into_iter().try_for_each(|part| out.write_all(part.as_bytes()))
}
