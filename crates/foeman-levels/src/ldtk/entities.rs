//! Entities, as markers.

use foeman_text::Result;
use glam::{DVec2, DVec3};

use super::definitions::Definitions;
use super::layer::LevelLayer;
use crate::flat::rectangle;
use crate::marker::{Markers, on_ground};
use crate::syntax::{Json, Object};
use crate::{Marker, Shape};

/// Adds a marker for the entity and one for each of its fields of points. Gives its outline.
pub(super) fn mark(
    entity: &Object,
    layer: &LevelLayer,
    definitions: &Definitions,
    markers: &mut Markers,
) -> Result<Vec<DVec2>> {
    let class = entity.text("__identifier").into_owned();
    let usual = definitions.entities.get(&class).copied();
    let (size, pivot) = usual.unwrap_or((DVec2::splat(layer.cell), DVec2::ZERO));
    let size = DVec2::new(entity.number_or("width", size.x)?, entity.number_or("height", size.y)?);
    let size = size.max(DVec2::ONE);
    let pivot = DVec2::from(entity.numbers_or("__pivot", pivot.into())?);
    let corner = DVec2::from(entity.need("px")?.numbers()?) + layer.offset - pivot * size;
    let outline = rectangle(corner, corner + size);

    let mut marker = Marker {
        class,
        id: entity.text("iid").into_owned(),
        layer: layer.summary.name.clone(),
        at: on_ground(corner + size / 2.0),
        shape: Shape::Area(outline.iter().copied().map(on_ground).collect()),
        ..Marker::default()
    };
    let mut routes = Vec::new();
    for field in entity.list("fieldInstances")? {
        let field = field.object()?;
        let (name, Some(value)) = (field.text("__identifier"), field.get("__value")) else {
            continue;
        };
        match &*field.text("__type") {
            "Point" => routes.push((name.clone(), vec![cell_centre(value, layer)?])),
            "Array<Point>" => {
                let points = value.items()?.filter(|point| point.is_object());
                let points = points.map(|point| cell_centre(point, layer));
                routes.push((name.clone(), points.collect::<Result<_>>()?));
            }
            "EntityRef" | "Array<EntityRef>" => {
                marker.properties.insert(name.into_owned(), references(value)?);
                continue;
            }
            "String" if name.eq_ignore_ascii_case("name") => marker.name = value.to_property(),
            _ => {}
        }
        marker.properties.insert(name.into_owned(), value.to_property());
    }

    let (name, class) = (marker.name.clone(), marker.class.clone());
    markers.push(marker)?;
    for (field, points) in routes {
        let Some(&at) = points.first() else { continue };
        markers.push(Marker {
            name: if name.is_empty() { String::new() } else { format!("{name}.{field}") },
            class: format!("{class}.{field}"),
            at,
            shape: if points.len() == 1 { Shape::Point } else { Shape::Line(points) },
            ..Marker::default()
        })?;
    }
    Ok(outline)
}

/// The iid of an entity, or a list of them.
fn references(value: Json) -> Result<String> {
    let iid = |reference: Json| Ok(reference.object()?.text("entityIid").into_owned());
    if !value.is_array() {
        return iid(value);
    }
    let iids = value.items()?.filter(|item| item.is_object()).map(iid);
    Ok(iids.collect::<Result<serde_json::Value>>()?.to_string())
}

fn cell_centre(point: Json, layer: &LevelLayer) -> Result<DVec3> {
    let point = point.object()?;
    let cell =
        DVec2::new(point.need("cx")?.scalar().number()?, point.need("cy")?.scalar().number()?);
    Ok(on_ground((cell + 0.5) * layer.cell + layer.offset))
}
