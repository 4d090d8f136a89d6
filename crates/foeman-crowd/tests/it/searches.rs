//! The budget for searches, and the choice of a means for each.

use foeman_crowd::{Counters, Crowd, CrowdSettings, Outcome, Status};
use foeman_nav::{DVec2, DVec3, Obstacle};

use crate::site::{Dice, PLACINGS, Site, v};
use crate::stage::{Stage, person};

/// Each of the searches that run side by side may round its share of the budget up by a node.
const ROUNDING: u64 = 8;

fn on_a_budget(mut stage: Stage, nodes: u64) -> Stage {
    let mut settings = CrowdSettings::default();
    settings.search_budget = nodes;
    stage.crowd = Crowd::new(settings);
    stage
}

fn maze(seed: u64) -> Site {
    Site::rooms(&mut Dice::new(seed), 10, 7.0, 0.5, (2.0, 3.0), 0.15)
}

/// Two halls side by side, joined only at their far ends, with pillars to give a search work.
fn hairpin() -> Site {
    let mut site = Site::new([0.0, -8.0, 36.0, 8.0], &[[-1.0, -0.5, 32.0, 0.5]]);
    for x in (0..6).map(|i| 10.0 + 4.0 * f64::from(i)) {
        site.pillars.extend([-5.5, -2.5, 2.5, 5.5].map(|z| (v(x, z), 0.3)));
    }
    site
}

/// Plays for a time, and returns the most nodes that one step took.
fn busiest_step(stage: &mut Stage, seconds: f64, mut game: impl FnMut(&mut Stage)) -> u64 {
    let step = |_| {
        let before = stage.crowd.counters().nodes;
        stage.play(1.0 / stage.rate, &mut game);
        stage.crowd.counters().nodes - before
    };
    (0..(seconds * 30.0) as usize).map(step).max().unwrap()
}

fn assert_adds_up(counters: Counters) {
    let Counters { by_line, by_faces, by_hierarchy, by_field, .. } = counters;
    assert_eq!(by_line + by_faces + by_hierarchy + by_field, counters.routes + counters.repairs);
}

#[test]
fn two_hundred_orders_at_once_keep_to_the_budget_and_none_starves() {
    let mut site = maze(1);
    let starts = site.scatter(&mut Dice::new(2), 300, 0.4);
    // Beyond the maze lies a yard with no way in.
    site.walls.push([74.5, -1.0, 76.0, 76.0]);
    site.floor[2] = 90.0;
    let mut stage = on_a_budget(Stage::new(site), 1500);
    for (i, &start) in starts[..200].iter().enumerate() {
        let goal = if i % 2 == 0 { starts[200 + i / 2] } else { v(80.0, start.y) };
        stage.send(&person(), start, goal);
    }
    let first = busiest_step(&mut stage, 0.1, |_| {});
    assert!(stage.crowd.counters().queued > 0, "the budget must bind for this to test anything");
    assert!(first.max(busiest_step(&mut stage, 2.0, |_| {})) <= 1500 + ROUNDING);
    assert!((0..200).all(|actor| stage.pose(actor).status != Status::Planning));
    let counters = stage.crowd.counters();
    assert!(counters.unreachable >= 100 && counters.by_hierarchy >= 20, "{counters:?}");
    assert_adds_up(counters);
}

#[test]
fn neither_a_clear_line_nor_another_island_costs_a_search() {
    let mut stage = Stage::new(Site::new([-12.0, -10.0, 12.0, 10.0], &[[-1.0, -11.0, 1.0, 11.0]]));
    stage.send(&person(), v(-8.0, 0.0), v(8.0, 0.0));
    stage.send(&person(), v(4.0, 5.0), v(9.0, -5.0));
    stage.run(6.0);
    assert_eq!([stage.outcomes(0), stage.outcomes(1)], [[Outcome::Partial], [Outcome::Arrived]]);
    let counters = stage.crowd.counters();
    assert_eq!((counters.nodes, counters.by_line, counters.unreachable), (0, 2, 1));
}

#[test]
fn chasers_that_are_sent_a_swaying_target_every_tick_all_get_the_long_route() {
    for (placing, sway) in PLACINGS.into_iter().zip([0.05, 0.5, 1.0, 1.0]) {
        let mut stage = on_a_budget(Stage::placed(hairpin(), placing, 30.0), 150);
        for i in 0..20 {
            stage.add(&person(), v(1.0 + f64::from(i % 5), -1.5 - f64::from(i / 5)), DVec2::X);
        }
        let chase = |stage: &mut Stage| {
            let side = if stage.ticks.is_multiple_of(2) { sway } else { -sway };
            (0..20).for_each(|actor| stage.pursue(actor, v(3.0 + side, 1.5)));
        };
        assert!(busiest_step(&mut stage, 2.0, chase) <= 150 + ROUNDING);
        for actor in 0..20 {
            let route: Vec<DVec2> =
                stage.crowd.route(stage.id(actor)).map(|at| placing.local(at)).collect();
            assert!(route.iter().any(|corner| corner.x > 32.0), "{actor}: {route:?}");
            assert!(route[route.len() - 1].distance(v(3.0, 1.5)) < 1.1);
        }
        stage.play(28.0, chase);
        assert!((0..20).all(|actor| stage.at(actor).distance(v(3.0, 1.5)) < 9.0));
        assert!((0..20).all(|actor| stage.at(actor).y > 0.0));
    }
}

#[test]
fn a_goal_that_steps_through_a_wall_towards_its_chaser_is_gone_to_straight() {
    let mut stage = Stage::new(hairpin());
    stage.add(&person(), v(3.0, -6.0), DVec2::X);
    stage.play(0.5, |stage| stage.pursue(0, v(3.0, 1.0)));
    stage.play(3.5, |stage| stage.pursue(0, v(3.0, -1.0)));
    assert_eq!(stage.pose(0).status, Status::There);
}

#[test]
fn many_that_chase_one_goal_share_a_field_which_saves_most_of_the_work() {
    let places = maze(3).scatter(&mut Dice::new(4), 401, 0.4);
    let [apart, together] = [false, true].map(|share| {
        let mut stage = on_a_budget(Stage::new(maze(3)), 1_000_000);
        for (i, &start) in places[1..].iter().enumerate() {
            let aside = if share { 0.0 } else { 1e-6 * i as f64 };
            stage.send(&person(), start, places[0] + aside);
        }
        stage.run(1.0 / 30.0);
        let length = |actor| {
            let corners: Vec<DVec3> = stage.crowd.route(stage.id(actor)).collect();
            corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>()
        };
        (stage.crowd.counters(), (0..400).map(length).sum::<f64>())
    });
    assert!(apart.0.by_field == 0 && together.0.by_field > 340, "{apart:?} {together:?}");
    assert!(5 * together.0.nodes < apart.0.nodes, "{apart:?} {together:?}");
    assert!(together.1 < 1.01 * apart.1);
    assert_adds_up(together.0);
}

#[test]
fn a_long_search_ends_though_the_level_changes_in_every_step() {
    let mut stage = on_a_budget(Stage::new(hairpin()), 10);
    let cart =
        stage.level.add_obstacle(&Obstacle::disc(DVec3::new(6.0, 0.0, 7.0), 0.2, 2.0)).unwrap();
    stage.send(&person(), v(3.0, -3.0), v(3.0, 3.0));
    stage.play(3.0, |stage| {
        let at = DVec3::new(6.0 + 0.1 * stage.now(), 0.0, 7.0);
        stage.level.move_obstacle(cart, at, DVec2::X).unwrap();
    });
    assert_eq!(stage.pose(0).status, Status::Moving);
    assert_eq!(stage.crowd.body(stage.id(0)).unwrap().searches, stage.crowd.counters().routes);
}

#[test]
fn a_body_that_is_teleported_in_mid_search_gets_a_route_from_where_it_now_is() {
    let mut stage = on_a_budget(Stage::new(hairpin()), 8);
    stage.send(&person(), v(3.0, -3.0), v(3.0, 3.0));
    stage.run(0.1);
    assert_eq!((stage.pose(0).status, stage.crowd.counters().queued), (Status::Planning, 1));
    assert!(stage.crowd.counters().nodes > 0);
    stage.crowd.teleport(&stage.level, stage.id(0), DVec3::new(7.0, 0.0, 3.0)).unwrap();
    stage.run(3.0);
    assert_eq!(stage.outcomes(0), [Outcome::Arrived]);
}

#[test]
fn a_copy_taken_in_mid_search_goes_on_exactly_as_the_original() {
    let mut stage = on_a_budget(Stage::new(maze(5)), 200);
    let places = stage.site.scatter(&mut Dice::new(6), 81, 0.4);
    for i in 0..60 {
        stage.send(&person(), places[i], places[60 + i.saturating_sub(39)]);
    }
    let mut copy = stage.crowd.clone();
    for tick in 0..120 {
        stage.run(1.0 / 30.0);
        copy.step(&stage.level, 1.0 / 30.0).unwrap();
        assert_eq!(copy.counters(), stage.crowd.counters(), "tick {tick}");
        assert!(
            stage.actors.iter().all(|it| copy.body(it.id).ok() == stage.crowd.body(it.id).ok())
        );
        copy = copy.clone();
    }
    assert!(copy.counters().by_field > 0);
}
