//! Whether an agent that knows of a target gets anywhere with it. These detectors need a world: a
//! pose log shows neither attacks nor what an agent knows.

mod dithering;
mod exemptions;
mod progress;

use foeman::{AgentId, DVec3, Event, Known, Name, Personality, Role, World};

use super::Issues;
use dithering::Dithering;
pub(super) use exemptions::{can_be_dodged, inputs};
use progress::Progress;

/// What is remembered of one agent's fight.
#[derive(Default)]
pub(super) struct Fight {
    dithering: Dithering,
    progress: Progress,
}

/// One agent at one tick.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub(super) id: AgentId,
    /// Its subject's number.
    pub(super) who: usize,
    pub(super) at: DVec3,
    pub(super) personality: &'a Personality,
    pub(super) world: &'a World,
    pub(super) time: f64,
}

impl Fight {
    /// Takes in one of the agent's own events. `hits_are_known` if [`Fight::note_harm`] is called.
    pub(super) fn note(&mut self, event: &Event, me: Fighter, hits_are_known: bool) {
        self.dithering.note(event, me);
        self.progress.note(event, me, hits_are_known);
    }

    /// One of its blows has done damage.
    pub(super) fn note_harm(&mut self) {
        self.progress.note_harm();
    }

    /// `is_under_attack` says whether any agent has attacked this target lately.
    pub(super) fn watch(
        &mut self,
        me: Fighter,
        is_under_attack: impl Fn(AgentId) -> bool,
        issues: &mut Issues,
    ) {
        self.dithering.watch(me, issues);
        self.progress.watch(me, &self.dithering, is_under_attack, issues);
    }
}

impl<'a> Fighter<'a> {
    fn radius(&self) -> f64 {
        self.personality.body().radius
    }

    fn is_armed(&self) -> bool {
        self.personality.weapons().len() > 0
    }

    fn behavior(&self) -> Option<&'a Name> {
        self.world.pose(self.id).ok()?.behavior
    }

    fn role(&self) -> Option<Role> {
        self.personality.role_of(self.behavior()?)
    }

    /// The targets whose whereabouts it believes that it knows.
    fn targets(&self) -> impl Iterator<Item = Known> + use<'a> {
        self.world.known(self.id).into_iter().flatten().filter(|target| !target.lost)
    }

    /// Whether the game or a director decides where it goes, or it waits for an attack token.
    fn is_directed(&self) -> bool {
        self.world.duty(self.id).waits_for.is_some()
            || self.behavior().is_some_and(|name| name == "(command)")
            || self.world.order_goal(self.id).is_ok_and(|goal| goal.is_some())
    }
}
