//! The minds of a world, packed together. An agent without behaviors has none, and costs nothing here.

#[cfg(feature = "threads")]
use rayon::prelude::*;
use slotmap::SecondaryMap;

use super::{Mind, Outbox};
use crate::AgentId;
use crate::scene::{Scene, is_due};

/// Minds that share an outbox. Runs are cut by count, never by the number of threads, and their
/// outboxes are read in order, so every thread count gives the same bits.
const RUN: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct Minds {
    pub(crate) all: Vec<Mind>,
    /// For each, the time before which it neither thinks nor acts, so that a tick passes over a
    /// dozing mind without touching it. Any early time is safe.
    alarms: Vec<f64>,
    index: SecondaryMap<AgentId, usize>,
    /// Where the next round of thinks starts, so that a cap starves nobody.
    pub(crate) turn: usize,
}

impl Minds {
    pub(crate) fn insert(&mut self, mind: Mind) {
        self.index.insert(mind.agent, self.all.len());
        self.all.push(mind);
        self.alarms.push(f64::NEG_INFINITY);
    }

    pub(crate) fn remove(&mut self, agent: AgentId) {
        if let Some(index) = self.index.remove(agent) {
            self.all.swap_remove(index);
            self.alarms.swap_remove(index);
            if let Some(moved) = self.all.get(index) {
                self.index.insert(moved.agent, index);
            }
        }
    }

    pub(crate) fn get(&self, agent: AgentId) -> Option<&Mind> {
        self.index.get(agent).map(|&index| &self.all[index])
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, agent: AgentId) -> Option<&mut Mind> {
        let index = *self.index.get(agent)?;
        self.alarms[index] = f64::NEG_INFINITY;
        Some(&mut self.all[index])
    }

    /// Lets up to `cap` of those that are due think in this tick. Gives how many may, and how many
    /// must wait.
    pub(crate) fn schedule(&mut self, now: f64, cap: usize) -> (usize, usize) {
        let (mut due, start) = (0, self.turn.min(self.all.len()));
        for index in (start..self.all.len()).chain(0..start) {
            let mind = &mut self.all[index];
            if is_due(self.alarms[index], now) && is_due(mind.next_think, now) {
                due += 1;
                mind.may_think = due <= cap;
                if due == cap {
                    self.turn = index + 1;
                }
            }
        }
        (due.min(cap), due.saturating_sub(cap))
    }

    pub(crate) fn tick(&mut self, scene: &Scene, outboxes: &mut Vec<Outbox>) {
        let runs = self.all.len().div_ceil(RUN);
        outboxes.resize_with(runs.max(outboxes.len()), Outbox::default);
        let work = |((run, alarms), out): ((&mut [Mind], &mut [f64]), &mut Outbox)| {
            for (mind, alarm) in
                run.iter_mut().zip(alarms).filter(|(_, alarm)| is_due(**alarm, scene.now))
            {
                mind.tick(scene, out);
                *alarm = mind.wake_at.min(mind.next_think);
            }
        };
        #[cfg(feature = "threads")]
        if foeman_crowd::worth_threads(runs) {
            return self
                .all
                .par_chunks_mut(RUN)
                .zip(self.alarms.par_chunks_mut(RUN))
                .zip(outboxes)
                .for_each(work);
        }
        self.all.chunks_mut(RUN).zip(self.alarms.chunks_mut(RUN)).zip(outboxes).for_each(work);
    }
}
