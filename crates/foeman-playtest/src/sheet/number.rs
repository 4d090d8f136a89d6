//! Numbers as spreadsheets of any country write them.

/// What a file shows of its decimal mark. `1,234` alone could be either a decimal or a thousand.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    has_decimal_commas: bool,
    has_decimal_points: bool,
}

impl Marks {
    pub(super) fn of(text: &str, separator: u8) -> Self {
        let mut marks = Self { has_decimal_commas: false, has_decimal_points: false };
        // Where commas separate and nothing is quoted, no cell can hold one.
        if !text.contains(if separator == b',' { '"' } else { ',' }) {
            return marks;
        }
        let mut records = super::reader(text, separator);
        let mut cells = csv::StringRecord::new();
        while records.read_record(&mut cells).unwrap_or(false) {
            for mark in cells.iter().filter_map(certain_decimal_mark) {
                marks.has_decimal_commas |= mark == ',';
                marks.has_decimal_points |= mark == '.';
            }
        }
        marks
    }

    /// The finite number in a cell, or else help for the writer.
    pub(super) fn read(self, cell: &str) -> Result<f64, &'static str> {
        if !self.has_decimal_commas
            && let Ok(plain) = cell.parse::<f64>()
        {
            return if plain.is_finite() { Ok(plain) } else { Err("") };
        }
        let only_commas = self.has_decimal_commas && !self.has_decimal_points;
        let only_points = self.has_decimal_points && !self.has_decimal_commas;
        let mark = match certain_decimal_mark(cell) {
            Some(mark) => mark,
            None if only_commas => ',',
            None if only_points || !cell.contains(',') => '.',
            None => return Err("write decimals with a point, and leave thousands unmarked"),
        };
        let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
        let mut groups = whole.split(['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}']);
        let mut plain = groups.next().unwrap_or_default().replace('−', "-");
        for group in groups {
            if group.len() != 3 || plain.is_empty() {
                return Err("");
            }
            plain.push_str(group);
        }
        if !fraction.is_empty() {
            plain.extend([".", fraction]);
        }
        plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("")
    }
}

/// The decimal mark of a number that can be read in only one way.
fn certain_decimal_mark(cell: &str) -> Option<char> {
    let digits = cell.trim_start_matches(['-', '+', '−']);
    let at = digits.rfind(['.', ','])?;
    let (whole, mark, fraction) = (&digits[..at], digits[at..].chars().next()?, &digits[at + 1..]);
    let is_number = !fraction.is_empty()
        && fraction.chars().all(|c| c.is_ascii_digit() || "eE+-".contains(c))
        && !whole.chars().any(|c| c.is_alphabetic() || c == mark);
    let could_be_thousands =
        fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    (is_number && !could_be_thousands).then_some(mark)
}
