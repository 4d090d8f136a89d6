//! One agent's mind: it senses, thinks now and then, and acts. All of its state is plain data.

mod action;
mod actor;
mod choose;
mod edit;
mod footwork;
mod history;
mod legs;
mod obedience;
mod progress;
mod roster;
mod situation;
mod think;

use foeman_pack::Pack;
use glam::DVec3;

pub(crate) use self::action::{Action, Choice, Focus};
pub(crate) use self::actor::Actor;
pub(crate) use self::footwork::Travel;
pub(crate) use self::history::Record;
pub(crate) use self::legs::{Legs, Motion};
pub(crate) use self::progress::{Handshake, Progress, Stage};
pub(crate) use self::roster::Minds;
pub(crate) use self::situation::Situation;
use crate::duty::Duty;
use crate::random::Random;
use crate::rules::{Arms, Intent};
use crate::scene::{Me, Scene, is_due};
pub(crate) use crate::senses::Known;
use crate::senses::{Memory, SightLine};
use crate::{AgentId, Event, Personality, Sense, Thought};

/// What a run of minds says and wants. Minds change nothing but themselves and this.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox {
    pub(crate) events: Vec<Event>,
    pub(crate) intents: Vec<(AgentId, Intent)>,
    pub(crate) sight_lines: Vec<SightLine>,
    pub(crate) thoughts: Vec<Thought>,
}

#[derive(Clone, Debug, Pack)]
pub(crate) struct Mind {
    pub(crate) agent: AgentId,
    pub(crate) next_think: f64,
    /// It is due to think, and there is room for that in this tick.
    may_think: bool,
    /// Until then it has nothing to do, and is skipped.
    wake_at: f64,
    pub(crate) next_look: f64,
    pub(crate) random: Random,
    /// The noise on each behavior's score. It is drawn anew only when a behavior has ended, so
    /// that luck alone never changes a mind.
    pub(crate) luck: Random,
    pub(crate) memory: Memory,
    pub(crate) action: Option<Action>,
    pub(crate) progress: Progress,
    /// The last choice to be outscored, and when it may win back.
    pub(crate) left: Option<(Choice, f64)>,
    /// For each behavior.
    pub(crate) history: Vec<Record>,
    pub(crate) phase: usize,
    pub(crate) arms: Arms,
    pub(crate) legs: Legs,

    /// The last place that it could not get to.
    pub(crate) bad_place: Option<DVec3>,
    pub(crate) blocked_at: f64,
    pub(crate) alarmed_at: f64,
    /// When the playing clip runs out, and whether it is a gesture that broke into a loop.
    pub(crate) clip_ends: (f64, bool),
    pub(crate) actions_asked: u32,
    /// None until a director or a squad takes it on.
    pub(crate) duty: Option<Box<Duty>>,
}

impl Mind {
    pub(crate) fn new(me: &Me<'_>, mut random: Random, now: f64) -> Self {
        Self {
            agent: me.id,
            next_think: now + me.personality.think.every.low * random.share(),
            may_think: false,
            wake_at: now,
            next_look: f64::NEG_INFINITY,
            luck: random.split(),
            random,
            memory: Memory::default(),
            action: None,
            progress: Progress::default(),
            left: None,
            history: vec![Record::default(); me.personality.behaviors.len()],
            phase: 0,
            arms: Arms::new(&me.personality.weapons),
            legs: Legs::default(),

            bad_place: None,
            blocked_at: f64::NEG_INFINITY,
            alarmed_at: f64::NEG_INFINITY,
            clip_ends: (f64::INFINITY, false),
            actions_asked: 0,
            duty: None,
        }
    }

    #[inline]
    fn tick(&mut self, scene: &Scene, out: &mut Outbox) {
        if (self.may_think || is_due(self.wake_at, scene.now))
            && let Some(me) = scene.me(self.agent)
        {
            self.sense(&me, scene, out);
            if std::mem::take(&mut self.may_think) {
                self.think(&me, scene, out, false, None);
            } else {
                self.conclude(&me, scene.now, out);
            }
            let next_act = self.act(&me, scene, out);
            self.legs.send(me.id, out);
            self.wake_at = next_act.min(self.next_look);
        }
    }

    /// Makes sure that it acts in the next tick.
    pub(crate) fn rouse(&mut self) {
        self.wake_at = f64::NEG_INFINITY;
        self.progress.dozes_until = f64::NEG_INFINITY;
    }

    /// Brings the next think forward to within a reaction time.
    pub(crate) fn startle(&mut self, personality: &Personality, now: f64) {
        self.next_think =
            self.next_think.min(now + personality.think.reaction.draw(&mut self.random));
        self.rouse();
    }

    /// Learns of a target by some other way than sight.
    pub(crate) fn be_told(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        news: Known,
        sense: Sense,
        events: &mut Vec<Event>,
    ) {
        if let Some(it) = scene.agents.get(news.agent)
            && news.agent != me.id
            && scene.is_fair_game(me.agent, news.agent)
        {
            self.memory.learn(me, news, it, sense, events);
        }
        self.startle(me.personality, scene.now);
    }
}
