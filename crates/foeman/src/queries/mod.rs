//! What a game can ask of a [`World`](crate::World). Nothing here can change one.

mod agents;
mod bodies;
mod directors;
mod minds;
mod shapes;
mod stealth;

pub use self::bodies::Pose;
pub use self::shapes::Shape;
