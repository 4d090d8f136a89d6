//! Levels, from geometry that the addon has gathered or from a level file.

use std::io;
use std::path::Path;

use foeman::nav::{BakeSettings, Chunk, Mesh, Pillar, Walkable, Wall, bake};
use foeman::{Markers, Plan};
use foeman_levels::{Options, View};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::{Outcome, logged, read};

/// The ground of a level, or of one room of it.
#[derive(GodotClass)]
#[class(no_init)]
pub(crate) struct FoemanGround {
    pub(crate) chunk: Chunk,
    /// The named places of a level file.
    pub(crate) markers: Markers,
}

#[godot_api]
impl FoemanGround {
    /// A flat level. `floors` are outlines, `walls` are `[outline, height]`, and `pillars` are
    /// `[centre, radius, height]`.
    #[func]
    fn from_plan(floors: Variant, walls: Variant, pillars: Variant) -> Option<Gd<Self>> {
        let outline = |corners: &Variant| read::list(corners, read::flat);
        let wall = |wall: &Variant| -> Outcome<Wall> {
            let [corners, height] = parts(wall)?;
            Ok(Wall::new(outline(&corners)?).with_height(read::number(&height)?))
        };
        let pillar = |pillar: &Variant| -> Outcome<Pillar> {
            let [at, radius, height] = parts(pillar)?;
            let (radius, height) = (read::number(&radius)?, read::number(&height)?);
            Ok(Pillar::new(read::flat(&at)?, radius).with_height(height))
        };
        Self::of(|| {
            Ok(Chunk::Plan(
                Plan::new(read::list(&floors, outline)?)
                    .with_walls(read::list(&walls, wall)?)
                    .with_pillars(read::list(&pillars, pillar)?),
            ))
        })
    }

    /// A level seen from the side. `shapes` may have `solids`, `one_way`, `ladders` and `hazards`.
    #[func]
    fn from_side_view(map: Rect2, shapes: VarDictionary) -> Option<Gd<Self>> {
        Self::of(|| Ok(Chunk::Side(crate::side::side_view(map, &shapes)?)))
    }

    /// Bakes raw triangles, of three corners each, which wind as Godot's do.
    #[func]
    fn from_faces(faces: PackedVector3Array, options: VarDictionary) -> Option<Gd<Self>> {
        Self::of(|| Ok(Chunk::Walkable(bake(&mesh(&faces), &bake_settings(&options)?)?.walkable)))
    }

    /// Takes a navigation mesh that keeps `margin` from the walls. `solid` blocks sight.
    #[func]
    fn from_navmesh(
        faces: PackedVector3Array,
        margin: f64,
        solid: PackedVector3Array,
        options: VarDictionary,
    ) -> Option<Gd<Self>> {
        Self::of(|| {
            let BakeSettings { step, head_room, .. } = bake_settings(&options)?;
            let (solid, ground) = (mesh(&solid), Walkable::new(mesh(&faces)));
            Ok(Chunk::Walkable(
                ground
                    .with_margin(margin)
                    .with_step(step)
                    .with_solid(solid)
                    .with_rim_height(head_room),
            ))
        })
    }

    /// Reads a Tiled, LDtk, Moving AI, OBJ or glTF file, from `res://` or anywhere else.
    #[func]
    fn from_file(path: String, options: VarDictionary) -> Option<Gd<Self>> {
        logged(|| {
            // Paths are joined and tidied on the way, which would spoil the `//` of a scheme.
            let (scheme, rest) = path.split_at(path.find("://").map_or(0, |at| at + 3));
            let names = |it: &Variant| read::list(it, |name| Ok(read::name(name)?.to_string()));
            let mut reading = Options::default();
            reading.solid = read::field(&options, "solid", names)?.filter(|all| !all.is_empty());
            reading.bake = bake_settings(&options)?;
            if options.get("side_view").is_some_and(|it| it.booleanize()) {
                let layers = |key| read::field(&options, key, names).map(Option::unwrap_or_default);
                reading = reading
                    .with_view(View::Side)
                    .with_one_way(layers("one_way")?)
                    .with_ladders(layers("ladders")?)
                    .with_hazards(layers("hazards")?);
            }
            let mut file = foeman_levels::load_with(rest, &reading, |it| bytes_of(scheme, it))?;
            crate::side::hang_from_origin(&mut file);
            for note in &file.notes {
                godot_print!("foeman: {path}: {note}");
            }
            let mut markers = Markers::default();
            for marker in &file.markers {
                let name = if marker.name.is_empty() { &marker.class } else { &marker.name };
                markers.add(name, marker.at, marker.points());
            }
            Ok(Gd::from_object(Self { chunk: file.chunk()?, markers }))
        })
    }
}

impl FoemanGround {
    fn of(chunk: impl FnOnce() -> Outcome<Chunk>) -> Option<Gd<Self>> {
        logged(chunk).map(|chunk| Gd::from_object(Self { chunk, markers: Markers::default() }))
    }
}

fn parts<const N: usize>(list: &Variant) -> Outcome<[Variant; N]> {
    let items = read::list(list, |item| Ok(item.clone()))?;
    items.try_into().map_err(|_| format!("expected an array of {N} items").into())
}

fn bytes_of(scheme: &str, file: &Path) -> io::Result<Vec<u8>> {
    let path = GString::from(&format!("{scheme}{}", file.display()));
    if !FileAccess::file_exists(&path) {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(FileAccess::get_file_as_bytes(&path).to_vec())
}

fn bake_settings(options: &VarDictionary) -> Outcome<BakeSettings> {
    let number = |key| read::field(options, key, read::number);
    let usual = BakeSettings::default().scaled(number("units_per_meter")?.unwrap_or(1.0));
    Ok(usual
        .with_max_slope(number("max_slope")?.unwrap_or(usual.max_slope))
        .with_step(number("step")?.unwrap_or(usual.step))
        .with_head_room(number("head_room")?.unwrap_or(usual.head_room)))
}

/// Godot's faces wind clockwise, and foeman's the other way.
fn mesh(faces: &PackedVector3Array) -> Mesh {
    let corners = faces.as_slice().iter();
    Mesh {
        vertices: corners.map(|at| [at.x, at.y, at.z].map(f64::from).into()).collect(),
        triangles: (0..faces.len() as u32 / 3).map(|it| [3 * it, 3 * it + 2, 3 * it + 1]).collect(),
    }
}
