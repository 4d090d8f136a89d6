//! The plugin in a headless app, alone and with rapier moving the bodies.

mod game;
mod physics;
mod plugin;
mod with_rapier;
