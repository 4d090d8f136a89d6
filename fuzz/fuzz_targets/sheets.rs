//! Pose logs and path queries.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foeman::on_this_thread(|| {
    foeman_fuzz::scenes::read_sheet(bytes)
}));
