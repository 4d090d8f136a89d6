//! Numbers, places and names as people read them.

use foeman::DVec3;

/// Characters for the labels of a table.
const LABEL_WIDTH: usize = 11;

/// "1 agent", "2 agents".
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// With no more decimals than its size calls for, and no zeros at the end.
pub(crate) fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].into_iter().filter(|&size| number.abs() < size).count();
    let text = format!("{number:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// As a scenario writes it.
pub(crate) fn place(at: DVec3) -> String {
    match at.to_array().map(figure) {
        [x, y, z] if y == "0" => format!("[{x}, {z}]"),
        [x, y, z] => format!("[{x}, {y}, {z}]"),
    }
}

/// Without the control characters that would drive a terminal or break XML.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// Labels on the left, and words of one line or several on the right.
pub(crate) fn table(rows: &[(&str, String)]) -> String {
    let indent = format!("\n{:LABEL_WIDTH$}", "");
    let row = |(label, words): &(&str, String)| {
        format!("{label:LABEL_WIDTH$}{}", words.replace('\n', &indent))
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// Rows of cells, with each column as wide as its widest.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(nth, cell)| format!("{cell:0$}  ", width(nth)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_keeps_the_digits_that_matter() {
        let figures = [1200.4, 100.0, 12.34, 1.2, 0.0123, -0.0001].map(figure);
        assert_eq!(figures, ["1200", "100", "12.3", "1.2", "0.012", "0"]);
    }
}
