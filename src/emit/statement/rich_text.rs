//! Words with mathematics and code among them, which may themselves come to stand in mathematics.

use std::ops::Add;

use super::markup::Markup;
use crate::diagnostic::capitalised;

pub struct RichText(Vec<RichSpan>);

enum RichSpan {
    Words(String),
    /// In LaTeX already.
    Math(String),
    /// As it stands in the input.
    Code(String),
}

pub fn words(text: impl Into<String>) -> RichText {
    RichText(vec![RichSpan::Words(text.into())])
}

pub fn math(text: impl Into<String>) -> RichText {
    RichText(vec![RichSpan::Math(text.into())])
}

pub fn code(text: impl Into<String>) -> RichText {
    RichText(vec![RichSpan::Code(text.into())])
}

impl Add for RichText {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl Add<&str> for RichText {
    type Output = Self;

    fn add(self, text: &str) -> Self {
        self + words(text)
    }
}

impl RichText {
    pub fn in_markdown(&self) -> String {
        let span = |span: &RichSpan| match span {
            RichSpan::Words(text) => Markup::Markdown.escaped(text),
            RichSpan::Math(text) => format!("${text}$"),
            RichSpan::Code(text) => Markup::Markdown.code(text),
        };
        self.0.iter().map(span).collect()
    }

    /// For use within mathematics.
    pub fn in_math(&self) -> String {
        let span = |span: &RichSpan| match span {
            RichSpan::Words(text) => format!("\\text{{{}}}", Markup::Latex.escaped(text)),
            RichSpan::Math(text) => text.clone(),
            RichSpan::Code(text) => Markup::Latex.code(text),
        };
        self.0.iter().map(span).collect()
    }

    /// With a capital, if it starts with words, and a full stop.
    pub fn sentence(mut self) -> Self {
        if let Some(RichSpan::Words(text)) = self.0.first_mut() {
            *text = capitalised(text);
        }
        self + "."
    }
}
