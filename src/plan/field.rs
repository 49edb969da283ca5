//! A field: its type, its shape, and what the reader must do for it.

use std::ops::Range;
use std::sync::Arc;

use super::alphabet::Alphabet;
use super::bounds::Bounds;
use super::format::{Shape, Variant};
use super::id::{ConstraintId, RecordId};
use super::numeric::Numeric;
use crate::syntax::Language;

/// The keywords of a number are held as this code and those after it.
const FIRST_KEYWORD: i128 = i64::MIN as i128;

/// A field at one place of the format.
///
/// Its *list* is the row or grid that it is, or else its values over the nearest repeated record.
pub struct Field {
    pub name: String,
    /// Where the spec defines it.
    pub span: Range<usize>,
    pub record: RecordId,
    /// The tag that it follows, if it is on a tagged line.
    pub variant: Option<Variant>,
    pub kind: FieldKind,
    pub shape: Shape,
    /// The first byte of punctuation that may follow with no space between.
    pub stop: Option<u8>,
    /// If the next field touches it, the characters with which that may start.
    pub next_starts: Option<Alphabet>,
    /// For a text, the literal that ends it before its line does.
    pub terminator: Option<String>,
    /// Words that may stand in the place of a number.
    pub keywords: Vec<String>,
    /// Whether a line break may stand for a space between its values.
    pub wrap: bool,
    /// How many spaces may come before a value.
    pub padding: usize,
    /// Values from the statement, as the input would spell them.
    pub hints: Vec<String>,
    /// The repeated record that makes a list of it, if it is a single value.
    pub listed_by: Option<RecordId>,
    /// Whether a formula names it.
    pub is_named: bool,
    /// Whether it says how many values or records come.
    pub is_count: bool,
    /// The constraints that are due once it is read.
    pub due: Vec<ConstraintId>,
    /// The constraints that are due later, but must see each of its values as it passes.
    pub observers: Vec<ConstraintId>,
}

#[derive(Clone)]
pub enum FieldKind {
    Number(Numeric),
    /// An integer of any length, which is held as a string.
    BigInt,
    Char(Alphabet),
    Word(Option<Alphabet>),
    Choice(Vec<String>),
    /// The rest of a line, or as far as a literal.
    Text(Option<Arc<dyn Language>>),
}

impl Field {
    /// A single value, of which nothing more is known yet.
    pub fn new(name: &str, span: Range<usize>, record: RecordId, kind: FieldKind) -> Self {
        Self {
            name: name.into(),
            span,
            record,
            variant: None,
            kind,
            shape: Shape::One,
            stop: None,
            next_starts: None,
            terminator: None,
            keywords: vec![],
            wrap: false,
            padding: 0,
            hints: vec![],
            listed_by: None,
            is_named: false,
            is_count: false,
            due: vec![],
            observers: vec![],
        }
    }

    pub fn is_array(&self) -> bool {
        !matches!(self.shape, Shape::One)
    }

    pub fn is_int(&self) -> bool {
        matches!(self.kind, FieldKind::Number(Numeric::INT)) && self.keywords.is_empty()
    }

    /// Whether its values are strings, which bounds and sums measure by their length.
    pub fn is_string(&self) -> bool {
        match self.kind {
            FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Text(_) => true,
            FieldKind::Number(_) | FieldKind::Char(_) | FieldKind::Choice(_) => false,
        }
    }

    pub fn places(&self) -> u32 {
        if let FieldKind::Number(numeric) = self.kind { numeric.places } else { 0 }
    }

    pub fn language(&self) -> Option<&dyn Language> {
        if let FieldKind::Text(language) = &self.kind { language.as_deref() } else { None }
    }

    /// What its bounds measure, given the name of a value: "n", or "the length of s".
    pub fn measure(&self, value_name: &str) -> String {
        if self.is_string() { format!("the length of {value_name}") } else { value_name.into() }
    }

    /// The values that stand for its keywords.
    pub fn keyword_codes(&self) -> Bounds<i128> {
        Bounds::new(FIRST_KEYWORD, FIRST_KEYWORD + self.keywords.len() as i128 - 1)
    }

    /// The keyword that `value` stands for, if any.
    pub fn keyword(&self, value: i128) -> Option<&str> {
        self.keywords.get(usize::try_from(value.checked_sub(FIRST_KEYWORD)?).ok()?).map(|it| &**it)
    }

    /// Whether one of its values may be several tokens.
    pub fn has_phrases(&self) -> bool {
        matches!(&self.kind, FieldKind::Choice(words) if words.iter().any(|it| it.contains(' ')))
    }

    /// The value of the character, choice or keyword that is spelled `text`.
    pub fn symbol(&self, text: &str) -> Option<i128> {
        match &self.kind {
            FieldKind::Char(alphabet) => match *text.as_bytes() {
                [byte] if alphabet.contains(byte) => Some(byte.into()),
                _ => None,
            },
            FieldKind::Choice(words) => words.iter().position(|word| word == text)?.try_into().ok(),
            FieldKind::Number(_) => {
                Some(FIRST_KEYWORD + self.keywords.iter().position(|word| word == text)? as i128)
            }
            FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Text(_) => None,
        }
    }

    /// A value, or a string's length, as the input spells it.
    pub fn spell(&self, value: i128) -> String {
        match &self.kind {
            FieldKind::Number(numeric) => {
                self.keyword(value).map_or_else(|| numeric.spell(value), Into::into)
            }
            FieldKind::Char(_) => char::from(value as u8).into(),
            FieldKind::Choice(words) => words[value as usize].clone(),
            FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Text(_) => value.to_string(),
        }
    }
}
