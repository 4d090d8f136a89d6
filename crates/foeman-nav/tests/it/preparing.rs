//! Surfaces that are built away from their level.

use foeman_nav::*;

use crate::kit::*;

const SIZE: BodySize = BodySize::new(0.3, 1.8);

fn cluttered(seed: u64) -> Level {
    let mut level = Level::from_plan(&clutter(&mut Dice(seed), 80.0, 120)).unwrap();
    level.add_door(&Door::new([at(1.0, 40.0), at(9.0, 40.0)], 2.0, DoorState::Open)).unwrap();
    level.add_obstacle(&Obstacle::disc(at(60.0, 20.0), 3.0, 2.0)).unwrap();
    level.add_link(&Link::new(at(0.5, 0.5), at(79.5, 0.5))).unwrap();
    level
}

/// The stored form holds every face, table and landmark. Paths show the doors and links as well.
#[track_caller]
fn assert_finishes_as_if_prepared_now(mut level: Level, preparation: Preparation) {
    let mut direct = level.clone();
    let id = level.finish_preparing(preparation).unwrap();
    assert_eq!(direct.prepare(SIZE), Ok(id));
    assert!(level.to_prepared_bytes() == direct.to_prepared_bytes());
    let (mut dice, access) = (Dice(7), Access::default());
    for _ in 0..50 {
        let [from, to] = [(); 2].map(|()| lift(dice.place(80.0)));
        let [own, expected] = [&level, &direct].map(|level| {
            let (surface, mut path) = (level.surface(id), Path::default());
            let query = Query::new(surface.nearest(from, 200.0).unwrap(), to, &access);
            (Search::default().find(surface, &query, &mut path), path)
        });
        assert_eq!(own, expected);
    }
}

#[test]
fn a_surface_that_is_built_in_small_steps_is_the_one_that_is_built_at_once() {
    let level = cluttered(1);
    let steps_with = |budget: u64| {
        let mut preparation = level.begin_preparing(SIZE).unwrap();
        let steps = (1..).find(|_| preparation.advance(budget)).unwrap();
        assert_finishes_as_if_prepared_now(level.clone(), preparation);
        steps
    };
    let [least, some, all] = [0, 5000, u64::MAX].map(steps_with);
    assert!(least > some && some > 5 && all == 1, "{least} {some} {all}");
}

#[test]
fn a_surface_from_another_thread_catches_up_with_what_changed_meanwhile() {
    let changes: [fn(&mut Level); 8] = [
        |level| drop(level.add_obstacle(&Obstacle::disc(at(40.0, 40.0), 5.0, 2.0))),
        |level| drop(level.remove_obstacle(level.clone().obstacles().next().unwrap().0)),
        |level| drop(level.set_door(level.clone().doors().next().unwrap().0, DoorState::Shut)),
        |level| drop(level.remove_link(level.clone().links().next().unwrap().0)),
        |level| drop(level.add_area(&Area::new(rectangle(20.0, 20.0, 50.0, 30.0), 1))),
        |level| drop(level.add_chunk(Chunk::Plan(Plan::new([rectangle(80.0, 0.0, 99.0, 9.0)])))),
        |level| drop(level.prepare(BodySize::new(1.0, 1.0))),
        |level| drop(level.prepare(SIZE)),
    ];
    for change in changes {
        let mut level = cluttered(2);
        let (mut preparation, before) = (level.begin_preparing(SIZE).unwrap(), level.to_bytes());
        let worker = std::thread::spawn(move || {
            preparation.advance(u64::MAX);
            preparation
        });
        change(&mut level);
        assert!(level.to_bytes() != before);
        assert_finishes_as_if_prepared_now(level, worker.join().unwrap());
    }
}

#[test]
fn a_preparation_that_is_unfinished_or_of_another_level_still_gives_the_right_surface() {
    let mut prepared = cluttered(4);
    prepared.prepare(SIZE).unwrap();
    for origin in [cluttered(3), cluttered(4), two_floors(true), prepared] {
        let mut preparation = origin.begin_preparing(SIZE).unwrap();
        preparation.advance(1000);
        assert_finishes_as_if_prepared_now(cluttered(3), preparation);
    }
}

#[test]
fn surfaces_that_were_begun_together_do_not_take_each_others_spots() {
    let mut level = cluttered(5);
    let begun = [1.8, 1.9].map(|height| level.begin_preparing(BodySize::new(0.3, height)).unwrap());
    let [one, other] = begun.map(|preparation| level.finish_preparing(preparation).unwrap());
    let spot = level.surface(one).nearest(at(5.0, 5.0), 20.0).unwrap();
    assert!(level.surface(one).holds(spot) && !level.surface(other).holds(spot));
}

#[test]
fn a_size_that_is_no_size_is_refused_at_the_start() {
    let refusal = cluttered(6).begin_preparing(BodySize::new(f64::NAN, 1.8)).unwrap_err();
    assert!(refusal.to_string().contains("radius"), "{refusal}");
}
