use crate::run::scenario;

const SWORD: &str = "weapons.sword.range = 1.5\nbehaviors.rest.score = 0.001\n";

fn kinds(text: &str, mind: &str) -> Vec<&'static str> {
    scenario(text, &[("orc", mind)]).lints().iter().map(|lint| lint.kind).collect()
}

/// Whether `b` is said never to win against `a`.
fn never_wins(a: &str, b: &str) -> bool {
    let mind = format!(
        "weapons.sword = {{}}\nweapons.bow = {{ range = 9, ammo = 3 }}\nbehaviors.a = {{ {a} }}\nbehaviors.b = {{ {b} }}"
    );
    let lints = scenario("", &[("orc", &mind)]).lints();
    lints.iter().any(|lint| lint.kind == "never_wins" && lint.warning.message().starts_with("`b`"))
}

#[test]
fn a_behavior_that_is_always_outscored_never_wins() {
    for (a, b) in [
        ("score = 0.9", "score = 0.5"),
        ("score = 0.9", "score = ['0.3 * target.visible', 'self.health / 7']"),
        ("score = 'max(0.6, 1 - target.distance / 9)'", "score = 'min(0.3, target.distance)'"),
        ("score = 0.01, rank = 1", "score = 1"),
        ("score = ['ramp(time, 0, 9)']", "score = ['ramp(time, 0, 9)', 0.5]"),
        ("score = 0.1", "score = 'target.distance < 0'"),
        ("score = 0.1", "type = 'use_weapon', weapon = 'sword', score = 'weapon.damage - 1'"),
        (
            "type = 'use_weapon', weapon = 'sword'",
            "type = 'use_weapon', weapon = 'sword', score = 0.2",
        ),
    ] {
        assert!(never_wins(a, b), "{a} / {b}");
    }
}

#[test]
fn one_that_wins_by_luck_or_when_the_other_cannot_is_let_be() {
    for (a, b) in [
        ("score = 0.6", "score = 0.5"),
        ("score = 0.9", "score = 0.5, weight = 2"),
        ("score = 0.9", "score = 0.1, rank = 1"),
        ("score = 0.9, cooldown = 2, seconds = 1", "score = 0.1"),
        ("score = '1 - target.distance / 20'", "score = 'target.visible * 0.01'"),
        ("score = 'max(0.9, target.visible)'", "score = 0.1"),
        ("score = 'self.health / self.health'", "score = 0.1"),
        (
            "type = 'use_weapon', weapon = 'bow'",
            "type = 'use_weapon', weapon = 'sword', score = 0.2",
        ),
        (
            "type = 'use_weapon', weapon = 'sword'",
            "type = 'use_weapon', weapon = 'bow', score = 0.2",
        ),
        ("type = 'patrol'", "score = 0.1"),
    ] {
        assert!(!never_wins(a, b), "{a} / {b}");
    }
}

#[test]
fn each_slip_in_a_personality_has_its_lint_and_its_mended_form_has_none() {
    let factors = |count| format!("behaviors.x.score = [{}]", "'time / 9',".repeat(count));
    let terms = |count| format!("behaviors.x.score = 'time{}'", " + self.speed".repeat(count));
    let slash = |range| format!("{SWORD}behaviors.x = {{ type = 'use_weapon', range = {range} }}");
    for (kind, slip, mended) in [
        ("out_of_reach", slash(4.0), slash(1.4)),
        ("out_of_reach", "weapons.fist.range = 0.7".into(), "weapons.fist.range = 0.9".into()),
        ("fine_arrival", "movement.arrival = 0.001".into(), "movement.arrival = 0.01".into()),
        ("fine_arrival", "gait.stride_limit = 0".into(), "gait.stride_limit = 0.1".into()),
        (
            "needs_a_target",
            "behaviors.x.type = 'chase'".into(),
            format!("{SWORD}behaviors.x.type = 'chase'"),
        ),
        ("intricate_score", factors(8), factors(7)),
        ("intricate_score", terms(17), terms(16)),
    ] {
        assert_eq!(kinds("players = [{}]", &slip), [kind], "{slip}");
        assert!(kinds("players = [{}]", &mended).is_empty(), "{mended}");
    }
}

#[test]
fn an_inherited_lint_points_at_the_parent_once() {
    let cast = [("orc", "\nmovement.arrival = 0"), ("captain", "extends = 'orc'")];
    let lints = scenario("", &cast).lints();
    let places: Vec<_> =
        lints.iter().map(|lint| (lint.warning.file(), lint.warning.line())).collect();
    assert_eq!(places, [(Some("orc.toml"), Some(2))]);
}

#[test]
fn an_agent_in_a_wall_or_sealed_off_is_pointed_out() {
    let rooms = |wall: &str, rest: &str| {
        let text = format!(
            "level.floors = [[[0, 0], [20, 0], [20, 9], [0, 9]]]\nplayers = [{{ at = [18, 4] }}]
            level.walls = [{{ outline = [[8, -1], [12, -1], [12, 10], [8, 10]]{wall} }}]\n{rest}"
        );
        kinds(&text, "behaviors.rest.type = 'idle'")
    };
    assert_eq!(rooms("", "agents = [{ at = [10, 4] }]"), ["unreachable_spawn"]);
    assert_eq!(rooms("", "agents = [{ at = [3, 4], count = 4 }]"), ["unreachable_spawn"]);
    assert_eq!(rooms("", "agents = [{ at = [14, 4], goal = [2, 4] }]"), ["unreachable_goal"]);
    assert!(
        rooms(", height = 1", "agents = [{ at = [3, 4] }]").is_empty(),
        "it can shoot over the wall"
    );
    assert!(
        rooms("", "agents = [{ at = [3, 4] }]\nlinks = [{ ends = [[7, 4], [13, 4]] }]").is_empty()
    );
}

#[test]
fn a_route_that_closes_through_a_wall_is_pointed_out_and_one_through_a_door_is_not() {
    let route = "players = [{ route = [[0, 0], [0, 9], [9, 9], [9, 0]] }]";
    assert_eq!(
        kinds(&format!("{route}\nlevel.walls = [[[4, -2], [4, 2]]]"), ""),
        ["through_a_wall"]
    );
    let door = "doors = [{ ends = [[4, -2], [4, 2]], state = 'shut' }]";
    assert!(kinds(&format!("{route}\n{door}"), "").is_empty());
}
