//! Decides, once for a plan, how each field's values are to be drawn.

use index_vec::IndexVec;

use super::request::Overrides;
use super::words::{BigRange, StringSampler};
use crate::analysis::{
    ANYTHING, Analysis, ClauseForm, Facts, MAX_COUNT, OrderChain, PairRole, Ranges, Sizes, Witness,
    big_bounds, varies,
};
use crate::plan::{Bounds, FieldId, FieldKind, Function, List, Plan, Term};

pub struct Strategy<'a> {
    pub overrides: Overrides,
    pub witnesses: IndexVec<FieldId, Vec<Witness>>,
    /// For each word, and each text that has no grammar.
    pub strings: IndexVec<FieldId, Option<StringSampler<'a>>>,
    /// For each `bigint`, the bounds that its conditions give.
    pub big_bounds: IndexVec<FieldId, Bounds<Vec<Term>>>,
    pub traits: IndexVec<FieldId, Traits>,
}

/// How a field's values are best drawn.
#[derive(Clone, Copy)]
pub struct Traits {
    /// What is allowed is the same for all items of its list.
    pub is_steady: bool,
    /// A number, character or choice of which nothing is asked but its clauses in closed form.
    pub is_free: bool,
    /// A size that would be free, but for its sums.
    pub is_summed_size: bool,
    pub chain: Option<OrderChain>,
    /// Its part in a rule on all pairs of its records.
    pub pair_role: Option<PairRole>,
    /// It is drawn in rising order, which suits distinct values under a sum, and then shuffled.
    pub is_shuffled: bool,
    /// It is the maximum of other fields, so a brute force is likely to loop up to it.
    pub is_bound: bool,
    /// A number or a choice that bounds no other.
    pub is_plain: bool,
    /// Its maximum rises with its index, as that of a parent in a tree does.
    pub is_parent: bool,
    /// A formula looks into its list, so the order of its values matters.
    pub is_indexed: bool,
    pub has_folds: bool,
    /// A condition reads the characters of each value, which only a whole string can be tried against.
    pub is_spelled: bool,
}

impl<'a> Strategy<'a> {
    /// The strategy, with the analysis of the plan as the overrides and the string samplers narrow it.
    pub fn for_plan(plan: &'a Plan, overrides: Overrides) -> (Analysis<'a>, Self) {
        let facts = Facts::new(plan);
        let mut strings = IndexVec::new();
        for (field, facts) in plan.fields.iter().zip(&facts.fields) {
            let is_plain = matches!(field.kind, FieldKind::Word(_) | FieldKind::Text(None));
            strings.push(is_plain.then(|| StringSampler::new(field, facts)));
        }
        let ranges = Ranges::new(plan, |id| {
            let mut lengths = strings[id].as_ref().map_or(ANYTHING, StringSampler::lengths);
            if lengths.max == MAX_COUNT {
                lengths.max = ANYTHING.max;
            }
            if let FieldKind::BigInt = plan.fields[id].kind {
                lengths = BigRange::of(&facts.fields[id]).lengths();
            }
            lengths.intersection(overrides.values[id].unwrap_or(ANYTHING))
        });
        let capacity = |id: FieldId, lengths| Some(strings[id].as_ref()?.capacity(lengths));
        let mut analysis = Analysis::new(plan, facts, ranges, &capacity);
        note_overrides(&mut analysis.sizes, &overrides);
        let restrictions = analysis.restrictions.iter_enumerated();
        let witnesses = restrictions.map(|(id, it)| it.witnesses(id, &analysis.ranges)).collect();
        let pair_roles = PairRole::find_all(plan, &analysis.facts, &analysis.ranges);
        let traits = OrderChain::find_all(plan, &analysis.restrictions, &pair_roles)
            .iter_enumerated()
            .map(|(id, &chain)| {
                Traits::new(
                    plan,
                    &analysis,
                    id,
                    chain,
                    pair_roles[id],
                    overrides.values[id].is_some(),
                )
            })
            .collect();
        let fields = analysis.facts.fields.iter_enumerated();
        let big_bounds = fields.map(|(id, facts)| big_bounds(facts, id)).collect();
        (analysis, Self { overrides, witnesses, strings, big_bounds, traits })
    }
}

impl Traits {
    fn new(
        plan: &Plan,
        analysis: &Analysis,
        id: FieldId,
        chain: Option<OrderChain>,
        pair_role: Option<PairRole>,
        is_set: bool,
    ) -> Self {
        let field = &plan.fields[id];
        let facts = &analysis.facts.fields[id];
        let restriction = &analysis.restrictions[id];
        let is_steady = !restriction.clauses.iter().any(|it| it.has(|part| varies(plan, id, part)));
        let is_number = matches!(field.kind, FieldKind::Number(_));
        let is_shuffled = is_number
            && facts.conditions.iter().all(|condition| !condition.formula.term.has_fold())
            && is_steady
            && restriction.tests.is_empty()
            && field.is_array()
            && facts.is_distinct
            && facts.order.is_none()
            && facts.sums.iter().any(|(_, sum)| sum.of.is_none());
        let is_parent = restriction.clauses.iter().any(|clause| {
            matches!(clause.form, ClauseForm::Max(_)) && clause.has(|part| *part == Term::Index)
        });
        let has_closed_form = restriction.tests.is_empty() && restriction.arrays.is_empty();
        // Characters are drawn from their alphabet, which knows nothing of a narrower range.
        let is_in_range = !matches!(field.kind, FieldKind::Char(_))
            || restriction.range == analysis.ranges.fields[id]
                && restriction.clauses.is_empty()
                && !is_set;
        let reads_characters = |part: &Term| {
            let Term::Call(Function::Letter | Function::CompareStrings | Function::Big, strings) =
                part
            else {
                return false;
            };
            field.is_string() && strings.contains(&Term::Field(id))
        };
        let is_bound = field.is_int() && !field.is_array() && analysis.bounds_others(id);
        let has_only_bounds = is_in_range
            && has_closed_form
            && field.keywords.is_empty()
            && facts.paths.is_empty()
            && facts.distinct_with.is_none()
            && chain.is_none();
        let is_unsteered = field.hints.is_empty() && pair_role.is_none();
        let (is_summed, is_size) = (!facts.adds_to.is_empty(), analysis.is_size(id));
        Self {
            is_steady,
            is_free: has_only_bounds && !is_summed && !is_size,
            is_summed_size: has_only_bounds
                && is_unsteered
                && is_summed
                && is_size
                && field.is_int(),
            chain: if is_shuffled { Some(OrderChain::RISING) } else { chain },
            pair_role,
            is_shuffled,
            is_bound,
            is_plain: is_unsteered
                && !is_bound
                && matches!(field.kind, FieldKind::Number(_) | FieldKind::Choice(_)),
            is_parent: is_parent && field.is_int() && chain.is_none(),
            is_indexed: plan.formulas().any(|formula| formula.term.lists().contains(&id)),
            has_folds: restriction
                .all_clauses()
                .any(|it| it.terms().into_iter().any(Term::has_fold)),
            is_spelled: facts.conditions.iter().any(|it| it.formula.term.has(&reads_characters)),
        }
    }
}

fn note_overrides(sizes: &mut Sizes, overrides: &Overrides) {
    for (id, range) in overrides.values.iter_enumerated() {
        if let (Some(size), Some(_)) = (sizes.of_field[id], range) {
            sizes.all[size].is_set = true;
        }
    }
    for (id, range) in overrides.runs.iter_enumerated() {
        if let Some(range) = range {
            let size = sizes.of_list(List::Run(id));
            sizes.all[size].is_set = true;
            sizes.all[size].limit = Some(range.max);
        }
    }
}
