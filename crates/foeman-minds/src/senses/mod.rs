//! What an agent knows. Behaviors and formulas read this, and never where a target really is.

mod attention;
mod awareness;
mod evidence;
mod hearing;
mod sight;
mod visibility;

pub(crate) use visibility::Looker;
