//! Walking the nodes of a scene.

use std::collections::{BTreeMap, btree_map::Entry};
use std::{path::Path, rc::Rc};

use foeman_text::{Result, quote};
use glam::{DAffine3, DMat3, DMat4, DVec3, Vec3Swizzles};

use super::accessors::Accessors;
use super::document::Table;
use super::meshes::{self, Model};
use crate::limits::{Allowance, MAX_MARKER_BYTES};
use crate::marker::Markers;
use crate::syntax::{Json, Object};
use crate::triangles::{Role, Triangles};
use crate::{Format, LevelFile, Marker, Options, solid};

/// A node that is yet to be read, and what it takes from its parent.
struct Visit {
    node: usize,
    parent: Parent,
    transform: DAffine3,
}

#[derive(Clone, Default)]
struct Parent {
    /// Its name, after those of its ancestors.
    path: Rc<str>,
    role: Role,
}

struct Walk<'a, 'f, 'g> {
    nodes: Table<'a>,
    meshes: Table<'a>,
    accessors: Accessors<'a, 'f, 'g>,
    double_sided_materials: Vec<bool>,
    /// Each mesh that was read.
    known: BTreeMap<usize, Model>,
    triangles: Triangles,
    markers: Markers,
    skinned: Vec<String>,
    names: Allowance,
}

pub(super) fn read<'a>(
    root: &Object<'a>,
    scene: Option<Object>,
    accessors: Accessors<'a, '_, '_>,
    path: &Path,
    options: &Options,
) -> Result<LevelFile> {
    let mut walk = Walk {
        nodes: Table::read(root, "nodes")?,
        meshes: Table::read(root, "meshes")?,
        accessors,
        double_sided_materials: meshes::double_sided_materials(root)?,
        known: BTreeMap::new(),
        triangles: Triangles::new(),
        markers: Markers::new(),
        skinned: Vec::new(),
        names: Allowance::new("bytes in the names of its nodes", MAX_MARKER_BYTES),
    };
    let mut is_reached = vec![false; walk.nodes.items.len()];
    let roots = match scene {
        Some(scene) => reach(&walk.nodes, scene.list("nodes")?, &mut is_reached)?,
        None => orphans(&walk.nodes)?,
    };
    let start = |node| Visit { node, parent: Parent::default(), transform: DAffine3::IDENTITY };
    let mut pending: Vec<Visit> = roots.into_iter().rev().map(start).collect();
    while let Some(visit) = pending.pop() {
        let node = walk.nodes.items[visit.node].object()?;
        let children = reach(&walk.nodes, node.list("children")?, &mut is_reached)?;
        let transform = visit.transform * local_transform(&node)?;
        let parent = walk.node(&node, &visit.parent, transform, children.is_empty(), options);
        let here = |error: foeman_text::Error| match error.file() {
            Some(_) => error,
            None => error.at(&node.json.scalar().span()),
        };
        let parent = parent.map_err(here)?;
        let visit_of = |node| Visit { node, parent: parent.clone(), transform };
        pending.extend(children.into_iter().rev().map(visit_of));
    }

    let mut file = walk.triangles.finish(Format::Gltf, path, options)?;
    if !walk.skinned.is_empty() {
        let names = solid::listed(walk.skinned.iter().map(|name| quote(name)));
        file.notes.push(format!("left out {names}: skinned meshes are taken for characters"));
    }
    Ok(LevelFile { markers: walk.markers.list, ..file })
}

/// The nodes that the pointers name. Nodes form trees, so none may be reached twice.
fn reach<'a>(
    nodes: &Table,
    pointers: impl Iterator<Item = Json<'a>>,
    is_reached: &mut [bool],
) -> Result<Vec<usize>> {
    let reach = |pointer: Json| {
        let node = nodes.index(pointer)?;
        match std::mem::replace(&mut is_reached[node], true) {
            true => {
                Err(pointer.error(format!("node {node} has two parents, or is its own ancestor")))
            }
            false => Ok(node),
        }
    };
    pointers.map(reach).collect()
}

/// The nodes without a parent, for a file that has no scene.
fn orphans(nodes: &Table) -> Result<Vec<usize>> {
    let mut is_child = vec![false; nodes.items.len()];
    for node in &nodes.items {
        reach(nodes, node.object()?.list("children")?, &mut is_child)?;
    }
    Ok((0..is_child.len()).filter(|&node| !is_child[node]).collect())
}

fn local_transform(node: &Object) -> Result<DAffine3> {
    if let Some(matrix) = node.get("matrix") {
        return Ok(DAffine3::from_mat4(DMat4::from_cols_array(&matrix.numbers()?)));
    }
    let vector = |key| node.get(key).map(Json::numbers).transpose();
    let rotation = node.get("rotation").map(Json::numbers).transpose()?;
    Ok(meshes::transform(vector("translation")?, rotation, vector("scale")?))
}

impl Walk<'_, '_, '_> {
    /// Adds the node's triangles or marker, and gives what its children take from it.
    fn node(
        &mut self,
        node: &Object,
        parent: &Parent,
        transform: DAffine3,
        is_leaf: bool,
        options: &Options,
    ) -> Result<Parent> {
        let name = node.text("name");
        let path = joined(&parent.path, &name);
        self.names.spend(path.len())?;
        let mut role = Role::of_empty(&name).under(parent.role);
        match node.get("mesh") {
            Some(_) if node.get("skin").is_some() => self.skinned.push(name.into_owned()),
            Some(mesh) => role = self.place(mesh, node, &path, parent.role, transform)?,
            None if is_leaf && !name.is_empty() && role != Role::Removed => {
                self.markers.push(marker(node, &parent.path, transform, options)?)?
            }
            None => {}
        }
        Ok(Parent { path: path.into(), role })
    }

    /// Adds the triangles of a node that has a mesh, and gives its role.
    fn place(
        &mut self,
        pointer: Json,
        node: &Object,
        path: &str,
        parent: Role,
        transform: DAffine3,
    ) -> Result<Role> {
        let index = self.meshes.index(pointer)?;
        let Model { name, mesh, double_sided } = match self.known.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mesh = self.meshes.items[index].object()?;
                new.insert(meshes::read(&mesh, &self.double_sided_materials, &mut self.accessors)?)
            }
        };
        self.names.spend(name.len())?;
        let (role, named) = match &*node.text("name") {
            "" => (Role::of_mesh(name, ""), joined(path, name)),
            own => (Role::of_mesh(own, name), path.to_owned()),
        };
        let role = role.under(parent);
        if mesh.triangles.is_empty() {
            return Ok(role);
        }
        let layer =
            self.triangles.layer(if named.is_empty() { "default" } else { &named }, role)?;
        for copy in meshes::copies(node, &mut self.accessors)? {
            let (transform, first) = (transform * copy, self.triangles.vertices().len() as u32);
            for &vertex in &mesh.vertices {
                self.triangles.push_vertex(transform.transform_point3(vertex))?;
            }
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            let first_triangle = self.triangles.count();
            for (&[a, b, c], &is_double_sided) in mesh.triangles.iter().zip(&*double_sided) {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                let corners = corners.map(|corner| first + corner);
                self.triangles.push_triangle(corners, layer, is_double_sided)?;
            }
            if role.is_convex() {
                self.triangles.make_convex(first_triangle)?;
            }
        }
        Ok(role)
    }
}

fn joined(parent: &str, name: &str) -> String {
    let separator = if parent.is_empty() || name.is_empty() { "" } else { "/" };
    format!("{parent}{separator}{name}")
}

fn marker(node: &Object, parent: &str, transform: DAffine3, options: &Options) -> Result<Marker> {
    let extras =
        node.get("extras").filter(|extras| extras.is_object()).map(Json::object).transpose()?;
    let properties = extras.into_iter().flat_map(|extras| extras.members);
    let name = node.text("name");
    // The front of a glTF asset is its +Z, or its -Y when Z is up.
    let front = if options.up == crate::Up::Y { DVec3::Z } else { DVec3::NEG_Y };
    let is_turned = transform.matrix3 != DMat3::from_diagonal(transform.matrix3.diagonal().abs());
    Ok(Marker {
        // Blender tells copies apart as `Spawn.001`.
        class: name
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end_matches(['.', '_', ' '])
            .to_owned(),
        name: name.into_owned(),
        layer: parent.to_owned(),
        at: options.to_world(transform.translation),
        facing: options
            .to_world(transform.transform_vector3(front))
            .xz()
            .try_normalize()
            .filter(|_| is_turned),
        properties: properties
            .map(|(key, value)| (key.into_owned(), value.to_property()))
            .collect(),
        ..Marker::default()
    })
}
