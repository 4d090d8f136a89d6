//! What is allowed in a scenario, and yet is probably not what its designer wants.

use foeman::{
    DVec3, Director, Level, Lint,
    crowd::Space,
    nav::{Path, PathStatus, Spot, Surface},
};
use foeman_text::{Span, quote};

use super::{AgentRole, PlayerRole, Scenario};
use crate::{
    stage::{Walk, fixtures::Form},
    words::place,
};

/// How far a place may lie from walkable floor, in radii. A spawn is moved that far unnoticed.
const FLOOR_TOLERANCE: f64 = 1.0;
/// Eye height, as a share of a body's height.
const EYE_HEIGHT: f64 = 0.9;

impl Scenario {
    /// The kinds of lint that a scenario adds to [`Lint::KINDS`].
    pub const LINT_KINDS: &[&str] = &["unreachable_spawn", "unreachable_goal", "through_a_wall"];

    /// Looks over the cast, and over where agents are placed and sent. Doors count as open.
    pub fn lints(&self) -> Vec<Lint> {
        let usual = foeman::crowd::BodyDef::default().radius * self.stage.units_per_meter();
        let radii = self.players.iter().map(|role| role.player.radius.unwrap_or(usual));
        let mut lints = self.cast.lints(radii.reduce(f64::min));
        // One lint for a group is enough.
        for group in self.agents.chunk_by(|a, b| a.written == b.written) {
            lints.extend(group.iter().find_map(|agent| self.lint_agent(agent)));
        }
        for role in &self.directors {
            lints.extend(self.lint_spawn_points(&role.director, &role.written));
        }
        // Doors open and obstacles go as a run goes on, so only the level as drawn bars a player.
        let scripted = self
            .players
            .iter()
            .filter(|player| player.bot.is_none() && player.personality().is_none());
        lints.extend(scripted.filter_map(|player| self.lint_route(player, &self.stage.bare)));
        lints
    }

    /// A spawn point gets a lint only if no personality that may spawn there can use it.
    fn lint_spawn_points(&self, director: &Director, written: &Span) -> Vec<Lint> {
        let (mut level, mut points) = (self.stage.level.clone(), Vec::<(DVec3, bool)>::new());
        for (at, kind) in director.entrances(&self.cast, &self.stage.level) {
            let Ok(Space::Surface(size)) = kind.body().space(&level) else { continue };
            let Ok(surface) = level.prepare(size) else { continue };
            let surface = level.surface(surface);
            let is_usable =
                nearest_floor(surface, at).is_some_and(|start| !self.is_cut_off(surface, start));
            match points.iter_mut().find(|(known, _)| *known == at) {
                Some((_, suits_any)) => *suits_any |= is_usable,
                None => points.push((at, is_usable)),
            }
        }
        let useless = points.into_iter().filter(|(_, suits_any)| !suits_any).map(|(at, _)| {
            let (at, name) = (place(at), quote(director.name()));
            format!("the spawn point {at} of {name} has no room, or no way to a player")
        });
        useless.map(|message| lint("unreachable_spawn", written, message)).collect()
    }

    /// A scripted player walks in straight lines, so a wall on its route is a mistake.
    fn lint_route(&self, player: &PlayerRole, level: &Level) -> Option<Lint> {
        let metre = self.stage.units_per_meter();
        let walk = Walk::on_foot(player.player.at, &player.route, player.loops, level, metre);
        let waist = DVec3::Y * metre;
        let hit = walk.legs().find_map(|[from, to]| level.ray(from + waist, to + waist))?;
        let (name, at) = (quote(&player.name), place(hit.at - waist));
        let message = format!("the route of {name} meets a wall at {at}");
        let help = "a player walks straight from point to point, and from the last back to the first unless `loop = false`";
        Some(Lint::new("through_a_wall", player.written.error(message).with_help(help)))
    }

    fn lint_agent(&self, agent: &AgentRole) -> Option<Lint> {
        let personality = self.cast.personality(&agent.spawn.personality)?;
        let (name, at, level) = (quote(&agent.name), agent.spawn.at, &self.stage.level);
        let Space::Surface(size) = personality.body().space(level).ok()? else {
            let (goal, mut path) = (agent.goal.filter(|_| !self.may_open())?, Path::default());
            let work = personality.body().find_path(level, at, goal, &mut path).ok()?;
            let message = format!("{name} has no way to its goal at {}", place(goal));
            return (work.unreachable || path.status == PathStatus::OffMesh)
                .then(|| lint("unreachable_goal", &agent.written, message));
        };
        let surface = level.surface_for(size)?;
        let Some(start) = nearest_floor(surface, at) else {
            let message = format!("{name} starts at {}, where there is no room for it", place(at));
            return Some(lint("unreachable_spawn", &agent.written, message));
        };
        match agent.goal {
            Some(goal) if !self.leads_to(surface, start, goal) => {
                let message = format!("{name} has no way to its goal at {}", place(goal));
                Some(lint("unreachable_goal", &agent.written, message))
            }
            None if personality.behaviors().len() > 0 && self.is_cut_off(surface, start) => {
                let message = format!(
                    "{name} starts at {}, with no way to a player and none in sight",
                    place(at)
                );
                Some(lint("unreachable_spawn", &agent.written, message))
            }
            _ => None,
        }
    }

    /// Where obstacles come and go or links appear, the level at the start proves nothing.
    fn may_open(&self) -> bool {
        self.stage.fixtures.iter().any(|fixture| match &fixture.form {
            Form::Obstacle { route, .. } => fixture.life.end.is_finite() || !route.is_empty(),
            Form::Link { .. } => fixture.life.start > 0.0,
            _ => false,
        })
    }

    fn leads_to(&self, surface: &Surface, start: Spot, to: DVec3) -> bool {
        self.may_open()
            || nearest_floor(surface, to).is_some_and(|end| surface.connected(start, end))
    }

    fn is_cut_off(&self, surface: &Surface, start: Spot) -> bool {
        let eyes = DVec3::Y * (surface.size().altitude + EYE_HEIGHT * surface.size().height);
        let is_in_sight =
            |at: DVec3| self.stage.level.ray(start.point() + eyes, at + eyes).is_none();
        let mut visited =
            self.players.iter().flat_map(|role| role.route.iter().chain([&role.player.at]));
        !self.players.is_empty()
            && !visited.any(|&at| self.leads_to(surface, start, at) || is_in_sight(at))
    }
}

fn nearest_floor(surface: &Surface, at: DVec3) -> Option<Spot> {
    surface.nearest(at, FLOOR_TOLERANCE * surface.size().radius)
}

fn lint(kind: &'static str, written: &Span, message: String) -> Lint {
    let help = "`foeman level` shows where a body of its radius can go";
    Lint::new(kind, written.error(message).with_help(help))
}
