//! The rays that a world asks the game to cast: lines of sight, and whiskers.

use std::collections::VecDeque;

use foeman::SightLine;
use foeman::crowd::WhiskerHit;

use super::{FoemanWorld, Host};
use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::{FoemanVec2, FoemanVec3};

/// How many lines of earlier steps can still be answered.
const OLD_LINES: usize = 1 << 14;

/// A ray for the game to cast. It should leave the bodies at its ends out.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanRayRequest {
    /// What to answer it by.
    pub ticket: u64,
    /// Who asks.
    pub agent: FoemanAgentId,
    /// Whom a line of sight leads to.
    pub target: FoemanAgentId,
    /// Where it starts.
    pub from: FoemanVec3,
    /// Where it ends.
    pub to: FoemanVec3,
}

impl Growable for FoemanRayRequest {}

/// What a ray touched.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanRayAnswer {
    /// That of the request.
    pub ticket: u64,
    /// How far along a whisker it touched.
    pub distance: f64,
    /// The normal there, pointing out of what a whisker touched.
    pub normal: FoemanVec2,
    /// Whether it touched anything.
    pub is_hit: bool,
}

impl Growable for FoemanRayAnswer {}

/// What the tickets stand for.
#[derive(Default)]
pub(super) struct Asked {
    lines: VecDeque<SightLine>,
    /// The ticket of the first of `lines`.
    first_line: u64,
    /// The high half of a whisker's ticket. The low half is its index.
    round: u32,
}

impl Asked {
    pub(super) fn outdate_whiskers(&mut self) {
        self.round = self.round.wrapping_add(1);
    }

    fn keep_only(&mut self, lines: usize) {
        let excess = self.lines.len().saturating_sub(lines);
        self.lines.drain(..excess);
        self.first_line += excess as u64;
    }

    pub(super) fn outdate_all(&mut self) {
        self.keep_only(0);
        self.outdate_whiskers();
    }
}

fn outdated() -> Fault {
    Fault::stale("that ray is too old to be answered, or was never asked for")
}

/// With `game_sight`: the lines that agents want tested since the last step began. Answer them
/// then or some steps later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_sight_lines(
    world: FoemanWorld,
    rays: *mut FoemanRayRequest,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(rays, item_size, capacity, count)?;
        world.host(|Host { world, asked, .. }| {
            asked.keep_only(OLD_LINES);
            let tickets = asked.first_line + asked.lines.len() as u64..;
            asked.lines.extend(world.sight_lines().iter().take(list.capacity));
            list.fill(world.sight_lines().iter().zip(tickets).map(|(line, ticket)| {
                FoemanRayRequest {
                    ticket,
                    agent: line.agent.into(),
                    target: line.target.into(),
                    from: line.from.into(),
                    to: line.to.into(),
                }
            }))
        })
    })
}

/// Answers lines of sight. All are tried, and the first failure is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_answer_sight_lines(
    world: FoemanWorld,
    answers: *const FoemanRayAnswer,
    item_size: usize,
    count: usize,
) -> FoemanStatus {
    call(|| {
        world.host(|Host { world, asked, .. }| {
            for_each((answers, item_size, count), "answers", |it| {
                let index = usize::try_from(it.ticket.wrapping_sub(asked.first_line)).ok();
                world.answer_sight(
                    index.and_then(|index| asked.lines.get(index)).ok_or_else(outdated)?,
                    !it.is_hit,
                );
                Ok(())
            })
        })
    })
}

/// The rays that agents with `steering = "game_whiskers"` asked for in the last step. One that is
/// not answered before the next step is taken to be clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_whiskers(
    world: FoemanWorld,
    rays: *mut FoemanRayRequest,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(rays, item_size, capacity, count)?;
        world.host(|Host { world, asked, .. }| {
            let tickets = u64::from(asked.round) << 32..;
            list.fill(world.whiskers().iter().zip(tickets).map(|(whisker, ticket)| {
                FoemanRayRequest {
                    ticket,
                    agent: world.agent_of(whisker.body).into(),
                    target: FoemanAgentId::default(),
                    from: whisker.from.into(),
                    to: whisker.to.into(),
                }
            }))
        })
    })
}

/// Answers whiskers. All are tried, and the first failure is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_answer_whiskers(
    world: FoemanWorld,
    answers: *const FoemanRayAnswer,
    item_size: usize,
    count: usize,
) -> FoemanStatus {
    call(|| {
        world.host(|Host { world, asked, .. }| {
            for_each((answers, item_size, count), "answers", |it| {
                let whisker = world.whiskers().get(it.ticket as u32 as usize);
                let whisker = whisker
                    .filter(|_| it.ticket >> 32 == u64::from(asked.round))
                    .ok_or_else(outdated)?;
                let hit = it
                    .is_hit
                    .then(|| WhiskerHit { distance: it.distance, normal: it.normal.into() });
                Ok(world.answer_whisker(whisker.id, hit)?)
            })
        })
    })
}
