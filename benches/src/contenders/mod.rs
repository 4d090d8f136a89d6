//! The three libraries behind one interface.

mod detour;
mod foeman;
mod landmass;

use glam::DVec2;

pub use self::foeman::Foeman;
use crate::Scene;

/// A library under test.
#[derive(Clone, Copy, Debug)]
pub enum Contender {
    /// `foeman-crowd`, through its public API.
    Foeman,
    /// Recast's crowd, with the high-quality avoidance of its demo.
    DetourCrowd,
    /// landmass, on the navigation mesh that Recast bakes.
    Landmass,
}

/// A scene's agents, standing at the starts of their trips and numbered in that order.
pub(crate) trait Simulation {
    fn send(&mut self, agent: usize, to: DVec2);
    /// Moves everybody on by one tick.
    fn step(&mut self);
    /// Stands in for the game's physics, where a library leaves walls to that. It is not timed.
    fn keep_out_of_walls(&mut self) {}
    fn position(&self, agent: usize) -> DVec2;
}

impl Contender {
    /// In the order of the tables.
    pub const ALL: [Self; 3] = [Self::Foeman, Self::DetourCrowd, Self::Landmass];

    /// As its makers write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Foeman => "foeman",
            Self::DetourCrowd => "DetourCrowd",
            Self::Landmass => "landmass",
        }
    }

    pub(crate) fn set_up(self, scene: &Scene) -> Box<dyn Simulation> {
        match self {
            Self::Foeman => Box::new(Foeman::new(scene, Foeman::level(scene))),
            Self::DetourCrowd => Box::new(detour::Detour::new(scene)),
            Self::Landmass => Box::new(landmass::Landmass::new(scene)),
        }
    }
}
