//! A body as the others see it. A tick reads a frozen array of these and writes the next.

use foeman_base::unbounded;
use glam::{DVec2, DVec3, Vec2};
use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::plane::flat;

/// How a body stands towards the others, from the first to give way to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stance {
    /// It has nowhere to go.
    Parked,
    /// It waits for its turn at a choke point.
    Waiting,
    /// It waits behind others that have the same goal.
    Crowded,
    /// It is on its way, with no claim.
    Moving,
    /// It has reached what it pursues.
    Holding,
    /// It has been granted ground, to pass through or to get out of the way.
    Claiming,
    /// Nothing moves it: a player, a turret, or the landing place of a link in use.
    Fixed,
}

/// The next narrow stretch of a body's route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Choke {
    /// Where it leaves the stretch, from where the body is.
    pub(crate) exit: Vec2,
    /// The direction in which it leaves.
    pub(crate) way: Vec2,
    /// How far it has to go to the exit.
    pub(crate) distance: f32,
    /// Its route ends there.
    pub(crate) is_end: bool,
}

/// Whom a body goes with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Group {
    Nobody,
    Queue(Choke),
    Flock(u32),
}

/// It fills two lines of cache, and a search for neighbours reads only the first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C, align(64))]
pub(crate) struct Presence {
    pub(crate) at: DVec2,
    pub(crate) velocity: DVec2,
    /// The direction that it wants to go in, even if it cannot; zero if it wants to stand.
    pub(crate) way: Vec2,
    /// The height of its underside.
    pub(crate) y: f64,
    pub(crate) radius: f64,
    pub(crate) height: f64,
    /// Where it is going, or was sent to before it came to rest; infinite if nowhere.
    #[serde(serialize_with = "unbounded")]
    pub(crate) goal: DVec2,
    /// How near its goal it means to get.
    pub(crate) within: f32,
    /// How far a flyer's underside is above the ground.
    pub(crate) altitude: f32,
    pub(crate) id: BodyId,
    /// Among bodies of one stance, the higher goes first.
    pub(crate) rank: i32,
    pub(crate) stance: Stance,

    /// It is [not solid](crate::piles) for now.
    pub(crate) is_piled: bool,
    pub(crate) group: Group,
}

impl Presence {
    /// A body that stands still, with no goal, and that nothing moves.
    pub(crate) fn fixed(id: BodyId, at: DVec3, radius: f64, height: f64) -> Self {
        Self {
            at: flat(at),
            velocity: DVec2::ZERO,
            way: Vec2::ZERO,
            goal: DVec2::INFINITY,
            y: at.y,
            radius,
            height,
            within: 0.0,
            altitude: 0.0,
            id,
            rank: 0,
            stance: Stance::Fixed,
            is_piled: false,
            group: Group::Nobody,
        }
    }

    #[inline]
    pub(crate) fn choke(&self) -> Option<&Choke> {
        if let Group::Queue(choke) = &self.group { Some(choke) } else { None }
    }

    /// In a queue the one in front goes first. Exact ties go to the lower index.
    #[inline]
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        if let Some((mine, its)) = self.queue_with(other).filter(|_| self.stance == other.stance) {
            return (mine.distance, self.id.index()) < (its.distance, other.id.index());
        }
        let standing = |body: &Self| {
            let rank = u64::from(body.rank.cast_unsigned() ^ 1 << 31);
            (body.stance as u64) << 61 | rank << 29 | !body.id.index() as u64 & ((1 << 29) - 1)
        };
        standing(self) > standing(other)
    }

    /// Whether this body reaches into the heights from `y` up by `height`.
    fn spans(&self, y: f64, height: f64) -> bool {
        (self.y < y + height) & (y < self.y + self.height)
    }

    /// Whether the two overlap in height, or would if the slope between them were level. Otherwise
    /// a low body could walk in under the downhill rim of a wide one.
    #[inline]
    pub(crate) fn could_touch(&self, other: &Self) -> bool {
        self.spans(other.y, other.height) || {
            let [mine, its] = [self.altitude, other.altitude].map(f64::from);
            let rise = (self.y - mine) - (other.y - its);
            rise.abs() < self.radius + other.radius
                && mine < its + other.height
                && its < mine + self.height
        }
    }

    /// Whether both are bound for the same choke point, the same way.
    #[inline]
    pub(crate) fn queues_with(&self, other: &Self) -> bool {
        self.queue_with(other).is_some()
    }

    #[inline]
    fn queue_with<'a>(&'a self, other: &'a Self) -> Option<(&'a Choke, &'a Choke)> {
        let (mine, its) = (self.choke()?, other.choke()?);
        let near = 2.5 * (self.radius + other.radius);
        let apart = self.at - other.at + (mine.exit - its.exit).as_dvec2();
        (mine.way.dot(its.way) > 0.0 && apart.length_squared() < near * near).then_some((mine, its))
    }

    /// Whether this body has stopped at the goal that `comer` is bound for, and so has no reason
    /// to give way to it. One that means to get much nearer, a swordsman among archers, may pass.
    pub(crate) fn was_there_before(&self, comer: &Self) -> bool {
        let touching = self.radius + comer.radius;
        matches!(self.stance, Stance::Parked | Stance::Crowded | Stance::Holding)
            && self.goal.distance_squared(comer.goal) < 0.9 * touching * touching
            && f64::from(self.within - comer.within) <= touching
    }

    /// Whether `comer` must go round this body, because it will not step aside.
    #[inline]
    pub(crate) fn stands_firm_against(&self, comer: &Self) -> bool {
        self.stance == Stance::Fixed || self.was_there_before(comer)
    }
}
