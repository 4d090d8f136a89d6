//! The native half of the Godot addon: foeman's calls, in Godot's types.
//!
//! The nodes that a game uses are GDScript, in `addons/foeman`. They alone know of physics and
//! drawing, so this crate needs next to none of the engine's classes and builds quickly.

mod axes;
mod baking;
mod cast;
mod decider;
mod editor;
mod level;
mod read;
mod recording;
mod side;
mod world;
mod write;

use godot::prelude::*;

/// Whatever goes wrong ends as a message in Godot's debugger, so its type is of no interest.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// GDScript has no exceptions: a failure is logged, and the call gives null.
fn logged<T>(work: impl FnOnce() -> Outcome<T>) -> Option<T> {
    work().map_err(|error| godot_error!("foeman: {error}")).ok()
}

/// The value that a word stands for.
fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Outcome<T> {
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
    chosen.ok_or_else(|| {
        let help = foeman_text::suggest(word, choices.iter().map(|(name, _)| name));
        format!("unknown {what} {}: {help}", foeman_text::quote(word)).into()
    })
}

#[allow(unsafe_code, reason = "the entry point of an extension is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Foeman;

    #[gdextension(entry_symbol = foeman_init)]
    unsafe impl ExtensionLibrary for Foeman {}
}
