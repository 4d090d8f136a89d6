//! Steering by rays alone.

use foeman_crowd::{BodyDef, Navigation, Outcome, WhiskerHit};
use foeman_nav::{DVec2, Level, Wall};

use crate::judge::swings;
use crate::site::{Dice, HOME, PLACINGS, Site, polar, v};
use crate::stage::{Stage, person, with};

fn probe(navigation: Navigation) -> BodyDef {
    with(person(), |def| def.navigation = navigation)
}

fn cross(stage: &mut Stage, navigation: Navigation) {
    stage.send(&probe(navigation), v(-20.0, 0.0), v(20.0, 0.0));
}

#[test]
fn it_rounds_a_planet_without_stuttering_or_searching() {
    for placing in PLACINGS {
        let site = Site { pillars: vec![(DVec2::ZERO, 4.0)], ..Site::field() };
        let mut stage = Stage::placed(site, placing, 30.0);
        cross(&mut stage, Navigation::Whiskers);
        stage.all_arrive_by(14.0);
        let track = &stage.actors[0].track;
        assert!(swings(track) <= 2, "{} swings", swings(track));
        assert!(track.iter().all(|pose| pose.at.x > -9.0 || pose.at.y.abs() < 1e-3));
        assert_eq!(stage.crowd.counters().nodes + stage.crowd.counters().routes, 0);
    }
}

#[test]
fn it_follows_a_long_wall_to_its_end() {
    let mut stage = Stage::new(Site { walls: vec![[-0.5, -8.0, 0.5, 8.0]], ..Site::field() });
    cross(&mut stage, Navigation::Whiskers);
    stage.all_arrive_by(17.0);
    assert!(swings(&stage.actors[0].track) <= 3);
}

#[test]
fn it_rounds_any_convex_shape() {
    let mut dice = Dice::new(4);
    for case in 0..60 {
        let mut angles: Vec<_> = (0..3 + dice.below(6)).map(|_| dice.range(0.0, 360.0)).collect();
        angles.sort_by(f64::total_cmp);
        let (size, turn) =
            (v(dice.range(0.5, 9.0), dice.range(0.5, 9.0)), polar(1.0, dice.range(0.0, 180.0)));
        let mut plan = Site::field().plan(HOME);
        plan.walls
            .push(Wall::new(angles.iter().map(|&a| (polar(1.0, a) * size).rotate(turn)).collect()));
        let mut stage = Stage::new(Site::field());
        stage.level = Level::from_plan(&plan).unwrap();
        cross(&mut stage, Navigation::Whiskers);
        stage.run_to_rest(30.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived], "case {case}");
        assert!(swings(&stage.actors[0].track) <= 4, "case {case}");
    }
}

#[test]
fn it_threads_fields_of_planets() {
    for seed in 0..30 {
        let (mut dice, mut site) = (Dice::new(seed), Site::field());
        for _ in 0..40 {
            let (at, radius) =
                (v(dice.range(-14.0, 14.0), dice.range(-10.0, 10.0)), dice.range(0.5, 3.0));
            if site.clearance(at) > radius + 1.5 {
                site.pillars.push((at, radius));
            }
        }
        let mut stage = Stage::new(site);
        cross(&mut stage, Navigation::Whiskers);
        stage.run_to_rest(22.0);
        assert_eq!(stage.outcomes(0), [Outcome::Arrived], "seed {seed}");
        assert!(stage.lawful().swings < 1.0, "seed {seed}");
    }
}

#[test]
fn it_keeps_off_drifting_planets() {
    for seed in 0..20 {
        let (mut dice, mut stage) = (Dice::new(seed), Stage::new(Site::field()));
        cross(&mut stage, Navigation::Whiskers);
        let drifts = [-8.0, 2.0, 12.0]
            .map(|x| (x, [-1.0, 1.0][dice.below(2)], (x + 20.0) / 3.5 + dice.range(-1.0, 2.0)));
        let place = |(x, speed, crosses): (f64, f64, f64), now: f64| {
            v(x, speed * (now.min(18.0) - crosses))
        };
        let planets = drifts.map(|drift| (stage.player(place(drift, 0.0), 1.5), drift));
        stage.play(18.0, |stage| {
            planets
                .iter()
                .for_each(|&(planet, drift)| stage.report(planet, place(drift, stage.now())))
        });
        assert!(stage.all_arrive_by(16.0).overlap < 0.01, "seed {seed}");
    }
}

#[test]
fn it_rounds_a_planet_that_only_the_game_s_rays_see() {
    let mut stage = Stage::new(Site::field());
    cross(&mut stage, Navigation::GameWhiskers);
    stage.play(18.0, |stage| {
        for ray in stage.crowd.rays().to_vec() {
            let (from, way) = (HOME.local(ray.from), HOME.local(ray.to - ray.from).normalize());
            let inside = 16.0 - from.perp_dot(way) * from.perp_dot(way);
            let distance = -from.dot(way) - inside.max(0.0).sqrt();
            let hit = WhiskerHit { distance, normal: from + way * distance };
            stage
                .crowd
                .answer_ray(ray.id, (inside > 0.0 && distance >= 0.0).then_some(hit))
                .unwrap();
        }
    });
    stage.site.pillars.push((DVec2::ZERO, 4.0));
    stage.all_arrive_by(14.5);
    assert!(swings(&stage.actors[0].track) <= 2);
}

#[test]
fn a_trap_that_rays_cannot_leave_ends_as_blocked() {
    let cup = vec![
        [-30.0, -6.0, 1.0, -5.0],
        [-30.0, 5.0, 1.0, 6.0],
        [0.0, -6.0, 1.0, 6.0],
        [-30.0, -6.0, -29.0, 6.0],
    ];
    let mut stage = Stage::new(Site { walls: cup, ..Site::field() });
    cross(&mut stage, Navigation::Whiskers);
    stage.run(28.0);
    assert_eq!(stage.outcomes(0), [Outcome::Blocked { by: None }]);
    assert_eq!(stage.lawful().restless, 0.0);
}
