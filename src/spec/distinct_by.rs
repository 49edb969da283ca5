//! The key `distinct` of `[lists]`, where it has expressions rather than names.

use std::ops::Range;

use super::resolver::Resolver;
use super::term_type::{TermType, places_of};
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::Expr;
use crate::plan::{DistinctBy, DistinctKey, FieldId, Formula, KeyKind, Plan, RecordId, Term};

/// Whether the text is more than names with blanks or commas between.
pub fn has_expression(text: &str) -> bool {
    !text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_,".contains(c))
}

/// `singles` are the fields of which each record has one value.
pub fn distinct_by(
    plan: &Plan,
    record: RecordId,
    singles: &[FieldId],
    text: &str,
) -> Result<DistinctBy> {
    let names_none = || {
        let name = &plan.records[record].name;
        Diagnostic::usage(format!("this names no single value of each `{name}`"))
            .spanning(0..text.len())
    };
    let &last = singles.last().ok_or_else(names_none)?;
    let resolver = Resolver { unread: last + 1, ..Resolver::at_field(plan, last) };
    let mut keys = vec![];
    for span in between_commas(text) {
        // With blanks before it, a key has the spans of the whole text.
        let expr = Expr::parse(&format!("{}{}", " ".repeat(span.start), &text[span.clone()]))?;
        let (term, found) = resolver.term(&expr)?;
        if term.has(&|part| matches!(part, Term::Fold(_) | Term::Previous { .. })) {
            return Err(expr
                .error("`distinct` takes neither a fold nor `previous`")
                .help("state it as a `must`: `all(j in 0..index - 1, …)`"));
        }
        let is_stray = |id| plan.records[record].fields.contains(id) && !singles.contains(id);
        if let Some(&stray) = term.fields().iter().find(|&id| is_stray(id)) {
            let (field, record) = (&plan.fields[stray].name, &plan.records[record].name);
            return Err(expr.error(format!("`{field}` is not a single value of each `{record}`")));
        }
        let kind = match found {
            TermType::Symbol(id) => KeyKind::Symbol(id),
            TermType::Letter => KeyKind::Letter,
            TermType::String if term.field().is_some() => KeyKind::Text,
            TermType::String | TermType::Number { .. } | TermType::Truth | TermType::Big => {
                KeyKind::Number { places: places_of(&expr, found)? }
            }
        };
        keys.push(DistinctKey { formula: Formula { term, text: text[span].trim().into() }, kind });
    }
    let is_named = |id: &FieldId| keys.iter().any(|key| key.formula.term.fields().contains(id));
    let fields: Vec<_> = singles.iter().copied().filter(is_named).collect();
    if fields.is_empty() {
        return Err(names_none());
    }
    Ok(DistinctBy { record, fields, keys })
}

/// The parts of a text between those commas that stand outside brackets and quotes.
fn between_commas(text: &str) -> Vec<Range<usize>> {
    let mut parts = vec![];
    let mut start = 0;
    let mut depth = 0;
    let mut quote = None;
    for (at, character) in text.char_indices() {
        match character {
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '\'' | '"' => quote = Some(character),
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 => {
                parts.push(start..at);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(start..text.len());
    parts
}
