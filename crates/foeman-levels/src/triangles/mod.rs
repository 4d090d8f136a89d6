//! What the readers of 3D files share: named triangles, and the geometry that they become.

mod choice;
mod hull;
mod role;
mod sides;

use std::{collections::BTreeMap, path::Path};

use foeman_nav::limits::{MAX_COORDINATE, MAX_TRIANGLES};
use foeman_nav::{Mesh, Walkable};
use foeman_text::{Error, Result, quote};
use glam::{DVec3, Vec3Swizzles};

pub(crate) use role::Role;

use self::choice::Floors;
use crate::limits::{Allowance, MAX_LAYERS, MAX_MARKER_BYTES, MAX_VERTICES};
use crate::solid::{self, Choice};
use crate::{Format, Geometry, Layer, LayerKind, LevelFile, Options, Up};

/// A level that spans fewer or more bodies' heights than these was probably made in other units.
const USUAL_SPAN: std::ops::Range<f64> = 2.0..2000.0;

/// The triangles read so far, in the file's own units and axes.
pub(crate) struct Triangles {
    mesh: Mesh,
    /// The layer of each triangle.
    owners: Vec<u32>,
    double_sided: Vec<bool>,
    layers: Vec<Layer>,
    /// The role of each layer.
    roles: Vec<Role>,
    by_name: BTreeMap<(String, Role), u32>,
    vertex_count: Allowance,
    triangle_count: Allowance,
    layer_count: Allowance,
    name_bytes: Allowance,
}

impl Triangles {
    pub(crate) fn new() -> Self {
        Self {
            mesh: Mesh::default(),
            owners: Vec::new(),
            double_sided: Vec::new(),
            layers: Vec::new(),
            roles: Vec::new(),
            by_name: BTreeMap::new(),
            vertex_count: Allowance::new("vertices", MAX_VERTICES),
            triangle_count: Allowance::new("triangles", MAX_TRIANGLES),
            layer_count: Allowance::new("named objects", MAX_LAYERS),
            name_bytes: Allowance::new("bytes in the names of its objects", MAX_MARKER_BYTES),
        }
    }

    pub(crate) fn vertices(&self) -> &[DVec3] {
        &self.mesh.vertices
    }

    pub(crate) fn push_vertex(&mut self, vertex: DVec3) -> Result<()> {
        self.vertex_count.spend(1)?;
        self.mesh.vertices.push(vertex);
        Ok(())
    }

    /// The number of the layer with this name and role, which is added if it is new.
    pub(crate) fn layer(&mut self, name: &str, role: Role) -> Result<u32> {
        self.name_bytes.spend(name.len())?;
        if let Some(&known) = self.by_name.get(&(name.to_owned(), role)) {
            return Ok(known);
        }
        self.layer_count.spend(1)?;
        self.by_name.insert((name.to_owned(), role), self.layers.len() as u32);
        self.roles.push(role);
        self.layers.push(Layer::new(name.to_owned(), LayerKind::Triangles, 0));
        Ok(self.layers.len() as u32 - 1)
    }

    pub(crate) fn push_triangle(
        &mut self,
        corners: [u32; 3],
        layer: u32,
        is_double_sided: bool,
    ) -> Result<()> {
        self.triangle_count.spend(1)?;
        self.mesh.triangles.push(corners);
        self.owners.push(layer);
        self.double_sided.push(is_double_sided);
        self.layers[layer as usize].count += 1;
        Ok(())
    }

    /// How many triangles there are so far.
    pub(crate) fn count(&self) -> usize {
        self.mesh.triangles.len()
    }

    /// Replaces the triangles from number `first` on by their convex hull, unless they are flat.
    pub(crate) fn make_convex(&mut self, first: usize) -> Result<()> {
        let mut points = self.mesh.triangles[first..].as_flattened().to_vec();
        points.sort_unstable();
        points.dedup();
        // A vertex that is not a number stays, to be refused with its object's name.
        let is_sound = points.iter().all(|&point| self.mesh.vertices[point as usize].is_finite());
        let hull = is_sound.then(|| hull::convex_hull(&self.mesh.vertices, points));
        let Some(hull) = hull.flatten() else { return Ok(()) };
        let layer = self.owners[first];
        self.owners.drain(first..).for_each(|owner| self.layers[owner as usize].count -= 1);
        self.mesh.triangles.truncate(first);
        self.double_sided.truncate(first);
        hull.into_iter().try_for_each(|corners| self.push_triangle(corners, layer, false))
    }

    pub(crate) fn finish(
        mut self,
        format: Format,
        path: &Path,
        options: &Options,
    ) -> Result<LevelFile> {
        if self.mesh.triangles.is_empty() {
            return Err(Error::new("the file has no triangles"));
        }
        let mut notes = Vec::new();
        let is_navmesh = self.choose(path, options, &mut notes)?;
        let mesh = self.gather(options, |layer| self.layers[layer].solid)?;
        let geometry = if is_navmesh {
            Geometry::Navmesh(self.ready_made(mesh, options)?)
        } else {
            notes.extend(doubts(&mesh, options));
            Geometry::Triangles(mesh, options.bake)
        };
        Ok(LevelFile { layers: self.layers, notes, ..LevelFile::new(format, geometry) })
    }

    /// Marks the layers that count, and says whether they are a navigation mesh.
    fn choose(&mut self, path: &Path, options: &Options, notes: &mut Vec<String>) -> Result<bool> {
        let mut layers = self.layers.clone();
        let choices = solid::choose(&mut layers, options, |_, allowed| {
            Ok(self.guess(allowed, options, notes).into_iter().map(Choice::whole).collect())
        })?;
        self.layers = layers;
        self.leave_out_removed(notes);
        if let Some(part) = choices.iter().flat_map(|choice| &choice.parts).next() {
            let part = quote(part);
            let message = format!("`solid` asks for {part} of an object, which has no parts");
            return Err(Error::new(message));
        }
        let chosen = || self.layers.iter().zip(&self.roles).filter(|(layer, _)| layer.solid);
        if chosen().next().is_none() {
            let error =
                Error::new("`solid`, `ignore` and the names leave none of the file's triangles");
            return Err(notes.iter().fold(error, Error::with_note));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let subject = if chosen().all(|(_, &role)| role == Role::Navmesh) {
            Some(solid::listed(chosen().map(|(layer, _)| quote(&layer.name))))
        } else {
            (solid::says_navmesh(&stem) || stem.to_lowercase().ends_with(".nav"))
                .then(|| "the file".into())
        };
        if let (None, Some(subject)) = (options.navmesh, &subject) {
            notes.push(format!(
                "took {subject} as a ready-made navigation mesh, going by the name; set `navmesh` to false to bake instead"
            ));
        }
        Ok(options.navmesh.unwrap_or(subject.is_some()))
    }

    fn guess(&self, allowed: &[bool], options: &Options, notes: &mut Vec<String>) -> Vec<bool> {
        let roles = self.roles.iter().zip(allowed);
        let roles: Vec<_> = roles.map(|(&role, allowed)| allowed.then_some(role)).collect();
        // A mesh that cannot be gathered is refused later, if it counts.
        let floors = |test: fn(Role) -> bool| {
            let mesh = self.gather(options, |layer| roles[layer].is_some_and(test));
            Floors::of(&mesh.unwrap_or_default(), options)
        };
        let colliders_are_ground = || {
            floors(Role::is_static_collider).underlie(&floors(|role| role == Role::Plain), options)
        };
        choice::guess(&self.layers, &roles, options, colliders_are_ground, notes)
    }

    /// What the game never has does not count, even where `solid` matches it.
    fn leave_out_removed(&mut self, notes: &mut Vec<String>) {
        let layers = self.layers.iter_mut().zip(&self.roles);
        let mut names = Vec::new();
        for (layer, _) in layers.filter(|(_, role)| **role == Role::Removed) {
            layer.solid = false;
            names.push(quote(&layer.name));
        }
        if !names.is_empty() {
            let names = solid::listed(names.into_iter());
            notes.push(format!("left out {names}, as Godot does for `-noimp` and `-occonly`"));
        }
    }

    /// The objects that a navigation mesh was picked from among are the scenery, which blocks sight.
    fn ready_made(&self, ground: Mesh, options: &Options) -> Result<Walkable> {
        let allowed = solid::allowed(&self.layers, options)?;
        let is_scenery = |layer: usize| {
            let is_in_game = allowed[layer] && self.roles[layer] != Role::Removed;
            options.solid.is_none() && is_in_game && !self.layers[layer].solid
        };
        let mut walkable = Walkable::new(ground);
        walkable.solid = self.gather(options, is_scenery)?;
        walkable.margin = options.margin.unwrap_or(f64::INFINITY);
        (walkable.step, walkable.rim_height) = (options.bake.step, options.bake.head_room);
        Ok(walkable)
    }

    /// The triangles of some layers and their vertices, in the world's units and axes.
    fn gather(&self, options: &Options, takes: impl Fn(usize) -> bool) -> Result<Mesh> {
        let (mut mesh, mut renumbered) = (Mesh::default(), vec![None; self.mesh.vertices.len()]);
        let (mut owners, mut double_sided) = (Vec::new(), Vec::new());
        for (index, (triangle, &owner)) in self.mesh.triangles.iter().zip(&self.owners).enumerate()
        {
            let layer = &self.layers[owner as usize];
            if !takes(owner as usize) {
                continue;
            }
            let corners = triangle.map(|old| {
                *renumbered[old as usize].get_or_insert_with(|| {
                    mesh.vertices.push(options.to_world(self.mesh.vertices[old as usize]));
                    mesh.vertices.len() as u32 - 1
                })
            });
            let is_near = |&new: &u32| {
                mesh.vertices[new as usize].abs().cmple(DVec3::splat(MAX_COORDINATE)).all()
            };
            if !corners.iter().all(is_near) {
                return Err(Error::new(format!(
                    "{} has a vertex that is not a number within ±{MAX_COORDINATE}",
                    quote(&layer.name)
                )));
            }
            mesh.triangles.push(corners);
            owners.push(owner);
            double_sided.push(self.double_sided[index]);
        }
        sides::turn_floors_up(&mut mesh, &owners, &double_sided, options.bake.step);
        Ok(mesh)
    }
}

/// Signs of a wrong scale, up axis or other option for raw triangles.
fn doubts(mesh: &Mesh, options: &Options) -> Vec<String> {
    let widen = |(min, max): (DVec3, DVec3), &vertex| (min.min(vertex), max.max(vertex));
    let (min, max) = mesh.vertices.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), widen);
    let (size, mut notes) = (max - min, Vec::new());
    let span = size.xz().max_element();
    if !USUAL_SPAN.contains(&(span / options.bake.head_room)) {
        let head_room = options.bake.head_room;
        notes.push(format!(
            "the level is {span:.1} across for bodies {head_room} tall; check `scale`"
        ));
    }
    if options.margin.is_some() {
        notes.push("`margin` has no effect unless `navmesh` is set".into());
    }
    if options.up == Up::Y && size.y > 2.0 * size.z && size.x > 2.0 * size.z {
        notes.push(
            "the level is much taller than it is deep; check whether `up` should be z".into(),
        );
    }
    notes
}
