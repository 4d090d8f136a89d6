//! Paths for a flyer on Moving AI voxel maps, beside a plain A* over the voxels.

mod grid_search;

use foeman::DVec3;
use foeman::nav::{Access, Level, Path, PathStatus, VolumeSearch};
use foeman_bench_world::{Outcome, median, timed};
use foeman_levels::{Geometry, Options};

use crate::grid_search::GridSearch;

const USAGE: &str = "usage: MAP.3dmap... (each with its trips beside it, in MAP.3dmap.3dscen)";
/// It fits a gap of one voxel, as the published paths do.
const RADIUS: f64 = 0.25;
/// Trips on one map, spread evenly over its file.
const TRIPS: usize = 1000;

/// The two voxels, and the published length of the shortest path on the grid.
fn trips(map: &str) -> Outcome<Vec<([[u32; 3]; 2], f64)>> {
    let text = std::fs::read_to_string(format!("{map}.3dscen"))?;
    let lines = Vec::from_iter(text.lines().skip(2));
    let trip = |line: &&str| {
        let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let &[a, b, c, x, y, z, length, ..] = &numbers[..] else { return Err(USAGE.into()) };
        Ok(([[a, b, c], [x, y, z]].map(|cube| cube.map(|it| it as u32)), length))
    };
    lines.iter().step_by((lines.len() / TRIPS).max(1)).map(trip).collect()
}

/// From the file to a level whose octree is built.
fn ready(map: &str) -> Outcome<Level> {
    let level = foeman_levels::load(map, &Options::default())?.build()?;
    level.volume(RADIUS, &Access::default(), None)?;
    Ok(level)
}

fn compare(map: &str) -> Outcome {
    let (seconds, level) = timed(|| ready(map));
    let megabytes = allocation_counter::measure(|| drop(ready(map))).bytes_max as f64 / 1e6;
    let (level, file) = (level?, foeman_levels::load(map, &Options::default())?);
    let Geometry::Voxels(voxels) = &file.geometry else { return Err(USAGE.into()) };
    let (volume, mut plain) =
        (level.volume(RADIUS, &Access::default(), None)?, GridSearch::new(voxels));
    let (mut search, mut path) = (VolumeSearch::default(), Path::default());
    let [mut ours, mut theirs, mut shares] = [const { Vec::new() }; 3];
    for (ends, published) in trips(map)? {
        let [from, to] = ends.map(|cube| DVec3::from(cube.map(f64::from)) + 0.5);
        ours.push(1e6 * timed(|| search.find(&volume, from, to, &mut path)).0);
        let (seconds, optimum) = timed(|| plain.length(ends));
        theirs.push(1e6 * seconds);
        let legs = || path.corners.windows(2).map(|leg| (leg[0].at, leg[1].at));
        if path.status != PathStatus::Complete || !legs().all(|(a, b)| volume.is_clear(a, b)) {
            return Err(format!("{map}: no clear path for {ends:?}").into());
        }
        if optimum.is_none_or(|it| (it - published).abs() > 1e-2) {
            return Err(format!("{map}: A* gives {optimum:?} for {ends:?}, not {published}").into());
        }
        shares.push(legs().map(|(a, b)| a.distance(b)).sum::<f64>() / published);
    }
    let spread =
        |times: &mut [f64]| format!("{:.0}, {:.0}", median(times), times[times.len() * 9 / 10]);
    let (mean, worst) = (
        shares.iter().sum::<f64>() / shares.len() as f64,
        shares.iter().fold(0.0, |a: f64, &b| a.max(b)),
    );
    let name = std::path::Path::new(map).file_stem().unwrap_or_default().display();
    let (ours, theirs) = (spread(&mut ours), spread(&mut theirs));
    println!(
        "| {name} | {seconds:.2} s, {megabytes:.0} MB | {ours} | {theirs} | {mean:.3}, {worst:.3} |"
    );
    Ok(())
}

fn main() -> Outcome {
    let maps = Vec::from_iter(std::env::args().skip(1));
    if maps.is_empty() {
        return Err(USAGE.into());
    }
    println!(
        "| Map | Ready in | foeman, µs: median, 90th percentile | Voxel A* | Length over the grid's optimum: mean, worst |"
    );
    println!("|---|---|---|---|---|");
    maps.iter().try_for_each(|map| compare(map))
}
