//! What recording, checkpoints and saves cost, beside the tick that they go with, on one thread.

use foeman::{Detail, RecordOptions};
use foeman_bench_world::{Game, Outcome};
use foeman_benches::Scene;

const AGENTS: usize = 1000;
const TICKS: usize = 450;
const ROUNDS: usize = 3;
/// Ticks that one world plays before the next has its turn. A busy spell of the machine then falls
/// on all alike, and each still finds its memory in the cache.
const TURN: usize = 15;
const DETAILS: [Detail; 3] = [Detail::Events, Detail::Testers, Detail::Full];

const TURNS: usize = TICKS / TURN;

/// For each turn, the seconds of: a tick; one with each level of recording to a file; a checkpoint,
/// with the dropping of the one before; a restore; a save; a load.
type Times = [[f64; 8]; TURNS];

type Make = fn(&Scene) -> Outcome<Game>;

/// Adds the time of some work to the mean of so many.
fn timed<T>(mean: &mut f64, count: usize, work: impl FnOnce() -> T) -> T {
    let (seconds, result) = foeman_bench_world::timed(work);
    *mean += seconds / count as f64;
    result
}

/// Also gives the bytes of each recording and of a save.
fn measure(make: Make) -> Outcome<(Times, [u64; 4])> {
    let scene = Scene::pillars(AGENTS);
    let file =
        |detail| std::env::temp_dir().join(format!("foeman-{}-{detail:?}.rec", std::process::id()));
    let mut games = vec![make(&scene)?];
    for detail in DETAILS {
        let mut game = make(&scene)?;
        let mut options = RecordOptions::default();
        (options.detail, options.file) = (detail, Some(file(detail)));
        game.world.record(&options)?;
        games.push(game);
    }
    let (mut times, mut sizes, mut spare) = (Times::default(), [0; 4], make(&scene)?);
    let mut checkpoint = spare.world.checkpoint();
    for seconds in &mut times {
        for (game, seconds) in games.iter_mut().zip(&mut *seconds) {
            timed(seconds, TURN, || game.play(TURN))?;
        }
        for _ in 0..TURN {
            spare.tick()?;
            timed(&mut seconds[4], TURN, || checkpoint = spare.world.checkpoint());
            timed(&mut seconds[5], TURN, || spare.world.restore(&checkpoint));
        }
        let save = timed(&mut seconds[6], 1, || spare.world.save());
        timed(&mut seconds[7], 1, || spare.world.load(&save))?;
        sizes[3] = save.len() as u64;
    }
    for ((game, detail), size) in games[1..].iter_mut().zip(DETAILS).zip(&mut sizes) {
        game.world.stop_recording()?;
        assert!(game.world.poses().eq(spare.world.poses()), "all must have played the same");
        *size = std::fs::metadata(file(detail))?.len();
        std::fs::remove_file(file(detail))?;
    }
    Ok((times, sizes))
}

fn main() -> Outcome {
    foeman::on_this_thread(report)
}

fn report() -> Outcome {
    println!("| {AGENTS} agents | Work | Time | Share of a tick | Size |\n|---|---|--:|--:|--:|");
    for (make, name) in [(Game::battle as Make, "Battle"), (Game::march, "March")] {
        let rounds: Vec<_> = (0..ROUNDS).map(|_| measure(make)).collect::<Result<_, _>>()?;
        // Each round does the same work in a turn, so the quickest is the least disturbed.
        let least = |turn: usize, row: usize| {
            rounds.iter().map(|it| it.0[turn][row]).fold(f64::MAX, f64::min)
        };
        let mean = |row| (0..TURNS).map(|turn| 1e3 * least(turn, row)).sum::<f64>() / TURNS as f64;
        let [events, testers, full, save] = rounds[0].1.map(|bytes| bytes as f64 / 1e6);
        let a_minute = |megabytes: f64| {
            format!("{:.1} MB a minute", megabytes * 60.0 / (TICKS as f64 * Scene::TICK))
        };
        let rows = [
            ("A tick", String::new()),
            ("Recording events", a_minute(events)),
            ("Recording for testers", a_minute(testers)),
            ("Recording in full", a_minute(full)),
            ("Taking a checkpoint", String::new()),
            ("Restoring it", String::new()),
            ("Saving", format!("{save:.2} MB")),
            ("Loading", String::new()),
        ];
        for (row, (work, size)) in rows.iter().enumerate() {
            let time = mean(row) - if (1..=DETAILS.len()).contains(&row) { mean(0) } else { 0.0 };
            println!(
                "| {name} | {work} | {time:.3} ms | {:.1}% | {size} |",
                100.0 * time / mean(0)
            );
        }
    }
    Ok(())
}
