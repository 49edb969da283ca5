//! The loop over a list in which a constraint's folds are worked out again and again.

#[cfg(feature = "cli")]
use super::constraint::ConstraintKind;
use super::constraint::{Condition, Within};
use super::id::FieldId;
use super::plan::Plan;
use super::term::{Function, Term};

pub struct FoldLoop<'a> {
    /// The field whose `index` is meant.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub owner: FieldId,
    /// The field for each of whose values the terms are worked out, unless that is done just once.
    pub along: Option<FieldId>,
    /// Whether that field's list is whole before the loop starts.
    pub is_whole: bool,
    pub terms: Vec<&'a Term>,
}

impl<'a> FoldLoop<'a> {
    /// `None` unless the constraint is a condition or a pair of bounds, and has a fold.
    #[cfg(feature = "cli")]
    pub fn of(plan: &Plan, kind: &'a ConstraintKind) -> Option<Self> {
        if let ConstraintKind::Within(within) = kind {
            return Self::of_bounds(plan, within);
        }
        if let ConstraintKind::Condition(it) = kind { Self::of_condition(it) } else { None }
    }

    pub fn of_condition(condition: &'a Condition) -> Option<Self> {
        let Condition { owner, along, is_for_each, ref formula, .. } = *condition;
        let term = &formula.term;
        term.has_fold().then(|| Self { owner, along, is_whole: is_for_each, terms: vec![term] })
    }

    pub fn of_bounds(plan: &Plan, within: &'a Within) -> Option<Self> {
        let field = &plan.fields[within.field];
        within.limits.given().any(|limit| limit.term.has_fold()).then(|| Self {
            owner: within.field,
            along: (field.is_array() || field.listed_by.is_some()).then_some(within.field),
            is_whole: field.is_array(),
            terms: within.limits.given().map(|limit| &limit.term).collect(),
        })
    }

    /// Whether a part of the terms can differ from one turn to the next.
    ///
    /// An element of a list that is still growing does not: once it has a value, it keeps it.
    pub fn changes(&self, plan: &Plan, part: &Term) -> bool {
        let Some(along) = self.along else { return false };
        let run = plan.fields[along].listed_by;
        let is_in_item = |id: FieldId| {
            id == along || run.is_some_and(|run| plan.records[run].fields.contains(&id))
        };
        let is_settled = |id: FieldId| {
            matches!(part, Term::Element(..))
                && plan.fields[id].listed_by == run
                && !self.may_hide_faults()
        };
        matches!(part, Term::Index | Term::Position(_))
            || part.current_field().is_some_and(is_in_item)
            || !self.is_whole && part.list().is_some_and(|id| is_in_item(id) && !is_settled(id))
    }

    /// An excused side of `&&` or `||` hides that the other looks at an element that is yet to come.
    fn may_hide_faults(&self) -> bool {
        let is_excusable = |part: &Term| {
            matches!(part, Term::Previous { .. } | Term::Call(Function::UnlessKeyword(_), _))
        };
        self.terms.iter().any(|term| term.has(&is_excusable))
    }
}
