//! What the quick readers need to know of a field, worked out once before reading.

use crate::plan::{Alphabet, Field, FieldId, FieldKind, Numeric, Plan};

/// The place of a field in a line, with what its values usually look like there.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub field: FieldId,
    /// Whether a space comes before the first value, unless that starts a line.
    pub spaced: bool,
    pub form: QuickForm<'a>,
}

// An explicit tag is quicker to branch on than one that is folded into the fields.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum QuickForm<'a> {
    Integer,
    Number(Numeric),
    Choice(&'a [String]),
    /// A choice of consecutive characters, as most tags are.
    Ordinal {
        first: u8,
        count: u8,
    },
    Chars(&'a Alphabet),
    /// A field that only `cells` can read.
    Other,
}

impl<'a> Slot<'a> {
    pub fn new(plan: &'a Plan, field: FieldId, spaced: bool) -> Self {
        Self { field, spaced, form: QuickForm::of(&plan.fields[field]) }
    }
}

impl<'a> QuickForm<'a> {
    fn of(field: &'a Field) -> Self {
        match &field.kind {
            _ if field.next_starts.is_some() => Self::Other,
            _ if field.is_int() => Self::Integer,
            FieldKind::Char(alphabet) => Self::Chars(alphabet),
            // Punctuation may end a token within what looks like one value.
            _ if field.stop.is_some() => Self::Other,
            FieldKind::Number(numeric) if numeric.is_plain() => Self::Number(*numeric),
            FieldKind::Choice(words) if !field.has_phrases() => Self::of_choice(words),
            FieldKind::Number(_)
            | FieldKind::BigInt
            | FieldKind::Choice(_)
            | FieldKind::Word(_)
            | FieldKind::Text(_) => Self::Other,
        }
    }

    fn of_choice(words: &'a [String]) -> Self {
        let first = words.first().and_then(|word| word.bytes().next()).unwrap_or(0);
        let consecutive = words.iter().zip(first..=b'~');
        let count = consecutive.take_while(|(word, letter)| word.as_bytes() == [*letter]).count();
        if count == words.len() {
            Self::Ordinal { first, count: count as u8 }
        } else {
            Self::Choice(words)
        }
    }
}
