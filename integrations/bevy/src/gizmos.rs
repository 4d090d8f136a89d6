//! Debug drawing.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::{AppGizmoBuilder, GizmoConfig, GizmoConfigGroup, Gizmos};
use bevy_reflect::Reflect;
use foeman::nav::{Footprint, Obstacle};
use foeman::{AgentId, DVec2, DVec3, Level, Shape};

use crate::{Foeman, Space};

const LEVEL: Color = Color::srgb(0.55, 0.75, 1.0);
const AGENT: Color = Color::srgb(1.0, 0.55, 0.45);
const PLAYER: Color = Color::WHITE;
const SIGHT: Color = Color::srgba(1.0, 0.95, 0.6, 0.04);
const TARGET: Color = Color::srgba(1.0, 0.4, 0.35, 0.4);
const ROUTE: Color = Color::srgb(0.35, 0.9, 0.5);
const WHISKER: Color = Color::srgb(0.4, 0.9, 0.9);
const CLAIM: Color = Color::srgb(1.0, 0.65, 0.2);
const PLACE: Color = Color::srgb(0.85, 0.55, 1.0);

/// Draws the level as foeman understands it, and what each agent senses and intends. It needs
/// Bevy's `GizmoPlugin`, which `DefaultPlugins` has.
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanGizmosPlugin;

/// What [`FoemanGizmosPlugin`] draws: at first, all of it. It is in the `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct FoemanGizmos {
    /// The edges of the ground, with walls, obstacles, shut doors and links.
    pub level: bool,
    /// Each agent's and player's size and facing.
    pub bodies: bool,
    /// How far and wide each agent sees.
    pub sight: bool,
    /// Where it believes its targets to be, a noise that it has heard, and where its attack will fall.
    pub targets: bool,
    /// Its route, its whiskers, and the place that it has reserved.
    pub routes: bool,
    /// Where it has right of way, and whom it waits for.
    pub traffic: bool,
}

impl Default for FoemanGizmos {
    fn default() -> Self {
        Self { level: true, bodies: true, sight: true, targets: true, routes: true, traffic: true }
    }
}

impl Plugin for FoemanGizmosPlugin {
    fn build(&self, app: &mut App) {
        // Most lines lie on the ground, and in 3D would flicker in and out of it.
        let config = GizmoConfig { depth_bias: -0.001, ..GizmoConfig::default() };
        app.insert_gizmo_config(FoemanGizmos::default(), config)
            .add_systems(PostUpdate, draw.run_if(resource_exists::<Foeman>));
    }
}

impl FoemanGizmos {
    fn pen(&self, shape: &Shape) -> Option<Color> {
        match shape {
            Shape::Sight { .. } => self.sight.then_some(SIGHT),
            Shape::Target { .. }
            | Shape::Noise { .. }
            | Shape::Unsearched { .. }
            | Shape::Telegraph { .. }
            | Shape::LineOfFire { .. } => self.targets.then_some(TARGET),
            Shape::Claim { .. } | Shape::WaitsFor { .. } => self.traffic.then_some(CLAIM),
            Shape::Route { .. } => self.routes.then_some(ROUTE),
            Shape::Whisker { .. } => self.routes.then_some(WHISKER),
            _ => self.routes.then_some(PLACE),
        }
    }
}

fn draw(mut gizmos: Gizmos<FoemanGizmos>, mut foeman: ResMut<Foeman>, space: Res<Space>) {
    if !gizmos.config.enabled {
        return;
    }
    let (shown, Foeman { world, sketch, .. }) =
        (gizmos.config_ext, foeman.bypass_change_detection());
    let mut line = |from, to, color| {
        let (from, to) = (space.to_bevy(from), space.to_bevy(to));
        // In 2D, what is upright has no length.
        if from != to {
            gizmos.line(from, to, color);
        }
    };
    if shown.level {
        sketch.of(world.level()).iter().for_each(|&[from, to]| line(from, to, LEVEL));
        fixtures(world.level(), &mut |from, to| line(from, to, LEVEL));
    }
    for id in world.agents() {
        for shape in world.shapes(id).unwrap_or_default() {
            if let Some(color) = shown.pen(&shape) {
                shape.lines(|from, to| line(from, to, color));
            }
        }
    }
    // Last, or the ring of each who targets a body would hide it.
    for id in world.agents().filter(|_| shown.bodies) {
        let color = if matches!(world.personality_of(id), Ok(None)) { PLAYER } else { AGENT };
        body(world, id, &mut |from, to| line(from, to, color));
    }
}

/// The edges of a level's fixed ground, which take too long to find in every frame.
#[derive(Debug, Default)]
pub(crate) struct LevelSketch {
    chunks: Option<Vec<foeman::nav::ChunkId>>,
    lines: Vec<[DVec3; 2]>,
}

impl LevelSketch {
    /// For after a load, when the same handles may mean other ground.
    pub(crate) fn forget(&mut self) {
        self.chunks = None;
    }

    fn of(&mut self, level: &Level) -> &[[DVec3; 2]] {
        let chunks = Some(level.chunks().map(|(id, _)| id).collect());
        if self.chunks != chunks {
            let (outline, mut lines) = (level.outline(), Vec::new());
            let line = &mut |from, to| lines.push([from, to]);
            for floor in &outline.floors {
                floor.holes.iter().chain([&floor.outline]).for_each(|it| ring(it, line));
            }
            outline.side_shapes.iter().for_each(|it| ring(it, line));
            for wall in &outline.low_walls {
                ring(&wall.outline.iter().copied().map(lifted).collect::<Vec<_>>(), line);
            }
            *self = Self { chunks, lines };
        }
        &self.lines
    }
}

fn fixtures(level: &Level, line: &mut impl FnMut(DVec3, DVec3)) {
    for (_, Obstacle { footprint, at, facing, .. }) in level.obstacles() {
        match footprint {
            Footprint::Disc(radius) => circle(*at, *radius, line),
            Footprint::Polygon(corners) => {
                let placed = |&corner| at + lifted(facing.normalize_or_zero().rotate(corner));
                ring(&corners.iter().map(placed).collect::<Vec<_>>(), line);
            }
            _ => {}
        }
    }
    let shut = level.doors().filter(|(_, door)| !door.state.admits(0));
    shut.for_each(|(_, door)| line(door.ends[0], door.ends[1]));
    level.links().for_each(|(_, link)| line(link.from, link.to));
}

fn body(world: &foeman::World, id: AgentId, line: &mut impl FnMut(DVec3, DVec3)) {
    if let Ok(body) = world.body(id) {
        circle(body.at, body.radius, line);
        line(body.at, body.at + lifted(body.facing * body.radius));
        line(body.at, body.at + DVec3::Y * body.height);
    }
}

fn circle(at: DVec3, radius: f64, line: &mut impl FnMut(DVec3, DVec3)) {
    /// A turn by a sixteenth of a circle.
    const TURN: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);
    let spokes = std::iter::successors(Some(DVec2::X * radius), |&it| Some(TURN.rotate(it)));
    ring(&spokes.take(16).map(|spoke| at + lifted(spoke)).collect::<Vec<_>>(), line);
}

fn ring(corners: &[DVec3], line: &mut impl FnMut(DVec3, DVec3)) {
    corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| line(from, to));
}

fn lifted(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}
