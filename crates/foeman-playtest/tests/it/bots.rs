//! Bots with a skill, and players that a personality plays.

use foeman_playtest::{Measure, Playtest, Scenario, Skill};

use crate::measures::TURRET;
use crate::run::{DUMMY, Run, play, scenario};

/// Walks up and swings for 10, with these further keys of its weapon.
fn brute(weapon: &str) -> String {
    format!(
        "stats.health = 1e6\nsenses.field_of_view = 360\nbehaviors.hack = {{ type = 'use_weapon', weapon = 'club' }}
        weapons.club = {{ damage = 10, cooldown = 1, {weapon} }}"
    )
}

fn mean(scenario: &Scenario, seeds: u64, measure: Measure) -> f64 {
    Playtest::new(seeds).play(scenario, || true).unwrap().measure(measure).mean
}

/// The damage taken in 30 s by a player with these keys.
fn damage(keys: &str, enemy: &str) -> f64 {
    let text = format!("seconds = 30\nagents = [{{ at = [4, 0] }}]\nplayers = [{{ {keys} }}]");
    mean(&scenario(&text, &[("enemy", enemy)]), 6, Measure::PlayerDamage)
}

#[test]
fn a_novice_takes_longer_to_react_than_an_expert() {
    let first_shot = |keys: &str| {
        let text = format!(
            "seconds = 3\nagents = [{{ at = [5, 0], from = 1 }}]\nplayers = [{{ weapon = {{}}, {keys} }}]"
        );
        mean(&scenario(&text, &[DUMMY]), 8, Measure::FirstContact) - 1.0
    };
    let [script, expert, novice] =
        ["bot = 'camp'", "skill = 'expert'", "skill = 0"].map(first_shot);
    assert!(
        script < 0.01 && (0.2..0.4).contains(&expert) && (0.55..0.85).contains(&novice),
        "{expert} {novice}"
    );
}

#[test]
fn the_more_skill_the_more_telegraphed_blows_and_shots_it_walks_out_of() {
    let cleave = brute("range = 2.5, hits = 'arc', cone = 90, windup = 1.2, track_until = 0.3");
    let bow = TURRET.1.replace("windup = 0.5", "windup = 0.5, projectile.speed = 8");
    for enemy in [cleave, bow] {
        let skills = ["", ", skill = 'novice'", ", skill = 'average'", ", skill = 'expert'"];
        let [none, novice, average, expert] =
            skills.map(|it| damage(&format!("bot = 'camp'{it}"), &enemy));
        assert!(
            none >= novice && novice > average && average > expert && expert < 0.35 * none,
            "{none} {novice} {average} {expert}"
        );
    }
}

#[test]
fn it_dashes_out_of_what_it_cannot_walk_out_of() {
    let nova = brute("range = 3, hits = 'around', windup = 0.7, track_until = 0.1")
        .replace("weapon = 'club'", "weapon = 'club', range = 1");
    let player = "bot = 'camp', skill = 1, speed = 1";
    let (walks, dashes) = (
        damage(player, &nova),
        damage(&format!("{player}, dodge = {{ distance = 4, cooldown = 1 }}"), &nova),
    );
    assert!(dashes < 0.5 * walks, "{walks} {dashes}");
    let jab = brute("windup = 0.6");
    let (stands, rolls) = (
        damage(player, &jab),
        damage(
            &format!("{player}, dodge = {{ distance = 0.1, cooldown = 1, invulnerable = true }}"),
            &jab,
        ),
    );
    assert!(rolls < 0.4 * stands, "{stands} {rolls}");
}

#[test]
fn it_blocks_what_it_cannot_avoid_and_enemies_see_that() {
    let enemy = brute("windup = 0.6")
        + "\non = [{ event = 'target_did', name = 'blocking', say = 'coward' }]";
    let text = "seconds = 30\nagents = [{ at = [4, 0] }]\nplayers = [{ bot = 'camp', skill = 1, block.share = 0.8 }]";
    let run = play(text, &[("brute", &enemy)]);
    let (blocked, hits) = (run.all("blocked").len(), run.all("hit"));
    assert!(
        blocked as f64 > 0.7 * hits.len() as f64 && !run.all("said").is_empty(),
        "{blocked} of {}",
        hits.len()
    );
    assert_eq!(hits.iter().filter(|it| it["damage"].as_f64().unwrap() < 2.01).count(), blocked);
}

#[test]
fn it_heals_as_often_as_it_can_and_does_not_shoot_meanwhile() {
    let text = "seconds = 30\nagents = [{ at = [9, 0] }]
        players = [{ bot = 'camp', skill = 1, stats.health = 100, heal = { amount = 30, uses = 2 }, weapon = { damage = 0, cooldown = 0.1 } }]";
    let run = play(text, &[TURRET]);
    assert_eq!((run.all("healed").len(), run.summary.agent_side.damage), (2, 160.0));
    for healed in run.ticks("healed") {
        assert!(run.ticks("fired").iter().all(|tick| !(healed - 29..healed).contains(tick)));
    }
}

#[test]
fn under_fire_from_two_sides_an_expert_puts_a_wall_between_it_and_one() {
    let text = "seconds = 20\nlevel.walls = [[[1, 2], [5, 2], [5, 2.4], [1, 2.4]]]
        agents = [{ at = [12, 0] }, { at = [0, 14] }]
        players = [{ bot = 'camp', skill = 1, weapon = { damage = 1, range = 13 } }]";
    let taken = |text: &str| mean(&scenario(text, &[TURRET]), 4, Measure::PlayerDamage);
    let (open, covered) = (taken(&text.replace("level.walls", "# ")), taken(text));
    assert!(covered < 0.65 * open, "{open} {covered}");
}

#[test]
fn an_expert_kills_the_dangerous_one_first_and_a_novice_the_nearest() {
    let first_to_die = |skill: &str| {
        let text = format!(
            "seconds = 12\nplayers = [{{ bot = 'camp', skill = '{skill}', weapon.damage = 40 }}]
            agents = [{{ personality = 'dummy', at = [3, 2] }}, {{ personality = 'turret', at = [8, 0] }}]"
        );
        play(&text, &[DUMMY, TURRET]).words("died", "agent")[0].to_owned()
    };
    assert_eq!(["novice", "expert"].map(first_to_die), ["a0", "a1"]);
}

#[test]
fn skill_decides_a_fight() {
    let orc = brute("range = 1.8, hits = 'arc', cone = 100, windup = 0.8, track_until = 0.3")
        .replace("1e6", "60");
    let text = "seconds = 40\nagents = [{ at = [14, 0], count = 5 }]
        players = [{ stats.health = 100, weapon = { damage = 12, range = 2.2, cooldown = 0.6 }, dodge = true, block = true }]";
    let scenario = scenario(text, &[("orc", &orc)]);
    let won = [0.0, 0.5, 1.0]
        .map(|it| mean(&scenario.clone().with_skill(Skill::new(it).unwrap()), 20, Measure::Won));
    assert!(won[0] < 0.3 && won[0] < won[1] && won[1] <= won[2] && won[2] > 0.8, "{won:?}");
}

const HERO: (&str, &str) = (
    "hero",
    "stats = { health = 70, potions = 1 }\nsenses = { sight = 40, field_of_view = 360 }
    weapons.sword = { damage = 52, windup = 0.2, cooldown = 0.3 }
    behaviors.slash = { type = 'use_weapon', weapon = 'sword' }
    behaviors.round = { type = 'patrol', score = 0.1 }
    on = [{ event = 'hurt', when = 'self.health < 35 and self.potions > 0', set = { health = 70, potions = 0 } }]",
);

#[test]
fn a_personality_plays_a_player_that_directors_and_enemies_take_for_one() {
    let text = "seconds = 30\nplayers = [{ personality = 'hero', route = [[0, 0], [12, 0]] }]
        [director]\nzone = [[8, -20], [40, -20], [40, 20], [8, 20]]\nspawn_points = [[20, 0]]
        waves = [{ spawn = { dummy = 2 } }]";
    let scenario = scenario(text, &[HERO, DUMMY]);
    let run = Run::of(&scenario);
    assert_eq!((run.words("hit", "weapon"), run.all("died").len()), (vec!["sword"; 4], 2));
    assert!(run.tracks["p0"].iter().any(|it| it.behavior.as_deref() == Some("slash")));
    assert_eq!(mean(&scenario, 3, Measure::Won), 1.0);
}

#[test]
fn its_reactions_change_the_players_stats_and_a_shut_door_stops_it() {
    let text = "seconds = 20\nlevel.floors = [[[-5, -2], [30, -2], [30, 2], [-5, 2]]]
        doors = [{ ends = [[6, -2], [6, 2]], height = 0.9 }]\ncues = [{ time = 0.1, do = 'door', door = 'door', state = 'locked' }]
        agents = [{ personality = 'turret', at = [12, 0] }]\nplayers = [{ personality = 'hero' }]";
    let run = play(text, &[HERO, TURRET]);
    assert!(run.tracks["p0"].iter().all(|it| it.at.x < 6.0));
    assert_eq!((run.summary.agent_side.damage, run.words("died", "agent")), (110.0, vec!["p0"]));
}

#[test]
fn a_players_personality_and_skill_are_checked() {
    for (keys, words) in [
        ("personality = 'heor'", "did you mean `hero`?"),
        ("personality = 'hero', skill = 1", "has no `skill`"),
        ("skill = 'exprt'", "did you mean `expert`?"),
        ("skill = 2", "from 0 to 1"),
    ] {
        let error = Scenario::from_texts("a.toml", &format!("players = [{{ {keys} }}]"), &[HERO])
            .err()
            .unwrap();
        assert!(error.to_string().contains(words) && error.line() == Some(1), "{error}");
    }
}
