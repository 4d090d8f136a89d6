//! A Tiled or LDtk level as a side view. Each kind of part is read as the walls of a map seen from
//! above would be, so tiles, shapes and objects count alike in both views.

use foeman_nav::{Bounds, DVec2, Grid, SideView};
use foeman_text::{Error, Result};

use crate::flat::rectangle;
use crate::{Format, Geometry, LevelFile, Options, Shape};

pub(crate) fn read(
    format: Format,
    options: &Options,
    mut read: impl FnMut(&Options) -> Result<LevelFile>,
) -> Result<LevelFile> {
    if !matches!(format, Format::Tiled | Format::Ldtk) {
        return Err(not_a_grid());
    }
    let parts = [
        ("one_way", &options.one_way),
        ("ladders", &options.ladders),
        ("hazards", &options.hazards),
    ];
    let names = || parts.iter().flat_map(|part| part.1);
    let mut of_solids = Options { ground: Vec::new(), ..options.clone() };
    let only = |solid_key, names: &[String]| Options {
        solid: Some(names.to_vec()),
        solid_key,
        ground: Vec::new(),
        ..options.clone()
    };
    let bare = grid(read(&only("solid", &[]))?)?.0;
    let (origin, size) =
        (bare.origin, bare.cell * DVec2::new(bare.columns as f64, bare.rows as f64));
    let upright = |at: DVec2| DVec2::new(at.x - origin.x, origin.y + size.y - at.y);
    let mut found: [Vec<Vec<DVec2>>; 3] = Default::default();
    for ((key, names), found) in parts.into_iter().zip(&mut found).filter(|it| !it.0.1.is_empty()) {
        let drawn = grid(read(&only(key, names))?)?.0;
        // What lies between the levels of a world is closed whatever the layers.
        *found = outlines(&drawn, key == "ladders", |at| is_open(&bare, at));
        found.retain(|outline| bare.walls.iter().all(|wall| wall.outline != *outline));
        found.iter_mut().flatten().for_each(|corner| *corner = upright(*corner));
    }
    if options.solid.is_none() {
        if names().any(|name| name.contains(':')) {
            let error = Error::new(
                "a side view that names a part of a layer must also name its `solid` layers",
            );
            return Err(error.with_help("write for example `solid = [\"Collisions:1\"]`"));
        }
        of_solids.ignore.extend(names().cloned());
    }
    let (drawn, mut file) = grid(read(&of_solids)?)?;
    let solids = outlines(&drawn, false, |_| true)
        .into_iter()
        .map(|it| it.into_iter().map(upright).collect());
    let [one_way, ladders, hazards] = found;
    let ladders = ladders.into_iter().map(Bounds::around).filter(|it| it.min.cmplt(it.max).all());
    let side = SideView::new(Bounds { min: DVec2::ZERO, max: size }).with_solids(solids);
    file.geometry =
        Geometry::Side(side.with_one_way(one_way).with_ladders(ladders).with_hazards(hazards));
    for marker in &mut file.markers {
        marker.move_points(|at| upright(DVec2::new(at.x, at.z)).extend(0.0));
        marker.facing = marker.facing.map(|facing| DVec2::X * facing.x.signum());
        // What is drawn as a box stands on that box's base.
        if let Shape::Area(corners) = &marker.shape {
            marker.at.y = corners.iter().map(|corner| corner.y).fold(f64::INFINITY, f64::min);
        }
    }
    Ok(file)
}

fn grid(file: LevelFile) -> Result<(Grid, LevelFile)> {
    match &file.geometry {
        Geometry::Grid(grid) => Ok((grid.clone(), file)),
        _ => Err(not_a_grid()),
    }
}

fn not_a_grid() -> Error {
    Error::new(
        "only an orthogonal Tiled map, or LDtk levels on one grid, can be seen from the side",
    )
}

fn is_open(grid: &Grid, at: DVec2) -> bool {
    let cell = (at - grid.origin) / grid.cell;
    (cell.x as usize) < grid.columns
        && grid.open.get(cell.y as usize * grid.columns + cell.x as usize) == Some(&true)
}

/// The grid's walls, and its closed cells in runs along each row, or else along each column.
fn outlines(grid: &Grid, by_columns: bool, counts: impl Fn(DVec2) -> bool) -> Vec<Vec<DVec2>> {
    let corner =
        |[column, row]: [usize; 2]| grid.origin + DVec2::new(column as f64, row as f64) * grid.cell;
    let is_closed = |cell: [usize; 2]| {
        !grid.open[cell[1] * grid.columns + cell[0]] && counts(corner(cell) + grid.cell / 2.0)
    };
    let (lines, length) =
        if by_columns { (grid.columns, grid.rows) } else { (grid.rows, grid.columns) };
    let mut found: Vec<_> = grid.walls.iter().map(|wall| wall.outline.clone()).collect();
    for line in 0..lines {
        let (cell, mut first) =
            (|along: usize| if by_columns { [line, along] } else { [along, line] }, None);
        for along in 0..=length {
            if along < length && is_closed(cell(along)) {
                first.get_or_insert(along);
            } else if let Some(first) = first.take() {
                found.push(rectangle(
                    corner(cell(first)),
                    corner(cell(along - 1).map(|index| index + 1)),
                ));
            }
        }
        // Past the limit the level is refused, and a chequered map would fill a gigabyte.
        if 4 * found.len() > foeman_nav::limits::MAX_SIDE_CORNERS {
            break;
        }
    }
    found
}
