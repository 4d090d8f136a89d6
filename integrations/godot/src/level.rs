//! Levels, from geometry that the addon has gathered or from a level file.

use std::io;
use std::path::Path;

use foeman::nav::{BakeSettings, Chunk, Mesh, Pillar, Walkable, Wall, bake};
use foeman::{DVec3, Level, Markers, Plan};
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
    /// The level of that one chunk, if it has been prepared already.
    level: Option<Level>,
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

    /// The corners of indexed triangles, wound the other way.
    #[func]
    fn faces_of(numbers: PackedFloat32Array, indices: PackedInt32Array) -> PackedVector3Array {
        let (vertices, _) = numbers.as_slice().as_chunks::<3>();
        let corners = indices.as_slice().as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
        corners
            .filter_map(|index| vertices.get(index as usize))
            .map(|&it| Vector3::from_array(it))
            .collect()
    }

    /// Takes a navigation mesh that keeps `margin` from the walls. `solid` blocks sight, and the mesh
    /// is lowered onto it by up to `options.hover`.
    #[func]
    fn from_navmesh(
        faces: PackedVector3Array,
        margin: f64,
        solid: PackedVector3Array,
        options: VarDictionary,
    ) -> Option<Gd<Self>> {
        Self::of(|| {
            let BakeSettings { step, head_room, .. } = bake_settings(&options)?;
            let (solid, mut ground) = (mesh(&solid), Walkable::new(mesh(&faces)));
            if let Some(hover) = read::field(&options, "hover", read::number)? {
                lower(&mut ground, &solid, hover)?;
            }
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
            reading.ground = read::field(&options, "ground", names)?.unwrap_or_default();
            reading.ignore = read::field(&options, "ignore", names)?.unwrap_or_default();
            let name = read::field(&options, "name", read::name)?.filter(|it| !it.is_empty());
            reading.name = name.map(|it| it.to_string());
            reading.scale = read::field(&options, "scale", read::number)?.unwrap_or(1.0);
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
            file.bake()?;
            for note in &file.notes {
                godot_print!("foeman: {path}: {note}");
            }
            let mut markers = Markers::default();
            file.places().for_each(|(word, it)| _ = markers.add(word, it.at, it.points()));
            Ok(Gd::from_object(Self { chunk: file.chunk()?, markers, level: None }))
        })
    }
}

impl FoemanGround {
    fn of(chunk: impl FnOnce() -> Outcome<Chunk>) -> Option<Gd<Self>> {
        logged(chunk)
            .map(|chunk| Gd::from_object(Self { chunk, markers: Markers::default(), level: None }))
    }

    pub(crate) fn of_level(level: Level) -> Outcome<Gd<Self>> {
        let chunk = level.chunks().next().ok_or("the level has no ground")?.1.clone();
        Ok(Gd::from_object(Self { chunk, markers: Markers::default(), level: Some(level) }))
    }

    pub(crate) fn level(&self) -> Outcome<Level> {
        Ok(self.level.clone().map_or_else(|| Level::new(self.chunk.clone()), Ok)?)
    }
}

/// Godot bakes a navigation mesh a cell or two above the floor.
fn lower(ground: &mut Walkable, solid: &Mesh, most: f64) -> Outcome {
    if solid.triangles.is_empty() {
        return Ok(());
    }
    let level = Level::new(Chunk::Walkable(ground.clone().with_solid(solid.clone())))?;
    let gap = |at: &DVec3| level.ray(*at, *at - DVec3::Y * most).map(|hit| hit.distance);
    let gaps = Vec::from_iter(ground.ground.vertices.iter().map(gap));
    // A corner that has nothing under it goes down by as much as most do.
    let mut found = Vec::from_iter(gaps.iter().flatten().copied());
    found.sort_by(f64::total_cmp);
    let usual = found.get(found.len() / 2).copied().unwrap_or(0.0);
    ground.ground.vertices.iter_mut().zip(gaps).for_each(|(at, gap)| at.y -= gap.unwrap_or(usual));
    Ok(())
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

pub(crate) fn bake_settings(options: &VarDictionary) -> Outcome<BakeSettings> {
    let number = |key| read::field(options, key, read::number);
    let usual = BakeSettings::default().scaled(number("units_per_meter")?.unwrap_or(1.0));
    Ok(usual
        .with_max_slope(number("max_slope")?.unwrap_or(usual.max_slope))
        .with_step(number("step")?.unwrap_or(usual.step))
        .with_head_room(number("head_room")?.unwrap_or(usual.head_room)))
}

/// Godot's faces wind clockwise, and foeman's the other way.
pub(crate) fn mesh(faces: &PackedVector3Array) -> Mesh {
    let corners = faces.as_slice().iter();
    Mesh {
        vertices: corners.map(|at| [at.x, at.y, at.z].map(f64::from).into()).collect(),
        triangles: (0..faces.len() as u32 / 3).map(|it| [3 * it, 3 * it + 2, 3 * it + 1]).collect(),
    }
}
