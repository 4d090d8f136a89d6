//! From a file all the way to a path.

use foeman_levels::{Geometry, Options};
use foeman_nav::{BodySize, DVec3, Level, PathStatus};

use crate::support::*;

fn quads(quads: &[[[i32; 3]; 4]]) -> String {
    let vertex = |[x, y, z]: [i32; 3]| format!("v {x} {y} {z}\n");
    quads.iter().map(|quad| quad.map(vertex).concat() + "f -4 -3 -2 -1\n").collect()
}

fn floor([x0, x1]: [i32; 2], y: i32, [z0, z1]: [i32; 2]) -> [[i32; 3]; 4] {
    [[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]]
}

/// Two arms, 2 wide and 10 long, that meet at the origin.
fn elbow() -> String {
    quads(&[floor([0, 10], 0, [0, 2]), floor([0, 2], 0, [2, 10])])
}

#[test]
fn a_tile_map_is_walked_round_its_walls() {
    let file = one("a.tmx", tmx(&format!("{TILESET}{}", layer("Walls", "0,1,0,0,0,0")))).unwrap();
    let path = walk(&mut file.build().unwrap(), 3.0, at(5.0, 5.0), at(25.0, 5.0));
    assert_eq!(path.status, PathStatus::Complete);
    assert!(path.corners.iter().any(|corner| corner.at.z > 12.9), "{path:?}");
}

#[test]
fn the_way_to_a_gallery_is_by_its_ramp() {
    let storeys = [floor([0, 16], 0, [0, 6]), floor([0, 4], 4, [0, 6])];
    let ramp = [[4, 4, 0], [4, 4, 2], [12, 0, 2], [12, 0, 0]];
    let climb = |text: String| {
        let mut level = one("hall.obj", text).unwrap().build().unwrap();
        walk(&mut level, 0.4, at(2.0, 4.0), DVec3::new(2.0, 4.0, 4.0))
    };
    let path = climb(quads(&storeys) + &quads(&[ramp]));
    assert_eq!(path.status, PathStatus::Complete);
    assert!((20.0..25.0).contains(&path.length()), "{path:?}");
    assert_eq!(climb(quads(&storeys)).status, PathStatus::Partial);
}

#[test]
fn a_ready_made_mesh_is_used_as_it_is_unless_its_margin_is_given() {
    let clearance = |margin| {
        let options = Options::default().with_margin(margin);
        let mut level = open(&[("navmesh.obj", elbow())], &options).unwrap().build().unwrap();
        let path = walk(&mut level, 0.8, at(9.0, 1.0), at(1.0, 9.0));
        let gaps = path.corners.iter().map(|corner| corner.at.distance(at(2.0, 2.0)));
        gaps.fold(f64::INFINITY, f64::min)
    };
    assert!(clearance(None) < 0.02, "{}", clearance(None));
    assert!((0.49..0.55).contains(&clearance(Some(0.3))), "{}", clearance(Some(0.3)));
}

#[test]
fn the_scenery_beside_a_ready_made_mesh_blocks_sight_in_place_of_its_rim() {
    let screen = quads(&[[[5, 0, 0], [5, 0, 2], [5, 3, 2], [5, 3, 0]]]);
    let text = format!("o Navmesh\n{}o Screen\n{screen}", elbow());
    let sees = |options: &Options, [x, z]: [f64; 2]| {
        let level = open(&[("a.obj", &text)], options).unwrap().build().unwrap();
        level.ray(DVec3::new(9.0, 1.0, 1.5), DVec3::new(x, 1.0, z)).is_none()
    };
    let (usual, bare) = (Options::default(), Options::default().with_ignore(["Screen"]));
    assert_eq!([sees(&usual, [1.0, 1.0]), sees(&usual, [1.0, 9.0])], [false, true]);
    assert_eq!([sees(&bare, [1.0, 1.0]), sees(&bare, [1.0, 9.0])], [true, false]);
}

#[test]
fn baking_beforehand_gives_the_same_chunk() {
    let mut file = one("a.obj", elbow()).unwrap();
    let chunk = file.chunk().unwrap();
    file.bake().unwrap();
    assert!(matches!(file.geometry, Geometry::Navmesh(_)));
    assert_eq!(file.chunk().unwrap(), chunk);
}

#[test]
fn a_level_with_no_ground_is_refused_by_name_with_the_likely_cause() {
    let upright = one("a.obj", quads(&[[[0, 0, 0], [9, 0, 0], [9, 9, 0], [0, 9, 0]]])).unwrap();
    let said = upright.build().unwrap_err().to_string();
    assert!(said.contains("a.obj") && said.contains("`up` should be z"), "{said}");
}

#[test]
fn a_tall_body_goes_round_what_a_short_one_passes_under() {
    let hall = [floor([0, 20], 0, [0, 12]), floor([0, 20], 6, [0, 12])];
    let shelf = floor([11, 9], 3, [0, 8]);
    let banner = [[10, 3, 0], [10, 5, 0], [10, 5, 8], [10, 3, 8]];
    for hanging in [shelf, banner] {
        let level = one("a.obj", quads(&hall) + &quads(&[hanging])).unwrap().build().unwrap();
        let mut level = Level::from_bytes(&level.to_bytes()).unwrap();
        for (height, widest) in [(1.8, 2.0), (3.0, 2.0), (3.1, 8.5), (6.0, 8.5)] {
            let path = walk_as(&mut level, BodySize::new(0.5, height), at(2.0, 2.0), at(18.0, 2.0));
            let found = path.corners.iter().map(|corner| corner.at.z).fold(0.0, f64::max);
            assert_eq!(path.status, PathStatus::Complete);
            assert!((found - widest).abs() < 0.05, "{height}: {path:?}");
        }
        let giant = level.prepare(BodySize::new(0.5, 6.1)).unwrap();
        assert!(level.surface(giant).nearest(at(2.0, 2.0), 1.0).is_none());
    }
}

#[test]
fn head_room_over_a_ramp_is_measured_from_the_ramp() {
    let slope = |lift| [[0, lift, 0], [0, lift, 4], [20, lift + 8, 4], [20, lift + 8, 0]];
    let roof = [[8, 7, 0], [12, 8, 0], [12, 8, 4], [8, 7, 4]];
    let mut level = one("a.obj", quads(&[slope(0), roof])).unwrap().build().unwrap();
    for (height, status) in [(3.1, PathStatus::Complete), (3.3, PathStatus::Partial)] {
        let (from, to) = (DVec3::new(1.0, 0.4, 2.0), DVec3::new(19.0, 7.6, 2.0));
        assert_eq!(walk_as(&mut level, BodySize::new(0.5, height), from, to).status, status);
    }
}

#[test]
fn drawn_ground_is_walked_but_for_the_tiles_that_block_it() {
    let deck = "<objectgroup name='Deck'><object><polygon points='1,1 29,1 29,16 1,16'/></object></objectgroup>";
    let map = tmx(&format!("{TILESET}{deck}{}", layer("Walls", "0,1,0,0,0,0")));
    let file = open(&[("a.tmx", map)], &ground(&["Deck"])).unwrap();
    let cross =
        |radius| walk(&mut file.build().unwrap(), radius, at(5.0, 5.0), at(25.0, 5.0)).status;
    assert_eq!([cross(2.9), cross(3.1)], [PathStatus::Complete, PathStatus::Partial]);
    assert!(file.markers.is_empty());
}
