//! A printed expression, and the rule for when it needs brackets.

/// How tightly an expression binds, from the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub enum Precedence {
    /// `a if b else c`. Where this is enough, anything may stand.
    Conditional,
    /// Any other operation. Emitted code ranks them all alike, so that it relies on no language's
    /// own order of operators.
    Operation,
    Sum,
    Product,
    /// A name, a number or a call.
    Atom,
}

#[derive(Clone, Debug)]
pub struct Fragment {
    /// Without brackets round the whole.
    pub text: String,
    pub precedence: Precedence,
}

impl Fragment {
    pub fn new(text: impl Into<String>, precedence: Precedence) -> Self {
        Self { text: text.into(), precedence }
    }

    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(text, Precedence::Atom)
    }

    /// A negative integer binds as an operation, because of its sign.
    pub fn integer(value: i128) -> Self {
        let precedence = if value < 0 { Precedence::Operation } else { Precedence::Atom };
        Self::new(value.to_string(), precedence)
    }

    /// The text, in brackets if it binds less tightly than its place needs.
    pub fn within(&self, needed: Precedence) -> String {
        if self.precedence < needed { format!("({})", self.text) } else { self.text.clone() }
    }
}
