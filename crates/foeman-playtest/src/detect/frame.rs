//! All that the detectors are told: who there is, and how each stands at one tick.

use std::cell::OnceCell;

use foeman::{
    DVec2, DVec3, Level, Name, Personality,
    crowd::BodyDef,
    nav::{Access, BodySize, Spot, Surface},
};
use glam::Vec3Swizzles;

use super::grid::Grid;

/// Radii from the surface within which a body counts as on it. Other engines cut corners.
const ON_SURFACE: f64 = 3.0;

/// What stays the same about an agent or a player.
pub(crate) struct Subject {
    pub(crate) name: Name,
    pub(super) personality: Option<Name>,
    pub(crate) size: BodySize,
    /// It is a free flyer.
    pub(super) flies: bool,
    pub(crate) is_player: bool,
    /// Whether it has behaviors, and so should never stand blank.
    pub(crate) has_mind: bool,
    pub(super) arrival: f64,
    pub(super) top_speed: f64,
    pub(super) access: Access,
}

impl Subject {
    pub(crate) fn new(name: Name, body: &BodyDef) -> Self {
        let limits = body.limits;
        Self {
            name,
            personality: None,
            size: body.size(),
            flies: body.flight.is_some_and(|flight| flight.free),
            is_player: false,
            has_mind: false,
            arrival: limits.arrival,
            top_speed: limits.forward.max(limits.sideways).max(limits.backward),
            access: body.access.clone(),
        }
    }

    pub(crate) fn agent(name: Name, personality: &Personality) -> Self {
        Self {
            personality: Some(personality.name().clone()),
            has_mind: personality.behaviors().len() > 0,
            ..Self::new(name, personality.body())
        }
    }

    pub(crate) fn player(name: Name, radius: f64, height: f64) -> Self {
        let size = BodySize::new(radius, height);
        Self { is_player: true, size, ..Self::new(name, &BodyDef::default()) }
    }
}

/// One subject at one tick.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    /// The subject's number.
    pub(crate) who: usize,
    pub(crate) at: DVec3,
    /// A unit vector, if the log has one.
    pub(crate) facing: Option<DVec2>,
    pub(crate) behavior: Option<&'a Name>,
    /// Where it was ordered to go. A pose log does not tell when an order is over.
    pub(crate) goal: Option<DVec3>,
    /// The end of the route that it is on, if it tells.
    pub(crate) bound_for: Option<DVec3>,
    /// Whom it is dealing with.
    pub(crate) target: Option<usize>,
    /// Whether it knows of anybody to fight. It matters only while it has no behavior.
    pub(crate) knows_a_target: bool,
    /// The point that it means to face, if not the way that it goes. A pose log does not say.
    pub(crate) watches: Option<DVec3>,
    pub(crate) motion: Motion,
}

/// What a body says that it is doing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    /// A pose log does not say.
    Unknown,
    Resting,
    /// Waiting for its route to be searched.
    Planning,
    Going,
    /// Stepping aside for another, or going back afterwards.
    MakingWay,
    WaitingFor(usize),
    /// On a link.
    Carried,
    OffTheFloor,
}

/// Everybody at one tick.
pub(super) struct Frame<'a> {
    pub(super) tick: u64,
    pub(super) time: f64,
    pub(super) level: &'a Level,
    pub(super) subjects: &'a [Subject],
    pub(super) samples: &'a [Sample<'a>],
    /// For each subject, where it was among the samples when last seen.
    pub(super) places: &'a [usize],
    /// Made when first asked for, since most ticks need none.
    pub(super) grid: OnceCell<Grid>,
}

impl<'a> Frame<'a> {
    pub(super) fn subject(&self, me: &Sample) -> &'a Subject {
        &self.subjects[me.who]
    }

    pub(super) fn radius(&self, me: &Sample) -> f64 {
        self.subject(me).size.radius
    }

    pub(super) fn find(&self, who: usize) -> Option<&'a Sample<'a>> {
        self.samples.get(*self.places.get(who)?).filter(|found| found.who == who)
    }

    pub(super) fn target_of(&self, me: &Sample) -> Option<&'a Sample<'a>> {
        self.find(me.target?)
    }

    /// Whether going up or down is as much its way as going along the ground.
    pub(super) fn is_aloft(&self, me: &Sample) -> bool {
        self.subject(me).flies || self.level.is_side_view() || self.level.is_voxel_map()
    }

    /// The surface for its size, and the nearest spot to a point of its.
    pub(super) fn footing(&self, me: &Sample, at: DVec3) -> Option<(&'a Surface, Spot)> {
        let surface =
            self.level.surface_for(self.subject(me).size).filter(|_| !self.is_aloft(me))?;
        Some((surface, surface.nearest(at, ON_SURFACE * self.radius(me))?))
    }

    /// The distance over the ground to a point; endless if that is on another floor.
    pub(super) fn distance(&self, me: &Sample, to: DVec3) -> f64 {
        if self.is_aloft(me) {
            return me.at.distance(to);
        }
        let size = self.subject(me).size;
        let is_level = self.level.is_flat() || (me.at.y - to.y).abs() < size.height + size.altitude;
        if is_level { me.at.xz().distance(to.xz()) } else { f64::INFINITY }
    }

    /// The bodies on that floor which reach to within `distance` of a point.
    pub(super) fn near(&self, at: DVec3, distance: f64) -> impl Iterator<Item = &'a Sample<'a>> {
        let grid = self
            .grid
            .get_or_init(|| Grid::new(self.samples.iter().map(|it| (it.at.xz(), self.radius(it)))));
        let bodies = grid.near(at.xz(), distance).map(|index| &self.samples[index]);
        bodies.filter(move |other| self.distance(other, at) <= distance + self.radius(other))
    }

    /// The others that leave a gap of no more than so many of its radii.
    pub(super) fn neighbours(
        &self,
        me: &Sample,
        radii: f64,
    ) -> impl Iterator<Item = &'a Sample<'a>> {
        let who = me.who;
        self.near(me.at, (1.0 + radii) * self.radius(me)).filter(move |other| other.who != who)
    }
}
