//! Director files.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| foeman::on_this_thread(|| {
    foeman_fuzz::scenes::run_director(text)
}));
