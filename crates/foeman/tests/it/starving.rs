//! Nobody is starved of turns: each personality's share of the tokens, and lanes through a crowd.

use foeman::*;

use crate::kit::{Play, at};
use crate::room::ruled;

const SECONDS: f64 = 45.0;
const MINION: &str = "weapons.sword.range = 1.6\nbehaviors.slash.type = 'use_weapon'";
const BOSS: &str = "body = { radius = 1, height = 3 }\nweapons.maul = { range = 2.8, windup = 1 }\n\
                    behaviors.smash.type = 'use_weapon'";
const ARCHER: &str =
    "weapons.bow = { range = 14, projectile.speed = 18 }\nbehaviors.shoot.type = 'use_weapon'";

/// A player at the origin, with minions between it and those who are to be counted.
struct Siege {
    play: Play,
    hero: AgentId,
    stars: Vec<AgentId>,
}

impl Siege {
    fn new(walls: &[[f64; 4]], (star, stars): (&str, usize), director: &str, seed: u64) -> Self {
        let mut play = Play::seeded(walls, &[("star", star), ("minion", MINION)], seed);
        if !director.is_empty() {
            play.direct(director);
        }
        let hero = play.player(0.0, 0.0);
        let stars =
            (0..stars).map(|nth| play.spawn("star", 22.0 + 3.0 * nth as f64, 0.0)).collect();
        Self { play, hero, stars }
    }

    fn with_ring(mut self, minions: u32) -> Self {
        for nth in 0..minions {
            let angle = std::f64::consts::TAU * f64::from(nth) / f64::from(minions);
            let radius = 7.0 + f64::from(nth % 2);
            self.play.spawn("minion", radius * libm::cos(angle), radius * libm::sin(angle));
        }
        self
    }

    /// Each star strikes every 9 s on average, and the minions every 4 s between them.
    #[track_caller]
    fn assert_all_get_turns(&self, scene: &str) {
        let attacks = self.play.attacks();
        let blows = |id: &AgentId| attacks.iter().filter(|blow| blow.agent == *id).count();
        let stars: Vec<usize> = self.stars.iter().map(blows).collect();
        let minions = attacks.len() - stars.iter().sum::<usize>();
        assert!(stars.iter().all(|&it| it >= 5) && minions >= 11, "{stars:?}, {minions}: {scene}");
    }

    fn most_tokens_held(&self) -> i32 {
        let changes = self.play.ruled(|act| match act {
            Act::TokenGranted { .. } => Some(1),
            Act::TokenReturned { .. } => Some(-1),
            _ => None,
        });
        changes.iter().fold((0, 0), |(held, most), it| (held + it.1, most.max(held + it.1))).1
    }
}

#[test]
fn a_boss_a_lone_champion_and_archers_get_their_turns_within_the_limit() {
    let champion = format!("tags = 'boss'\n{MINION}");
    for (stars, minions) in
        [((BOSS, 1), 16), ((BOSS, 1), 30), ((&champion, 1), 16), ((ARCHER, 2), 12)]
    {
        for tokens in 1..=3 {
            let director = format!("attack_tokens = {tokens}");
            let mut siege = Siege::new(&[], stars, &director, tokens as u64).with_ring(minions);
            siege.play.run(SECONDS);
            siege.assert_all_get_turns(&format!("{stars:?} among {minions}, {director}"));
            assert_eq!(siege.most_tokens_held(), tokens);
        }
    }
}

#[test]
fn with_no_director_a_boss_and_archers_get_through_a_packed_crowd() {
    let stubby = BOSS.replace("2.8", "1.7");
    for stars in [(BOSS, 1), (BOSS, 2), (&stubby, 1), (ARCHER, 2)] {
        for (seed, minions) in [(1, 10), (2, 16), (3, 24)] {
            let mut siege = Siege::new(&[], stars, "", seed).with_ring(minions);
            siege.play.run(SECONDS);
            siege.assert_all_get_turns(&format!("{stars:?} among {minions}"));
        }
    }
}

#[test]
fn the_unluckier_of_two_bosses_in_a_packed_crowd_strikes_every_six_seconds_on_average() {
    let fewer_blows = |seed| {
        let mut siege = Siege::new(&[], (BOSS, 2), "", seed).with_ring(24);
        siege.play.run(SECONDS);
        let blows = |&id| siege.play.attacks().iter().filter(|blow| blow.agent == id).count();
        siege.stars.iter().map(blows).min().unwrap()
    };
    let blows: Vec<usize> = (1..=16).map(fewer_blows).collect();
    assert!(blows.iter().sum::<usize>() >= 120, "{blows:?}");
}

#[test]
fn a_boss_gets_its_turns_at_a_player_who_walks() {
    for seed in 1..=3 {
        let mut siege = Siege::new(&[], (BOSS, 1), "attack_tokens = 1", seed).with_ring(16);
        siege.play.run_with(SECONDS, |play| {
            let angle = play.world.time() / 6.0;
            play.walk(siege.hero, 1.5 * libm::cos(angle), 1.5 * libm::sin(angle));
        });
        siege.assert_all_get_turns(&format!("seed {seed}"));
    }
}

#[test]
fn in_a_corridor_minions_stand_along_the_walls_or_go_past_the_player() {
    for (seed, half) in [(1, 1.5), (2, 1.5), (4, 1.5), (4, 1.6), (2, 2.0), (3, 3.0)] {
        let walls = [[-40.0, half, 40.0, 9.0], [-40.0, -9.0, 40.0, -half]];
        for stars in [(BOSS, 1), (ARCHER, 1)] {
            let mut siege = Siege::new(&walls, stars, "attack_tokens = 1", seed);
            for nth in 0..8 {
                siege.play.spawn("minion", 4.0 + f64::from(nth), 0.0);
            }
            siege.play.run(SECONDS);
            siege.assert_all_get_turns(&format!("{stars:?}, {half} to each wall"));
        }
    }
}

#[test]
fn in_a_corner_the_minions_beside_a_lane_all_get_turns() {
    let walls = [[-9.0, -9.0, -1.0, 40.0], [-9.0, -9.0, 40.0, -1.2]];
    let mut siege = Siege::new(&walls, (BOSS, 1), "attack_tokens = 1", 1);
    siege.play.world.teleport(siege.stars[0], at(14.0, 14.0)).unwrap();
    let minions = siege.play.block("minion", 8, 6.0, 4.0);
    siege.play.run(2.0 * SECONDS);
    siege.assert_all_get_turns("in a corner");
    assert!(minions.iter().all(|id| siege.play.attacks().iter().any(|blow| blow.agent == *id)));
}

#[test]
fn those_who_wait_for_tokens_stand_back_for_a_grenade() {
    let grenadier = "weapons.grenade = { range = 16, area = 3.5, projectile = { speed = 6, gravity = 10 } }\n\
                     behaviors.lob.type = 'use_weapon'";
    let mut siege = Siege::new(&[], (grenadier, 1), "attack_tokens = 1", 1).with_ring(12);
    siege.play.run(2.0 * SECONDS);
    siege.assert_all_get_turns("with a grenadier");
}

#[test]
fn equals_open_no_lane_for_each_other() {
    let mut siege = Siege::new(&[], (MINION, 8), "", 1).with_ring(8);
    siege.play.run(20.0);
    assert!(siege.play.attacks().len() > 20);
    assert!(ruled!(siege.play, Act::LaneOpened { .. }).is_empty());
}

#[test]
fn making_way_is_told_by_why_is_saved_and_ends_with_the_boss() {
    let Siege { mut play, stars, .. } = Siege::new(&[], (BOSS, 1), "", 1).with_ring(16);
    let making_way = |play: &Play| {
        play.world.agents().find(|&id| play.world.duty(id).makes_way_for == Some(stars[0]))
    };
    play.until(15.0, |play| making_way(play).is_some());
    assert_eq!(ruled!(play, Act::LaneOpened { agent, .. } => *agent)[0].1, stars[0]);
    let said = play.world.why(making_way(&play).unwrap()).unwrap().to_string();
    assert!(said.contains("It was keeping out of the way of"), "{said}");

    let (mut copy, loaded) =
        World::from_save(&play.world.save(), play.world.cast().clone()).unwrap();
    play.run_with(3.0, |play| copy.step(play.tick).unwrap());
    assert!(loaded.is_exact && copy.poses().eq(play.world.poses()));

    play.world.kill(stars[0]).unwrap();
    play.run(0.2);
    assert_eq!(making_way(&play), None);
}
