//! Each player's intensity, and the cycle of build-up, peak, fade and rest that follows it.

use foeman_pack::Pack;
use foeman_text::{Bounds, Key, Kind, Result};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::reader::switch;
use super::watch::{Tracked, Watch};
use crate::cast::section::{NOT_NEGATIVE, POSITIVE, SHARE, Section, TIMES};
use crate::duty::Dispatch;
use crate::random::{Between, Random};
use crate::scene::{Scene, is_due};
use crate::{Act, AgentId, Reason};

pub(super) const KEY: Key = Key::new(
    "pacing",
    Kind::Either(&[Kind::Flag, Kind::Table(KEYS)]),
    "Lets the players' intensity decide how often spawns and tactics come.",
)
.default("`false`: intensity is only measured");

const KEYS: &[Key] = &[
    Key::new("damage", NOT_NEGATIVE, "The intensity that losing all of its health would add.")
        .default("2.5"),
    Key::new("danger", NOT_NEGATIVE, "What each enemy that is near and after it adds in a second.")
        .default("0.015"),
    Key::new("kill", NOT_NEGATIVE, "What an enemy's death near it adds.").default("0.03"),
    Key::new("near", POSITIVE, "How near that is.").default("6 m"),
    Key::new(
        "calm_after",
        NOT_NEGATIVE,
        "The time without wounds or danger before intensity falls.",
    )
    .default("2 s"),
    Key::new("decay", POSITIVE, "The time that it then takes to fall from 1 to 0.").default("15 s"),
    Key::new("peak_at", SHARE, "The intensity that ends the build-up.").default("0.8"),
    Key::new("sustain", TIMES, "How long the peak lasts.").default("[3, 5] s"),
    Key::new("calm_at", SHARE, "The intensity that ends the fade.").default("0.4"),
    Key::new("longest_fade", NOT_NEGATIVE, "The time that ends it in any case.").default("45 s"),
    Key::new("relax", TIMES, "How long the rest after it lasts.").default("[15, 25] s"),
    Key::new("rates", Kind::Table(RATES), "How fast threats come in each stage, as a multiple."),
];

const RATE: Kind = Kind::Number(Bounds::between(0.0, 1000.0));
const RATES: &[Key] = &[
    Key::new("build_up", RATE, "While it builds up.").default("1"),
    Key::new("peak", RATE, "At the peak.").default("1.5"),
    Key::new("fade", RATE, "While it fades.").default("0"),
    Key::new("relax", RATE, "While it relaxes.").default("0.1"),
];

/// The health against which wounds are measured, for a player that has no such stat.
const NOMINAL_HEALTH: f64 = 100.0;

/// A stage of a director's pacing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Pack)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pace {
    /// Threats come until a player's intensity reaches the peak.
    #[default]
    BuildUp,
    /// They keep coming for some seconds more.
    Peak,
    /// The fight is left to die down.
    Fade,
    /// The players get a rest.
    Relax,
}

impl std::fmt::Display for Pace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["build-up", "peak", "fade", "relax"][*self as usize])
    }
}

#[derive(Debug)]
pub(super) struct Rules {
    is_on: bool,
    damage: f64,
    danger: f64,
    kill: f64,
    near: f64,
    calm_after: f64,
    decay: f64,
    peak_at: f64,
    sustain: Between,
    calm_at: f64,
    longest_fade: f64,
    relax: Between,
    rates: [f64; 4],
}

impl Rules {
    pub(super) fn read(file: &Section<'_>) -> Result<Self> {
        let given = switch(file, "pacing", KEYS)?;
        let keys = given.unwrap_or(file.defaults(KEYS));
        let rates = keys.section("rates")?;
        let rules = Self {
            is_on: given.is_some(),
            damage: keys.number("damage")?,
            danger: keys.number("danger")?,
            kill: keys.number("kill")?,
            near: keys.number("near")?,
            calm_after: keys.number("calm_after")?,
            decay: keys.number("decay")?,
            peak_at: keys.number("peak_at")?,
            sustain: keys.between("sustain")?,
            calm_at: keys.number("calm_at")?,
            longest_fade: keys.number("longest_fade")?,
            relax: keys.between("relax")?,
            rates: [
                rates.number("build_up")?,
                rates.number("peak")?,
                rates.number("fade")?,
                rates.number("relax")?,
            ],
        };
        if rules.calm_at > rules.peak_at {
            let key = if keys.get("calm_at").is_some() { "calm_at" } else { "peak_at" };
            let message =
                format!("`calm_at` ({}) is above `peak_at` ({})", rules.calm_at, rules.peak_at);
            return Err(keys.error(key, message).with_help("lower `calm_at`"));
        }
        Ok(rules)
    }

    /// How fast the clocks of spawns and tactics run.
    pub(super) fn rate(&self, pace: Pace) -> f64 {
        if self.is_on { self.rates[pace as usize] } else { 1.0 }
    }

    pub(super) fn note_wound(&self, watch: &mut Watch, scene: &Scene, id: AgentId, amount: f64) {
        if let Some(player) = watch.players.iter_mut().find(|player| player.mark.id == id) {
            let full = scene.agents.get(id).map(|it| it.full_health).filter(|full| *full > 0.0);
            strain(player, self.damage * amount / full.unwrap_or(NOMINAL_HEALTH), scene.now);
        }
    }

    pub(super) fn note_death(&self, watch: &mut Watch, at: DVec3, now: f64) {
        for player in watch.players.iter_mut().filter(|it| it.mark.at.distance(at) <= self.near) {
            strain(player, self.kill, now);
        }
    }

    fn feel(&self, player: &mut Tracked, scene: &Scene, seconds: f64) {
        let (id, mut threats) = (player.mark.id, 0.0);
        scene.around(player.mark.at, self.near, |_, agent, _, _| {
            threats += f64::from(agent.doing.is_some_and(|doing| doing.target == Some(id)));
        });
        strain(player, self.danger * threats * seconds, scene.now);
        if is_due(player.strained_at + self.calm_after, scene.now) {
            player.intensity = (player.intensity - seconds / self.decay).max(0.0);
        }
    }
}

fn strain(player: &mut Tracked, by: f64, now: f64) {
    if by > 0.0 {
        (player.intensity, player.strained_at) = ((player.intensity + by).min(1.0), now);
    }
}

/// The span of the present stage, on the director's own clock.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Pack)]
pub(super) struct Pacing {
    since: f64,
    until: f64,
}

impl Pacing {
    pub(super) fn update(
        &mut self,
        rules: &Rules,
        watch: &mut Watch,
        seconds: f64,
        random: &mut Random,
        out: &mut Dispatch<'_>,
    ) {
        watch.players.iter_mut().for_each(|player| rules.feel(player, out.scene, seconds));
        if !rules.is_on || !watch.is_awake {
            return;
        }
        let intensity = watch.most_strained().map_or(0.0, |player| player.intensity);
        let (felt, timed) =
            (Reason::Intensity { intensity }, Reason::Time { seconds: watch.clock - self.since });
        let is_over = is_due(self.until, watch.clock);
        let (pace, reason) = match watch.pace {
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
        (watch.pace, self.since, self.until) = (pace, watch.clock, watch.clock + lasts);
        out.rule(Act::PaceChanged { pace }, reason);
    }
}
