//! The conditions that a spec states, and those that its counts, lists and sums imply.

use std::cmp::Reverse;

use index_vec::IndexVec;

use super::algebra::{Linear, ONE, ZERO, at_most, minus, pairs, plus, span, times};
use super::clause::ClauseForm;
use super::facts::{Facts, ListFacts, ListRule};
use super::interval::Interval;
use super::projection::Projection;
use super::ranges::{MAX_COUNT, Ranges};
use super::restriction::Restriction;
use crate::expr::Op;
use crate::plan::constraint::{Graph, NodeNames, Sum};
use crate::plan::{Bounds, End, FieldId, FieldKind, Part, Plan, Term};

/// How the second of two fields lies against the first.
#[derive(Clone, Copy)]
struct Relation {
    is_rising: bool,
    /// The least distance between them.
    gap: i128,
}

/// What the clauses of `second` say of its distance from `first`. If they bound it on both sides, as
/// `v == u + 1` does, the side that keeps the two apart counts.
fn relation(first: FieldId, second: &Restriction) -> Option<Relation> {
    let certain = second.clauses.iter().filter(|clause| clause.exception.is_none());
    let relations = certain.filter_map(|clause| {
        let (ClauseForm::Min(term) | ClauseForm::Max(term)) = &clause.form else { return None };
        let is_rising = matches!(clause.form, ClauseForm::Min(_));
        let linear = Linear::of(term, first).filter(|linear| linear.coefficient == ONE)?;
        let offset = linear.rest.constant()?;
        Some(Relation { is_rising, gap: if is_rising { offset } else { offset.checked_neg()? } })
    });
    relations.min_by_key(|relation| Reverse(relation.gap))
}

/// Whether each edge must go up, or each down, if the bounds of its ends say either.
pub fn edges_rise(graph: &Graph, restrictions: &IndexVec<FieldId, Restriction>) -> Option<bool> {
    let earlier = graph.from.min(graph.to);
    let later = graph.from.max(graph.to);
    Some(relation(earlier, &restrictions[later])?.is_rising == (earlier == graph.from))
}

/// An upper bound on how many different strings of these lengths a field can have, if one is known.
pub type Capacity<'a> = &'a dyn Fn(FieldId, Interval) -> Option<i128>;

pub struct Implications<'a> {
    pub plan: &'a Plan,
    pub facts: &'a Facts<'a>,
    pub capacity: Capacity<'a>,
    pub ranges: &'a Ranges,
}

impl Implications<'_> {
    pub fn restrictions(&self) -> IndexVec<FieldId, Restriction> {
        let mut projection = Projection::new(self.plan, self.ranges);
        for id in self.plan.fields.indices() {
            self.require_stated(id, &mut projection);
        }
        for (id, field) in self.plan.fields.iter_enumerated() {
            let counts = field.shape.counts().into_iter().map(|count| count.term.clone());
            for count in counts.clone() {
                projection.require(&at_most(ZERO, count), None);
            }
            if let Some(length) = counts.reduce(times) {
                self.require_room(&length, &self.facts.fields[id].list, &[id], &mut projection);
            }
            require_unlike(field.shape.end(), &[id], &mut projection);
        }
        for (id, record) in self.plan.records.iter_enumerated() {
            if let Some(count) = record.count_formula() {
                projection.require(&at_most(ZERO, count.term.clone()), None);
                let list = &self.facts.records[id].list;
                self.require_room(&count.term, list, &record.listed, &mut projection);
            }
            let first_line: Vec<_> = record.first_line().iter().filter_map(Part::field).collect();
            require_unlike(record.end(), &first_line, &mut projection);
        }
        projection.project();
        projection.restrictions
    }

    fn require_stated(&self, id: FieldId, projection: &mut Projection) {
        let value = || Term::Field(id);
        let facts = &self.facts.fields[id];
        for limits in self.plan.limits(id) {
            if let Some(min) = &limits.min {
                projection.require(&at_most(min.term.clone(), value()), Some(id));
            }
            if let Some(max) = &limits.max {
                projection.require(&at_most(value(), max.term.clone()), Some(id));
            }
        }
        for condition in &facts.conditions {
            projection.require(&condition.formula.term, Some(condition.owner));
        }
        if let Some(order) = facts.order.filter(|_| !self.plan.fields[id].is_string()) {
            let previous = Term::Previous { field: id, is_read: false };
            let gap = Term::Constant((order.is_strict() || facts.is_distinct).into());
            let step = if order.is_rising() {
                at_most(plus(previous, gap), value())
            } else {
                at_most(value(), minus(previous, gap))
            };
            projection.require(&step, Some(id));
        }
    }

    /// A field's bounds, in terms of what comes before its list.
    fn bounds(&self, id: FieldId) -> Bounds<Term> {
        let start = self.plan.list_start(id);
        let is_outside = |term: &Term| {
            !term.varies_along(&[]) && term.fields().iter().all(|&other| other < start)
        };
        let mut bounds = self.ranges.fields[id].map(Term::Constant);
        for limits in self.plan.limits(id) {
            let variable = limits.as_ref().map(|limit| {
                let term = &limit.as_ref()?.term;
                (term.constant().is_none() && is_outside(term)).then(|| term.clone())
            });
            bounds =
                Bounds::new(variable.min.unwrap_or(bounds.min), variable.max.unwrap_or(bounds.max));
        }
        bounds
    }

    /// How many different values a field can have, at most.
    fn choices(&self, id: FieldId, restriction: &Restriction) -> Term {
        if let Some(capacity) = (self.capacity)(id, self.ranges.fields[id]) {
            return Term::Constant(capacity.min(MAX_COUNT));
        }
        if let FieldKind::Char(alphabet) = &self.plan.fields[id].kind {
            return Term::Constant(alphabet.letters.len() as i128);
        }
        if self.plan.fields[id].is_string() || !self.plan.fields[id].keywords.is_empty() {
            return Term::Constant(MAX_COUNT);
        }
        let Bounds { min, max } = self.bounds(id);
        let step = restriction.clauses.iter().find_map(|clause| {
            let ClauseForm::Congruence { multiple, modulus } = &clause.form else { return None };
            let is_plain = clause.exception.is_none() && multiple.coefficient == ONE;
            modulus.constant().filter(|&step| is_plain && step > 1)
        });
        match step {
            Some(step) => {
                plus(Term::binary(Op::Divide, minus(max, min), Term::Constant(step)), ONE)
            }
            None => span(min, max),
        }
    }

    /// How many different items these fields can make together, at most.
    fn combinations(
        &self,
        fields: &[FieldId],
        restrictions: &IndexVec<FieldId, Restriction>,
    ) -> Term {
        if let [a, b] = *fields
            && let Some(Relation { is_rising, gap }) = relation(a.min(b), &restrictions[a.max(b)])
        {
            let (low, high) = if is_rising { (a.min(b), a.max(b)) } else { (a.max(b), a.min(b)) };
            let values = span(self.bounds(low).min, self.bounds(high).max);
            return pairs(plus(values, Term::Constant(1_i128.saturating_sub(gap))));
        }
        fields.iter().map(|&id| self.choices(id, &restrictions[id])).fold(ONE, times)
    }

    /// What a list of this `length` needs if its rules, and the sums of its `fields`, are to hold.
    fn require_room(
        &self,
        length: &Term,
        list: &ListFacts,
        fields: &[FieldId],
        projection: &mut Projection,
    ) {
        let restrictions = &projection.restrictions;
        let mut lengths = Bounds::new(vec![], vec![Term::Constant(MAX_COUNT)]);
        for rule in &list.rules {
            match *rule {
                ListRule::Distinct(fields) => {
                    lengths.max.push(self.combinations(fields, restrictions))
                }
                ListRule::Permutation(list) => {
                    lengths.max.push(self.combinations(&[list.field], restrictions));
                }
                ListRule::Sorted(sorted) if sorted.order.is_strict() => {
                    lengths.max.push(self.combinations(&[sorted.field], restrictions));
                }
                ListRule::Sorted(_) => {}
            }
        }
        if let Some(graph) = list.graph.as_ref().filter(|it| it.names != Some(NodeNames::Occurring))
        {
            edge_counts(graph, &mut lengths);
        }
        for least in lengths.min {
            projection.require(&at_most(least, length.clone()), None);
        }
        for most in lengths.max {
            projection.require(&at_most(length.clone(), most), None);
        }
        for &id in fields.iter().filter(|&&id| self.plan.fields[id].variant.is_none()) {
            for (_, sum) in &self.facts.fields[id].sums {
                self.require_room_for_sum(length, sum, projection);
            }
        }
    }

    fn require_room_for_sum(&self, length: &Term, sum: &Sum, projection: &mut Projection) {
        let field = &self.plan.fields[sum.field];
        let each = match &sum.of {
            Some(of) if of.term.is_truth() => Bounds::new(ZERO, ONE),
            Some(of) => self.ranges.of_term(&of.term).map(Term::Constant),
            None => self.bounds(sum.field),
        };
        let mut total = each.map(|each| times(length.clone(), each));
        let facts = &self.facts.fields[sum.field];
        if sum.of.is_none() && !field.is_string() && facts.is_distinct {
            total.min = plus(total.min, pairs(length.clone()));
            total.max = minus(total.max, pairs(length.clone()));
        }
        let is_whole = sum.per.is_none() || sum.per == self.plan.round_run(sum.field);
        if let Some(max) = &sum.limits.max {
            projection.require(&at_most(total.min, max.term.clone()), None);
        }
        if let Some(min) = sum.limits.min.as_ref().filter(|_| is_whole) {
            projection.require(&at_most(min.term.clone(), total.max), None);
        }
    }
}

fn edge_counts(graph: &Graph, counts: &mut Bounds<Vec<Term>>) {
    let nodes = span(graph.nodes.min.term.clone(), graph.nodes.max.term.clone());
    let tree = minus(nodes.clone(), ONE);
    if graph.connected {
        counts.min.push(tree.clone());
    }
    if graph.strongly_connected {
        // A single node needs no edge, and any more need a cycle through them all.
        counts.min.push(Term::binary(
            Op::Min,
            nodes.clone(),
            times(tree.clone(), Term::Constant(2)),
        ));
    }
    if graph.bipartite {
        let across =
            Term::binary(Op::Divide, times(nodes.clone(), nodes.clone()), Term::Constant(4));
        let each =
            if graph.simple { 1 + i128::from(graph.directed && !graph.acyclic) } else { MAX_COUNT };
        counts.max.push(times(across, Term::Constant(each)));
    }
    if graph.acyclic && !graph.directed {
        counts.max.push(tree);
    } else if graph.simple && graph.directed && !graph.acyclic {
        counts.max.push(times(nodes, tree));
    } else if graph.simple {
        counts.max.push(pairs(nodes));
    } else if graph.acyclic {
        counts.max.push(times(tree, Term::Constant(MAX_COUNT)));
    }
}

/// Requires that these fields do not spell the end mark.
fn require_unlike(end: Option<&End>, fields: &[FieldId], projection: &mut Projection) {
    let Some(mark) = end.and_then(End::mark) else { return };
    let numbers: Option<Vec<i128>> = mark.split(' ').map(|word| word.parse().ok()).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.len() == fields.len()) else { return };
    let differs =
        |(&id, number)| Term::binary(Op::Unequal, Term::Field(id), Term::Constant(number));
    let differences = fields.iter().zip(numbers).map(differs);
    if let Some(any) = differences.reduce(|a, b| Term::binary(Op::Or, a, b)) {
        projection.require(&any, None);
    }
}
