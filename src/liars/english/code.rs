//! A piece of notation, which knows when it needs brackets.

use std::fmt::{self, Display};

use crate::expr::Op;

/// How tightly the outermost operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
    Not,
    Atom,
}

#[derive(Clone, PartialEq)]
pub struct Code {
    pub text: String,
    tightness: Tightness,
}

impl Code {
    /// A name, a number or a call.
    pub fn atom(text: impl Display) -> Self {
        Self { text: text.to_string(), tightness: Tightness::Atom }
    }

    /// The truth that it is, if it is just `true` or `false`.
    fn constant(&self) -> Option<bool> {
        self.text.parse().ok()
    }

    /// Itself if it `holds`, and else its negation.
    pub fn is(self, holds: bool) -> Self {
        match self.constant() {
            _ if holds => self,
            Some(truth) => Self::atom(!truth),
            None if self.tightness == Tightness::Not => self.without_not(),
            None => Self {
                text: format!("!{}", self.within(Tightness::Not)),
                tightness: Tightness::Not,
            },
        }
    }

    /// What follows the `!` is an atom, or has its brackets.
    fn without_not(self) -> Self {
        Self::atom(&self.text[1..])
    }

    /// Its text without a leading `!` and that one's brackets, and whether it had none.
    pub fn affirmed(&self) -> (&str, bool) {
        if self.tightness != Tightness::Not {
            return (&self.text, true);
        }
        let inner = &self.text[1..];
        (inner.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(inner), false)
    }

    pub fn join(self, op: Op, right: Self) -> Self {
        if op.is_logical() {
            for (side, other) in [(&self, &right), (&right, &self)] {
                if let Some(truth) = side.constant() {
                    return if op.is_decided_by(truth.into()) { side } else { other }.clone();
                }
            }
        }
        // The least tightness of each side that needs no brackets. Comparisons would chain.
        let (own, left_least, right_least) = match op {
            Op::Or => (Tightness::Or, Tightness::Or, Tightness::And),
            Op::And => (Tightness::And, Tightness::And, Tightness::Comparison),
            Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast => {
                (Tightness::Comparison, Tightness::Sum, Tightness::Sum)
            }
            Op::Add | Op::Subtract => (Tightness::Sum, Tightness::Sum, Tightness::Product),
            Op::Multiply | Op::Divide | Op::Remainder => {
                (Tightness::Product, Tightness::Product, Tightness::Power)
            }
            Op::Power => (Tightness::Power, Tightness::Atom, Tightness::Power),
            Op::Min | Op::Max => return Self::atom(format!("{}({self}, {right})", op.symbol())),
        };
        let text = [&self.within(left_least), op.symbol(), &right.within(right_least)].join(" ");
        Self { text, tightness: own }
    }

    fn within(self, least: Tightness) -> String {
        if self.tightness < least { format!("({})", self.text) } else { self.text }
    }
}

impl Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn has_brackets_only_where_they_are_needed() {
        let [a, b, c] = ["a", "b", "c"].map(Code::atom);
        let either = a.clone().join(Op::Or, b.clone());
        let same = a.clone().join(Op::Equal, b.clone().is(false));
        assert_eq!(either.clone().join(Op::And, same.clone()).text, "(a || b) && a == !b");
        assert_eq!(same.join(Op::Unequal, c.clone()).text, "(a == !b) != c");
        assert_eq!(either.clone().is(false).join(Op::Or, c).text, "!(a || b) || c");
        assert_eq!(Code::atom(false).join(Op::And, a).join(Op::Or, b).text, "b");
    }
}
