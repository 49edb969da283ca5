//! The small language of counts, bounds, conditions and meanings: its syntax and its operators.
//! Specs and meanings each give the names their own sense.

mod format_line;
mod op;
mod parse;

use std::ops::Range;

pub use format_line::{Extent, FormatLine, Item, Piece};
pub use op::Op;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `digits` divided by ten to the power of `places`.
    Number {
        digits: i128,
        places: u32,
    },
    String(String),
    /// A name with its indices, if any.
    Name(String, Vec<Expr>),
    Call(String, Vec<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::usage(message).spanning(self.span.clone())
    }
}
