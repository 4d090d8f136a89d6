//! foeman's decisions beside big-brain's: the same scores at the same rate, on one thread each.

mod ours;
mod peer;
mod referee;
mod work;

use peer::{BigBrain, Scorers};
use work::{AGENTS, Decider};

const TURNS: usize = 15;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut all: [(&str, Box<dyn Decider>, Vec<f64>); 3] = [
        ("foeman", Box::new(ours::Foeman::new()?), Vec::new()),
        ("big-brain, a scorer a factor", Box::new(BigBrain::new(Scorers::Composed)), Vec::new()),
        ("big-brain, a scorer a choice", Box::new(BigBrain::new(Scorers::Fused)), Vec::new()),
    ];
    // They take turns, so that a busy spell of the machine falls on them alike. The first turn,
    // in which big-brain builds its thinkers, does not count.
    for turn in 0..=TURNS {
        for (_, decider, times) in &mut all {
            let nanos = foeman::on_this_thread(|| referee::play(decider.as_mut(), turn));
            times.extend((turn > 0).then_some(nanos));
        }
    }
    all.iter_mut().for_each(|(.., times)| times.sort_by(f64::total_cmp));

    println!(
        "| {AGENTS} agents | ns a decision (range) | Relative | Actions started \
         | Doing as foeman's at the end |\n|---|--:|--:|--:|--:|"
    );
    let (_, ours, our_times) = &all[0];
    for (name, decider, times) in &all {
        let (least, median, most) = (times[0], times[TURNS / 2], times[TURNS - 1]);
        let (relative, starts) = (median / our_times[TURNS / 2], decider.starts());
        let alike = (0..AGENTS).filter(|&agent| decider.doing(agent) == ours.doing(agent)).count();
        println!(
            "| {name} | {median:.0} ({least:.0} to {most:.0}) | {relative:.1} | {starts} | {alike} |"
        );
    }
    Ok(())
}
