//! An enemy never keeps up what gets it nowhere.

use foeman::nav::{Obstacle, Pillar, Wall};
use foeman::*;

use crate::kit::*;

const SWORD: &str = "weapons.sword = { damage = 8, range = 2 }\n\
    behaviors.slash = { type = 'use_weapon', weapon = 'sword', score = 0.6 }\n";
const BOW: &str = "weapons.bow = { damage = 6, range = 14, projectile.speed = 18 }\n\
    behaviors.shoot = { type = 'use_weapon', weapon = 'bow', score = 0.9 }\n";
const LIFE: &str = "behaviors.search = { type = 'search', score = 0.3 }\n\
    behaviors.stroll = { type = 'wander', radius = 4, score = 0.05 }\n";

fn floor() -> Plan {
    Plan::new([rectangle([-50.0, -50.0, 50.0, 50.0])])
}

fn duel(level: Level, foe: &str, gap: f64, seed: u64) -> (Play, AgentId, AgentId) {
    let mut play = Play::untuned(level, &[("foe", foe)], seed);
    let (foe, hero) = (play.spawn("foe", -gap, 0.0), play.player(0.0, 0.0));
    (play, foe, hero)
}

fn flight_is_open(level: &Level, blow: &Attack) -> bool {
    let point = |share: f64| match blow.shot {
        Some(shot) => blow.from + shot.offset(share * shot.seconds),
        None => blow.from.lerp(blow.aim, share),
    };
    (0..50).map(f64::from).all(|n| level.ray(point(n / 50.0), point((n + 1.0) / 50.0)).is_none())
}

#[test]
fn it_aims_at_what_shows_over_a_low_wall() {
    let gun = "weapons.gun.range = 14\nbehaviors.shoot.type = 'use_weapon'";
    for (foe, height, x) in
        [(BOW, 1.3, -2.4), (BOW, 1.55, -1.5), (gun, 1.2, -1.2), (gun, 1.5, -7.0)]
    {
        let wall = Wall::new(rectangle([x, -30.0, x + 0.4, 30.0])).with_height(height);
        let (mut play, ..) =
            duel(Level::from_plan(&floor().with_walls([wall])).unwrap(), foe, 11.0, 1);
        play.run(10.0);
        let blows = play.attacks();
        assert!(blows.len() >= 5, "{height}: {}", blows.len());
        assert!(blows.iter().all(|blow| flight_is_open(play.world.level(), blow)), "{height}");
    }
}

#[test]
fn under_a_low_ceiling_it_comes_near_enough_to_lob() {
    let lobber = "weapons.stone = { range = 18, projectile = { speed = 10, gravity = 10 } }\n\
        behaviors.lob.type = 'use_weapon'";
    for seed in 1..4 {
        let mut level = field(&[]);
        level.add_obstacle(&Obstacle::block(DVec3::Y * 2.6, DVec3::new(60.0, 1.0, 20.0))).unwrap();
        let (mut play, ..) = duel(level, lobber, 16.0, seed);
        play.run(15.0);
        let blows = play.attacks();
        assert!(blows.len() >= 5, "{}", blows.len());
        assert!(blows.iter().all(|blow| flight_is_open(play.world.level(), blow)));
    }
}

#[test]
fn an_archer_whose_shots_do_no_harm_comes_nearer_and_then_draws_its_sword() {
    for seed in 1..4 {
        let (mut play, foe, hero) = duel(field(&[]), &format!("{SWORD}{BOW}"), 12.0, seed);
        play.world.hurt(hero, &Hurt::new(1.0).by(foe)).unwrap();
        play.until(12.0, |play| play.setbacks() == [Setback::Missing]);
        let far = play.gap(foe, hero);
        play.until(4.0, |play| play.gap(foe, hero) < 0.85 * far);
        play.until(14.0, |play| play.doing(foe) == "slash");
        let why = play.world.why(foe).unwrap().to_string();
        assert!(why.contains("2 times running: its attacks were doing no harm"), "{why}");
    }
}

#[test]
fn an_archer_whose_shots_land_stays_as_it_is_whether_or_not_the_game_says_so() {
    for (is_reported, says_by_whom) in [(true, true), (true, false), (false, false)] {
        let (mut play, foe, hero) = duel(field(&[]), &format!("{SWORD}{BOW}"), 12.0, 1);
        for _ in 0..900 {
            if play.step().iter().any(|it| matches!(it, Event::Attack(_))) && is_reported {
                play.world.hurt(hero, &Hurt::new(1.0).by(says_by_whom.then_some(foe))).unwrap();
            }
        }
        assert!(play.attacks().len() > 15 && play.setbacks().is_empty());
    }
}

#[test]
fn a_chaser_gets_at_a_player_who_runs_round_a_pillar() {
    let scenes = [(2.0, 3.0), (2.0, 3.6), (4.0, 3.5), (6.0, 3.6), (1.0, 2.5)];
    for ((radius, speed), seed) in scenes.into_iter().zip(1..) {
        let level = Level::from_plan(&floor().with_pillars([Pillar::new(DVec2::ZERO, radius)]));
        let mut play = Play::untuned(level.unwrap(), &[("foe", &format!("{SWORD}{LIFE}"))], seed);
        let track = radius + 0.6;
        let (_, hero) = (play.spawn("foe", -track - 4.0, 0.0), play.player(-track, 0.0));
        play.run_with(60.0, |play| {
            let angle = speed * play.world.time() / track;
            play.world.report(hero, -track * at(libm::cos(angle), libm::sin(angle))).unwrap();
        });
        assert!(play.attacks().len() >= 3, "{radius}, {speed}: {}", play.attacks().len());
    }
}

#[test]
fn a_chaser_that_cannot_catch_up_takes_out_its_bow() {
    let foe = format!("{SWORD}{}", BOW.replace("0.9", "0.2"));
    let mut play = Play::untuned(field(&[]), &[("foe", &foe)], 1);
    let (_, hero) = (play.spawn("foe", -48.0, 0.0), play.player(-43.0, 0.0));
    let speed = play.world.cast().personality("foe").unwrap().body().limits.forward;
    play.run_with(12.0, |play| play.walk(hero, speed, 0.0));
    assert_eq!(play.setbacks()[0], Setback::OutOfReach);
    assert!(play.attacks().iter().any(|blow| blow.weapon == "bow"));
}

fn starts_of(play: &Play, foe: AgentId, behavior: &str) -> usize {
    play.starts(foe).iter().filter(|it| **it == behavior).count()
}

#[test]
fn a_wounded_orc_stays_away_until_it_is_healed() {
    let fear = "behaviors.run = { type = 'flee', rank = 1, score = 'self.health_share < 0.3' }";
    for (life, seed) in [("", 1), ("", 2), (LIFE, 3), (LIFE, 4), (LIFE, 5)] {
        let (mut play, foe, hero) = duel(field(&[]), &format!("{SWORD}{life}{fear}"), 6.0, seed);
        play.run(5.0);
        play.world.hurt(foe, &Hurt::new(80.0)).unwrap();
        play.run(25.0);
        assert_eq!(starts_of(&play, foe, "run"), 1, "{:?}", play.starts(foe));
        assert!(play.gap(foe, hero) > 14.0 && play.setbacks().is_empty());

        play.world.set_stat(foe, "health", 100.0).unwrap();
        play.world.reveal(foe, hero).unwrap();
        play.until(12.0, |play| play.gap(foe, hero) < 2.0);
    }
}

#[test]
fn a_guard_on_a_leash_stops_running_to_its_end_but_attacks_whoever_comes_inside() {
    let guard = "behaviors.post = { type = 'guard', score = 0.1 }\n";
    let leashes = [
        format!("{guard}{}", SWORD.replace("0.6", "'self.home_distance < 8'")),
        format!(
            "{guard}{SWORD}behaviors.back = {{ type = 'guard', rank = 1, score = 'self.home_distance > 8' }}"
        ),
    ];
    for (leash, seed) in leashes.iter().cycle().zip(1..7) {
        let (mut play, foe, hero) = duel(field(&[]), leash, 17.0, seed);
        play.run(50.0);
        assert!(starts_of(&play, foe, "slash") <= 2, "{:?}", play.starts(foe));
        assert_eq!((play.doing(foe), play.attacks().len()), ("post", 0));
        assert_eq!(play.setbacks(), [Setback::Looping]);

        play.world.teleport(hero, at(-11.0, 0.0)).unwrap();
        play.until(4.0, |play| !play.attacks().is_empty());
    }
}

#[test]
fn a_coward_that_a_command_kept_sending_back_attacks_as_soon_as_it_has_a_pack() {
    let coward = "senses = { sight = 40, field_of_view = 360, allies = 6 }\nweapons.dagger.range = 1.2\n\
        behaviors.gang_up = { type = 'use_weapon', rank = 3, score = 'allies.count > 0' }\n\
        behaviors.run = { type = 'flee', rank = 2, range = 24, commit = true, score = 'target.distance < 8' }\n";
    let second_retreat = "behaviors.back = { type = 'fall_back', rank = 1, range = 20, commit = true, \
        yields = false, score = 'target.distance < 13' }";
    for (more, seed) in ["", second_retreat].into_iter().cycle().zip(1..7) {
        let (mut play, foe, hero) = duel(field(&[]), &format!("{coward}{more}"), 5.0, seed);
        let retreats = |play: &Play| starts_of(play, foe, "run") + starts_of(play, foe, "back");
        let has_fled = |play: &Play| play.gap(foe, hero) > 15.0 && play.doing(foe).starts_with('(');
        play.until(20.0, has_fled);
        let squad = play.world.form_squad(&Squad::of([foe])).unwrap();
        play.world.command_squad(squad, SquadCommand::March(at(0.0, 0.0))).unwrap();
        play.until(20.0, |play| retreats(play) == 2);
        play.world.disband_squad(squad).unwrap();
        play.until(20.0, has_fled);
        let blamed = play.pick(|event| match event {
            Event::GotNowhere { behavior, setback, .. } => Some((behavior.as_str(), *setback)),
            _ => None,
        });
        assert_eq!(blamed, [("(command)", Setback::Looping)], "{:?}", play.starts(foe));

        let behind = play.at(foe) + 3.0 * play.at(foe).normalize();
        play.spawn("foe", behind.x, behind.z);
        play.until(3.0, |play| play.doing(foe) == "gang_up");
    }
}

#[test]
fn a_fighter_that_strikes_and_withdraws_goes_on_doing_so() {
    let dance = "behaviors.away = { type = 'fall_back', rank = 1, weapon = 'sword', score = 'weapon.since_used < 1' }";
    for seed in 1..4 {
        let (mut play, ..) = duel(field(&[]), &format!("{SWORD}{dance}"), 6.0, seed);
        play.run(40.0);
        assert!(
            play.attacks().len() >= 8 && play.setbacks().is_empty(),
            "{}",
            play.attacks().len()
        );
    }
}

#[test]
fn it_does_not_search_again_and_again_for_one_that_it_turns_its_back_on() {
    for seed in 1..6 {
        let (mut play, foe, _) = duel(field(&[]), LIFE, 8.0, seed);
        play.run(60.0);
        let searches = play.times(
            |it| matches!(it, Event::BehaviorStarted { behavior, .. } if behavior == "search"),
        );
        assert!(searches.len() > 1 && starts_of(&play, foe, "stroll") > 1);
        assert!(searches.windows(2).all(|pair| pair[1] - pair[0] > 4.0), "{searches:?}");
    }
}

#[test]
fn a_shooter_that_a_runner_keeps_changing_cover_still_shoots() {
    let posts = (0..25).map(|n| DVec2::new(f64::from(n % 5), f64::from(n / 5)) * 7.0 - 14.0);
    let plan = floor().with_pillars(posts.map(|at| Pillar::new(at + 3.5, 1.0)));
    let sniper = "senses.field_of_view = 360\nweapons.gun = { range = 20, windup = 0.2 }\n\
        behaviors.snipe = { type = 'fire_from_cover', hide = 3 }\nbehaviors.search = { type = 'search', score = 0.2 }";
    for seed in 1..4 {
        let (mut play, _, hero) = duel(Level::from_plan(&plan).unwrap(), sniper, 7.0, seed);
        play.run_with(60.0, |play| {
            let angle = 0.25 * play.world.time();
            play.world.report(hero, at(7.0 * libm::sin(angle), 0.0)).unwrap();
        });
        assert!(play.attacks().len() >= 4, "{}", play.attacks().len());
    }
}

#[test]
fn a_crab_closes_in_side_on_to_keep_a_walker_in_range() {
    let crab = "movement = { forward = 1.5, sideways = 5 }\nsenses.field_of_view = 300\n\
        weapons.spit.range = 7\nbehaviors.circle = { type = 'circle_strafe', weapon = 'spit' }";
    for seed in 1..4 {
        let (mut play, _, hero) = duel(field(&[]), crab, 9.0, seed);
        play.run_with(24.0, |play| play.walk(hero, 2.0, 0.0));
        assert!(play.attacks().len() >= 6, "{}", play.attacks().len());
    }
}

#[test]
fn a_flyer_comes_down_in_the_gap_of_a_scrum() {
    let wasp = "body = { radius = 0.25, height = 0.4 }\nflight.altitude = 3\nsenses.field_of_view = 360\n\
        weapons.sting = {}\nbehaviors.sting.type = 'use_weapon'";
    for seed in 1..4 {
        let files =
            [("wasp", wasp), ("post", "movement = { forward = 0, sideways = 0, backward = 0 }")];
        let mut play = Play::untuned(field(&[]), &files, seed);
        play.player(0.0, 0.0);
        for angle in [1.6, 2.4, 3.2, 4.0, 4.8] {
            play.spawn("post", 1.05 * libm::cos(angle), 1.05 * libm::sin(angle));
        }
        play.spawn("wasp", -9.0, 0.0);
        play.until(7.0, |play| !play.attacks().is_empty());
    }
}
