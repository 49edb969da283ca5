//! What lies between values: spaces, line breaks, punctuation and end marks.

use std::ops::Range;

use super::Reader;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::spec::{Field, GroupId};

/// What the format allows before a token.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub spaced: bool,
    pub wrap: bool,
    pub padding: usize,
}

impl Gap {
    pub fn before(field: &Field, spaced: bool) -> Self {
        Self { spaced, wrap: field.wrap, padding: field.padding }
    }
}

/// The start of `text` up to a blank or, after the first byte, up to `stop`.
#[inline]
pub fn token(text: &[u8], stop: Option<u8>) -> &[u8] {
    let stop = stop.unwrap_or(b' ');
    let ends = |&byte: &u8| byte == b' ' || byte == b'\n' || byte == stop;
    &text[..text.iter().skip(1).position(ends).map_or(text.len(), |at| at + 1)]
}

pub fn line(text: &[u8]) -> &[u8] {
    text[..memchr::memchr(b'\n', text).unwrap_or(text.len())].trim_ascii_end()
}

pub fn shown(bytes: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]))
}

impl Reader<'_> {
    /// The span of the next `length` bytes.
    pub(super) fn ahead(&self, length: usize) -> Range<usize> {
        self.input.offset()..self.input.offset() + length
    }

    /// Moves to the next token, or returns false at the end of the input.
    fn skip_blanks(&mut self) -> Result<bool> {
        loop {
            let rest = self.input.rest();
            let next = rest.iter().position(|&byte| byte != b' ' && byte != b'\n');
            self.input.at += next.unwrap_or(rest.len());
            if next.is_some() || !self.input.fill()? {
                return Ok(next.is_some());
            }
        }
    }

    /// Looks at the text from the next token on, if there is one, without moving.
    pub(super) fn peek<T>(&mut self, look: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
        let start = self.input.offset();
        let seen = self.skip_blanks()?.then(|| look(self.input.rest()));
        self.input.seek(start);
        Ok(seen)
    }

    /// Moves to a token that must come. `wanted` says what it is, and where in the format.
    #[inline(always)]
    pub(super) fn gap(
        &mut self,
        gap: Gap,
        wanted: impl Fn(&Self) -> (String, String),
    ) -> Result<()> {
        let at_line_start = std::mem::take(&mut self.at_line_start);
        match *self.input.rest() {
            [b' ', b'!'..=u8::MAX, ..] if gap.spaced && !at_line_start => self.input.at += 1,
            [b'!'..=u8::MAX, ..] if at_line_start || !gap.spaced => {}
            _ => return self.odd_gap(gap, at_line_start, &wanted),
        }
        Ok(())
    }

    #[cold]
    fn odd_gap(
        &mut self,
        gap: Gap,
        at_line_start: bool,
        wanted: &dyn Fn(&Self) -> (String, String),
    ) -> Result<()> {
        let start = self.input.offset();
        if !self.skip_blanks()? {
            let (what, context) = wanted(self);
            return Err(match self.input.site_of_last() {
                Some(site) => Diagnostic::input(format!("the input ended: expected {what}"))
                    .at(site.labelled(context)),
                None => {
                    Diagnostic::input(format!("{} is empty: expected {what}", self.input.name()))
                }
            });
        }
        let end = self.input.offset();
        let skipped = &self.input.text_from(start).unwrap_or_default()[..end - start];
        let breaks = skipped.iter().filter(|&&byte| byte == b'\n').count();
        let is_padded = breaks == 0 && (1..=gap.padding).contains(&skipped.len());
        let is_wrapped = gap.wrap && !at_line_start && skipped == b"\n";
        let message = match (breaks, at_line_start) {
            _ if is_padded || is_wrapped || at_line_start && skipped.is_empty() => return Ok(()),
            (1.., false) if !gap.wrap && self.options.strict => {
                let (what, context) = wanted(self);
                let site = self.input.site(start..start).map(|site| site.labelled(context));
                return Err(Diagnostic::input(format!("the line ended: expected {what}")).at(site));
            }
            (1.., false) if !gap.wrap => {
                self.misfit(start..start, "it has too few values");
                return Ok(());
            }
            (1.., true) => "a blank line that the format does not have",
            (0, true) => "a space at the start of the line",
            _ if skipped.is_empty() => "a space is missing",
            _ => "more space than the format has",
        };
        self.cosmetic(start..end, || message.into())
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.at_line_start, true) {
            return self.blank_line();
        }
        if self.input.rest().first() != Some(&b'\n') {
            return self.odd_line_end();
        }
        self.input.at += 1;
        Ok(())
    }

    #[cold]
    fn odd_line_end(&mut self) -> Result<()> {
        let rest = self.input.rest();
        let (length, extra) =
            (memchr::memchr(b'\n', rest).unwrap_or(rest.len()), line(rest).trim_ascii_start());
        let end = self.input.offset() + line(rest).len();
        let span = end - extra.len()..end;
        if extra.is_empty() && length > 0 {
            self.cosmetic(self.ahead(length), || "a space at the end of the line".into())?;
        } else if self.options.strict && length > 0 {
            let message = format!("expected the end of the line, found {}", shown(extra));
            self.cosmetic(span, || message)?;
        } else if length > 0 {
            // The rest of the line may be the next line of the format.
            self.input.seek(span.start);
            self.misfit(span, "it has too many values");
            return Ok(());
        }
        self.input.at = self.input.end.min(self.input.at + length + 1);
        Ok(())
    }

    /// Moves past the next line if it is blank.
    pub(super) fn take_blank_line(&mut self) -> Result<bool> {
        if self.input.rest().is_empty() && !self.input.fill()?
            || !line(self.input.rest()).is_empty()
        {
            return Ok(false);
        }
        self.odd_line_end().map(|()| true)
    }

    /// A blank line of the format, which only a strict reading looks for.
    fn blank_line(&mut self) -> Result<()> {
        if !self.options.strict || self.take_blank_line()? {
            return Ok(());
        }
        self.cosmetic(self.ahead(0), || "a blank line is missing here".into())
    }

    pub(super) fn literal(&mut self, text: &str, gap: Gap, group: GroupId) -> Result<()> {
        // Values that a comma parts are still apart without it.
        if text == ","
            && self.input.rest().starts_with(b" ")
            && !self.input.rest().trim_ascii_start().starts_with(b",")
        {
            return self.cosmetic(self.ahead(0), || "a comma is missing".into());
        }
        self.gap(gap, |reader| (quoted(text), reader.context(group)))?;
        let rest = self.input.rest();
        if rest.starts_with(text.as_bytes()) {
            self.input.at += text.len();
            return Ok(());
        }
        let found = token(rest, None);
        let message = format!("expected {}, found {}", quoted(text), shown(found));
        let site =
            self.input.site(self.ahead(found.len())).map(|site| site.labelled(self.context(group)));
        Err(Diagnostic::input(message).at(site))
    }

    /// Moves past `mark` if it comes next, and tells whether the list has ended.
    /// If `alone`, the mark must end its line, since an item could start with the same words.
    pub(super) fn take_mark(&mut self, mark: &str, gap: Gap, alone: bool) -> Result<bool> {
        let is_mark = |text: &[u8]| {
            let mut tokens = text
                .split(|&byte| byte == b'\n')
                .next()
                .unwrap_or(text)
                .split(|&byte| byte == b' ')
                .filter(|token| !token.is_empty());
            mark.split(' ').all(|word| tokens.next().is_some_and(|token| spells(token, word)))
                && (!alone || tokens.next().is_none())
        };
        match self.peek(|text| {
            spells(token(text, None), mark.split(' ').next().unwrap_or(mark)) && is_mark(text)
        })? {
            Some(false) => return Ok(false),
            Some(true) => {}
            None => {
                let finding =
                    Diagnostic::input(format!("the end mark {} is missing", quoted(mark)));
                self.suspicious(finding.at(self.input.site_of_last()))?;
                return Ok(true);
            }
        }
        for word in mark.split(' ') {
            self.gap(gap, |_| Default::default())?;
            let found = token(self.input.rest(), None);
            let length = found.len();
            if found != word.as_bytes() {
                self.cosmetic(self.ahead(length), || {
                    format!("the end mark is written {}", quoted(mark))
                })?;
            }
            self.input.at += length;
        }
        Ok(true)
    }

    pub(super) fn end_of_input(&mut self) -> Result<()> {
        if self.options.interactive {
            return Ok(());
        }
        let start = self.input.offset();
        self.input.release();
        let finding = match self.skip_blanks() {
            Ok(true) => Diagnostic::input("data after the last case")
                .at(self.input.site(self.ahead(line(self.input.rest()).len()))),
            Ok(false) if self.input.site_of_last().is_none() => {
                Diagnostic::warning(format!("{} is empty", self.input.name()))
            }
            Ok(false) if self.input.offset() == start => return Ok(()),
            Ok(false) => {
                return self.cosmetic(start..start, || "a blank line after the last case".into());
            }
            Err(error) if error.status == crate::diagnostic::Status::Input => error,
            Err(error) => return Err(error),
        };
        self.suspicious(finding)
    }
}

/// Whether `token` is `word`, perhaps with a sign or zeros before it.
fn spells(token: &[u8], word: &str) -> bool {
    let number = |text: &str| text.parse::<i64>().ok();
    token == word.as_bytes()
        || matches!(token, [b'0' | b'+' | b'-', _, ..])
            && str::from_utf8(token)
                .ok()
                .and_then(number)
                .is_some_and(|value| Some(value) == number(word))
}
