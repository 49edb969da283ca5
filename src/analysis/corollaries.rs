//! Restates a condition on a whole list as constraints on each item, which can be met as the items
//! are drawn: `all` as a condition on the item that comes last, and `count`, `sum` and `any` as sums.

use super::algebra::{
    Combination, ONE, ZERO, at_most, conjuncts, constant_difference, minus, negated, opposite,
    plus, times, unless,
};
use crate::expr::Op;
use crate::plan::constraint::{Condition, ItemCount, Sum};
use crate::plan::{Bounds, ConstraintKind, FieldId, Fold, FoldKind, Formula, Plan, Shape, Term};

/// Constraints that hold whenever the condition does.
pub fn corollaries(plan: &Plan, condition: &Condition) -> Vec<ConstraintKind> {
    let mut found = vec![];
    for claim in conjuncts(&condition.formula.term).iter().flat_map(without_extremes) {
        let Some(list) = claim.lists().into_iter().max() else { continue };
        let restater = Restater { plan, list, condition };
        let is_item = |part: &Term| part.current_field().is_some_and(|id| restater.is_aligned(id));
        if claim.has(&|part| *part == Term::Index || is_item(part)) {
            let peeled = restater.peeled(&claim);
            found.extend((peeled != claim).then(|| restater.for_each(peeled)));
        } else {
            found.extend(restater.conditions(&claim));
            found.extend(restater.total(None, &claim));
        }
    }
    found
}

/// `max(x in a, x) <= k` is an `all`, and `max(x in a, x) >= k` an `any`.
fn without_extremes(claim: &Term) -> Vec<Term> {
    if let Term::Binary(op, left, right) = claim
        && let Term::Fold(fold) = &**left
        && matches!(fold.kind, FoldKind::Min | FoldKind::Max)
        && op.is_comparison()
        && *op != Op::Unequal
        && !right.has_fold()
    {
        let quantified = |kind, op| {
            let body = Term::binary(op, fold.body.clone(), (**right).clone());
            Term::Fold(Box::new(Fold { kind, body, ..(**fold).clone() }))
        };
        let inwards = if fold.kind == FoldKind::Max { Op::AtMost } else { Op::AtLeast };
        if *op == Op::Equal {
            return vec![quantified(FoldKind::All, inwards), quantified(FoldKind::Any, *op)];
        }
        let is_inwards = matches!(op, Op::Less | Op::AtMost) == (inwards == Op::AtMost);
        return vec![quantified(if is_inwards { FoldKind::All } else { FoldKind::Any }, *op)];
    }
    vec![claim.clone()]
}

/// A fold's counter, by its depth, and a value for it.
type Pin = (usize, Term);

struct Restater<'a> {
    plan: &'a Plan,
    /// The last of the lists that the claim looks into.
    list: FieldId,
    condition: &'a Condition,
}

impl Restater<'_> {
    /// For each element that can be the latest, the claim with that element as the current item.
    fn conditions(&self, claim: &Term) -> Vec<ConstraintKind> {
        let parts = claim.parts();
        let elements = parts.iter().filter_map(|part| {
            if let Term::Element(id, indices) = part { Some((*id, indices)) } else { None }
        });
        let elements: Vec<_> = elements.filter(|&(id, _)| self.is_aligned(id)).collect();
        let mut terms = vec![];
        for (_, indices) in &elements {
            let is_later = |(_, other): &(_, &Vec<Term>)| is_always_after(other, indices, &parts);
            if let Some(pins) = self.pins(indices).filter(|_| !elements.iter().any(is_later)) {
                terms.push(self.current(&self.pinned(claim, &pins)));
            }
        }
        terms.dedup();
        terms.into_iter().map(|term| self.for_each(term)).collect()
    }

    fn for_each(&self, term: Term) -> ConstraintKind {
        let formula = Formula { term, text: self.condition.formula.text.clone() };
        let owner = self.list;
        let along = Some(owner);
        let condition = Condition { owner, formula, is_for_each: true, along, ..*self.condition };
        ConstraintKind::Condition(condition)
    }

    /// The term with the current item taken out of each sum over `0..index`, so that it can be solved for.
    fn peeled(&self, term: &Term) -> Term {
        if let Term::Fold(fold) = term
            && fold.kind == FoldKind::Sum
            && fold.range == Bounds::new(ZERO, Term::Index)
        {
            let own = self.current(&fold.body.replaced(&Term::Variable(fold.depth), &Term::Index));
            let range = Bounds::new(ZERO, minus(Term::Index, ONE));
            return plus(Term::Fold(Box::new(Fold { range, ..(**fold).clone() })), own);
        }
        term.map_children(|part| self.peeled(part))
    }

    /// The values of the counters for which these indices pick the current item.
    fn pins(&self, indices: &[Term]) -> Option<Vec<Pin>> {
        let pin = |(index, place): (&Term, Term)| {
            let Combination { constant, multiples } = Combination::difference(index, &ZERO)?;
            let [(1, &Term::Variable(depth))] = multiples[..] else { return None };
            Some((depth, minus(place, Term::Constant(constant))))
        };
        indices.iter().zip(self.place(indices.len())).map(pin).collect()
    }

    /// The current item's place, as this many indices.
    fn place(&self, indices: usize) -> Vec<Term> {
        match &self.plan.fields[self.list].shape {
            Shape::Grid { width, .. } if indices == 2 => [Op::Divide, Op::Remainder]
                .map(|op| Term::binary(op, Term::Index, width.term.clone()))
                .into(),
            Shape::Grid { .. } | Shape::Row(_) | Shape::One => vec![Term::Index],
        }
    }

    /// What the claim says for just these values of the counters of its `all`s.
    fn pinned(&self, claim: &Term, pins: &[Pin]) -> Term {
        if matches!(claim, Term::Binary(op, ..) if op.is_logical()) {
            return claim.map_children(|side| self.pinned(side, pins));
        }
        let Term::Fold(fold) = claim else { return claim.clone() };
        if fold.kind != FoldKind::All {
            return claim.clone();
        }
        let body = self.pinned(&fold.body, pins);
        match pins.iter().find(|(depth, _)| *depth == fold.depth) {
            Some((depth, value)) => {
                unless(self.outside(fold, value), body.replaced(&Term::Variable(*depth), value))
            }
            None => {
                Term::Fold(Box::new(Fold { body, range: self.so_far(fold), ..(**fold).clone() }))
            }
        }
    }

    /// The fold's range, without the items of the list that are still to come.
    fn so_far(&self, fold: &Fold) -> Bounds<Term> {
        let record = self.plan.fields[self.list].listed_by;
        let is_open = |id: FieldId| {
            id == self.list || record.is_some() && self.plan.fields[id].listed_by == record
        };
        let counts_items = fold.body.has(&|part| {
            matches!(part, Term::Element(id, indices)
                if is_open(*id) && indices[..] == [Term::Variable(fold.depth)])
        });
        let mut range = fold.range.clone();
        if counts_items && !range.max.has(&|part| matches!(part, Term::Variable(_))) {
            range.max = Term::binary(Op::Min, range.max, Term::Index);
        }
        range
    }

    /// The condition that a value for the fold's counter is outside its range, unless it never is.
    fn outside(&self, fold: &Fold, value: &Term) -> Option<Term> {
        let field = &self.plan.fields[self.list];
        let count = field.listed_by.and_then(|id| self.plan.records[id].count_formula());
        let mut lengths = vec![(Term::Index, Term::Length(self.list))];
        let counts = count.into_iter().chain(field.shape.counts());
        let counts: Vec<_> = counts.map(|count| count.term.clone()).collect();
        lengths.extend(self.place(counts.len()).into_iter().zip(counts));
        let is_surely = |small: &Term, large: &Term| constant_difference(large, small) >= Some(0);
        let may_be_below = !lengths
            .iter()
            .any(|(place, _)| is_surely(&fold.range.min, &value.replaced(place, &ZERO)));
        let may_be_above = !lengths.iter().any(|(place, length)| {
            is_surely(&value.replaced(place, &minus(length.clone(), ONE)), &fold.range.max)
        });
        let below = may_be_below.then(|| at_most(fold.range.min.clone(), value.clone()));
        let above = may_be_above.then(|| at_most(value.clone(), fold.range.max.clone()));
        below.iter().chain(&above).map(opposite).reduce(|a, b| Term::binary(Op::Or, a, b))
    }

    /// The term with `a[index]` rewritten as `a`, and `a[index - 1]` as the previous value of `a`.
    fn current(&self, term: &Term) -> Term {
        if let Term::Element(field, indices) = term
            && self.is_aligned(*field)
        {
            let places = indices.iter().zip(self.place(indices.len()));
            let offsets: Vec<_> =
                places.map(|(index, it)| constant_difference(index, &it)).collect();
            match offsets[..] {
                [Some(0)] | [Some(0), Some(0)] => return Term::Field(*field),
                [Some(-1)] => return Term::Previous { field: *field, is_read: true },
                _ => {}
            }
        }
        term.map_children(|part| self.current(part))
    }

    /// The claim as limits on a sum over the items or on their number, unless the exception holds.
    fn total(&self, exception: Option<&Term>, claim: &Term) -> Option<ConstraintKind> {
        if let Term::Fold(fold) = claim
            && fold.kind == FoldKind::Any
        {
            let count = Fold { kind: FoldKind::Sum, ..(**fold).clone() };
            return self.total(exception, &at_most(ONE, Term::Fold(Box::new(count))));
        }
        let Term::Binary(op, left, right) = claim else { return None };
        if *op == Op::Or && exception.is_none() {
            let (other, own) = if self.is_earlier(left) { (left, right) } else { (right, left) };
            return self.total(Some(other), own).filter(|_| self.is_earlier(other));
        }
        let mut rest = Combination::difference(left, right).filter(|_| op.is_comparison())?;
        let own: Vec<_> = rest.multiples.extract_if(.., |(_, it)| !self.is_earlier(it)).collect();
        let sign = own.first()?.0.signum();
        // The own part, times the sign, is compared with this.
        let limit = if sign > 0 { negated(rest.to_term()) } else { rest.to_term() };
        let allows = |side: i128| op.accepts((side * sign).cmp(&0));
        let bound = |side: i128, widest: i64| {
            let term =
                if allows(0) { limit.clone() } else { minus(limit.clone(), Term::Constant(side)) };
            let term = match exception {
                Some(it) => Term::choice(it.clone(), Term::Constant(widest.into()), term),
                None => term,
            };
            (!allows(side)).then(|| Formula { term, text: String::new() })
        };
        let limits = Bounds::new(bound(-1, i64::MIN), bound(1, i64::MAX));
        if let [(1 | -1, Term::Length(_))] = own[..] {
            let list = self.plan.list_of(self.list);
            return Some(ConstraintKind::ItemCount(ItemCount { list, limits }));
        }
        let mut summand = ZERO;
        for (factor, total) in own {
            summand = plus(summand, times(Term::Constant(factor * sign), self.summand(total)?));
        }
        let of = (summand != Term::Field(self.list))
            .then(|| Formula { term: summand, text: String::new() });
        let per = self.plan.round_run(self.list);
        Some(ConstraintKind::Sum(Sum { field: self.list, of, limits, per }))
    }

    /// What the current item adds to a `count` or a `sum`.
    fn summand(&self, total: &Term) -> Option<Term> {
        let Term::Fold(fold) = total else { return None };
        let body = self.current(&fold.body.replaced(&Term::Variable(fold.depth), &Term::Index));
        let is_of_others = body.lists().into_iter().any(|id| id >= self.plan.list_start(self.list));
        if fold.kind != FoldKind::Sum
            || is_of_others
            || body.fields().iter().any(|&id| id > self.list)
        {
            return None;
        }
        Some(match self.outside(fold, &Term::Index) {
            Some(outside) if body.is_truth() => Term::binary(Op::And, opposite(&outside), body),
            Some(outside) => Term::choice(outside, ZERO, body),
            None => body,
        })
    }

    /// Whether the field has a value for each item of the list.
    fn is_aligned(&self, id: FieldId) -> bool {
        id == self.list || self.plan.are_in_step(self.list, id)
    }

    /// Whether the term is known before the list starts.
    fn is_earlier(&self, term: &Term) -> bool {
        term.fields().into_iter().all(|id| id < self.plan.list_start(self.list))
    }
}

/// Whether one element comes after another, by their indices or by the range of a fold in `parts`.
fn is_always_after(later: &[Term], earlier: &[Term], parts: &[&Term]) -> bool {
    let ([later], [earlier]) = (later, earlier) else { return false };
    let is_after = |later: &Term, earlier: &Term| constant_difference(later, earlier) > Some(0);
    is_after(later, earlier)
        || parts.iter().any(|part| {
            let Term::Fold(fold) = part else { return false };
            let counter = Term::Variable(fold.depth);
            is_after(&later.replaced(&counter, &fold.range.min), earlier)
                || is_after(later, &earlier.replaced(&counter, &fold.range.max))
        })
}
