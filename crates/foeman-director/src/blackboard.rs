//! What a director keeps track of: its agents, the players, and the signals that it was sent.

use foeman_base::{AgentId, Name};
use foeman_cast::{DirectorPlan, Pace};
use foeman_scene::{Act, Reason, TargetState};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::context::Context;

/// A player who keeps within this many metres of one place is camping there.
const CAMP: f64 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tracked {
    pub(crate) state: TargetState,
    pub(crate) is_in_zone: bool,
    pub(crate) intensity: f64,
    /// When the player's intensity last rose.
    pub(crate) intensity_rose_at: f64,
    /// Where the player is camping, and since when.
    pub(crate) camp: (DVec3, f64),
    pub(crate) pursuers: usize,
    pub(crate) herd: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blackboard {
    pub(crate) members: Vec<AgentId>,
    /// Members that the waves no longer wait for.
    pub(crate) written_off: Vec<AgentId>,
    /// Every player in the world, so that one who steps out of the zone keeps its intensity.
    pub(crate) players: Vec<Tracked>,
    /// `(member, player)` for each member that currently targets a player.
    #[serde(skip)]
    pub(crate) pursuits: Vec<(AgentId, AgentId)>,
    pub(crate) is_awake: bool,
    /// Seconds that the director has been awake.
    pub(crate) clock: f64,
    pub(crate) pace: Pace,
    pub(crate) waves_started: u32,
    /// Each signal received, with the world time at which it last arrived.
    pub(crate) signals: Vec<(Name, f64)>,
}

impl Blackboard {
    /// How many members count towards caps and formulas.
    pub(crate) fn alive(&self) -> usize {
        self.members.len().saturating_sub(self.written_off.len())
    }

    /// The players in the director's zone.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Tracked> + Clone {
        self.players.iter().filter(|player| player.is_in_zone)
    }

    pub(crate) fn player(&self, id: AgentId) -> Option<&Tracked> {
        self.players.iter().find(|player| player.state.id == id)
    }

    pub(crate) fn most_strained(&self) -> Option<&Tracked> {
        self.present().reduce(|a, b| if b.intensity > a.intensity { b } else { a })
    }

    pub(crate) fn nearest_player(&self, to: DVec3) -> Option<&Tracked> {
        let distance = |player: &Tracked| player.state.at.distance_squared(to);
        self.players.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(crate) fn sent_at(&self, signal: &str) -> f64 {
        self.signals.iter().find(|(name, _)| name == signal).map_or(f64::NEG_INFINITY, |it| it.1)
    }

    pub(crate) fn note_signal(&mut self, signal: &Name, now: f64) {
        self.signals.retain(|(name, _)| name != signal);
        self.signals.push((signal.clone(), now));
    }

    pub(crate) fn follow(&mut self, plan: &DirectorPlan, out: &mut Context<'_>) {
        let scene = out.scene;
        self.players.retain(|player| scene.living(player.state.id).is_some());
        self.players.iter_mut().for_each(|player| player.is_in_zone = false);
        for target in scene.agents.players().filter_map(|(id, _)| TargetState::of(scene, id)) {
            let player = self.track(target, scene.now);
            (player.state, player.pursuers) = (target, 0);
            player.is_in_zone = plan.covers(&scene.level, target.at);
            if target.at.distance(player.camp.0) > CAMP * scene.cast.units_per_meter() {
                player.camp = (target.at, scene.now);
            }
        }
        self.pursuits.clear();
        for &id in &self.members {
            if let Some(target) = scene.target_of(id)
                && let Some(player) = self.players.iter_mut().find(|it| it.state.id == target)
            {
                player.pursuers += 1;
                self.pursuits.push((id, target));
            }
        }

        let visitor = self.present().next().map(|player| player.state.id);
        let was_awake =
            std::mem::replace(&mut self.is_awake, visitor.is_some() || plan.zone.is_empty());
        match visitor {
            _ if plan.zone.is_empty() || was_awake == self.is_awake => {}
            Some(agent) => out.rule(Act::ZoneWoke, Reason::InZone { agent }),
            None => out.rule(Act::ZoneSlept, Reason::ZoneEmpty),
        }
    }

    pub(crate) fn track(&mut self, target: TargetState, now: f64) -> &mut Tracked {
        let index =
            self.players.iter().position(|it| it.state.id == target.id).unwrap_or_else(|| {
                self.players.push(Tracked {
                    state: target,
                    is_in_zone: false,
                    intensity: 0.0,
                    intensity_rose_at: f64::NEG_INFINITY,
                    camp: (target.at, now),
                    pursuers: 0,
                    herd: 0,
                });
                self.players.len() - 1
            });
        &mut self.players[index]
    }
}
