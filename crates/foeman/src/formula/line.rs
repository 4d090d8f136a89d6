//! Most factors are a straight line of one input, such as `1 - target.distance / 20`. Those are
//! worked out with no instructions at all, to the same bits.

use super::Source;
use super::code::Instruction::{self, Input, Number, WithLeft, WithRight};
use super::operator::Operator::{Add, Divide, Multiply, Subtract};

/// `input / divisor * scale + offset`, or without an input just the offset.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<I> {
    input: Option<I>,
    divisor: f64,
    scale: f64,
    offset: f64,
}

impl<I: Copy> Line<I> {
    /// None unless the code is of just this form.
    pub(super) fn of(code: &[Instruction<I>]) -> Option<Self> {
        // Adding -0 changes nothing, whereas adding 0 would change a -0.
        let plain = Self { input: None, divisor: 1.0, scale: 1.0, offset: -0.0 };
        let (mut line, mut rest) = match *code {
            [Number(offset)] => return Some(Self { offset, ..plain }),
            [Input(input), ref rest @ ..] => (Self { input: Some(input), ..plain }, rest),
            _ => return None,
        };
        if let [WithRight(Divide, by), ref after @ ..] = *rest {
            (line.divisor, rest) = (by, after);
        }
        if let [WithRight(Multiply, by) | WithLeft(Multiply, by), ref after @ ..] = *rest {
            (line.scale, rest) = (by, after);
        }
        match *rest {
            [] => Some(line),
            [WithRight(Add, offset) | WithLeft(Add, offset)] => Some(Self { offset, ..line }),
            [WithRight(Subtract, less)] => Some(Self { offset: -less, ..line }),
            [WithLeft(Subtract, offset)] => Some(Self { offset, scale: -line.scale, ..line }),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, source: &impl Source<I>) -> f64 {
        match self.input {
            Some(input) => source.read(input) / self.divisor * self.scale + self.offset,
            None => self.offset,
        }
    }
}
