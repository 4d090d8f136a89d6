//! What a project says outside its levels: which there are, and what their layers mean.

use std::collections::BTreeMap;

use foeman_text::{Error, Result, quote, suggest};
use glam::DVec2;

use crate::limits::{Allowance, MAX_LAYERS};
use crate::syntax::{Json, Object};
use crate::{Layer, LayerKind};

/// The level to read, the names of all, and a note if the choice was not the user's.
pub(super) fn pick_level<'a>(
    root: &Object<'a>,
    wanted: Option<&str>,
) -> Result<(Object<'a>, Vec<String>, Option<String>)> {
    let levels = list_levels(root)?;
    let names: Vec<String> = levels.iter().map(|(name, _)| name.clone()).collect();
    let Some(wanted) = wanted else {
        let (name, level) =
            levels.first().ok_or_else(|| root.json.error("the project has no levels"))?;
        let note = format!(
            "took {}, the first of {} levels; set `name` to choose another",
            quote(name),
            names.len()
        );
        return Ok((level.object()?, names, (levels.len() > 1).then_some(note)));
    };
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == wanted, &|name| name.rsplit('/').next() == Some(wanted), &|name| {
            [name, name.rsplit('/').next().unwrap_or(name)]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(wanted))
        }];
    for test in tests {
        match &levels.iter().filter(|(name, _)| test(name)).take(2).collect::<Vec<_>>()[..] {
            [(_, level)] => return Ok((level.object()?, names, None)),
            [(one, _), (other, _)] => {
                let error = Error::new(format!("more than one level is called {}", quote(wanted)));
                return Err(error.with_help(format!("write {} or {}", quote(one), quote(other))));
            }
            _ => {}
        }
    }
    Err(Error::new(format!("there is no level called {}", quote(wanted)))
        .with_help(suggest(wanted, &names)))
}

/// In a project of several worlds, a level is called `World/Level`.
fn list_levels<'a>(root: &Object<'a>) -> Result<Vec<(String, Json<'a>)>> {
    if root.get("layerInstances").is_some() {
        return Ok(vec![(root.text("identifier").into_owned(), root.json)]);
    }
    let (mut levels, mut count) = (Vec::new(), Allowance::new("levels", MAX_LAYERS));
    let mut add = |world: &Object<'a>, prefix: &str| {
        world.list("levels")?.try_for_each(|level| {
            count.spend(1 + prefix.len() / size_of::<String>())?;
            levels.push((format!("{prefix}{}", level.object()?.text("identifier")), level));
            Ok::<(), Error>(())
        })
    };
    add(root, "")?;
    for world in root.list("worlds")? {
        let world = world.object()?;
        add(&world, &format!("{}/", world.text("identifier")))?;
    }
    Ok(levels)
}

/// Empty for a level that is read without its project.
#[derive(Default)]
pub(super) struct Definitions {
    /// The numbers and names of each IntGrid layer's values.
    values: BTreeMap<String, Vec<(u32, String)>>,
    /// The size and pivot of each kind of entity, which early versions do not repeat in instances.
    pub(super) entities: BTreeMap<String, (DVec2, DVec2)>,
}

impl Definitions {
    pub(super) fn read(root: &Object) -> Result<Self> {
        let mut definitions = Self::default();
        let Some(all) = root.child("defs")? else { return Ok(definitions) };
        for layer in all.list("layers")? {
            let layer = layer.object()?;
            // Before version 0.8 a value was known only by its place in the list.
            let values = layer.list("intGridValues")?.zip(1..).map(|(value, place)| {
                let value = value.object()?;
                Ok((value.unsigned_or("value", place)?, value.text("identifier").into_owned()))
            });
            definitions
                .values
                .insert(layer.text("identifier").into_owned(), values.collect::<Result<_>>()?);
        }
        for entity in all.list("entities")? {
            let entity = entity.object()?;
            let pair = |x, y| {
                Ok::<_, Error>(DVec2::new(entity.number_or(x, 0.0)?, entity.number_or(y, 0.0)?))
            };
            let frame = (pair("width", "height")?, pair("pivotX", "pivotY")?);
            definitions.entities.insert(entity.text("identifier").into_owned(), frame);
        }
        Ok(definitions)
    }

    pub(super) fn values(&self, layer: &str) -> &[(u32, String)] {
        self.values.get(layer).map_or(&[], Vec::as_slice)
    }

    /// The IntGrid value that `part` stands for in `Layer:part`.
    pub(super) fn value(&self, layer: &Layer, part: &str) -> Result<u32> {
        let values = self.values(&layer.name);
        let is_known =
            |&number: &u32| values.is_empty() || values.iter().any(|(value, _)| *value == number);
        let named = values
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(part))
            .map(|&(value, _)| value);
        let value = named.or_else(|| part.parse().ok().filter(is_known));
        value.filter(|_| layer.kind == LayerKind::IntGrid).ok_or_else(|| {
            let known =
                values.iter().map(
                    |(value, name)| if name.is_empty() { value.to_string() } else { name.clone() },
                );
            Error::new(format!("the layer {} has no value {}", quote(&layer.name), quote(part)))
                .with_help(suggest(part, known))
        })
    }
}
