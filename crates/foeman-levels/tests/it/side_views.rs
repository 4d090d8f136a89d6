use foeman_levels::{Error, Geometry, LevelFile, Options, View};
use foeman_nav::{Bounds, DVec2, DVec3, Level};

use crate::support::*;

fn cliff(options: Options) -> Result<LevelFile, Error> {
    let layers = [
        ("Collision", "0,0,0,1,1,0"),
        ("Shelf", "1,0,0,0,0,0"),
        ("Ladder", "0,0,1,0,0,1"),
        ("Spikes", "0,1,0,0,0,0"),
    ];
    let layers = layers.map(|(name, cells)| layer(name, cells)).concat();
    let start = "<objectgroup><object name='start' x='5' y='8'><point/></object></objectgroup>";
    open(&[("cliff.tmx", tmx(&format!("{TILESET}{layers}{start}")))], &options)
}

fn from_the_side() -> Options {
    let options = Options::default().with_view(View::Side);
    options.with_one_way(["Shelf"]).with_ladders(["Ladder"]).with_hazards(["Spikes"])
}

#[test]
fn a_side_view_stands_on_the_maps_bottom_left_corner() {
    let file = cliff(from_the_side()).unwrap();
    let Geometry::Side(side) = &file.geometry else { panic!("{:?}", file.geometry) };
    let boxes = |all: &[Vec<DVec2>]| Vec::from_iter(all.iter().map(|it| bounds(it)));
    assert_eq!(boxes(&side.solids), [[0.0, 0.0, 20.0, 10.0]]);
    assert_eq!(boxes(&side.one_way), [[0.0, 10.0, 10.0, 20.0]]);
    assert_eq!(boxes(&side.hazards), [[10.0, 10.0, 20.0, 20.0]]);
    assert_eq!(side.ladders, [Bounds { min: DVec2::new(20.0, 0.0), max: DVec2::new(30.0, 20.0) }]);
    assert_eq!(file.markers[0].at, DVec3::new(5.0, 12.0, 0.0));
    let level = file.build().unwrap();
    assert!(Level::from_bytes(&level.to_bytes()).unwrap().chunks().eq(level.chunks()));
}

#[test]
fn what_makes_no_sense_from_the_side_is_refused() {
    assert_refused(cliff(from_the_side().with_view(View::Above)), &["`one_way`", "side view"]);
    assert_refused(cliff(from_the_side().with_ladders(["Lader"])), &["Lader", "Ladder"]);
    let floor = [("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3")];
    assert_refused(open(&floor, &Options::default().with_view(View::Side)), &["from the side"]);
}
