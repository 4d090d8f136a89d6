//! Saves.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman::on_this_thread(|| {
    foeman_fuzz::stored::load_save(bytes)
}));
