//! The targets, allies and objects for which a behavior is scored.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::{Behavior, Stack, limits};
use foeman_scene::{Agent, Nearest};

use crate::mind::{Choice, Focus};
use crate::situation::Situation;

/// Sorted by best score, and then by distance.
type Shortlist<T> = Nearest<(f64, f64, T), { limits::CANDIDATES }>;

impl Situation<'_> {
    /// The known targets: visible ones first, then by distance, since the first of equals wins.
    pub(crate) fn targets(&self) -> Nearest<(bool, f64, AgentId), { limits::KNOWN_TARGETS }> {
        let mut nearest = Nearest::new();
        for known in &self.mind.memory.targets {
            if self.scene.can_target(self.me.agent, known.agent) {
                nearest.offer((!known.visible, known.at.distance(self.me.body.at), known.agent));
            }
        }
        nearest
    }

    /// The best candidate allies, scored with this situation's target.
    pub(crate) fn allies(&self, behavior: &Behavior) -> Shortlist<AgentId> {
        let (mut shortlist, me) = (Nearest::new(), self.me);
        if behavior.needs.ally {
            let radius = me.personality.senses.allies;
            let mut offer = |id, ally: &Agent, distance| {
                if has_tag(behavior, ally) {
                    let focus = Focus { ally: Some(id), ..self.choice.focus };
                    shortlist.offer((
                        -self.subject_score(focus, behavior, behavior.factors_about.ally),
                        distance,
                        id,
                    ));
                }
            };
            self.scene
                .allies(me, me.body.at, radius, |id, ally, _, distance| offer(id, ally, distance));
            if behavior.any_step(|it| it.knows_its_players) {
                let players =
                    self.scene.agents.players().filter(|(_, it)| it.team == me.agent.team);
                for (id, player) in players {
                    let distance =
                        self.scene.living(id).map_or(0.0, |it| it.1.at.distance(me.body.at));
                    if distance > radius {
                        offer(id, player, distance);
                    }
                }
            }
        }
        shortlist
    }

    pub(crate) fn may_be_ally(&self, behavior: &Behavior, id: AgentId) -> bool {
        let fits = |it: &Agent| {
            it.body.is_some() && it.team == self.me.agent.team && has_tag(behavior, it)
        };
        id != self.me.id && self.scene.agents.get(id).is_some_and(fits)
    }

    /// The best candidate objects, scored with this situation's target and ally.
    pub(crate) fn objects(&self, behavior: &Behavior) -> Shortlist<ObjectId> {
        let (mut shortlist, objects) = (Nearest::new(), &self.scene.objects);
        if let Some(filter) = &behavior.object {
            for (id, object) in objects.of_kind(&filter.kind) {
                let distance = object.at.distance(self.me.body.at);
                if distance <= filter.radius
                    && self.scene.conduct.claims.is_object_free(id, object, self.me.id)
                {
                    let focus = Focus { object: Some(id), ..self.choice.focus };
                    let target_score =
                        self.subject_score(focus, behavior, behavior.factors_about.object);
                    shortlist.offer((-target_score, distance, id));
                }
            }
        }
        shortlist
    }

    /// The same behavior, with other subjects.
    pub(crate) fn about(&self, focus: Focus) -> Self {
        Self::new(self.scene, self.me, self.mind, Choice { focus, ..self.choice })
    }

    fn subject_score(&self, focus: Focus, behavior: &Behavior, factors: u64) -> f64 {
        if factors == 0 && self.mind.troubles.setbacks.is_empty() {
            return 1.0;
        }
        let situation = self.about(focus);
        match situation.discouraging_setback() {
            Some(_) => 0.0,
            None => behavior.score.part(factors, &situation, &mut Stack::default()),
        }
    }
}

fn has_tag(behavior: &Behavior, ally: &Agent) -> bool {
    behavior.ally_tag.as_ref().is_none_or(|tag| ally.tags.contains(tag))
}
