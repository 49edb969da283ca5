//! One line of notation, taken apart.

use std::ops::Range;

use super::caption::Caption;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::expr::{Expr, FoldRange};
use crate::syntax::RuleMatch;

/// A line of a puzzle's text.
#[derive(Clone, Copy)]
pub struct SourceLine<'a> {
    pub text: &'a str,
    /// Where it starts in the text that errors point into.
    pub start: usize,
    /// What proofs and answers quote in its place, such as the English that it was made from.
    pub caption: Option<&'a Caption>,
}

/// The rules of `puzzle.pest` that are known by name.
#[derive(Clone, Copy, PartialEq)]
pub enum LinePart {
    People,
    Role,
    Unknown,
    Given,
    Assume,
    Ask,
    Remark,
    Each,
    Subscript,
    Speaker,
    Speakers,
    Condition,
    Range,
    Everyone,
    Name,
    Integer,
}

/// A line that declares or says something.
pub struct NotationLine<'a> {
    pub source: SourceLine<'a>,
    /// In postfix order, so the last is the whole line.
    pub parts: Vec<RuleMatch<LinePart>>,
}

impl LinePart {
    pub const RULES: [(&str, Self); 16] = [
        ("people", Self::People),
        ("role", Self::Role),
        ("unknown", Self::Unknown),
        ("given", Self::Given),
        ("assume", Self::Assume),
        ("ask", Self::Ask),
        ("remark", Self::Remark),
        ("each", Self::Each),
        ("subscript", Self::Subscript),
        ("speaker", Self::Speaker),
        ("speakers", Self::Speakers),
        ("condition", Self::Condition),
        ("range", Self::Range),
        ("everyone", Self::Everyone),
        ("name", Self::Name),
        ("integer", Self::Integer),
    ];

    pub fn of_rule(rule: &str) -> Option<Self> {
        Self::RULES.iter().find(|(name, _)| *name == rule).map(|&(_, part)| part)
    }
}

impl<'a> SourceLine<'a> {
    pub fn all_of(text: &'a str) -> impl Iterator<Item = Self> {
        text.split('\n').scan(0, |start, text| {
            let line = Self { text, start: *start, caption: None };
            *start += text.len() + 1;
            Some(line)
        })
    }

    /// Moves an error from this line to the whole text. A fault here is one of the input.
    pub fn place(&self, error: Diagnostic) -> Diagnostic {
        let error =
            if error.status == Status::Usage { error.blaming(Status::Input) } else { error };
        let span = error.span.clone().unwrap_or(0..self.text.len());
        error.spanning(self.start + span.start..self.start + span.end)
    }
}

impl<'a> NotationLine<'a> {
    pub fn kind(&self) -> LinePart {
        self.parts[self.parts.len() - 1].kind
    }

    /// The line without its comment.
    pub fn span(&self) -> Range<usize> {
        self.trimmed(self.parts[self.parts.len() - 1].span())
    }

    pub fn text(&self, span: Range<usize>) -> &'a str {
        &self.source.text[span]
    }

    /// What proofs quote.
    pub fn caption(&self) -> &'a str {
        self.source.caption.map_or_else(|| self.text(self.span()), |caption| &caption.text)
    }

    pub fn all(&self, kind: LinePart) -> impl Iterator<Item = Range<usize>> {
        self.parts
            .iter()
            .filter(move |part| part.kind == kind)
            .map(|part| self.trimmed(part.span()))
    }

    /// The first part of a kind, which only an edited grammar could leave out.
    pub fn part(&self, kind: LinePart) -> Result<Range<usize>> {
        self.all(kind).next().ok_or_else(|| {
            let (rule, _) =
                LinePart::RULES.iter().find(|(_, part)| *part == kind).expect("each has a rule");
            Diagnostic::usage(format!("the grammar gives this line no `{rule}`"))
        })
    }

    /// The expression in a part, with spans that count from the start of the line.
    pub fn expression(&self, kind: LinePart) -> Result<Expr> {
        Expr::parse_long(&self.padded(self.part(kind)?))
    }

    pub fn speakers(&self) -> Result<FoldRange> {
        FoldRange::parse(&self.padded(self.part(LinePart::Speakers)?))
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::input(message).spanning(span)
    }

    fn padded(&self, span: Range<usize>) -> String {
        " ".repeat(span.start) + self.text(span)
    }

    fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        span.start..span.start + self.text(span).trim_end().len()
    }
}
