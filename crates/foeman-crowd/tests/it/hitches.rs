//! The work that follows a change to the level is spread over many steps.

use foeman_crowd::{BodyDef, Crowd, CrowdSettings, Trip};
use foeman_nav::{DVec2, DVec3, Level, Obstacle, Pillar, Plan};

#[test]
fn routes_that_one_obstacle_cuts_are_planned_a_few_at_a_time_and_nobody_enters_it() {
    let grid = |n: u32| DVec2::new(f64::from(n % 20), f64::from(n / 20));
    let floor = [(0.0, 0.0), (160.0, 0.0), (160.0, 60.0), (0.0, 60.0)].map(DVec2::from);
    let pillars = (0..300).map(|n| Pillar::new(grid(n) * 4.0 + DVec2::new(50.0, 2.0), 0.5));
    let mut level = Level::from_plan(&Plan::new([floor]).with_pillars(pillars)).unwrap();
    let (settings, def) = (CrowdSettings::default(), BodyDef::default());
    let (budget, mut crowd) = (settings.search_budget, Crowd::new(settings));
    let send = |n: u32| {
        let at = DVec3::new(2.0 + 2.0 * grid(n).y, 0.0, 11.0 + 2.0 * grid(n).x);
        let body = crowd.add(&mut level, &def, at, DVec2::X).unwrap();
        crowd.go(body, Trip::to(at + 130.0 * DVec3::X)).unwrap();
        body
    };
    let bodies: Vec<_> = (0..280).map(send).collect();
    (0..30).for_each(|_| crowd.step(&level, 1.0 / 30.0).unwrap());
    assert_eq!(crowd.counters().queued, 0);

    let fence = Obstacle::block(DVec3::new(35.0, 0.0, 30.0), DVec3::new(1.0, 2.0, 50.0));
    level.add_obstacle(&fence).unwrap();
    let (before, mut nodes) = (crowd.counters(), Vec::new());
    for _ in 0..120 {
        let so_far = crowd.counters().nodes;
        crowd.step(&level, 1.0 / 30.0).unwrap();
        nodes.push(crowd.counters().nodes - so_far);
        for at in bodies.iter().map(|&body| crowd.body(body).unwrap().at) {
            let beyond = DVec2::new((at.x - 35.0).abs() - 0.5, (at.z - 30.0).abs() - 25.0);
            assert!(beyond.max(DVec2::ZERO).length() >= 0.99 * def.radius, "{at}");
        }
    }
    assert_eq!(nodes[0], 0, "the step of the change has enough to do");
    assert!(nodes.iter().all(|&nodes| nodes <= budget / 5), "{nodes:?}");
    assert!(nodes.iter().sum::<u64>() > budget / 2, "{nodes:?}");
    assert!(crowd.counters().routes - before.routes >= 280);
    for &body in &bodies {
        let mut from = crowd.body(body).unwrap().at;
        assert!(crowd.route(body).last().is_some_and(|end| end.x > 130.0), "{from}");
        for to in crowd.route(body) {
            let crossing = from.lerp(to, (35.0 - from.x) / (to.x - from.x));
            let is_clear = (from.x < 35.0) == (to.x < 35.0) || (crossing.z - 30.0).abs() > 25.0;
            assert!(is_clear, "{from} to {to}");
            from = to;
        }
    }
}
