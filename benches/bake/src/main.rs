//! The time and memory that it takes to get from raw triangles to paths, beside Recast.

mod recast;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use foeman_levels::{Geometry, Options};
use foeman_nav::{BakeSettings, BodySize, Chunk, Level, LevelError, Mesh, bake};

const USAGE: &str = "usage: MESH[@SCALE]...";

/// The agent of Recast's demo is 2 high, but a body above `head_room` is a case of its own.
const BODY: BodySize = BodySize::new(0.6, 1.8);

/// The two are timed this often, by turns, and the median counts.
const ROUNDS: usize = 5;

/// Makes this program bake once with the library that follows, and print its peak memory.
const MEMORY_OF: &str = "--memory-of";

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [flag, library, mesh] if flag == MEMORY_OF => print_memory(library, mesh),
        meshes if meshes.is_empty() || meshes.iter().any(|mesh| mesh.starts_with('-')) => {
            Err(USAGE.into())
        }
        meshes => print_table(meshes),
    };
    outcome.map_or_else(
        |problem| {
            eprintln!("{problem}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print_table(meshes: &[String]) -> Outcome<()> {
    println!(
        "| Mesh | Triangles | Cell | foeman | Recast | foeman ÷ Recast | Memory: foeman | Recast \
         | Stored | Loads in |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    meshes.iter().try_for_each(|mesh| print_row(mesh).map_err(|it| format!("{mesh}: {it}").into()))
}

fn print_row(argument: &str) -> Outcome<()> {
    let mesh = load(argument)?;
    let (level, cell) = prepare(&mesh)?;
    let stored = level.to_prepared_bytes();
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        times[0].push(millis(|| Ok(prepare(&mesh)?))?);
        times[1].push(millis(|| Ok(recast::prepare(&mesh)?))?);
        times[2].push(millis(|| Ok(Level::from_bytes(&stored)?))?);
    }
    let [ours, theirs, loading] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!(
        "| {} | {} | {cell} | {ours:.0} ms | {theirs:.0} ms | {:.2} | {} | {} | {:.1} MB | {loading:.0} ms |",
        Path::new(argument).file_name().unwrap_or_default().display(),
        mesh.triangles.len(),
        ours / theirs,
        memory_of("foeman", argument)?,
        memory_of("recast", argument)?,
        stored.len() as f64 / 1e6,
    );
    Ok(())
}

fn load(argument: &str) -> Outcome<Mesh> {
    let (path, scale) = argument.rsplit_once('@').unwrap_or((argument, "1"));
    let options = Options::default().with_scale(scale.parse()?);
    match foeman_levels::load(Path::new(path), &options)?.geometry {
        Geometry::Triangles(mesh, _) => Ok(mesh),
        _ => Err("it is not raw triangles".into()),
    }
}

/// A level with a surface and its hierarchy, and the cell that was used.
fn prepare(mesh: &Mesh) -> Result<(Level, f64), LevelError> {
    let baked = bake(mesh, &BakeSettings::default())?;
    let mut level = Level::new(Chunk::Walkable(baked.walkable))?;
    level.prepare(BODY)?;
    Ok((level, baked.cell))
}

fn millis<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<f64> {
    let start = Instant::now();
    work().map(|_made| start.elapsed().as_secs_f64() * 1e3)
}

/// A process of its own has a peak of its own, and counts what C++ allocates too.
fn memory_of(library: &str, argument: &str) -> Outcome<String> {
    let child =
        Command::new(std::env::current_exe()?).args([MEMORY_OF, library, argument]).output();
    Ok(String::from_utf8(child?.stdout)?)
}

/// Only Linux tells its peak in this way.
fn print_memory(library: &str, argument: &str) -> Outcome<()> {
    let mesh = load(argument)?;
    match library {
        "foeman" => drop(prepare(&mesh)?),
        _ => recast::prepare(&mesh)?,
    }
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    print!("{:.0} MB", peak.ok_or("no peak")?.trim().parse::<f64>()? * 1024.0 / 1e6);
    Ok(())
}
