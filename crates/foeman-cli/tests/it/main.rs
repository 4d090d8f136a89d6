//! The `foeman` command, run as a user runs it.

mod commands;
mod outputs;
mod project;
