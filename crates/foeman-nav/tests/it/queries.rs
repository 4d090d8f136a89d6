//! Nearest and random points, distances, rays, floors and the summary.

use foeman_nav::*;

use crate::kit::*;

#[test]
fn a_level_answers_as_soon_as_it_is_made_and_never_makes_a_point_up() {
    for placing in PLACINGS {
        let (scale, place) = (placing.scale, |x, z| lift(placing.place(DVec2::new(x, z))));
        let stage = Stage::new(&placing.plan(&room(20.0)), 0.5 * scale);
        let nearest = stage.surface().nearest(place(-1.0, 7.0), 2.0 * scale).unwrap();
        assert!(nearest.point().distance(place(0.5, 7.0)) < 1e-3 * scale);
        assert_eq!(stage.surface().nearest(place(-1.0, 7.0), scale), None);
        assert_eq!(stage.surface().nearest(DVec3::NAN, f64::INFINITY), None);
    }
    let mut too_wide = Stage::new(&room(20.0), 11.0);
    assert_eq!(too_wide.surface().nearest(at(10.0, 10.0), f64::INFINITY), None);
    assert_eq!(too_wide.surface().summary().islands, []);
    assert!(too_wide.level.prepare(BodySize::new(f64::NAN, 1.0)).is_err());
}

#[test]
fn the_distance_is_by_path_and_there_is_none_to_another_island() {
    let mut stage = Stage::new(&two_doorways(), 0.0);
    let distance = |stage: &Stage| {
        let query = Query::new(stage.spot(at(6.5, 0.5)), at(13.5, 0.5), &stage.access);
        Search::default().distance(stage.surface(), &query)
    };
    assert!((distance(&stage).unwrap() - (2.0 * libm::hypot(3.0, 3.5) + 1.0)).abs() < 0.01);
    stage.level.add_obstacle(&Obstacle::block(at(10.0, 10.0), DVec3::new(1.0, 2.0, 20.0))).unwrap();
    assert_eq!(distance(&stage), None);
}

#[test]
fn random_points_are_within_reach_by_path_and_spread_evenly() {
    let (stage, mut search) = (Stage::new(&two_doorways(), 0.4), Search::default());
    let from = stage.spot(at(8.0, 10.0));
    let mut draw = |within, seed| {
        search.random_point(stage.surface(), from, within, &stage.access, seed).unwrap().point()
    };
    for seed in 0..300 {
        let point = draw(7.0, seed);
        assert!(stage.path(from.point(), point).length() <= 7.001, "{point}");
        assert_eq!(point, draw(7.0, seed));
    }
    let mut quarters = [0; 4];
    for point in (0..4000).map(|seed| draw(f64::INFINITY, seed)) {
        quarters[usize::from(point.x > 10.0) + 2 * usize::from(point.z > 10.0)] += 1;
    }
    assert!(quarters.iter().all(|count| (900..1100).contains(count)), "{quarters:?}");
    assert_eq!(search.random_point(stage.surface(), from, f64::NAN, &stage.access, 0), None);
}

#[test]
fn random_points_lie_behind_a_locked_door_only_for_the_holder_of_its_key() {
    let mut stage = Stage::new(&two_doorways(), 0.4);
    for z in [5.0, 15.0] {
        stage.hang_door(z, DoorState::Locked { keys: 1 });
    }
    for (keys, within) in [(0, 30.0), (1, 30.0), (0, f64::INFINITY), (1, f64::INFINITY)] {
        let (from, access) = (stage.spot(at(2.0, 2.0)), Access::default().with_keys(keys));
        let draw =
            |seed| Search::default().random_point(stage.surface(), from, within, &access, seed);
        assert_eq!((0..50).filter_map(draw).any(|spot| spot.at().x > 10.0), keys == 1);
    }
}

#[test]
fn sight_passes_a_slit_and_over_a_low_wall_where_a_swept_body_does_not() {
    let mut plan = room(20.0);
    plan.walls.push(Wall::new(rectangle(9.0, 0.0, 10.0, 4.9)));
    plan.walls.push(Wall::new(rectangle(9.0, 5.1, 10.0, 20.0)).with_height(1.0));
    let mut stage = Stage::new(&plan, 0.5);
    let look = |y, z| stage.level.ray(DVec3::new(2.0, y, z), DVec3::new(18.0, y, z));
    assert_eq!((look(0.5, 5.0), look(1.5, 10.0)), (None, None));
    let hit = look(0.5, 10.0).unwrap();
    assert_eq!((hit.distance, hit.normal), (7.0, DVec3::NEG_X));
    let swept =
        stage.surface().ray(stage.spot(at(2.0, 10.0)), DVec2::new(18.0, 10.0), &stage.access);
    assert!(swept.wall == Some(DVec2::NEG_X) && (swept.end.at().x - 8.5).abs() < 0.01);
    assert_eq!(stage.path(at(2.0, 10.0), at(18.0, 10.0)).status, PathStatus::Partial);
    stage.id = stage.level.prepare(BodySize::new(0.5, 0.5).with_altitude(2.0)).unwrap();
    assert_eq!(stage.path(at(2.0, 10.0), at(18.0, 10.0)).length(), 16.0);
}

#[test]
fn a_point_straight_overhead_is_neither_reached_nor_seen_through_the_floor() {
    let stage = Stage::on(two_floors(false), 0.4);
    let (below, above) = (at(5.0, 5.0), DVec3::new(5.0, 4.0, 5.0));
    for (from, to) in [(below, above), (above, below)] {
        let path = stage.path(from, to);
        assert_eq!(path.status, PathStatus::Partial);
        assert!(path.corners.iter().all(|corner| corner.at.y == from.y));
        assert_eq!(stage.level.ray(from + DVec3::Y, to + DVec3::Y).unwrap().at, above);
    }
    let summary = stage.surface().summary();
    assert_eq!((summary.floors, summary.islands.len(), summary.heights), (2, 2, [0.0, 4.0]));
}

#[test]
fn stairs_join_floors_and_what_stands_on_one_leaves_the_other_free() {
    let mut stage = Stage::on(two_floors(true), 0.4);
    let path = stage.path(at(5.0, 5.0), DVec3::new(5.0, 4.0, 5.0));
    assert!(path.status == PathStatus::Complete && path.length() > 27.0);
    stage.level.add_obstacle(&Obstacle::disc(at(5.0, 5.0), 1.0, 2.0)).unwrap();
    let across = |y| stage.path(DVec3::new(1.0, y, 5.0), DVec3::new(9.0, y, 5.0)).length();
    assert!(across(0.0) > 8.4 && across(4.0) == 8.0);
}

#[test]
fn the_summary_finds_the_islands_and_the_narrowest_passages() {
    let mut plan = two_doorways();
    plan.walls.push(Wall::new(rectangle(9.5, 15.2, 10.5, 17.0)));
    plan.floors.push(rectangle(30.0, 0.0, 35.0, 5.0));
    let summary = Stage::new(&plan, 0.5).surface().summary();
    let [main, yard] = summary.islands[..] else { panic!("{summary:?}") };
    assert!((yard.area - 16.0).abs() < 0.1 && yard.bounds.contains(flat(yard.at)));
    assert!((320.0..335.0).contains(&main.area), "{main:?}");
    let [first, second, ..] = summary.passages[..] else { panic!("{summary:?}") };
    assert!(
        (first.width - 1.2).abs() < 0.01 && first.at.distance(at(10.0, 14.6)) < 0.8,
        "{first:?}"
    );
    assert!((second.width - 2.0).abs() < 0.01 && second.at.distance(at(10.0, 5.0)) < 0.8);
}
