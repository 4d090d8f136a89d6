//! Puts nodes where their agents are, with no script for each.

use foeman::{DVec3, Pose};
use godot::classes::{Node2D, Node3D};
use godot::prelude::*;

use super::FoemanCore;
use crate::axes::Axes;
use crate::read::agent;
use crate::write::vector3;

/// A node that follows an agent. `sole` leads from its origin to its feet, and `forward` is the
/// axis that it faces along, if it is turned.
pub(super) enum Puppet {
    Flat { node: Gd<Node2D>, sole: Vector2, forward: Option<Vector2> },
    Solid { node: Gd<Node3D>, sole: Vector3, forward: Option<Vector3> },
}

impl Puppet {
    fn follow(&mut self, pose: &Pose<'_>, axes: Axes) {
        let facing = DVec3::new(pose.facing.x, 0.0, pose.facing.y);
        match self {
            Self::Flat { node, sole, forward } if node.is_instance_valid() => {
                let was = node.get_global_transform();
                let mut frame = Transform2D { origin: axes.vector2(pose.at) - *sole, ..was };
                let (ahead, facing) = (forward.map(|it| was.basis_xform(it)), axes.vector2(facing));
                match ahead {
                    Some(ahead) if axes == Axes::Side && ahead.x * facing.x < 0.0 => {
                        frame.a = -frame.a
                    }
                    Some(ahead) if axes != Axes::Side => {
                        let turn = turn_between(ahead, facing);
                        (frame.a, frame.b) = (turn(frame.a), turn(frame.b));
                    }
                    _ => {}
                }
                if frame != was {
                    node.set_global_transform(frame);
                }
            }
            Self::Solid { node, sole, forward } if node.is_instance_valid() => {
                let was = node.get_global_transform();
                let mut frame = Transform3D { origin: vector3(pose.at) - *sole, ..was };
                if let Some(ahead) = forward.map(|it| was.basis * it) {
                    let flat = |it: Vector3| Vector2::new(it.x, it.z);
                    let turn = turn_between(flat(ahead), flat(vector3(facing)));
                    let [x, _, z] = &mut frame.basis.rows;
                    for (x, z) in [(&mut x.x, &mut z.x), (&mut x.y, &mut z.y), (&mut x.z, &mut z.z)]
                    {
                        (*x, *z) = turn(Vector2::new(*x, *z)).to_tuple();
                    }
                }
                if frame != was {
                    node.set_global_transform(frame);
                }
            }
            _ => {}
        }
    }
}

/// The rotation that takes one direction to another. It is exactly none if they all but agree, so that
/// rounding neither moves a node that is at rest nor changes its scale.
fn turn_between(from: Vector2, to: Vector2) -> impl Fn(Vector2) -> Vector2 {
    let turn = Vector2::new(from.dot(to), from.cross(to)).try_normalized();
    let turn = turn.filter(|it| it.x < 0.0 || it.y.abs() > 1e-5).unwrap_or(Vector2::RIGHT);
    move |it| Vector2::new(turn.x * it.x - turn.y * it.y, turn.y * it.x + turn.x * it.y)
}

#[godot_api(secondary)]
impl FoemanCore {
    /// Has `pose_nodes` put a node where an agent is. With `forward` null it is not turned, and with
    /// `node` null nothing is moved any more.
    #[func]
    fn set_node_of(&self, id: i64, node: Variant, sole: Variant, forward: Variant) {
        let flat = || {
            let (node, sole) = (node.try_to().ok()?, sole.try_to().ok()?);
            Some(Puppet::Flat { node, sole, forward: forward.try_to().ok() })
        };
        let solid = || {
            let (node, sole) = (node.try_to().ok()?, sole.try_to().ok()?);
            Some(Puppet::Solid { node, sole, forward: forward.try_to().ok() })
        };
        match flat().or_else(solid) {
            Some(puppet) => self.puppets.borrow_mut().insert(agent(id), puppet),
            None => self.puppets.borrow_mut().remove(&agent(id)),
        };
    }

    #[func]
    fn pose_nodes(&self) {
        self.look(|world| {
            for (id, puppet) in self.puppets.try_borrow_mut()?.iter_mut() {
                world.pose(*id).iter().for_each(|pose| puppet.follow(pose, self.writer.axes));
            }
            Ok(())
        });
    }

    /// The `buffer` of a multi-mesh for the living among some agents, with custom data: the speed, the
    /// phase of the stride, the share of health, and a number from 0 to 1 that is the agent's own.
    /// `frame` takes them to the node's space. `model` is applied first, and makes a 3D mesh face -Z
    /// and a 2D one +X.
    #[func]
    fn multimesh_buffer(
        &self,
        ids: PackedInt64Array,
        frame: Transform3D,
        model: Transform3D,
    ) -> PackedFloat32Array {
        let (axes, mut buffer) = (self.writer.axes, Vec::new());
        self.look(|world| {
            for &id in ids.as_slice() {
                let Ok(body) = world.body(agent(id)) else { continue };
                let Transform3D { basis, origin } =
                    frame * placed(body.at, body.facing, axes) * model;
                let rows = basis.rows.iter().zip(origin.to_array());
                for (row, origin) in rows.take(if axes == Axes::Space { 3 } else { 2 }) {
                    buffer.extend([row.x, row.y, row.z, origin]);
                }
                let own = (id as u32).wrapping_mul(0x9e37_79b9) as f64 / f64::from(u32::MAX);
                let phase = body.stride.map_or(0.0, |it| it.phase);
                let data = [body.velocity.length(), phase, world.health_share(agent(id))?, own];
                buffer.extend(data.map(|it| it as f32));
            }
            Ok(())
        });
        buffer.as_slice().into()
    }
}

/// In 2D, the screen is the plane of X and Y.
fn placed(at: DVec3, facing: foeman::DVec2, axes: Axes) -> Transform3D {
    let (x, z, origin) = (facing.x as real, facing.y as real, axes.vector2(at));
    let (origin, column) = (Vector3::new(origin.x, origin.y, 0.0), Vector3::new);
    match axes {
        Axes::Space => Transform3D::from_cols(
            column(-z, 0.0, x),
            Vector3::UP,
            column(-x, 0.0, -z),
            vector3(at),
        ),
        Axes::Above => {
            Transform3D::from_cols(column(x, z, 0.0), column(-z, x, 0.0), Vector3::BACK, origin)
        }
        Axes::Side => {
            Transform3D::from_cols(column(x.signum(), 0.0, 0.0), Vector3::UP, Vector3::BACK, origin)
        }
    }
}
