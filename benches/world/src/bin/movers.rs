//! What flyers and side-view bodies cost beside walkers, and what finding jumps adds to preparing a level.

use foeman::nav::{BakeSettings, Bounds, Chunk, Mesh, SideView, bake};
use foeman::*;
use foeman_base::Rng;
use foeman_bench_world::{Outcome, median, timed};

const BODIES: usize = 1000;
/// The town is so many blocks each way, each with a house on it.
const BLOCKS: u32 = 14;
const BLOCK: f64 = 10.0;
/// The side view is so long, with shelves on three floors and a pit every 20 m.
const CLIFFS: f64 = 1000.0;
/// How far a body is sent each time, at most, along each axis.
const TRIP: f64 = 30.0;
const TICK: f64 = 1.0 / 30.0;
const TICKS: usize = 900;
const ROUNDS: usize = 7;

const CAST: [(&str, &str); 4] = [
    ("walker", ""),
    ("flyer", "flight.free = true"),
    ("jumper", "jump = { height = 1.5, speed = 5, drop = 4, gravity = 20 }"),
    ("hopper", "body.height = 1\njump = { height = 2.8, speed = 5, gravity = 20 }"),
];

fn town() -> Mesh {
    let (mut mesh, mut rng) = (Mesh::default(), Rng::new(1));
    mesh.add_box(DVec3::NEG_Y, DVec3::new(1.0, 0.0, 1.0) * BLOCK * f64::from(BLOCKS));
    for nth in 0..BLOCKS * BLOCKS {
        let corner = DVec3::new(f64::from(nth % BLOCKS), 0.0, f64::from(nth / BLOCKS)) * BLOCK;
        let far =
            DVec3::new(6.0 + 2.0 * rng.share(), 1.0 + 7.0 * rng.share(), 6.0 + 2.0 * rng.share());
        mesh.add_box(corner + DVec3::new(3.0, 0.0, 3.0), corner + far);
    }
    mesh
}

fn baked(mesh: &Mesh) -> Outcome<Level> {
    Ok(Level::new(Chunk::Walkable(bake(mesh, &BakeSettings::default())?.walkable))?)
}

fn cliffs() -> Outcome<Level> {
    let block = |x: f64, length: f64, top: f64| {
        Bounds { min: DVec2::new(x, top - 0.5), max: DVec2::new(x + length, top) }.ring()
    };
    let mut side = SideView::new(Bounds { min: DVec2::NEG_Y, max: DVec2::new(CLIFFS, 14.0) });
    for x in (0..CLIFFS as u32).step_by(20).map(f64::from) {
        side.solids.extend([block(x, 18.0, 0.0), block(x + 8.0, 9.0, 5.0)]);
        side.one_way.extend([block(x + 3.0, 6.0, 2.5), block(x + 1.0, 8.0, 7.5)]);
    }
    Ok(Level::new(Chunk::Side(side))?)
}

/// A random place for a kind of body, near a point. In the town it is over a street.
fn place(kind: &str, near: DVec3, reach: f64, rng: &mut Rng) -> DVec3 {
    let mut along = |at: f64, end: f64| {
        let (least, most) = ((at - reach).max(1.0), (at + reach).min(end - 1.0));
        least + (most - least) * rng.share()
    };
    if kind == "hopper" {
        let start = (along(near.x, CLIFFS) / 20.0).floor() * 20.0;
        let [x, length, y] = [[1.0, 16.0, 0.0], [9.0, 7.0, 5.0], [2.0, 6.0, 7.5]][rng.index(3)];
        return DVec3::new(start + x + length * rng.share(), y, 0.0);
    }
    let [x, z] = [near.x, near.z].map(|at| along(at, BLOCK * f64::from(BLOCKS)));
    let street = (x / BLOCK).floor() * BLOCK + 0.6 + 1.8 * rng.share();
    DVec3::new(street, if kind == "flyer" { 1.0 + 6.0 * rng.share() } else { 0.0 }, z)
}

/// Each body is sent somewhere new as soon as it stops. Gives the µs a tick, and the trips that arrived
/// and that did not.
fn play(level: &Level, cast: &Cast, kind: &str) -> Outcome<(f64, [usize; 2])> {
    let (mut world, mut rng) =
        (World::new(level.clone(), cast.clone(), Settings::default()), Rng::new(2));
    world.prepare(kind)?;
    let mut idle = Vec::new();
    for _ in 0..BODIES {
        idle.push(world.spawn(&Spawn::new(kind, place(kind, DVec3::ZERO, CLIFFS, &mut rng)))?);
    }
    let mut trips = [0; 2];
    let (seconds, outcome) = timed(|| -> Outcome {
        for _ in 0..TICKS {
            for id in idle.drain(..) {
                world.order(id, Trip::to(place(kind, world.body(id)?.at, TRIP, &mut rng)))?;
            }
            world.step(TICK)?;
            for event in world.take_events() {
                if let Event::OrderEnded { agent, outcome, .. } = event {
                    trips[usize::from(outcome != OrderOutcome::Arrived)] += 1;
                    idle.push(agent);
                }
            }
        }
        Ok(())
    });
    outcome.map(|()| (1e6 * seconds / TICKS as f64, trips))
}

/// The milliseconds to bake the town, and then to prepare it for a kind of body.
fn prepare(mesh: &Mesh, cast: &Cast, kind: &str) -> Outcome<[f64; 2]> {
    let (baking, level) = timed(|| baked(mesh));
    let mut world = World::new(level?, cast.clone(), Settings::default());
    let (preparing, outcome) = timed(|| world.prepare(kind));
    Ok(outcome.map(|()| [1e3 * baking, 1e3 * preparing])?)
}

fn main() -> Outcome {
    let (cast, mesh) = (Cast::from_texts(CAST, &CastOptions::default())?, town());
    let (town, cliffs) = (baked(&mesh)?, cliffs()?);
    let kinds = [("walker", &town), ("flyer", &town), ("hopper", &cliffs)];
    let (mut runs, mut preparations) = ([const { Vec::new() }; 3], [const { Vec::new() }; 2]);
    for _ in 0..ROUNDS {
        for ((kind, level), runs) in kinds.iter().zip(&mut runs) {
            runs.push(on_this_thread(|| play(level, &cast, kind))?);
        }
        for (kind, times) in ["walker", "jumper"].iter().zip(&mut preparations) {
            times.push(on_this_thread(|| prepare(&mesh, &cast, kind))?);
        }
    }
    println!("| 1,000 of | µs a tick | Times walkers | Arrived | Did not |\n|---|---|---|---|---|");
    let micros =
        runs.each_ref().map(|runs| median(&mut Vec::from_iter(runs.iter().map(|it| it.0))));
    for (nth, name) in ["Walkers", "Free flyers", "Side-view jumpers"].iter().enumerate() {
        let (time, [arrived, failed]) = (micros[nth], runs[nth][0].1);
        println!("| {name} | {time:.0} | {:.2} | {arrived} | {failed} |", time / micros[0]);
    }
    println!("\n| The town for | Baking, ms | Preparing, ms |\n|---|---|---|");
    for (name, times) in ["A walker", "A jumper"].iter().zip(preparations) {
        let [baking, preparing] =
            [0, 1].map(|nth| median(&mut Vec::from_iter(times.iter().map(|it| it[nth]))));
        println!("| {name} | {baking:.1} | {preparing:.1} |");
    }
    Ok(())
}
