//! `extends` and `remove`.

use std::collections::BTreeMap;

use foeman_base::Name;
use foeman_text::{Result, Source, Table, Value, quote, suggest};

use crate::limits;

/// The stem of the file whose routines every personality has.
pub(super) const ROUTINES: &str = "_routines";

pub(super) fn parse(source: &Source) -> Result<Table> {
    let mut table = Table::parse(source)?;
    table.respell("behaviours", "behaviors");
    Ok(table)
}

/// The files of a cast by name. One that does not parse is an error only where it is needed.
pub(super) type Parsed = BTreeMap<Name, Result<Table>>;

/// A personality and its ancestors, the child first. The file of shared routines is the last of all.
pub(super) fn lineage<'a>(name: &Name, files: &'a Parsed) -> Result<Vec<(Name, &'a Table)>> {
    let mut line: Vec<(Name, &Table)> = Vec::new();
    let mut next = name.clone();
    loop {
        let table = files[&next].as_ref().map_err(Clone::clone)?;
        line.push((next, table));
        let Some(extends) = table.get("extends") else {
            if let Some((name, routines)) = files.get_key_value(ROUTINES) {
                let routines = routines.as_ref().map_err(Clone::clone)?;
                routines.check_keys(&["routines"])?;
                line.push((name.clone(), routines));
            }
            return Ok(line);
        };
        let written = extends.text()?;
        next = written.strip_suffix(".toml").unwrap_or(written).into();
        if !files.contains_key(&next) {
            let others = files.keys().filter(|known| *known != name);
            let message = format!("`extends` names {}, which is not in the cast", quote(written));
            return Err(extends.error(message).with_help(suggest(&next, others)));
        }
        if line.iter().any(|(known, _)| *known == next) {
            let circle: Vec<&str> = line.iter().map(|(name, _)| &**name).chain([&*next]).collect();
            let error =
                extends.error(format!("`extends` goes in a circle: {}", circle.join(" → ")));
            return Err(error.with_help("a personality cannot be its own ancestor"));
        }
        if line.len() > limits::ANCESTORS {
            let message = format!("`extends` goes back more than {} files", limits::ANCESTORS);
            return Err(extends.error(message));
        }
    }
}

/// Merges a lineage into one table: all that the child says or inherits.
pub(super) fn merge(line: &[(Name, &Table)]) -> Result<Table> {
    let mut merged: Option<Table> = None;
    for (_, table) in line.iter().rev() {
        let mut child = (*table).clone();
        let removals = child.remove("remove");
        let paths = removals.as_ref().map_or(&[][..], Value::one_or_many);
        match (&mut merged, paths) {
            (Some(inherited), _) => {
                inherited.remove("template");
                paths.iter().try_for_each(|path| remove(inherited, path))?;
                inherited.merge(child);
            }
            (None, []) => merged = Some(child),
            (None, [path, ..]) => {
                let error = path.error("nothing is inherited, so nothing can be removed");
                return Err(error.with_help("add `extends`, or leave `remove` out"));
            }
        }
    }
    Ok(merged.expect("a lineage holds at least the personality itself"))
}

fn remove(inherited: &mut Table, path: &Value) -> Result<()> {
    let written = path.text()?;
    let missing = |part: &str, table: &Table| {
        let known = table.entries().iter().map(|entry| entry.name());
        let message = format!("{} is not inherited, so it cannot be removed", quote(written));
        path.error(message).with_help(suggest(part, known))
    };
    let (mut table, mut rest) = (inherited, written);
    loop {
        let (part, tail) = rest.split_once('.').unwrap_or((rest, ""));
        let part = if part == "behaviours" && rest == written { "behaviors" } else { part };
        if table.remove(if tail.is_empty() { part } else { rest }).is_some() {
            return Ok(());
        }
        let error = missing(part, table);
        (table, rest) = (table.table_mut(part).ok_or(error)?, tail);
    }
}
