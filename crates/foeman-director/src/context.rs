//! What directors and squads can access: the scene to read; duties, messages and events to write.

use foeman_base::{AgentId, DirectorId, Name};
use foeman_cast::Director;
use foeman_scene::{
    Act, AgentView, Command, Duties, Duty, Event, Inbox, Message, Reason, Ruling, Scene,
};

pub struct Context<'a> {
    pub scene: &'a Scene,
    pub duties: &'a mut Duties,
    pub inbox: &'a mut Inbox,
    pub events: &'a mut Vec<Event>,
    pub search: &'a mut foeman_nav::Search,
    /// The director that rulings are attributed to.
    pub director: Option<Name>,
}

impl<'a> Context<'a> {
    pub(crate) fn for_director(&mut self, director: Option<&Director>) -> Context<'_> {
        let (Self { scene, duties, inbox, events, search, .. }, director) =
            (self, director.map(Director::name).cloned());
        Context { scene, duties, inbox, events, search, director }
    }

    pub(crate) fn rule(&mut self, act: Act, reason: Reason) {
        self.events.push(Event::Ruled(Ruling { director: self.director.clone(), act, reason }));
    }

    /// None for dead agents and agents without a mind.
    #[inline]
    pub(crate) fn duty(&self, id: AgentId) -> Option<&Duty> {
        self.scene.has_mind(id).then(|| self.duties.get(id))
    }

    /// Like [`Self::duty`], but creates the entry if needed.
    #[inline]
    pub(crate) fn duty_mut(&mut self, id: AgentId) -> Option<&mut Duty> {
        self.scene.has_mind(id).then(|| self.duties.entry(id))
    }

    #[inline]
    pub(crate) fn is_directed_by(&self, id: AgentId, director: DirectorId) -> bool {
        self.duties.row(id).director == Some(director)
    }

    /// Prefetches the agents that a loop will reach soon. `ahead(n)` is the agent `n` places on.
    #[inline]
    pub(crate) fn fetch_ahead(&self, ahead: impl Fn(usize) -> Option<AgentId>) {
        self.scene.fetch_ahead(&ahead);
        ahead(2).into_iter().for_each(|soon| self.duties.fetch(soon));
    }

    /// The agent, unless it has an order from the game or was already commanded in this update.
    pub(crate) fn available(&self, id: AgentId) -> Option<AgentView<'a>> {
        let command = self.duty(id)?.command.as_ref();
        let is_taken = command.is_some_and(|command| command.given_at == self.scene.now);
        self.scene.me(id).filter(|me| !is_taken && me.agent.order.is_none())
    }

    /// Gives or renews a command. Only a new command raises an event and makes the agent think.
    pub(crate) fn command(&mut self, me: &AgentView<'_>, command: Command) {
        let is_same = |held: &Command| {
            (&held.by, held.verb, held.target, &held.asks)
                == (&command.by, command.verb, command.target, &command.asks)
        };
        let Some(duty) = self.duty(me.id) else { return };
        if !duty.command.as_ref().is_some_and(is_same) {
            let (by, to, target) = (command.by.clone(), command.verb, command.target);
            self.rule(Act::Commanded { agent: me.id, by, to, target }, command.reason.clone());
            self.inbox.post(me.id, Message::Commanded);
        }
        self.duties.entry(me.id).command = Some(Command { given_at: self.scene.now, ..command });
    }

    /// Ends an agent's command, if it has one.
    pub(crate) fn dismiss(&mut self, agent: AgentId, reason: Reason) {
        if let Some(command) = self.duties.take(agent, |duty| duty.command.take()) {
            self.inbox.post(agent, Message::Dismissed);
            self.rule(Act::Dismissed { agent, by: command.by }, reason);
        }
    }

    /// Passes an agent to another director, or to none, and clears its objective.
    pub(crate) fn hand_to(
        &mut self,
        agent: AgentId,
        director: Option<DirectorId>,
        needs_token: bool,
    ) {
        let row = self.duties.row_mut(agent);
        (row.director, row.needs_token) = (director, needs_token);
        self.duties.take(agent, |duty| duty.assignment.take());
    }
}
