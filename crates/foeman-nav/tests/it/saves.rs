//! Levels as bytes.

use foeman_nav::*;

use crate::kit::*;

/// Every kind of thing that a flat level can hold.
fn furnished() -> Stage {
    let mut plan = two_doorways();
    plan.pillars.push(Pillar::new(DVec2::new(5.0, 10.0), 1.0).with_height(1.0));
    let mut stage = Stage::new(&plan, 0.4);
    stage.hang_door(5.0, DoorState::Locked { keys: 2 });
    stage.hang_door(15.0, DoorState::Shut);
    let level = &mut stage.level;
    let annex =
        Grid::new(2, 2, DVec2::splat(4.0), DVec2::new(20.0, 0.0), vec![true, true, false, true]);
    level.add_chunk(Chunk::Grid(annex)).unwrap();
    level.add_obstacle(&Obstacle::disc(at(14.0, 5.0), 1.0, 2.0)).unwrap();
    level.add_obstacle(&Obstacle::block(at(15.0, 12.0), DVec3::new(1.0, 2.0, 3.0))).unwrap();
    level.add_area(&Area::new(rectangle(2.0, 12.0, 6.0, 16.0), 1)).unwrap();
    level.add_link(&Link::new(at(8.0, 19.0), at(12.0, 19.0)).with_kind(3)).unwrap();
    stage
}

fn problem(bytes: &[u8]) -> String {
    match Level::from_bytes(bytes) {
        Err(LevelError::BadSave { problem, .. }) => problem,
        other => panic!("{:?}", other.map(drop)),
    }
}

#[test]
fn a_loaded_level_saves_the_same_bytes_and_keeps_its_handles() {
    for mut level in [furnished().level, Stage::on(two_floors(true), 0.4).level] {
        let mut loaded = Level::from_bytes(&level.to_bytes()).unwrap();
        assert!(
            loaded.doors().eq(level.doors()) && loaded.changes_since(0).eq(level.changes_since(0))
        );
        let barrel = Obstacle::disc(at(3.0, 3.0), 0.5, 1.0);
        assert_eq!(loaded.add_obstacle(&barrel), level.add_obstacle(&barrel));
        assert_eq!(loaded.to_bytes(), level.to_bytes());
    }
}

#[test]
fn levels_of_version_1_still_load_and_give_their_paths() {
    let flat = &include_bytes!("../fixtures/furnished-v1.level")[..];
    let stacked = &include_bytes!("../fixtures/two-floors-v1.level")[..];
    for (bytes, original, goal) in [
        (flat, furnished(), at(26.0, 6.0)),
        (stacked, Stage::on(two_floors(true), 0.4), DVec3::new(5.0, 4.0, 5.0)),
    ] {
        let loaded = Stage::on(Level::from_bytes(bytes).unwrap(), 0.4);
        assert_eq!(loaded.level.to_bytes(), original.level.to_bytes());
        let path = loaded.path(at(2.0, 2.0), goal);
        assert_eq!(
            (path.status, &path),
            (PathStatus::Complete, &original.path(at(2.0, 2.0), goal))
        );
    }
}

/// If this fails after a change to how surfaces are built, raise `BUILDER`.
#[test]
fn levels_of_version_2_still_load_with_the_surfaces_that_this_release_builds() {
    let flat = &include_bytes!("../fixtures/furnished-v2.level")[..];
    let stacked = &include_bytes!("../fixtures/two-floors-v2.level")[..];
    for (bytes, original, goal) in [
        (flat, furnished(), at(26.0, 6.0)),
        (stacked, Stage::on(two_floors(true), 0.4), DVec3::new(5.0, 4.0, 5.0)),
    ] {
        let loaded = Stage::on(Level::from_bytes(bytes).unwrap(), 0.4);
        assert!(loaded.level.to_prepared_bytes() == original.level.to_prepared_bytes());
        let path = loaded.path(at(2.0, 2.0), goal);
        assert_eq!(
            (path.status, &path),
            (PathStatus::Complete, &original.path(at(2.0, 2.0), goal))
        );
    }
}

fn reseal(bytes: &mut [u8]) {
    let (sealed, checksum) = bytes.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(sealed).to_le_bytes());
}

fn long_trips(level: &Level) -> Vec<(Work, Path)> {
    let (surface, access) = (level.surface(SurfaceId::from_bits(0)), Access::default());
    let trip = |z: u32| {
        let (from, mut path) = (surface.nearest(at(0.0, z.into()), 99.0).unwrap(), Path::default());
        let query = Query::new(from, at(40.0, (40 - z).into()), &access);
        (Search::default().find(surface, &query, &mut path), path)
    };
    (0..=40).step_by(4).map(trip).collect()
}

#[test]
fn stored_surfaces_give_the_same_paths_and_wrong_ones_are_built_again_or_still_work() {
    let level = Stage::new(&clutter(&mut Dice(1), 40.0, 40), 0.06).level;
    let (original, expected) = (level.to_prepared_bytes(), long_trips(&level));
    assert!(expected.iter().any(|trip| trip.0.method == Method::Hierarchy));
    assert_eq!(long_trips(&Level::from_bytes(&original).unwrap()), expected);

    // The name of the builder follows the contents and its own length.
    let builder = level.to_bytes().len() - 4 + 8;
    let mut later = original.clone();
    later[builder] ^= 1;
    later[builder + 100..builder + 200].fill(0x40);
    reseal(&mut later);
    assert_eq!(long_trips(&Level::from_bytes(&later).unwrap()), expected);

    let (mut dice, mut built_again) = (Dice(2), 0);
    for _ in 0..400 {
        let mut bytes = original.clone();
        let place = dice.between(builder as f64 + 32.0, bytes.len() as f64 - 4.0) as usize;
        bytes[place] ^= dice.pick(&[1, 2, 0x40, 0x80, 0xff]);
        reseal(&mut bytes);
        let loaded = Level::from_bytes(&bytes).unwrap();
        assert!(long_trips(&loaded).iter().all(|trip| trip.1.corners.len() >= 2), "byte {place}");
        built_again += usize::from(loaded.to_prepared_bytes() == original);
    }
    assert!((40..360).contains(&built_again), "{built_again}");
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let bytes = furnished().level.to_bytes();
    for i in 0..bytes.len() {
        let expected = if i < Level::SIGNATURE.len() { "not a saved level" } else { "cut short" };
        assert!(problem(&bytes[..i]).contains(expected));
        let mut changed = bytes.clone();
        changed[i] ^= 1 << (i % 8);
        assert!(!problem(&changed).is_empty());
    }
    let mut newer = bytes;
    newer[Level::SIGNATURE.len()] = 3;
    assert!(problem(&newer).contains("of version 3"));
}

#[test]
fn wrong_contents_under_a_right_checksum_are_refused_or_give_a_level_that_works() {
    let (mut dice, mut refused) = (Dice(1), 0);
    let originals =
        [furnished().level, Stage::on(two_floors(true), 0.4).level].map(|it| it.to_bytes());
    for round in 0..600 {
        let mut bytes = originals[round % 2].clone();
        let end = bytes.len() - 4;
        bytes[dice.between(25.0, end as f64) as usize] = dice.pick(&[0, 1, 0x3f, 0x40, 0x7f, 0xff]);
        reseal(&mut bytes);
        let Ok(level) = Level::from_bytes(&bytes) else {
            refused += 1;
            continue;
        };
        if let Some(surface) = level.get_surface(SurfaceId::from_bits(0))
            && let Some(from) = surface.nearest(at(2.0, 2.0), 9.0)
        {
            let (access, mut path) = (Access::default(), Path::default());
            Search::default().find(surface, &Query::new(from, at(9.0, 9.0), &access), &mut path);
            assert_ne!(path.status, PathStatus::Pending);
        }
    }
    assert!((30..570).contains(&refused), "{refused}");
}
