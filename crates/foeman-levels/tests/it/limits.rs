//! What reaches a limit is read, and one more is refused with that limit.

use std::path::Path;

use foeman_levels::{Error, LevelFile, load_with};

use crate::support::{assert_refused, one, solid};

#[track_caller]
fn try_limit(limit: usize, read: impl Fn(usize) -> Result<LevelFile, Error>) {
    read(limit).unwrap();
    assert_refused(read(limit + 1), &[&limit.to_string()]);
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// A map that holds this, and whose every other file is a template.
fn tiled(inside: &str) -> Result<LevelFile, Error> {
    let size = r#"width="2" height="2" tilewidth="8" tileheight="8""#;
    let map = format!(r#"<map orientation="orthogonal" {size}>{inside}</map>"#);
    let text = |path: &Path| match path == Path::new("a.tmx") {
        true => Ok(map.clone().into_bytes()),
        false => Ok(b"<template><object/></template>".to_vec()),
    };
    load_with("a.tmx", &solid(&[]), text)
}

#[test]
fn the_limits_of_a_tiled_map() {
    let read = |inside: String| tiled(&inside);
    // The map itself is one level of nesting, and one file.
    try_limit(64, |deep| read("<group>".repeat(deep - 1) + &"</group>".repeat(deep - 1)));
    try_limit(4096, |files| {
        let objects = repeated(files - 1, |n| format!(r#"<object template="{n}.tx"/>"#));
        read(format!("<objectgroup>{objects}</objectgroup>"))
    });
    try_limit(256, |count| read(format!("<a {}/>", repeated(count, |n| format!("a{n}='1' ")))));
    try_limit(100_000, |layers| read("<objectgroup/>".repeat(layers)));
}

#[test]
fn the_limits_of_an_obj_file() {
    try_limit(1024, |corners| {
        let bowl = repeated(corners, |n| format!("v {n} 0 {}\n", n * n));
        one("a.obj", bowl + "f" + &repeated(corners, |n| format!(" {}", n + 1)))
    });
    try_limit(1_000_000_000, |x| one("a.obj", format!("v 0 0 0\nv 0 0 1\nv {x} 0 0\nf 1 2 3")));
}
