//! What may follow what on a line.

use crate::diagnostic::{Diagnostic, Result};
use crate::expr::{Extent, Item, Piece};
use crate::plan::{Content, Field, FieldKind, Part, Plan};

/// Whether a list ends with its line, as `a[1..100]` does.
pub fn runs_to_line_end(extents: &[Extent]) -> bool {
    matches!(extents, [Extent::Until { end: None, .. }])
}

/// Whether a list takes whole lines up to an end mark, as `a[until eof]` does.
pub fn ends_lines(extents: &[Extent]) -> bool {
    matches!(extents, [Extent::Until { end: Some(end), .. }] if end == "eof" || end == "blank")
}

/// Lets `next` come after `before`, if it can.
pub fn follow(plan: &mut Plan, before: &Part, next: &Piece) -> Result<()> {
    match before.content {
        Content::Field(id) => follow_field(&mut plan.fields[id], next),
        Content::Record(_) if !next.spaced => {
            Err(Diagnostic::usage("a space must come after a record"))
        }
        Content::Record(_) | Content::Literal(_) => Ok(()),
    }
}

fn follow_field(field: &mut Field, next: &Piece) -> Result<()> {
    let is_text = matches!(field.kind, FieldKind::Text(_));
    match &next.item {
        Item::Literal(text) if is_text => {
            field.terminator = Some(if next.spaced { format!(" {text}") } else { text.clone() });
        }
        Item::Literal(text) => {
            let first = text.as_bytes()[0];
            field.stop = (!next.spaced || b",;:".contains(&first)).then_some(first);
        }
        Item::Name(..) if is_text => {
            let message =
                format!("only a literal can follow `{}`, to say where it ends", field.name);
            return Err(Diagnostic::usage(message));
        }
        Item::Name(..) if next.spaced || next.touches => {}
        Item::Name(..) => {
            return Err(Diagnostic::usage("a space must come between two fields")
                .help("put fields that touch in brackets, as in `[note octave]`"));
        }
    }
    Ok(())
}
