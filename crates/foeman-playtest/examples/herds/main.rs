//! Measures what breaking up herds does to a player who only backs away.
//!
//! `cargo run --release -p foeman-playtest --example herds [SEEDS]`

use foeman::{DVec3, Error};
use foeman_playtest::{Sandbox, Scenario, Summary};

const ARENA: &str = include_str!("arena.toml");
const ENEMIES: [(&str, &str); 2] =
    [("Walkers", include_str!("walker.toml")), ("Flyers", include_str!("flyer.toml"))];
/// The speed at which they pursue, and their top speed. The first only keeps up with the player,
/// with some in reserve; the second gains on it, with none.
const SPEEDS: [[f64; 2]; 2] = [[3.6, 5.4], [4.2, 4.2]];
/// An enemy trails when it is within 60° of straight behind the way that the player is going.
const BEHIND: f64 = -0.5;

/// The mean share of enemies that trailed, in percent, and the hits that the player took.
fn play(scenario: &Scenario) -> Result<[f64; 2], Error> {
    let (mut sandbox, mut summary) = (Sandbox::new(scenario), Summary::new(scenario));
    let (mut trailing, mut all) = (0.0, 0.0);
    let (mut was_at, mut way) = (None, DVec3::ZERO);
    while sandbox.advance()? {
        summary.watch(&sandbox);
        let mut figures = sandbox.figures();
        let Some(player) = figures.next() else { continue };
        way = (player.at - was_at.replace(player.at).unwrap_or(player.at)).normalize_or(way);
        for enemy in figures {
            let bearing = (enemy.at - player.at).with_y(0.0).normalize_or_zero();
            trailing += f64::from(bearing.dot(way) < BEHIND);
            all += 1.0;
        }
    }
    Ok([100.0 * trailing / all, summary.agent_side.hits as f64])
}

/// The mean, the least and the greatest.
fn spread(values: impl ExactSizeIterator<Item = f64> + Clone, unit: &str) -> String {
    let mean = values.clone().sum::<f64>() / values.len() as f64;
    let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max));
    format!("{mean:.0}{unit} ({least:.0} to {most:.0})")
}

fn main() -> Result<(), Error> {
    let seeds = std::env::args().nth(1).map_or(Ok(20), |text| text.parse::<u64>());
    let seeds = seeds.ok().filter(|seeds| *seeds > 0);
    let seeds = seeds.ok_or_else(|| Error::new("give the number of seeds, such as 20"))?;
    println!(
        "| Enemies | Pursuit, top speed | `herds` | Trailing behind | Hits taken |\n|---|--:|---|--:|--:|"
    );
    for ((name, enemy), [pursuit, speed]) in
        ENEMIES.into_iter().flat_map(|it| SPEEDS.map(|speed| (it, speed)))
    {
        let pace = pursuit / speed;
        let enemy = format!("{enemy}movement.forward = {speed}\nbehaviors.claw.pace = {pace}");
        for herds in [false, true] {
            let text = format!("{ARENA}herds = {herds}");
            let mut scenario = Scenario::from_texts("arena.toml", &text, &[("enemy", &enemy)])?;
            let mut runs = Vec::new();
            for seed in 1..=seeds {
                scenario.seed = seed;
                runs.push(play(&scenario)?);
            }
            let column = |nth: usize, unit| spread(runs.iter().map(move |run| run[nth]), unit);
            println!(
                "| {name} | {pursuit}, {speed} m/s | `{herds}` | {} | {} |",
                column(0, "%"),
                column(1, "")
            );
        }
    }
    Ok(())
}
