//! How foeman's crowd bears numbers: its cost by size and by threads, its slowest ticks and its memory.

use std::time::Instant;

use allocation_counter::measure;
use foeman_benches::{Contender, Foeman, Scene, play};
use foeman_crowd::on_this_thread;
use foeman_nav::{Door, DoorId, DoorState, Obstacle};
use glam::{DVec3, dvec3};
use rayon::ThreadPoolBuilder;

const PARTS: [(&str, fn()); 5] = [
    ("sizes", sizes),
    ("threads", threads),
    ("spikes", spikes),
    ("memory", memory),
    ("horde", horde),
];
/// Every round does the same work in each tick, so the quickest counts: the rest is the machine's noise.
const ROUNDS: usize = 3;
/// By this tick every agent has its route, and the crowd is in full flow.
const SETTLED: usize = 150;

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    if asked.iter().any(|name| PARTS.iter().all(|part| part.0 != name)) {
        eprintln!("usage: scale [sizes] [threads] [spikes] [memory] [horde]");
        std::process::exit(2);
    }
    println!("| Work | Measured |\n|---|---|");
    for (name, part) in PARTS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            part();
        }
    }
}

fn ticks_in(scene: &Scene) -> usize {
    (scene.seconds / Scene::TICK).round() as usize
}

fn send_all(crowd: &mut Foeman, scene: &Scene) {
    scene.trips().enumerate().for_each(|(agent, (_, to))| crowd.send(agent, to));
}

/// Seconds for each tick of a run, with the orders in the first and what `act` does before each.
fn run(scene: &Scene, mut crowd: Foeman, act: impl Fn(usize, &mut Foeman)) -> Vec<f64> {
    let time = |tick| {
        let start = Instant::now();
        if tick == 0 {
            send_all(&mut crowd, scene);
        }
        act(tick, &mut crowd);
        crowd.tick();
        start.elapsed().as_secs_f64()
    };
    (0..ticks_in(scene)).map(time).collect()
}

fn plain_run(scene: &Scene) -> Vec<f64> {
    run(scene, Foeman::new(scene, Foeman::level(scene)), |_, _| {})
}

/// Plays the runs by turns, and gives the least time that each tick of each took.
fn by_turns<const N: usize>(runs: [&dyn Fn() -> Vec<f64>; N]) -> [Vec<f64>; N] {
    let mut least = runs.map(|run| run());
    for _ in 1..ROUNDS {
        for (run, least) in runs.iter().zip(&mut least) {
            least.iter_mut().zip(run()).for_each(|(least, time)| *least = least.min(time));
        }
    }
    least
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn sizes() {
    let scenes = [2000, 20_000].map(Scene::pillars);
    let times = on_this_thread(|| by_turns([&|| plain_run(&scenes[0]), &|| plain_run(&scenes[1])]));
    let [few, many] = [0, 1].map(|i| mean(&times[i]) * 1e6 / scenes[i].agents() as f64);
    println!("| An agent at 20,000 against 2,000 | {many:.2} ÷ {few:.2} µs = {:.2} |", many / few);
}

fn threads() {
    let scene = Scene::pillars(10_000);
    let on = |threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        pool.install(|| plain_run(&scene))
    };
    let [one, two] = by_turns([&|| on(1), &|| on(2)]).map(|times| mean(&times) * 1e3);
    println!(
        "| One thread against two, 10,000 agents | {one:.2} ÷ {two:.2} ms = {:.2} |",
        one / two
    );
}

fn spikes() {
    let scene = Scene::pillars(10_000);
    // Each is sent to the far goal of another, anywhere on the floor.
    let goals: Vec<_> = scene.trips().map(|(_, to)| to).collect();
    let orders = || {
        run(&scene, Foeman::new(&scene, Foeman::level(&scene)), |tick, crowd| {
            let goals = goals.iter().rev().filter(|_| tick == SETTLED);
            goals.enumerate().for_each(|(agent, &to)| crowd.send(agent, to));
        })
    };
    let door = || {
        let (crowd, door) = walled(&scene);
        run(&scene, crowd, |tick, crowd| {
            if tick == SETTLED {
                crowd.level.set_door(door, DoorState::Shut).expect("the door is there");
            }
        })
    };
    let names = ["10,000 new orders at once", "a door shutting on 10,000 agents"];
    for (name, mut times) in names.into_iter().zip(on_this_thread(|| by_turns([&orders, &door]))) {
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2] * 1e3, times[times.len() - 1] * 1e3);
        let ratio = slowest / median;
        println!(
            "| Slowest tick against the median, {name} | {slowest:.1} ÷ {median:.1} ms = {ratio:.1} |"
        );
    }
}

/// The floor with a fence across its middle. The fence has a gate 10 m wide every 20 m, and the door
/// fills the middle one.
fn walled(scene: &Scene) -> (Foeman, DoorId) {
    let (mut level, size) = (Foeman::level(scene), scene.size());
    let (x, fences) = ((size.x / 20.0).round() * 10.0, (size.y / 20.0) as u32);
    for fence in 0..fences {
        let at = dvec3(x, 0.0, 20.0 * f64::from(fence) + 5.0);
        level
            .add_obstacle(&Obstacle::block(at, dvec3(0.1, 3.0, 10.0)))
            .expect("the fence is valid");
    }
    let gate = dvec3(x, 0.0, 20.0 * f64::from(fences / 2) + 10.0);
    let door = Door::new([gate, gate + 10.0 * DVec3::Z], 3.0, DoorState::Open);
    let door = level.add_door(&door).expect("the door is valid");
    level.optimize();
    (Foeman::new(scene, level), door)
}

fn memory() {
    for agents in [1000, 10_000] {
        let scene = Scene::pillars(agents);
        let (mut level, mut crowd) = (Some(Foeman::level(&scene)), None);
        let settling = measure(|| {
            let crowd = crowd.insert(Foeman::new(&scene, level.take().expect("it is taken once")));
            send_all(crowd, &scene);
            on_this_thread(|| (0..SETTLED).for_each(|_| crowd.tick()));
        });
        let (mut crowd, ticks) = (crowd.expect("it was just made"), ticks_in(&scene) - SETTLED);
        let steady = measure(|| on_this_thread(|| (0..ticks).for_each(|_| crowd.tick())));
        let bytes = (settling.bytes_current + steady.bytes_current) / agents as i64;
        println!(
            "| Memory with {agents} agents | {bytes} bytes each; {} allocations in {ticks} steady ticks |",
            steady.count_total
        );
    }
}

fn horde() {
    let scene = Scene::pillars(100_000);
    let outcome = play(Contender::Foeman, &scene);
    println!(
        "| 100,000 agents | {:.0} ms a tick; {:.1} m gained; at worst {:.1}% overlap, {:.1}% in a wall \
         and {:.1}% of top speed |",
        outcome.micros * scene.agents() as f64 / 1e3,
        outcome.gained,
        outcome.worst_overlap * 100.0,
        outcome.worst_intrusion * 100.0,
        outcome.worst_speed * 100.0,
    );
}
