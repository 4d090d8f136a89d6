//! Moving AI voxel maps.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman_fuzz::levels::read("a.3dmap", bytes));
