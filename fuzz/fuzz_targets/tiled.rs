//! Tiled maps in XML and JSON, with a tileset or a template.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman_fuzz::levels::read("a.tmx", bytes));
