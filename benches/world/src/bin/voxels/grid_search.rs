//! The baseline: A* from each voxel to its 26 neighbours, cutting no corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foeman::nav::Voxels;

/// The lengths of a step along one, two and three axes, in millionths of a voxel.
const STEP: [u32; 4] = [0, 1_000_000, 1_414_214, 1_732_051];

pub(crate) struct GridSearch {
    size: [u32; 3],
    is_solid: Vec<bool>,
    cost: Vec<u32>,
    touched: Vec<usize>,
}

impl GridSearch {
    pub(crate) fn new(voxels: &Voxels) -> Self {
        let count = voxels.size.iter().map(|&side| side as usize).product();
        let (is_solid, cost) = (vec![false; count], vec![u32::MAX; count]);
        let mut search = Self { size: voxels.size, is_solid, cost, touched: Vec::new() };
        for &cube in &voxels.solid {
            let index = search.index(cube);
            search.is_solid[index] = true;
        }
        search
    }

    pub(crate) fn length(&mut self, [from, to]: [[u32; 3]; 2]) -> Option<f64> {
        self.touched.drain(..).for_each(|index| self.cost[index] = u32::MAX);
        // Of two equal estimates the one further along goes first.
        let mut open = BinaryHeap::from([(Reverse(octile(from, to)), 0, from)]);
        while let Some((_, cost, cube)) = open.pop() {
            if cube == to {
                return Some(f64::from(cost) / f64::from(STEP[1]));
            }
            if cost > self.cost[self.index(cube)] {
                continue;
            }
            for way in (0..27).map(|nth| [nth % 3 - 1, nth / 3 % 3 - 1, nth / 9 - 1]) {
                let next = [0, 1, 2].map(|axis| cube[axis].wrapping_add_signed(way[axis]));
                if next == cube || (0..3).any(|axis| next[axis] >= self.size[axis]) {
                    continue;
                }
                let axes = way.iter().filter(|&&it| it != 0).count();
                let (index, cost) = (self.index(next), cost + STEP[axes]);
                if cost < self.cost[index] && self.is_open(cube, next) {
                    self.cost[index] = cost;
                    self.touched.push(index);
                    open.push((Reverse(cost + octile(next, to)), cost, next));
                }
            }
        }
        None
    }

    fn index(&self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.size[1] as usize + y as usize) * self.size[0] as usize + x as usize
    }

    /// Whether every voxel of the box round two neighbours is open.
    fn is_open(&self, one: [u32; 3], other: [u32; 3]) -> bool {
        let corner = |nth: usize| [0, 1, 2].map(|axis| [one, other][nth >> axis & 1][axis]);
        (1..8).all(|nth| !self.is_solid[self.index(corner(nth))])
    }
}

fn octile(one: [u32; 3], other: [u32; 3]) -> u32 {
    let mut gaps = [0, 1, 2].map(|axis| one[axis].abs_diff(other[axis]));
    gaps.sort_unstable();
    gaps[0] * STEP[3] + (gaps[1] - gaps[0]) * STEP[2] + (gaps[2] - gaps[1]) * STEP[1]
}
