//! What lies between values: spaces, line breaks, punctuation and end marks.

use super::findings::TRAILING_DATA;
use super::reader::{Options, Reader};
use super::tokens::{is_blank, line, shown, token};
use crate::diagnostic::{Diagnostic, Result, Status, quoted};
use crate::plan::{Field, RecordId};

/// What the format allows before a token.
#[derive(Clone, Copy)]
pub struct Gap {
    spaced: bool,
    wrap: bool,
    padding: usize,
}

/// What must come next, and where in the format, for the message if it does not.
#[derive(Default)]
pub struct Wanted {
    pub what: String,
    pub context: String,
}

impl Gap {
    pub fn plain(spaced: bool) -> Self {
        Self { spaced, wrap: false, padding: 0 }
    }

    pub fn before(field: &Field, spaced: bool) -> Self {
        Self { spaced, wrap: field.wrap, padding: field.padding }
    }
}

/// Moves to the next token, or returns false at the end of the input.
fn skip_blanks(reader: &mut Reader) -> Result<bool> {
    loop {
        let rest = reader.rest();
        let next = rest.iter().position(|&byte| !is_blank(byte));
        reader.advance(next.unwrap_or(rest.len()));
        if next.is_some() || !reader.document.input.fill()? {
            return Ok(next.is_some());
        }
    }
}

/// Looks at the text from the next token on, if there is one, without moving.
fn peek<T>(reader: &mut Reader, look: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
    let start = reader.offset();
    let seen = skip_blanks(reader)?.then(|| look(reader.rest()));
    reader.document.input.seek(start);
    Ok(seen)
}

/// Whether nothing but blanks is left.
pub fn is_at_end(reader: &mut Reader) -> Result<bool> {
    Ok(reader.document.input.next_byte().is_none_or(is_blank) && peek(reader, |_| ())?.is_none())
}

/// Moves to a token that must come.
#[inline(always)]
pub fn cross_gap(
    reader: &mut Reader,
    gap: Gap,
    expected: impl Fn(&Reader) -> Wanted,
) -> Result<()> {
    let at_line_start = std::mem::take(&mut reader.document.input.at_line_start);
    match *reader.rest() {
        [b' ', b'!'..=u8::MAX, ..] if gap.spaced && !at_line_start => reader.advance(1),
        [b'!'..=u8::MAX, ..] if at_line_start || !gap.spaced => {}
        _ => return cross_odd_gap(reader, gap, at_line_start, &expected),
    }
    Ok(())
}

#[cold]
fn cross_odd_gap(
    reader: &mut Reader,
    gap: Gap,
    at_line_start: bool,
    expected: &dyn Fn(&Reader) -> Wanted,
) -> Result<()> {
    let start = reader.offset();
    if !skip_blanks(reader)? {
        return Err(ended_early(reader, expected(reader)));
    }
    let end = reader.offset();
    let skipped = &reader.document.input.text_from(start).unwrap_or_default()[..end - start];
    let has_break = skipped.contains(&b'\n');
    let is_padded = !has_break && (1..=gap.padding).contains(&skipped.len());
    let is_wrapped = gap.wrap && !at_line_start && skipped == b"\n";
    let is_free = reader.options.by_tokens && (at_line_start || gap.spaced && !skipped.is_empty());
    if is_padded || is_wrapped || is_free || at_line_start && skipped.is_empty() {
        return Ok(());
    }
    if has_break && !at_line_start && !gap.wrap {
        if reader.options.strict {
            let Wanted { what, context } = expected(reader);
            let message = format!("the line ended: expected {what}");
            return Err(reader.error(start..start, message, context));
        }
        reader.misfit(start..start, "it has too few values");
        return Ok(());
    }
    let message = if at_line_start && has_break {
        "a blank line that the format does not have"
    } else if at_line_start {
        "a space at the start of the line"
    } else if skipped.is_empty() {
        "a space is missing"
    } else {
        "more space than the format has"
    };
    reader.cosmetic(start..end, || message.into())
}

fn ended_early(reader: &Reader, Wanted { what, context }: Wanted) -> Diagnostic {
    let text = if reader.options.by_tokens { "output" } else { "input" };
    match reader.site_of_last() {
        Some(site) => Diagnostic::input(format!("the {text} ended: expected {what}"))
            .at(site.labelled(context)),
        None => {
            let name = reader.document.input.name();
            Diagnostic::input(format!("{name} is empty: expected {what}"))
        }
    }
}

#[inline(always)]
pub fn end_line(reader: &mut Reader) -> Result<()> {
    if std::mem::replace(&mut reader.document.input.at_line_start, true) {
        return expect_blank_line(reader);
    }
    if reader.document.input.next_byte() != Some(b'\n') {
        return end_odd_line(reader);
    }
    reader.advance(1);
    Ok(())
}

#[cold]
fn end_odd_line(reader: &mut Reader) -> Result<()> {
    let rest = reader.rest();
    let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    let with_newline = rest.len().min(length + 1);
    let extra = line(rest).trim_ascii_start();
    let end = reader.offset() + line(rest).len();
    let span = end - extra.len()..end;
    if extra.is_empty() {
        if length > 0 && !reader.options.by_tokens {
            reader.cosmetic(reader.ahead(length), || "a space at the end of the line".into())?;
        }
    } else if reader.options.by_tokens && span.start > reader.offset() {
        reader.document.input.seek(span.start);
        return Ok(());
    } else if reader.options.strict {
        let message = format!("expected the end of the line, found {}", shown(extra));
        reader.cosmetic(span, || message)?;
    } else {
        // The rest of the line may be the next line of the format.
        reader.document.input.seek(span.start);
        reader.misfit(span, "it has too many values");
        return Ok(());
    }
    reader.advance(with_newline);
    Ok(())
}

/// Moves past the next line if it is blank.
pub fn take_blank_line(reader: &mut Reader) -> Result<bool> {
    let has_ended = reader.rest().is_empty() && !reader.document.input.fill()?;
    if has_ended || !line(reader.rest()).is_empty() {
        return Ok(false);
    }
    end_odd_line(reader)?;
    Ok(true)
}

/// Whether a list that runs to the end of its line has ended. One that cannot be empty may start
/// after blank lines, as any value may.
pub fn is_at_line_end(reader: &mut Reader, may_be_empty: bool) -> Result<bool> {
    if reader.document.input.at_line_start {
        if !may_be_empty {
            return Ok(false);
        }
        if reader.rest().is_empty() {
            reader.document.input.fill()?;
        }
    }
    Ok(reader.rest().iter().find(|&&byte| byte != b' ').is_none_or(|&next| next == b'\n'))
}

/// Reads a blank line that the format has. A lenient reading usually skips all blank lines anyway.
fn expect_blank_line(reader: &mut Reader) -> Result<()> {
    let Options { strict, by_tokens, .. } = reader.options;
    let is_needed = strict && !by_tokens;
    let is_taken = (is_needed || reader.counts_blank_lines) && take_blank_line(reader)?;
    if is_taken || !is_needed {
        return Ok(());
    }
    reader.cosmetic(reader.ahead(0), || "a blank line is missing here".into())
}

pub fn expect_literal(reader: &mut Reader, text: &str, gap: Gap, record: RecordId) -> Result<()> {
    // A missing comma is only cosmetic, since a blank still separates the values.
    let rest = reader.rest();
    if text == "," && rest.starts_with(b" ") && !rest.trim_ascii_start().starts_with(b",") {
        return reader.cosmetic(reader.ahead(0), || "a comma is missing".into());
    }
    cross_gap(reader, gap, |reader| Wanted {
        what: quoted(text),
        context: reader.context(record),
    })?;
    if reader.rest().get(..text.len()).is_some_and(|found| reader.is_spelled(found, text)) {
        reader.advance(text.len());
        return Ok(());
    }
    let found = token(reader.rest(), None);
    let message = format!("expected {}, found {}", quoted(text), shown(found));
    Err(reader.error(reader.ahead(found.len()), message, reader.context(record)))
}

/// Whether these words are the next tokens and, if `alone`, end their line.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn is_next(reader: &mut Reader, words: &str, alone: bool) -> Result<bool> {
    let start = reader.offset();
    let mut are_next = true;
    for word in words.split(' ') {
        are_next = are_next && skip_blanks(reader)? && {
            let found = token(reader.rest(), None);
            reader.is_spelled(found, word)
        };
        if are_next {
            reader.advance(word.len());
        }
    }
    let is_next = are_next && (!alone || line(reader.rest()).is_empty());
    reader.document.input.seek(start);
    Ok(is_next)
}

/// Moves past `mark` if it comes next, and tells whether the list has ended.
/// If `alone`, the mark must end its line, since an item could start with the same words.
#[inline(always)]
pub fn take_mark(reader: &mut Reader, mark: &str, gap: Gap, alone: bool) -> Result<bool> {
    // Most items show by their first byte that they are not the mark, however that is spelled.
    let next = reader.document.input.next_byte();
    if next > Some(b' ')
        && next != mark.bytes().next()
        && !matches!(next, Some(b'0' | b'+' | b'-'))
        && !reader.options.ignore_case
    {
        return Ok(false);
    }
    take_likely_mark(reader, mark, gap, alone)
}

fn take_likely_mark(reader: &mut Reader, mark: &str, gap: Gap, alone: bool) -> Result<bool> {
    if reader.document.input.at_line_start
        && let Some([b'\n', ..]) = reader.rest().strip_prefix(mark.as_bytes())
    {
        reader.document.input.at_line_start = false;
        reader.advance(mark.len());
        return Ok(true);
    }
    let ignore_case = reader.options.ignore_case;
    let Some(is_next) = peek(reader, |text| starts_with_mark(text, mark, alone, ignore_case))?
    else {
        let finding = Diagnostic::input(format!("the end mark {} is missing", quoted(mark)));
        let finding = finding.at(reader.site_of_last());
        reader.document.findings.suspicious(finding)?;
        return Ok(true);
    };
    if !is_next {
        return Ok(false);
    }
    for word in mark.split(' ') {
        cross_gap(reader, gap, |_| Wanted::default())?;
        let found = token(reader.rest(), None);
        let length = found.len();
        if !reader.is_spelled(found, word) {
            let message = || format!("the end mark is written {}", quoted(mark));
            reader.cosmetic(reader.ahead(length), message)?;
        }
        reader.advance(length);
    }
    Ok(true)
}

fn starts_with_mark(mut text: &[u8], mark: &str, alone: bool, ignore_case: bool) -> bool {
    for word in mark.split(' ') {
        let found = token(text, None);
        if !(spells(found, word) || ignore_case && found.eq_ignore_ascii_case(word.as_bytes())) {
            return false;
        }
        text = &text[found.len()..];
        text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
    }
    !alone || matches!(text, [] | [b'\n', ..])
}

/// Whether `token` is `word`, perhaps with a sign or zeros before it.
fn spells(token: &[u8], word: &str) -> bool {
    if token == word.as_bytes() {
        return true;
    }
    let [b'0' | b'+' | b'-', _, ..] = token else { return false };
    let number = String::from_utf8_lossy(token).parse::<i64>();
    number.is_ok() && number == word.parse()
}

pub fn expect_end_of_input(reader: &mut Reader) -> Result<()> {
    if reader.options.interactive {
        return Ok(());
    }
    let start = reader.offset();
    reader.document.input.release();
    let finding = match skip_blanks(reader) {
        Ok(true) => {
            let site = reader.document.input.site(reader.ahead(line(reader.rest()).len()));
            Diagnostic::input(TRAILING_DATA).at(site)
        }
        Ok(false) if reader.site_of_last().is_none() && !reader.options.by_tokens => {
            Diagnostic::warning(format!("{} is empty", reader.document.input.name()))
        }
        Ok(false) if reader.offset() == start || reader.options.by_tokens => return Ok(()),
        Ok(false) => {
            return reader.cosmetic(start..start, || "a blank line after the last case".into());
        }
        Err(error) if error.status == Status::Input => error,
        Err(error) => return Err(error),
    };
    reader.document.findings.suspicious(finding)
}
