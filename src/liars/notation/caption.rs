//! The words in which proofs and answers speak of a line and its parts.

use crate::expr::{Expr, ExprKind};
use crate::liars::term::{Quotation, bracketed_part};

/// The words that a line was translated from.
pub struct Caption {
    pub text: String,
    /// The words for some parts of the line, each after that part's text.
    pub glosses: Vec<(String, Quotation)>,
}

impl Caption {
    pub fn plain(text: String) -> Self {
        Self { text, glosses: vec![] }
    }

    pub(super) fn gloss(&self, line: &str, part: &Expr) -> Option<Quotation> {
        let is_as_long = |code: &String| code.len() >= part.span.len();
        let mut glosses = self.glosses.iter().filter(|(code, _)| is_as_long(code)).peekable();
        glosses.peek()?;
        let text = bracketed_part(line, part.span.clone());
        glosses.rfind(|(code, _)| *code == text).map(|(_, quotation)| quotation.clone())
    }
}

/// A part of a line that was typed in notation. `each` has a variable, and the name it stands for.
pub fn as_typed(line: &str, part: &Expr, each: Option<(&str, &str)>) -> Option<Quotation> {
    let is_atom = |side: &Expr| matches!(side.kind, ExprKind::Name(..) | ExprKind::Number { .. });
    let is_fallback = match &part.kind {
        ExprKind::Binary(op, left, right) if op.is_comparison() => is_atom(left) && is_atom(right),
        ExprKind::Fold(_) => false,
        ExprKind::Call(_, inner) | ExprKind::Name(_, inner) => inner.first().is_none_or(is_atom),
        ExprKind::Binary(..) | ExprKind::Not(_) | ExprKind::Number { .. } | ExprKind::String(_) => {
            return None;
        }
    };
    if part.span.len() > Quotation::MAX_BYTES {
        return None;
    }
    let mut text = bracketed_part(line, part.span.clone());
    if let Some((variable, name)) = each {
        if text.contains(&format!("({variable} in ")) {
            return None;
        }
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let renamed = |piece: &str| match piece.trim_end_matches(|it| !is_in_word(it)) {
            word if word == variable => piece.replacen(variable, name, 1),
            _ => piece.into(),
        };
        text = text.split_inclusive(|it| !is_in_word(it)).map(renamed).collect();
    }
    Some(Quotation { text: format!("`{text}`"), holds: true, is_fallback, reason: None })
}
