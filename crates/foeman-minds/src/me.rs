use std::ops::Deref;

use foeman_base::AgentId;
use foeman_cast::{Behavior, Step, Weapon};
use foeman_scene::{AgentView, Claimant, Command, Duties, Duty, Scene};
use glam::DVec3;

/// A living agent's view in the scene, together with its duty.
pub(crate) struct Me<'a> {
    view: AgentView<'a>,
    pub(crate) duty: &'a Duty,
    /// The agent's director limits attacks with tokens.
    pub(crate) needs_token: bool,
}

impl<'a> Deref for Me<'a> {
    type Target = AgentView<'a>;

    #[inline]
    fn deref(&self) -> &AgentView<'a> {
        &self.view
    }
}

impl<'a> Me<'a> {
    #[inline(always)]
    pub(crate) fn new(scene: &'a Scene, duties: &'a Duties, id: AgentId) -> Option<Self> {
        let row = duties.row(id);
        Some(Self { view: scene.me(id)?, duty: row.duty(), needs_token: row.needs_token })
    }

    /// This agent as it would be if it stood at `at`, facing the point `faces`.
    pub(crate) fn as_if_at(&self, at: DVec3, faces: DVec3) -> Self {
        Self { view: self.view.as_if_at(at, faces), ..*self }
    }

    #[inline]
    pub(crate) fn command(&self) -> Option<&'a Command> {
        self.duty.command.as_ref()
    }

    pub(crate) fn claimant(&self) -> Claimant {
        let (at, radius, neighbourhood) =
            (self.body.at, self.body.radius, self.personality.senses.allies);
        Claimant { at, radius, team: self.agent.team, neighbourhood, line_of_fire: None }
    }

    pub(crate) fn weapon_of(&self, step: &Step) -> &'a Weapon {
        &self.personality.weapons[step.wielded()]
    }

    pub(crate) fn is_asked_for(&self, behavior: &Behavior) -> bool {
        let asks = self.command().and_then(|command| command.asks.as_ref());
        asks.is_some_and(|word| behavior.name == *word || behavior.kind == *word)
    }
}
