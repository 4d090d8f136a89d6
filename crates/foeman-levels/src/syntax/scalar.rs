//! One XML attribute or JSON value.

use std::{borrow::Cow, ops::RangeInclusive};

use foeman_nav::limits::MAX_COORDINATE;
use foeman_text::{Error, Result, Source, Span, quote};

/// A value as text, with the place where it was written.
#[derive(Clone)]
pub(crate) struct Scalar<'a> {
    pub(crate) source: &'a Source,
    /// The slice of the source's text that holds it.
    pub(crate) written: &'a str,
    /// With quotes and escapes removed.
    pub(crate) text: Cow<'a, str>,
}

impl<'a> Scalar<'a> {
    /// A slice of the source that needs no decoding.
    pub(crate) fn plain(source: &'a Source, written: &'a str) -> Self {
        Self { source, written, text: written.into() }
    }

    pub(crate) fn span(&self) -> Span {
        self.source.span_of(self.written)
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        self.span().error(message)
    }

    fn expected(&self, what: &str) -> Error {
        match self.text.trim() {
            "" => self.error(format!("expected {what}, found nothing")),
            text => self.error(format!("expected {what}, found {}", quote(text))),
        }
    }

    pub(crate) fn number(&self) -> Result<f64> {
        match self.text.trim().parse::<f64>() {
            Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
            Ok(_) => Err(self.expected(&format!("a number within ±{MAX_COORDINATE}"))),
            Err(_) => Err(self.expected("a number")),
        }
    }

    /// Some writers give whole numbers a decimal point.
    pub(crate) fn whole(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let text = self.text.trim();
        let decimal = || text.parse::<f64>().ok().filter(|n| n.fract() == 0.0).map(|n| n as i64);
        text.parse().ok().or_else(decimal).filter(|number| range.contains(number)).ok_or_else(
            || self.expected(&format!("a whole number from {} to {}", range.start(), range.end())),
        )
    }

    pub(crate) fn unsigned(&self) -> Result<u32> {
        self.whole(0..=u32::MAX.into()).map(|number| number as u32)
    }

    pub(crate) fn positive(&self) -> Result<u32> {
        self.whole(1..=u32::MAX.into()).map(|number| number as u32)
    }

    /// Which of these words it is, in any case. Guessing at another would misplace the walls.
    pub(crate) fn one_of(&self, words: &[&'static str]) -> Result<&'static str> {
        let found = words.iter().find(|word| word.eq_ignore_ascii_case(self.text.trim()));
        found.copied().ok_or_else(|| self.expected(&format!("one of `{}`", words.join("`, `"))))
    }

    pub(crate) fn is_true(&self) -> bool {
        self.text == "1" || self.text.eq_ignore_ascii_case("true")
    }

    /// Says, of an error in the file that this value names, that the trail began here.
    pub(crate) fn led_to(&self, error: Error) -> Error {
        error.with_note(format!("it is named at {}", self.span()))
    }
}
