//! Which of a plan's bounds some valid input may reach.

use super::algebra::{Combination, ONE, ZERO, minus};
use super::analysis::Analysis;
use super::interval::{Interval, apply};
use super::ranges::{MAX_COUNT, Ranges};
use crate::constraint::Bound;
use crate::expr::Op;
use crate::plan::constraint::Sum;
use crate::plan::{ConstraintId, ConstraintKind, FieldId, Formula, List, Plan, Term};

impl Analysis<'_> {
    pub fn attainable_bounds<'p>(&self, plan: &'p Plan) -> Vec<Bound<'p>> {
        let mut bounds = Bound::all(plan);
        bounds.retain(|bound| self.may_attain(plan, bound.constraint, bound.limit));
        bounds
    }

    /// False only if the other constraints are sure to keep what this one measures from the limit.
    fn may_attain(&self, plan: &Plan, id: ConstraintId, limit: &Formula) -> bool {
        // The analysis knows of our own limit on lists, which binds no test from elsewhere.
        if limit.term.constant().is_some_and(|it| it > MAX_COUNT)
            && plan.constraints[id].kind.fields().iter().any(|&it| plan.fields[it].is_count)
        {
            return true;
        }
        let mut ranges = self.ranges.clone();
        for (range, restriction) in ranges.fields.iter_mut().zip(&self.restrictions) {
            *range = restriction.range;
        }
        let kind = &plan.constraints[id].kind;
        let wanted = ranges.of_term(&limit.term);
        if let ConstraintKind::Within(within) = kind {
            return self.may_be(plan, within.field, &limit.term, &ranges);
        }
        let ConstraintKind::Sum(sum) = kind else { return true };
        !self.totals(plan, sum, &ranges).intersection(wanted).is_empty()
    }

    fn may_be(&self, plan: &Plan, id: FieldId, limit: &Term, ranges: &Ranges) -> bool {
        let restriction = &self.restrictions[id];
        let conditions =
            restriction.all_clauses().filter_map(|clause| clause.condition(Term::Field(id)));
        let mut at_limit = conditions.map(|condition| condition.replaced(&Term::Field(id), limit));
        !ranges.of_term(limit).intersection(restriction.range).is_empty()
            && at_limit.all(|condition| {
                // Counted from its end, a list shows that a position stays below its length.
                let from_end = last_index(plan, id)
                    .map(|last| condition.replaced(&Term::Index, &minus(last, Term::Index)));
                from_end.iter().chain([&condition]).all(|it| truth(it, ranges).max > 0)
            })
    }

    /// Where a sum lies, by its number of summands and by the other sums of the same.
    fn totals(&self, plan: &Plan, sum: &Sum, ranges: &Ranges) -> Interval {
        let field = &plan.fields[sum.field];
        let summand =
            |sum: &Sum| sum.of.as_ref().map_or(Term::Field(sum.field), |of| of.term.clone());
        let length = |count: Option<&Formula>, list: List| match count {
            Some(count) => ranges.of_term(&count.term).intersection(Interval::new(0, i128::MAX)),
            None => {
                let facts = match list {
                    List::Row(id) => &self.facts.fields[id].list,
                    List::Run(id) => &self.facts.records[id].list,
                };
                Interval::new(
                    0,
                    facts.length.max.as_ref().map_or(i128::MAX, |it| ranges.of_term(&it.term).max),
                )
            }
        };
        let mut factors: Vec<_> = field
            .shape
            .counts()
            .into_iter()
            .map(|it| length(Some(it), List::Row(sum.field)))
            .collect();
        factors.extend(field.shape.end().map(|_| length(None, List::Row(sum.field))));
        let is_inside = |&record: &_| sum.per.is_some_and(|per| record != per);
        for record in plan.ancestry(field.record).take_while(is_inside) {
            factors.extend(
                plan.records[record]
                    .count
                    .as_ref()
                    .map(|it| length(it.formula(), List::Run(record))),
            );
        }
        let mut each = ranges.of_term(&summand(sum));
        if field.variant.is_some() || !field.keywords.is_empty() {
            each = each.including(0);
        }
        let mut totals = factors.into_iter().fold(each, |a, b| apply(Op::Multiply, a, b));
        for (_, other) in &self.facts.fields[sum.field].sums {
            if other.per == sum.per && summand(other) == summand(sum) {
                let limits = other
                    .limits
                    .as_ref()
                    .map(|it| it.as_ref().map_or(totals, |it| ranges.of_term(&it.term)));
                totals = totals.intersection(Interval::new(limits.min.min, limits.max.max));
            }
        }
        totals
    }
}

/// The greatest position in the field's list, if a formula counts that.
fn last_index(plan: &Plan, id: FieldId) -> Option<Term> {
    let field = &plan.fields[id];
    let count = match (&field.shape.counts()[..], field.listed_by) {
        ([count], _) => *count,
        ([], Some(record)) => plan.records[record].count_formula()?,
        _ => return None,
    };
    Some(minus(count.term.clone(), ONE))
}

/// As `Ranges::of_term`, but what stands on both sides of a comparison cancels.
fn truth(condition: &Term, ranges: &Ranges) -> Interval {
    if let Term::Binary(op, left, right) = condition {
        if op.is_logical() {
            return apply(*op, truth(left, ranges), truth(right, ranges));
        }
        if let Some(difference) = Combination::difference(left, right) {
            return ranges.of_term(&Term::binary(*op, difference.to_term(), ZERO));
        }
    }
    ranges.of_term(condition)
}
