//! The cost of a tick with 1,000 or more agents among pillars, on one thread.

use foeman_benches::{Options, Outcome, Scene, play};

fn main() {
    let Options { contenders, rounds, agents } = Options::from_arguments();
    let scene = Scene::pillars(agents);
    // The contenders take turns, so that a busy spell of the machine falls on them alike.
    let mut outcomes: Vec<Vec<Outcome>> = vec![Vec::new(); contenders.len()];
    for round in 1..=rounds {
        eprintln!("round {round} of {rounds}");
        for (&contender, outcomes) in contenders.iter().zip(&mut outcomes) {
            outcomes.push(play(contender, &scene));
        }
    }
    outcomes.iter_mut().for_each(|runs| runs.sort_by(|a, b| a.micros.total_cmp(&b.micros)));

    println!(
        "| Library | µs an agent a tick (range) | Relative | Slowest tick | Distance gained \
         | Worst overlap | Time overlapping | Worst in a wall |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (contender, runs) in contenders.iter().zip(&outcomes) {
        let median = &runs[rounds / 2];
        println!(
            "| {} | {:.2} ({:.2} to {:.2}) | {:.1} | {:.1} ms | {:.1} m | {:.1}% | {:.2}% | {:.1}% |",
            contender.name(),
            median.micros,
            runs[0].micros,
            runs[rounds - 1].micros,
            median.micros / outcomes[0][rounds / 2].micros,
            median.slowest.as_secs_f64() * 1e3,
            median.gained,
            median.worst_overlap * 100.0,
            median.overlapping * 100.0,
            median.worst_intrusion * 100.0,
        );
    }
}
