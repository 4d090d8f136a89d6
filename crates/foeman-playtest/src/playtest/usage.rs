//! The time that each personality spends in each behavior.

use std::collections::BTreeMap;

use foeman::{Event, Name};
use serde::Serialize;

use crate::{Happening, Sandbox};

/// Seconds, by personality and behavior. One that ended in the tick of its start is there with 0.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Usage(pub(super) BTreeMap<Name, BTreeMap<Name, f64>>);

impl Usage {
    pub(super) fn watch(&mut self, sandbox: &Sandbox, seconds: f64) {
        for happening in sandbox.happenings() {
            let (agent, behavior) = match happening {
                Happening::World(Event::Spawned { agent, .. }) => (agent, None),
                Happening::World(Event::BehaviorStarted { agent, behavior, .. }) => {
                    (agent, Some(behavior))
                }
                _ => continue,
            };
            if let Some(personality) = sandbox.figure(*agent).and_then(|it| it.personality.clone())
            {
                let own = self.0.entry(personality).or_default();
                behavior.map(|behavior| own.entry(behavior.clone()).or_default());
            }
        }
        for figure in sandbox.figures() {
            let running = figure.personality.as_ref().zip(figure.behavior.as_ref());
            if let Some(total) =
                running.and_then(|(kind, behavior)| self.0.get_mut(kind)?.get_mut(behavior))
            {
                *total += seconds;
            }
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (personality, behaviors) in &other.0 {
            let own = self.0.entry(personality.clone()).or_default();
            behaviors
                .iter()
                .for_each(|(name, seconds)| *own.entry(name.clone()).or_default() += seconds);
        }
    }

    /// Each personality that had behaviors, with their shares of its time, the largest first.
    pub(super) fn shares(&self) -> impl Iterator<Item = (&Name, Vec<(&Name, f64)>)> {
        self.0.iter().filter(|(_, own)| !own.is_empty()).map(|(personality, own)| {
            let total = own.values().sum::<f64>().max(f64::MIN_POSITIVE);
            let mut shares: Vec<_> =
                own.iter().map(|(name, seconds)| (name, seconds / total)).collect();
            shares.sort_by(|a, b| b.1.total_cmp(&a.1));
            (personality, shares)
        })
    }
}
