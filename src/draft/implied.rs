//! The bounds that claims only imply, for the fields that have none of their own.

use super::atom_keys::sides;
use super::comparison::Comparisons;
use super::comparison::both_ways;
use super::format::{DraftFieldId, FieldFormula, FieldReference};
use super::key_claim::{Key, bound, bound_name};
use super::operand::{ClaimOperand, FieldClaim};
use super::record_layout::RecordLayout;
use super::stated::Atom;
use crate::expr::Op;

/// How many fields a bound is carried through.
const MAX_STEPS: usize = 6;

#[derive(Clone)]
pub struct ImpliedBound {
    pub field: DraftFieldId,
    pub is_upper: bool,
    limit: FieldFormula,
}

impl ImpliedBound {
    pub fn is_constant(&self) -> bool {
        self.limit.names().is_empty()
    }
}

/// The bounds that hold wherever the atom's premises do.
pub fn implied_bounds(atom: &Atom) -> Vec<ImpliedBound> {
    let layout = atom.glossary.layout;
    Comparisons(layout).of(&atom.claim).map(|claim| of_claim(layout, &claim)).unwrap_or_default()
}

fn of_claim(layout: &RecordLayout, claim: &FieldClaim) -> Vec<ImpliedBound> {
    if let FieldClaim::Binary(op @ (Op::And | Op::Or), left, right) = claim {
        let [left, right] = [left, right].map(|it| of_claim(layout, it));
        let wider = |own: &ImpliedBound| {
            let other =
                right.iter().find(|it| (it.field, it.is_upper) == (own.field, own.is_upper))?;
            loosest([own, other])
        };
        return if *op == Op::And {
            [left, right].concat()
        } else {
            left.iter().filter_map(wider).collect()
        };
    }
    let mut bounds = vec![];
    for (op, side, limit) in both_ways(claim) {
        let Some(limit) = formula(layout, limit) else { continue };
        for &(is_upper, gap) in sides(op) {
            let limit =
                limit.clone().plus(if Comparisons(layout).is_whole(side) { gap } else { 0 });
            let mut add = |field, limit| bounds.push(ImpliedBound { field, is_upper, limit });
            if let Some(field) = whole_field(layout, side) {
                add(field, limit);
            } else if is_upper {
                operands(layout, side).into_iter().for_each(|field| add(field, limit.clone()));
            } else if matches!(side, FieldClaim::Binary(Op::Multiply, ..))
                && limit.constant() > Some(0)
            {
                operands(layout, side)
                    .into_iter()
                    .for_each(|field| add(field, FieldFormula::Number(1)));
            }
        }
    }
    bounds
}

/// The field of which the term is each value, or each length.
fn whole_field(layout: &RecordLayout, term: &FieldClaim) -> Option<DraftFieldId> {
    let item = term.length_of().or(term.as_item()).filter(|it| it.is_general())?;
    (layout.is_string(item.field) == term.length_of().is_some()).then_some(item.field)
}

/// The fields in a sum or a product, none of which is greater than the whole.
fn operands(layout: &RecordLayout, term: &FieldClaim) -> Vec<DraftFieldId> {
    if term.items().iter().any(|it| layout.has_negatives(it.field)) {
        return vec![];
    }
    if let FieldClaim::Binary(Op::Add | Op::Multiply | Op::Max, left, right) = term {
        return [operands(layout, left), operands(layout, right)].concat();
    }
    match term.as_call() {
        // There are no more items than their sum.
        Some(("total" | "joint_total" | "across", [inner, ..])) => {
            let ids = operands(layout, inner);
            let count =
                ids.first().and_then(|&id| layout.places[id].repeat?.count()?.name()?.field());
            ids.into_iter().chain(count).collect()
        }
        Some(_) | None => whole_field(layout, term).into_iter().collect(),
    }
}

fn formula(layout: &RecordLayout, term: &FieldClaim) -> Option<FieldFormula> {
    if term.length_of().is_some() {
        return Some(FieldFormula::Name(FieldReference::Length(whole_field(layout, term)?)));
    }
    let value = |_: &ClaimOperand| {
        Some(FieldFormula::Name(FieldReference::Value(whole_field(layout, term)?)))
    };
    match term.as_call() {
        Some(("quotient", [a, b])) => {
            Some(FieldFormula::binary(Op::Divide, formula(layout, a)?, formula(layout, b)?))
        }
        Some(_) => None,
        None => {
            term.mapped(value, |part| formula(layout, part)).filter(|it| it.as_text().is_none())
        }
    }
}

/// The bound that holds if any one of these, on the same side of the same field, does.
pub fn loosest<'a>(bounds: impl IntoIterator<Item = &'a ImpliedBound>) -> Option<ImpliedBound> {
    let wider = |mut own: ImpliedBound, other: ImpliedBound| {
        let op = if own.is_upper { Op::Max } else { Op::Min };
        own.limit = match own.limit.constant().zip(other.limit.constant()) {
            Some((a, b)) if op.apply(a, b) == Some(a) => own.limit,
            Some(_) => other.limit,
            None if own.limit == other.limit => own.limit,
            None => FieldFormula::binary(op, own.limit, other.limit),
        };
        own
    };
    bounds.into_iter().cloned().reduce(wider)
}

/// The keys that may bound a field on one side, the nearest first. A limit that is read later than
/// the field gives way to its own bounds.
pub fn bounding_keys(
    layout: &RecordLayout,
    bounds: &[ImpliedBound],
    field: DraftFieldId,
    is_upper: bool,
) -> Vec<Key> {
    let limits_of = |field: DraftFieldId, offset: i128| {
        let own = bounds.iter().filter(move |it| (it.field, it.is_upper) == (field, is_upper));
        own.map(move |it| it.limit.clone().plus(offset))
    };
    let is_known = |id: DraftFieldId| {
        id < field && (layout.axes(id).is_empty() || layout.is_beside(id, field))
    };
    let mut keys = vec![];
    let mut limits: Vec<_> = limits_of(field, 0).collect();
    let mut seen = vec![field];
    for _ in 0..MAX_STEPS {
        let mut further = vec![];
        for limit in limits {
            let (base, offset) = limit.without_offset();
            if limit.names().iter().filter_map(|it| it.field()).all(is_known) {
                let name = bound_name(layout.is_string(field), is_upper);
                keys.push(Key::new(field, name, bound(layout.format, &limit)));
            } else if let Some(other) =
                base.name().and_then(|it| it.field()).filter(|it| !seen.contains(it))
            {
                seen.push(other);
                further.extend(limits_of(other, offset));
            }
        }
        limits = further;
    }
    keys
}
