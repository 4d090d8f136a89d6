use foeman::DVec3;
use foeman_playtest::{Scenario, Stage, Survey};

use crate::run::{Run, example, play};

/// Two rooms with a doorway at x = 10, between z = 4 and 6.
const ROOMS: &str = "seconds = 14
    level.floors = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
    level.walls = [[[9.5, -1], [10.5, -1], [10.5, 4], [9.5, 4]], [[9.5, 6], [10.5, 6], [10.5, 11], [9.5, 11]]]\n";

fn first_tick_past(run: &Run, agent: &str, x: f64) -> Option<usize> {
    run.tracks[agent].iter().position(|pose| pose.at.x > x)
}

#[test]
fn a_locked_door_admits_its_keys_and_all_once_a_cue_opens_it() {
    let text = "doors = [{ ends = [[10, 4], [10, 6]], keys = ['brass'] }]
        agents = [{ personality = 'warden', at = [5, 5], goal = [15, 7] }, { personality = 'guest', at = [2, 5] }]
        cues = [
            { time = 1, do = 'order', agent = 'a1', goal = [15, 3] },
            { time = 8, do = 'door' },
            { time = 8, do = 'order', agent = 'a1', goal = [15, 3] },
        ]";
    let run =
        play(&format!("{ROOMS}{text}"), &[("warden", "access.keys = ['brass']"), ("guest", "")]);
    assert!(first_tick_past(&run, "a0", 10.0).unwrap() < 90);
    assert!(first_tick_past(&run, "a1", 10.0).unwrap() > 240);
    assert_eq!(run.words("order_ended", "outcome"), ["arrived", "partial", "arrived"]);
}

#[test]
fn an_obstacle_blocks_only_between_its_times() {
    let text = "obstacles = [{ at = [10, 5], radius = 1, from = 3, until = 8 }]
        agents = [
            { at = [7, 5], goal = [15, 8] },
            { at = [7, 5], goal = [15, 5], from = 4 },
            { at = [4, 5], goal = [15, 2], from = 8 },
        ]";
    let run = play(&format!("{ROOMS}{text}"), &[]);
    assert_eq!(run.words("order_ended", "outcome"), ["arrived", "partial", "arrived"]);
}

#[test]
fn only_those_who_mind_an_area_go_round_it() {
    let text =
        "seconds = 9\nareas = [{ kind = 'mud', outline = [[4, -2], [8, -2], [8, 2], [4, 2]] }]
        agents = [{ goal = [12, 0] }]";
    let swerve = |mind| {
        let run = play(text, &[("walker", mind)]);
        run.tracks["a0"].iter().map(|pose| pose.at.z.abs()).fold(0.0, f64::max)
    };
    assert!(swerve("") < 0.01 && swerve("access.costs.mud = 10") > 1.9);
}

#[test]
fn a_jump_rises_and_takes_its_seconds() {
    let text = "seconds = 8\nlevel.floors = [[[0, 0], [5, 0], [5, 4], [0, 4]], [[9, 0], [14, 0], [14, 4], [9, 4]]]
        links = [{ ends = [[4.5, 2], [9.5, 2]], seconds = 2 }]\nagents = [{ at = [1, 2], goal = [13, 2] }]";
    let run = play(text, &[]);
    let (start, end) = (run.ticks("link_started"), run.ticks("link_ended"));
    assert_eq!((start.len(), end[0] - start[0]), (1, 60));
    let top = run.tracks["a0"][start[0] as usize + 30].at;
    assert!(top.distance(DVec3::new(7.0, 1.0, 2.0)) < 0.3, "{top}");
    assert_eq!(run.words("order_ended", "outcome"), ["arrived"]);
}

#[test]
fn the_objects_of_a_map_place_agents_a_patrol_a_door_and_a_trigger() {
    let run = Run::of(&Scenario::load(example("guardhouse/guardhouse.toml")).unwrap());
    let starts = ["sleeper0", "sleeper1", "sleeper2", "watch"].map(|name| run.tracks[name][0].at);
    assert_eq!(
        starts.map(|at| [at.x, at.z]),
        [[80.0, 80.0], [80.0, 208.0], [176.0, 80.0], [672.0, 64.0]]
    );
    assert!(run.words("behavior_started", "behavior").contains(&"patrol"));

    let enters = run.tracks["intruder"].iter().position(|pose| pose.at.z < 352.0).unwrap();
    assert!(first_tick_past(&run, "sleeper2", 288.0).unwrap() > enters);
}

#[test]
fn a_crowd_climbs_the_tower_through_its_door_and_over_its_gap() {
    let run = Run::of(&Scenario::load(example("tower.toml")).unwrap());
    assert_eq!((run.summary.orders["arrived"], run.all("link_ended").len()), (12, 12));
    assert!(run.tracks.values().all(|track| (track.last().unwrap().at.y - 7.0).abs() < 0.1));
}

#[test]
fn a_survey_shows_a_gap_that_a_larger_body_finds_shut() {
    let mut stage = Stage::from_scenario(&example("door.toml")).unwrap();
    let body = |radius| {
        let mut body = foeman::crowd::BodyDef::default();
        body.radius = radius;
        body
    };
    let small = Survey::of(&mut stage, &body(0.4)).unwrap().to_json();
    assert_eq!(small["islands"].as_array().unwrap().len(), 1);
    assert!((small["passages"][0]["width"].as_f64().unwrap() - 1.2).abs() < 0.07, "{small}");

    let large = Survey::of(&mut stage, &body(0.7)).unwrap().to_string();
    assert!(
        large.contains("in 2 islands") && large.contains("oooo") && large.contains("...."),
        "{large}"
    );
}
