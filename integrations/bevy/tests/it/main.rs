//! The plugin in a headless app, alone and with rapier moving the bodies.

mod assets;
#[cfg(feature = "gizmos")]
mod demo;
mod encounter;
mod entities;
mod fights;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod history;
mod physics;
mod plugin;
mod spaces;
mod stage;
mod stealth;
mod vocabulary;
mod with_rapier;
