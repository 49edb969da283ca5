//! Finds a value again in the text.

use std::ops::Range;

use super::input::Input;
use super::tokens::{phrase, skip_tokens, value_token};
use crate::plan::{Field, FieldKind};
use crate::values::Column;

/// The offsets of the column's value `index`, unless its text has been released.
pub fn find(input: &Input, field: &Field, column: &Column, index: usize) -> Option<Range<usize>> {
    let before = column.anchors.partition_point(|anchor| anchor.index <= index);
    let anchor = column.anchors[..before].last()?;
    let text = input.text_from(anchor.offset)?;
    let later = index - anchor.index;
    let span = match field.kind {
        FieldKind::Char(_) => {
            let start = (0..text.len()).filter(|&at| text[at] != b' ').nth(later)?;
            start..start + 1
        }
        FieldKind::Text(_) => 0..phrase(text, field.terminator.as_deref()).len(),
        FieldKind::Number(_) | FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Choice(_) => {
            let start = skip_tokens(text, later * anchor.stride);
            start..start + value_token(&text[start..], field).len()
        }
    };
    Some(anchor.offset + span.start..anchor.offset + span.end)
}
