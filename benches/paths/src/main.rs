//! The time and length of paths on Moving AI maps, beside Detour and polyanya.

mod detour;
mod exact;
mod foeman;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use foeman_levels::{Geometry, Options};
use foeman_nav::{BodySize, DVec2, Grid};

const USAGE: &str = "usage: MAP... (each with its trips beside it, in MAP.scen)";

/// It fits the doors of one cell that some maps have.
const BODY: BodySize = BodySize::new(0.25, 1.8);

/// Trips on one map, spread evenly from its shortest to its longest.
const TRIPS: usize = 1000;

/// foeman and Detour are timed this often, by turns, and the median counts.
const ROUNDS: usize = 7;

trait Finder {
    /// Finds both ends on the mesh, and the straightened path between them if there is one.
    fn length(&mut self, trip: [DVec2; 2]) -> Option<f64>;
}

/// One library on one map.
struct Entry {
    finder: Box<dyn Finder>,
    build_millis: f64,
    micros: Vec<f64>,
    lengths: Vec<Option<f64>>,
}

impl Entry {
    fn new<F: Finder + 'static>(
        build: fn(&Grid) -> Result<F, String>,
        grid: &Grid,
    ) -> Result<Self, String> {
        let start = Instant::now();
        let finder = Box::new(build(grid)?);
        let build_millis = start.elapsed().as_secs_f64() * 1e3;
        Ok(Self { finder, build_millis, micros: Vec::new(), lengths: Vec::new() })
    }

    fn run(&mut self, trips: &[[DVec2; 2]]) {
        let start = Instant::now();
        self.lengths = trips.iter().map(|&trip| self.finder.length(trip)).collect();
        self.micros.push(start.elapsed().as_secs_f64() * 1e6 / trips.len() as f64);
        self.micros.sort_by(f64::total_cmp);
    }

    fn median(&self) -> f64 {
        self.micros[self.micros.len() / 2]
    }

    /// By how much its paths are longer than another's, on average and at worst.
    fn excess(&self, shortest: &Self) -> String {
        let pairs = self.lengths.iter().zip(&shortest.lengths);
        let percents: Vec<f64> =
            pairs.filter_map(|(&own, &best)| Some(100.0 * (own? / best? - 1.0))).collect();
        let mean = percents.iter().sum::<f64>() / percents.len() as f64;
        format!("{mean:.2}%, {:.1}%", percents.into_iter().fold(f64::MIN, f64::max))
    }
}

fn main() -> ExitCode {
    let maps: Vec<String> = std::env::args().skip(1).collect();
    if maps.is_empty() || maps.iter().any(|map| map.starts_with('-')) {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    println!(
        "| Map | Ready in | A change | foeman | Detour | polyanya | Detour ÷ foeman \
         | foeman longer (mean, worst) | Detour longer | Unsolved (foeman, Detour, polyanya) |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for map in &maps {
        if let Err(problem) = measure(map) {
            eprintln!("{map}: {problem}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn measure(map: &str) -> Result<(), String> {
    let file = foeman_levels::load(Path::new(map), &Options::default());
    let Geometry::Grid(grid) = file.map_err(|error| error.to_string())?.geometry else {
        return Err("it is not a grid".into());
    };
    let trips = read_trips(&format!("{map}.scen"))?;
    let mut ours = Entry::new(foeman::Foeman::new, &grid)?;
    let mut detour = Entry::new(detour::Detour::new, &grid)?;
    let mut exact = Entry::new(exact::Polyanya::new, &grid)?;
    exact.run(&trips);
    for _ in 0..ROUNDS {
        ours.run(&trips);
        detour.run(&trips);
    }
    let unsolved = [&ours, &detour, &exact]
        .map(|entry| entry.lengths.iter().filter(|length| length.is_none()).count().to_string());
    println!(
        "| {} ({} × {}) | {:.0} ms | {:.1} ms | {:.1} µs | {:.1} µs | {:.0} µs | {:.1} | {} | {} | {} |",
        Path::new(map).file_stem().unwrap_or_default().display(),
        grid.columns,
        grid.rows,
        ours.build_millis,
        change_millis(&grid, &trips)?,
        ours.median(),
        detour.median(),
        exact.median(),
        detour.median() / ours.median(),
        ours.excess(&exact),
        detour.excess(&exact),
        unsolved.join(", "),
    );
    Ok(())
}

/// The mean time to add an obstacle and find the next long path.
fn change_millis(grid: &Grid, trips: &[[DVec2; 2]]) -> Result<f64, String> {
    let (mut ours, longest) =
        (foeman::Foeman::new(grid)?, &trips[trips.len().saturating_sub(50)..]);
    let start = Instant::now();
    longest.iter().for_each(|&trip| ours.disturb(trip));
    Ok(start.elapsed().as_secs_f64() * 1e3 / longest.len() as f64)
}

/// A row ends with the start's cell, the goal's cell, and the length on the grid.
fn read_trips(path: &str) -> Result<Vec<[DVec2; 2]>, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let mut trips = Vec::new();
    for (row, number) in text.lines().zip(1..).skip(1).filter(|(row, _)| !row.trim().is_empty()) {
        let numbers: Vec<f64> = row.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        let [.., x, z, to_x, to_z, length] = numbers[..] else {
            return Err(format!("line {number} of {path} is not a trip"));
        };
        if length > 0.0 {
            trips.push((length, [DVec2::new(x, z) + 0.5, DVec2::new(to_x, to_z) + 0.5]));
        }
    }
    trips.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = trips.len().min(TRIPS);
    let spread: Vec<_> = (0..count).map(|i| trips[i * trips.len() / count].1).collect();
    if spread.is_empty() { Err(format!("{path} has no trips")) } else { Ok(spread) }
}
