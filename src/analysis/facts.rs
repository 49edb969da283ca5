//! The plan's constraints, sorted by the field or record that they bear on.
//!
//! A kind that is not gathered here still holds, since every input is validated.

use index_vec::IndexVec;

use super::algebra::current_fields;
use super::corollaries::corollaries;
use crate::expr::Op;
use crate::plan::constraint::{Condition, Graph, Order, Permutation, Reaches, Sorted, Sum};
use crate::plan::{
    Alphabet, Bounds, ConstraintId, ConstraintKind, Due, FieldId, Formula, Limits, List, Pattern,
    Plan, RecordId, Term,
};

pub struct Facts<'a> {
    pub fields: IndexVec<FieldId, FieldFacts<'a>>,
    pub records: IndexVec<RecordId, RecordFacts<'a>>,
    /// How many constraints there are, with the corollaries of the plan's own.
    pub constraints: usize,
}

#[derive(Default)]
pub struct FieldFacts<'a> {
    /// The limits on its value, or on its length if it is a string.
    pub limits: Limits,
    /// The conditions whose last field it is, which can be checked once it is chosen.
    pub conditions: Vec<Condition>,
    pub sums: Vec<(ConstraintId, Sum)>,
    /// Its own sums, and later fields' sums whose summand it is part of.
    pub adds_to: Vec<(ConstraintId, Sum)>,
    pub order: Option<Order>,
    /// Whether no two of its values may be equal.
    pub is_distinct: bool,
    /// In `patterns` and in `alphabets`, the narrowest comes last.
    pub patterns: Vec<&'a Pattern>,
    pub alphabets: Vec<&'a Alphabet>,
    pub except: Vec<&'a str>,
    /// The limits of a `bigint`.
    pub big_limits: Vec<&'a Bounds<Option<String>>>,
    /// The paths that must be there once it is chosen.
    pub paths: Vec<&'a Reaches>,
    pub distinct_chars: bool,
    /// The fields that must be distinct together, if it is the last of them.
    pub distinct_with: Option<&'a [FieldId]>,
    /// What is asked of its row or grid as a whole.
    pub list: ListFacts<'a>,
}

#[derive(Default)]
pub struct RecordFacts<'a> {
    /// The sums that start afresh with each of these records.
    pub sums: Vec<ConstraintId>,
    /// The paths that must be there at the end of each run.
    pub paths: Vec<&'a Reaches>,
    /// What is asked of each run as a whole.
    pub list: ListFacts<'a>,
}

#[derive(Default)]
pub struct ListFacts<'a> {
    /// The limits on the number of items before an end mark.
    pub length: Limits,
    pub rules: Vec<ListRule<'a>>,
    /// All that is asked of the graph whose edges the items are.
    pub graph: Option<Graph>,
}

/// A constraint that is met by making a whole list at once.
#[derive(Clone, Copy)]
pub enum ListRule<'a> {
    Distinct(&'a [FieldId]),
    Permutation(&'a Permutation),
    Sorted(&'a Sorted),
}

impl<'a> Facts<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let mut facts = Self {
            fields: plan.fields.iter().map(|_| FieldFacts::default()).collect(),
            records: plan.records.iter().map(|_| RecordFacts::default()).collect(),
            constraints: plan.constraints.len(),
        };
        for (id, constraint) in plan.constraints.iter_enumerated() {
            facts.gather_for_strings(&constraint.kind);
            facts.gather_for_list(plan, &constraint.kind, constraint.due);
            let ConstraintKind::Condition(condition) = &constraint.kind else {
                facts.gather_terms(plan, id, &constraint.kind);
                continue;
            };
            let condition = with_position(plan, condition);
            let corollaries = corollaries(plan, &condition);
            facts.gather_terms(plan, id, &ConstraintKind::Condition(condition));
            for corollary in corollaries {
                facts.gather_terms(plan, facts.constraints.into(), &corollary);
                facts.constraints += 1;
            }
        }
        facts
    }

    fn gather_for_strings(&mut self, kind: &'a ConstraintKind) {
        if let ConstraintKind::MatchesPattern(matches) = kind {
            self.fields[matches.field].patterns.push(&matches.pattern);
        } else if let ConstraintKind::InAlphabet(letters) = kind {
            self.fields[letters.field].alphabets.push(&letters.alphabet);
        } else if let ConstraintKind::Except(except) = kind {
            self.fields[except.field].except.extend(except.words.iter().map(String::as_str));
        } else if let ConstraintKind::DistinctChars(distinct) = kind {
            self.fields[distinct.field].distinct_chars = true;
        } else if let ConstraintKind::BigWithin(within) = kind {
            self.fields[within.field].big_limits.push(&within.values);
        }
    }

    fn gather_terms(&mut self, plan: &Plan, id: ConstraintId, kind: &ConstraintKind) {
        if let ConstraintKind::Within(within) = kind {
            let known = &mut self.fields[within.field].limits;
            known.min = known.min.take().or(within.limits.min.clone());
            known.max = known.max.take().or(within.limits.max.clone());
        } else if let ConstraintKind::ItemCount(count) = kind {
            let known = &mut self.list_mut(count.list).length;
            known.min = narrower(Op::Max, known.min.take(), &count.limits.min);
            known.max = narrower(Op::Min, known.max.take(), &count.limits.max);
        } else if let ConstraintKind::Condition(condition) = kind {
            let last = condition.formula.term.last_field(condition.owner);
            self.fields[last].conditions.push(condition.clone());
        } else if let ConstraintKind::DistinctBy(distinct) = kind
            && let Some(&owner) = distinct.fields.last()
        {
            let (formula, along) = (distinct.as_condition(), Some(owner));
            let condition = Condition { owner, formula, noun: "rule", is_for_each: true, along };
            self.fields[owner].conditions.push(condition);
        } else if let ConstraintKind::Sum(sum) = kind {
            self.gather_sum(plan, id, sum);
        }
    }

    fn gather_sum(&mut self, plan: &Plan, id: ConstraintId, sum: &Sum) {
        self.fields[sum.field].sums.push((id, sum.clone()));
        let mut summands = sum.of.as_ref().map(|of| current_fields(&of.term)).unwrap_or_default();
        summands.retain(|&other| {
            plan.fields[other].listed_by == plan.fields[sum.field].listed_by
                && !plan.fields[sum.field].is_array()
        });
        summands.push(sum.field);
        summands.sort_unstable();
        summands.dedup();
        for field in summands {
            self.fields[field].adds_to.push((id, sum.clone()));
        }
        if let Some(per) = sum.per {
            self.records[per].sums.push(id);
        }
    }

    fn gather_for_list(&mut self, plan: &Plan, kind: &'a ConstraintKind, due: Due) {
        if let ConstraintKind::Distinct(distinct) = kind
            && let Some(&last) = distinct.fields.iter().max()
        {
            let known = self.fields[last].distinct_with.get_or_insert(&distinct.fields);
            if distinct.fields.len() < known.len() {
                *known = &distinct.fields;
            }
            self.fields[last].is_distinct |= distinct.fields.len() == 1;
            self.list_mut(plan.list_of(last)).rules.push(ListRule::Distinct(&distinct.fields));
        } else if let ConstraintKind::Permutation(permutation) = kind {
            self.fields[permutation.field].is_distinct = true;
            self.list_mut(plan.list_of(permutation.field))
                .rules
                .push(ListRule::Permutation(permutation));
        } else if let ConstraintKind::Sorted(sorted) = kind {
            self.fields[sorted.field].order = Some(sorted.order);
            self.fields[sorted.field].is_distinct |= sorted.order.is_strict();
            self.list_mut(plan.list_of(sorted.field)).rules.push(ListRule::Sorted(sorted));
        } else if let ConstraintKind::Graph(graph) = kind {
            let known = &mut self.records[graph.edge].list.graph;
            *known = Some(known.take().map_or_else(|| graph.clone(), |known| both(known, graph)));
        } else if let ConstraintKind::Reaches(reaches) = kind {
            match due {
                Due::Field(id) => self.fields[id].paths.push(reaches),
                Due::Record(id) | Due::Run(id) => self.records[id].paths.push(reaches),
            }
        }
    }

    fn list_mut(&mut self, list: List) -> &mut ListFacts<'a> {
        match list {
            List::Row(id) => &mut self.fields[id].list,
            List::Run(id) => &mut self.records[id].list,
        }
    }

    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.records.iter().filter_map(|record| record.list.graph.as_ref())
    }
}

/// Within a later list of the owner's record, the owner's `index` is that record's position.
fn with_position(plan: &Plan, condition: &Condition) -> Condition {
    let owner = &plan.fields[condition.owner];
    let term = &condition.formula.term;
    let is_inner =
        |id: FieldId| id > condition.owner && plan.fields[id].listed_by != owner.listed_by;
    let mut condition = condition.clone();
    if let Some(record) = owner.listed_by
        && owner.variant.is_none()
        && term.fields().into_iter().any(is_inner)
    {
        condition.formula.term = term.replaced(&Term::Index, &Term::Position(record));
    }
    condition
}

fn narrower(op: Op, known: Option<Formula>, new: &Option<Formula>) -> Option<Formula> {
    let limits = known.into_iter().chain(new.clone());
    limits.reduce(|a, b| Formula { term: Term::binary(op, a.term, b.term), text: b.text })
}

/// The kind of graph that is of both kinds.
fn both(a: Graph, b: &Graph) -> Graph {
    let is_forest = [&a, b].iter().any(|graph| graph.acyclic && !graph.directed);
    Graph {
        directed: !is_forest && (a.directed || b.directed),
        simple: a.simple || b.simple,
        connected: a.connected || b.connected,
        acyclic: a.acyclic || b.acyclic,
        bipartite: a.bipartite || b.bipartite,
        strongly_connected: a.strongly_connected || b.strongly_connected,
        ..a
    }
}
