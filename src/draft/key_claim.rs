//! The keys that a drafted spec may get, and where each came from.

use super::format::{DraftFieldId, FieldFormula, Format};
use super::stated_formula::StatedFormula;

/// A key of a field in the spec.
#[derive(Clone)]
pub struct Key {
    pub field: DraftFieldId,
    pub name: &'static str,
    /// The value, written as TOML.
    pub value: String,
}

impl Key {
    pub fn new(field: DraftFieldId, name: &'static str, value: String) -> Self {
        Self { field, name, value }
    }
}

/// A key that the spec may get. It stays only if the spec loads with it, and all samples meet it.
#[derive(Clone, PartialEq)]
pub struct KeyClaim {
    /// For `graph` and `unlike`, which are keys of a list, the first of their fields.
    pub field: DraftFieldId,
    pub key: &'static str,
    /// The value, written as TOML.
    pub value: String,
    pub origin: ClaimOrigin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClaimOrigin {
    Format,
    Statement,
    Guess,
}

/// The text as a quoted TOML string.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A bound as a TOML value: a number as it is, and any other formula as a string.
pub fn bound(format: &Format, formula: &FieldFormula) -> String {
    spelled_bound(formula, format.text(formula))
}

pub fn spelled_bound<N>(formula: &StatedFormula<N>, text: String) -> String {
    let is_number =
        formula.names().is_empty() && text.parse::<f64>().is_ok_and(|it| it.abs() < 9e18);
    if is_number { text } else { string(&text) }
}

/// The name of the key that bounds a number, or the length of a string.
pub fn bound_name(is_string: bool, is_upper: bool) -> &'static str {
    (if is_string { ["min_length", "max_length"] } else { ["min", "max"] })[usize::from(is_upper)]
}
