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
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::{Name, limits};

pub(crate) use code::Stack;
pub(crate) use curve::Curve;
pub(crate) use extent::Extent;
pub(crate) use function::{Callee, FUNCTIONS};
pub(crate) use line::{Line, Threshold};

/// What the names in a formula mean.
pub(crate) trait Scope {
    /// A numbered input.
    type Input: Copy;

    fn input(&mut self, name: &str) -> Result<Self::Input, Complaint>;
    /// A function that is not built in: a curve by points, or one of the game's.
    fn function(&self, name: &str) -> Option<Callee>;
    /// The names that [`Scope::function`] knows, for suggestions.
    fn function_names(&self) -> Vec<&str>;
}

/// Where a running formula gets its values.
pub(crate) trait Source<I> {
    fn read(&self, input: I) -> f64;
    /// Calls the game's function of this number.
    fn call(&self, function: u16, arguments: &[f64]) -> f64;
}

/// What is wrong, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Complaint {
    pub(crate) message: String,
    pub(crate) help: String,
}

impl Complaint {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    fn at(self, span: Range<usize>) -> FormulaError {
        FormulaError { complaint: self, span }
    }
}

/// A complaint about these bytes of a formula.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FormulaError {
    pub(crate) complaint: Complaint,
    pub(crate) span: Range<usize>,
}

/// A compiled formula and the text that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Formula<I> {
    line: Option<(Option<I>, Line)>,
    text: Name,
    code: code::Code<I>,
    inputs: Vec<(Name, I)>,
}

impl<I: Copy> Formula<I> {
    pub(crate) fn compile(
        text: &str,
        scope: &mut impl Scope<Input = I>,
    ) -> Result<Self, FormulaError> {
        if text.len() > limits::FORMULA_LENGTH {
            let (length, limit) = (text.len(), limits::FORMULA_LENGTH);
            let message = format!("this formula is {length} bytes long; the limit is {limit}");
            return Err(Complaint::new(message, "split it into several factors").at(0..text.len()));
        }
        let (tree, inputs) = parser::parse(text, scope)?;
        let code = code::Code::flatten(&tree).map_err(|complaint| complaint.at(0..text.len()))?;
        Ok(Self { line: Line::of(&code.instructions), text: text.into(), code, inputs })
    }

    pub(crate) fn text(&self) -> &Name {
        &self.text
    }

    /// What it can come to, given what each input can be.
    pub(crate) fn extent(&self, input: impl Fn(I) -> Extent) -> Extent {
        self.code.extent(input)
    }

    /// If it is a straight line: its input, which a constant lacks, and the line.
    pub(crate) fn line(&self) -> Option<(Option<I>, Line)> {
        self.line
    }

    /// If it compares one input with a constant: that input, and the comparison.
    pub(crate) fn threshold(&self) -> Option<(I, Threshold)> {
        Threshold::of(&self.code.instructions)
    }

    pub(crate) fn operations(&self) -> usize {
        self.code.operations()
    }

    /// Each input that it names, once.
    pub(crate) fn inputs(&self) -> &[(Name, I)] {
        &self.inputs
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, source: &impl Source<I>, stack: &mut Stack) -> f64 {
        match &self.line {
            Some((input, line)) => line.at(input.map_or(0.0, |input| source.read(input))),
            None => self.code.run(source, stack),
        }
    }
}
