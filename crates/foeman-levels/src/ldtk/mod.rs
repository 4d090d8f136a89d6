//! LDtk projects, and levels saved in files of their own.

mod definitions;
mod entities;
mod layer;
mod project;

use foeman_text::{Result, Source, quote};
use glam::{DVec2, I64Vec2};

use self::definitions::Definitions;
use self::layer::LevelLayer;
use crate::files::Files;
use crate::flat::{Block, Canvas, Lattice, Layout, rectangle};
use crate::limits::{Allowance, MAX_LAYER_CELLS, MAX_LAYERS, MAX_OBJECTS};
use crate::marker::Markers;
use crate::solid::{self, Choice};
use crate::syntax::{Json, Object};
use crate::{Format, Layer, LayerKind, LevelFile, Options};

/// Whether the root of a JSON file is that of a project or of a level.
pub(crate) fn recognises(root: &Object) -> bool {
    ["jsonVersion", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

pub(crate) fn read(source: &Source, options: &Options, files: &mut Files) -> Result<LevelFile> {
    let root = Json::parse(source)?.object()?;
    if !recognises(&root) {
        return Err(root.json.error("this is not an LDtk project or level"));
    }
    let definitions = Definitions::read(&root)?;
    let (level, levels, note) = project::pick_level(&root, options.name.as_deref())?;
    let mut file = match (level.get("layerInstances"), level.get("externalRelPath")) {
        (None, Some(path)) => {
            let path = path.scalar();
            let source =
                files.text(&source.resolve(&path.text)).map_err(|error| path.led_to(error))?;
            read_level(&Json::parse(&source)?.object()?, &definitions, options)?
        }
        _ => read_level(&level, &definitions, options)?,
    };
    file.notes.splice(0..0, note);
    Ok(LevelFile { levels, ..file })
}

fn read_level(level: &Object, definitions: &Definitions, options: &Options) -> Result<LevelFile> {
    let mut count = Allowance::new("layers", MAX_LAYERS);
    let mut cells = Allowance::new("cells in its layers", MAX_LAYER_CELLS);
    let mut found = Vec::new();
    for item in level.need("layerInstances")?.items()? {
        count.spend(1)?;
        found.push(LevelLayer::read(item.object()?, &mut cells)?);
    }
    let mut layers: Vec<Layer> = found.iter().map(|layer| layer.summary.clone()).collect();
    let mut notes = Vec::new();
    let grounds = solid::ground(&layers, options)?;
    let guess = |layers: &[Layer], allowed: &[bool]| {
        solid::guess_beside(&grounds, allowed, |allowed| {
            guess(layers, allowed, definitions, &mut notes)
        })
    };
    let choices = solid::choose(&mut layers, options, guess)?;

    let mut canvas = canvas(level, &found, choices.iter().chain(&grounds))?;
    let mut ground = grounds.iter().any(Choice::takes_any).then(|| canvas.blank()).transpose()?;
    let (mut markers, mut objects) = (Markers::new(), Allowance::new("entities", MAX_OBJECTS));
    for ((layer, choice), as_ground) in found.iter().zip(&choices).zip(&grounds) {
        layer.draw(choice, definitions, &mut canvas)?;
        if let Some(ground) = &mut ground {
            layer.draw(as_ground, definitions, ground)?;
        }
        for entity in layer.object.list("entityInstances")? {
            objects.spend(1)?;
            let outline = entities::mark(&entity.object()?, layer, definitions, &mut markers)?;
            if let Some(ground) = ground.as_mut().filter(|_| as_ground.whole) {
                ground.block(outline.clone())?;
            }
            if choice.whole {
                canvas.block(outline)?;
            }
        }
    }
    let file = LevelFile::new(Format::Ldtk, canvas.finish(ground)?);
    Ok(LevelFile { markers: markers.list, layers, notes, ..file })
}

/// The level, in cells of the finest grid that is chosen. `choices` may go round the layers twice.
fn canvas<'c>(
    level: &Object,
    layers: &[LevelLayer],
    choices: impl Iterator<Item = &'c Choice>,
) -> Result<Canvas> {
    let length = |key| level.need(key)?.scalar().positive().map(f64::from);
    let size = DVec2::new(length("pxWid")?, length("pxHei")?);
    let solid = layers.iter().cycle().zip(choices).filter(|(_, choice)| choice.takes_any());
    let cell = solid.map(|(layer, _)| layer.cell).reduce(f64::min).map_or(size, DVec2::splat);
    let extent = Block { first: I64Vec2::ZERO, size: (size / cell).ceil().as_i64vec2() };
    let mut canvas = Canvas::new(Lattice { cell, layout: Layout::Orthogonal }, extent)
        .map_err(|error| error.at(&level.json.scalar().span()))?;
    // A level need not be a whole number of cells, and what they cover beyond it is no ground.
    let far = extent.size.as_dvec2() * cell;
    for start in
        [size * DVec2::X, size * DVec2::Y].into_iter().filter(|start| start.cmplt(far).all())
    {
        canvas.block(rectangle(start, far))?;
    }
    Ok(canvas)
}

/// Goes by the names of the IntGrid layers, then by those of their values, then takes a lone one.
fn guess(
    layers: &[Layer],
    allowed: &[bool],
    definitions: &Definitions,
    notes: &mut Vec<String>,
) -> Result<Vec<Choice>> {
    let is_grid = |(layer, &allowed): (&Layer, &bool)| {
        allowed && layer.kind == LayerKind::IntGrid && !solid::denies_blocking(&layer.name)
    };
    let grids: Vec<bool> = layers.iter().zip(allowed).map(is_grid).collect();
    let by_values = || {
        let choice = |(layer, &is_grid): (&Layer, &bool)| {
            let names = definitions.part_names(&layer.name).map(str::to_owned);
            let parts = names.filter(|name| is_grid && solid::suggests_blocking(name).is_some());
            Choice { whole: false, parts: parts.collect() }
        };
        let choices: Vec<Choice> = layers.iter().zip(&grids).map(choice).collect();
        let parts =
            solid::listed(choices.iter().flat_map(|choice| &choice.parts).map(|part| quote(part)));
        (!parts.is_empty()).then(|| (choices, format!("where the value is {parts}")))
    };
    let lone = || {
        let choices = grids.iter().copied().map(Choice::whole).collect();
        let is_lone = grids.iter().filter(|&&is_grid| is_grid).count() == 1;
        is_lone.then(|| (choices, "as the only IntGrid layer".to_owned()))
    };
    let by_name =
        |allowed| Some((solid::by_name(layers, allowed)?, "going by the name".to_owned()));
    let (choices, reason) = (by_name(&grids).or_else(by_values).or_else(lone))
        .or_else(|| by_name(allowed))
        .ok_or_else(|| solid::nothing_obvious(layers))?;
    notes.push(solid::guessed(layers, &choices, &reason));

    for (layer, _) in layers.iter().zip(&choices).filter(|(_, choice)| choice.whole) {
        if let values @ [(first, _), _, ..] = definitions.values(&layer.name) {
            let values = solid::listed(values.iter().map(|(value, name)| match name.is_empty() {
                true => value.to_string(),
                false => format!("{value} {}", quote(name)),
            }));
            let (name, example) = (quote(&layer.name), quote(&format!("{}:{first}", layer.name)));
            notes.push(format!(
                "every value of {name} blocks ({values}); {example} would take just one"
            ));
        }
    }
    Ok(choices)
}
