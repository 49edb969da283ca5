//! What a statement says of a field's type, where the samples leave room for it.

use super::evidence::TokenKind;
use super::format::DraftFieldId;
use super::hints::Noun;
use super::operand::FieldClaim;
use super::record_layout::RecordLayout;
use crate::expr::Op;

/// The decimal places of a real number that no sample and no sentence gives any.
const USUAL_PLACES: usize = 3;
const MAX_PLACES: i128 = 18;

/// `claims` are all those of the statement.
pub fn stated_kind(layout: &RecordLayout, id: DraftFieldId, claims: &[FieldClaim]) -> TokenKind {
    let (field, evidence) = (&layout.format.fields[id], &layout.evidence[id]);
    let is_it = |term: &FieldClaim| term.as_item().is_some_and(|it| it.field == id);
    let calls = calls_on(claims, &is_it);
    let says = |names: &[&str]| calls.iter().any(|(name, _)| names.contains(name));
    let noun = field.declared.and_then(|it| it.noun).filter(|&it| it != Noun::Thing);
    let is_bounded = |claim: &FieldClaim| {
        let is_order = |op: &Op| matches!(op, Op::AtMost | Op::Less | Op::AtLeast | Op::Greater);
        matches!(claim, FieldClaim::Binary(op, ..) if is_order(op))
            && claim.parts().into_iter().any(is_it)
    };
    let is_number =
        says(&["integer"]) || noun == Some(Noun::Number) || claims.iter().any(is_bounded);
    let has_bars = field.symbol.eq_ignore_ascii_case("s") && says(&["bars"]);
    let is_string = says(&["string", "alphabet", "length", "pattern"])
        || noun == Some(Noun::String)
        || has_bars;
    // A number may happen to have as many digits as an earlier one says.
    let is_digits = is_number && !field.is_glued && evidence.kind == TokenKind::Word;
    let seen = if is_digits { TokenKind::of(&evidence.tokens) } else { evidence.kind };
    let places = calls.iter().find(|it| it.0 == "places").and_then(|(_, ends)| {
        let end = |at: usize| ends.get(at)?.constant().filter(|it| (0..=MAX_PLACES).contains(it));
        Some(TokenKind::Decimal(end(0)? as usize, end(1).filter(|&it| it > 0)? as usize))
    });
    let is_long = |term: &FieldClaim| {
        term.names().is_empty()
            && matches!(term, FieldClaim::Number(_) | FieldClaim::Binary(..))
            && term.constant().is_none_or(|it| it.unsigned_abs() > 1 << 63)
    };
    let has_long_bound = |claim: &FieldClaim| {
        let sides = claim.parts();
        sides.iter().any(|it| is_it(it.within_bars().unwrap_or(it)))
            && sides.into_iter().any(is_long)
    };
    match (seen, places) {
        (TokenKind::Text, _) if is_string && evidence.tokens.is_empty() => TokenKind::Word,
        (TokenKind::Int | TokenKind::Decimal(..) | TokenKind::Word, Some(places)) => places,
        (TokenKind::Word | TokenKind::Text, _) => seen,
        _ if is_string && !is_number => TokenKind::Word,
        (TokenKind::Int, _) if says(&["fractional"]) => TokenKind::Decimal(0, USUAL_PLACES),
        (TokenKind::Int, _) if claims.iter().any(has_long_bound) => TokenKind::BigInt,
        (TokenKind::Int | TokenKind::Padded | TokenKind::BigInt | TokenKind::Decimal(..), _) => {
            seen
        }
    }
}

/// The single value that is the length of each of a list of strings, if the statement speaks of them as
/// a grid of characters.
pub fn stated_width(
    layout: &RecordLayout,
    id: DraftFieldId,
    claims: &[FieldClaim],
) -> Option<DraftFieldId> {
    let mut items = claims.iter().flat_map(FieldClaim::items);
    items.any(|it| it.field == id && it.subscripts.len() == 2).then_some(())?;
    let width = |claim: &FieldClaim| {
        let FieldClaim::Binary(Op::Equal, length, width) = claim else { return None };
        let width = width.as_item()?.field;
        (length.length_of()?.field == id && layout.axes(width).is_empty()).then_some(width)
    };
    claims.iter().find_map(width)
}

/// Each function within the claims whose first argument is the field, with its other arguments.
fn calls_on<'a>(
    claims: impl IntoIterator<Item = &'a FieldClaim>,
    is_it: &dyn Fn(&FieldClaim) -> bool,
) -> Vec<(&'a str, &'a [FieldClaim])> {
    let mut calls = vec![];
    for claim in claims {
        if let Some((name, [first, rest @ ..])) = claim.as_call() {
            calls.extend(is_it(first).then_some((name, rest)));
        }
        calls.extend(claim.within_bars().filter(|it| is_it(it)).map(|_| ("bars", &[][..])));
        calls.extend(calls_on(claim.parts(), is_it));
    }
    calls
}
