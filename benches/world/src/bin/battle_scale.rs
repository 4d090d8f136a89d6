//! How the battle bears more agents, more threads and a flood of orders, and what memory it takes.

use allocation_counter::measure;
use foeman::Settings;
use foeman_bench_world::{Game, Outcome, median, timed};
use foeman_benches::Scene;
use rayon::{ThreadPool, ThreadPoolBuilder};

const USAGE: &str = "usage: [growth] [threads] [orders] [memory] [horde] [detail]";
/// Worlds that are compared take turns of this many ticks, so that a busy spell of the machine
/// falls on them alike.
const TURN: usize = 30;
const TURNS: usize = 15;

fn pool(threads: usize) -> Outcome<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// Plays battles of so many agents on so many threads in turns, and gives the mean tick of each.
fn in_turns(setups: [(usize, usize); 2]) -> Outcome<([f64; 2], Vec<Game>)> {
    let (mut games, mut pools, mut means) = (Vec::new(), Vec::new(), [0.0; 2]);
    for (agents, threads) in setups {
        games.push(Game::battle(&Scene::pillars(agents))?);
        pools.push(pool(threads)?);
    }
    for _ in 0..TURNS {
        for ((game, pool), mean) in games.iter_mut().zip(&pools).zip(&mut means) {
            let (seconds, outcome) = pool.install(|| timed(|| game.play(TURN)));
            outcome?;
            *mean += seconds / (TURN * TURNS) as f64;
        }
    }
    Ok((means, games))
}

fn growth() -> Outcome {
    let ([few, many], games) = in_turns([(2000, 1), (20_000, 1)])?;
    let (few, many) = (few * 1e6 / 2000.0, many * 1e6 / 20_000.0);
    let (ratio, moving) = (many / few, [games[1].moving(), games[0].moving()]);
    println!(
        "| An agent at 20,000, against 2,000 | {ratio:.2} times | {many:.2} and {few:.2} µs, \
         with {}% and {}% moving |",
        moving[0], moving[1]
    );
    Ok(())
}

fn threads() -> Outcome {
    let ([one, two], games) = in_turns([(10_000, 1), (10_000, 2)])?;
    assert!(games[0].world.poses().eq(games[1].world.poses()), "both must have played the same");
    let (ratio, one, two) = (one / two, one * 1e3, two * 1e3);
    println!(
        "| Two threads against one, 10,000 agents | {ratio:.2} times | {two:.1} and {one:.1} ms |"
    );
    Ok(())
}

/// The budgets are the defaults, whose purpose this is. The calls that give the orders count as
/// part of the tick that follows them.
fn orders() -> Outcome {
    const ROUNDS: usize = 3;
    let scene = Scene::pillars(10_000);
    let mut game = Game::battle_with(&scene, Settings::default())?;
    game.play(10 * TURN)?;
    let (checkpoint, tally) = (game.world.checkpoint(), game.tally);
    // Each round does the same work in a tick, so the quickest is the least disturbed.
    let mut ticks = [f64::MAX; 5 * TURN];
    for _ in 0..ROUNDS {
        game.world.restore(&checkpoint);
        game.tally = tally;
        game.play(TURN)?;
        for (nth, least) in ticks.iter_mut().enumerate() {
            let (seconds, outcome) = timed(|| {
                if nth == TURN {
                    game.order_all(&scene, |(from, _)| from)?;
                }
                game.tick()
            });
            outcome?;
            *least = least.min(seconds * 1e3);
        }
    }
    let (middle, slowest) = (median(&mut ticks), ticks[ticks.len() - 1]);
    println!(
        "| Slowest tick against the median, 10,000 orders at once | {:.2} times \
         | {slowest:.1} and {middle:.1} ms |",
        slowest / middle
    );
    Ok(())
}

/// The bytes that a game of 10,000 holds for each agent after 15 s, without its level.
fn bytes_each(make: fn(&Scene) -> Outcome<Game>) -> Outcome<i64> {
    let scene = Scene::pillars(10_000);
    let mut game = make(&scene)?;
    game.play(TURN * TURNS)?;
    // A clone shares the level's geometry, and so keeps it.
    let _level = game.world.level().clone();
    Ok(-measure(|| drop(game)).bytes_current / scene.agents() as i64)
}

fn memory() -> Outcome {
    let (battle, march) = (bytes_each(Game::battle)?, bytes_each(Game::march)?);
    println!("| Memory for each of 10,000 agents | {battle} bytes | Without minds, {march} |");

    let mut game = Game::battle(&Scene::pillars(1000))?;
    game.play(120 * TURN)?;
    // The event of a manoeuvre lists its agents, so such a tick is counted apart.
    let (mut steady, mut allocating, mut manoeuvres) = (0, 0, 0);
    for _ in 0..30 * TURN {
        let (before, mut outcome) = (game.tally.manoeuvres, Ok(()));
        let allocations = measure(|| outcome = game.tick()).count_total;
        outcome?;
        if game.tally.manoeuvres > before {
            manoeuvres += 1;
        } else {
            steady += 1;
            allocating += usize::from(allocations > 0);
        }
    }
    println!(
        "| Ticks that allocate, 1,000 agents, after two minutes | {allocating} of {steady} \
         | Besides {manoeuvres} that start a tactic or break up a herd |"
    );
    Ok(())
}

fn horde() -> Outcome {
    const TICKS: usize = 5 * TURN;
    let mut game = Game::battle(&Scene::pillars(100_000))?;
    let (seconds, outcome) = pool(2)?.install(|| timed(|| game.play(TICKS)));
    outcome?;
    let (world, moving, mut deepest) = (&game.world, game.moving(), 0.0_f64);
    for pose in world.poses().take(100_000) {
        let width = 2.0 * world.body(pose.agent)?.radius;
        world.near(pose.at, width, |other| {
            if let Some(body) = world.body(other).ok().filter(|_| other != pose.agent) {
                deepest = deepest.max(1.0 - body.at.distance(pose.at) / width);
            }
        })?;
    }
    println!(
        "| A tick of 100,000 agents, on two threads | {:.0} ms | After 5 s {moving}% are moving, \
         {} blows have fallen, and the worst overlap is {:.1}%. |",
        seconds * 1e3 / TICKS as f64,
        game.tally.blows,
        100.0 * deepest
    );
    Ok(())
}

/// The same battle with and without a level of detail, in turns.
fn detail() -> Outcome {
    let scene = Scene::pillars(10_000);
    let (mut games, mut means) = ([Game::battle(&scene)?, Game::battle(&scene)?], [0.0; 2]);
    games[1].world.set_level_of_detail(20.0, 0.5)?;
    for _ in 0..TURNS {
        for (game, mean) in games.iter_mut().zip(&mut means) {
            let (seconds, outcome) = timed(|| game.play(TURN));
            outcome?;
            *mean += seconds * 1e3 / (TURN * TURNS) as f64;
        }
    }
    let [full, lowered] = means;
    println!(
        "| A tick of 10,000 with those beyond 20 m updated twice a second | {:.2} times as fast \
         | {lowered:.1} and {full:.1} ms, with {} and {} blows |",
        full / lowered,
        games[1].tally.blows,
        games[0].tally.blows,
    );
    Ok(())
}

fn main() -> Outcome {
    type Part = (&'static str, fn() -> Outcome);
    let parts: [Part; 6] = [
        ("growth", growth),
        ("threads", threads),
        ("orders", orders),
        ("memory", memory),
        ("horde", horde),
        ("detail", detail),
    ];
    let asked: Vec<String> = std::env::args().skip(1).collect();
    if !asked.iter().all(|word| parts.iter().any(|(name, _)| name == word)) {
        return Err(USAGE.into());
    }
    println!("| Work | Result | From |\n|---|--:|---|");
    let mut chosen =
        parts.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name));
    pool(1)?.install(|| chosen.try_for_each(|(_, part)| part()))
}
