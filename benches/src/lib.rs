//! foeman's crowd beside DetourCrowd and landmass: the same scenes, judged from positions alone.

mod contenders;
mod log;
mod options;
mod referee;
mod scene;

pub use contenders::{Contender, Foeman};
pub use log::{write_poses, write_scenario};
pub use options::Options;
pub use referee::{Outcome, play};
pub use scene::Scene;
