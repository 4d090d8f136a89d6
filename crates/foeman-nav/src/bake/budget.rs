//! The bounds on the time and memory of a bake with one size of cell.

use super::rules::Rules;

/// With the cell that was asked for. A floor takes about 350 bytes once the floors have become a mesh.
const USUAL_FLOORS: f64 = 500_000.0;
/// With any cell. Hills need as many floors whatever the cell, so the limit has to grow with it.
const MOST_FLOORS: f64 = 2_500_000.0;
/// Times that a triangle or a floor is held against something: so many for each floor that is allowed,
/// and so many for each triangle, which has to be followed down through every size of rectangle.
const TESTS_FOR_A_FLOOR: u64 = 64;
const TESTS_FOR_A_FACET: u64 = 128;

/// The level is too intricate for this size of cell.
pub(super) struct OverBudget;

pub(super) struct Budget {
    floors: usize,
    tests: u64,
}

impl Budget {
    pub(super) fn new(facets: usize, rules: &Rules) -> Self {
        let floors = if rules.may_coarsen { USUAL_FLOORS * rules.coarsening } else { MOST_FLOORS };
        let floors = floors.min(MOST_FLOORS) as usize;
        Self {
            floors,
            tests: TESTS_FOR_A_FLOOR * floors as u64 + TESTS_FOR_A_FACET * facets as u64,
        }
    }

    pub(super) fn spend(&mut self, tests: usize) -> Result<(), OverBudget> {
        self.tests = self.tests.checked_sub(tests as u64).ok_or(OverBudget)?;
        Ok(())
    }

    pub(super) fn hold(&self, floors: usize) -> Result<(), OverBudget> {
        if floors <= self.floors { Ok(()) } else { Err(OverBudget) }
    }
}
