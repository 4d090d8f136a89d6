//! Asking for an attack, and seeing it through its wind-up.

use foeman_base::AgentId;
use foeman_cast::{Hits, Weapon, degrees_between, flat, is_in_cone, level};
use foeman_crowd::Facing;
use foeman_scene::{
    Blast, Broadcast, Event, Known, Refusal, Scene, Swing, SwingAim, Telegraph, is_due,
};
use glam::DVec3;

use super::Actor;
use crate::aim::{Aiming, Hindrance};
use crate::me::Me;
use crate::mind::{Choice, Focus, Mind};
use crate::outbox::{AttackIntent, Intent, Motion, MoveIntent, Outbox, Precision};
use crate::situation::Situation;

/// A blow that can be dodged begins only if the attacker could face its target in this share of the
/// time for which it tracks, give or take these degrees.
const SQUARING_UP: (f64, f64) = (0.5, 2.0);
/// Seconds, for a lunge that a long tick has left no time.
const SHORTEST_LUNGE: f64 = 1e-3;

impl Mind {
    fn precision(&self, me: &Me<'_>, scene: &Scene, weapon: usize, target: AgentId) -> Precision {
        let focus = Focus { target: Some(target), ..Focus::default() };
        Situation::new(scene, me, self, Choice { behavior: me.personality.fallback(), focus })
            .precision(weapon)
    }

    /// Tracks the target through the wind-up, whatever the behavior, and strikes when it is due.
    pub(crate) fn follow_through(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        swing: Swing,
        out: &mut Outbox,
    ) {
        let (weapon, now) = (&me.personality.weapons[swing.weapon], scene.now);
        match swing.aim {
            SwingAim::Tracking
                if weapon.commitment.is_some_and(|it| is_due(swing.lands_at - it, now)) =>
            {
                self.commit(me, scene, swing, out)
            }
            SwingAim::Tracking => {
                if let Some(known) = self.memory.get(swing.target) {
                    self.locomotion.face(Facing::Point(known.position(now)));
                }
            }
            SwingAim::Place((at, _)) => self.locomotion.face(Facing::Point(at)),
            SwingAim::Committed(_) => {}
        }
        if is_due(swing.lands_at, now) {
            let (sees_target, precision) =
                (self.sees(swing.target), self.precision(me, scene, swing.weapon, swing.target));
            out.intents.push((me.id, Intent::Strike { sees_target, precision }));
        }
    }

    /// Stops turning and following, and sets off on any lunge.
    #[cold]
    fn commit(&mut self, me: &Me<'_>, scene: &Scene, swing: Swing, out: &mut Outbox) {
        let (weapon, body, now) = (&me.personality.weapons[swing.weapon], &me.body, scene.now);
        let (shape, seconds) =
            (Telegraph::of(weapon, body.at, body.facing), (swing.lands_at - now).max(0.0));
        let aim = self.memory.get(swing.target).map(|known| {
            let target = &known.at_time(now);
            let aim = Aiming { scene, me, weapon, target, spread: 0.0 }.aim();
            aim.map_or(target.at + DVec3::Y * (target.height / 2.0), |aim| aim.at)
        });
        let straight_on = body.eyes() + level(body.facing) * weapon.range;
        out.intents.push((me.id, Intent::Commit(aim.unwrap_or(straight_on))));
        self.locomotion.face(Facing::Direction(body.facing));
        // The game steers its own behaviors.
        if me
            .running()
            .zip(me.behavior())
            .is_none_or(|(it, behavior)| behavior.steps[it.step].request().is_none())
        {
            self.locomotion.want(Motion::Stop);
        }
        if weapon.lunge > 0.0 {
            let seconds = seconds.max(SHORTEST_LUNGE);
            out.moves
                .push((me.id, MoveIntent::Lunge(body.facing * (weapon.lunge / seconds), seconds)));
        }
        let (agent, target) = (me.id, swing.target);
        out.events.push(Event::Committed {
            agent,
            target,
            weapon: weapon.name.clone(),
            seconds,
            shape,
        });
        if weapon.is_shaped() {
            let blast = Blast::of_swing(agent, shape, swing.lands_at + weapon.burst_seconds());
            out.broadcasts.push(Broadcast::Blast { thrower: agent, blast });
        }
    }
}

impl Actor<'_> {
    /// Requests an attack if, as far as the agent knows, the gate would allow it.
    pub(crate) fn attack(&mut self, weapon: usize, target: &Known) {
        let def = &self.me.personality.weapons[weapon];
        if !target.visible || self.distance_to(target) > def.range {
            return;
        }
        self.face(target.at);
        if self.has_token(weapon, target, false)
            && self.is_set_for(weapon, target)
            && !self.holds_fire(weapon, target)
        {
            self.ask_to_attack(weapon, target);
        }
    }

    /// Whether its weapon is ready, and it faces the target well enough to begin.
    pub(crate) fn is_set_for(&self, weapon: usize, target: &Known) -> bool {
        let (def, body) = (&self.me.personality.weapons[weapon], &self.me.body);
        is_in_cone(body.facing, target.at - body.at, def.cone_cosine)
            & self.me.loadout().is_ready(weapon, self.view.now)
            && self.me.agent.link.is_none()
            && (!def.is_telegraphed() || self.is_squared_up(def, target))
    }

    fn is_squared_up(&self, weapon: &Weapon, target: &Known) -> bool {
        let (body, tracks_for) = (&self.me.body, weapon.windup - weapon.commitment.unwrap_or(0.0));
        let can_turn = SQUARING_UP.0 * tracks_for * self.me.personality.body.limits.turn_standing;
        let is_wide = *weapon.hits != Hits::Line && weapon.lunge == 0.0;
        let forgiven = if is_wide { weapon.cone / 4.0 } else { 0.0 };
        *weapon.hits == Hits::Around && is_wide
            || degrees_between(body.facing, flat(target.at - body.at))
                <= can_turn + forgiven + SQUARING_UP.1
    }

    /// One that is out of sight is attacked where it was last known.
    pub(crate) fn ask_to_attack(&mut self, weapon: usize, target: &Known) {
        let place = (!target.visible).then_some((target.at, target.height));
        let (agent, target) = (self.me.id, target.agent);
        let precision = self.mind.precision(self.me, self.view, weapon, target);
        self.out.attacks.push(AttackIntent {
            agent,
            weapon,
            target,
            place,
            precision,
            verdict: Err(Refusal::NotTargetable),
        });
    }

    pub(crate) fn aiming<'b>(&'b self, weapon: usize, target: &'b Known) -> Aiming<'b> {
        let spread = self.mind.precision(self.me, self.view, weapon, target.agent).spread;
        Aiming {
            scene: self.view,
            me: self.me,
            weapon: &self.me.personality.weapons[weapon],
            target,
            spread,
        }
    }

    /// Whether the level or an ally blocks the attack, so that the gate would refuse it anyway.
    pub(crate) fn holds_fire(&mut self, weapon: usize, target: &Known) -> bool {
        let hindrance = self.aiming(weapon, target).aim().err();
        hindrance.inspect(|&it| self.hold_fire(weapon, target, it)).is_some()
    }

    pub(crate) fn hold_fire(&mut self, weapon: usize, target: &Known, hindrance: Hindrance) {
        if let (Hindrance::Ally(ally), 0) = (hindrance, self.mind.progress.refusals) {
            let (agent, target, weapon) =
                (self.me.id, target.agent, self.me.personality.weapons[weapon].name.clone());
            self.out.events.push(Event::HeldFire { agent, target, weapon, ally });
        }
        self.mind.note_refusal(hindrance.refusal());
        self.out.intents.push((self.me.id, Intent::HoldFire));
    }

    /// Attacks the current threat during a step that has a weapon but another main purpose.
    pub(crate) fn fire_at_will(&mut self, weapon: usize) {
        if let Some(target) = self.threat() {
            self.sleep_until(f64::NEG_INFINITY);
            if self.fires_at_will && !self.me.loadout().is_empty(weapon) && !self.mind.progress.hold
            {
                self.attack(weapon, &target);
            }
        }
    }

    pub(crate) fn is_done_attacking(&self, weapon: usize, attacks: u32) -> bool {
        let loadout = &self.me.loadout();
        !loadout.is_swinging()
            && (loadout.is_empty(weapon) || self.mind.progress.attacks >= attacks)
    }
}
