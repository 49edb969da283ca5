//! Headings and lists in Markdown, and users' text in it and in LaTeX.

use minijinja::args;

use crate::diagnostic::visible;
use crate::template_file::{TemplateFile, block};

static MARKDOWN: TemplateFile = TemplateFile::new(include_str!("markdown.jinja"));

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Markdown,
    Latex,
}

/// An item of a list, with the items under it.
#[derive(PartialEq)]
pub struct Bullet {
    /// In Markdown already.
    pub text: String,
    pub inner: Vec<Bullet>,
}

impl From<String> for Bullet {
    fn from(text: String) -> Self {
        Self { text, inner: vec![] }
    }
}

pub fn heading(title: &str) -> String {
    MARKDOWN.call_verbatim("heading", args!(title))
}

pub fn list(bullets: &[Bullet]) -> String {
    block(
        bullets
            .iter()
            .map(|Bullet { text, inner }| MARKDOWN.call("item", args!(text, list(inner)))),
    )
}

impl Markup {
    /// A user's text as it stands in the input, in a fixed-width font.
    pub fn code(self, text: &str) -> String {
        if self == Self::Latex {
            return format!("\\texttt{{{}}}", self.escaped(text).replace(' ', "\\ "));
        }
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest + 1);
        let padding = if longest > 0 { " " } else { "" };
        format!("{fence}{padding}{}{padding}{fence}", visible(text))
    }

    /// A user's text on one line, as text.
    pub fn escaped(self, text: &str) -> String {
        let mut escaped = String::new();
        let text = visible(text);
        let mut characters = text.chars().peekable();
        while let Some(c) = characters.next() {
            match (self, c) {
                (
                    Self::Markdown,
                    '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '$' | '#' | '|' | '&' | '~',
                )
                | (Self::Latex, '{' | '}' | '$' | '&' | '#' | '_' | '%') => {
                    escaped.extend(['\\', c])
                }
                (Self::Latex, '\\') => escaped += "\\textbackslash{}",
                (Self::Latex, '^') => escaped += "\\textasciicircum{}",
                (Self::Latex, '~') => escaped += "\\textasciitilde{}",
                (Self::Latex, '<') => escaped += "\\textless{}",
                (Self::Latex, '>') => escaped += "\\textgreater{}",
                (Self::Latex, '-') if characters.peek() == Some(&'-') => escaped += "-{}",
                (Self::Markdown | Self::Latex, _) => escaped.push(c),
            }
        }
        escaped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_is_never_markup() {
        assert_eq!(Markup::Markdown.escaped("*a* <b>\n"), r"\*a\* \<b\>\\n");
        assert_eq!(Markup::Latex.escaped(r"\a{5%}--"), r"\textbackslash{}a\{5\%\}-{}-");
        assert_eq!(Markup::Markdown.code("a``b"), "``` a``b ```");
    }
}
