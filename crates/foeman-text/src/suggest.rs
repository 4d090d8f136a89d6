//! Finding the name that a person meant.

/// Longer words are no slips of the hand, and comparing them takes quadratic time.
const LONGEST_WORD: usize = 64;
/// More choices than this are not read.
const MOST_LISTED: usize = 24;

/// The known name most like `word`, if any is near enough to be what was meant.
pub fn nearest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    if word.chars().nth(LONGEST_WORD).is_some() {
        return None;
    }
    let word = folded(word);
    let distances = known.into_iter().filter_map(|name| {
        let candidate = folded(name.as_ref());
        let edits = strsim::osa_distance(&word, &candidate);
        let (short, long) =
            if word.len() < candidate.len() { (&word, &candidate) } else { (&candidate, &word) };
        let is_slip = edits <= (long.len() / 3).max(1) && edits < long.len();
        let is_part = short.len() >= 4 && long.contains(short.as_str());
        (is_slip || is_part).then_some((edits, name))
    });
    distances.min_by_key(|(edits, _)| *edits).map(|(_, name)| name)
}

/// Help for an unknown `word`: the nearest known name, or else the list. Empty if none is known.
pub fn suggest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    if let Some(name) = nearest(word, &known) {
        return format!("did you mean {}?", quote(name.as_ref()));
    }
    let listed: Vec<_> = known.iter().take(MOST_LISTED).map(|name| quote(name.as_ref())).collect();
    match known.len() {
        0 => String::new(),
        1 => format!("expected {}", listed[0]),
        2..=MOST_LISTED => format!("expected one of {}", listed.join(", ")),
        all => format!("expected one of {} and {} more", listed.join(", "), all - MOST_LISTED),
    }
}

/// A person's text in backticks, cut short and made safe to print.
pub fn quote(text: &str) -> String {
    let mut characters = text.chars().map(printable);
    let kept: String = characters.by_ref().take(LONGEST_WORD).collect();
    format!("`{kept}{}`", if characters.next().is_some() { "…" } else { "" })
}

/// Control characters would drive the terminal, and tabs would shift the marks under a line.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\t' | '\n' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

fn folded(word: &str) -> String {
    let letters = word.chars().filter(|c| !matches!(c, '_' | '-' | ' '));
    letters.take(2 * LONGEST_WORD).flat_map(char::to_lowercase).collect()
}
