//! Reading a table by its declared keys.

use crate::{Entry, Error, Key, Kind, Point, Result, Table, Value, quote, suggest};

/// A table that holds only declared keys. Bounds and choices come from the declarations.
///
/// Each getter gives `None` for a key that was left out. Asking for a key that is not declared,
/// or as another kind, is a fault of the reader: an error, whether or not the file has the key.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    table: &'a Table,
    keys: [&'a [Key]; 2],
}

impl<'a> Fields<'a> {
    pub(crate) fn open(table: &'a Table, keys: [&'a [Key]; 2], also: &[&str]) -> Result<Self> {
        let fields = Self { table, keys };
        for (index, entry) in table.entries().iter().enumerate() {
            match fields.declared().find(|key| key.is_spelt(entry.name())) {
                Some(key) if table.entries()[..index].iter().any(|e| key.is_spelt(e.name())) => {
                    let message = format!("`{}` is given twice, in two spellings", key.name);
                    return Err(entry.span().error(message).with_help("keep one"));
                }
                None if !also.contains(&entry.name()) => return Err(fields.unknown(entry, also)),
                _ => {}
            }
        }
        Ok(fields)
    }

    fn declared(&self) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.keys.into_iter().flatten()
    }

    fn unknown(&self, entry: &Entry, also: &[&str]) -> Error {
        let name = entry.name();
        let holds_it = |key: &&Key| match key.kind {
            Kind::Table(inner) => inner.iter().any(|key| key.is_spelt(name)),
            _ => false,
        };
        let help = match self.declared().find(holds_it) {
            Some(home) => format!("it belongs under `{}`", home.name),
            None => suggest(name, self.declared().map(|key| key.name).chain(also.iter().copied())),
        };
        entry.span().error(format!("unknown key {}", quote(name))).with_help(help)
    }

    /// The table itself, for errors about it as a whole.
    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// The value as written, under any of the key's spellings.
    pub fn get(&self, name: &str) -> Option<&'a Value> {
        let key = self.declared().find(|key| key.name == name);
        debug_assert!(key.is_some(), "`{name}` is read but not declared");
        let key = key?;
        self.table.entries().iter().find(|entry| key.is_spelt(entry.name())).map(Entry::value)
    }

    /// The value of a key that has no default.
    pub fn require(&self, name: &str) -> Result<&'a Value> {
        self.get(name).ok_or_else(|| {
            let about = self.declared().find(|key| key.name == name).map_or("", |key| key.about);
            self.table.error(format!("`{name}` is missing")).with_help(about)
        })
    }

    /// An error that points at a key's value, or at the table if the key was left out.
    pub fn error(&self, name: &str, message: impl Into<String>) -> Error {
        match self.get(name) {
            Some(value) => value.error(message),
            None => self.table.error(message),
        }
    }

    fn kind(&self, name: &str) -> Option<Kind> {
        self.declared().find(|key| key.name == name).map(|key| key.kind)
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Reads a [`Kind::Flag`].
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let Some(Kind::Flag) = self.kind(name) else { return misread(name) };
        self.read(name, Value::flag)
    }

    /// Reads a [`Kind::Number`].
    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        let Some(Kind::Number(bounds)) = self.kind(name) else { return misread(name) };
        self.read(name, |value| value.number(bounds))
    }

    /// Reads a [`Kind::Whole`] as any integer type that holds its bounds.
    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>> {
        let Some(Kind::Whole(low, high)) = self.kind(name) else { return misread(name) };
        self.read(name, |value| T::try_from(value.whole(low, high)?).or_else(|_| misread(name)))
    }

    /// Reads a [`Kind::Text`].
    pub fn text(&self, name: &str) -> Result<Option<&'a str>> {
        let Some(Kind::Text) = self.kind(name) else { return misread(name) };
        self.read(name, Value::text)
    }

    /// Reads a [`Kind::Choice`], giving the declared name.
    pub fn choice(&self, name: &str) -> Result<Option<&'static str>> {
        let Some(Kind::Choice(names)) = self.kind(name) else { return misread(name) };
        self.read(name, |value| Ok(names[value.choice(name, names)?]))
    }

    /// Reads a [`Kind::Point`].
    pub fn point(&self, name: &str) -> Result<Option<Point>> {
        let Some(Kind::Point) = self.kind(name) else { return misread(name) };
        self.read(name, Value::point)
    }

    /// Reads a [`Kind::Interval`] as `[low, high]`.
    pub fn interval(&self, name: &str) -> Result<Option<[f64; 2]>> {
        let Some(Kind::Interval(bounds)) = self.kind(name) else { return misread(name) };
        self.read(name, |value| value.interval(bounds))
    }

    /// The items of a [`Kind::List`]; none if it was left out. One string stands for a list of
    /// one.
    pub fn list(&self, name: &str) -> Result<&'a [Value]> {
        let Some(Kind::List(_)) = self.kind(name) else { return misread(name) };
        let items = |one: &'a Value| if one.is_text() { Ok(one.one_or_many()) } else { one.list() };
        Ok(self.read(name, items)?.unwrap_or_default())
    }

    /// The entries of a [`Kind::Named`]; none if it was left out.
    pub fn named(&self, name: &str) -> Result<&'a [Entry]> {
        let Some(Kind::Named(_)) = self.kind(name) else { return misread(name) };
        Ok(self.read(name, Value::table)?.map_or(&[], Table::entries))
    }

    /// Opens a [`Kind::Table`].
    pub fn section(&self, name: &str) -> Result<Option<Fields<'a>>> {
        let Some(Kind::Table(keys)) = self.kind(name) else { return misread(name) };
        self.read(name, |value| value.table()?.fields(keys))
    }

    /// Opens each table of a [`Kind::List`] of [`Kind::Table`].
    pub fn sections(&self, name: &str) -> Result<Vec<Fields<'a>>> {
        let Some(Kind::List(&Kind::Table(keys))) = self.kind(name) else { return misread(name) };
        self.list(name)?.iter().map(|value| value.table()?.fields(keys)).collect()
    }
}

fn misread<T>(name: &str) -> Result<T> {
    Err(Error::new(format!("a fault in foeman: `{name}` is not read as it is declared")))
}
