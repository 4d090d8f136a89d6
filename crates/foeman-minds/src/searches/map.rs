//! Where a lost target could be: an occupancy map that grows along the ground at the target's speed.

use std::ops::Range;

use foeman_base::AgentId;
use foeman_nav::Flood;
use foeman_scene::{AgentView, Ground, Scene, View};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::senses::Looker;

/// Metres between cells, unless that would make more than `MOST_CELLS`.
const SPACING: f64 = 2.0;
const MOST_CELLS: usize = 400;
/// Metres above a cell that must be in view: the head of one who crouches.
const HIDER_HEIGHT: f64 = 0.9;
/// Seconds after which the target may have crept back to a cell that was looked at.
pub(super) const STALE: f64 = 30.0;
/// Spacings within which cells at the rim of the search belong to one way out, and the most of them
/// that make a doorway or a corridor, and not open ground.
const EXIT_SPAN: f64 = 4.0;
const EXIT_CELLS: usize = 4;

/// Where and when a target was last known, or the place round which an agent looks for anybody.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub(crate) target: Option<AgentId>,
    pub(crate) at: DVec3,
    pub(crate) time: f64,
    pub(crate) heading: DVec2,
    /// How fast it is thought to get away.
    pub(crate) speed: f64,
    pub(crate) radius: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) at: DVec3,
    /// The length of the path from the lead.
    pub(super) way: f64,
    /// As it was when the cell first came into view.
    light: Option<f64>,
    pub(super) looked_at: f64,
    /// A bit for each member who knows that it has been looked at.
    known_to: u64,
    /// A narrow way leads out of the search here.
    pub(super) is_exit: bool,
}

impl Cell {
    pub(super) fn is_searched(&self, member: usize) -> bool {
        self.known_to >> member & 1 == 1
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Map {
    pub(super) lead: Lead,
    /// In order of x, to within a spacing.
    pub(super) cells: Vec<Cell>,
    pub(super) spacing: f64,
}

impl Map {
    pub(super) fn new(lead: Lead, ground: Ground<'_>, scene: &Scene, flood: &mut Flood) -> Self {
        let meter = scene.cast.units_per_meter();
        // A little more than is searched, to tell a way out from a dead end.
        let margin = 2.0 * SPACING * meter;
        let (samples, spacing) =
            ground.samples(flood, lead.radius + margin, (SPACING * meter, MOST_CELLS));
        let near = |at: DVec3, ways: Range<f64>| {
            samples
                .iter()
                .filter(move |it| ways.contains(&it.1) && it.0.distance(at) < EXIT_SPAN * spacing)
        };
        let rim = lead.radius - spacing..lead.radius;
        let cell = |&(at, way): &(DVec3, f64)| Cell {
            at,
            way,
            light: None,
            looked_at: f64::NEG_INFINITY,
            known_to: 0,
            is_exit: rim.contains(&way)
                && near(at, rim.clone()).nth(EXIT_CELLS).is_none()
                && near(at, lead.radius + margin / 3.0..f64::INFINITY).next().is_some(),
        };
        Self {
            lead,
            cells: samples.iter().filter(|it| it.1 <= lead.radius).map(cell).collect(),
            spacing,
        }
    }

    /// The indices of all cells within `radius` of a point, and of some others.
    pub(super) fn strip(&self, at: DVec3, radius: f64) -> Range<usize> {
        let half = radius + self.spacing;
        let first = self.cells.partition_point(|it| it.at.x < at.x - half);
        first..first + self.cells[first..].partition_point(|it| it.at.x <= at.x + half)
    }

    /// How far the target could have got.
    pub(super) fn reach(&self, now: f64) -> f64 {
        self.lead
            .target
            .map_or(f64::INFINITY, |_| self.spacing + self.lead.speed * (now - self.lead.time))
    }

    pub(super) fn is_searched(&self, cell: usize, member: usize) -> bool {
        self.cells.get(cell).is_none_or(|it| it.is_searched(member))
    }

    pub(super) fn unsearched(&self, member: usize, now: f64) -> impl Iterator<Item = DVec3> {
        let reach = self.reach(now);
        self.cells
            .iter()
            .filter(move |it| it.way <= reach && !it.is_searched(member))
            .map(|it| it.at)
    }

    /// Clears what a member sees. Ground that the target cannot have got to yet stays open.
    pub(super) fn look(&mut self, me: &AgentView<'_>, member: usize, scene: &Scene) {
        let (looker, reach, now) = (Looker { scene, me }, self.reach(scene.now), scene.now);
        let lift = DVec3::Y * (HIDER_HEIGHT * scene.cast.units_per_meter());
        let view = View { from: me.body.footing(), ..looker.view() };
        for cell in &mut self.cells {
            let is_open =
                cell.way <= reach && (!cell.is_searched(member) || now - cell.looked_at > STALE);
            let is_within = |sight: f64| View { sight, ..view }.holds(cell.at, self.spacing / 2.0);
            let mut light = || *cell.light.get_or_insert_with(|| scene.light_at(cell.at + lift));
            if is_open
                && is_within(view.sight)
                && is_within(looker.range_in(light()))
                && scene.is_clear(me.body.eyes(), cell.at + lift)
            {
                (cell.looked_at, cell.known_to) = (now, cell.known_to | 1 << member);
            }
        }
    }

    /// A member learns all that these others know.
    pub(super) fn tell(&mut self, member: usize, tellers: u64) {
        for cell in self.cells.iter_mut().filter(|cell| cell.known_to & tellers != 0) {
            cell.known_to |= 1 << member;
        }
    }

    /// Clears the ground that a member saw in another search, since the target could have been there.
    pub(super) fn take_looks(&mut self, member: usize, other: &Self, was: usize) {
        for seen in
            other.cells.iter().filter(|it| it.is_searched(was) && it.looked_at > self.lead.time)
        {
            let (reach, near) = (self.reach(seen.looked_at), self.spacing / 2.0);
            let strip = self.strip(seen.at, near);
            for cell in self.cells[strip]
                .iter_mut()
                .filter(|it| it.way <= reach && it.at.distance_squared(seen.at) < near * near)
            {
                (cell.looked_at, cell.known_to) =
                    (cell.looked_at.max(seen.looked_at), cell.known_to | 1 << member);
            }
        }
    }
}
