//! Choosing the layers that block.

mod names;
mod pattern;

use foeman_text::{Error, Result, quote, suggest};

pub(crate) use names::{
    Hint, class_blocks, denies_blocking, says_navmesh, says_passable, suggests_blocking,
};

use crate::{Layer, Options};

/// More names than this are not read in a message.
const MOST_LISTED: usize = 20;

/// How much of a layer is taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Choice {
    pub(crate) whole: bool,
    /// What followed the colon in each `Layer:part` that named it.
    pub(crate) parts: Vec<String>,
}

impl Choice {
    pub(crate) fn whole(whole: bool) -> Self {
        Self { whole, parts: Vec::new() }
    }

    pub(crate) fn takes_any(&self) -> bool {
        self.whole || !self.parts.is_empty()
    }
}

/// What `solid` names, or else what `guess` finds among the layers that `ignore` leaves.
///
/// `guess` is told which layers it may take. The chosen layers are marked as solid.
pub(crate) fn choose(
    layers: &mut [Layer],
    options: &Options,
    guess: impl FnOnce(&[Layer], &[bool]) -> Result<Vec<Choice>>,
) -> Result<Vec<Choice>> {
    let allowed = allowed(layers, options)?;
    let mut choices = match &options.solid {
        Some(names) => named(layers, options.solid_key, names)?,
        None => guess(layers, &allowed)?,
    };
    for ((layer, choice), allowed) in layers.iter_mut().zip(&mut choices).zip(allowed) {
        if !allowed {
            *choice = Choice::default();
        }
        layer.solid = choice.takes_any();
    }
    Ok(choices)
}

/// For each layer, whether `ignore` leaves it.
pub(crate) fn allowed(layers: &[Layer], options: &Options) -> Result<Vec<bool>> {
    let mut allowed = vec![true; layers.len()];
    for name in &options.ignore {
        let found = find(layers, name).ok_or_else(|| unknown(layers, "ignore", name))?;
        found.into_iter().for_each(|index| allowed[index] = false);
    }
    Ok(allowed)
}

/// What `ground` names.
pub(crate) fn ground(layers: &[Layer], options: &Options) -> Result<Vec<Choice>> {
    named(layers, "ground", &options.ground)
}

/// Keeps a guess off the layers that are ground. Where some are, nothing else need block.
pub(crate) fn guess_beside(
    ground: &[Choice],
    allowed: &[bool],
    guess: impl FnOnce(&[bool]) -> Result<Vec<Choice>>,
) -> Result<Vec<Choice>> {
    let others =
        allowed.iter().zip(ground).map(|(&allowed, ground)| allowed && !ground.takes_any());
    match guess(&others.collect::<Vec<_>>()) {
        Err(_) if ground.iter().any(Choice::takes_any) => Ok(vec![Choice::default(); ground.len()]),
        guessed => guessed,
    }
}

fn named(layers: &[Layer], option: &str, names: &[String]) -> Result<Vec<Choice>> {
    let mut choices = vec![Choice::default(); layers.len()];
    for name in names {
        if let Some(found) = find(layers, name) {
            found.into_iter().for_each(|index| choices[index].whole = true);
            continue;
        }
        let (layer, part) = name.rsplit_once(':').ok_or_else(|| unknown(layers, option, name))?;
        let found = find(layers, layer).ok_or_else(|| unknown(layers, option, layer))?;
        found.into_iter().for_each(|index| choices[index].parts.push(part.trim().to_owned()));
    }
    Ok(choices)
}

/// The layers that a name stands for. Another case will do when nothing matches exactly.
fn find(layers: &[Layer], name: &str) -> Option<Vec<usize>> {
    [str::to_owned, str::to_lowercase].into_iter().find_map(|fold| {
        let name = fold(name);
        let matches = |&index: &usize| pattern::names(&name, &fold(&layers[index].name));
        Some((0..layers.len()).filter(matches).collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
    })
}

fn unknown(layers: &[Layer], option: &str, name: &str) -> Error {
    Error::new(format!("`{option}` names {}, which is not in this level", quote(name)))
        .with_help(suggest(name, layers.iter().map(|layer| layer.name.as_str())))
}

/// The allowed layers whose names say most plainly that they block, or `None`.
pub(crate) fn by_name(layers: &[Layer], allowed: &[bool]) -> Option<Vec<Choice>> {
    let hint =
        |(layer, &allowed): (&Layer, &bool)| suggests_blocking(&layer.name).filter(|_| allowed);
    let hints: Vec<Option<Hint>> = layers.iter().zip(allowed).map(hint).collect();
    let best = hints.iter().copied().max().flatten()?;
    Some(hints.iter().map(|&hint| Choice::whole(hint == Some(best))).collect())
}

/// The note that tells of a guess.
pub(crate) fn guessed(layers: &[Layer], choices: &[Choice], reason: &str) -> String {
    let chosen = layers.iter().zip(choices).filter(|(_, choice)| choice.takes_any());
    let chosen = listed(chosen.map(|(layer, _)| quote(&layer.name)));
    format!("took {chosen} as solid, {reason}; set `solid` to choose otherwise")
}

/// The refusal to guess.
pub(crate) fn nothing_obvious(layers: &[Layer]) -> Error {
    let describe = |layer: &Layer| {
        let plural = layer.kind.to_string();
        let noun = if layer.count == 1 { plural.trim_end_matches('s') } else { &plural };
        format!("{} ({} {noun})", quote(&layer.name), layer.count)
    };
    let error = Error::new("no layer is plainly the one that blocks")
        .with_help("name the layers that block in `solid`; an empty list means that none does");
    match layers {
        [] => error.with_note("the level has no layers"),
        _ => error.with_note(format!("the layers are {}", listed(layers.iter().map(describe)))),
    }
}

/// The items between commas, cut short if they are many.
pub(crate) fn listed(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
