//! Changes single values in personality files, and keeps every other byte.
//!
//! A value that a personality inherits, or leaves at its default, is added to that personality's own
//! file, so that its parent and its siblings stay as they are.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use foeman::{Cast, CastOptions, limits::FILE_SIZE};
use foeman_text::{Entry, Error, Result, Source, Table, Value, quote, read_bytes, suggest};
use tempfile::NamedTempFile;

/// One value to set.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The stem of the file.
    pub personality: String,
    /// The keys that lead to the value. In an array, a key is an index from 0.
    pub keys: Vec<String>,
    /// The new value as TOML, such as `21.5`, `"0.3 * self.rage"` or `[0.2, 1]`.
    pub value: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} = {}", self.personality, self.keys.join("."), self.value)
    }
}

/// The cast as it would be with these changes. No file is touched.
pub fn changed_cast(cast: &Cast, changes: &[Change]) -> Result<Cast> {
    let texts = cast.sources().map(|(name, text)| (name.to_owned(), text.to_owned()));
    let mut texts: Vec<_> = texts.collect();
    for change in changes {
        let Some(own) = texts.iter().position(|(name, _)| *name == change.personality) else {
            return Err(unknown_personality(change, cast));
        };
        texts[own].1 = changed_text(&texts[own].1, change, cast)?;
    }
    Cast::from_texts(texts, &options_of(cast))
}

/// Makes the changes in the files of `folder`, from which `cast` was read, and gives those that
/// differ now. The files are read afresh, so edits since then are kept. If the result would not be a
/// valid cast, nothing is written. Each file is replaced atomically, and a symbolic link is followed.
pub fn rewrite(folder: &Path, cast: &Cast, changes: &[Change]) -> Result<Vec<PathBuf>> {
    let cast = Cast::load(folder, &options_of(cast))?;
    changed_cast(&cast, changes)?;
    let mut drafts = Vec::new();
    for (name, _) in cast.sources() {
        let mut own = changes.iter().filter(|it| it.personality == name).peekable();
        let Some(path) = own.peek().and_then(|_| file_of(folder, name)) else { continue };
        let old = read_bytes(&path, FILE_SIZE)?;
        let encoding = Encoding::of(&old);
        let text =
            own.try_fold(encoding.decode(&old), |text, it| changed_text(&text, it, &cast))?;
        let new = encoding.encode(&text);
        if new != old {
            drafts.push((draft(&path, &new).map_err(|cause| unwritable(&path, &cause))?, path));
        }
    }
    let persist = |((draft, target), path): ((NamedTempFile, PathBuf), PathBuf)| {
        draft.persist(target).map_err(|failed| unwritable(&path, &failed.error))?;
        Ok(path)
    };
    drafts.into_iter().map(persist).collect()
}

/// The file of a personality, whatever the case of its `.toml`.
pub(crate) fn file_of(folder: &Path, personality: &str) -> Option<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(listed).ok()?.flatten();
    entries.map(|entry| folder.join(entry.file_name())).find(|path| {
        path.file_stem().is_some_and(|stem| stem == personality)
            && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    })
}

fn options_of(cast: &Cast) -> CastOptions {
    let options = CastOptions::default().with_units_per_meter(cast.units_per_meter());
    options.with_vocabulary(cast.vocabulary().clone())
}

fn unknown_personality(change: &Change, cast: &Cast) -> Error {
    let name = &change.personality;
    Error::new(format!("unknown personality {}", quote(name)))
        .with_help(suggest(name, cast.sources().map(|(name, _)| name)))
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write the file: {cause}")).in_file(path.display())
}

/// The bytes in a hidden file with the old one's permissions, and the path that it is to take.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let (target, permissions) = (path.canonicalize()?, fs::metadata(path)?.permissions());
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    draft.write_all(bytes)?;
    // Some file systems have no permissions to set, and the value matters more.
    draft.as_file().set_permissions(permissions).ok();
    draft.as_file().sync_all()?;
    Ok((draft, target))
}

/// A byte order mark stays in the decoded text, and so is written back.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16, fn(u16) -> [u8; 2]),
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16(u16::from_le_bytes, u16::to_le_bytes),
            [0xfe, 0xff, ..] => Self::Utf16(u16::from_be_bytes, u16::to_be_bytes),
            _ => Self::Utf8,
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        let Self::Utf16(unit, _) = self else { return String::from_utf8_lossy(bytes).into() };
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let Self::Utf16(_, pair) = self else { return text.into() };
        text.encode_utf16().flat_map(pair).collect()
    }
}

/// `raw` may have a byte order mark and any line ends. New lines end as its first one does.
fn changed_text(raw: &str, change: &Change, cast: &Cast) -> Result<String> {
    let alone = Table::parse(&Source::new("value", format!("value = {}", change.value)));
    if change.keys.is_empty() || !alone.is_ok_and(|it| it.entries().len() == 1) {
        return Err(Error::new(format!("{} is not a key and a value", quote(&change.to_string()))));
    }
    let source = Source::new(format!("{}.toml", change.personality), raw);
    let (range, text) = splice(&Table::parse(&source)?, change, cast)?;
    let line_end = match raw.find(['\r', '\n']).map(|at| &raw[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) => &rest[..1],
        None => "\n",
    };
    let [start, end] = [range.start, range.end].map(|offset| raw_offset(raw, offset));
    Ok([&raw[..start], &text.replace('\n', line_end), &raw[end..]].concat())
}

/// Where a byte of a [`Source`], which has no mark and only `\n`, lies in the text that it was made from.
fn raw_offset(raw: &str, offset: usize) -> usize {
    let start = raw.len() - raw.trim_start_matches('\u{feff}').len();
    (0..offset).fold(start, |at, _| at + 1 + usize::from(raw.as_bytes()[at..].starts_with(b"\r\n")))
}

/// A range of a file's text, and what takes its place.
type Splice = (Range<usize>, String);

fn splice(root: &Table, change: &Change, cast: &Cast) -> Result<Splice> {
    let (keys, own) = spelt_as_in(root, &change.keys);
    if let Some(value) = own.last().filter(|_| own.len() == keys.len()) {
        return match value.is_table() || is_under_headers(value) {
            true => Err(value.error(format!("{} is not a single value", quote(&keys.join("."))))),
            false => Ok((value.span().range(), change.value.clone())),
        };
    }
    if let Some(value) = own.last().filter(|value| !value.is_table()) {
        return Err(no_such_part(value, &keys[own.len()]));
    }
    // An array replaces the parent's as a whole, so an inherited one is copied with the change in it.
    let merged = cast.as_written().find(|(kind, _)| *kind.name() == *change.personality);
    let inherited = merged.as_ref().map(|(_, table)| spelt_as_in(table, &change.keys).1);
    let mut inherited = inherited.unwrap_or_default().into_iter().enumerate().skip(own.len());
    let (keys, value) = match inherited.find(|(_, value)| !value.is_table()) {
        Some((depth, value)) => {
            (&keys[..=depth], inline_with(value, &keys[depth + 1..], &change.value)?)
        }
        None => (&keys[..], change.value.clone()),
    };
    Ok(insertion(root, &own, keys, &value))
}

/// The keys with `behaviors` spelt as the file does, and the values that they pass through there.
pub(crate) fn spelt_as_in<'a>(root: &'a Table, keys: &[String]) -> (Vec<String>, Vec<&'a Value>) {
    let spellings = match keys[0].as_str() {
        "behaviors" | "behaviours" => vec!["behaviours", "behaviors"],
        other => vec![other],
    };
    let trails = spellings.into_iter().map(|first| {
        let mut rest = keys[1..].iter();
        let trail = std::iter::successors(root.get(first), |value| part_of(value, rest.next()?));
        ([&[first.to_owned()], &keys[1..]].concat(), Vec::from_iter(trail))
    });
    trails.max_by_key(|(_, trail)| trail.len()).unwrap_or_default()
}

fn part_of<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    match value.is_list() {
        true => value.one_or_many().get(key.parse::<usize>().ok()?),
        false => value.table().ok()?.get(key),
    }
}

fn no_such_part(value: &Value, key: &str) -> Error {
    let help = match value.list() {
        Ok(items) => format!("it is an array of {}, counted from 0", items.len()),
        Err(_) => "it is a single value".to_owned(),
    };
    value.error(format!("this has no part {}", quote(key))).with_help(help)
}

/// Whether it is an array of `[[tables]]`.
fn is_under_headers(value: &Value) -> bool {
    let first = value.list().ok().and_then(<[Value]>::first);
    first.is_some_and(|it| it.is_table() && it.span().text().starts_with('['))
}

fn inline(value: &Value) -> String {
    if value.is_list() {
        format!("[{}]", Vec::from_iter(value.one_or_many().iter().map(inline)).join(", "))
    } else if let Ok(table) = value.table() {
        braced(table.entries().iter().map(|it| (it.name(), inline(it.value()))))
    } else {
        value.span().text().to_owned()
    }
}

/// `value` on one line, with `new` in place of the part that `keys` lead to.
fn inline_with(value: &Value, keys: &[String], new: &str) -> Result<String> {
    let Some((key, rest)) = keys.split_first() else { return Ok(new.to_owned()) };
    let part = part_of(value, key);
    let write = |it: &Value| match part.is_some_and(|part| std::ptr::eq(part, it)) {
        true => inline_with(it, rest, new),
        false => Ok(inline(it)),
    };
    if let Ok(table) = value.table() {
        let pairs = table.entries().iter().map(|it| Ok((it.name(), write(it.value())?)));
        let nest = |inner, key: &String| braced([(key.as_str(), inner)].into_iter());
        let added = part.is_none().then(|| (key.as_str(), rest.iter().rfold(new.into(), nest)));
        return Ok(braced(pairs.collect::<Result<Vec<_>>>()?.into_iter().chain(added)));
    }
    part.ok_or_else(|| no_such_part(value, key))?;
    let items = value.one_or_many().iter().map(write).collect::<Result<Vec<_>>>()?;
    Ok(format!("[{}]", items.join(", ")))
}

fn braced<'a>(pairs: impl Iterator<Item = (&'a str, String)>) -> String {
    let pairs = pairs.map(|(key, value)| format!("{} = {value}", dotted(&[key])));
    format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

fn dotted(keys: &[impl AsRef<str>]) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let written = keys.iter().map(AsRef::as_ref).map(|key| match key {
        _ if !key.is_empty() && key.chars().all(is_bare) => key.to_owned(),
        _ => serde_json::Value::from(key).to_string(),
    });
    written.collect::<Vec<_>>().join(".")
}

/// Adds a key below the last of the tables in `trail`, which are those of its first keys.
fn insertion(root: &Table, trail: &[&Value], keys: &[String], value: &str) -> Splice {
    let text = root.span().source().text();
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end);

    // The nearest table with braces or a header of its own. Any below it are only implied by keys.
    let is_opened = |it: &&Value| it.is_table() && it.span().text().starts_with(['{', '[']);
    let depth = trail.iter().rposition(is_opened).map_or(0, |at| at + 1);
    let section = trail[..depth].last().and_then(|it| it.table().ok()).unwrap_or(root);
    let (pair, span) = (format!("{} = {value}", dotted(&keys[depth..])), section.span());
    let last = last_pair(section);
    if span.text().starts_with('{') {
        let at = last.map_or(span.range().start + 1, |it| it.value().span().range().end);
        return (at..at, if last.is_some() { format!(", {pair}") } else { format!(" {pair} ") });
    }

    let is_in_header =
        |it: &&Value| text[line_start(it.span().range().start)..].trim_start().starts_with('[');
    let implied = &trail[depth..];
    let is_new_table = depth == 0 && implied.is_empty() && keys.len() > 1;
    if is_new_table || implied.first().is_some_and(is_in_header) {
        // A header names no index: it means the last table of each array on its way.
        let is_index = |at: usize| at > 0 && trail.get(at - 1).is_some_and(|it| it.is_list());
        let (tables, own) = keys.split_at(keys.len() - 1);
        let header = tables.iter().enumerate().filter(|(at, _)| !is_index(*at)).map(|it| it.1);
        let table = format!("[{}]\n{} = {value}", dotted(&Vec::from_iter(header)), dotted(own));
        return match (0..keys.len()).any(is_index) {
            true => {
                let at = line_end(last.map_or(span, |it| it.value().span()).range().end);
                (at..at, format!("\n\n{table}"))
            }
            false if text.is_empty() => (0..0, format!("{table}\n")),
            false => {
                let gap = 2usize.saturating_sub(text.len() - text.trim_end_matches('\n').len());
                (text.len()..text.len(), format!("{}{table}\n", "\n".repeat(gap)))
            }
        };
    }
    let Some(last) = last else {
        if depth > 0 {
            let at = line_end(span.range().end);
            return (at..at, format!("\n{pair}"));
        }
        // Before the first table, but after a `#:schema` line or a comment on the whole file.
        let comments =
            text.split_inclusive('\n').take_while(|it| it.starts_with('#') && it.ends_with('\n'));
        let at = comments.map(str::len).sum();
        return (at..at, format!("{pair}\n"));
    };
    let line = &text[line_start(last.span().range().start)..];
    let (indent, at) =
        (line.len() - line.trim_start().len(), line_end(last.value().span().range().end));
    (at..at, format!("\n{}{pair}", &line[..indent]))
}

/// The last `key = value` that is written in a table's own section or braces, with dotted keys or not.
fn last_pair(table: &Table) -> Option<&Entry> {
    let pairs = table.entries().iter().filter_map(|entry| match entry.value().table() {
        Ok(inner) if inner.span().text().starts_with('[') => None,
        Ok(inner) if !inner.span().text().starts_with('{') => last_pair(inner),
        _ => (!is_under_headers(entry.value())).then_some(entry),
    });
    pairs.max_by_key(|entry| entry.span().range().start)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARENT: &str = "think.every = [0.2, 1]\n[weapons.axe]\ndamage = 4\n\
        [[on]]\nevent = 'hurt'\nset = { health = 1 }\n";

    fn change(path: &str, value: &str) -> Change {
        let keys = path.split('.').map(str::to_owned).collect();
        Change { personality: "orc".into(), keys, value: value.into() }
    }

    fn cast(orc: &str) -> Cast {
        Cast::from_texts([("base", PARENT), ("orc", orc)], &CastOptions::default()).unwrap()
    }

    #[test]
    fn a_value_is_replaced_or_added_in_the_manner_of_its_table() {
        let cases = [
            ("[stats]\n  health  =  3 # hp\n", "stats.health", "[stats]\n  health  =  7 # hp\n"),
            (
                "[stats]\n  a = 3 # x\n\n[body]",
                "stats.b",
                "[stats]\n  a = 3 # x\n  b = 7\n\n[body]",
            ),
            ("[stats] # none", "stats.b", "[stats] # none\nb = 7"),
            ("stats = { a = 3 }", "stats.b c", "stats = { a = 3, \"b c\" = 7 }"),
            ("stats = {}", "stats.b", "stats = { b = 7 }"),
            ("stats.a = 3\n[body]\n", "stats.b", "stats.a = 3\nstats.b = 7\n[body]\n"),
            ("", "stats.b", "[stats]\nb = 7\n"),
            ("# Orc\n[body]", "cost", "# Orc\ncost = 7\n[body]"),
            ("[weapons.a]\n", "weapons.b.range", "[weapons.a]\n\n[weapons.b]\nrange = 7\n"),
            ("[weapons.a]", "weapons.a.projectile.speed", "[weapons.a]\nprojectile.speed = 7"),
            (
                "[behaviours.a]\nscore = [1, 2]",
                "behaviors.a.score.1",
                "[behaviours.a]\nscore = [1, 7]",
            ),
            (
                "extends = 'base'",
                "weapons.axe.damage",
                "extends = 'base'\n\n[weapons.axe]\ndamage = 7\n",
            ),
            (
                "extends = 'base'",
                "think.every.1",
                "extends = 'base'\n\n[think]\nevery = [0.2, 7]\n",
            ),
            (
                "extends = 'base'",
                "on.0.set.health",
                "extends = 'base'\non = [{ event = 'hurt', set = { health = 7 } }]",
            ),
            (
                "[[on]]\nevent = 'hit'\n[[on]]\nevent = 'hurt'",
                "on.0.set.health",
                "[[on]]\nevent = 'hit'\nset.health = 7\n[[on]]\nevent = 'hurt'",
            ),
        ];
        for (old, path, new) in cases {
            let cast = cast(if old.contains("extends") { old } else { "" });
            assert_eq!(changed_text(old, &change(path, "7"), &cast).unwrap(), new);
            Table::parse(&Source::new("new", new)).unwrap();
        }
    }

    #[test]
    fn a_file_keeps_its_encoding_its_mark_and_its_line_ends() {
        let utf16 = [Encoding::of(&[0xff, 0xfe]), Encoding::of(&[0xfe, 0xff])];
        for encoding in utf16.into_iter().chain([Encoding::Utf8]) {
            for end in ["\n", "\r\n", "\r"] {
                let bytes = |text: &str| encoding.encode(&text.replace('\n', end));
                let folder = tempfile::tempdir().unwrap();
                let file = folder.path().join("orc.TOML");
                fs::write(&file, bytes("\u{feff}# Größe\n[stats]\nhealth = 3 # é\n")).unwrap();
                let changes = [change("stats.health", "40"), change("stats.armor", "2")];
                assert_eq!(rewrite(folder.path(), &cast(""), &changes).unwrap(), [file.as_path()]);
                let new = "\u{feff}# Größe\n[stats]\nhealth = 40 # é\narmor = 2\n";
                assert_eq!(fs::read(&file).unwrap(), bytes(new));
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }

    #[test]
    fn a_bad_change_writes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("orc.toml"), PARENT).unwrap();
        let bad = [
            (change("weapons.axe.damgae", "1"), "did you mean `damage`?"),
            (change("weapons.axe.damage", "-1"), "must be a number"),
            (change("weapons.axe.damage", "1\nrange = 2"), "is not a key and a value"),
            (change("weapons.axe", "1"), "is not a single value"),
            (change("think.every.2", "1"), "an array of 2"),
            (Change { personality: "../orc".into(), ..change("cost", "1") }, "unknown personality"),
        ];
        for (bad, words) in bad {
            let said = rewrite(folder.path(), &cast(""), &[change("cost", "2"), bad]).unwrap_err();
            assert!(said.to_string().contains(words), "{said}");
            assert_eq!(fs::read_to_string(folder.path().join("orc.toml")).unwrap(), PARENT);
        }
    }
}
