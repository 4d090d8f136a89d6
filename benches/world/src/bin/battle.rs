//! 1,000 agents with senses, behaviors, a player and a director, beside DetourCrowd's movement
//! alone on the same floor and trips. Each has one thread.

use foeman_bench_world::{Game, Outcome, median, timed};
use foeman_benches::{Contender, Scene, play};

const ROUNDS: usize = 5;

/// Gives the microseconds for an agent in a tick, and words for what the agents did.
fn fight(scene: &Scene) -> Outcome<(f64, String)> {
    let (mut game, agents) = (Game::battle(scene)?, scene.agents());
    let ticks = (scene.seconds / Scene::TICK).round() as usize;
    let (mut spent, mut walked, mut fighting) = (0.0, 0.0, 0);
    for _ in 0..ticks {
        let (seconds, outcome) = timed(|| game.tick());
        outcome?;
        spent += seconds;
        for pose in game.world.poses().take(agents) {
            walked += pose.velocity.length() * Scene::TICK;
            fighting += usize::from(pose.target.is_some());
        }
    }
    let (tally, thinks) = (game.tally, game.world.counters().thinks);
    let words = format!(
        "Each walked {:.1} m, and {} were fighting at a time. {thinks} thinks, {} sightings, \
         {} behaviors started, {} blows, {} rulings.",
        walked / agents as f64,
        fighting / ticks,
        tally.noticed,
        tally.behaviors,
        tally.blows,
        tally.rulings,
    );
    Ok((spent * 1e6 / (ticks * agents) as f64, words))
}

fn main() -> Outcome {
    let scene = Scene::pillars(1000);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let (mut our_words, mut their_words) = (String::new(), String::new());
    // They take turns, so that a busy spell of the machine falls on them alike.
    for _ in 0..ROUNDS {
        let micros;
        (micros, our_words) = foeman::on_this_thread(|| fight(&scene))?;
        ours.push(micros);
        let outcome = play(Contender::DetourCrowd, &scene);
        their_words = format!("Each gained {:.1} m.", outcome.gained);
        theirs.push(outcome.micros);
    }
    println!("| Work | µs an agent a tick (range) | Relative | What happened |\n|---|--:|--:|---|");
    let base = median(&mut ours);
    for (work, mut times, words) in
        [("foeman, with minds", ours, our_words), ("DetourCrowd, movement", theirs, their_words)]
    {
        let (middle, least, most) = (median(&mut times), times[0], times[ROUNDS - 1]);
        let relative = middle / base;
        println!("| {work} | {middle:.2} ({least:.2} to {most:.2}) | {relative:.1} | {words} |");
    }
    Ok(())
}
