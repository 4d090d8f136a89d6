//! A body as the others see it. A tick reads a frozen array of these and writes the next.

use foeman_pack::Pack;
use glam::{DVec2, Vec2};

use crate::bodies::BodyId;

/// How a body stands towards the others, from the first to give way to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack)]
pub(crate) enum Stance {
    /// An empty slot.
    Absent,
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
#[derive(Clone, Copy, Debug, Pack)]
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

#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Presence {
    pub(crate) at: DVec2,
    pub(crate) velocity: DVec2,
    /// The direction that it wants to go in, even if it cannot; zero if it wants to stand.
    pub(crate) way: Vec2,
    /// Where it is going, or was sent to before it came to rest; infinite if nowhere.
    #[pack(unbounded)]
    pub(crate) goal: DVec2,
    /// The height of its underside.
    pub(crate) y: f64,
    pub(crate) radius: f64,
    pub(crate) height: f64,
    /// How near its goal it means to get.
    pub(crate) within: f64,
    pub(crate) id: BodyId,
    /// Among bodies of one stance, the higher goes first.
    pub(crate) rank: i32,
    pub(crate) stance: Stance,
    /// While contacts are resolved: its place in a row of bodies that a player is pushing, from 1.
    pub(crate) shoved: u8,
    pub(crate) choke: Option<Choke>,
    pub(crate) flock: Option<u32>,
}

impl Presence {
    pub(crate) const ABSENT: Self = Self {
        at: DVec2::ZERO,
        velocity: DVec2::ZERO,
        way: Vec2::ZERO,
        goal: DVec2::INFINITY,
        y: 0.0,
        radius: 0.0,
        height: 0.0,
        within: 0.0,
        id: BodyId::NOBODY,
        rank: 0,
        stance: Stance::Absent,
        shoved: 0,
        choke: None,
        flock: None,
    };

    /// In a queue the one in front goes first. Exact ties go to the lower slot.
    #[inline]
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        if let Some((mine, its)) = self.queue_with(other).filter(|_| self.stance == other.stance) {
            return (mine.distance, self.id.index()) < (its.distance, other.id.index());
        }
        let standing = |body: &Self| {
            ((body.stance as i128) << 80) + (i128::from(body.rank) << 32) - body.id.index() as i128
        };
        standing(self) > standing(other)
    }

    /// Whether this body reaches into the heights from `y` up by `height`.
    pub(crate) fn spans(&self, y: f64, height: f64) -> bool {
        (self.y < y + height) & (y < self.y + self.height)
    }

    pub(crate) fn level_with(&self, other: &Self) -> bool {
        self.stance != Stance::Absent && self.spans(other.y, other.height)
    }

    /// Whether both are bound for the same choke point, the same way.
    #[inline]
    pub(crate) fn queues_with(&self, other: &Self) -> bool {
        self.queue_with(other).is_some()
    }

    fn queue_with(&self, other: &Self) -> Option<(Choke, Choke)> {
        let near = 2.5 * (self.radius + other.radius);
        self.choke.zip(other.choke).filter(|(mine, its)| {
            let apart = self.at - other.at + (mine.exit - its.exit).as_dvec2();
            mine.way.dot(its.way) > 0.0 && apart.length_squared() < near * near
        })
    }

    /// Whether this body has stopped at the goal that `comer` is bound for, and so has no reason
    /// to give way to it. One that means to get much nearer, a swordsman among archers, may pass.
    pub(crate) fn was_there_before(&self, comer: &Self) -> bool {
        let touching = self.radius + comer.radius;
        matches!(self.stance, Stance::Parked | Stance::Crowded | Stance::Holding)
            && self.goal.distance_squared(comer.goal) < 0.9 * touching * touching
            && self.within <= comer.within + touching
    }

    /// Whether `comer` must go round this body, because it will not step aside.
    #[inline]
    pub(crate) fn stands_firm_against(&self, comer: &Self) -> bool {
        self.stance == Stance::Fixed || self.was_there_before(comer)
    }
}
