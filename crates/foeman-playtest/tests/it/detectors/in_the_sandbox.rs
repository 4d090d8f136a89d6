use foeman_playtest::Playtest;

use crate::run::{play, scenario};

/// The kinds found, each once.
fn kinds(text: &str, mind: &str) -> Vec<&'static str> {
    let scenario = scenario(text, &[("orc", mind)]);
    let report = Playtest::new(2).play(&scenario, || true).unwrap();
    let mut kinds: Vec<_> = report.findings().map(|(_, finding)| finding.kind.name()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

const CLEAN: [&str; 0] = [];

#[test]
fn one_blast_puts_a_crowd_in_lockstep_only_if_its_clip_does_not_vary() {
    let text = "seconds = 3\nagents = [{ count = 9 }]
        cues = [{ do = 'grenade', at = [0.8, 0.8], radius = 9, fuse = 1, stagger = 1 }]";
    assert_eq!(
        kinds(text, "hurt.animations = ['reel']\nclips.reel.rate_variability = 0"),
        ["lockstep"]
    );
    assert_eq!(kinds(text, "hurt.animations = ['reel']"), CLEAN);
}

#[test]
fn a_mind_with_its_brakes_off_flip_flops() {
    let mind = "think.every = 0.1
        behaviors.tick = { interrupt_after = HOLD, score = 'time % 0.6 < 0.3' }
        behaviors.tock = { interrupt_after = HOLD, score = 'time % 0.6 >= 0.3' }";
    let text = "seconds = 9\nagents = [{}]";
    assert_eq!(kinds(text, &mind.replace("HOLD", "0")), ["flip_flop"]);
    assert_eq!(kinds(text, &mind.replace("HOLD", "2")), CLEAN);
}

#[test]
fn being_puzzled_is_a_finding_only_before_a_known_target() {
    let mind = "behaviors.never.score = 'time < 0'\nsenses.field_of_view = 360";
    assert_eq!(
        kinds("seconds = 9\nagents = [{}]\nplayers = [{ at = [5, 0] }]", mind),
        ["doing_nothing"]
    );
    assert_eq!(kinds("seconds = 9\nagents = [{}]\nplayers = [{ at = [50, 0] }]", mind), CLEAN);
}

#[test]
fn being_puzzled_after_a_target_has_gone_is_a_finding_unless_it_has_looked_in_vain() {
    let text = "seconds = 16\nagents = [{}]\nplayers = [{ at = [5, 0], route = [[90, 0]], wait = 1, speed = 900 }]";
    let mind =
        "senses = { sight = 9, memory = 60 }\nbehaviors.hunt = { type = 'chase', score = 'WHEN' }";
    let (looks, stays) = (mind.replace("WHEN", "1"), mind.replace("WHEN", "target.visible"));
    let run = play(text, &[("orc", &looks)]);
    assert!(run.summary.behaviors["(puzzled)"] > 8.0 && run.all("forgot").is_empty());
    assert_eq!(kinds(text, &looks), CLEAN);
    assert_eq!(kinds(text, &stays), ["doing_nothing"]);
}

#[test]
fn an_agent_far_from_any_floor_is_doing_nothing() {
    let text = "seconds = 9\nlevel.floors = [[[0, 0], [9, 0], [9, 9], [0, 9]]]\nagents = [{ at = [60, 60] }]";
    assert_eq!(kinds(text, ""), ["doing_nothing"]);
}

#[test]
fn a_target_that_always_leaves_during_the_wind_up_gives_refused_attacks() {
    let mind = "senses.field_of_view = 360\nmovement.forward = 0.01
        weapons.maul = { range = 3, windup = WINDUP, cooldown = 0.1, cone = 360 }
        behaviors.smash = { type = 'use_weapon', retry_after = 0 }\nbehaviors.wait.score = 0.1";
    let text =
        "seconds = 40\nagents = [{}]\nplayers = [{ route = [[1.2, 0], [7.2, 0]], speed = 4 }]";
    assert_eq!(kinds(text, &mind.replace("WINDUP", "1.5")), ["refused_attacks"]);
    assert_eq!(kinds(text, &mind.replace("WINDUP", "0.1")), CLEAN);
}

#[test]
fn an_order_that_cannot_settle_wastes_searches_and_one_that_is_only_repeated_does_not() {
    let text = |every: f64, goals: u32| {
        let cue = |n: u32| {
            let (time, x) = (every * f64::from(n), 45 + 8 * (n % goals));
            format!("{{ time = {time}, do = 'order', agent = 'a0', goal = [{x}, 0] }},")
        };
        let level = "level.walls = [[[40, -9], [41, -9], [41, 9], [40, 9]]]";
        format!(
            "seconds = 9\n{level}\nagents = [{{}}]\ncues = [{}]",
            (0..270).map(cue).collect::<String>()
        )
    };
    assert_eq!(kinds(&text(0.034, 12), ""), ["wasted_search"]);
    assert_eq!(kinds(&text(0.034, 1), ""), CLEAN);
    assert_eq!(kinds(&text(1.0, 12), ""), CLEAN);
}

#[test]
fn being_staggered_again_and_again_is_no_change_of_mind() {
    let cue =
        |n| format!("{{ time = {n}, do = 'hurt', agent = 'a0', damage = 1, stagger = 0.3 }},");
    let text =
        format!("seconds = 9\nagents = [{{}}]\ncues = [{}]", (1..9).map(cue).collect::<String>());
    let watched =
        format!("players = [{{ at = [5, 0], weapon = {{ damage = 1, stagger = 0.3 }} }}]\n{text}");
    assert_eq!(kinds(&text, "behaviors.rest.type = 'idle'"), CLEAN);
    assert_eq!(kinds(&watched, "behaviors.watch.score = 'target.visible'"), CLEAN);
}

#[test]
fn an_agent_that_cannot_move_aside_deadlocks_a_corridor() {
    let text = "seconds = 40\nlevel.floors = [[[0, 0], [20, 0], [20, 1.2], [0, 1.2]]]
        agents = [{ personality = 'orc', at = [1, 0.6], goal = [19, 0.6] }, { personality = 'statue', at = [9, 0.6] }]";
    let scenario = scenario(text, &[("orc", ""), ("statue", "movement.forward = 0")]);
    let report = Playtest::new(1).play(&scenario, || true).unwrap();
    let kinds: Vec<_> = report.findings().map(|(_, finding)| finding.kind.name()).collect();
    assert_eq!(kinds, ["deadlock"], "{report}");
}
