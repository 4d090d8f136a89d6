//! One module for each command.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod demo;
pub(crate) mod level;
pub(crate) mod log;
pub(crate) mod new;
pub(crate) mod path;
pub(crate) mod play;
pub(crate) mod playtest;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod score;
pub(crate) mod tune;
pub(crate) mod view;
pub(crate) mod what_if;
pub(crate) mod why;
