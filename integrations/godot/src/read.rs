//! Godot's values as foeman's.

use foeman::{ActionId, AgentId, DVec2, Name};

use godot::prelude::*;
use serde_json::Value as Json;

use crate::Outcome;
use crate::axes::Axes;

/// Deeper than any event, and a stop for a dictionary that holds itself.
const DEEPEST: usize = 32;

pub(crate) fn expected<T>(what: &str, found: &Variant) -> Outcome<T> {
    let kind = godot::global::type_string(found.get_type().ord().into());
    Err(format!("expected {what}, but got {kind}").into())
}

pub(crate) fn agent(handle: i64) -> AgentId {
    AgentId::from_bits(handle.cast_unsigned())
}

/// The handle 0 is nobody.
pub(crate) fn anybody(handle: i64) -> Option<AgentId> {
    (handle != 0).then(|| agent(handle))
}

pub(crate) fn action(handle: i64, serial: i64) -> ActionId {
    ActionId::from_parts(agent(handle), serial as u32)
}

pub(crate) fn count(value: i64, name: &str) -> Outcome<u32> {
    value.try_into().map_err(|_| format!("`{name}` cannot be {value}").into())
}

/// A point or a direction, seen from above.
pub(crate) fn flat(value: &Variant) -> Outcome<DVec2> {
    Axes::Above.read(value).map(|at| DVec2::new(at.x, at.z))
}

pub(crate) fn number(value: &Variant) -> Outcome<f64> {
    value.try_to_relaxed().or_else(|_| expected("a number", value))
}

pub(crate) fn name(value: &Variant) -> Outcome<Name> {
    match value.try_to_relaxed::<GString>() {
        Ok(text) => Ok(text.to_string().into()),
        Err(_) => expected("a String", value),
    }
}

/// Any kind of array, packed or typed.
pub(crate) fn list<T>(value: &Variant, item: impl Fn(&Variant) -> Outcome<T>) -> Outcome<Vec<T>> {
    match value.try_to_relaxed::<AnyArray>() {
        Ok(items) => items.iter_shared().map(|it| item(&it)).collect(),
        Err(_) => expected("an array", value),
    }
}

pub(crate) fn table<T>(
    value: &Variant,
    item: impl Fn(&Variant) -> Outcome<T>,
) -> Outcome<Vec<(Name, T)>> {
    match value.try_to::<AnyDictionary>() {
        Ok(all) => all.iter_shared().map(|(key, it)| Ok((name(&key)?, item(&it)?))).collect(),
        Err(_) => expected("a Dictionary", value),
    }
}

/// A key of a dictionary, unless it is missing or null.
pub(crate) fn field<T>(
    fields: &VarDictionary,
    key: &str,
    read: impl FnOnce(&Variant) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let given = fields.get(key).filter(|value| !value.is_nil());
    given.map(|value| read(&value).map_err(|error| format!("`{key}`: {error}").into())).transpose()
}

/// What JSON has no form for becomes the text that `print` would show.
pub(crate) fn json(value: &Variant, axes: Axes) -> Outcome<Json> {
    json_within(value, axes, DEEPEST)
}

fn json_within(value: &Variant, axes: Axes, depth: usize) -> Outcome<Json> {
    let depth = depth.checked_sub(1).ok_or("the data is nested too deeply")?;
    let inner = |item: &Variant| json_within(item, axes, depth);
    Ok(match value.get_type() {
        VariantType::NIL => Json::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => value.to::<f64>().into(),
        VariantType::VECTOR2 | VariantType::VECTOR3 => axes.read(value)?.to_array().to_vec().into(),
        VariantType::ARRAY => list(value, inner)?.into(),
        VariantType::DICTIONARY => {
            table(value, inner)?.into_iter().map(|(key, item)| (key.to_string(), item)).collect()
        }
        _ => value.to_string().into(),
    })
}
