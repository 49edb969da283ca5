//! The commonest checks, in a form that is quick enough to make on every value as it is read.

use index_vec::IndexVec;

use super::check::Memory;
use crate::plan::constraint::{Condition, Within};
use crate::plan::{Bounds, ConstraintId, ConstraintKind, FieldId, Formula, Plan};
use crate::values::{IntSet, Scope, SimpleTerm, extremes};

type Memories = IndexVec<ConstraintId, Memory>;

/// A shortcut can tell that a constraint holds, but cannot explain a fault.
#[repr(u8)]
pub enum Shortcut<'a> {
    ValueWithin(SimpleRange),
    ArrayWithin(SimpleRange),
    Distinct(FieldId),
    /// A permutation of the numbers that start at this term.
    Permutation(FieldId, SimpleTerm),
    Condition(&'a Condition),
}

pub struct SimpleRange {
    constraint: ConstraintId,
    field: FieldId,
    limits: Bounds<SimpleTerm>,
}

impl<'a> Shortcut<'a> {
    pub fn of(plan: &'a Plan, id: ConstraintId) -> Option<Self> {
        match &plan.constraints[id].kind {
            ConstraintKind::Within(within) => {
                let field = &plan.fields[within.field];
                let range = SimpleRange::of(id, within)?;
                if field.is_array() {
                    (field.is_int() && within.is_steady).then_some(Self::ArrayWithin(range))
                } else {
                    Some(Self::ValueWithin(range))
                }
            }
            ConstraintKind::Distinct(distinct) => match distinct.fields[..] {
                [field] if plan.fields[field].is_int() => Some(Self::Distinct(field)),
                _ => None,
            },
            ConstraintKind::Permutation(permutation) => {
                Some(Self::Permutation(permutation.field, SimpleTerm::of(&permutation.from.term)?))
            }
            ConstraintKind::Condition(condition) => {
                let is_simple = !condition.is_for_each && !condition.formula.term.has_fold();
                is_simple.then_some(Self::Condition(condition))
            }
            ConstraintKind::BigWithin(_)
            | ConstraintKind::InAlphabet(_)
            | ConstraintKind::MatchesPattern(_)
            | ConstraintKind::Except(_)
            | ConstraintKind::DistinctChars(_)
            | ConstraintKind::DistinctBy(_)
            | ConstraintKind::Sum(_)
            | ConstraintKind::ItemCount(_)
            | ConstraintKind::Sorted(_)
            | ConstraintKind::Graph(_)
            | ConstraintKind::Reaches(_) => None,
        }
    }

    #[inline(always)]
    pub fn holds(&self, scope: &Scope, memories: &mut Memories) -> bool {
        match self {
            Self::ValueWithin(range) => {
                range.admits(Bounds::exactly(scope.tracks[range.field].latest), scope, memories)
            }
            Self::ArrayWithin(range) => range.admits_array(scope, memories),
            Self::Distinct(field) => is_distinct(scope, *field),
            Self::Permutation(field, first) => is_permutation(scope, *field, first),
            Self::Condition(condition) => is_met(scope, condition),
        }
    }
}

fn ints(scope: &Scope, field: FieldId) -> &[i64] {
    &scope.values.columns[field].ints[scope.list(field)]
}

fn is_distinct(scope: &Scope, field: FieldId) -> bool {
    IntSet::are_distinct(ints(scope, field))
}

fn is_permutation(scope: &Scope, field: FieldId, first: &SimpleTerm) -> bool {
    let values = ints(scope, field);
    let first = first.value(scope);
    let wanted = Bounds::new(first, first.saturating_add(values.len() as i128 - 1));
    extremes(values).map(i128::from) == wanted && IntSet::are_distinct(values)
}

fn is_met(scope: &Scope, condition: &Condition) -> bool {
    match scope.evaluate(&condition.formula.term, scope.tracks[condition.owner].index()) {
        Ok(truth) => truth > 0,
        Err(cause) => cause.asks_nothing(),
    }
}

impl SimpleRange {
    fn of(constraint: ConstraintId, within: &Within) -> Option<Self> {
        let limit = |formula: &Option<Formula>, widest: i128| match formula {
            Some(formula) => SimpleTerm::of(&formula.term),
            None => Some(SimpleTerm::constant(widest)),
        };
        let min = limit(&within.limits.min, i128::MIN)?;
        let max = limit(&within.limits.max, i128::MAX)?;
        Some(Self { constraint, field: within.field, limits: Bounds { min, max } })
    }

    #[inline(never)]
    fn admits_array(&self, scope: &Scope, memories: &mut Memories) -> bool {
        let found = extremes(ints(scope, self.field));
        found.is_empty() || self.admits(found.map(i128::from), scope, memories)
    }

    /// Whether all values from the least to the greatest that were `found` are within the limits.
    /// If so, it notes which limits they reach.
    #[inline(always)]
    fn admits(&self, found: Bounds<i128>, scope: &Scope, memories: &mut Memories) -> bool {
        let min = self.limits.min.value(scope);
        let max = self.limits.max.value(scope);
        if min < found.min && found.max < max {
            return true;
        }
        if found.min < min || max < found.max {
            return false;
        }
        let reached = &mut memories[self.constraint].reached;
        reached.min |= found.min == min;
        reached.max |= found.max == max;
        true
    }
}
