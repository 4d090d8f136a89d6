//! Targets, suspicions, disturbances and dangers, as last perceived.

use foeman_base::{AgentId, ObjectId, unbounded};
use foeman_cast::limits;
use foeman_scene::{Awareness, DistanceOrder, Event, Known, Sense, Stats};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::disturbances::Disturbances;
use super::misses::Misses;
use super::pooled::Part;
use super::pursuit::Pursuit;
use super::suspicion::Suspicion;
use crate::me::Me;

/// A mind has one only while it knows of something.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Each target as it was at its `known_at`.
    pub(crate) targets: SmallVec<[Known; 1]>,
    /// For each target in turn, the stats that the personality watches.
    #[serde(serialize_with = "unbounded")]
    pub(crate) stats: Vec<f64>,
    /// Of strangers, and of known targets that have been out of sight for a while.
    pub(crate) suspicions: Vec<Suspicion>,
    pub(crate) disturbances: Disturbances,
    /// The one whose blast is nearest comes first.
    pub(crate) dangers: SmallVec<[ObjectId; 2]>,
    /// Where the next look resumes, in a crowd too large to scan at once.
    pub(crate) looked_as_far_as: Option<DistanceOrder>,
    pub(crate) misses: Misses,
    pub(crate) pursuit: Pursuit,
}

impl Part for Memory {
    const BLANK: &Self = &Self::NONE;

    fn with_room() -> Self {
        Self::NONE
    }

    /// A chase and a count of misses are forgotten with the last target.
    #[inline]
    fn clear_if_unused(&mut self) -> bool {
        let is_unused = self.is_empty();
        if is_unused {
            (self.misses, self.pursuit) = (Misses::NONE, Pursuit::NONE);
        }
        is_unused
    }
}

impl Memory {
    const NONE: Self = Self {
        targets: SmallVec::new_const(),
        stats: Vec::new(),
        suspicions: Vec::new(),
        disturbances: Disturbances::NONE,
        dangers: SmallVec::new_const(),
        looked_as_far_as: None,
        misses: Misses::NONE,
        pursuit: Pursuit::NONE,
    };

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty()
            && self.suspicions.is_empty()
            && self.disturbances.first().is_none()
            && self.dangers.is_empty()
            && self.looked_as_far_as.is_none()
    }

    #[inline]
    pub(crate) fn index_of(&self, target: AgentId) -> Option<usize> {
        self.targets.iter().position(|known| known.agent == target)
    }

    #[inline]
    pub(crate) fn get(&self, target: AgentId) -> Option<&Known> {
        self.targets.iter().find(|known| known.agent == target)
    }

    pub(crate) fn get_mut(&mut self, target: AgentId) -> Option<&mut Known> {
        self.targets.iter_mut().find(|known| known.agent == target)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.targets.len() >= limits::KNOWN_TARGETS
    }

    fn stats_each(&self) -> usize {
        self.stats.len() / self.targets.len().max(1)
    }

    pub(crate) fn stat(&self, target: usize, watched: usize) -> f64 {
        self.stats[target * self.stats_each() + watched]
    }

    /// Takes in news of a target, and says whether that calls for a think: it was unknown, lost,
    /// or has come back into sight. The caller makes room first.
    pub(crate) fn learn(
        &mut self,
        me: &Me<'_>,
        news: Known,
        stats: &Stats,
        sense: Sense,
        events: &mut Vec<Event>,
    ) -> bool {
        let watched = &me.personality.watched;
        let stats = watched.iter().map(|&stat| stats.get(news.agent, stat));
        let Some(index) = self.index_of(news.agent) else {
            if self.is_full() {
                return false;
            }
            self.targets.reserve_exact(1);
            self.targets.push(news);
            self.stats.extend(stats);
            events.push(Event::Noticed { agent: me.id, target: news.agent, sense });
            events.push(Event::Awareness {
                agent: me.id,
                target: news.agent,
                state: Awareness::Sure,
            });
            self.suspicions.retain(|it| it.target != news.agent);
            self.disturbances.explain_glimpse(news.agent);
            return true;
        };
        let known = &mut self.targets[index];
        if news.known_at < known.known_at || known.visible && !news.visible {
            return false;
        }
        let is_urgent = known.lost || news.visible && !known.visible;
        let health_share = if news.visible { news.health_share } else { known.health_share };
        let seen_since = if known.visible { known.seen_since } else { news.known_at };
        *known = Known { hurt_me_at: known.hurt_me_at, health_share, seen_since, ..news };
        if news.visible {
            self.stats[index * watched.len()..]
                .iter_mut()
                .zip(stats)
                .for_each(|(held, stat)| *held = stat);
        }
        is_urgent
    }

    pub(crate) fn suspicion(&self, target: AgentId) -> Option<&Suspicion> {
        self.suspicions.iter().find(|it| it.target == target)
    }

    /// Puts a target out of mind, whether it was known or only suspected.
    pub(crate) fn forget(&mut self, agent: AgentId, target: AgentId, events: &mut Vec<Event>) {
        let mut was_aware = self.suspicion(target).is_some_and(|it| it.is_suspicious);
        self.suspicions.retain(|it| it.target != target);
        if let Some(index) = self.index_of(target) {
            let each = self.stats_each();
            self.stats.drain(index * each..(index + 1) * each);
            self.targets.remove(index);
            events.push(Event::Forgot { agent, target });
            was_aware = true;
        }
        events.extend(was_aware.then_some(Event::Awareness {
            agent,
            target,
            state: Awareness::Unaware,
        }));
    }

    /// Rebuilds the remembered stats after an edit; `stat` gives a target's nth watched one.
    pub(crate) fn rewatch(&mut self, watched: usize, stat: impl Fn(&Self, usize, usize) -> f64) {
        let all = (0..self.targets.len()).flat_map(|target| (0..watched).map(move |n| (target, n)));
        self.stats = all.map(|(target, n)| stat(self, target, n)).collect();
    }
}
