//! A number in a personality file that the search may change.

use foeman::Cast;
use foeman_text::{Bounds, Error, Result, Source, Table, Value, quote, suggest};

use super::model::Range;
use crate::rewrite::{Change, changed_cast, spelt_as_in};

/// Tables whose keys are the designer's own names. A misspelt one would be taken for a new entry.
const OWN_NAMES: [&str; 9] = [
    "stats",
    "per_second",
    "attitudes",
    "weapons",
    "behaviors",
    "behaviours",
    "routines",
    "curves",
    "clips",
];

#[derive(Clone, Debug)]
pub(super) struct Variable {
    /// As the user gave it.
    pub(super) name: String,
    personality: String,
    keys: Vec<String>,
    /// The quote mark round it, if it is a formula that is only a number.
    quote: String,
    /// None if it is left at its default.
    pub(super) was: Option<f64>,
    pub(super) range: Range,
}

impl Variable {
    pub(super) fn new(name: &str, ends: [f64; 2], cast: &Cast) -> Result<Self> {
        let noted =
            |error: Error| error.with_note(format!("in the value to vary, {}", quote(name)));
        if !(ends[0] < ends[1] && (ends[1] - ends[0]).is_finite()) {
            return Err(noted(Error::new("a range must lead from a lower number to a higher one")));
        }
        let mut variable = Self::find(name, ends, cast).map_err(noted)?;
        let takes = |value: f64| changed_cast(cast, &[variable.change(value)]).map(drop);
        ends.into_iter().try_for_each(takes).map_err(noted)?;
        // Only the reader knows which keys take whole numbers.
        let is_whole = ends.iter().all(|it| it.fract() == 0.0) && takes(ends[0] + 0.5).is_err();
        variable.range = Range::new(ends, is_whole);
        Ok(variable)
    }

    fn find(name: &str, ends: [f64; 2], cast: &Cast) -> Result<Self> {
        let owns = |(file, text)| Some((file, text, name.strip_prefix(file)?.strip_prefix('.')?));
        let Some((file, text, path)) =
            cast.sources().filter_map(owns).max_by_key(|it: &(&str, _, _)| it.0.len())
        else {
            let (first, files) =
                (name.split('.').next().unwrap_or(name), cast.sources().map(|it| it.0));
            return Err(match cast.sources().any(|it| it.0 == name) {
                true => Error::new("a key is missing")
                    .with_help(format!("write one, as in `{name}.stats.health`")),
                false => Error::new(format!("unknown personality {}", quote(first)))
                    .with_help(suggest(first, files)),
            });
        };
        let merged = cast.as_written().find(|(kind, _)| *kind.name() == *file);
        let table = merged.map_or_else(
            || Table::parse(&Source::new(format!("{file}.toml"), text)),
            |it| Ok(it.1),
        )?;
        let mut keys: Vec<String> = path.split('.').map(str::to_owned).collect();
        let trail = spelt_as_in(&table, &keys).1;
        let is_health = keys == ["stats", "health"];
        if OWN_NAMES.contains(&&*keys[0]) && keys.len() > 1 && trail.len() < 2 && !is_health {
            let own = trail.first().and_then(|it| it.table().ok()).map_or(&[][..], Table::entries);
            let known =
                own.iter().map(|it| it.name()).chain((keys[0] == "stats").then_some("health"));
            let error = Error::new(format!(
                "{} has no {} among its `{}`",
                quote(file),
                quote(&keys[1]),
                keys[0]
            ));
            return Err(
                error.with_help(suggest(&keys[1], std::collections::BTreeSet::from_iter(known)))
            );
        }
        let mut written = trail.last().copied().filter(|_| trail.len() == keys.len());
        if let Some([only]) = written.and_then(|it| it.list().ok()) {
            keys.push("0".to_owned());
            written = Some(only);
        }
        let default = cast.personality(file).filter(|_| is_health).map(|it| it.stat("health"));
        let quote = written.filter(|it| it.is_text()).map_or("", |it| &it.span().text()[..1]);
        Ok(Self {
            name: name.to_owned(),
            personality: file.to_owned(),
            was: written.map(|it| number(it, name)).transpose()?.or(default),
            quote: quote.to_owned(),
            keys,
            range: Range::new(ends, false),
        })
    }

    pub(super) fn change(&self, value: f64) -> Change {
        let (personality, keys) = (self.personality.clone(), self.keys.clone());
        Change { personality, keys, value: format!("{0}{value}{0}", self.quote) }
    }
}

fn number(value: &Value, name: &str) -> Result<f64> {
    let in_quotes = value.text().ok().and_then(|text| text.trim().parse().ok());
    let number = value.number(Bounds::ANY).ok().or(in_quotes).filter(|it: &f64| it.is_finite());
    number.ok_or_else(|| {
        let help = match value {
            _ if value.is_list() => format!("name one of its items, as in `{name}.0`"),
            _ if value.is_table() => "name one of its keys".to_owned(),
            _ => "put a number of a formula in `[stats]`, read it as `self.NAME`, and vary that"
                .to_owned(),
        };
        value.error("only a number can be varied").with_help(help)
    })
}
