//! A contender's run as a scenario and a pose log, for `foeman audit`.

use std::io::{self, Write};

use glam::{DVec2, dvec2};

use crate::{Contender, Scene};

/// Metres a second below which a body keeps its facing, as a game would have it.
const TURNS_ABOVE: f64 = 0.3;

/// Writes the level and the trips. A scene's bodies must be of a scenario's default size.
pub fn write_scenario(scene: &Scene, mut out: impl Write) -> io::Result<()> {
    let outline =
        |[a, b]: [DVec2; 2]| [a, dvec2(b.x, a.y), b, dvec2(a.x, b.y)].map(|at| at.to_array());
    let walls: Vec<_> = scene.walls.iter().copied().map(outline).collect();
    writeln!(out, "tick_rate = {:.0}\nseconds = {}", 1.0 / Scene::TICK, scene.seconds)?;
    writeln!(
        out,
        "level.floors = [{:?}]\nlevel.walls = {walls:?}",
        outline([DVec2::ZERO, scene.size])
    )?;
    scene
        .trips
        .iter()
        .try_for_each(|trip| writeln!(out, "\n[[agents]]\nat = {}\ngoal = {}", trip.from, trip.to))
}

/// Plays the whole scene. Each body faces the way that it last moved.
pub fn write_poses(contender: Contender, scene: &Scene, mut out: impl Write) -> io::Result<()> {
    let mut crowd = contender.set_up(scene);
    scene.trips.iter().enumerate().for_each(|(agent, trip)| crowd.send(agent, trip.to));
    let mut poses: Vec<_> =
        scene.trips.iter().map(|it| (it.from, (it.to - it.from).normalize())).collect();
    writeln!(out, "tick,agent,x,z,facing_x,facing_z")?;
    for tick in 0..=(scene.seconds / Scene::TICK).round() as u64 {
        for (agent, (at, facing)) in poses.iter_mut().enumerate() {
            let step = crowd.position(agent) - *at;
            *at += step;
            if step.length() > TURNS_ABOVE * Scene::TICK {
                *facing = step.normalize();
            }
            writeln!(
                out,
                "{tick},a{agent},{:.4},{:.4},{:.4},{:.4}",
                at.x, at.y, facing.x, facing.y
            )?;
        }
        crowd.step();
        crowd.keep_out_of_walls();
    }
    Ok(())
}
