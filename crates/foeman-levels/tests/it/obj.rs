use foeman_levels::{Geometry, Options, Up};
use foeman_nav::DVec3;

use crate::support::*;

pub(crate) const ROOM: &str = "# a room\nmtllib gone.mtl\no Floor\nv 0 0 0\nv 0 0 4 1.0\nv 6 0 4 0.5 0.5 0.5\nv 6 0 0\n\
                               vn 0 1 0\nf 1/1/1 2//1 3/1 \\\n  4\no Crate\ng lid\nv 1 1 1\nv 1 1 2\nv 2 1 2\nf -3 -2 -1 # top\n";

#[test]
fn faces_are_read_in_every_spelling() {
    let file = one("room.obj", ROOM).unwrap();
    assert_eq!((areas(&file), file.notes.len()), (vec![12.0, 12.0, 0.5], 0));
    let layers: Vec<_> = file.layers.iter().map(|layer| (&*layer.name, layer.count)).collect();
    assert_eq!(layers, [("Floor", 2), ("Crate/lid", 1)]);
    assert_eq!(areas(&one("a.obj", "f 1 2 3\nv 0 0 0\nv 0 0 4\nv 6 0 4").unwrap()), [12.0]);
}

#[test]
fn a_concave_face_keeps_its_shape_and_winding() {
    let ell = "v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\n";
    for (face, side) in [("f 1 2 3 4 5 6", 1.0), ("f 6 5 4 3 2 1", -1.0)] {
        let areas = areas(&one("a.obj", format!("{ell}{face}")).unwrap());
        assert!(areas.iter().all(|area| area * side > 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f64>(), 7.0 * side);
    }
}

#[test]
fn z_up_is_turned_without_mirroring_and_then_scaled() {
    let files = [("a.obj", "v 0 0 1\nv 8 0 1\nv 0 6 1\nf 1 2 3")];
    let file = open(&files, &Options::default().with_up(Up::Z).with_scale(0.5)).unwrap();
    assert_eq!((corners(&file)[0][2], areas(&file)), (DVec3::new(0.0, 0.5, -3.0), vec![6.0]));
    assert_noted(&open(&files, &Options::default()).unwrap(), "whether `up` should be z");
    assert_noted(&open(&files, &Options::default().with_scale(1000.0)).unwrap(), "check `scale`");
}

#[test]
fn objects_are_chosen_and_left_out_by_name() {
    let without = Options::default().with_ignore(["Crate"]);
    assert_eq!(mesh(&open(&[("room.obj", ROOM)], &without).unwrap()).vertices.len(), 4);
    assert_eq!(areas(&open(&[("room.obj", ROOM)], &solid(&["lid"])).unwrap()), [0.5]);
    assert_refused(open(&[("room.obj", ROOM)], &solid(&[])), &["leave none"]);
}

#[test]
fn a_navigation_mesh_is_known_by_its_name_unless_the_options_say() {
    let read = |name, text: &str, navmesh| {
        let file = open(&[(name, text)], &Options::default().with_navmesh(navmesh)).unwrap();
        (matches!(file.geometry, Geometry::Navmesh(_)), areas(&file).len())
    };
    assert_eq!(read("room.obj", ROOM, None), (false, 3));
    assert_eq!(read("room.obj", ROOM, Some(true)), (true, 3));
    assert_eq!(read("room.nav.obj", ROOM, None), (true, 3));
    assert_eq!(read("navmesh.obj", ROOM, Some(false)), (false, 3));
    let mixed = ROOM.replace("o Floor", "o Floor-navmesh");
    assert_eq!(read("room.obj", &mixed, None), (true, 2));
    assert_eq!(read("room.obj", &mixed, Some(false)), (false, 1));
    assert_noted(
        &one("room.obj", mixed).unwrap(),
        "took `Floor-navmesh` as a ready-made navigation mesh",
    );
}

#[test]
fn names_in_a_windows_code_page_are_read() {
    let file = one("a.obj", b"o Fu\xdfboden\nv 0 0 0\nv 0 0 4\nv 6 0 4\nf 1 2 3").unwrap();
    assert_eq!(file.layers[0].name, "Fußboden");
}

#[test]
fn a_damaged_file_is_refused_at_its_line() {
    let broken = |old, new| one("room.obj", ROOM.replace(old, new));
    assert_refused(broken("v 6 0 0", "v 6 0"), &["room.obj:7", "needs 3 numbers"]);
    assert_refused(broken("v 6 0 0", "v 6,5 0 0"), &["room.obj:7:3", "`6,5`"]);
    assert_refused(broken("v 6 0 0", "v inf 0 0"), &["room.obj:7", "`inf`"]);
    assert_refused(broken("-3 -2 -1", "1 2 8"), &["room.obj:16", "no vertex 8: the file has 7"]);
    assert_refused(broken("-3 -2 -1", "1 2 -8"), &["room.obj:16", "no vertex -8"]);
    assert_refused(broken("-3 -2 -1", "0 1 2"), &["room.obj:16", "counted from 1"]);
    assert_refused(broken("-3 -2 -1", "1 2"), &["room.obj:16", "from 3 to"]);
    assert_refused(
        one("a.obj", "v 0 0 0\nsurf 0 1 0 1"),
        &["a.obj", "no triangles", "`surf` on line 2"],
    );
    assert_refused(one("a.obj", b"\x64\x86\x03\0\0\0"), &["a.obj", "not"]);
}
