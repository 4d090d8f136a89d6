//! Wavefront OBJ.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman_fuzz::levels::read("a.obj", bytes));
