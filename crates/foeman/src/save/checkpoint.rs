//! Rollback.

use crate::World;

/// A world as it was, in memory, to be gone back to any number of times. It shares the level's
/// geometry with its world until that is changed.
#[derive(Clone, Debug)]
pub struct Checkpoint(World);

impl Checkpoint {
    /// The world's time when it was taken.
    pub fn time(&self) -> f64 {
        self.0.time()
    }
}

impl World {
    /// Takes a checkpoint, with the cast, the level and the events that have not been read.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.clone())
    }

    /// Goes back to a checkpoint, and from there the same calls give the same bits. What the game
    /// has bound stays bound, and a recording goes on.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let mut world = checkpoint.0.clone();
        // A recording has heard these already.
        world.publish();
        self.go_on_as(world);
    }
}
