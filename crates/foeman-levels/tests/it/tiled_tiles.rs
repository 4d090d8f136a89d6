use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write};
use foeman_nav::DVec2;

use crate::support::*;

const IDS: [u32; 6] = [1, 0, 0, 0, 2, 0x8000_0001];
const CELLS: &str = "1,0,0,\n0,2,2147483649";
const PICTURE: &str = "#.. .##";
const ZSTD: &str = "KLUv/SAYhQAAUAEAAgAAAAEAAIABADLAAg==";

fn packed(bytes: &[u8], compression: &str) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => write::ZlibEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => write::GzEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => return ZSTD.into(),
        _ => out.extend(bytes),
    }
    BASE64_STANDARD.encode(out)
}

fn in_base64(text: &str, compression: &str) -> String {
    let data = format!("<data encoding='base64' compression='{compression}'>\n  {text}\n</data>");
    tmx(&format!("{TILESET}\n<layer name='Walls' width='3' height='2'>{data}</layer>"))
}

pub(crate) fn every_encoding() -> Vec<(&'static str, String)> {
    let json = |data: &str| {
        tmj(&format!(
            r#"{{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, {data}}}"#
        ))
    };
    let elements = IDS
        .map(|id| if id == 0 { "<tile/>".into() } else { format!("<tile gid='{id}'/>") })
        .concat();
    let mut maps = vec![
        ("a.tmx", tmx(&format!("{TILESET}{}", layer("Walls", CELLS)))),
        (
            "a.tmx",
            tmx(&format!(
                "{TILESET}<layer name='Walls' width='3' height='2'><data>{elements}</data></layer>"
            )),
        ),
        ("a.tmj", json(&format!(r#""data": [{CELLS}]"#))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(&IDS.map(u32::to_le_bytes).concat(), compression);
        maps.push(("a.tmx", in_base64(&text, compression)));
        let text = text.replace('/', "\\/");
        maps.push((
            "a.json",
            json(&format!(
                r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#
            )),
        ));
    }
    maps
}

#[test]
fn every_encoding_gives_the_same_cells() {
    for (name, text) in every_encoding() {
        let file = one(name, &text).unwrap();
        assert_eq!(picture(&file), PICTURE, "{text}");
        assert_eq!(grid(&file).cell, DVec2::splat(10.0));
    }
}

#[test]
fn damaged_cells_are_refused_at_their_line() {
    let csv = |cells| one("a.tmx", tmx(&format!("{TILESET}\n{}", layer("Walls", cells))));
    assert_refused(csv("1,0,0,\n0,x,0"), &["a.tmx:5:3", "found `x`"]);
    assert_refused(csv("1,0,0"), &["a.tmx:4", "need 6 tiles, but there are 3"]);
    assert_refused(csv("1,0,0,0,0,0,0"), &["a.tmx:4", "there are more"]);
    assert_refused(one("a.tmx", in_base64("!!", "")), &["a.tmx:4", "not valid base64"]);
    assert_refused(one("a.tmx", in_base64("AAAA", "zlib")), &["a.tmx:4", "zlib data"]);
    assert_refused(one("a.tmx", in_base64("AAAA", "lzma")), &["unknown compression `lzma`"]);
    assert_refused(
        one("a.tmx", tmx(&layer("Walls", CELLS))),
        &["tile 1 is in none of the tilesets"],
    );
}

#[test]
fn data_that_unpacks_to_more_than_its_layer_is_refused() {
    let bomb = packed(&vec![0; 8 << 20], "gzip");
    assert_refused(one("a.tmx", in_base64(&bomb, "gzip")), &["need 6 tiles, but there are more"]);
}

#[test]
fn offsets_add_up_through_groups() {
    let nested = |inner: &str| {
        let walls = layer("Walls", "1,1,0,0,0,0").replace("<layer", &format!("<layer {inner}"));
        let groups = format!(
            "<group name='A' offsetx='4'><group name='B' offsety='10'>{walls}</group></group>"
        );
        one("a.tmx", tmx(&format!("{TILESET}{groups}"))).unwrap()
    };
    let whole_cells = nested("offsetx='6'");
    assert_eq!((picture(&whole_cells), boxes(&whole_cells)), ("... .##".into(), vec![]));
    assert_eq!(whole_cells.layers[0].name, "A/B/Walls");
    let between = nested("offsety='-3'");
    assert_eq!(
        (picture(&between), boxes(&between)),
        ("... ...".into(), vec![[4.0, 7.0, 24.0, 17.0]])
    );
}

#[test]
fn an_infinite_map_spans_its_chunks_and_keeps_its_coordinates() {
    let chunk = |x, cells| format!("<chunk x='{x}' y='-1' width='2' height='1'>{cells}</chunk>");
    let xml = tmx(&format!(
        "{TILESET}{}{}",
        layer("Walls", &(chunk(-2, "1,0") + &chunk(2, "0,1"))),
        layer("Unpainted", "")
    ));
    let json = tmj(r#"{"type": "tilelayer", "name": "Walls", "chunks": [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 0]},
        {"x": 2, "y": -1, "width": 2, "height": 1, "data": [0, 1]}]},
        {"type": "tilelayer", "name": "Unpainted", "chunks": []}"#);
    let xml = xml.replace("<map", "<map infinite='1'");
    for file in [one("a.tmx", &xml), one("a.tmj", json.replacen('{', r#"{"infinite": true,"#, 1))] {
        let file = file.unwrap();
        assert_eq!(
            (picture(&file), grid(&file).origin),
            ("#....#".into(), DVec2::new(-20.0, -10.0))
        );
        assert_noted(&file, "columns -2 to 3");
    }
    assert_refused(
        one("a.tmx", xml.replace("x='2'", "x='2000000000'")),
        &["a.tmx:2", "past the limit"],
    );
}

/// The walls of a map whose cell at (1, 1) holds a tile with a 4 by 2 box at its top left.
fn shaped(flags: u32, attributes: &str, children: &str) -> Vec<[f64; 4]> {
    let tileset = format!(
        "<tileset firstgid='1' {attributes}>{children}<tile id='0'>\
         <objectgroup><object x='0' y='0' width='4' height='2'/></objectgroup></tile></tileset>"
    );
    let file = one(
        "a.tmx",
        tmx(&(tileset + &layer("Walls", &format!("2,0,0,0,{},0", (flags << 29) + 1)))),
    )
    .unwrap();
    assert_eq!(picture(&file), "#.. ...", "a tile without shapes blocks its whole cell");
    boxes(&file)
}

#[test]
fn collision_shapes_follow_all_eight_flips() {
    let expected = [
        [10, 10, 14, 12],
        [10, 10, 12, 14],
        [10, 18, 14, 20],
        [10, 16, 12, 20],
        [16, 10, 20, 12],
        [18, 10, 20, 14],
        [16, 18, 20, 20],
        [18, 16, 20, 20],
    ];
    for (flags, expected) in (0..).zip(expected) {
        assert_eq!(
            shaped(flags, "tilewidth='10' tileheight='10'", ""),
            [expected.map(f64::from)],
            "{flags:03b}"
        );
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell() {
    let tall = "tilewidth='10' tileheight='20'";
    assert_eq!(shaped(0, tall, ""), [[10.0, 0.0, 14.0, 2.0]]);
    assert_eq!(shaped(0, tall, "<tileoffset x='1' y='3'/>"), [[11.0, 3.0, 15.0, 5.0]]);
    assert_eq!(shaped(0b101, tall, ""), [[28.0, 10.0, 30.0, 14.0]]);
    let fitted = format!("{tall} tilerendersize='grid'");
    assert_eq!(shaped(0, &fitted, ""), [[10.0, 10.0, 14.0, 11.0]]);
    assert_eq!(
        shaped(0, &format!("{fitted} fillmode='preserve-aspect-fit'"), ""),
        [[12.5, 10.0, 14.5, 11.0]]
    );
}

#[test]
fn external_tilesets_of_either_syntax_are_found_beside_the_map() {
    let shape = r#"{"objectgroup": {"objects": [{"x": 1, "y": 1, "width": 2, "height": 2}]}"#;
    let sets = "<tileset firstgid='1' source='../sets/a.tsx'/>\n<tileset firstgid='5' source='..\\sets\\b.tsj'/>\
                <tileset firstgid='9' source='old.json'/>";
    let files = [
        ("maps/m.tmx", tmx(&format!("{sets}{}", layer("Walls", "1,6,11,0,0,0")))),
        (
            "sets/a.tsx",
            "<tileset tilewidth='10' tileheight='10'><tile id='0'><objectgroup>\
                        <object template='post.tx' x='5' y='5'/></objectgroup></tile></tileset>"
                .into(),
        ),
        ("sets/post.tx", "<template><object width='1' height='3'/></template>".into()),
        (
            "sets/b.tsj",
            format!(
                r#"{{"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [{shape}, "id": 1}}]}}"#
            ),
        ),
        (
            "maps/old.json",
            format!(r#"{{"tilewidth": 10, "tileheight": 10, "tiles": {{"2": {shape}}}}}}}"#),
        ),
    ];
    let file = open(&files, &solid(&["Walls"])).unwrap();
    assert_eq!(
        boxes(&file),
        [[5.0, 5.0, 6.0, 8.0], [11.0, 1.0, 13.0, 3.0], [21.0, 1.0, 23.0, 3.0]]
    );
    assert_eq!(file.files.len(), 5);
    assert_refused(open(&files[..3], &solid(&["Walls"])), &["b.tsj", "named at maps/m.tmx:4"]);
}
