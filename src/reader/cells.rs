//! Reads the values of one field, however they are spelled and spaced.

use std::ops::Range;

use super::plain::{split_chars, take_ints};
use super::reader::Reader;
use super::slot::Slot;
use super::spacing::{Gap, Wanted, cross_gap};
use super::tokens::{is_blank, line, phrase, shown, token, value_token};
use crate::diagnostic::{Diagnostic, Result, Status, counted, join, quoted};
use crate::plan::{
    Alphabet, FieldId, FieldKind, Numeric, canonical_big, parse_decimal, round_decimal,
};
use crate::values::value_name;

/// A choice of more words than this is not listed in full in a message.
const LISTED_WORDS: usize = 6;

/// Appends the values at these places of a row to their column.
#[inline(never)]
pub fn read_cells(reader: &mut Reader, slot: &Slot, mut places: Range<usize>) -> Result<()> {
    let id = slot.field;
    let field = &reader.plan.fields[id];
    while !places.is_empty() {
        let gap = Gap::before(field, slot.spaced || places.start > 0);
        cross_gap(reader, gap, |reader| expected(reader, id))?;
        // The later values of a row are found by counting tokens, if they are one token each.
        if places.start == 0 || matches!(field.kind, FieldKind::Char(_)) || field.has_phrases() {
            reader.anchor(id, reader.offset(), 1);
        }
        places.start += read_next(reader, slot, places.len())?;
    }
    Ok(())
}

/// Reads at least one value and at most `most`, and tells how many. Characters come all together.
fn read_next(reader: &mut Reader, slot: &Slot, most: usize) -> Result<usize> {
    let id = slot.field;
    let field = &reader.plan.fields[id];
    let rest = reader.rest();
    let length;
    match &field.kind {
        FieldKind::Char(alphabet) => return read_chars(reader, id, alphabet, most).map(|()| most),
        FieldKind::Word(alphabet) => {
            length = value_token(rest, field).len();
            let start = push_string(reader, id, length);
            if let Some(alphabet) = alphabet
                && !alphabet.contains_all(&reader.rest()[..length])
            {
                fit_alphabet(reader, id, alphabet, start)?;
            }
        }
        FieldKind::Text(_) => {
            length = phrase(rest, field.terminator.as_deref()).len();
            let start = push_string(reader, id, length);
            if reader.options.ignore_case
                && let Some(alphabet) = reader.plan.text_alphabet(id)
            {
                for byte in &mut reader.scope.values.columns[id].bytes[start..] {
                    *byte = alphabet.reading(*byte).unwrap_or(*byte);
                }
            }
        }
        FieldKind::BigInt => {
            length = value_token(rest, field).len();
            read_big(reader, id, length)?;
        }
        FieldKind::Number(numeric) => {
            length = value_token(rest, field).len();
            if let done @ 1.. = resume_plain(reader, slot, most) {
                return Ok(done);
            }
            read_number(reader, id, *numeric, length)?;
        }
        FieldKind::Choice(words) => {
            length = if field.has_phrases() {
                choice_length(rest, words, field.stop)
            } else {
                value_token(rest, field).len()
            };
            read_choice(reader, id, words, length)?;
        }
    }
    reader.advance(length);
    Ok(1)
}

/// Tries the quick reader again at the next token: in a padded or wrapped row, only the gap stopped it.
fn resume_plain(reader: &mut Reader, slot: &Slot, most: usize) -> usize {
    let input = &mut reader.document.input;
    let ints = &mut reader.scope.values.columns[slot.field].ints;
    let Some(text) = input.unread() else { return 0 };
    let (done, after) = take_ints(text, &slot.form, most, ints);
    input.leave(after.len());
    done
}

/// Stores the next `length` bytes, and tells where they start in the column.
fn push_string(reader: &mut Reader, id: FieldId, length: usize) -> usize {
    let column = &mut reader.scope.values.columns[id];
    column.push_string(&reader.document.input.rest()[..length]);
    column.bytes.len() - length
}

/// An error at the next `length` bytes, labelled as the field's next value.
fn error_ahead(reader: &Reader, id: FieldId, length: usize, message: String) -> Diagnostic {
    reader.error(reader.ahead(length), message, reader.label(id, reader.column(id).len()))
}

/// An error at the next `length` bytes, which should have been a value of the field.
fn unexpected(reader: &Reader, id: FieldId, length: usize) -> Diagnostic {
    let Wanted { what, context } = expected(reader, id);
    let message = format!("expected {what}, found {}", shown(&reader.rest()[..length]));
    reader.error(reader.ahead(length), message, context)
}

fn read_number(reader: &mut Reader, id: FieldId, numeric: Numeric, length: usize) -> Result<()> {
    let text = &reader.rest()[..length];
    let is_rounded = reader.options.by_tokens && numeric.places > 0;
    let parse = if is_rounded { round_decimal } else { parse_decimal };
    let value = parse(text, numeric.places).filter(|&value| numeric.signed || value >= 0);
    let field = &reader.plan.fields[id];
    let Some(value) = value else { return read_keyword(reader, id, length) };
    if !numeric.capacity().contains(value) || field.keyword(value).is_some() {
        let status = if reader.options.strict { Status::Input } else { Status::Limit };
        let error =
            error_ahead(reader, id, length, format!("{} does not fit 64 bits", shown(text)));
        return stand_in(reader, id, error.blaming(status));
    }
    if reader.options.strict && !is_rounded {
        let typed_places = text.iter().skip_while(|&&byte| byte != b'.').skip(1).count() as u32;
        let min_places = typed_places.clamp(numeric.min_places, numeric.places);
        if numeric.range().contains(value) {
            expect_spelling(reader, id, length, &Numeric { min_places, ..numeric }.spell(value))?;
        } else {
            let digits = counted(numeric.digits as usize, "digit");
            let error =
                error_ahead(reader, id, length, format!("{} has more than {digits}", shown(text)));
            reader.document.findings.error(error)?;
        }
    }
    reader.scope.values.columns[id].push(value);
    Ok(())
}

/// A strict reading wants the next `length` bytes to be just the `canonical` text.
fn expect_spelling(reader: &mut Reader, id: FieldId, length: usize, canonical: &str) -> Result<()> {
    let text = &reader.rest()[..length];
    if !reader.options.strict || reader.is_spelled(text, canonical) {
        return Ok(());
    }
    let message = format!("{} must be written {}", shown(text), quoted(canonical));
    let error = error_ahead(reader, id, length, message);
    reader.document.findings.error(error)
}

fn read_keyword(reader: &mut Reader, id: FieldId, length: usize) -> Result<()> {
    let field = &reader.plan.fields[id];
    let typed = String::from_utf8_lossy(&reader.rest()[..length]);
    let exact = field.keywords.iter().position(|keyword| *keyword == typed);
    let Some(index) = exact.or_else(|| only_reading(&typed, &field.keywords)) else {
        return stand_in(reader, id, unexpected(reader, id, length));
    };
    expect_spelling(reader, id, length, &field.keywords[index])?;
    reader.scope.values.columns[id].push(field.keyword_codes().min + index as i128);
    Ok(())
}

fn read_big(reader: &mut Reader, id: FieldId, length: usize) -> Result<()> {
    let canonical =
        canonical_big(&reader.rest()[..length]).ok_or_else(|| unexpected(reader, id, length))?;
    expect_spelling(reader, id, length, &String::from_utf8_lossy(&canonical))?;
    reader.scope.values.columns[id].push_string(&canonical);
    Ok(())
}

/// The length of the longest of the choices that `text` starts with, or else of its first token.
fn choice_length(text: &[u8], choices: &[String], stop: Option<u8>) -> usize {
    let is_next = |choice: &&String| {
        text.get(choice.len()).is_some_and(|&next| is_blank(next) || Some(next) == stop)
            && text[..choice.len()].eq_ignore_ascii_case(choice.as_bytes())
    };
    let longest = choices.iter().filter(is_next).map(String::len).max();
    longest.unwrap_or_else(|| token(text, stop).len())
}

/// Puts a zero in the place of a number that cannot be read, so that later errors are found too.
fn stand_in(reader: &mut Reader, id: FieldId, error: Diagnostic) -> Result<()> {
    let field = &reader.plan.fields[id];
    // A zero cannot stand in for a count, since the count decides how the rest is read.
    if field.is_count {
        return Err(error);
    }
    reader.scope.has_stand_in |= field.is_named;
    reader.scope.values.columns[id].push(0);
    reader.document.findings.broken_rule(error)
}

fn read_choice(reader: &mut Reader, id: FieldId, words: &[String], length: usize) -> Result<()> {
    let text = &reader.rest()[..length];
    let index = match words.iter().position(|word| word.as_bytes() == text) {
        Some(index) => index,
        None => {
            let typed = String::from_utf8_lossy(text).into_owned();
            let index = only_reading(&typed, words).ok_or_else(|| {
                unexpected(reader, id, length).suggest(&typed, words.iter().map(String::as_str))
            })?;
            let message =
                || format!("{} must be written {}", quoted(&typed), quoted(&words[index]));
            if !reader.is_spelled(typed.as_bytes(), &words[index]) {
                reader.cosmetic(reader.ahead(length), message)?;
            }
            index
        }
    };
    reader.scope.values.columns[id].push(index as i128);
    Ok(())
}

/// The one word that `typed` is, in another case or cut down to three letters or more.
fn only_reading(typed: &str, words: &[String]) -> Option<usize> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..words.len()).filter(|&index| fits(&words[index].to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let typed = typed.to_lowercase();
    let stem = typed.trim_end_matches('.');
    let is_short_form = stem.chars().count() >= 3 && stem.chars().all(char::is_alphabetic);
    only(&|word| word == typed).or_else(|| only(&|word| is_short_form && word.starts_with(stem)))
}

fn read_chars(reader: &mut Reader, id: FieldId, alphabet: &Alphabet, width: usize) -> Result<()> {
    let Some((row, _)) = split_chars(reader.document.input.rest(), alphabet, width) else {
        return read_odd_chars(reader, id, alphabet, width);
    };
    reader.scope.values.columns[id].bytes.extend_from_slice(row);
    reader.advance(width);
    Ok(())
}

/// The row is the next token or, typed with spaces between its characters, the whole line.
#[cold]
fn read_odd_chars(
    reader: &mut Reader,
    id: FieldId,
    alphabet: &Alphabet,
    width: usize,
) -> Result<()> {
    let field = &reader.plan.fields[id];
    let rest = reader.document.input.rest();
    let first = value_token(rest, field);
    let typed = if count_chars(first) >= width { first } else { line(rest) };
    let length = typed.len();
    let found = count_chars(typed);
    let has_spaces = typed.contains(&b' ');
    let start = reader.column(id).len();
    if found == width {
        reader.scope.values.columns[id].bytes.extend(typed.iter().filter(|&&byte| byte != b' '));
        fit_alphabet(reader, id, alphabet, start)?;
    } else {
        let wanted = counted(width, "character");
        let message = format!("expected {wanted} for {}, found {found}", field.name);
        let error = error_ahead(reader, id, length, message);
        // Reading goes on after a row of the wrong length only if the right one is not far longer.
        if width > 2 * length + 8 {
            return Err(error);
        }
        reader.document.findings.broken_rule(error)?;
    }
    if has_spaces {
        reader.cosmetic(reader.ahead(length), || "a row of characters has no spaces".into())?;
    }
    reader.scope.values.columns[id].bytes.resize(start + width, alphabet.letters[0]);
    reader.advance(length);
    Ok(())
}

fn count_chars(text: &[u8]) -> usize {
    String::from_utf8_lossy(text).chars().filter(|&c| c != ' ').count()
}

/// Checks the bytes just stored from `start` on, and puts letters into the alphabet's case.
fn fit_alphabet(reader: &mut Reader, id: FieldId, alphabet: &Alphabet, start: usize) -> Result<()> {
    let bytes = &mut reader.scope.values.columns[id].bytes[start..];
    let Some(first_odd) = bytes.iter().position(|&byte| !alphabet.contains(byte)) else {
        return Ok(());
    };
    let stranger = bytes.iter().position(|&byte| alphabet.reading(byte).is_none());
    for byte in bytes {
        *byte = alphabet.reading(*byte).unwrap_or(*byte);
    }
    if let Some(nth) = stranger {
        let error = outside_alphabet(reader, id, alphabet, start, nth);
        return reader.document.findings.broken_rule(error);
    }
    if reader.options.strict && !reader.options.ignore_case {
        let error = outside_alphabet(reader, id, alphabet, start, first_odd);
        return reader.document.findings.error(error);
    }
    Ok(())
}

/// An error at the `nth` of the bytes ahead, which were stored from `start` on.
fn outside_alphabet(
    reader: &Reader,
    id: FieldId,
    alphabet: &Alphabet,
    start: usize,
    nth: usize,
) -> Diagnostic {
    let field = &reader.plan.fields[id];
    let rest = reader.rest();
    let at = (0..rest.len()).filter(|&at| rest[at] != b' ').nth(nth).unwrap_or(0);
    let odd = String::from_utf8_lossy(token(&rest[at..], None)).chars().next().unwrap_or(' ');
    let index = if field.is_string() { reader.column(id).len() - 1 } else { start + nth };
    let offset = reader.offset() + at;
    let message = format!("`{odd}` is not in the alphabet of {}, `{}`", field.name, alphabet.text);
    reader.error(offset..offset + odd.len_utf8(), message, reader.label(id, index))
}

/// What the field's next value looks like.
fn expected(reader: &Reader, id: FieldId) -> Wanted {
    let field = &reader.plan.fields[id];
    let what = match &field.kind {
        FieldKind::Number(Numeric { signed: false, .. }) => "a non-negative integer".into(),
        FieldKind::Number(Numeric { places: 0, .. }) | FieldKind::BigInt => "an integer".into(),
        FieldKind::Number(numeric) => {
            format!("a number with {}", numeric.places_in_words("decimal place"))
        }
        FieldKind::Char(_) if field.is_array() => "a row of characters".into(),
        FieldKind::Char(_) => "a character".into(),
        FieldKind::Word(_) => "a word".into(),
        FieldKind::Choice(words) if words.len() <= LISTED_WORDS => {
            join(words.iter().map(|word| quoted(word)), "or")
        }
        FieldKind::Choice(words) => {
            format!("one of {} ... {}", quoted(&words[0]), quoted(&words[words.len() - 1]))
        }
        FieldKind::Text(_) => "a line of text".into(),
    };
    let what = join([what].into_iter().chain(field.keywords.iter().map(|it| quoted(it))), "or");
    let name = value_name(reader.plan, &reader.scope, id, reader.column(id).len());
    Wanted { what: format!("{what} for {name}"), context: reader.context(field.record) }
}
