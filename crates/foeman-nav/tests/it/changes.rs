//! Doors, obstacles, areas, links and chunks at run time.

use foeman_nav::*;

use crate::kit::*;

#[test]
fn two_discs_with_a_small_gap_part_bodies_by_size_as_if_they_had_been_built_in() {
    for placing in PLACINGS {
        let (scale, place) = (placing.scale, |x, z| lift(placing.place(DVec2::new(x, z))));
        let mut built = room(20.0);
        built.pillars.extend([7.7, 12.3].map(|z| Pillar::new(DVec2::new(10.0, z), 2.0)));
        for (radius, goes_between) in [(0.25, true), (0.5, false)] {
            let mut stage = Stage::new(&placing.plan(&room(20.0)), radius * scale);
            for z in [7.7, 12.3] {
                stage
                    .level
                    .add_obstacle(&Obstacle::disc(place(10.0, z), 2.0 * scale, scale))
                    .unwrap();
            }
            let [added, built_in] = [stage, Stage::new(&placing.plan(&built), radius * scale)]
                .map(|stage| stage.path(place(2.0, 10.0), place(18.0, 10.0)).length() / scale);
            assert!((added - built_in).abs() < 1e-3);
            assert_eq!(added < 16.001, goes_between);
        }
    }
}

#[test]
fn a_door_admits_paths_sweeps_and_sight_according_to_its_state() {
    let mut stage = Stage::new(&two_doorways(), 0.4);
    let (door, from, to) = (stage.hang_door(5.0, DoorState::Open), at(2.0, 5.0), at(18.0, 5.0));
    let spot = stage.spot(from);
    let locked = DoorState::Locked { keys: 0b110 };
    for (state, keys, passes) in [
        (DoorState::Shut, u64::MAX, false),
        (locked, 0b001, false),
        (locked, 0b100, true),
        (DoorState::Open, 0, true),
    ] {
        stage.level.set_door(door, state).unwrap();
        stage.access = Access::default().with_keys(keys);
        assert!(stage.surface().holds(spot));
        assert_eq!(stage.path(from, to).length() < 16.001, passes);
        assert_eq!(stage.surface().slide(spot, flat(to), &stage.access).at().x > 9.61, passes);
        let hit = stage.level.ray(from + DVec3::Y, to + DVec3::Y);
        assert_eq!(hit.and_then(|hit| hit.door), (state != DoorState::Open).then_some(door));
    }
}

#[test]
fn a_body_that_a_door_shuts_on_can_leave_it_but_not_cross_it() {
    let mut stage = Stage::new(&two_doorways(), 0.4);
    for z in [5.0, 15.0] {
        stage.hang_door(z, DoorState::Shut);
    }
    for (x, own, other) in [(9.9, 2.0, 18.0), (10.1, 18.0, 2.0)] {
        assert_eq!(stage.path(at(x, 5.0), at(own, 9.0)).status, PathStatus::Complete);
        let (path, work) = stage.search(at(x, 5.0), at(other, 5.0));
        assert_eq!((path.status, work.unreachable), (PathStatus::Partial, true));
        assert!((path.corners[1].at.x - 10.0).abs() > 0.39, "it ends clear of the door");
    }
}

#[test]
fn each_kind_of_agent_weighs_an_area_by_its_own_cost() {
    let mut stage = Stage::new(&room(40.0), 0.4);
    let mud = stage.level.add_area(&Area::new(rectangle(18.0, 10.0, 22.0, 30.0), 3)).unwrap();
    let (from, to, round) = (at(10.0, 20.0), at(30.0, 20.0), 4.0 + 2.0 * libm::hypot(8.0, 10.0));
    for (cost, best) in [(1.0, 20.0), (2.0, 24.0), (10.0, round), (f64::INFINITY, round)] {
        stage.access = Access::default().with_cost(3, cost).unwrap();
        let paid = stage.walk(&stage.path(from, to));
        assert!((paid - best).abs() < 0.01 * best, "at {cost} it pays {paid}");
    }
    assert_eq!(stage.path(from, at(20.0, 20.0)).status, PathStatus::Partial);
    assert_eq!(stage.path(at(20.0, 20.0), from).status, PathStatus::Complete);
    stage.level.remove_area(mud).unwrap();
    assert_eq!(stage.path(from, to).length(), 20.0);
}

#[test]
fn links_are_taken_by_direction_kind_and_cost() {
    let mut plan = room(20.0);
    plan.walls.push(Wall::new(rectangle(9.0, -1.0, 11.0, 21.0)));
    let (mut stage, west, east) = (Stage::new(&plan, 0.4), at(2.0, 5.0), at(18.0, 5.0));
    let taken = |stage: &Stage, from, to| -> Vec<LinkId> {
        stage.path(from, to).corners.iter().filter_map(|corner| corner.link).collect()
    };
    let jump = stage.level.add_link(&Link::new(at(8.5, 5.0), at(11.5, 5.0))).unwrap();
    assert_eq!([taken(&stage, west, east), taken(&stage, east, west)], [vec![jump], vec![]]);
    let ladder = Link::new(at(8.5, 15.0), at(11.5, 15.0)).with_two_way(true).with_kind(2);
    let ladder = stage.level.add_link(&ladder).unwrap();
    assert_eq!([taken(&stage, west, east), taken(&stage, east, west)], [[jump], [ladder]]);
    let teleport = Link::new(at(1.0, 1.0), at(19.0, 1.0)).with_cost(0.0);
    let teleport = stage.level.add_link(&teleport).unwrap();
    assert_eq!(taken(&stage, west, east), [teleport]);
    stage.access = Access::default().with_link_kinds(1 << 2);
    assert_eq!(taken(&stage, west, east), [ladder]);
    stage.level.remove_link(ladder).unwrap();
    assert_eq!(stage.path(west, east).status, PathStatus::Partial);
}

#[test]
fn chunks_join_where_they_abut_and_part_when_one_is_removed() {
    let tiles = |x: f64| Grid::new(8, 8, DVec2::ONE, DVec2::new(x, 0.0), vec![true; 64]);
    let mut stage = Stage::on(Level::from_grid(&tiles(0.0)).unwrap(), 0.4);
    let hall = Plan::new([rectangle(16.0, 2.0, 300.0, 6.0)]);
    stage.level.add_chunk(Chunk::Plan(hall)).unwrap();
    let (from, to) = (at(1.0, 4.0), at(290.0, 4.0));
    assert_eq!(stage.path(from, to).status, PathStatus::Partial);
    let bridge = stage.level.add_chunk(Chunk::Grid(tiles(8.0))).unwrap();
    assert_eq!(stage.path(from, to).length(), 289.0);
    assert_eq!(stage.level.ray(from + DVec3::Y, to + DVec3::Y), None);
    stage.level.remove_chunk(bridge).unwrap();
    assert!(!stage.surface().connected(stage.spot(from), stage.spot(to)));
}

#[test]
fn a_change_leaves_distant_spots_as_they_were_and_is_logged_with_its_place() {
    let mut stage = Stage::new(&room(400.0), 0.4);
    let (near, far) = (stage.spot(at(10.0, 10.0)), stage.spot(at(300.0, 300.0)));
    let id = stage.level.add_obstacle(&Obstacle::disc(at(10.0, 10.5), 1.0, 2.0)).unwrap();
    assert!(stage.surface().holds(far) && !stage.surface().holds(near));
    assert!(stage.surface().refresh(near).unwrap().point().distance(at(10.0, 10.5)) > 1.39);
    stage.level.move_obstacle(id, at(20.0, 10.0), DVec2::X).unwrap();
    let log =
        stage.level.changes_since(1).map(|it| (it.opens, it.closes, it.obstacle, it.bounds.min.x));
    assert_eq!(Vec::from_iter(log), [(true, false, Some(id), 9.0), (false, true, Some(id), 19.0)]);

    let door = stage.hang_door(5.0, DoorState::Open);
    for state in [DoorState::Shut, DoorState::Open].repeat(600) {
        stage.level.set_door(door, state).unwrap();
    }
    let missed = stage.level.changes_since(0).next().unwrap();
    assert!(missed.closes && missed.opens && missed.bounds.contains(far.at()));
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let mut level = Level::from_plan(&room(20.0)).unwrap();
    let gone = level.add_obstacle(&Obstacle::disc(at(5.0, 5.0), 1.0, 2.0)).unwrap();
    level.remove_obstacle(gone).unwrap();
    let kept = level.add_obstacle(&Obstacle::disc(at(5.0, 5.0), 1.0, 2.0)).unwrap();
    let before = level.to_bytes();
    let moves = [kept, gone].map(|id| (id, at(9.0, 9.0), DVec2::X));
    let door = Door::new([at(1.0, 1.0); 2], 2.0, DoorState::Shut);
    let ground = two_floors(false).chunks().next().unwrap().1.clone();
    for (error, cause) in [
        (level.move_obstacles(&moves).err(), "no such obstacle"),
        (level.move_obstacle(kept, DVec3::NAN, DVec2::X).err(), "is NaN"),
        (level.add_obstacle(&Obstacle::disc(at(1.0, 1.0), -1.0, 2.0)).err(), "radius is -1"),
        (level.add_door(&door).err(), "no width"),
        (level.add_area(&Area::new(rectangle(0.0, 0.0, 1.0, 1.0), 16)).err(), "from 0 to 15"),
        (level.add_link(&Link::new(at(1e10, 0.0), at(1.0, 1.0))).err(), "within 1e9"),
        (level.add_chunk(ground).err(), "do not mix"),
        (Access::default().with_cost(1, 0.5).err(), "from 1 to 1000"),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?}");
    }
    assert_eq!(level.to_bytes(), before);
}

/// Makes one change of any kind to a level that is `width` across before it is placed.
fn edit_at_random(level: &mut Level, dice: &mut Dice, placing: Placing, width: f64) {
    let (scale, place) = (placing.scale, placing.place(dice.place(width)));
    let mut near = |most: f64| place + dice.direction() * dice.between(1.0, most) * scale;
    let (here, a, b, far) = (lift(place), near(9.0), near(9.0), near(60.0));
    let oldest = level.obstacles().next().map(|obstacle| obstacle.0);
    let state = dice.pick(&[DoorState::Open, DoorState::Shut, DoorState::Locked { keys: 1 }]);
    let link = Link::new(here, lift(far)).with_two_way(dice.pick(&[true, false]));
    match (dice.pick(&[0, 1, 2, 3, 4, 5, 6]), oldest) {
        (0, Some(id)) => level.move_obstacle(id, here, dice.direction()),
        (1, Some(id)) => level.remove_obstacle(id),
        (2, _) => level.add_door(&Door::new([here, lift(a)], scale, state)).map(drop),
        (3, _) => level.add_area(&Area::new(vec![place, a, b], dice.pick(&[1, 2]))).map(drop),
        (4, _) => level.add_link(&link.with_cost(dice.pick(&[0.0, link.cost]))).map(drop),
        _ => {
            level.add_obstacle(&Obstacle::block(here, DVec3::new(5.0, 1.0, 2.0) * scale)).map(drop)
        }
    }
    .unwrap();
}

#[test]
fn after_any_edits_paths_can_be_walked_and_match_those_of_a_level_built_afresh() {
    const WIDTH: f64 = 90.0;
    for seed in 0..12 {
        println!("seed {seed}");
        let (mut dice, placing) = (Dice(seed), PLACINGS[seed as usize % 4]);
        let plan = placing.plan(&clutter(&mut dice, WIDTH, 300));
        let mut stage = Stage::new(&plan, 0.4 * placing.scale);
        let fussy = Access::default().with_keys(1).with_cost(1, 4.0).unwrap();
        let accesses = [Access::default(), fussy.with_cost(2, f64::INFINITY).unwrap()];
        for round in 0..4 {
            (0..15).for_each(|_| edit_at_random(&mut stage.level, &mut dice, placing, WIDTH));
            if round == 2 {
                stage.level.optimize();
            }
            stage.access = accesses[round % 2].clone();
            let level = Level::from_bytes(&stage.level.to_bytes()).unwrap();
            let afresh = Stage { level, id: stage.id, access: stage.access.clone() };
            assert!(stage.surface().polygons().eq(afresh.surface().polygons()));
            for trip in 0..40 {
                let mut anywhere = || stage.spot(lift(placing.place(dice.place(WIDTH))));
                let (from, to) = (anywhere(), anywhere());
                let path = stage.path(from.point(), to.point());
                assert_eq!(path, afresh.search(from.point(), to.point()).0);
                if Search::default().reachable(stage.surface(), from, to, &stage.access) {
                    assert_eq!(path.status, PathStatus::Complete);
                }
                if trip < 8
                    && path.status == PathStatus::Complete
                    && to.point() == path.corners[path.corners.len() - 1].at
                {
                    let (field, mut read) = (stage.full_field(to.point()), Path::default());
                    Search::default().read(stage.surface(), &field, from, &mut read).unwrap();
                    let ratio = stage.walk(&path) / stage.walk(&read);
                    assert!(ratio < 1.1, "it costs {ratio} times what a field finds");
                }
            }
        }
    }
}

/// Rooms of four cells a side with a doorway in each wall, on a grid that is otherwise empty: its
/// tiles are large, and those with the rooms are drafted in quarters.
fn warren() -> Level {
    let is_wall = |x: usize, z: usize| x.is_multiple_of(5) && z % 5 != 2;
    let is_open = |(x, z): (usize, usize)| x.max(z) > 60 || !(is_wall(x, z) || is_wall(z, x));
    let open = (0..300 * 300).map(|cell| is_open((cell % 300, cell / 300))).collect::<Vec<_>>();
    Level::from_grid(&Grid::new(300, 300, DVec2::ONE, DVec2::ZERO, open)).unwrap()
}

#[test]
fn intricate_tiles_that_were_changed_and_caught_up_with_are_as_if_built_that_way() {
    for seed in 0..3 {
        let (mut stage, mut dice) = (Stage::on(warren(), 0.3), Dice(seed));
        for round in 0..12 {
            let place = dice.place(60.0);
            let square = rectangle(place.x, place.y, place.x + 6.0, place.y + 6.0);
            let oldest = stage.level.obstacles().next().map(|it| it.0);
            match round % 4 {
                0 | 1 => stage.level.add_obstacle(&Obstacle::disc(lift(place), 1.0, 2.0)).map(drop),
                2 => stage.level.add_area(&Area::new(square, 1)).map(drop),
                _ => stage.level.remove_obstacle(oldest.unwrap()),
            }
            .unwrap();
            (0..10 * round).for_each(|_| stage.level.catch_up(200));
        }
        let (stored, fresh) = (stage.level.to_prepared_bytes(), stage.level.to_bytes());
        assert!(stored == Level::from_bytes(&fresh).unwrap().to_prepared_bytes(), "seed {seed}");
        assert!(stored == Level::from_bytes(&stored).unwrap().to_prepared_bytes(), "seed {seed}");
        assert_eq!(stage.path(at(2.5, 2.5), at(70.0, 70.0)).status, PathStatus::Complete);
    }
}
