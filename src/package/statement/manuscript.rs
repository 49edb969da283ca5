//! The setter's Markdown, without its comments and with each formula between dollars.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;

use super::equation::DISPLAYS;
use crate::diagnostic::{Result, Site, Source};

/// What opens a comment or a formula. An escaped character is matched so that it opens nothing.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?m)<!--|\$\$|^ *\\\[|\\begin\{{{DISPLAYS}\}}|\\.");
    Regex::new(&pattern).expect("the pattern is valid")
});

pub struct Manuscript<'a> {
    source: &'a Source,
    pub text: String,
    /// For each byte of the text and for its end, the place in the source.
    origins: Vec<usize>,
}

impl<'a> Manuscript<'a> {
    /// For Markdown that kokodakh wrote, which needs no editing.
    pub fn verbatim(source: &'a Source) -> Self {
        Self { source, text: source.text.clone(), origins: (0..=source.text.len()).collect() }
    }

    pub fn edited(source: &'a Source) -> Result<Self> {
        let mut manuscript = Self::verbatim(source);
        manuscript.edit_each(Self::remove_comment)?;
        manuscript.edit_each(Self::enclose_formula)?;
        Ok(manuscript)
    }

    pub fn site(&self, span: Range<usize>) -> Site {
        let origin = |at: usize| self.origins[at.min(self.text.len())];
        self.source.site(origin(span.start)..origin(span.end))
    }

    /// Calls `edit` for each opening outside code. It says where to go on.
    fn edit_each(&mut self, edit: fn(&mut Self, Range<usize>) -> Result<usize>) -> Result<()> {
        let mut at = 0;
        let mut code = self.code();
        while let Some(opening) = OPENING.find_at(&self.text, at).map(|found| found.range()) {
            let origin = self.origins[opening.start];
            if code.iter().any(|code| code.contains(&origin)) {
                at = opening.end;
                continue;
            }
            at = edit(self, opening)?;
            // A backtick in a comment may have seemed to open code.
            if self.source.text[origin..self.origins[at].max(origin)].contains(['`', '~']) {
                code = self.code();
            }
        }
        Ok(())
    }

    /// The spans of the source that are marked as code. An indent alone protects no comment.
    fn code(&self) -> Vec<Range<usize>> {
        let events = Parser::new(&self.text).into_offset_iter();
        let code = events.filter(|(event, _)| {
            matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
        });
        code.map(|(_, span)| self.origins[span.start]..self.origins[span.end - 1]).collect()
    }

    fn remove_comment(&mut self, opening: Range<usize>) -> Result<usize> {
        if &self.text[opening.clone()] != "<!--" {
            return Ok(opening.end);
        }
        let Some(length) = self.text[opening.start..].find("-->") else {
            let span = self.origins[opening.start]..self.origins[opening.end];
            return Err(self.source.error(span, "this comment is never closed by `-->`"));
        };
        let mut span = opening.start..opening.start + length + "-->".len();
        let line = self.line_around(span.clone());
        // An empty line in the comment's place would end a paragraph or a table.
        if self.text[line.clone()].trim().len() == span.len() {
            span = line;
        }
        self.replace(span.clone(), "");
        Ok(span.start)
    }

    /// Puts a formula on one line, since Markdown takes a line that starts with `-` for a list.
    fn enclose_formula(&mut self, opening: Range<usize>) -> Result<usize> {
        let mark = self.text[opening.clone()].trim_start();
        let start = opening.end - mark.len();
        let line_start = self.line_around(opening.clone()).start;
        let before = &self.text[line_start..start];
        let (closing, dollars) = match mark {
            "$$" => ("$$".into(), "$$"),
            r"\(" => (r"\)".into(), "$"),
            r"\[" if before.trim().is_empty() => (r"\]".into(), "$$"),
            _ if mark.starts_with(r"\begin") && !before.trim_end().ends_with('$') => {
                (mark.replace("begin", "end"), "$$")
            }
            _ => return Ok(opening.end),
        };
        let Some(length) = self.text[opening.end..].find(&closing) else { return Ok(opening.end) };
        let end = opening.end + length + closing.len();
        let after = &self.text[end..self.line_around(start..end).end];
        // Two inline formulas may touch, and `\[` may be an escaped bracket.
        let is_joint = mark == "$$" && before.replace(r"\$", "").matches('$').count() % 2 == 1;
        if is_joint || mark == r"\[" && !after.trim().is_empty() {
            return Ok(opening.end);
        }
        let body = if mark.starts_with(r"\begin") {
            start..end
        } else {
            opening.end..opening.end + length
        };
        let quote_marks: &[char] =
            if before.trim_start().starts_with('>') { &['>', ' '] } else { &[] };
        let lines: Vec<_> =
            self.text[body].lines().map(|line| line.trim_start_matches(quote_marks)).collect();
        let formula = format!("{dollars}{}{dollars}", lines.join(" ").trim());
        self.replace(start..end, &formula);
        Ok(start + formula.len())
    }

    /// The whole lines that the span touches.
    fn line_around(&self, span: Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = self.text[span.end..].find('\n').map_or(self.text.len(), |at| span.end + at + 1);
        start..end
    }

    fn replace(&mut self, span: Range<usize>, text: &str) {
        self.origins.splice(span.clone(), vec![self.origins[span.start]; text.len()]);
        self.text.replace_range(span, text);
    }
}
