//! Tests of the crate through its public interface.

mod changes;
mod costs;
mod kit;
mod preparing;
mod properties;
mod queries;
mod saves;
mod searches;
