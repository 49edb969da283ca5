//! Regular expressions as Python spells them. A quote or a line break stands in one only as an escape.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::plan::{Alphabet, Field, FieldKind, Numeric};

const ANY_TOKEN: &str = "[^ \\n]+?";

/// How freely a value may be written.
#[derive(Clone, Copy, PartialEq)]
pub enum TokenStyle {
    Input,
    Output { ignore_case: bool },
}

/// What one value of the field, or one row of its characters, looks like. A text has no pattern.
pub fn token(field: &Field, spelling: TokenStyle) -> String {
    let stop = field.stop.filter(u8::is_ascii).map(|stop| escaped(stop.into())).unwrap_or_default();
    let starts = field.next_starts.iter().flat_map(|starts| &starts.letters);
    let starts: String = starts.map(|&letter| escaped(letter.into())).collect();
    let ends = format!(" \\n{stop}{starts}");
    let mut body = match &field.kind {
        // The runtime tells whether it is a number, as it rounds it.
        FieldKind::Number(Numeric { places: 1.., .. }) if spelling != TokenStyle::Input => {
            ANY_TOKEN.into()
        }
        FieldKind::Number(numeric) => {
            let keywords = field.keywords.iter().map(|word| format!("|{}", text(word)));
            format!("(?:{}{})", number(*numeric, "{0,19}", &ends), keywords.collect::<String>())
        }
        FieldKind::BigInt => number(Numeric::INT, "*", &ends),
        FieldKind::Choice(words) => {
            let mut words: Vec<_> = words.iter().collect();
            words.sort_by_key(|word| std::cmp::Reverse(word.len()));
            format!(
                "(?:{})",
                words.into_iter().map(|word| text(word)).collect::<Vec<_>>().join("|")
            )
        }
        FieldKind::Char(alphabet) | FieldKind::Word(Some(alphabet)) => {
            format!("{}+?", class(alphabet))
        }
        FieldKind::Word(None) | FieldKind::Text(_) => ANY_TOKEN.into(),
    };
    if spelling == (TokenStyle::Output { ignore_case: true }) {
        body = format!("(?i:{body})");
    }
    // A stop beyond ASCII is known only by its first byte.
    let beyond = field.stop.filter(|stop| !stop.is_ascii()).map_or("", |_| "\\x80-\\U0010ffff");
    format!("{body}(?=[{ends}{beyond}])")
}

/// `more` says how many digits may follow the first, so that a number far too long is never converted.
fn number(numeric: Numeric, more: &str, ends: &str) -> String {
    let Numeric { signed, places, min_places, digits } = numeric;
    let whole =
        if digits > 0 { format!("[0-9]{{{digits}}}") } else { format!("(?:0|[1-9][0-9]{more})") };
    let fraction = match min_places {
        _ if places == 0 => String::new(),
        0 => format!("(?:\\.[0-9]{{1,{places}}})?"),
        _ => format!("\\.[0-9]{{{min_places},{places}}}"),
    };
    let sign = if signed { format!("(?:-(?![0.]*[{ends}]))?") } else { String::new() };
    format!("{sign}{whole}{fraction}")
}

pub fn class(alphabet: &Alphabet) -> String {
    ranges(alphabet.ranges().iter().map(|&(from, to)| (from.into(), to.into())))
}

fn ranges(ranges: impl Iterator<Item = (char, char)>) -> String {
    let range = |(from, to): (char, char)| {
        if from == to { escaped(from) } else { format!("{}-{}", escaped(from), escaped(to)) }
    };
    let inside: String = ranges.map(range).collect();
    if inside.is_empty() { "(?!)".into() } else { format!("[{inside}]") }
}

pub fn pattern(hir: &Hir) -> String {
    match hir.kind() {
        HirKind::Empty => String::new(),
        HirKind::Literal(literal) => text(&String::from_utf8_lossy(&literal.0)),
        // A class of bytes that goes beyond ASCII is a negated one, which takes any character.
        HirKind::Class(Class::Bytes(class)) => ranges(class.iter().map(|range| {
            (
                range.start().into(),
                if range.end() == u8::MAX { char::MAX } else { range.end().into() },
            )
        })),
        HirKind::Class(Class::Unicode(class)) => {
            ranges(class.iter().map(|it| (it.start(), it.end())))
        }
        HirKind::Look(look) => assertion(*look).into(),
        HirKind::Repetition(repetition) => {
            let most = repetition.max.map(|max| max.to_string()).unwrap_or_default();
            format!("(?:{}){{{},{most}}}", pattern(&repetition.sub), repetition.min)
        }
        HirKind::Capture(capture) => pattern(&capture.sub),
        HirKind::Concat(parts) => parts.iter().map(pattern).collect(),
        HirKind::Alternation(parts) => {
            format!("(?:{})", parts.iter().map(pattern).collect::<Vec<_>>().join("|"))
        }
    }
}

fn assertion(look: Look) -> &'static str {
    match look {
        Look::Start | Look::StartLF | Look::StartCRLF => "^",
        Look::End | Look::EndLF | Look::EndCRLF => "$",
        Look::WordAscii | Look::WordUnicode => r"\b",
        Look::WordAsciiNegate | Look::WordUnicodeNegate => r"\B",
        Look::WordStartAscii | Look::WordStartUnicode => r"\b(?=\w)",
        Look::WordEndAscii | Look::WordEndUnicode => r"\b(?!\w)",
        Look::WordStartHalfAscii | Look::WordStartHalfUnicode => r"(?<!\w)",
        Look::WordEndHalfAscii | Look::WordEndHalfUnicode => r"(?!\w)",
    }
}

fn text(text: &str) -> String {
    text.chars().map(escaped).collect()
}

fn escaped(c: char) -> String {
    match c {
        _ if c.is_ascii_alphanumeric() || c == '_' || c == ' ' => c.into(),
        '!'..='~' if c != '"' => format!("\\{c}"),
        '\0'..='\u{ff}' => format!("\\x{:02x}", u32::from(c)),
        _ => format!("\\U{:08x}", u32::from(c)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_cannot_end_the_raw_string_that_holds_it() {
        assert_eq!(text("a\"\\\nž"), r"a\x22\\\x0a\U0000017e");
    }

    #[test]
    fn a_repetition_applies_to_its_whole_group() {
        let hir = regex_syntax::parse("(ab|c){2,}[x-z]").unwrap();
        assert_eq!(pattern(&hir), "(?:(?:ab|c)){2,}[x-z]");
    }
}
