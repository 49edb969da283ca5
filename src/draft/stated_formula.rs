//! The formulas of a statement, and how a spec writes them.

use crate::expr::Op;
use crate::plan::spell_decimal;

/// How tightly these bind.
const PRODUCT: u8 = 4;
const ATOM: u8 = 6;

/// Arithmetic and claims over names: first those of a statement, and then the fields that they
/// stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum StatedFormula<N> {
    Number(i128),
    /// A decimal number: its digits, and how many of them come after the point.
    Decimal(i128, u32),
    /// A character or a word of the input.
    Text(String),
    Name(N),
    /// An absolute value, or a length.
    Bars(Box<Self>),
    Binary(Op, Box<Self>, Box<Self>),
    /// A function of `constraints.toml`, or of a spec.
    Call(String, Vec<Self>),
}

impl<N> StatedFormula<N> {
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, left.into(), right.into())
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(name.into(), arguments.into_iter().collect())
    }

    pub fn as_call(&self) -> Option<(&str, &[Self])> {
        if let Self::Call(name, arguments) = self { Some((name, arguments)) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The formulas directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Decimal(..) | Self::Text(_) | Self::Name(_) => vec![],
            Self::Bars(inner) => vec![inner],
            Self::Binary(_, left, right) => vec![left, right],
            Self::Call(_, arguments) => arguments.iter().collect(),
        }
    }

    /// The same operation on other parts. `change` also gives what a name becomes.
    pub fn mapped<M>(
        &self,
        name: impl FnOnce(&N) -> Option<StatedFormula<M>>,
        mut change: impl FnMut(&Self) -> Option<StatedFormula<M>>,
    ) -> Option<StatedFormula<M>> {
        Some(match self {
            Self::Number(number) => StatedFormula::Number(*number),
            Self::Decimal(digits, places) => StatedFormula::Decimal(*digits, *places),
            Self::Text(text) => StatedFormula::Text(text.clone()),
            Self::Name(own) => name(own)?,
            Self::Bars(inner) => StatedFormula::Bars(change(inner)?.into()),
            Self::Binary(op, left, right) => {
                StatedFormula::binary(*op, change(left)?, change(right)?)
            }
            Self::Call(name, arguments) => StatedFormula::Call(
                name.clone(),
                arguments.iter().map(change).collect::<Option<_>>()?,
            ),
        })
    }

    /// The claims that must all hold for it to hold.
    pub fn conjuncts(&self) -> Vec<&Self> {
        let is_and =
            matches!(self, Self::Binary(Op::And, ..)) || matches!(self.as_call(), Some(("and", _)));
        if is_and {
            self.parts().into_iter().flat_map(Self::conjuncts).collect()
        } else {
            vec![self]
        }
    }

    /// It without the number that is added last, and that number.
    pub fn without_offset(&self) -> (&Self, i128) {
        match self {
            Self::Binary(Op::Add, left, right) if let Self::Number(more) = **right => (left, more),
            Self::Binary(Op::Subtract, left, right) if let Self::Number(less) = **right => {
                (left, -less)
            }
            Self::Number(_)
            | Self::Decimal(..)
            | Self::Text(_)
            | Self::Name(_)
            | Self::Bars(_)
            | Self::Binary(..)
            | Self::Call(..) => (self, 0),
        }
    }

    pub fn plus(self, more: i128) -> Self {
        match self {
            _ if more == 0 => self,
            Self::Number(number) => Self::Number(number.saturating_add(more)),
            Self::Binary(op @ (Op::Add | Op::Subtract), left, right)
                if let Self::Number(number) = *right =>
            {
                left.plus(if op == Op::Add { number } else { -number }.saturating_add(more))
            }
            Self::Decimal(..)
            | Self::Text(_)
            | Self::Name(_)
            | Self::Bars(_)
            | Self::Binary(..)
            | Self::Call(..) => {
                let op = if more > 0 { Op::Add } else { Op::Subtract };
                Self::binary(op, self, Self::Number(more.saturating_abs()))
            }
        }
    }

    pub fn negated(self) -> Self {
        if let Self::Number(number) = self {
            return Self::Number(number.saturating_neg());
        }
        if let Self::Decimal(digits, places) = self {
            return Self::Decimal(-digits, places);
        }
        Self::binary(Op::Subtract, Self::Number(0), self)
    }

    pub fn within_bars(&self) -> Option<&Self> {
        if let Self::Bars(inner) = self { Some(inner) } else { None }
    }

    pub fn names(&self) -> Vec<&N> {
        self.name().into_iter().chain(self.parts().into_iter().flat_map(Self::names)).collect()
    }

    pub fn name(&self) -> Option<&N> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// The formula with each name replaced by its meaning, or `None` if a name has none.
    pub fn resolved<M>(
        &self,
        meaning: &impl Fn(&N) -> Option<StatedFormula<M>>,
    ) -> Option<StatedFormula<M>> {
        self.mapped(meaning, |part| part.resolved(meaning))
    }

    pub fn value(&self, of_name: &impl Fn(&N) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Decimal(..) | Self::Text(_) | Self::Call(..) => None,
            Self::Name(name) => of_name(name),
            Self::Bars(inner) => inner.value(of_name)?.checked_abs(),
            Self::Binary(op, left, right) => op.apply(left.value(of_name)?, right.value(of_name)?),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// The formula in a spec's notation, with no more brackets than it needs.
    pub fn text(&self, of_name: &impl Fn(&N) -> String) -> String {
        let side = |side: &Self, least: u8| {
            let text = side.text(of_name);
            if side.binding() < least { format!("({text})") } else { text }
        };
        match self {
            Self::Number(number) => tidy_number(*number),
            Self::Decimal(digits, places) => spell_decimal(*digits, *places),
            Self::Text(text) => format!("'{text}'"),
            Self::Name(name) => of_name(name),
            Self::Bars(inner) => format!("abs({})", side(inner, 0)),
            Self::Call(name, inner) if name == "not" => format!("!{}", side(&inner[0], ATOM)),
            Self::Call(name, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| side(it, 0)).collect();
                format!("{name}({})", arguments.join(", "))
            }
            Self::Binary(op, left, right) => match (op, &**left, self.binding()) {
                (Op::Min | Op::Max, ..) => {
                    format!("{}({}, {})", op.symbol(), side(left, 0), side(right, 0))
                }
                (Op::Subtract, Self::Number(0), _) => format!("-{}", side(right, PRODUCT)),
                (Op::Power, ..) => format!("{}^{}", side(left, ATOM), side(right, ATOM)),
                (.., own) => {
                    format!("{} {} {}", side(left, own), op.symbol(), side(right, own + 1))
                }
            },
        }
    }

    fn binding(&self) -> u8 {
        match self {
            Self::Binary(Op::Or, ..) => 0,
            Self::Binary(Op::And, ..) => 1,
            Self::Binary(op, ..) if op.is_comparison() => 2,
            Self::Binary(Op::Add | Op::Subtract, ..) | Self::Number(..0) => 3,
            Self::Binary(Op::Multiply | Op::Divide | Op::Remainder, ..) => PRODUCT,
            Self::Binary(Op::Power, ..) => 5,
            Self::Number(_)
            | Self::Decimal(..)
            | Self::Text(_)
            | Self::Name(_)
            | Self::Bars(_)
            | Self::Binary(..)
            | Self::Call(..) => ATOM,
        }
    }
}

/// Writes a large round number as a statement would: `2e5` for 200000.
pub fn tidy_number(number: i128) -> String {
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    match digits.len() - head.len() {
        zeros @ 5.. if head.trim_start_matches('-').len() == 1 => format!("{head}e{zeros}"),
        _ => digits,
    }
}
