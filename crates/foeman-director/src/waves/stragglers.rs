//! Members of a wave that are shut in or lost, and that the wave stops waiting for.

use foeman_base::{AgentId, Name};
use foeman_cast::Behavior;
use foeman_crowd::Status;
use foeman_scene::{Act, AgentView, Reason, Scene};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::inputs::DirectorInputs;
use crate::objectives::Objectives;

/// Seconds between checks of one member.
const EVERY: f64 = 1.0;
/// A shut-in member's timer runs this many times as fast, since nothing it does can help.
const SHUT_IN: f64 = 2.0;
/// While a member behaves as expected its timer runs back at this rate: slowly, so that one that
/// only shows itself now and then is written off in the end.
const RECOVERY: f64 = 0.25;
/// A visible member within this many metres is not a straggler: the player can deal with it.
const IN_VIEW: f64 = 30.0;
/// Replaces [`IN_VIEW`] for a member that has fled, or that no longer has a path to a player.
const AT_HAND: f64 = 8.0;
/// A member slower than this share of its top speed does not count as approaching.
const UNDER_WAY: f64 = 0.1;
/// Bounds loaded values: above any that a file or level can give, below what a save rejects.
const LARGEST: f64 = 1e10;

/// How long one member has taken no part in the fight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Absence {
    /// Seconds since the last check.
    waited: f64,
    /// Seconds that the member has been out of the fight.
    seconds: f64,
    /// Progress towards being written off, from 0 to 1.
    share: f64,
    /// The member has fled since its last attack, so approaching does not count until it strikes.
    has_fled: bool,
    is_shut_in: bool,
    /// The last player position that the member had a path to. If that path still exists, the
    /// player has moved out of reach, and the member is not shut in.
    reached: Option<[f64; 3]>,
    pub(crate) is_written_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Has just dealt or taken a blow.
    Fighting,
    /// Approaching, at its post, or where a player can plainly get at it.
    Expected,
    Lost,
    ShutIn,
}

/// Whether a path connects a member to the players.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    /// A path leads from the member to a player, or the reverse.
    Way,
    /// A path leads only to where a player used to be.
    FormerWay,
    None,
}

impl Absence {
    /// Clamps values loaded from a save, which may be anything.
    pub(crate) fn checked(self) -> Self {
        Self {
            waited: self.waited.clamp(0.0, EVERY),
            seconds: self.seconds.clamp(0.0, LARGEST),
            share: self.share.clamp(0.0, 1.0),
            reached: self.reached.filter(|at| at.iter().all(|it| it.abs() < LARGEST)),
            ..self
        }
    }

    /// Why it is written off, if it is.
    pub(crate) fn reason(&self) -> Option<Reason> {
        let seconds = self.seconds;
        let reason =
            if self.is_shut_in { Reason::ShutIn { seconds } } else { Reason::Lost { seconds } };
        self.is_written_off.then_some(reason)
    }

    /// Advances the timer, and writes the member off or takes it back.
    pub(crate) fn update(
        &mut self,
        (agent, wave): (AgentId, &Name),
        seconds: f64,
        (inputs, objectives): (DirectorInputs<'_>, &Objectives),
        out: &mut Context<'_>,
    ) -> Option<()> {
        self.waited += seconds;
        let seconds = (self.waited >= EVERY).then(|| std::mem::take(&mut self.waited))?;
        let state = self.look(&inputs.scene.me(agent)?, seconds, (inputs, objectives), out);
        let step = seconds / inputs.plan.spawning.write_off_after;
        let (share, seconds) = match state {
            State::Fighting => (0.0, 0.0),
            State::Expected => (self.share - RECOVERY * step, self.seconds - RECOVERY * seconds),
            State::Lost => (self.share + step, self.seconds + seconds),
            State::ShutIn => (self.share + SHUT_IN * step, self.seconds + seconds),
        };
        (self.share, self.seconds) = (share.clamp(0.0, 1.0), seconds.max(0.0));
        self.is_shut_in = state == State::ShutIn;
        if self.share == 1.0 && !self.is_written_off {
            self.is_written_off = true;
            out.rule(Act::WrittenOff { agent, wave: wave.clone() }, self.reason()?);
        } else if self.share == 0.0 && self.is_written_off {
            (self.is_written_off, self.seconds) = (false, 0.0);
            out.rule(Act::Rejoined { agent, wave: wave.clone() }, Reason::Engaged);
        }
        Some(())
    }

    /// Classifies the member. `seconds` have passed since the last check.
    fn look(
        &mut self,
        me: &AgentView<'_>,
        seconds: f64,
        (inputs, objectives): (DirectorInputs<'_>, &Objectives),
        out: &mut Context<'_>,
    ) -> State {
        let (scene, access) = (inputs.scene, self.access(me, inputs, out));
        let since = scene.now - seconds;
        let has_struck = me.loadout().struck_at() >= since;
        self.has_fled = self.has_fled && !has_struck
            || me.behavior().is_some_and(|it| it.any_step(|it| it.runs_away));
        if has_struck || me.agent.hurt_at >= since {
            return State::Fighting;
        }
        let is_posted = out.duty(me.id).is_some_and(|duty| {
            let assignment = duty.assignment.as_ref();
            me.personality.body.limits.forward == 0.0
                || assignment.is_some_and(|it| !objectives.is_hunt(inputs.plan, it.objective))
        });
        let in_view = if self.has_fled { AT_HAND } else { IN_VIEW };
        let is_expected = match access {
            Access::Way => {
                !self.has_fled && (is_posted || is_coming(me)) || is_seen(inputs, me, in_view)
            }
            Access::FormerWay => is_seen(inputs, me, AT_HAND),
            Access::None => false,
        };
        match access {
            _ if is_expected || is_in_range(me, scene) => State::Expected,
            Access::None => State::ShutIn,
            _ => State::Lost,
        }
    }

    fn access(
        &mut self,
        me: &AgentView<'_>,
        inputs: DirectorInputs<'_>,
        out: &mut Context<'_>,
    ) -> Access {
        if me.agent.link.is_some() {
            return Access::Way;
        }
        let ground = inputs.scene.ground(me).filter(|_| me.body.status != Status::OffMesh);
        let Some(ground) = ground else { return Access::None };
        let joined = inputs.blackboard.players.iter().map(|player| player.state.at).find(|&at| {
            ground.leads_to(out.search, at)
                || ground.moved_to(at).is_some_and(|it| it.leads_to(out.search, ground.here()))
        });
        self.reached = joined.map(DVec3::into).or(self.reached);
        match self.reached {
            _ if joined.is_some() => Access::Way,
            Some(at) if ground.leads_to(out.search, at.into()) => Access::FormerWay,
            _ => Access::None,
        }
    }
}

/// Whether the agent is moving or queuing, either after a target or under orders.
fn is_coming(me: &AgentView<'_>) -> bool {
    let is_after_target =
        |it: &Behavior| it.yields && it.weapon.is_some() || it.any_step(|it| it.charges);
    let has_aim =
        me.agent.order.is_some() || me.is_obeying() || me.behavior().is_some_and(is_after_target);
    let is_moving = me.body.velocity.length() > UNDER_WAY * me.personality.body.limits.forward;
    let is_queuing = matches!(me.body.status, Status::Planning | Status::Waiting { .. });
    has_aim && (is_moving || is_queuing)
}

/// Whether a player within `metres` has a line of sight to the agent.
fn is_seen(inputs: DirectorInputs<'_>, me: &AgentView<'_>, metres: f64) -> bool {
    let (scene, within) = (inputs.scene, metres * inputs.scene.cast.units_per_meter());
    let mut players = inputs.blackboard.players.iter().filter_map(|it| scene.living(it.state.id));
    players.any(|(_, player)| {
        player.at.distance(me.body.at) <= within && scene.is_clear(player.eyes(), me.body.eyes())
    })
}

/// Whether the agent sees its target within weapon range, as a slow sniper does between shots.
fn is_in_range(me: &AgentView<'_>, scene: &Scene) -> bool {
    let test = || {
        let (weapon, target) =
            (me.behavior()?.weapon?, me.running().filter(|it| it.sees_target)?.target?);
        let is_near =
            scene.living(target)?.1.at.distance(me.body.at) <= me.personality.weapons[weapon].range;
        Some(is_near && !me.loadout().is_empty(weapon))
    };
    test().unwrap_or(false)
}
