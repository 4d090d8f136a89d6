//! foeman's crowd beside DetourCrowd and landmass: the same scenes, judged from positions alone.

mod contenders;
mod options;
mod referee;
mod scene;

pub use contenders::Contender;
pub use options::Options;
pub use referee::{Outcome, play};
pub use scene::Scene;
