//! Two groups swap rooms through a corridor that is one body wide.

use foeman_benches::{Options, Scene, play};

fn main() {
    let contenders = Options::from_arguments().contenders;
    println!(
        "| Each side | Library | Arrived | Last arrival | Worst overlap | Worst in a wall \
         | µs an agent a tick |\n|--:|---|--:|--:|--:|--:|--:|"
    );
    for each_side in [1, 5, 20, 50] {
        let scene = Scene::door(each_side);
        for &contender in &contenders {
            let outcome = play(contender, &scene);
            let too_late = format!("not in {} s", scene.seconds);
            println!(
                "| {each_side} | {} | {} of {} | {} | {:.1}% | {:.1}% | {:.2} |",
                contender.name(),
                outcome.arrived,
                scene.agents(),
                outcome.finished.map_or(too_late, |seconds| format!("{seconds:.1} s")),
                outcome.worst_overlap * 100.0,
                outcome.worst_intrusion * 100.0,
                outcome.micros,
            );
        }
    }
}
