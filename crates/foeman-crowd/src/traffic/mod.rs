//! Right of way. Avoidance alone jams wherever two bodies cannot pass, so ten times a second one
//! decision is made for the whole crowd: who may use each narrow stretch, who waits, who steps
//! aside, and who may go back to their place.

mod bypass;
mod claims;
mod escape;
mod flood;
mod marks;
mod narrows;
mod oncoming;
mod round;
mod unstick;

use std::cmp::Reverse;

use foeman_pack::Pack;
use glam::DVec2;

use crate::agent::Agent;
use crate::bodies::Slot;
use crate::pilot::task::{Journey, Purpose, Task};
use crate::plane::{flat, raised};
use crate::presence::{Presence, Stance};
use crate::scene::{Outbox, Scene};
use claims::Want;
use escape::Summons;
use flood::Flood;
use marks::{Kind, Marks, Owner, STRIP};
use round::Round;

pub(crate) use claims::Claim;
pub(crate) use escape::Escape;
pub(crate) use narrows::Narrows;

/// Nodes of local search in a round: this many, and one more for each body.
const SEARCH_BUDGET: isize = 4000;
/// Seconds of a player's walk that bodies at rest step out of.
const WAKE_SECONDS: f64 = 1.0;
/// Seconds of quiet after which a displaced body goes back.
const QUIET_SECONDS: f64 = 1.0;
/// Times that a body goes back without making way for an order between. Two whose places are in
/// each other's way would otherwise swap for ever.
const MOST_RETURNS: u8 = 6;

#[derive(Clone, Default, Pack)]
pub(crate) struct Traffic {
    #[pack(skip)]
    wants: Vec<Want>,
    #[pack(skip)]
    marks: Marks,
    pub(crate) tickets: u64,
    flood: Flood,
    /// Bodies that need a local search, with since when, and the claim to escape from, if any.
    #[pack(skip)]
    searchers: Vec<(f64, usize, Option<Summons>)>,
    #[pack(skip)]
    displaced: Vec<usize>,
}

impl Traffic {
    pub(crate) fn local_searches(&self) -> u64 {
        self.flood.searches
    }

    pub(crate) fn hold_round(&mut self, slots: &mut [Slot], scene: &Scene, outbox: &mut Outbox) {
        self.grant_claims(slots, scene);
        self.searchers.clear();
        self.displaced.clear();
        for agent in slots.iter_mut().filter_map(Slot::agent_mut) {
            agent.claim.close_round();
            agent.consider_bypass(scene, outbox);
            let (slot, summons) =
                (agent.id.index(), agent.summons(&self.marks, &self.wants, scene));
            if let Some(summons) = agent.review_escape(summons, &self.marks, scene, outbox) {
                self.searchers.push((agent.escape.next_search, slot, Some(summons)));
            } else if agent.wants_unsticking(scene) {
                self.searchers.push((agent.progress.next_try, slot, None));
            } else if agent.is_displaced() && scene.now - agent.home.disturbed > QUIET_SECONDS {
                self.displaced.push(slot);
            }
        }
        self.run_searches(slots, scene, outbox);
        for &slot in &self.displaced {
            if slots[slot].agent().is_some_and(|agent| agent.may_go_home(&self.marks, slots, scene))
                && let Some(agent) = slots[slot].agent_mut()
            {
                agent.go_home(outbox);
            }
        }
    }

    fn grant_claims(&mut self, slots: &mut [Slot], scene: &Scene) {
        self.wants.clear();
        let mut players = 0;
        for slot in slots.iter_mut() {
            match slot {
                Slot::Agent(agent) => agent.state_wants(scene.now, &mut self.wants),
                Slot::Player(_) => players += 1,
                Slot::Vacant => {}
            }
        }
        self.wants.sort_unstable_by_key(|want| (Reverse(want.precedence), want.slot, want.part));
        self.marks.clear(self.wants.len() + players, scene.grid.mean_radius(), scene.widest);
        let mut round =
            Round { marks: &mut self.marks, wants: &self.wants, tickets: &mut self.tickets, scene };
        for (index, want) in self.wants.iter().enumerate() {
            if let Some(agent) = slots[want.slot].agent_mut() {
                round.hear(index, agent);
            }
        }
        let is_player = |body: &&Presence| matches!(slots[body.id.index()], Slot::Player(_));
        let walking =
            |body: &&Presence| body.stance == Stance::Fixed && body.velocity != DVec2::ZERO;
        for body in scene.presences.iter().filter(walking).filter(is_player) {
            let owner = Owner::new(body, usize::MAX);
            let ahead = (body.velocity * WAKE_SECONDS).clamp_length_max(20.0 * body.radius);
            self.marks.stamp_line(
                owner,
                Kind::Wake,
                raised(body.at, body.y),
                raised(body.at + ahead, body.y),
                true,
            );
        }
    }

    /// Serves those who have waited longest first, so that the budget starves nobody.
    fn run_searches(&mut self, slots: &mut [Slot], scene: &Scene, outbox: &mut Outbox) {
        self.searchers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.flood.budget = SEARCH_BUDGET + slots.len() as isize;
        for &(_, slot, summons) in &self.searchers {
            let Some(agent) = slots[slot].agent_mut().filter(|_| self.flood.budget > 0) else {
                break;
            };
            match summons {
                Some(summons) => {
                    agent.find_refuge(summons, &mut self.marks, &mut self.flood, scene)
                }
                None => agent.unstick(&mut self.flood, scene, outbox),
            }
        }
    }
}

impl Agent {
    fn is_displaced(&self) -> bool {
        let enough = self.def.arrival().max(0.25 * self.def.radius);
        matches!(self.task, Task::Rest)
            && self.home.returns < MOST_RETURNS
            && !self.home.gave_up
            && self.home.at.is_some_and(|home| flat(home).distance(self.place.at) > enough)
            && !self.escape.is_active()
    }

    /// Its place must be free of claims, and of bodies other than those that will leave it.
    fn may_go_home(&self, marks: &Marks, slots: &[Slot], scene: &Scene) -> bool {
        let (Some(home), me) = (self.home.at, &scene.presences[self.id.index()]) else {
            return false;
        };
        let mut claims = marks.over(home, me.radius, me.height, STRIP);
        let mut taken = claims.any(|mark| mark.kind != Kind::Lane);
        scene.others_near(
            &Presence { y: home.y + self.altitude(), ..*me },
            flat(home),
            0.9 * me.radius,
            |other| {
                taken |= !slots[other.id.index()].agent().is_some_and(Self::is_displaced);
            },
        );
        !taken
    }

    fn go_home(&mut self, outbox: &mut Outbox) {
        let Some(goal) = self.home.at else { return };
        self.home.returns += 1;
        self.travel(
            Journey { purpose: Purpose::Return, goal, drift: DVec2::ZERO, within: 0.0 },
            outbox,
        );
    }
}
