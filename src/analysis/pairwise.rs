//! Finds the rules that compare several fields of each record with those of all earlier ones, such
//! as that no two discs overlap.

use index_vec::{IndexVec, index_vec};

use super::algebra::{ZERO, conjuncts, current_fields, mentions};
use super::facts::Facts;
use super::ranges::Ranges;
use crate::expr::Op;
use crate::plan::{FieldId, FoldKind, Plan, Term};

/// The part that a field has in the pairwise rules of its record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PairRole {
    /// As the centre of a disc: a clash is escaped by going elsewhere.
    Place,
    /// As a radius: a lower value never makes a rule harder to meet.
    Extent,
}

/// How a term moves as one field rises.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Flat,
    Rising,
    Falling,
    Unknown,
}

impl PairRole {
    pub fn find_all(
        plan: &Plan,
        facts: &Facts,
        ranges: &Ranges,
    ) -> IndexVec<FieldId, Option<Self>> {
        let mut roles = index_vec![None; plan.fields.len()];
        let conditions = facts.fields.iter().flat_map(|field| &field.conditions);
        for claim in conditions.flat_map(|it| claims_on_all(&it.formula.term)) {
            for id in compared_fields(plan, &claim) {
                let is_extent = Trend::of(&claim, id, ranges) == Trend::Falling
                    && roles[id] != Some(Self::Place);
                roles[id] = Some(if is_extent { Self::Extent } else { Self::Place });
            }
        }
        roles
    }
}

/// What the outermost `all`s of a condition claim for each value of their counters.
fn claims_on_all(condition: &Term) -> Vec<Term> {
    let parts = condition.parts_within(|it| matches!(it, Term::Binary(op, ..) if op.is_logical()));
    let claims = |part: &Term| {
        let Term::Fold(fold) = part else { return vec![] };
        if fold.kind == FoldKind::All { conjuncts(&fold.body) } else { vec![] }
    };
    parts.into_iter().flat_map(claims).collect()
}

/// The fields of one plain record that a claim compares with earlier records, if they are several.
fn compared_fields(plan: &Plan, claim: &Term) -> Vec<FieldId> {
    let Some(record) = claim.lists().into_iter().max().and_then(|id| plan.fields[id].listed_by)
    else {
        return vec![];
    };
    let mut fields = current_fields(claim);
    fields.retain(|&id| plan.fields[id].listed_by == Some(record));
    fields.sort_unstable();
    fields.dedup();
    let record = &plan.records[record];
    let has_tags = record.listed.iter().any(|&id| plan.fields[id].variant != record.variant);
    if fields.len() < 2 || has_tags || !record.descendants.is_empty() { vec![] } else { fields }
}

impl Trend {
    /// A condition rises if it goes from false to true.
    fn of(term: &Term, x: FieldId, ranges: &Ranges) -> Self {
        if !mentions(term, x) {
            return Self::Flat;
        }
        let Term::Binary(op, left, right) = term else {
            return if *term == Term::Field(x) { Self::Rising } else { Self::Unknown };
        };
        let [a, b] = [left, right].map(|side| Self::of(side, x, ranges));
        let is_natural = |side: &Term| ranges.of_term(side).min >= 0;
        match op {
            Op::Add | Op::And | Op::Or | Op::Min | Op::Max => a.with(b),
            Op::Subtract | Op::Greater | Op::AtLeast => a.with(b.reversed()),
            Op::Less | Op::AtMost => a.reversed().with(b),
            Op::Multiply
                if (a == Self::Flat || is_natural(right))
                    && (b == Self::Flat || is_natural(left)) =>
            {
                a.with(b)
            }
            Op::Power | Op::Divide if b == Self::Flat && is_natural(left) && is_natural(right) => a,
            Op::Equal if **right == ZERO && left.is_truth() => a.reversed(),
            Op::Multiply | Op::Power | Op::Divide | Op::Remainder | Op::Equal | Op::Unequal => {
                Self::Unknown
            }
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::Rising => Self::Falling,
            Self::Falling => Self::Rising,
            Self::Flat | Self::Unknown => self,
        }
    }

    /// The trend of a sum of two terms.
    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat, only) | (only, Self::Flat) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}
