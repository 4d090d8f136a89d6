//! What directors and squads ask of each agent. The director phase writes this table. A mind reads
//! its row, and may do otherwise.

use foeman_base::{AgentId, Column, DirectorId, Name, SquadId};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::conduct::AttackWish;
use crate::not_cloned::NotCloned;
use crate::ruling::{Issuer, Reason, Verb};
use crate::station::{Station, TargetState};

/// Duties are allocated this many at a time, so that few ticks allocate as the need grows.
const SPARES_AT_A_TIME: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    pub by: Issuer,
    pub verb: Verb,
    pub reason: Reason,
    /// Where to stand; none leaves that to the agent's own behaviors.
    pub station: Option<Station>,
    /// The command overrides behaviors that have a target, and not only idle ones.
    pub is_firm: bool,
    /// The target to prefer. The agent is kept informed of its position.
    pub target: Option<AgentId>,
    /// The name or type of a behavior to prefer.
    pub asks: Option<Name>,
    /// The agent attacks what comes in reach on the way.
    pub fires: bool,
    pub needs_tokens: bool,
    /// A command lapses unless it is renewed at every update of the directors.
    pub given_at: f64,
}

impl Command {
    pub fn new(by: Issuer, verb: Verb, reason: Reason, station: Station) -> Self {
        Self {
            by,
            verb,
            reason,
            station: Some(station),
            is_firm: true,
            target: None,
            asks: None,
            fires: true,
            needs_tokens: true,
            given_at: f64::NEG_INFINITY,
        }
    }

    /// Leaves the fighting to the agent's behaviors. The station only draws in an idle agent.
    pub fn attack(by: Issuer, reason: Reason, target: &TargetState, station: Station) -> Self {
        let command = Self::new(by, Verb::Attack, reason, station);
        Self { is_firm: false, target: Some(target.id), ..command }
    }
}

/// An agent's request for an attack token, and its place in the queue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TokenRequest {
    pub want: AttackWish,
    pub kind: Name,
    /// When the agent joined the back of the queue.
    pub since: f64,
    pub token: Option<Token>,
    /// The agent asked in the last tick. If not, it keeps its place while it moves into position.
    pub is_asking: bool,
    /// Whether the game has been told that the agent is waiting.
    pub is_announced: bool,
    pub slot: Option<RingPlace>,
    pub station: Option<Station>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Token {
    pub since: f64,
    pub has_swung: bool,
}

/// An agent's part in keeping an ally's lane clear.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LaneYield {
    /// The lane's owner, who also yields to itself while it waits for its line of fire to clear.
    pub to: AgentId,
    pub target: AgentId,
    /// None if the agent's token or its ring slot already takes it out of the way.
    pub station: Option<Station>,
    /// The agent gets no token, since attacking would keep it in the way.
    pub must_wait: bool,
    /// The yield lapses unless it is renewed at each check of the lane.
    pub given_at: f64,
}

/// The objective that an agent is assigned to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assignment {
    /// The number of an open objective.
    pub objective: u32,
    pub reason: Reason,
    /// A guard's slot, relative to what it guards. `distance` is 0 until it has one.
    pub bearing: glam::DVec2,
    pub distance: f64,
    /// The agent is not reassigned before this time.
    pub stays_until: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DutyRow {
    pub director: Option<DirectorId>,
    /// A director spawned the agent.
    pub is_spawned: bool,
    /// The agent's director limits attacks with tokens.
    pub needs_token: bool,
    /// The duty may hold a [`TokenRequest`]. If false, the token pass need not read the duty.
    pub is_queuing: bool,
    duty: Option<Box<Duty>>,
}

impl DutyRow {
    #[inline]
    pub fn duty(&self) -> &Duty {
        self.duty.as_deref().unwrap_or(&NO_DUTY)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Duties {
    rows: Column<AgentId, DutyRow>,
    /// Allocations of finished duties, for reuse.
    #[serde(skip)]
    #[expect(clippy::vec_box, reason = "the boxes are what is kept")]
    spares: NotCloned<Vec<Box<Duty>>>,
}

impl Duties {
    /// An empty row for an agent that has never been directed.
    #[inline]
    pub fn row(&self, agent: AgentId) -> &DutyRow {
        static NONE: DutyRow = DutyRow {
            director: None,
            is_spawned: false,
            needs_token: false,
            is_queuing: false,
            duty: None,
        };
        self.rows.get(agent).unwrap_or(&NONE)
    }

    #[inline]
    pub fn row_mut(&mut self, agent: AgentId) -> &mut DutyRow {
        self.rows.get_or_default(agent)
    }

    #[inline]
    pub fn get(&self, agent: AgentId) -> &Duty {
        self.row(agent).duty()
    }

    /// None while nothing is asked of the agent.
    #[inline]
    pub fn get_mut(&mut self, agent: AgentId) -> Option<&mut Duty> {
        self.rows.get_mut(agent)?.duty.as_deref_mut()
    }

    /// The agent's duty, created if it has none.
    #[inline]
    pub fn entry(&mut self, agent: AgentId) -> &mut Duty {
        let row = self.rows.get_or_default(agent);
        row.duty.get_or_insert_with(|| {
            if self.spares.is_empty() {
                self.spares.resize_with(SPARES_AT_A_TIME, Box::default);
            }
            self.spares.pop().unwrap_or_default()
        })
    }

    /// Takes a part out of an agent's duty, and frees the duty if it is then empty.
    pub fn take<T>(
        &mut self,
        agent: AgentId,
        part: impl FnOnce(&mut Duty) -> Option<T>,
    ) -> Option<T> {
        let duty = &mut self.rows.get_mut(agent)?.duty;
        let taken = part(duty.as_mut()?);
        self.spares.extend(duty.take_if(|duty| duty.is_empty()));
        taken
    }

    pub fn remove(&mut self, agent: AgentId) {
        self.take(agent, |duty| Some(std::mem::take(duty)));
        self.rows.remove(agent);
    }

    /// Prefetches an agent's duty.
    #[inline]
    pub fn fetch(&self, agent: AgentId) {
        if let Some(duty) = self.row(agent).duty.as_deref() {
            let lines = size_of::<Duty>().div_ceil(64) + 1;
            foeman_nav::fetch::lines(std::slice::from_ref(duty), lines);
        }
    }
}

/// What is asked of an agent. Large, so it is allocated only while not empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Duty {
    pub assignment: Option<Assignment>,
    pub squad: Option<SquadId>,
    pub squad_size: usize,
    pub is_leader: bool,
    pub command: Option<Command>,
    pub token_request: Option<TokenRequest>,
    pub lane_yield: Option<LaneYield>,
}

static NO_DUTY: Duty = Duty {
    assignment: None,
    squad: None,
    squad_size: 0,
    is_leader: false,
    command: None,
    token_request: None,
    lane_yield: None,
};

impl Duty {
    pub fn is_empty(&self) -> bool {
        self.token_request.is_none()
            && self.lane_yield.is_none()
            && self.command.is_none()
            && self.assignment.is_none()
            && (self.squad, self.squad_size, self.is_leader) == (None, 0, false)
    }

    /// Whether the agent is under the command of a tactic or a herd dispersal.
    pub fn is_borrowed(&self) -> bool {
        self.command.as_ref().is_some_and(|it| matches!(it.by, Issuer::Tactic(_) | Issuer::Herd))
    }
}

/// An agent's slot in the ring round a target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RingPlace {
    /// The direction from the centre; none where the ground is too cramped for slots.
    pub bearing: Option<DVec2>,
    pub distance: f64,
}
