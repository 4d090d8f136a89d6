//! The stats of all agents, side by side, so that a batch of thinks reads few cache lines.

use foeman_base::{AgentId, push_snugly, unbounded};
use serde::{Deserialize, Serialize};

/// One row for each agent's slot, in the order of the cast's symbol table. A handle is not checked:
/// the row of a removed agent is left as it was until its slot is used again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    width: usize,
    #[serde(serialize_with = "unbounded")]
    values: Vec<f64>,
}

impl Stats {
    #[inline]
    pub fn get(&self, agent: AgentId, stat: usize) -> f64 {
        self.values[agent.index() * self.width + stat]
    }

    #[inline(always)]
    pub fn row(&self, agent: AgentId) -> &[f64] {
        &self.values[agent.index() * self.width..][..self.width]
    }

    /// Prefetches the start of an agent's row.
    #[inline]
    pub fn fetch(&self, agent: AgentId) {
        foeman_nav::fetch::lines(
            self.values.get(agent.index() * self.width..).unwrap_or_default(),
            1,
        );
    }

    #[inline]
    pub(crate) fn set(&mut self, agent: AgentId, stat: usize, value: f64) {
        self.values[agent.index() * self.width + stat] = value;
    }

    /// Every row in use must be as wide as this one.
    pub(crate) fn set_row(&mut self, agent: AgentId, row: &[f64]) {
        let (start, width) = (agent.index() * row.len(), row.len());
        self.width = width;
        while self.values.len() < start + width {
            push_snugly(&mut self.values, 0.0);
        }
        self.values[start..][..width].copy_from_slice(row);
    }

    /// Whether a loaded table has a row of `width` finite numbers for this agent.
    pub fn is_sound(&self, agent: AgentId, width: usize) -> bool {
        self.width == width
            && self.values.len() / width > agent.index()
            && self.row(agent).iter().all(|stat| stat.is_finite())
    }
}
