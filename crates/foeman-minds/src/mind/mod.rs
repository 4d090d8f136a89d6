//! The state of one agent's mind. It is all plain data.

mod choice;
mod disturbances;
mod extras;
mod failures;
mod locomotion;
mod memory;
mod misses;
mod pooled;
mod progress;
mod pursuit;
mod setbacks;
mod suspicion;
mod troubles;

use foeman_base::{AgentId, Rng};
use foeman_cast::{Personality, Setback};
use foeman_scene::{Activity, AgentView, AttackWish, Event, Refusal, Running};
use serde::{Deserialize, Serialize};

use crate::me::Me;

pub(crate) use self::{
    choice::*, extras::*, failures::*, locomotion::*, memory::*, pooled::*, progress::*,
    pursuit::*, setbacks::*, suspicion::*, troubles::*,
};

/// Fields that every think reads come first, so that they share cache lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Mind {
    pub(crate) agent: AgentId,
    /// These four are valid only during an update. The table of minds keeps and saves them.
    #[serde(skip)]
    pub(crate) next_think: f64,
    /// The running behavior sleeps until this time.
    #[serde(skip)]
    pub(crate) next_act: f64,
    #[serde(skip)]
    pub(crate) next_look: f64,
    #[serde(skip)]
    pub(crate) random: Rng,
    /// Seeds the noise on behavior scores. Redrawn only when a behavior has ended, so that noise
    /// alone never switches behavior.
    pub(crate) noise_seed: Rng,
    pub(crate) phase: usize,
    pub(crate) action: Option<Action>,
    pub(crate) memory: Pooled<Memory>,
    pub(crate) progress: Progress,
    pub(crate) locomotion: Locomotion,
    /// The attack that the agent requested a token for when it last acted.
    pub(crate) want: Option<AttackWish>,
    pub(crate) troubles: Pooled<Troubles>,
    pub(crate) extras: Option<Box<Extras>>,
    pub(crate) left: Option<Outscored>,
    /// Grows with each choice that is left at once with nothing done. See [`Mind::restless_for`].
    pub(crate) restless_until: f64,
    /// When each behavior last ended.
    pub(crate) ended_at: Box<[f64]>,
    pub(crate) blocked_at: f64,
    pub(crate) alarmed_at: f64,
    /// When it last knew that something was wrong.
    pub(crate) wary_since: f64,
    /// When the playing clip runs out.
    pub(crate) clip_ends_at: f64,
    /// The route leg last walked, from which a patrol resumes.
    pub(crate) patrol_leg: Option<u32>,
    /// How many game-run behaviors the agent has requested; the serial number of the latest.
    pub(crate) actions_asked: u32,
    /// The playing clip is a gesture that broke into a loop.
    pub(crate) is_gesturing: bool,
    /// It stands between blows, and plays the clips for that in place of its step's.
    pub(crate) is_standing: bool,
    /// The agent is near enough to its station to face the station's look point.
    pub(crate) is_at_station: bool,
}

impl Mind {
    /// The size in bytes of the leading fields that every think reads, for prefetching.
    pub(crate) const THINKING_PART: usize = std::mem::offset_of!(Self, progress.stage);

    pub(crate) fn new(me: &AgentView<'_>, mut random: Rng, now: f64) -> Self {
        Self {
            agent: me.id,
            next_think: now + me.personality.think.every.low * random.share(),
            next_act: now,
            next_look: f64::NEG_INFINITY,
            noise_seed: random.split(),
            random,
            phase: 0,
            action: None,
            memory: Pooled::ABSENT,
            progress: Progress::default(),
            locomotion: Locomotion::default(),
            want: None,
            troubles: Pooled::ABSENT,
            extras: (!me.personality.per_second.is_empty())
                .then(|| Box::new(Extras { drifted_at: Some(now), ..Extras::default() })),
            left: None,
            restless_until: f64::NEG_INFINITY,
            ended_at: vec![f64::NEG_INFINITY; me.personality.behaviors.len()].into(),
            blocked_at: f64::NEG_INFINITY,
            alarmed_at: f64::NEG_INFINITY,
            wary_since: f64::NEG_INFINITY,
            clip_ends_at: f64::INFINITY,
            patrol_leg: None,
            actions_asked: 0,
            is_gesturing: false,
            is_standing: false,
            is_at_station: false,
        }
    }

    /// Whether the agent knows a target or its behavior has a subject. If not, it may sleep on.
    #[inline]
    pub(crate) fn has_anyone_in_mind(&self) -> bool {
        let has_subject = |action: &Action| action.choice.focus != Focus::default();
        !self.memory.targets.is_empty() || self.action.as_ref().is_some_and(has_subject)
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Wakes the running behavior for the next tick.
    pub(crate) fn act_soon(&mut self) {
        self.next_act = f64::NEG_INFINITY;
    }

    /// Brings the next think forward to within a reaction time.
    pub(crate) fn think_soon(&mut self, personality: &Personality, now: f64) {
        self.next_think =
            self.next_think.min(now + personality.think.reaction.draw(&mut self.random));
        self.act_soon();
    }

    /// Notes that a one-off clip has broken into the behavior's own, which resume after it.
    pub(crate) fn resume_clips_at(&mut self, moment: f64) {
        (self.clip_ends_at, self.is_gesturing) = (moment, true);
        self.act_soon();
    }

    /// One draw for each behavior, whatever its target, so that luck never picks between targets.
    #[inline]
    pub(crate) fn noise(&self, personality: &Personality, behavior: usize) -> f64 {
        noise(self.noise_seed, personality, behavior)
    }

    pub(crate) fn sees(&self, target: AgentId) -> bool {
        self.memory.get(target).is_some_and(|known| known.visible)
    }

    /// The part of the mind's state that other agents and directors can see.
    pub(crate) fn activity(&self, me: &Me<'_>) -> Activity {
        let running = self.action.as_ref().map(
            |&Action { choice: Choice { behavior, focus }, step, .. }| Running {
                behavior,
                step,
                target: focus.target,
                sees_target: focus.target.is_some_and(|it| self.sees(it)),
            },
        );
        let seen_command_target =
            me.command().and_then(|command| command.target).filter(|&it| self.sees(it));
        Activity { running, want: self.want, seen_command_target }
    }

    pub(crate) fn note_refusal(&mut self, reason: Refusal) {
        self.progress.refusal = Some(reason);
        self.progress.refusals = self.progress.refusals.saturating_add(1);
    }

    pub(crate) fn note_setback(
        &mut self,
        me: &Me<'_>,
        choice: Choice,
        setback: Setback,
        now: f64,
        events: &mut Vec<Event>,
    ) {
        let times = self.troubles.setbacks.add(choice, setback, now);
        let behavior = me.personality.behaviors[choice.behavior].name.clone();
        events.push(Event::GotNowhere {
            agent: me.id,
            behavior,
            target: choice.focus.target,
            setback,
            times,
        });
    }
}

/// The factor by which chance moves a behavior's score, for as long as the seed stays.
#[inline]
pub(crate) fn noise(seed: Rng, personality: &Personality, behavior: usize) -> f64 {
    let spread = personality.think.noise;
    if spread == 0.0 { 1.0 } else { seed.keyed(behavior as u64).around_one(spread) }
}

#[test]
fn a_mind_with_six_behaviors_takes_less_than_three_quarters_of_a_kilobyte_at_peace() {
    let bytes = size_of::<Mind>() + (6 + 3) * size_of::<f64>();
    assert!(bytes < 750, "{bytes}");
}
