//! The one way in which directors and squads reach minds and the game.

use foeman_nav::Search;

use super::{Act, Command, Duty, NO_DUTY, Reason, Ruling};
use crate::mind::Minds;
use crate::scene::{Me, Scene};
use crate::{AgentId, DirectorId, Event, Known, Name, Sense};

/// Seconds between one word of where an unseen quarry is and the next.
const TOLD_EVERY: f64 = 1.0;

pub(crate) struct Dispatch<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) minds: &'a mut Minds,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) search: &'a mut Search,
    /// In whose name it speaks.
    pub(crate) director: Option<Name>,
}

impl<'a> Dispatch<'a> {
    pub(crate) fn rule(&mut self, act: Act, reason: Reason) {
        self.events.push(Event::Ruled(Ruling { director: self.director.clone(), act, reason }));
    }

    /// None for the dead, and for those who have no mind.
    #[inline]
    pub(crate) fn duty(&self, id: AgentId) -> Option<&Duty> {
        Some(if self.minds.cue(id)?.has_duty { self.minds.get(id)?.duty() } else { &NO_DUTY })
    }

    pub(crate) fn is_directed_by(&self, id: AgentId, director: DirectorId) -> bool {
        self.minds.cue(id).is_some_and(|cue| cue.director == Some(director))
    }

    pub(crate) fn duty_mut(&mut self, id: AgentId) -> Option<&mut Duty> {
        self.minds.duty_mut(id)
    }

    /// The agent, unless the game has it under orders or something of higher rank has commanded it
    /// at this beat.
    pub(crate) fn available(&self, id: AgentId) -> Option<Me<'a>> {
        let command = self.duty(id)?.command.as_ref();
        let is_taken = command.is_some_and(|command| command.given_at == self.scene.now);
        self.scene.me(id).filter(|me| !is_taken && me.agent.order.is_none())
    }

    /// Gives a command, or keeps one up. Only a new one is an event, and a cause to think.
    pub(crate) fn command(&mut self, me: &Me<'_>, command: Command) {
        let (scene, now) = (self.scene, self.scene.now);
        let Some(mind) = self.minds.get_mut(me.id) else { return };
        if let Some(quarry) = command.quarry
            && mind
                .memory
                .get(quarry)
                .is_none_or(|it| !it.visible && now - it.known_at > TOLD_EVERY)
            && let Some((agent, body)) = scene.living(quarry)
        {
            let news = Known::seen(quarry, agent, &body, now).unseen();
            mind.be_told(me, scene, news, Sense::Told, self.events);
        }
        let is_same = mind.command().is_some_and(|held| {
            (&held.by, held.verb, held.quarry, &held.asks)
                == (&command.by, command.verb, command.quarry, &command.asks)
        });
        let news = (!is_same).then(|| {
            let (by, to, target) = (command.by.clone(), command.verb, command.quarry);
            (Act::Commanded { agent: me.id, by, to, target }, command.reason.clone())
        });
        if let Some((act, reason)) = news {
            mind.startle(me.personality, now);
            self.rule(act, reason);
        }
        if let Some(duty) = self.duty_mut(me.id) {
            duty.command = Some(Command { given_at: now, ..command });
        }
        self.minds.take_cue(me.id);
    }

    /// Ends an agent's command, if it has one.
    pub(crate) fn dismiss(&mut self, agent: AgentId, reason: Reason) -> Option<()> {
        let mind = self.minds.get_mut(agent)?;
        let command = mind.duty.as_mut()?.command.take()?;
        mind.rouse();
        self.rule(Act::Dismissed { agent, by: command.by }, reason);
        Some(())
    }
}
