//! Spread, low cover, suppression and flanking.

use foeman::nav::Wall;
use foeman::*;

use crate::kit::*;

const RIFLE: &str = "senses = { sight = 60, memory = 30 }\nbody.crouch = 1\n\
    weapons.rifle = { range = 40, windup = 0.1, cooldown = 0.2, projectile.speed = 80 }\n";

fn among_low_walls(walls: &[[f64; 4]], files: &[(&str, &str)], seed: u64) -> Play {
    let walls = walls.iter().map(|&it| Wall::new(rectangle(it)).with_height(1.2));
    let plan = Plan::new([rectangle([-50.0, -50.0, 50.0, 50.0])]).with_walls(walls);
    Play::new(World::new(
        Level::from_plan(&plan).unwrap(),
        cast(files),
        Settings::default().with_seed(seed),
    ))
}

fn shots_at_places(play: &Play) -> Vec<&AttackOnPlace> {
    play.pick(|it| if let Event::AttackOnPlace(shot) = it { Some(shot) } else { None })
}

#[test]
fn spread_is_bounded_and_settles_while_the_target_stays_in_sight() {
    let foe = RIFLE
        .replace("range = 40,", "range = 40, spread = '6 * ramp(target.in_sight_for, 5, 0)',")
        + "behaviors.shoot.type = 'use_weapon'";
    for seed in 0..4 {
        let mut play = among_low_walls(&[], &[("foe", &foe)], seed);
        let (_, hero) = (play.spawn("foe", 0.0, 0.0), play.player(20.0, 0.0));
        play.run(8.0);
        let middle = play.at(hero) + DVec3::Y * 0.9;
        let errors = Vec::from_iter(play.attacks().iter().map(|it| {
            let [aim, line] = [it.aim, middle].map(|to| (to - it.from).normalize());
            libm::asin(aim.cross(line).length()).to_degrees()
        }));
        let early = errors[..6].iter().copied().fold(0.0, f64::max);
        assert!((1.5..=6.0).contains(&early) && errors[errors.len() - 1] < 0.01, "{errors:?}");
    }
}

#[test]
fn it_ducks_behind_a_low_wall_and_stands_only_to_fire() {
    let foe = format!("{RIFLE}behaviors.fight.type = 'fire_from_cover'");
    for seed in 0..6 {
        let mut play = among_low_walls(&[[3.0, -2.0, 3.5, 2.0]], &[("foe", &foe)], seed);
        let (foe, hero) = (play.spawn("foe", 0.0, 3.0), play.player(20.0, 0.0));
        play.run(4.0);
        let mut hidden = 0;
        for _ in 0..600 {
            let has_fired = play.step().iter().any(|it| matches!(it, Event::Attack(_)));
            assert!(!has_fired || !play.world.is_crouched(foe));
            hidden += u32::from(!play.world.can_see(hero, foe));
        }
        assert!(hidden > 200 && play.attacks().len() >= 6, "{hidden} {}", play.attacks().len());
    }
}

#[test]
fn cover_is_chosen_that_hides_it_from_both_of_two_threats() {
    let walls = [[1.5, -1.5, 2.0, 1.5], [-6.0, 3.0, -2.0, 3.5], [-2.5, -1.0, -2.0, 3.5]];
    let (mut play, foe, first) =
        Play::duel(&walls, "behaviors.hide = { type = 'take_cover', radius = 10 }", 20.0);
    play.world.teleport(foe, at(0.5, 4.0)).unwrap();
    let second = play.player(-1.0, 20.0);
    play.run(8.0);
    assert!(
        !play.world.can_see(first, foe) && !play.world.can_see(second, foe),
        "{}",
        play.at(foe)
    );
}

#[test]
fn it_fires_where_it_last_knew_a_target_to_be_and_lobs_a_grenade_over_the_wall() {
    let grenade = RIFLE
        .replace("projectile.speed = 80", "area = 2, projectile = { speed = 18, gravity = 10 }");
    for arms in [RIFLE, &grenade] {
        let foe = format!(
            "{arms}behaviors.pin = {{ type = 'suppress', score = 'not target.visible' }}\nbehaviors.watch = {{ score = 0.1 }}"
        );
        let mut play = among_low_walls(&[[14.0, -9.0, 14.3, 9.0]], &[("foe", &foe)], 1);
        let (_, hero) = (play.spawn("foe", 0.0, 0.0), play.player(15.0, 0.0));
        play.run(1.0);
        play.world.report_crouch(hero, 0.8).unwrap();
        play.run(1.0);
        play.world.teleport(hero, at(15.0, 6.0)).unwrap();
        play.run(5.0);
        let shots = shots_at_places(&play);
        assert!(shots.len() > 3 && play.attacks().is_empty());
        for AttackOnPlace { from, aim, shot, area, .. } in shots {
            assert!(aim.with_y(0.0).distance(at(15.0, 0.0)) < 1.0, "{aim}");
            let shot = shot.unwrap();
            let over_wall = *from + shot.offset((14.3 - from.x) / shot.velocity.x);
            assert!(*area == 0.0 || over_wall.y > 1.2, "{over_wall}");
        }
    }
}

#[test]
fn a_flanker_comes_round_to_the_side_without_crossing_its_mates_fire() {
    let gunner = format!("{RIFLE}behaviors.pin.type = 'suppress'");
    let scout = format!(
        "{RIFLE}behaviors.round.type = 'flank'\nbehaviors.shoot = {{ type = 'use_weapon', score = 0.1 }}"
    );
    for (seed, z) in [(1, 2.0), (2, -2.0), (3, 4.0)] {
        let mut play = among_low_walls(&[], &[("gunner", &gunner), ("scout", &scout)], seed);
        let (gunner, scout, hero) =
            (play.spawn("gunner", 0.0, 0.0), play.spawn("scout", 0.0, z), play.player(20.0, 0.0));
        play.until(15.0, |play| play.endings("round") == [Ending::Finished]);
        let offset = play.at(scout) - play.at(hero);
        assert!(offset.z * z.signum() > 5.0 && offset.x.abs() < 4.0, "{offset}");
        assert_eq!(play.count(|it| matches!(it, Event::HeldFire { .. })), 0);
        assert!(play.world.line_of_fire(gunner).is_some());
    }
}
