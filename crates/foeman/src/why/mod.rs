//! Why an agent does what it does. A running world and a recording give the same [`Why`].

mod answer;
mod directive;
mod log;
mod movement;
mod names;
mod not;
mod seen;
mod threshold;
mod words;

pub(crate) use self::answer::EARLIER;
pub use self::answer::{Doing, Why};
pub(crate) use self::log::ThoughtLog;
pub use self::movement::{Choke, Movement};
pub(crate) use self::names::Names;
pub use self::not::{Verdict, WhyNot};
pub use self::threshold::{Side, Threshold};

pub use self::seen::WhySeen;
