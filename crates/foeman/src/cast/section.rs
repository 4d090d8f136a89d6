//! Reads one table, taking each default from the words of its key's declaration, so that the
//! reference cannot state one default while the code applies another.

use foeman_text::{Bounds, Entry, Error, Fields, Key, Kind, Result, Table, Value};

use crate::Name;
use crate::limits::{self, MAGNITUDE};
use crate::random::Between;

pub(crate) const POSITIVE: Kind = Kind::Number(Bounds::POSITIVE.up_to(MAGNITUDE));
pub(crate) const NOT_NEGATIVE: Kind = Kind::Number(Bounds::between(0.0, MAGNITUDE));
pub(crate) const ANY_NUMBER: Kind = Kind::Number(Bounds::ANY);
pub(crate) const SHARE: Kind = Kind::Number(Bounds::SHARE);
pub(crate) const TIMES: Kind = Kind::Interval(Bounds::between(0.0, MAGNITUDE));
pub(crate) const NAMES: Kind = Kind::List(&Kind::Text);

/// The keys of `a`, then those of `b`. `N` is their number.
pub(crate) const fn joined<T: Copy, const N: usize>(a: &[T], b: &[T]) -> [T; N] {
    assert!(a.len() + b.len() == N);
    let mut all = [a[0]; N];
    let mut i = 0;
    while i < N {
        all[i] = if i < a.len() { a[i] } else { b[i - a.len()] };
        i += 1;
    }
    all
}

/// A table that may have been left out altogether.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    fields: Option<Fields<'a>>,
    /// The table itself, or else the nearest one around it.
    place: &'a Table,
    keys: [&'static [Key]; 2],
    meter: f64,
}

impl<'a> Section<'a> {
    pub(crate) fn open(table: &'a Table, keys: &'static [Key], meter: f64) -> Result<Self> {
        Self::open_with(table, [keys, &[]], &[], meter)
    }

    /// `also` names further keys that the game declared.
    pub(crate) fn open_with(
        table: &'a Table,
        keys: [&'static [Key]; 2],
        also: &[&str],
        meter: f64,
    ) -> Result<Self> {
        let fields = table.fields_with(keys[0], keys[1], also)?;
        Ok(Self { fields: Some(fields), place: table, keys, meter })
    }

    /// The game's units in a metre.
    pub(crate) fn meter(&self) -> f64 {
        self.meter
    }

    pub(crate) fn is_given(&self) -> bool {
        self.fields.is_some()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'a Value> {
        self.fields?.get(name)
    }

    pub(crate) fn table(&self) -> &'a Table {
        self.place
    }

    pub(crate) fn require(&self, name: &str) -> Result<&'a Value> {
        match self.fields {
            Some(fields) => fields.require(name),
            None => Err(self.place.error(format!("`{name}` is missing"))),
        }
    }

    pub(crate) fn error(&self, name: &str, message: impl Into<String>) -> Error {
        match self.get(name) {
            Some(value) => value.error(message),
            None => self.place.error(message),
        }
    }

    fn key(&self, name: &str) -> Result<&'static Key> {
        self.keys.into_iter().flatten().find(|key| key.name == name).ok_or_else(|| misread(name))
    }

    /// The numbers in a default such as `0.4 m` or `[0.25, 1] s`, in the game's units.
    fn default_numbers(&self, name: &str) -> Result<[f64; 2]> {
        let words = self.key(name)?.default;
        let (numbers, unit) =
            words.split_at(words.find(char::is_alphabetic).unwrap_or(words.len()));
        let scale = if unit.starts_with('m') { self.meter } else { 1.0 };
        let numbers = numbers.trim_matches(['[', ']', ' ', '°']);
        let (low, high) = numbers.split_once(", ").unwrap_or((numbers, numbers));
        let parse = |text: &str| text.parse::<f64>().map_err(|_| misread(name));
        Ok([parse(low)? * scale, parse(high)? * scale])
    }

    fn default_word(&self, name: &str) -> Result<&'static str> {
        Ok(self.key(name)?.default.trim_matches('`'))
    }

    fn given<T>(&self, read: impl FnOnce(Fields<'a>) -> Result<Option<T>>) -> Result<Option<T>> {
        self.fields.map_or(Ok(None), read)
    }

    pub(crate) fn maybe_number(&self, name: &str) -> Result<Option<f64>> {
        self.given(|fields| fields.number(name))
    }

    pub(crate) fn number(&self, name: &str) -> Result<f64> {
        self.maybe_number(name)?.map_or_else(|| Ok(self.default_numbers(name)?[0]), Ok)
    }

    pub(crate) fn maybe_whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>> {
        self.given(|fields| fields.whole(name))
    }

    pub(crate) fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        match self.maybe_whole(name)? {
            Some(whole) => Ok(whole),
            None => T::try_from(self.default_numbers(name)?[0] as i64).map_err(|_| misread(name)),
        }
    }

    pub(crate) fn maybe_between(&self, name: &str) -> Result<Option<Between>> {
        Ok(self.given(|fields| fields.interval(name))?.map(|[low, high]| Between::new(low, high)))
    }

    pub(crate) fn between(&self, name: &str) -> Result<Between> {
        match self.maybe_between(name)? {
            Some(between) => Ok(between),
            None => self.default_numbers(name).map(|[low, high]| Between::new(low, high)),
        }
    }

    pub(crate) fn maybe_flag(&self, name: &str) -> Result<Option<bool>> {
        self.given(|fields| fields.flag(name))
    }

    pub(crate) fn flag(&self, name: &str) -> Result<bool> {
        match self.maybe_flag(name)? {
            Some(flag) => Ok(flag),
            None => self.default_word(name)?.parse().map_err(|_| misread(name)),
        }
    }

    pub(crate) fn choice(&self, name: &str) -> Result<&'static str> {
        self.given(|fields| fields.choice(name))?.map_or_else(|| self.default_word(name), Ok)
    }

    pub(crate) fn maybe_name(&self, name: &str) -> Result<Option<Name>> {
        Ok(self.given(|fields| fields.text(name))?.map(Name::from))
    }

    pub(crate) fn name(&self, name: &str) -> Result<Name> {
        self.maybe_name(name)?.map_or_else(|| Ok(self.default_word(name)?.into()), Ok)
    }

    pub(crate) fn list(&self, name: &str) -> Result<&'a [Value]> {
        let items = self.fields.map_or(Ok(&[][..]), |fields| fields.list(name))?;
        self.at_most(name, items, limits::POINTS)
    }

    pub(crate) fn names(&self, name: &str) -> Result<Vec<Name>> {
        self.list(name)?.iter().map(|value| value.text().map(Name::from)).collect()
    }

    pub(crate) fn named(&self, name: &str) -> Result<&'a [Entry]> {
        self.named_up_to(name, limits::ENTRIES)
    }

    pub(super) fn named_up_to(&self, name: &str, limit: usize) -> Result<&'a [Entry]> {
        let entries = self.fields.map_or(Ok(&[][..]), |fields| fields.named(name))?;
        self.at_most(name, entries, limit)
    }

    pub(crate) fn at_most<T>(&self, name: &str, items: &'a [T], limit: usize) -> Result<&'a [T]> {
        if items.len() > limit {
            let message = format!("`{name}` has {} entries; the limit is {limit}", items.len());
            return Err(self.error(name, message));
        }
        Ok(items)
    }

    pub(crate) fn section(&self, name: &str) -> Result<Self> {
        let Kind::Table(keys) = self.key(name)?.kind else { return Err(misread(name)) };
        match self.get(name) {
            Some(value) => self.inner(value, keys),
            None => Ok(self.defaults(keys)),
        }
    }

    /// A table of these keys that was left out.
    pub(crate) fn defaults(&self, keys: &'static [Key]) -> Self {
        self.defaults_with([keys, &[]])
    }

    pub(crate) fn defaults_with(&self, keys: [&'static [Key]; 2]) -> Self {
        Self { fields: None, keys, ..*self }
    }

    /// Opens a table found within this one.
    pub(crate) fn inner(&self, value: &'a Value, keys: &'static [Key]) -> Result<Self> {
        Self::open(value.table()?, keys, self.meter)
    }
}

fn misread(name: &str) -> Error {
    Error::new(format!("a fault in foeman: `{name}` is not read as it is declared"))
}
