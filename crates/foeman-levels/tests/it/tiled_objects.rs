use foeman_levels::Shape;
use foeman_nav::DVec2;

use crate::support::*;

fn walls(objects: &str) -> Vec<[f64; 4]> {
    boxes(
        &one(
            "a.tmx",
            tmx(&format!("{TILESET}<objectgroup name='Collision'>{objects}</objectgroup>")),
        )
        .unwrap(),
    )
}

#[test]
fn an_object_turns_clockwise_about_its_position() {
    assert_eq!(
        walls("<object x='5' y='1' width='8' height='2' rotation='90'/>"),
        [[3.0, 1.0, 5.0, 9.0]]
    );
    assert_eq!(
        walls("<object x='5' y='5' width='2' height='2' rotation='45'/>"),
        [[3.586, 5.0, 6.414, 7.828]]
    );
    let polygon = "<object x='5' y='5' rotation='-90'><polygon points='0,0 4,0 0,1.5'/></object>";
    assert_eq!(walls(polygon), [[5.0, 1.0, 6.5, 5.0]]);
}

#[test]
fn ellipses_and_capsules_are_covered_by_their_polygons() {
    for (kind, is_inside) in [("ellipse", false), ("capsule", true)] {
        let object = format!("<object x='1' y='2' width='16' height='4'><{kind}/></object>");
        assert_eq!(walls(&object), [[1.0, 2.0, 17.0, 6.0]]);
        let file = one("a.tmx", tmx(&format!("<objectgroup name='Solid'>{object}</objectgroup>")))
            .unwrap();
        let outline = &grid(&file).walls[0].outline;
        let holds = |point: DVec2| {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            sides.into_iter().all(|(&a, &b)| (b - a).perp_dot(point - a) >= 0.0)
        };
        assert_eq!(holds(DVec2::new(3.0, 2.1)), is_inside, "{kind}");
        assert!(!holds(DVec2::new(1.2, 2.2)) && holds(DVec2::new(1.01, 4.0)), "{kind}");
    }
}

#[test]
fn a_line_is_a_fence_and_points_and_text_do_not_block() {
    let line = "<object x='1' y='1'><polyline points='0,0 5,0 5,4'/></object>";
    assert_eq!(walls(line), [[1.0, 1.0, 6.0, 1.0], [6.0, 1.0, 6.0, 5.0]]);
    let harmless = "<object x='1' y='1'><point/></object><object width='7' height='7'><text>Hi</text></object>";
    assert!(walls(harmless).is_empty());
}

#[test]
fn a_tile_object_is_stretched_flipped_and_aligned() {
    assert_eq!(walls("<object gid='1' x='1' y='9' width='4' height='6'/>"), [[1.0, 3.0, 5.0, 9.0]]);
    assert_eq!(
        walls("<object gid='1' x='1' y='9' width='4' height='6' rotation='90'/>"),
        [[1.0, 9.0, 7.0, 13.0]]
    );
    let map = tmx(
        "<tileset firstgid='1' tilewidth='10' tileheight='10' objectalignment='center'><tile id='0'>\
         <image width='4' height='4'/><objectgroup><object width='1' height='2'/></objectgroup></tile></tileset>\
         <objectgroup name='Props'><object gid='2147483649' x='15' y='10' width='8' height='8'/></objectgroup>",
    );
    assert_eq!(boxes(&one("a.tmx", map).unwrap()), [[17.0, 6.0, 19.0, 10.0]]);
}

pub(crate) fn marked_xml() -> String {
    tmx("<objectgroup name='Things' offsetx='1'>\
         <object name='start' type='spawn' x='2' y='3' rotation='90'><point/></object>\
         <object name='beat' class='patrol' x='0' y='0'><polyline points='0,0 9,0 9,9'/></object>\
         <object name='gate' x='4' y='4' width='2' height='6'><properties>\
           <property name='key' value='red'/><property name='motto'>none\nshall pass</property>\
           <property name='lock' type='class'><properties><property name='pins' value='3'/></properties></property>\
         </properties></object></objectgroup>")
}

pub(crate) fn marked_json() -> String {
    tmj(r#"{"type": "objectgroup", "name": "Things", "offsetx": 1, "objects": [
        {"name": "start", "type": "spawn", "x": 2, "y": 3, "rotation": 90, "point": true},
        {"name": "beat", "class": "patrol", "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 9, "y": 9}]},
        {"name": "gate", "type": "", "x": 4, "y": 4, "width": 2, "height": 6, "ellipse": false, "properties": [
          {"name": "key", "value": "red"}, {"name": "motto", "value": "none\nshall pass"},
          {"name": "lock", "type": "class", "value": {"pins": 3}}]}]},
        {"type": "imagelayer", "name": "Sky"}"#)
}

#[test]
fn objects_become_the_same_markers_from_xml_and_json() {
    let file = open(&[("a.tmx", marked_xml())], &solid(&[])).unwrap();
    assert_eq!(file.markers, open(&[("a.tmj", marked_json())], &solid(&[])).unwrap().markers);
    let [start, beat, gate] = &file.markers[..] else { panic!("{:?}", file.markers) };
    assert_eq!(
        (start.at, start.facing, &start.shape),
        (at(3.0, 3.0), Some(DVec2::Y), &Shape::Point)
    );
    assert_eq!(beat.shape, Shape::Line(vec![at(1.0, 0.0), at(10.0, 0.0), at(10.0, 9.0)]));
    assert_eq!((gate.at, gate.points().len(), gate.facing), (at(6.0, 7.0), 4, None));
    assert_eq!(
        ["key", "motto", "lock.pins"].map(|key| &*gate.properties[key]),
        ["red", "none\nshall pass", "3"]
    );
}

#[test]
fn markers_are_found_by_name_then_class_then_layer() {
    let file = open(&[("a.tmx", marked_xml())], &solid(&[])).unwrap();
    let counts =
        ["gate", "patrol", "Things", "nothing", ""].map(|name| file.markers_named(name).len());
    assert_eq!(counts, [1, 1, 3, 0, 0]);
}

#[test]
fn scale_applies_to_walls_and_markers() {
    let file = open(&[("a.tmx", marked_xml())], &solid(&["Things"]).with_scale(0.5)).unwrap();
    assert_eq!((file.markers[2].at, boxes(&file)[2]), (at(3.0, 3.5), [2.5, 2.0, 3.5, 5.0]));
}

#[test]
fn an_instance_overrules_its_template_which_overrules_its_tile() {
    let property = |name, value| format!("<property name='{name}' value='{value}'/>");
    let files = [
        ("a.tmx", tmx(&format!(
            "<objectgroup name='Foes'><object template='t/orc.tj' x='0' y='10'/>\
             <object template='t/orc.tj' name='boss' x='0' y='10' width='8'><properties>{}</properties></object></objectgroup>",
            property("rank", "own")
        ))),
        ("t/orc.tj", r#"{"type": "template", "tileset": {"firstgid": 3, "source": "foes.tsx"}, "object":
            {"name": "grunt", "gid": 4, "width": 4, "height": 4, "properties": {"rank": "template", "mood": "template"}}}"#.into()),
        ("t/foes.tsx", format!(
            "<tileset tilewidth='2' tileheight='2'><tile id='1' type='orc'><properties>{}</properties></tile></tileset>",
            property("mood", "tile") + &property("skin", "tile")
        )),
    ];
    let file = open(&files, &solid(&[])).unwrap();
    let [grunt, boss] = &file.markers[..] else { panic!("{:?}", file.markers) };
    assert_eq!((&*grunt.name, &*grunt.class, grunt.at), ("grunt", "orc", at(2.0, 8.0)));
    assert_eq!((&*boss.name, boss.at), ("boss", at(4.0, 8.0)));
    assert_eq!(
        ["rank", "mood", "skin"].map(|key| &*boss.properties[key]),
        ["own", "template", "tile"]
    );
}

#[test]
fn a_template_that_leads_back_to_itself_is_refused() {
    let files = [
        ("a.tmx", tmx("<objectgroup><object template='a.tx'/></objectgroup>")),
        ("a.tx", "<template><tileset firstgid='1' source='a.tsx'/><object gid='1'/></template>".into()),
        ("a.tsx", "<tileset><tile id='0'><objectgroup>\n<object template='./a.tx'/></objectgroup></tile></tileset>".into()),
    ];
    assert_refused(open(&files, &solid(&[])), &["a.tsx:2", "leads back to itself"]);
}

#[test]
fn a_huge_template_used_many_times_is_refused() {
    let points: String = (0..50_000).map(|n| format!("{n},{} ", n % 2)).collect();
    let files = [
        (
            "a.tmx",
            tmx(&format!(
                "<objectgroup name='L'>{}</objectgroup>",
                "<object template='a.tx'/>".repeat(20_000)
            )),
        ),
        ("a.tx", format!("<template><object><polygon points='{points}'/></object></template>")),
    ];
    assert_refused(open(&files, &solid(&["L"])), &["a.tmx:3", "corners", "limit"]);
    assert_refused(open(&files, &solid(&[])), &["a.tmx:3", "markers", "limit"]);
}

#[test]
fn a_bad_number_is_refused_at_its_place() {
    let with = |object: &str| {
        open(&[("a.tmx", tmx(&format!("<objectgroup>\n{object}</objectgroup>")))], &solid(&[]))
    };
    assert_refused(with("<object x='1,5'/>"), &["a.tmx:4:9", "found `1,5`"]);
    assert_refused(with("<object x='NaN'/>"), &["a.tmx:4", "found `NaN`"]);
    assert_refused(with("<object><polygon points='0,0 1'/></object>"), &["a.tmx:4", "`x,y`"]);
    assert_refused(with("<object><polygon points=''/></object>"), &["a.tmx:4", "points"]);
}

#[test]
fn a_property_may_refer_to_other_objects_alone_or_in_a_list() {
    let xml = tmx("<objectgroup name='A'><object id='7' name='beat'/><object id='8'><properties>\
        <property name='route' type='object' value='7'/>\
        <property name='list' type='list'><item type='object' value='7'/><item value='x'/>\
          <item type='list'><item type='bool' value='true'/></item>\
          <item type='class'><properties><property name='n' type='int' value='2'/></properties></item>\
        </property></properties></object></objectgroup>");
    let json = tmj(r#"{"type": "objectgroup", "name": "A", "objects": [{"id": 7, "name": "beat"},
        {"id": 8, "properties": [{"name": "route", "type": "object", "value": 7},
          {"name": "list", "type": "list", "value": [{"type": "object", "value": 7}, {"type": "string", "value": "x"},
            {"type": "list", "value": [{"type": "bool", "value": true}]}, {"type": "class", "value": {"n": 2}}]}]}]}"#);
    for map in [("a.tmx", xml), ("a.tmj", json)] {
        let file = open(&[map], &solid(&[])).unwrap();
        let properties = &file.marker_with_id("8").unwrap().properties;
        assert_eq!(file.marker_with_id(&properties["route"]).unwrap().name, "beat");
        assert_eq!(properties["list"], r#"[7,"x",[true],{"n":2}]"#);
    }
}
