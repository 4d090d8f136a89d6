//! From raw triangles to the ground that can be walked.

mod settings;

pub use settings::BakeSettings;
