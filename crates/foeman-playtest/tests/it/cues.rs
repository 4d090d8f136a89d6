use foeman::DVec3;

use crate::run::{DUMMY, play};

const LISTENER: (&str, &str) = (
    "listener",
    "senses.sight = 0.1
    behaviors.look = { type = 'investigate', score = ['1'] }
    behaviors.stand = { type = 'idle', score = ['0.1'] }",
);

#[test]
fn cues_fall_at_their_time_in_whatever_order_they_are_written() {
    let text = "seconds = 9\nagents = [{ goal = [50, 0] }, { at = [0, 9], from = 0.1 }]
        cues = [
            { time = 8, do = 'kill', agent = 'a1' },
            { time = 1, do = 'order', agent = 'a0', goal = [0, 3] },
            { time = 2, do = 'teleport', agent = 'a1', to = [20, 20] },
        ]";
    let run = play(text, &[DUMMY]);
    assert_eq!((run.ticks("spawned"), run.ticks("died")), (vec![0, 3], vec![240]));
    assert_eq!(run.words("order_ended", "outcome"), ["cancelled", "arrived"]);
    assert_eq!(run.tracks["a1"][60 - 3].at, DVec3::new(20.0, 0.0, 20.0));
    assert!(run.tracks["a0"][45].goal.is_some() && run.last("a0").goal.is_none());
}

#[test]
fn a_cue_with_a_zone_waits_for_a_player_and_falls_once() {
    let text = "seconds = 20\nagents = [{ name = 'guard', at = [0, 20], count = 2 }]
        players = [{ route = [[0, 0], [9, 0]] }]
        cues = [{ do = 'hurt', agent = 'guard', zone = [[6.05, -1], [8, -1], [8, 1], [6.05, 1]] }]";
    let run = play(text, &[DUMMY]);
    assert_eq!(
        (run.ticks("hit"), run.words("hit", "target")),
        (vec![61; 2], vec!["guard0", "guard1"])
    );
}

#[test]
fn facts_and_stats_reach_the_formulas() {
    let mind = "stats.rage = 0
        behaviors.sleep = { type = 'idle', score = ['0.3 * fact.night'] }
        behaviors.watch = { type = 'idle', score = ['0.1'] }
        behaviors.fume = { type = 'idle', score = ['self.rage'] }";
    let text = "seconds = 9\nfacts.night = 1\nagents = [{}]
        cues = [
            { time = 3, do = 'fact', fact = 'night', value = 0 },
            { time = 6, do = 'stat', agent = 'a0', stat = 'rage' },
        ]";
    assert_eq!(
        play(text, &[("orc", mind)]).words("behavior_started", "behavior"),
        ["sleep", "watch", "fume"]
    );
}

#[test]
fn a_noise_draws_those_who_hear_it() {
    let text = "seconds = 6\nagents = [{ at = [8, 0] }, { at = [-12, 0] }]\n";
    for source in [
        "cues = [{ time = 1, do = 'noise', at = [0, 0], radius = 10 }]",
        "players = [{ route = [[0, 0], [0, 1]], footsteps = 10 }]",
    ] {
        let run = play(&format!("{text}{source}"), &[LISTENER]);
        assert!(run.tracks["a0"].iter().any(|pose| pose.at.x < 4.0), "{source}");
        assert_eq!(run.last("a1").at.x, -12.0, "{source}");
    }
}

#[test]
fn a_knock_back_throws_an_agent_and_a_cancelled_order_stops_it() {
    let text = "seconds = 3\nagents = [{}, { at = [0, 20], goal = [50, 20] }]
        cues = [
            { time = 1, do = 'knock_back', agent = 'a0', velocity = [0, -6] },
            { time = 1, do = 'cancel', agent = 'a1' },
        ]";
    let run = play(text, &[DUMMY]);
    assert!(run.tracks["a0"][45].at.z < -0.5 && run.last("a1").at.x < 5.0);
    assert_eq!(run.words("order_ended", "outcome"), ["cancelled"]);
}

#[test]
fn a_sleeper_is_out_of_the_run_until_it_is_woken_and_the_dead_are_revived() {
    let text = "seconds = 6\nagents = [{ at = [3, 4] }]
        cues = [
            { time = 1, do = 'sleep', agent = 'a0' },
            { time = 2, do = 'wake', agent = 'a0' },
            { time = 3, do = 'kill', agent = 'a0' },
            { time = 4, do = 'revive', agent = 'a0' },
        ]";
    let run = play(text, &[DUMMY]);
    assert_eq!(["slept", "woke", "revived"].map(|it| run.ticks(it)), [[30], [60], [120]]);
    assert_eq!((run.tracks["a0"].len(), run.last("a0").at), (121, DVec3::new(3.0, 0.0, 4.0)));
}
