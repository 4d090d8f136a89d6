//! The formula language: text is parsed, folded and flattened once, when a cast is loaded.
//!
//! The language knows nothing of agents. A [`Scope`] turns names into numbered inputs, and a
//! [`Source`] gives their values while a formula runs.

mod code;
mod curve;
mod extent;
mod function;
mod lexer;
mod line;
mod operator;
mod parser;
mod stand_in;
#[cfg(test)]
mod tests;

use std::ops::Range;

use foeman_base::Name;
use foeman_text::{Bounds, Error, Value, describe, read_with};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use crate::limits;

pub use code::Stack;
pub use curve::Curve;
pub use extent::Extent;
pub use function::{Callee, FUNCTIONS};
pub use line::{Comparison, Line};
pub use stand_in::{StandIn, compile_stand_in};

/// What the names in a formula mean.
pub trait Scope {
    /// A numbered input.
    type Input: Copy;

    fn input(&mut self, name: &str) -> Result<Self::Input, Complaint>;
    /// A function that is not built in: a curve by points, or one of the game's.
    fn function(&self, name: &str) -> Option<Callee>;
    /// The names that [`Scope::function`] knows, for suggestions.
    fn function_names(&self) -> Vec<&str>;
}

/// Where a running formula gets its values.
pub trait Source<I> {
    fn read(&self, input: I) -> f64;
    /// Calls the game's function of this number.
    fn call(&self, function: u16, arguments: &[f64]) -> f64;
}

/// What is wrong, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Complaint {
    pub message: String,
    pub help: String,
}

impl Complaint {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    fn at(self, span: Range<usize>) -> FormulaError {
        FormulaError { complaint: self, span }
    }
}

/// A complaint about a byte range of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaError {
    pub complaint: Complaint,
    pub span: Range<usize>,
}

/// A formula and its text. If read from a file, it must be [linked](Formula::link) before use.
#[derive(Clone, Debug)]
pub struct Formula<I> {
    line: Option<(Option<I>, Line)>,
    text: Name,
    code: code::Code<I>,
    inputs: Vec<(Name, I)>,
    /// The source location, for errors. Kept until the formula is linked.
    written: Option<Box<Value>>,
}

impl<I: Copy> Formula<I> {
    pub fn compile(text: &str, scope: &mut impl Scope<Input = I>) -> Result<Self, FormulaError> {
        if text.len() > limits::FORMULA_LENGTH {
            let (length, limit) = (text.len(), limits::FORMULA_LENGTH);
            let message = format!("this formula is {length} bytes long; the limit is {limit}");
            return Err(Complaint::new(message, "split it into several factors").at(0..text.len()));
        }
        let (tree, inputs) = parser::parse(text, scope)?;
        let code = code::Code::flatten(&tree).map_err(|complaint| complaint.at(0..text.len()))?;
        let line = Line::of(&code.instructions);
        Ok(Self { line, text: text.into(), code, inputs, written: None })
    }

    /// Compiles the text that was read, now that the names in it are known.
    pub fn link(&mut self, scope: &mut impl Scope<Input = I>) -> Result<(), Error> {
        *self = Self::compile(&self.text, scope).map_err(|FormulaError { complaint, span }| {
            let error = Error::new(complaint.message).with_help(complaint.help);
            self.written
                .iter()
                .fold(error, |error, value| error.at(&value.span_within(span.clone())))
        })?;
        Ok(())
    }

    pub fn text(&self) -> &Name {
        &self.text
    }

    /// Bounds on the formula's value, given bounds on each input.
    pub fn extent(&self, input: impl Fn(I) -> Extent) -> Extent {
        self.code.extent(input)
    }

    /// If the formula is linear: its input (none for a constant), and the line.
    pub fn line(&self) -> Option<(Option<I>, Line)> {
        self.line
    }

    /// Its value, if it reads no input.
    #[inline]
    pub fn constant(&self) -> Option<f64> {
        self.line.filter(|it| it.0.is_none()).map(|(_, line)| line.at(0.0))
    }

    /// If it compares one input with a constant: that input, and the comparison.
    pub fn threshold(&self) -> Option<(I, Comparison)> {
        Comparison::of(&self.code.instructions)
    }

    pub fn operations(&self) -> usize {
        self.code.operations()
    }

    /// Each input that the formula names, once.
    pub fn inputs(&self) -> &[(Name, I)] {
        &self.inputs
    }

    #[inline(always)]
    pub fn evaluate(&self, source: &impl Source<I>, stack: &mut Stack) -> f64 {
        debug_assert!(!self.code.instructions.is_empty(), "`{}` was not linked", self.text);
        match &self.line {
            Some((input, line)) => line.at(input.map_or(0.0, |input| source.read(input))),
            None => self.code.run(source, stack),
        }
    }
}

/// An unlinked formula.
impl<I> From<&str> for Formula<I> {
    fn from(text: &str) -> Self {
        let code = code::Code { instructions: Vec::new(), callees: Vec::new() };
        Self { line: None, text: text.into(), code, inputs: Vec::new(), written: None }
    }
}

/// A formula in quotes, or a bare number.
impl<'de, I> Deserialize<'de> for Formula<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_with(input, |value| {
            let unlinked = match value.is_number() {
                true => Self::from(&*value.number(Bounds::ANY)?.to_string()),
                false => Self::from(value.text()?),
            };
            Ok(Self { written: Some(Box::new(value.clone())), ..unlinked })
        })
    }
}

impl<I> Serialize for Formula<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(out)
    }
}

describe!(for [I] Formula<I>, |_| {
    json!({ "anyOf": [{ "type": "string" }, { "type": "number" }], "title": "a formula" })
});

/// Clamps a value between 0 and 1. NaN counts as 0.
#[inline]
pub fn as_factor(value: f64) -> f64 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < 1.0 { value } else { 1.0 }
}
