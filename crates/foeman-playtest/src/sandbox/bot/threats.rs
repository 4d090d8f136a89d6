//! The attacks that a bot has noticed, and the way out of them.

use foeman::{AgentId, Attack, DVec2, DVec3, Event};
use foeman_cast::Weapon;
use glam::Vec3Swizzles;

use super::{Sight, compass};
use crate::sandbox::game::Game;

/// It is clear of an attack by this many of its radii outside it.
const CLEAR: f64 = 0.5;

#[derive(Default)]
pub(super) struct Threats(Vec<Threat>);

struct Threat {
    by: AgentId,
    /// When the bot can first act on it, and when it strikes.
    reacts: f64,
    lands: f64,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A blow that follows its target to the end, and can only be blocked.
    Tracking,
    /// A blow that falls on the ground that its attacker shows.
    Telegraphed,
    /// A shot that is yet to be fired.
    Aiming,
    Shot {
        from: DVec3,
        aim: DVec3,
        area: f64,
    },
}

impl Threats {
    pub(super) fn add(&mut self, by: AgentId, weapon: &Weapon, [reacts, lands]: [f64; 2]) {
        let form = match weapon.projectile {
            Some(_) => Form::Aiming,
            None if weapon.is_telegraphed() => Form::Telegraphed,
            None => Form::Tracking,
        };
        self.0.push(Threat { by, reacts, lands, form });
    }

    /// Follows the shots of those whom it saw taking aim.
    pub(super) fn note(&mut self, event: &Event, game: &Game) {
        if let Event::Attack(Attack { agent, from, aim, area, shot: Some(shot), .. }) = *event
            && let Some(threat) =
                self.0.iter_mut().find(|it| it.by == agent && it.form == Form::Aiming)
        {
            (threat.form, threat.lands) =
                (Form::Shot { from, aim, area }, game.clock.time() + shot.seconds);
        }
    }

    pub(super) fn forget_the_past(&mut self, game: &Game) {
        let last_tick = game.clock.time() - game.clock.tick_seconds();
        let goes_on = |it: &Threat| {
            matches!(it.form, Form::Shot { .. }) || game.world.telegraph(it.by).is_some()
        };
        self.0.retain(|it| last_tick <= it.lands && goes_on(it));
    }

    fn known(&self, game: &Game) -> impl Iterator<Item = &Threat> {
        let now = game.clock.time();
        self.0.iter().filter(move |it| now >= it.reacts && it.form != Form::Aiming)
    }

    /// Whose attack would first strike a body that stayed at a place, and when.
    pub(super) fn next_hit(&self, at: DVec3, radius: f64, game: &Game) -> Option<(AgentId, f64)> {
        let hits = self.known(game).filter(|it| it.margin(at, radius, game) < CLEAR * radius);
        hits.map(|it| (it.by, it.lands)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best direction in which to go so far, and whether that is clear of the first attack to land.
    pub(super) fn way_out(&self, sight: &Sight<'_>, reach: f64) -> (DVec2, bool) {
        let (here, radius, game) = (sight.here.point(), sight.radius, sight.game);
        let hits = self.known(game).filter(|it| it.margin(here, radius, game) < CLEAR * radius);
        let Some(first) = hits.min_by(|a, b| a.lands.total_cmp(&b.lands)) else {
            return (DVec2::ZERO, true);
        };
        let options = compass().map(|way| {
            let is_barred =
                sight.bodies_within(radius).any(|(to, _)| way.dot(to) > 0.7 * to.length());
            let room = if is_barred || reach <= 0.0 { 0.0 } else { sight.room(way, reach) };
            let end = here + DVec3::new(way.x, 0.0, way.y) * (room * reach);
            let others = self.known(game).filter(|it| it.form != Form::Tracking);
            let worst = others.map(|it| it.margin(end, radius, game)).reduce(f64::min);
            let away = || game.roster.find(first.by).map_or(0.0, |it| it.at.distance(end));
            (worst.unwrap_or_else(away), way, first.margin(end, radius, game) > 0.0)
        });
        let best = options.max_by(|a, b| a.2.cmp(&b.2).then(a.0.total_cmp(&b.0)));
        best.map_or((DVec2::ZERO, false), |(_, way, is_clear)| (way, is_clear))
    }
}

impl Threat {
    /// How far outside it a body is; negative if it would be struck.
    fn margin(&self, at: DVec3, radius: f64, game: &Game) -> f64 {
        match self.form {
            Form::Tracking => f64::NEG_INFINITY,
            Form::Aiming => f64::INFINITY,
            Form::Telegraphed => {
                game.world.telegraph(self.by).map_or(f64::INFINITY, |it| it.margin(at))
            }
            Form::Shot { aim, area, .. } if area > 0.0 => (at - aim).xz().length() - area - radius,
            Form::Shot { from, aim, .. } => {
                (aim - from).xz().normalize_or(DVec2::X).perp_dot((at - from).xz()).abs() - radius
            }
        }
    }
}
