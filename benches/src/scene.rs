//! The work that every contender is given.

use std::collections::BTreeMap;

use foeman_nav::{Pillar, Plan, Wall};
use glam::{DVec2, dvec2, ivec2};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A level and the trips to make across it, in metres and seconds.
pub struct Scene {
    /// The floor reaches from the origin to this corner.
    pub(crate) size: DVec2,
    /// The opposite corners of upright boxes.
    pub(crate) walls: Vec<[DVec2; 2]>,
    /// The centres of round pillars.
    pub(crate) pillars: Vec<DVec2>,
    pub(crate) radius: f64,
    /// How finely Recast bakes it for the peers. Its walls come out up to 1.3 cells wrong.
    pub(crate) cells_in_a_radius: i32,
    pub(crate) trips: Vec<Trip>,
    /// When the run ends, unless everybody has arrived before.
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    pub from: DVec2,
    pub to: DVec2,
}

impl Scene {
    /// Seconds in a tick.
    pub const TICK: f64 = 1.0 / 30.0;
    pub(crate) const SPEED: f64 = 3.5;
    pub(crate) const ACCELERATION: f64 = 8.0;
    pub(crate) const HEIGHT: f64 = 1.8;
    pub(crate) const PILLAR_RADIUS: f64 = 1.0;

    /// Agents cross a floor with a pillar every 10 m, for 15 s. It is 100 m square for 1,000, and
    /// grows with them. Their goals are 55 to 100 m away, so nobody arrives and comes to rest.
    pub fn pillars(agents: usize) -> Self {
        let rows = (agents as f64 / 10.0).sqrt().round() as u32;
        let lines = || (0..rows).map(|i| 5.0 + 10.0 * f64::from(i));
        let mut scene = Self {
            size: DVec2::splat(10.0 * f64::from(rows)),
            walls: Vec::new(),
            pillars: lines().flat_map(|x| lines().map(move |z| dvec2(x, z))).collect(),
            radius: 1.0 / 3.0,
            // What Recast recommends, and the quickest for the peers.
            cells_in_a_radius: 2,
            trips: Vec::new(),
            seconds: 15.0,
        };
        let mut dice = Pcg64::seed_from_u64(1);
        let mut starts = BTreeMap::<[i32; 2], DVec2>::new();
        let side = 2.0 * scene.radius;
        let cell = |at: DVec2| (at / side).as_ivec2();
        while scene.trips.len() < agents {
            let from = scene.open_spot(&mut dice);
            let around = (0..25).map(|i| cell(from) + ivec2(i % 5 - 2, i / 5 - 2));
            let mut near = around.filter_map(|cell| starts.get(&cell.to_array()));
            if near.any(|start| start.distance(from) < 3.0 * scene.radius) {
                continue;
            }
            starts.insert(cell(from).to_array(), from);
            // From the middle of the floor few places are far enough, but the corners always are.
            let to = std::iter::repeat_with(|| scene.open_spot(&mut dice))
                .find(|to| (55.0..=100.0).contains(&to.distance(from)))
                .expect("the search is endless");
            scene.trips.push(Trip { from, to });
        }
        scene
    }

    /// Two groups swap two 20 m rooms through a corridor 6 m long and one and a half bodies wide.
    pub fn door(each_side: usize) -> Self {
        const FILE: usize = 11;
        const SPACING: f64 = 1.5;
        let size = dvec2(46.0, 20.0);
        let trips = (0..each_side).flat_map(|i| {
            // Each file fills from the middle outwards.
            let side = if (i % FILE).is_multiple_of(2) { 1.0 } else { -1.0 };
            let (back, out) = ((i / FILE) as f64, (i % FILE).div_ceil(2) as f64 * side);
            let west = dvec2(12.0 - SPACING * back, 10.0 + SPACING * out);
            let east = dvec2(size.x - west.x, west.y);
            [Trip { from: west, to: east }, Trip { from: east, to: west }]
        });
        Self {
            size,
            walls: vec![
                [dvec2(20.0, -1.0), dvec2(26.0, 9.4)],
                [dvec2(20.0, 10.6), dvec2(26.0, 21.0)],
            ],
            pillars: Vec::new(),
            radius: 0.4,
            // With 2, its corridor is wide enough for two bodies.
            cells_in_a_radius: 8,
            trips: trips.collect(),
            seconds: 180.0,
        }
    }

    /// The level, as foeman takes it.
    pub fn plan(&self) -> Plan {
        let outline =
            |[low, high]: [DVec2; 2]| vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)];
        Plan::new([outline([DVec2::ZERO, self.size])])
            .with_walls(self.walls.iter().map(|&wall| Wall::new(outline(wall))))
            .with_pillars(self.pillars.iter().map(|&at| Pillar::new(at, Self::PILLAR_RADIUS)))
    }

    /// The centres of its pillars, which are all one metre in radius.
    pub fn pillar_centres(&self) -> &[DVec2] {
        &self.pillars
    }

    /// Where each agent starts, and where it is sent.
    pub fn trips(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.trips.iter().map(|trip| (trip.from, trip.to))
    }

    /// The far corner of the floor.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// How many agents it has.
    pub fn agents(&self) -> usize {
        self.trips.len()
    }

    /// The distance to the nearest wall, pillar or edge; negative inside one.
    pub(crate) fn clearance(&self, at: DVec2) -> f64 {
        let walls = self.walls.iter().map(|&[low, high]| {
            let beyond = (low - at).max(at - high);
            beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0)
        });
        // Pillars stand in the middles of 10 m squares.
        let pillar = (at / 10.0).floor() * 10.0 + 5.0;
        let nearest = if self.pillars.is_empty() { f64::MAX } else { pillar.distance_squared(at) };
        let edge = at.min(self.size - at).min_element();
        walls.fold(edge.min(nearest.sqrt() - Self::PILLAR_RADIUS), f64::min)
    }

    /// A place that is well inside every contender's navigation mesh.
    fn open_spot(&self, dice: &mut Pcg64) -> DVec2 {
        let mut share = || f64::from(dice.next_u32()) / f64::from(u32::MAX);
        loop {
            let spot = dvec2(share(), share()) * self.size;
            if self.clearance(spot) >= 3.0 * self.radius {
                return spot;
            }
        }
    }
}
