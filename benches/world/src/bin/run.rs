//! The crowd benchmark's trips as `foeman run` plays them, with the sandbox, the summary and the
//! detectors, beside DetourCrowd's movement alone. Each has one thread.

use std::fmt::Write;

use foeman_bench_world::{Outcome, median, soldier_body, timed};
use foeman_benches::{Contender, Scene, play};
use foeman_playtest::{Inspector, Sandbox, Scenario, Summary};

const ROUNDS: usize = 5;

fn scenario(scene: &Scene) -> Outcome<Scenario> {
    let (side, seconds) = (scene.size().x, scene.seconds);
    let mut text = format!(
        "seconds = {seconds}\n[level]\nfloors = [[[0, 0], [{side}, 0], [{side}, {side}], [0, {side}]]]\n"
    );
    for at in scene.pillar_centres() {
        writeln!(text, "[[level.pillars]]\nat = {at}\nradius = 1")?;
    }
    for (nth, (from, to)) in scene.trips().enumerate() {
        writeln!(text, "[[agents]]\nname = 'a{nth}'\npersonality = 'soldier'")?;
        writeln!(text, "at = {from}\nfacing = {}\ngoal = {to}", (to - from).normalize())?;
    }
    Ok(Scenario::from_texts("pillars", &text, &[("soldier", soldier_body())])?)
}

/// The microseconds for an agent in a tick: in all, and of that in the detectors. The first tick,
/// which places everyone and prepares the level, is left out.
fn run(scenario: &Scenario, agents: usize) -> Outcome<[f64; 2]> {
    let (mut sandbox, mut summary) = (Sandbox::new(scenario), Summary::new(scenario));
    let (mut inspector, mut all, mut detecting) = (Inspector::new(scenario), 0.0, 0.0);
    sandbox.advance()?;
    inspector.watch(&sandbox);
    for _ in 0..scenario.last_tick() {
        let (playing, outcome) = timed(|| sandbox.advance().map(|_| summary.watch(&sandbox)));
        outcome?;
        let (watching, ()) = timed(|| inspector.watch(&sandbox));
        (all, detecting) = (all + playing + watching, detecting + watching);
    }
    Ok([all, detecting]
        .map(|seconds| seconds * 1e6 / (scenario.last_tick() as f64 * agents as f64)))
}

fn main() -> Outcome {
    let scenes = [1000, 2000, 20_000].map(Scene::pillars);
    let scenarios = scenes.iter().map(scenario).collect::<Outcome<Vec<_>>>()?;
    let (mut ours, mut theirs) = ([const { Vec::new() }; 3], Vec::new());
    // They take turns, so that a busy spell of the machine falls on them alike.
    for _ in 0..ROUNDS {
        theirs.push(play(Contender::DetourCrowd, &scenes[0]).micros);
        for ((scene, scenario), times) in scenes.iter().zip(&scenarios).zip(&mut ours) {
            times.push(foeman::on_this_thread(|| run(scenario, scene.agents()))?);
        }
    }
    let peer = median(&mut theirs);
    println!(
        "| Work | µs an agent a tick | Of that, detectors | DetourCrowd ÷ it |\n|---|--:|--:|--:|"
    );
    println!("| DetourCrowd, 1,000 agents | {peer:.2} | | |");
    for (scene, times) in scenes.iter().zip(ours) {
        let part = |nth: usize| median(&mut times.iter().map(|it| it[nth]).collect::<Vec<_>>());
        let (agents, all, detecting) = (scene.agents(), part(0), part(1));
        println!("| foeman, {agents} agents | {all:.2} | {detecting:.2} | {:.1} |", peer / all);
    }
    Ok(())
}
