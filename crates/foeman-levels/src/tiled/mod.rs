//! Tiled maps, in XML and JSON.

mod cells;
mod element;
mod figure;
mod layers;
mod library;
mod object;
mod paint;
mod tileset;

use foeman_text::{Result, Source, quote};
use glam::{DVec2, I64Vec2};

use self::element::Element;
use self::layers::{Content, MapLayer};
use self::library::Library;
use crate::files::Files;
use crate::flat::{Block, Canvas, Lattice, Layout};
use crate::marker::Markers;
use crate::solid::{self, Choice};
use crate::{Format, Layer, LevelFile, Options, limits};

/// The part of a layer that is its tiles marked as colliding.
const SHAPES: &str = "shapes";

pub(crate) fn read(source: &Source, options: &Options, files: &mut Files) -> Result<LevelFile> {
    element::with_root(source, "map", |map| read_map(map, options, Library::new(files)))
}

fn read_map(map: &Element, options: &Options, mut library: Library) -> Result<LevelFile> {
    let lattice = lattice(map)?;
    let tilesets = library.tilesets(map)?;
    let found = layers::read(map, &tilesets, &mut library)?;
    let mut notes = Vec::new();
    let mut canvas = Canvas::new(lattice, extent(map, &found, &mut notes)?)?;
    if lattice.layout != Layout::Orthogonal {
        notes.push("the map is not orthogonal: positions are pixels as Tiled draws them".into());
    }

    let mut layers: Vec<Layer> = found.iter().map(|layer| layer.summary.clone()).collect();
    let grounds = solid::ground(&layers, options)?;
    let guess = |layers: &[Layer], allowed: &[bool]| {
        solid::guess_beside(&grounds, allowed, |allowed| guess(&found, layers, allowed, &mut notes))
    };
    let choices = solid::choose(&mut layers, options, guess)?;
    let mut markers = Markers::new();
    let mut ground = grounds.iter().any(Choice::takes_any).then(|| canvas.blank()).transpose()?;
    for ((layer, choice), as_ground) in found.iter().zip(&choices).zip(&grounds) {
        let placed = |error| layer.element.locate(error);
        if let Some(part) = choice.parts.iter().find(|&part| part != SHAPES) {
            let message = format!("`solid` asks for {} of a Tiled layer", quote(part));
            return Err(layer.element.error(message).with_help("the only part is `:shapes`"));
        }
        if let Some(part) = as_ground.parts.first() {
            let message = format!("`ground` asks for {} of a Tiled layer", quote(part));
            return Err(layer.element.error(message).with_help("name the whole layer"));
        }
        if let Some(ground) = ground.as_mut().filter(|_| as_ground.whole) {
            paint::cover(layer, &tilesets, &lattice, ground).map_err(placed)?;
        }
        if choice.takes_any() {
            paint::block(layer, choice.whole, &tilesets, &lattice, &mut canvas).map_err(placed)?;
        }
        paint::mark(layer, choice.whole || as_ground.whole, &lattice, &mut markers)
            .map_err(placed)?;
    }
    let file = LevelFile::new(Format::Tiled, canvas.finish(ground)?);
    Ok(LevelFile { markers: markers.list, layers, notes, ..file })
}

fn lattice(map: &Element) -> Result<Lattice> {
    let size = |key| map.need(key)?.positive().map(f64::from);
    let cell = DVec2::new(size("tilewidth")?, size("tileheight")?);
    let staggered = |side: f64| {
        let shifts_columns = map.word("staggeraxis", &["y", "x"])? == "x";
        let shifts_even = map.word("staggerindex", &["odd", "even"])? == "even";
        // Tiled rounds these cells down to an even size.
        let cell = ((cell / 2.0).floor() * 2.0).max(DVec2::splat(2.0));
        Ok(Lattice { cell, layout: Layout::Staggered { shifts_columns, shifts_even, side } })
    };
    match &*map.text("orientation") {
        "orthogonal" | "" => Ok(Lattice { cell, layout: Layout::Orthogonal }),
        "isometric" => {
            Ok(Lattice { cell, layout: Layout::Isometric { rows: map.number("height")? } })
        }
        "staggered" => staggered(0.0),
        "hexagonal" => staggered(map.need("hexsidelength")?.number()?.max(0.0)),
        other => Err(map
            .need("orientation")?
            .error(format!("{} maps are not supported", quote(other)))
            .with_help("orthogonal, isometric, staggered and hexagonal ones are")),
    }
}

/// The cells of the map. Those of an infinite one are the box round its chunks.
fn extent(map: &Element, layers: &[MapLayer], notes: &mut Vec<String>) -> Result<Block> {
    let chunks = layers.iter().filter_map(|layer| match layer.content {
        Content::Tiles { extent } => extent,
        Content::Objects(_) => None,
    });
    let extent = match chunks.reduce(Block::union).filter(|_| map.is_set("infinite")) {
        Some(block @ Block { first, size }) => {
            let last = first + size - 1;
            notes.push(format!(
                "the map is infinite: its floor is columns {} to {} and rows {} to {}, where it has chunks",
                first.x, last.x, first.y, last.y
            ));
            block
        }
        None => {
            let size = [map.need("width")?.positive()?, map.need("height")?.positive()?];
            Block { first: I64Vec2::ZERO, size: size.map(i64::from).into() }
        }
    };
    limits::grid_cells(extent.size.x as u64, extent.size.y as u64)
        .map_err(|error| map.locate(error))?;
    Ok(extent)
}

/// Goes by what the designer set on layers, then by their names, then by what is set on tiles.
fn guess(
    found: &[MapLayer],
    layers: &[Layer],
    allowed: &[bool],
    notes: &mut Vec<String>,
) -> Result<Vec<Choice>> {
    let allowed: Vec<bool> = (found.iter().zip(allowed))
        .map(|(layer, &allowed)| {
            allowed
                && layer.collides.unwrap_or_else(|| !solid::denies_blocking(&layer.summary.name))
        })
        .collect();
    let those = |test: fn(&MapLayer) -> bool, choice: Choice| {
        let pick = |(layer, &allowed)| {
            if allowed && test(layer) { choice.clone() } else { Choice::default() }
        };
        Some(found.iter().zip(&allowed).map(pick).collect::<Vec<_>>())
            .filter(|choices| choices.iter().any(Choice::takes_any))
    };
    let declared = those(|layer| layer.collides == Some(true), Choice::whole(true));
    let shapes = Choice { whole: false, parts: vec![SHAPES.into()] };
    let shaped = those(|layer| layer.colliding_tiles > 0, shapes);

    let (choices, reason) = (declared.map(|choices| (choices, "going by the layer's properties")))
        .or_else(|| Some((solid::by_name(layers, &allowed)?, "going by the name")))
        .or_else(|| Some((shaped.clone()?, "but only the tiles that are marked as colliding")))
        .ok_or_else(|| solid::nothing_obvious(layers))?;
    notes.push(solid::guessed(layers, &choices, reason));

    let passed_over = (layers.iter().zip(&choices).zip(shaped.iter().flatten()))
        .filter(|((_, choice), shaped)| shaped.takes_any() && !choice.takes_any())
        .map(|((layer, _), _)| quote(&format!("{}:{SHAPES}", layer.name)));
    let passed_over = solid::listed(passed_over);
    if !passed_over.is_empty() {
        notes.push(format!(
            "other layers have colliding tiles, which block only if `solid` has {passed_over}"
        ));
    }
    Ok(choices)
}
