//! What version 2 of the format adds: for each surface, the results of the slow parts of building it.
//!
//! Those are its faces as they were drafted, its tables and its landmarks. All else follows quickly from
//! them. They are only a cache: what does not fit this release or this level is built again.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec4};

use super::bytes::{Stored, damaged, fields};
use crate::build::{Draft, Drafts, Layout, Mark, TileKey};
use crate::geometry::convex::{self, Polygon};
use crate::limits::{AREA_KINDS, MAX_TILES};
use crate::scene::Scene;
use crate::scene::terrain::Plate;
use crate::surface::gates::{Approach, Graph, LANDMARKS, LandmarkDistances, Table};
use crate::{BodySize, Bounds, LevelError, Surface};

/// Names the code that builds surfaces. Raise the last number whenever any bit of a surface, a table or
/// a landmark may come out differently, or their bytes change.
pub(super) const BUILDER: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");

/// A drafted face. Its plate is the number of a chunk, and the plate's number there.
struct StoredDraft {
    polygon: Polygon,
    area: u8,
    doors: Vec<(u32, bool)>,
    plate: Option<(u32, u32)>,
}

fields! {
    StoredDraft { polygon, area, doors, plate }
    Approach { gate, step, apex, lengths }
    Vec2 { x, y }
}

fn unsound() -> LevelError {
    damaged("its surfaces do not fit it")
}

pub(super) fn write(surface: &Surface, scene: &Scene, out: &mut Vec<u8>) {
    surface.tile_count().write(out);
    let stored = |Draft { polygon, mark, plate }: &Draft| {
        let plate = plate.as_ref().and_then(|plate| number_of(scene, plate));
        StoredDraft { polygon: polygon.clone(), area: mark.area, doors: mark.doors.to_vec(), plate }
    };
    for (key, parts) in surface.drafts() {
        let part = |it: &Drafts| (it.has_inner_seams, Vec::from_iter(it.faces.iter().map(stored)));
        (key, Vec::from_iter(parts.iter().map(part))).write(out);
    }
    let (graph, places) = (surface.graph(), surface.face_places());
    for block in &graph.blocks {
        let Table { lengths, ways, steps, .. } = &*block.table;
        lengths.write(out);
        ways.write(out);
        steps.write(out);
        // A surface that is loaded numbers its faces by their places.
        let mut faces = surface.clusters[block.cluster as usize].faces.clone();
        faces.sort_unstable_by_key(|&face| places[face as usize]);
        faces.iter().for_each(|&face| block.table.approaches_from(face).to_vec().write(out));
    }
    let distances = graph.landmarks.iter().map(|distances| distances.map(|four| four.to_array()));
    distances.collect::<Vec<_>>().write(out);
}

fn number_of(scene: &Scene, plate: &Arc<Plate>) -> Option<(u32, u32)> {
    let is_it =
        |number: &(u32, u32)| numbered(scene, *number).is_some_and(|it| Arc::ptr_eq(it, plate));
    let chunks = scene.chunks.select(|bounds| bounds.overlaps(&plate.bounds));
    chunks.map(|(chunk, _)| (chunk, plate.number)).find(is_it)
}

fn numbered(scene: &Scene, (chunk, plate): (u32, u32)) -> Option<&Arc<Plate>> {
    scene.chunks.get(chunk)?.terrain.as_ref()?.plates.get(plate as usize)
}

/// Checks all that a search relies on to end and to stay within its lists.
pub(super) fn read(
    mut input: &[u8],
    scene: &Scene,
    (size, has_landmarks): (BodySize, bool),
    layout: Layout,
) -> Result<Surface, LevelError> {
    let (input, mut surface) = (&mut input, Surface::empty(scene, size, layout, 0));
    let mut tiles: Vec<(TileKey, Vec<Drafts>)> = Vec::new();
    for _ in 0..usize::read(input)?.min(MAX_TILES) {
        let (key, parts): (TileKey, Vec<(bool, Vec<StoredDraft>)>) = Stored::read(input)?;
        let (square, count) = (layout.square(key), parts.len());
        if !matches!(count, 1 | 4)
            || tiles.last().is_some_and(|last| last.0 >= key)
            || layout.key(square.min.midpoint(square.max)) != key
        {
            return Err(unsound());
        }
        let part = |((has_inner_seams, faces), square): (_, Bounds)| {
            let faces = drafts(faces, scene, square.grown(layout.crack()))?;
            Some(Drafts { faces, has_inner_seams })
        };
        let parts: Option<_> = parts.into_iter().zip(layout.parts(key, count)).map(part).collect();
        tiles.push((key, parts.ok_or_else(unsound)?));
    }
    surface.put_tiles(scene, tiles);
    for cluster in surface.live_clusters() {
        let table = read_table(input, &surface, cluster)?;
        surface.clusters[cluster as usize].table.get_or_init(|| Arc::new(table));
    }
    let graph = Graph::new(&surface);
    let distances = Vec::<[[f32; 4]; LANDMARKS]>::read(input)?;
    if distances.len() != if has_landmarks { graph.places.len() } else { 0 }
        || !distances.as_flattened().as_flattened().iter().all(|&distance| distance >= 0.0)
    {
        return Err(unsound());
    }
    let distances = distances.iter().map(|own| -> LandmarkDistances { own.map(Vec4::from) });
    surface.set_graph(graph, has_landmarks.then(|| distances.collect()));
    Ok(surface)
}

fn drafts(faces: Vec<StoredDraft>, scene: &Scene, square: Bounds) -> Option<Vec<Draft>> {
    let has_side = |face: u32, ends: [DVec2; 2]| {
        faces
            .get(face as usize)
            .is_some_and(|face| convex::sides(&face.polygon).any(|it| it.0 == ends))
    };
    let is_sound = |StoredDraft { polygon, area, .. }: &StoredDraft| {
        usize::from(*area) < AREA_KINDS
            && convex::is_face(polygon)
            && convex::sides(polygon).all(|([from, to], across)| {
                square.contains(from) && across.is_none_or(|face| has_side(face, [to, from]))
            })
    };
    let draft = |StoredDraft { polygon, area, doors, plate }| {
        let plate = plate.and_then(|number| numbered(scene, number)).cloned();
        let mark = Mark { area, doors: doors.into() };
        (plate.is_some() == scene.has_heights()).then_some(Draft { polygon, mark, plate })
    };
    faces.iter().all(is_sound).then(|| faces.into_iter().map(draft).collect())?
}

fn read_table(input: &mut &[u8], surface: &Surface, cluster: u32) -> Result<Table, LevelError> {
    let (lengths, ways, steps): (_, _, Vec<_>) = Stored::read(input)?;
    let (gates, mut own) =
        (surface.gates(cluster), surface.clusters[cluster as usize].faces.clone());
    own.sort_unstable();
    let (mut approaches, mut faces) = (Vec::with_capacity(steps.len() + gates.len()), Vec::new());
    for face in own {
        faces.push((face, approaches.len() as u32));
        for _ in 0..usize::read(input)? {
            approaches.push(Approach::read(input)?);
        }
    }
    let table = Table { gates, lengths, ways, steps, approaches, faces };
    if table.is_sound(surface) { Ok(table) } else { Err(unsound()) }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, dvec2};

    use crate::{Area, BodySize, Bounds, Door, DoorState, Level, Link, Mesh, Obstacle, Plan};

    /// A cache that is not used shows only in the time taken, so this asks the reader itself.
    #[test]
    fn the_surfaces_of_a_level_that_was_changed_in_play_are_read_and_not_built_again() {
        let floor = Bounds { min: dvec2(0.0, 0.0), max: dvec2(200.0, 200.0) }.ring();
        let vertices = floor.iter().map(|at| DVec3::new(at.x, 0.001 * at.x, at.y)).collect();
        let ramp = Mesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] };
        for level in [Level::from_plan(&Plan::new([floor])), Level::from_navmesh(&ramp)] {
            let (mut level, mut random) = (level.unwrap(), foeman_base::Rng::new(1));
            let id = level.prepare(BodySize::default()).unwrap();
            for round in 0..40 {
                let at = DVec3::new(190.0 * random.share(), 0.0, 190.0 * random.share());
                let square = Bounds::around([dvec2(at.x, at.z)]).grown(4.0).ring();
                let beside = at + DVec3::new(5.0, 0.0, 2.0);
                match round % 4 {
                    0 => level.add_door(&Door::new([at, beside], 2.0, DoorState::Shut)).map(drop),
                    1 => level.add_obstacle(&Obstacle::disc(at, 2.0, 2.0)).map(drop),
                    2 => level.add_area(&Area::new(square, 1)).map(drop),
                    _ => level.add_link(&Link::new(at, beside)).map(drop),
                }
                .unwrap();
                if round % 3 == 0 {
                    level.optimize();
                }
                let (surface, mut bytes, mut again) = (level.surface(id), Vec::new(), Vec::new());
                super::write(surface, &level.scene, &mut bytes);
                let size = (surface.size, surface.has_landmarks);
                let read = super::read(&bytes, &level.scene, size, surface.layout).unwrap();
                super::write(&read, &level.scene, &mut again);
                assert!(bytes == again && read.polygons().eq(surface.polygons()), "round {round}");
            }
        }
    }
}
