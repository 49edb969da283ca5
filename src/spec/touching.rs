//! Two fields with no space between them, as in `C#4`, which only their characters can part.

use regex_syntax::hir::{Class, Hir, HirKind};

use super::field_keys::FieldKeys;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::plan::{Alphabet, Field, FieldKind, Pattern};

const DIGITS: &[u8] = b"0123456789";
/// Stands for all bytes beyond ASCII.
const BEYOND_ASCII: u8 = 0x80;

/// The bytes that a field's values may have.
#[derive(Default)]
struct ValueBytes {
    first: Vec<u8>,
    later: Vec<u8>,
}

/// The characters that `next` may start with, which end the field before it.
pub fn border(before: (&Field, &FieldKeys), next: (&Field, &FieldKeys)) -> Result<Alphabet> {
    let refusal = |reason: String| {
        let message = format!("`{}` and `{}` cannot touch: {reason}", before.0.name, next.0.name);
        Diagnostic::usage(message)
    };
    let later = ValueBytes::of(before.0, before.1).map_err(refusal)?.later;
    let mut starts = ValueBytes::of(next.0, next.1).map_err(refusal)?.first;
    if starts.iter().any(|byte| !byte.is_ascii()) {
        return Err(refusal(format!("`{}` may start with a character beyond ASCII", next.0.name)));
    }
    starts.retain(u8::is_ascii_graphic);
    starts.sort_unstable();
    starts.dedup();
    if let Some(&shared) = starts.iter().find(|byte| later.contains(byte)) {
        let shared = quoted(&char::from(shared).to_string());
        return Err(refusal(format!("{shared} could go on with the first or start the second")));
    }
    Ok(Alphabet::of_letters(&starts))
}

impl ValueBytes {
    /// The error is the reason why the field can touch no other.
    fn of(field: &Field, keys: &FieldKeys) -> Result<Self, String> {
        let name = &field.name;
        if field.is_array() {
            return Err(format!("`{name}` is a row"));
        }
        if field.has_phrases() {
            return Err(format!("`{name}` may have a space in it"));
        }
        let mut bytes = match &field.kind {
            FieldKind::Number(numeric) => Self::of_number(numeric.signed, numeric.places > 0),
            FieldKind::BigInt => Self::of_number(true, false),
            FieldKind::Char(alphabet) => Self { first: alphabet.letters.clone(), later: vec![] },
            FieldKind::Choice(words) => Self::default().with_words(words),
            FieldKind::Word(alphabet) => Self::of_word(alphabet.as_ref(), keys)
                .ok_or_else(|| format!("`{name}` needs an `alphabet` or a `pattern`"))?,
            FieldKind::Text(_) => return Err(format!("`{name}` is a text")),
        };
        bytes = bytes.with_words(&field.keywords);
        Ok(bytes)
    }

    fn of_number(is_signed: bool, has_point: bool) -> Self {
        let digits_and = |sign: Option<u8>| DIGITS.iter().copied().chain(sign).collect();
        Self {
            first: digits_and(is_signed.then_some(b'-')),
            later: digits_and(has_point.then_some(b'.')),
        }
    }

    fn of_word(alphabet: Option<&Alphabet>, keys: &FieldKeys) -> Option<Self> {
        let Some(text) = &keys.pattern else {
            return alphabet
                .map(|it| Self { first: it.letters.clone(), later: it.letters.clone() });
        };
        // A faulty pattern is reported with the field's other keys.
        let pattern = Pattern::parse(text.get_ref()).ok();
        let mut bytes = pattern.map(|it| Self::of_pattern(&it.hir)).unwrap_or_default();
        for list in [&mut bytes.first, &mut bytes.later] {
            list.retain(|&byte| alphabet.is_none_or(|alphabet| alphabet.contains(byte)));
        }
        Some(bytes)
    }

    fn of_pattern(hir: &Hir) -> Self {
        let mut bytes = Self::default();
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => bytes.add_word(&literal.0),
            HirKind::Class(Class::Bytes(class)) => {
                bytes.first.extend(class.iter().flat_map(|range| range.start()..=range.end()));
            }
            HirKind::Class(Class::Unicode(class)) => {
                let byte = |c: char| u8::try_from(c).unwrap_or(u8::MAX).min(BEYOND_ASCII);
                bytes.first.extend(class.iter().flat_map(|it| byte(it.start())..=byte(it.end())));
            }
            HirKind::Capture(group) => return Self::of_pattern(&group.sub),
            HirKind::Repetition(repetition) => {
                let repeats = repetition.max.is_none_or(|max| max > 1);
                bytes.add_pattern(&repetition.sub, true, repeats);
            }
            HirKind::Alternation(ways) => {
                ways.iter().for_each(|way| bytes.add_pattern(way, true, false));
            }
            HirKind::Concat(parts) => {
                let (mut may_lead, mut may_follow) = (true, false);
                for part in parts {
                    bytes.add_pattern(part, may_lead, may_follow);
                    may_lead &= part.properties().minimum_len() == Some(0);
                    may_follow |= part.properties().maximum_len() != Some(0);
                }
            }
        }
        bytes
    }

    /// Adds a part of a pattern, which may start the value, or come after other characters, or both.
    fn add_pattern(&mut self, part: &Hir, may_lead: bool, may_follow: bool) {
        let own = Self::of_pattern(part);
        if may_lead {
            self.first.extend(&own.first);
        }
        if may_follow {
            self.later.extend(&own.first);
        }
        self.later.extend(own.later);
    }

    fn with_words(mut self, words: &[String]) -> Self {
        words.iter().for_each(|word| self.add_word(word.as_bytes()));
        self
    }

    fn add_word(&mut self, word: &[u8]) {
        self.first.extend(word.first());
        self.later.extend(word.iter().skip(1));
    }
}
