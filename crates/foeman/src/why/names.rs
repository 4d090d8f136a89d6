use std::collections::BTreeMap;

use foeman_base::{AgentId, Name};
use serde_json::Value as Json;

use crate::error::Accepted;
use crate::sim::Simulation;

/// Fields that hold the designer's own data, which passes through untouched.
const UNTOUCHED: [&str; 2] = ["assets", "parameters"];

/// Such as `orc#3`, and `orc#3.1` for the next in that slot.
fn default_name(id: AgentId, personality: Option<&Name>) -> Name {
    let (kind, index) = (personality.map_or("player", Name::as_str), id.index());
    match foeman_base::Key::from(id).reuses() {
        0 => format!("{kind}#{index}").into(),
        reuses => format!("{kind}#{index}.{reuses}").into(),
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names(pub(crate) BTreeMap<AgentId, Name>);

impl Names {
    pub(crate) fn of(&self, agent: AgentId) -> &str {
        self.0.get(&agent).map_or("(gone)", Name::as_str)
    }

    /// Such as `` `shoot` on p0``.
    pub(crate) fn choice(&self, behavior: &str, target: Option<AgentId>) -> String {
        let target = target.map(|target| format!(" on {}", self.of(target)));
        format!("`{behavior}`{}", target.unwrap_or_default())
    }

    /// Puts names in place of handles.
    pub(crate) fn put_in(&self, value: &mut Json) {
        if let Some(bits) = value.get("agent_id").and_then(Json::as_u64) {
            *value = self.of(AgentId::from_bits(bits)).into();
        } else if let Json::Array(items) = value {
            items.iter_mut().for_each(|item| self.put_in(item));
        } else if let Json::Object(fields) = value {
            let ours = fields.iter_mut().filter(|(key, _)| !UNTOUCHED.contains(&key.as_str()));
            ours.for_each(|(_, field)| self.put_in(field));
        }
    }
}

impl Simulation {
    pub(crate) fn name(&self, id: AgentId) -> Accepted<Name> {
        let personality = self.agent(id)?.personality.map(|it| &self.scene.cast.at(it).name);
        Ok(self.agent(id)?.name.clone().unwrap_or_else(|| default_name(id, personality)))
    }

    pub(crate) fn names(&self) -> Names {
        let agents = self.scene.agents.slots.keys();
        Names(agents.filter_map(|id| Some((id, self.name(id).ok()?))).collect())
    }
}
