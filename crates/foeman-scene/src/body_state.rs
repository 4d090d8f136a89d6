//! The part of a body that minds and directors ask about.

use std::cell::OnceCell;
use std::ops::Deref;

use foeman_crowd::{Crowd, Status};
use glam::{DVec2, DVec3};

use crate::agents::Agent;

/// Eyes are at this share of a body's height. Sight runs from eyes to eyes, so it is mutual.
pub const EYES: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    pub at: DVec3,
    pub altitude: f64,
    pub facing: DVec2,
    pub velocity: DVec3,
    pub radius: f64,
    pub height: f64,
    pub status: Status,
}

impl BodyState {
    /// None for the dead. Always inlined, so that a caller reads only the fields that it uses.
    #[inline(always)]
    pub fn of(agent: &Agent, crowd: &Crowd) -> Option<Self> {
        let body = crowd.outward(agent.body?)?;
        Some(Self {
            at: body.at,
            altitude: body.altitude,
            facing: agent.reported_facing.unwrap_or(body.facing),
            velocity: body.velocity,
            radius: body.radius,
            height: agent.height(body.height),
            status: body.status,
        })
    }

    pub fn eyes(&self) -> DVec3 {
        self.at + DVec3::Y * (EYES * self.height)
    }

    /// The point on the ground beneath the body.
    pub fn footing(&self) -> DVec3 {
        self.at - DVec3::Y * self.altitude
    }
}

/// A living agent's [`BodyState`], fetched when it is first read. Many thinks never read it, and
/// the crowd's record is seldom in the cache.
pub struct LazyBodyState<'a> {
    agent: &'a Agent,
    crowd: &'a Crowd,
    fetched: OnceCell<BodyState>,
}

impl<'a> LazyBodyState<'a> {
    #[inline]
    pub fn new(agent: &'a Agent, crowd: &'a Crowd) -> Option<Self> {
        agent.body.map(|_| Self { agent, crowd, fetched: OnceCell::new() })
    }

    pub fn replaced(&self, posture: BodyState) -> Self {
        Self { fetched: posture.into(), ..*self }
    }
}

impl Deref for LazyBodyState<'_> {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        let fetch = || BodyState::of(self.agent, self.crowd).expect("the living have bodies");
        self.fetched.get_or_init(fetch)
    }
}
