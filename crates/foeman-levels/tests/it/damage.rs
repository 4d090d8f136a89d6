//! What all the readers owe to a damaged file.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::*;
use crate::{gltf, ldtk, moving_ai, obj, tiled_objects, tiled_tiles};

/// Samples of the formats that show where they end.
fn closed_samples() -> Vec<(&'static str, Vec<u8>)> {
    let mut texts = tiled_tiles::every_encoding();
    texts.extend([
        ("a.tmx", tiled_objects::marked_xml().replace("Things", "Solid")),
        ("a.tmj", tiled_objects::marked_json().replace("Things", "Solid")),
        ("a.ldtk", ldtk::with_entities()),
        ("a.gltf", gltf::embedded(gltf::SLAB)),
        ("a.map", moving_ai::CAVE.trim_end().into()),
    ]);
    texts
        .into_iter()
        .map(|(name, text)| (name, text.into()))
        .chain([("a.glb", gltf::binary())])
        .collect()
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for (name, bytes) in closed_samples() {
        one(name, &bytes).unwrap();
        for length in 0..bytes.len() {
            assert_refused(one(name, &bytes[..length]), &[name]);
        }
    }
}

#[test]
fn deep_nesting_is_refused_without_exhausting_the_stack() {
    assert_refused(
        one("a.tmx", tmx(&"<group>".repeat(200_000))),
        &["a.tmx:3", "nested more than 64"],
    );
    let groups = r#"{"type": "group", "layers": ["#.repeat(2000) + &"]}".repeat(2000);
    assert_refused(one("a.tmj", tmj(&groups)), &["a.tmj:3", "nested more than 64"]);
    assert_refused(one("a.ldtk", "[".repeat(200_000)), &["a.ldtk:1", "ends in the middle"]);
}

#[test]
fn xml_that_expands_itself_is_refused() {
    let text = "<!DOCTYPE map [\n<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]><map>&b;</map>";
    assert_refused(one("a.tmx", text), &["a.tmx:2", "entity"]);
}

#[test]
fn a_map_of_absurd_size_is_refused_before_it_is_allocated() {
    let vast = tmx("").replace("width='3' height='2'", "width='4000000000' height='4000000000'");
    assert_refused(one("a.tmx", vast), &["a.tmx:2", "past the limit"]);
}

#[test]
fn a_word_that_decides_where_walls_lie_is_never_guessed() {
    let map = |orientation| one("a.tmx", tmx("").replace("'orthogonal'", orientation));
    assert_refused(map("'staggered' staggeraxis='z'"), &["a.tmx:2", "one of `y`, `x`", "`z`"]);
    assert_refused(map("'hexagonal'"), &["a.tmx:2", "`hexsidelength` is missing"]);
    let aligned = TILESET.replace("/>", " objectalignment='middle'/>");
    assert_refused(one("a.tmx", tmx(&aligned)), &["a.tmx:3", "`center`", "`middle`"]);
    let typed = |kind| one("a.ldtk", ldtk::with_entities().replace("\"IntGrid\"", kind));
    assert_refused(typed("\"Int grid\""), &["a.ldtk:", "`IntGrid`", "`Int grid`"]);
    assert_eq!(picture(&typed("\"intgrid\"").unwrap()), "#.. ...");
}

const SPLINTERS: &[&str] = &[
    "",
    "0",
    "-1",
    "-",
    "9",
    "99999",
    "4294967295",
    "1e308",
    "1e-320",
    ".5",
    "null",
    "[]",
    "{}",
    "\"",
    "'",
    "<",
    ",",
    "\n",
    "é",
    "\\",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edited_file_loads_or_is_refused_by_name(
        (name, mut bytes) in select([closed_samples(), vec![("a.obj", obj::ROOM.into())]].concat()),
        edits in prop::collection::vec((any::<Index>(), select(SPLINTERS), any::<bool>()), 1..3),
    ) {
        for (place, splinter, at_digit) in edits {
            let places: Vec<usize> = (0..bytes.len()).filter(|&at| !at_digit || bytes[at].is_ascii_digit()).collect();
            let at = *place.get(&places);
            bytes.splice(at..=at, splinter.bytes());
        }
        if let Err(error) = one(name, &bytes) {
            prop_assert!(error.to_string().contains(name), "{error}");
            prop_assert!(error.to_string().len() < 2000);
        }
    }
}
