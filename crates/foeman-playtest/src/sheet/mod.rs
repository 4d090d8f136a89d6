//! CSV as people and spreadsheets save it.

mod number;

use csv::StringRecord;
use foeman_text::{Error, MAX_COORDINATE, Result, Source, Span, quote};

use number::Marks;

/// Titles and notes may stand above the header, in this many lines at most.
const HEADER_WITHIN: usize = 50;
const SEPARATORS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

/// A table of named columns. Names match in any case and with any punctuation, columns may come
/// in any order, and other columns are passed over, as are empty rows and `#` comments.
pub(crate) struct Sheet<'a> {
    source: &'a Source,
    /// The text from the header on.
    body: &'a str,
    separator: u8,
    header: Vec<String>,
    marks: Marks,
}

impl<'a> Sheet<'a> {
    /// Finds the line that names all of `columns`.
    pub(crate) fn open(source: &'a Source, columns: &[&str]) -> Result<Self> {
        let mut best = (0, "", Vec::new());
        let mut body = source.text();
        for line in source.text().split_inclusive('\n').take(HEADER_WITHIN) {
            for separator in SEPARATORS {
                let names = reader(line, separator).into_records().flatten().next();
                let header: Vec<_> = names.iter().flatten().map(folded).collect();
                let found = columns.iter().filter(|name| header.contains(&folded(name))).count();
                if found == columns.len() {
                    let marks = Marks::of(body, separator);
                    return Ok(Self { source, body, separator, header, marks });
                } else if found > best.0 {
                    best = (found, line, header);
                }
            }
            body = &body[line.len()..];
        }
        let (found, line, header) = best;
        let error = match columns.iter().find(|name| !header.contains(&folded(name))) {
            Some(name) if found > 0 => {
                source.span_of(line).error(format!("the header has no column `{name}`"))
            }
            _ => source.error(0..0, "the file has no header"),
        };
        Err(error.with_help(format!("start with the line `{}`", columns.join(","))))
    }

    /// The index of a column, if there is one of that name.
    pub(crate) fn column(&self, name: &str) -> Result<Option<usize>> {
        let wanted = folded(name);
        let mut found = (0..self.header.len()).filter(|&index| self.header[index] == wanted);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(self.header_error(format!("the header has `{name}` twice"))),
            (only, None) => Ok(only),
        }
    }

    pub(crate) fn header_error(&self, message: impl Into<String>) -> Error {
        self.source.span_of(self.body).error(message)
    }

    /// Calls `visit` for each row of data, in order.
    pub(crate) fn rows(&self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let mut records = reader(self.body, self.separator);
        let mut row = Row { sheet: self, cells: StringRecord::new() };
        let damaged = |cause| Error::new(format!("{cause}")).in_file(self.source.name());
        while records.read_record(&mut row.cells).map_err(damaged)? {
            if !row.is_data() {
                continue;
            }
            if row.cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
                let (cells, columns) = (row.cells.len(), self.header.len());
                let message = format!("this row has {cells} cells, and the header has {columns}");
                return Err(row.span("").error(message).with_help("write decimals with a point"));
            }
            // An unclosed quote would silently swallow the rows after it.
            if row.cells.iter().any(|cell| cell.contains('\n')) && row.has_open_quote() {
                return Err(row.span("\"").error("this quote is never closed"));
            }
            visit(&row)?;
        }
        Ok(())
    }
}

/// One row of a [`Sheet`].
pub(crate) struct Row<'a> {
    sheet: &'a Sheet<'a>,
    cells: StringRecord,
}

impl Row<'_> {
    /// Files that were joined end to end repeat their header.
    fn is_data(&self) -> bool {
        let mut names = self.cells.iter().zip(&self.sheet.header);
        let is_header = names.all(|(cell, name)| letters(cell).eq(name.chars()));
        let first = self.cells.iter().find(|cell| !cell.is_empty());
        !is_header && first.is_some_and(|cell| !(cell == "#" || cell.starts_with("# ")))
    }

    fn onwards(&self) -> &str {
        let start = self.cells.position().map_or(0, |position| position.byte() as usize);
        self.sheet.body.get(start..).unwrap_or_default().trim_start_matches('\n')
    }

    /// The byte of the file at which it starts.
    pub(crate) fn offset(&self) -> usize {
        self.sheet.source.text().len() - self.onwards().len()
    }

    fn has_open_quote(&self) -> bool {
        let lines = 1 + self.cells.as_slice().matches('\n').count();
        let quotes = self.onwards().lines().take(lines).map(|line| line.matches('"').count());
        quotes.sum::<usize>() % 2 == 1
    }

    /// The place of `text` in the row's first line, or else of that whole line.
    pub(crate) fn span(&self, text: &str) -> Span {
        let line = self.onwards().lines().next().unwrap_or_default();
        let found = line.match_indices(text).next().filter(|_| !text.is_empty());
        self.sheet.source.span_of(found.map_or(line, |(_, part)| part))
    }

    pub(crate) fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// As [`number`](Self::number), within the limit for a position.
    pub(crate) fn coordinate(&self, column: usize, name: &str) -> Result<f64> {
        let number = self.number(column, name)?;
        if number.abs() > MAX_COORDINATE {
            let message = format!("`{name}` is past the limit of {MAX_COORDINATE}");
            return Err(self.span(self.text(column)).error(message));
        }
        Ok(number)
    }

    /// The finite number in a column, which errors call `name`.
    pub(crate) fn number(&self, column: usize, name: &str) -> Result<f64> {
        let text = self.text(column);
        self.sheet.marks.read(text).map_err(|help| {
            let found = if text.is_empty() { "empty".to_owned() } else { quote(text) };
            self.span(text).error(format!("`{name}` must be a number, not {found}")).with_help(help)
        })
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    builder.from_reader(text.as_bytes())
}

/// A name without its case, its punctuation, or a unit in brackets.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let bare = name.chars().take_while(|c| !matches!(c, '(' | '['));
    bare.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn folded(name: &str) -> String {
    letters(name).collect()
}
