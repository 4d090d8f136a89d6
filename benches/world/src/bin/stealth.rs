//! 200 guards on their rounds among rooms, with every part of stealth and with none.

use foeman::nav::Wall;
use foeman::*;
use foeman_bench_world::{Outcome, median, timed};

const GUARDS: usize = 200;
const PLAYERS: usize = 4;
/// The house is so many rooms each way, of this side in metres, with a doorway in each wall.
const ROOMS: usize = 14;
const ROOM: f64 = 12.0;
const TICK: f64 = 1.0 / 30.0;
const TICKS: usize = 3600;
const ROUNDS: usize = 7;

const PLAIN: &str = "weapons.club = {}\nbehaviors.round = { type = 'patrol', pace = 0.4, score = 0.1 }\n\
    behaviors.fight = { type = 'use_weapon', score = 0.7 }\n";
const STEALTH: &str = "senses.notice = 1.5\nbehaviors.peer = { type = 'investigate', score = 0.3 }\n\
    behaviors.comb = { type = 'search', radius = 15, spots = 5, score = 0.5 }\n\
    behaviors.shout = { type = 'raise_alarm', radius = 20, muffled = true, score = 'target.visible', rank = 1 }";

fn middle(column: usize, row: usize) -> DVec3 {
    DVec3::new(column as f64 + 0.5, 0.0, row as f64 + 0.5) * ROOM
}

fn house() -> Outcome<Level> {
    let rectangle = |min: DVec2, max: DVec2| vec![min, min.with_x(max.x), max, min.with_y(max.y)];
    let mut walls = Vec::new();
    for (line, piece) in (1..ROOMS).flat_map(|line| (0..=ROOMS).map(move |piece| (line, piece))) {
        let (centre, half) =
            (DVec2::new(line as f64, piece as f64) * ROOM, DVec2::new(0.15, ROOM / 2.0 - 1.0));
        let turned = |it: DVec2| DVec2::new(it.y, it.x);
        walls.push(Wall::new(rectangle(centre - half, centre + half)));
        walls.push(Wall::new(rectangle(turned(centre - half), turned(centre + half))));
    }
    let floor = rectangle(DVec2::ZERO, DVec2::splat(ROOMS as f64 * ROOM));
    Ok(Level::from_plan(&Plan::new([floor]).with_walls(walls))?)
}

/// Players run to and fro along rows of rooms. With stealth they make footsteps, it is dim but for a
/// lamp in each room, and every ten seconds a lamp goes out and a guard is killed and replaced.
fn play(level: &Level, is_stealthy: bool) -> Outcome<(f64, [usize; 4])> {
    let text = [PLAIN, if is_stealthy { STEALTH } else { "" }].concat();
    let cast = Cast::from_texts([("guard", text.as_str())], &CastOptions::default())?;
    let mut world = World::new(level.clone(), cast, Settings::default());
    world.prepare("guard")?;
    let spawn = |nth: usize| {
        let (column, row) = (nth % ROOMS, nth / ROOMS % ROOMS);
        let aside = DVec3::X * (2.0 + (nth / (ROOMS * ROOMS)) as f64);
        let round = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, z)| {
            middle(column.min(ROOMS - 2) + x, row.min(ROOMS - 2) + z) + DVec3::new(3.0, 0.0, 3.0)
        });
        Spawn::new("guard", middle(column, row) + aside + DVec3::Z * 3.0).with_route(round)
    };
    let mut guards =
        (0..GUARDS).map(|nth| world.spawn(&spawn(nth))).collect::<Result<Vec<_>, _>>()?;
    let start = |nth: usize| middle(0, 2 + 3 * nth);
    let players = (0..PLAYERS)
        .map(|nth| world.add_player(&Player::new(start(nth))))
        .collect::<Result<Vec<_>, _>>()?;
    let mut lamps = Vec::new();
    if is_stealthy {
        world.set_ambient_light(0.2)?;
        for room in 0..ROOMS * ROOMS {
            lamps.push(world.add_lamp(middle(room % ROOMS, room / ROOMS) - DVec3::Z * 2.0, 6.0)?);
        }
    }
    let mut counts = [0; 4];
    let (seconds, outcome) = timed(|| -> Outcome {
        for tick in 0..TICKS {
            let length = (ROOMS - 1) as f64 * ROOM;
            let along = length - (5.0 * world.time() % (2.0 * length) - length).abs();
            for (nth, &player) in players.iter().enumerate() {
                let at = start(nth) + DVec3::X * along;
                world.report(player, at)?;
                if is_stealthy && tick % 15 == nth {
                    world.noise(&Noise::new(at, 10.0).by(player))?;
                }
            }
            if is_stealthy && tick % 300 == 0 {
                let nth = tick / 300 * 17 % lamps.len();
                world.set_lamp(lamps[nth], false)?;
                world.kill(guards[nth])?;
                guards[nth] = world.spawn(&spawn(nth))?;
            }
            world.step(TICK)?;
            for event in world.take_events() {
                match event {
                    Event::Noticed { .. } => counts[0] += 1,
                    Event::Heard { .. } => counts[1] += 1,
                    Event::Found { .. } => counts[2] += 1,
                    Event::BehaviorStarted { behavior, .. } if behavior == "comb" => counts[3] += 1,
                    _ => {}
                }
            }
        }
        Ok(())
    });
    outcome.map(|()| (1e6 * seconds / TICKS as f64, counts))
}

fn main() -> Outcome {
    let (level, mut times, mut ratios) = (house()?, [Vec::new(), Vec::new()], Vec::new());
    let mut counts = [[0; 4]; 2];
    for _ in 0..ROUNDS {
        for (side, is_stealthy) in [false, true].into_iter().enumerate() {
            let time;
            (time, counts[side]) = on_this_thread(|| play(&level, is_stealthy))?;
            times[side].push(time);
        }
        ratios.extend(times[1].last().zip(times[0].last()).map(|(on, off)| on / off));
    }
    println!(
        "| Stealth | µs a tick | Noticed | Heard | Found | Searches |\n|---|---|---|---|---|---|"
    );
    for ((name, times), [noticed, heard, found, searches]) in
        ["Off", "On"].iter().zip(&mut times).zip(counts)
    {
        println!("| {name} | {:.0} | {noticed} | {heard} | {found} | {searches} |", median(times));
    }
    println!("\nOn costs {:.2} times off.", median(&mut ratios));
    Ok(())
}
