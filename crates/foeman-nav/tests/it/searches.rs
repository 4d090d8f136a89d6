//! Each means of finding a path, checked against the others and against lengths worked out apart.

use foeman_nav::*;

use crate::kit::*;

/// Wide enough for trips across it to go by gates.
const WIDTH: f64 = 160.0;

fn wilderness(seed: u64) -> (Stage, Placing, Dice) {
    let (mut dice, placing) = (Dice(seed), PLACINGS[seed as usize % 4]);
    let plan = placing.plan(&clutter(&mut dice, WIDTH, 700));
    (Stage::new(&plan, 0.4 * placing.scale), placing, dice)
}

/// The length of the shortest way from the first point to each, over straight legs between them.
fn shortest_lengths(stage: &Stage, points: &[DVec3]) -> Vec<f64> {
    let mut lengths = vec![f64::INFINITY; points.len()];
    let mut open: Vec<usize> = (0..points.len()).collect();
    lengths[0] = 0.0;
    while let Some(i) =
        (0..open.len()).min_by(|&a, &b| lengths[open[a]].total_cmp(&lengths[open[b]]))
    {
        let nearest = open.swap_remove(i);
        let from = stage.spot(points[nearest]);
        for &other in &open {
            let length = lengths[nearest] + points[nearest].distance(points[other]);
            let sees =
                || stage.surface().ray(from, flat(points[other]), &stage.access).wall.is_none();
            if length < lengths[other] && sees() {
                lengths[other] = length;
            }
        }
    }
    lengths
}

#[test]
fn paths_are_as_short_as_a_search_of_every_pair_of_corners_finds() {
    for seed in 0..12 {
        let (mut dice, placing) = (Dice(seed), PLACINGS[seed as usize % 4]);
        let stage = Stage::new(&placing.plan(&clutter(&mut dice, 40.0, 40)), 0.4 * placing.scale);
        let anywhere = |_| stage.spot(lift(placing.place(dice.place(40.0)))).point();
        let mut points: Vec<DVec3> = (0..60).map(anywhere).collect();
        points.extend(stage.surface().polygons().flatten());
        for (&goal, shortest) in points.iter().zip(shortest_lengths(&stage, &points)).take(60) {
            let path = stage.path(points[0], goal);
            assert_eq!(path.status == PathStatus::Complete, shortest.is_finite(), "seed {seed}");
            let ratio = path.length() / shortest;
            assert!(!ratio.is_normal() || (0.9999..1.02).contains(&ratio), "seed {seed}: {ratio}");
        }
    }
}

#[test]
fn long_trips_go_by_gates_for_little_work_and_are_nearly_as_short_as_a_field_finds() {
    for seed in 0..4 {
        let (stage, placing, mut dice) = wilderness(seed);
        let goal = lift(placing.place(DVec2::splat(3.0)));
        let (field, mut search, mut read) =
            (stage.full_field(goal), Search::default(), Path::default());
        let mut excesses = Vec::new();
        for _ in 0..150 {
            let from = lift(placing.place(dice.place(WIDTH)));
            let (path, work) = stage.search(from, goal);
            let served = search.read(stage.surface(), &field, stage.spot(from), &mut read);
            assert_eq!(served.is_none(), work.unreachable);
            if served.is_some() && work.method == Method::Hierarchy {
                assert!(work.nodes < 2000, "{work:?}");
                excesses.push(stage.walk(&path) / stage.walk(&read) - 1.0);
            }
        }
        assert!(excesses.len() > 80, "seed {seed}");
        assert!(excesses.iter().all(|excess| excess.abs() < 0.05), "{excesses:?}");
        assert!(
            excesses.iter().map(|excess| excess.abs()).sum::<f64>() < 0.01 * excesses.len() as f64
        );
    }
}

#[test]
fn trips_of_one_or_two_tiles_go_by_gates_round_a_long_wall_but_pass_each_pillar_on_the_best_side() {
    for seed in 0..4 {
        let (mut dice, mut by_gates) = (Dice(seed), 0);
        // These make tiles 64 wide.
        let mut pillar = || Pillar::new(dice.place(1.0) * DVec2::new(WIDTH, 70.0), 2.0);
        let plan = room(WIDTH)
            .with_pillars((0..60).map(|_| pillar()))
            .with_walls([Wall::new(rectangle(79.0, 130.0, 81.0, WIDTH + 1.0))]);
        let stage = Stage::new(&plan, 0.4);
        for _ in 0..300 {
            let from = at(dice.between(35.0, 45.0), dice.between(0.0, WIDTH));
            let to = at(dice.between(115.0, 125.0), (from.z + dice.between(-20.0, 20.0)).abs());
            let (path, work) = stage.search(from, to);
            let (field, mut best) = (stage.full_field(to), Path::default());
            if Search::default()
                .read(stage.surface(), &field, stage.spot(from), &mut best)
                .is_some()
            {
                assert!(path.length() < 1.002 * best.length(), "seed {seed}: {from} to {to}");
            }
            by_gates += usize::from(work.method == Method::Hierarchy);
        }
        assert!(by_gates > 20, "seed {seed}: {by_gates}");
    }
}

#[test]
fn a_search_in_slices_keeps_to_each_budget_and_gives_the_same_path_for_the_same_work() {
    let (stage, placing, mut dice) = wilderness(1);
    let (mut search, mut path) = (Search::default(), Path::default());
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| lift(placing.place(dice.place(WIDTH))));
        let (whole, whole_work) = stage.search(from, to);
        let query = Query::new(stage.spot(from), to, &stage.access);
        let mut nodes = search.find_within(stage.surface(), &query, 0, &mut path).nodes;
        assert_eq!(nodes, 0);
        while path.status == PathStatus::Pending {
            let budget = dice.pick(&[1, 7, 100]);
            let work = search.resume(stage.surface(), budget, &mut path);
            assert!(work.nodes <= budget);
            nodes += work.nodes;
        }
        assert_eq!((&path, nodes), (&whole, whole_work.nodes));
    }
}

#[test]
fn a_pending_search_takes_account_of_a_change_to_the_level() {
    let mut stage = Stage::new(&two_doorways(), 0.4);
    let (mut search, mut path) = (Search::default(), Path::default());
    let query = Query::new(stage.spot(at(2.0, 2.0)), at(18.0, 2.0), &stage.access);
    search.find_within(stage.surface(), &query, 1, &mut path);
    assert_eq!((path.status, path.corners.len()), (PathStatus::Pending, 0));
    stage.level.add_obstacle(&Obstacle::disc(at(10.0, 5.0), 1.0, 2.0)).unwrap();
    search.resume(stage.surface(), u32::MAX, &mut path);
    assert_eq!(path, stage.path(at(2.0, 2.0), at(18.0, 2.0)));
    assert!(path.length() > 25.0);
}

#[test]
fn a_clear_line_and_another_island_need_no_search() {
    let mut plan = room(20.0);
    plan.walls.push(Wall::new(rectangle(9.0, -1.0, 11.0, 21.0)));
    let stage = Stage::new(&plan, 0.5);
    let (path, work) = stage.search(at(2.0, 2.0), at(7.0, 18.0));
    assert_eq!((path.status, work), (PathStatus::Complete, Work::default()));
    let (path, work) = stage.search(at(2.0, 2.0), at(18.0, 7.0));
    assert_eq!((path.status, work.nodes, work.unreachable), (PathStatus::Partial, 0, true));
    assert!(path.corners[1].at.distance(at(8.5, 7.0)) < 0.01);
}

#[test]
fn a_goal_far_from_any_floor_or_not_a_number_is_off_the_mesh() {
    let stage = Stage::new(&room(20.0), 0.5);
    for goal in [at(500.0, 0.0), DVec3::NAN, at(f64::INFINITY, 1.0)] {
        assert_eq!(stage.search(at(2.0, 2.0), goal).0, Path::default());
        assert!(!Field::default().aim(stage.surface(), goal, &stage.access));
    }
}

#[test]
fn a_field_is_pending_until_it_has_spread_far_enough_and_stale_after_a_change() {
    let mut stage = Stage::new(&two_doorways(), 0.4);
    let (from, goal) = (stage.spot(at(2.0, 2.0)), at(18.0, 2.0));
    let (mut field, mut search, mut path) = (Field::default(), Search::default(), Path::default());
    field.aim(stage.surface(), goal, &stage.access);
    assert_eq!(field.grow(stage.surface(), 1).nodes, 1);
    search.read(stage.surface(), &field, from, &mut path).unwrap();
    assert_eq!(path.status, PathStatus::Pending);
    field.grow(stage.surface(), u32::MAX);
    assert_eq!(
        search.read(stage.surface(), &field, from, &mut path).unwrap().method,
        Method::Field
    );
    assert!((path.length() - stage.path(from.point(), goal).length()).abs() < 1e-3);
    assert!((field.cost(stage.surface(), from).unwrap() - path.length()).abs() < 1e-3);
    stage.level.add_obstacle(&Obstacle::disc(at(10.0, 5.0), 1.0, 2.0)).unwrap();
    assert_eq!(search.read(stage.surface(), &field, from, &mut path), None);
}

#[test]
fn barriers_send_a_path_round_or_cut_it_short() {
    let stage = Stage::new(&two_doorways(), 0.4);
    let barriers = [5.0, 15.0].map(|z| [at(10.0, z - 1.5), at(10.0, z + 1.5)]);
    let (mut search, mut path) = (Search::default(), Path::default());
    let query = Query::new(stage.spot(at(2.0, 5.0)), at(18.0, 5.0), &stage.access);
    search.find(stage.surface(), &query.with_barriers(&barriers[..1]), &mut path);
    assert!(path.status == PathStatus::Complete && stage.walk(&path) > 24.0);
    search.find(stage.surface(), &query.with_barriers(&barriers), &mut path);
    assert_eq!(path.status, PathStatus::Partial);
    assert!(path.corners.iter().all(|corner| corner.at.x <= 10.0));
}

/// Two flights that do not meet, each of thin treads whose sides are cut at several points in line.
fn stair_of_strips() -> Level {
    let mut ground = Mesh::default();
    for tread in (0..120).filter(|&tread| tread != 80) {
        let (x, y, pieces) = (0.05 * f64::from(tread), 0.02 * f64::from(tread), 1 + tread % 4);
        let bend = 0.5 * f64::from(tread / 10 % 3);
        for piece in 0..pieces {
            let [near, far] =
                [piece, piece + 1].map(|i| bend + 2.0 * f64::from(i) / f64::from(pieces));
            add_slab(&mut ground, [x, near, 0.05 * f64::from(tread + 1), far], [y, y]);
        }
    }
    Level::from_navmesh(&ground).unwrap()
}

#[test]
fn on_a_stair_of_thin_strips_every_search_ends_and_reaching_is_transitive() {
    let (stage, mut dice) = (Stage::on(stair_of_strips(), 0.3), Dice(9));
    let points = stage.awkward_points();
    let (mut search, mut path) = (Search::default(), Path::default());
    let mut reaches = |from: DVec3, to: DVec3| {
        let query = Query::new(stage.spot(from), to, &stage.access);
        search.find_within(stage.surface(), &query, 2, &mut path);
        if path.status == PathStatus::Pending {
            search.resume(stage.surface(), 20_000, &mut path);
        }
        let on_one_flight = (from.x < 4.02) == (to.x < 4.02);
        let expected = if on_one_flight { PathStatus::Complete } else { PathStatus::Partial };
        assert_eq!(path.status, expected, "{from} to {to}");
        path.status == PathStatus::Complete
    };
    for _ in 0..10_000 {
        let [a, b, c] = [(); 3].map(|()| dice.pick(&points));
        let (first, second, whole) = (reaches(a, b), reaches(b, c), reaches(a, c));
        assert!(whole || !(first && second));
    }
}
