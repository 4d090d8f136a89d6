//! Each player's intensity, and the cycle of build-up, peak, fade and rest that follows it.

use foeman_base::{AgentId, Rng};
use foeman_cast::{Pace, PacingRules};
use foeman_scene::{Act, Reason, Scene, is_due};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::blackboard::{Blackboard, Tracked};
use crate::context::Context;

/// The health against which wounds are measured, for a player that has no such stat.
const NOMINAL_HEALTH: f64 = 100.0;

pub(crate) fn note_wound(
    rules: &PacingRules,
    blackboard: &mut Blackboard,
    scene: &Scene,
    id: AgentId,
    amount: f64,
) {
    if let Some(player) = blackboard.players.iter_mut().find(|player| player.state.id == id) {
        let full = scene.agents.get(id).map(|it| it.full_health).filter(|full| *full > 0.0);
        add_intensity(player, rules.damage * amount / full.unwrap_or(NOMINAL_HEALTH), scene.now);
    }
}

pub(crate) fn note_kill(rules: &PacingRules, blackboard: &mut Blackboard, at: DVec3, now: f64) {
    for player in blackboard.players.iter_mut().filter(|it| it.state.at.distance(at) <= rules.near)
    {
        add_intensity(player, rules.kill, now);
    }
}

fn update_intensities(rules: &PacingRules, player: &mut Tracked, scene: &Scene, seconds: f64) {
    let (id, mut threats) = (player.state.id, 0.0);
    scene.around(player.state.at, rules.near, |other, _, _, _| {
        threats += f64::from(scene.target_of(other) == Some(id))
    });
    add_intensity(player, rules.danger * threats * seconds, scene.now);
    if is_due(player.intensity_rose_at + rules.calm_after, scene.now) {
        player.intensity = (player.intensity - seconds / rules.decay).max(0.0);
    }
}

fn add_intensity(player: &mut Tracked, by: f64, now: f64) {
    if by > 0.0 {
        (player.intensity, player.intensity_rose_at) = ((player.intensity + by).min(1.0), now);
    }
}

/// The start and end of the current pacing stage, on the director's clock.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pacing {
    since: f64,
    until: f64,
}

impl Pacing {
    pub(crate) fn update(
        &mut self,
        rules: &PacingRules,
        blackboard: &mut Blackboard,
        seconds: f64,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) {
        for player in &mut blackboard.players {
            update_intensities(rules, player, out.scene, seconds);
        }
        if !rules.is_on || !blackboard.is_awake {
            return;
        }
        let intensity = blackboard.most_strained().map_or(0.0, |player| player.intensity);
        let felt = Reason::Intensity { intensity };
        let timed = Reason::Time { seconds: blackboard.clock - self.since };
        let is_over = is_due(self.until, blackboard.clock);
        let (pace, reason) = match blackboard.pace {
            Pace::BuildUp if intensity >= rules.peak_at => (Pace::Peak, felt),
            Pace::Peak if is_over => (Pace::Fade, timed),
            Pace::Fade if intensity <= rules.calm_at => (Pace::Relax, felt),
            Pace::Fade if is_over => (Pace::Relax, timed),
            Pace::Relax if is_over => (Pace::BuildUp, timed),
            _ => return,
        };
        let lasts = match pace {
            Pace::BuildUp => 0.0,
            Pace::Peak => rules.sustain.draw(random),
            Pace::Fade => rules.longest_fade,
            Pace::Relax => rules.relax.draw(random),
        };
        (blackboard.pace, self.since, self.until) =
            (pace, blackboard.clock, blackboard.clock + lasts);
        out.rule(Act::PaceChanged { pace }, reason);
    }
}
