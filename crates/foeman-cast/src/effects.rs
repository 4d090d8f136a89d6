//! What a reaction, or the start of a behavior or a step, does besides moving and attacking.

use foeman_base::Name;
use foeman_text::{Named, Result, settings};

use crate::formula::Formula;
use crate::inputs::Input;
use crate::limits;
use crate::resolver::Resolver;

/// Stats or attitudes by name, each with the formula for it.
pub(crate) type Assignments = Named<Formula<Input>, { limits::FACTORS }>;

/// The same, by number and linked.
pub type Changes = Vec<(usize, Formula<Input>)>;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub stats: Changes,
    pub attitudes: Changes,
    pub line: Option<Name>,
    pub signal: Option<Name>,
}

settings! {
    pub(crate) struct EffectKeys {
        /// Its own stats, each with a formula for the new value. All are worked out before any is set.
        set: Assignments,
        /// The same for its `[attitudes]` to the target.
        set_attitude: Assignments,
        /// A line to speak, unless an ally nearby is speaking or has just said the same.
        say: Option<Name>,
        /// A signal for the directors, and for its allies within `senses.allies`.
        signal: Option<Name>,
    }
}

impl EffectKeys {
    pub(crate) fn link(
        self,
        resolver: &mut Resolver<'_>,
        subjects: &[&'static str],
    ) -> Result<Effects> {
        let (stats, attitudes) = (&resolver.symbols.stats, resolver.attitudes.clone());
        Ok(Effects {
            stats: link_changes(self.set, ("stat", stats), resolver, subjects)?,
            attitudes: link_changes(
                self.set_attitude,
                ("attitude", &attitudes),
                resolver,
                subjects,
            )?,
            line: self.say,
            signal: self.signal,
        })
    }
}

/// `what` the names are goes into the error for one that is not among those `known`.
pub(crate) fn link_changes(
    written: Assignments,
    (what, known): (&str, &[Name]),
    resolver: &mut Resolver<'_>,
    subjects: &[&'static str],
) -> Result<Changes> {
    let changes = written.0.into_iter().map(|(name, mut formula)| {
        let number = name.choice(what, known)?;
        resolver.link([&mut formula], subjects).map(|()| (number, formula))
    });
    changes.collect()
}

impl Effects {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.stats.is_empty()
            && self.attitudes.is_empty()
            && self.line.is_none()
            && self.signal.is_none()
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula<Input>> + Clone {
        self.stats.iter().chain(&self.attitudes).map(|(_, formula)| formula)
    }
}
