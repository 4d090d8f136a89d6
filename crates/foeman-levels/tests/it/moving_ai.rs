use foeman_levels::{Format, Options, is_level_file, load};
use foeman_nav::DVec2;

use crate::support::*;

pub(crate) const CAVE: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn dots_grass_and_swamp_are_open() {
    let file = one("cave.map", CAVE).unwrap();
    assert_eq!((file.format, picture(&file)), (Format::MovingAi, "...# ###.".into()));
    assert_eq!(grid(&file).cell, DVec2::ONE);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CAVE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let retyped = "Type octile\n\nWIDTH\t4 \nHeight 2\nMap\n.gs@  \nOTW.".as_bytes().to_vec();
    for bytes in
        [utf16, retyped, CAVE.replace('\n', "\r\n").into(), format!("\u{feff}{CAVE}").into()]
    {
        assert_eq!(picture(&one("CAVE.MAP", bytes).unwrap()), "...# ###.");
    }
}

#[test]
fn a_damaged_map_is_refused_at_its_line() {
    let broken = |old, new| one("cave.map", CAVE.replace(old, new));
    assert_refused(broken("OTW.\n", ""), &["cave.map:5", "after 1 of its 2 rows"]);
    assert_refused(broken("OTW.", "OT"), &["cave.map:6", "2 cells, but the width is 4"]);
    assert_refused(broken("OTW.", "OTé."), &["cave.map:6:3", "unknown cell `é`"]);
    assert_refused(broken("OTW.", "OTW.\n...."), &["cave.map:7", "more rows"]);
    assert_refused(broken("width 4", "width 4000000000"), &["cave.map:3", "past the limit"]);
    assert_refused(broken("height 2", "height -2"), &["cave.map:2", "above zero"]);
    assert_refused(broken("type octile", "// Quake"), &["cave.map:1", "not a Moving AI map"]);
    assert_refused(one("cave.map", ""), &["cave.map", "empty"]);
}

#[test]
fn scale_sets_the_size_of_a_cell() {
    let scaled = |scale| open(&[("cave.map", CAVE)], &Options::default().with_scale(scale));
    assert_eq!(grid(&scaled(0.5).unwrap()).cell, DVec2::splat(0.5));
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_refused(scaled(bad), &["`scale`"]);
    }
}

#[test]
fn an_option_that_does_not_apply_is_noted() {
    let file = open(&[("cave.map", CAVE)], &solid(&["Walls"])).unwrap();
    assert_noted(&file, "`solid` has no effect on Moving AI files");
}

#[test]
fn other_files_are_refused_with_advice() {
    assert!(is_level_file("maps/Keep.TMX") && !is_level_file("fight.toml"));
    assert_refused(one("keep.fbx", "x"), &["keep.fbx", "glTF or OBJ"]);
    assert_refused(
        one("keep.glb", "version https://git-lfs.github.com/spec/v1\n"),
        &["git lfs pull"],
    );
    assert_refused(load("no/such/keep.tmx", &Options::default()), &["keep.tmx", "no such file"]);
}
