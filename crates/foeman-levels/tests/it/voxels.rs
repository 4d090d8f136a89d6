use foeman_levels::{Geometry, LevelFile};
use foeman_nav::{Level, Voxels};

use crate::support::*;

const ROCK: &str = "voxel 4 3 2\n0 0 0\n3 2 1\n";

fn voxels(file: LevelFile) -> Voxels {
    let Geometry::Voxels(voxels) = file.geometry else { panic!("{:?}", file.geometry) };
    voxels
}

#[test]
fn a_voxel_map_reads_the_same_however_it_was_saved() {
    let expected = Voxels::new([4, 3, 2], vec![[0, 0, 0], [3, 2, 1]]);
    let retyped = "\nVoxel\t4  3 2\n\n0,0,0\n 3; 2; 1".to_owned();
    for text in [ROCK.into(), ROCK.replace('\n', "\r\n"), format!("\u{feff}{ROCK}"), retyped] {
        assert_eq!(voxels(one("ROCK.3DMAP", text).unwrap()), expected);
    }
}

#[test]
fn a_damaged_voxel_map_is_refused_at_its_line() {
    let broken = |old, new| one("rock.3dmap", ROCK.replace(old, new));
    assert_refused(broken("3 2 1", "4 2 1"), &["rock.3dmap:3", "outside the map"]);
    assert_refused(broken("0 0 0", "0 -1 0"), &["rock.3dmap:2", "three whole numbers"]);
    assert_refused(broken("voxel 4", "voxel 40000"), &["rock.3dmap:1", "the limit is 4096"]);
    assert_refused(broken("voxel 4", "voxel 0"), &["rock.3dmap:1", "not a voxel map"]);
}

#[test]
fn a_voxel_map_is_the_same_after_baking() {
    let level = one("rock.3dmap", ROCK).unwrap().build().unwrap();
    assert!(Level::from_bytes(&level.to_bytes()).unwrap().chunks().eq(level.chunks()));
}
