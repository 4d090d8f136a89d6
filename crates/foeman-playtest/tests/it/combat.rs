use crate::run::{DUMMY, play};

/// Stays where it is and uses one weapon, which has these further keys.
fn gunner(weapon: &str) -> String {
    format!(
        "senses = {{ sight = 30, field_of_view = 360 }}
        movement = {{ forward = 0.001, sideways = 0.001, backward = 0.001 }}
        behaviors.shoot = {{ type = 'use_weapon', weapon = 'gun', range = 19, score = ['1'] }}
        [weapons.gun]\ndamage = 10\nrange = 20\nwindup = 0.1\ncooldown = 0.1\n{weapon}"
    )
}

#[test]
fn a_player_kills_the_nearest_agent_in_sight_first_and_armor_counts() {
    let text = "seconds = 5\nlevel.walls = [[[-1, -5], [-1, 5]]]
        agents = [{ at = [5, 0] }, { at = [3, 1] }, { at = [-2, 0] }, { at = [7, 0] }]
        players = [{ weapon = { damage = 51, range = 6, cooldown = 0.2 } }]";
    let run = play(text, &[DUMMY]);
    assert_eq!(run.ticks("fired"), [1, 7, 13, 19, 25, 31]);
    assert_eq!((run.words("died", "agent"), run.ticks("died")), (vec!["a1", "a0"], vec![13, 31]));
    assert_eq!(run.tracks["a1"].len(), 14, "its last pose is at the tick of the blow");
    assert_eq!(run.summary.player_side.damage, 6.0 * 49.0);
}

#[test]
fn accuracy_is_the_share_of_blows_that_land() {
    let text =
        "seconds = 120\nagents = [{}]\nplayers = [{ at = [9, 0], stats = { health = 1e9 } }]";
    let side = play(text, &[("gunner", &gunner("accuracy = 0.7"))]).summary.agent_side;
    let share = side.hits as f64 / side.attacks as f64;
    assert!(side.attacks > 300 && (0.63..0.77).contains(&share), "{side:?}");
}

#[test]
fn a_dead_player_stops_and_is_attacked_no_more() {
    let text = "seconds = 9\nagents = [{}]
        players = [{ route = [[9, 0], [9, 3]], stats = { health = 20, armor = 3 } }]";
    let run = play(text, &[("gunner", &gunner("accuracy = 1"))]);
    assert_eq!((run.all("attack").len(), run.words("died", "agent")), (3, vec!["p0"]));
    assert_eq!(run.tracks["p0"].len() as u64, run.ticks("died")[0] + 1);
}

#[test]
fn armor_never_heals_and_a_player_without_health_never_dies() {
    let text = "seconds = 3\nagents = [{}]\nplayers = [{ at = [9, 0], stats = { armor = ARMOR } }]";
    for (armor, damage) in [("99", 0.0), ("0", 10.0)] {
        let run = play(&text.replace("ARMOR", armor), &[("gunner", &gunner("accuracy = 1"))]);
        assert!(run.all("hit").len() > 3 && run.all("died").is_empty());
        assert!(run.all("hit").iter().all(|hit| hit["damage"] == damage));
    }
}

#[test]
fn a_shot_takes_its_time_and_can_be_dodged() {
    let cast = gunner("accuracy = 1\nammo = 1\nprojectile = { speed = 5 }");
    let text = "seconds = 6\nagents = [{}]\n[[players]]\nat = [10, 0]\nstats = { health = 99 }\n";
    let still = play(text, &[("gunner", &cast)]);
    let flight = still.ticks("hit")[0] - still.ticks("attack")[0];
    assert!((52..=61).contains(&flight), "{flight} ticks");

    let dodging = play(&format!("{text}wait = 1.5\nroute = [[10, 9]]"), &[("gunner", &cast)]);
    assert_eq!((dodging.all("hit").len(), dodging.all("missed").len()), (0, 1));
}

#[test]
fn a_blast_strikes_all_within_it_but_those_behind_a_wall() {
    let text = "seconds = 3\nlevel.walls = [[[-1, -5], [-1, 5]]]
        agents = [{ at = [1, 0] }, { at = [0, 4.3] }, { at = [4.5, 0] }, { at = [-2, 0] }]
        cues = [{ time = 1, do = 'grenade', at = [0, 0], radius = 4, fuse = 0.5 }]";
    let run = play(text, &[DUMMY]);
    assert_eq!((run.ticks("blast"), run.words("hit", "target")), (vec![45], vec!["a0", "a1"]));
}

#[test]
fn teams_at_war_fight_each_other() {
    let text = "seconds = 3\nagents = [{ team = 'red' }, { team = 'blue', at = [9, 0] }]\n";
    let cast = [("gunner", &*gunner(""))];
    let teams = "teams = [{ name = 'red', RELATION = ['blue'] }]";
    let war = play(&(text.to_owned() + &teams.replace("RELATION", "hostile")), &cast);
    assert!(["a0", "a1"].iter().all(|name| war.words("attack", "agent").contains(name)));
    let peace = play(&(text.to_owned() + &teams.replace("RELATION", "friendly")), &cast);
    assert!(peace.all("attack").is_empty());
}
