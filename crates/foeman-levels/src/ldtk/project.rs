//! Which levels a project has.

use foeman_text::{Error, Result, quote, suggest};

use crate::limits::{Allowance, MAX_LAYERS};
use crate::syntax::{Json, Object};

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
