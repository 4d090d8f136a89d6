//! Asking why in a running game.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::{Doing, Movement, Thought, Why};
use crate::{AgentId, World, WorldError};

/// Which thinks are accounted for. Watching never changes what they decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attention {
    #[default]
    None,
    /// Those that start a behavior.
    Changes,
    All,
}

impl Attention {
    pub(crate) fn covers(self, is_change: bool) -> bool {
        self >= if is_change { Self::Changes } else { Self::All }
    }
}

/// The last thinks of each agent.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    depth: usize,
    kept: SecondaryMap<AgentId, VecDeque<Thought>>,
    /// Who has thought since the last step began, once for each think.
    latest: Vec<AgentId>,
}

impl Watch {
    pub(crate) fn begin_step(&mut self) {
        self.latest.clear();
    }

    /// For a world that has gone to another moment.
    pub(crate) fn forget(&mut self) {
        *self = Self { depth: self.depth, ..Self::default() };
    }

    fn keep(&mut self, thought: Thought) {
        if let Some(entry) = self.kept.entry(thought.agent).filter(|_| self.depth > 0) {
            let kept = entry.or_default();
            kept.drain(..(kept.len() + 1).saturating_sub(self.depth));
            self.latest.push(thought.agent);
            kept.push_back(thought);
        }
    }
}

impl World {
    /// Keeps the account of each agent's last `count` thinks from now on; 0, as at first, keeps
    /// none. It slows thinking, and changes nothing that is decided.
    pub fn keep_thoughts(&mut self, count: usize) {
        self.watch.depth = count;
        if count == 0 {
            self.watch.forget();
        }
        self.settle_attention();
    }

    /// The [kept](World::keep_thoughts) thinks of an agent, oldest first.
    pub fn thoughts(&self, id: AgentId) -> impl DoubleEndedIterator<Item = &Thought> {
        self.watch.kept.get(id).into_iter().flatten()
    }

    /// The last [kept](World::keep_thoughts) think of each agent that has thought since the last
    /// step began.
    pub fn latest_thoughts(&self) -> impl Iterator<Item = &Thought> {
        self.watch.latest.iter().filter_map(|&id| self.thoughts(id).next_back())
    }

    /// Why an agent does what it does. It tells of the last [kept](World::keep_thoughts) think, or
    /// if there is none, of how the agent would think now.
    ///
    /// ```
    /// # fn debug(world: &foeman::World, orc: foeman::AgentId) -> Result<(), Box<dyn std::error::Error>> {
    /// let why = world.why(orc)?;
    /// println!("{why}");
    /// println!("{}", why.not("flee")?);
    /// # Ok(()) }
    /// ```
    pub fn why(&self, id: AgentId) -> Result<Why, WorldError> {
        let (agent, pose) = (self.agent(id)?, self.pose(id).ok());
        let mut earlier: Vec<Thought> = self.thoughts(id).cloned().collect();
        let thought = earlier.pop().or_else(|| {
            let (mind, me) = (self.minds.get(id)?, self.scene.me(id)?);
            let scores = mind.ponder(&me, &self.scene);
            Some(self.completed(Thought::new(mind, &me, self.scene.now, scores, None)))
        });
        Ok(Why {
            agent: id,
            time: self.scene.now,
            personality: self.personality_of(id)?.map(|it| it.name.clone()),
            doing: Doing {
                behavior: pose.and_then(|pose| pose.behavior).cloned(),
                target: pose.and_then(|pose| pose.target),
                order: agent.order.map(|order| order.trip.goal()),
            },
            thought,
            earlier,
            movement: Movement::chain(id, |id| self.movement(id)),
            names: self.names(),
            cast: Some(self.scene.cast.clone()),
        })
    }

    pub(crate) fn settle_attention(&mut self) {
        let kept = if self.watch.depth > 0 { Attention::All } else { Attention::None };
        *self.scene.attention = kept.max(self.recorded_attention());
    }

    /// Passes the accounts of thinks to whoever watches.
    pub(crate) fn hear_thoughts(&mut self, thoughts: &mut Vec<Thought>) {
        for thought in thoughts.drain(..) {
            let thought = self.completed(thought);
            self.record_thought(&thought);
            self.watch.keep(thought);
        }
    }

    fn completed(&self, thought: Thought) -> Thought {
        Thought { directives: self.directives(thought.agent), ..thought }
    }
}
