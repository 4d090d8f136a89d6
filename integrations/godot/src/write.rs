//! foeman's values as Godot's.

use foeman::DVec3;
use godot::prelude::*;
use serde_json::Value as Json;

use crate::axes::Axes;

/// The keys under which foeman's events hold a point.
const POINTS: [&str; 6] = ["at", "facing", "from", "to", "aim", "velocity"];
/// The keys under which they hold the designer's own data, which passes through untouched.
const UNTOUCHED: [&str; 2] = ["assets", "parameters"];

/// How a game wants its points and agents.
#[derive(Clone)]
pub(crate) struct Writer {
    pub(crate) axes: Axes,
    /// Gives what stands for a handle, such as its node. If it is not valid, the handle does.
    pub(crate) actor_of: Callable,
}

impl Default for Writer {
    fn default() -> Self {
        Self { axes: Axes::Space, actor_of: Callable::invalid() }
    }
}

impl Writer {
    pub(crate) fn point(&self, at: DVec3) -> Variant {
        match self.axes {
            Axes::Space => vector3(at).to_variant(),
            axes => axes.vector2(at).to_variant(),
        }
    }

    pub(crate) fn points(&self, points: impl IntoIterator<Item = DVec3>) -> Variant {
        if self.axes != Axes::Space {
            points
                .into_iter()
                .map(|at| self.axes.vector2(at))
                .collect::<PackedVector2Array>()
                .to_variant()
        } else {
            points.into_iter().map(vector3).collect::<PackedVector3Array>().to_variant()
        }
    }

    /// It calls the game's script, so the world must not be borrowed.
    pub(crate) fn value(&self, json: &Json) -> Variant {
        if let Some(handle) = json.get("agent_id").and_then(Json::as_u64) {
            let handle = handle.cast_signed().to_variant();
            return if self.actor_of.is_valid() { self.actor_of.call(&[handle]) } else { handle };
        }
        if let Some(handle) = json.get("object_id") {
            return plain(handle);
        }
        convert(json, &|key, item| match as_point(item) {
            Some(at) if POINTS.contains(&key) => self.point(at),
            _ if UNTOUCHED.contains(&key) => plain(item),
            _ => self.value(item),
        })
    }
}

/// JSON as it stands, but that whole numbers stay `int`s.
pub(crate) fn plain(json: &Json) -> Variant {
    convert(json, &|_, item| plain(item))
}

/// `inner` is given each item of a list or table, with its key if it has one.
fn convert(json: &Json, inner: &dyn Fn(&str, &Json) -> Variant) -> Variant {
    match json {
        Json::Null => Variant::nil(),
        Json::Bool(flag) => flag.to_variant(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Json::String(text) => text.to_variant(),
        Json::Array(items) => {
            items.iter().map(|it| inner("", it)).collect::<VarArray>().to_variant()
        }
        Json::Object(fields) => {
            let mut table = VarDictionary::new();
            for (key, item) in fields {
                table.set(key.as_str(), &inner(key, item));
            }
            table.to_variant()
        }
    }
}

fn as_point(json: &Json) -> Option<DVec3> {
    match json.as_array()?.as_slice() {
        [x, z] => Some(DVec3::new(x.as_f64()?, 0.0, z.as_f64()?)),
        [x, y, z] => Some(DVec3::new(x.as_f64()?, y.as_f64()?, z.as_f64()?)),
        _ => None,
    }
}

pub(crate) fn vector3(at: DVec3) -> Vector3 {
    Vector3::new(at.x as real, at.y as real, at.z as real)
}
