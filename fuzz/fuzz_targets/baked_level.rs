//! Levels as `Level::to_bytes` writes them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman::on_this_thread(|| {
    foeman_fuzz::stored::load_level(bytes)
}));
