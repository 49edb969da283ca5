//! Makes conditions hold once a list or a string is whole, by changing single values or characters.

use rand::prelude::*;

use crate::analysis::{Combination, Interval, conjuncts, greatest_fitting, least_fitting};
use crate::expr::Op;
use crate::generate::state::State;
use crate::plan::{FieldId, FieldKind, Fold, FoldKind, Function, Term};

/// Mending one claim may break another, so they are gone through this often.
const ROUNDS: usize = 8;
/// How many places are tried for a witness of an `any`.
const WITNESSES: usize = 30;
/// In a tree with more edges, a fold within a fold, such as a bound on degrees, is not mended.
/// That would take quadratic time and break the tree, where another shape may simply fit.
const LARGE_TREE: usize = 200;

/// Mends the conditions on the field's list as a whole, such as `a[m] != 0`.
pub fn mend_list(state: &mut State, id: FieldId) {
    if !state.strategy.traits[id].is_indexed {
        return;
    }
    let conditions = state.analysis.facts.fields[id].conditions.iter();
    let whole = conditions.filter(|it| it.along.is_none() && it.formula.term.lists().contains(&id));
    let mut claims: Vec<_> = whole.flat_map(|it| conjuncts(&it.formula.term)).collect();
    if is_in_tree(state, id) && state.scope.list(id).len() > LARGE_TREE {
        let is_nested = |part: &Term| matches!(part, Term::Fold(fold) if fold.body.has_fold());
        claims.retain(|claim| !claim.has(&is_nested));
    }
    Mender { state, id, index: 0 }.mend_all(&claims);
}

/// Whether the field holds the parents in a tree, or one end of its edges.
fn is_in_tree(state: &State, id: FieldId) -> bool {
    let mut trees = state.analysis.facts.graphs().filter(|graph| graph.connected && graph.acyclic);
    state.strategy.traits[id].is_parent || trees.any(|tree| tree.from == id || tree.to == id)
}

/// Mends the conditions on the field's latest string, and tells whether they hold.
pub fn mend_string(state: &mut State, id: FieldId) -> bool {
    let conditions = state.analysis.facts.fields[id].conditions.iter();
    let claims: Vec<_> = conditions.flat_map(|it| conjuncts(&it.formula.term)).collect();
    let index = state.scope.tracks[id].index();
    Mender { state, id, index }.mend_all(&claims)
}

struct Mender<'s, 'a> {
    state: &'s mut State<'a>,
    /// The only field that is changed.
    id: FieldId,
    index: usize,
}

impl Mender<'_, '_> {
    fn mend_all(&mut self, claims: &[Term]) -> bool {
        for _ in 0..ROUNDS {
            if !claims.iter().any(|claim| self.fails(claim)) {
                return true;
            }
            for claim in claims {
                self.mend(claim);
            }
        }
        !claims.iter().any(|claim| self.fails(claim))
    }

    fn value(&self, term: &Term) -> Option<i128> {
        self.state.scope.evaluate(term, self.index).ok()
    }

    fn fails(&self, claim: &Term) -> bool {
        self.value(claim) == Some(0)
    }

    fn mend(&mut self, claim: &Term) {
        if !self.fails(claim) || !self.state.work.take_probe() || self.state.check_clock().is_err()
        {
            return;
        }
        if let Term::Binary(op @ (Op::And | Op::Or), left, right) = claim {
            let mut sides = [left, right];
            sides.shuffle(self.state.random);
            self.mend(sides[0]);
            if *op == Op::And || self.fails(claim) {
                self.mend(sides[1]);
            }
        } else if let Term::Fold(fold) = claim {
            self.mend_fold(fold);
        } else if self.mend_total(claim).is_none() {
            self.mend_value(claim);
        }
    }

    fn counters(&self, fold: &Fold) -> Vec<i128> {
        self.state.scope.counters(fold, self.index).map(Vec::from_iter).unwrap_or_default()
    }

    fn mend_fold(&mut self, fold: &Fold) {
        let mut counters = self.counters(fold);
        if fold.kind == FoldKind::Any {
            counters = counters.partial_shuffle(self.state.random, WITNESSES).0.to_vec();
        }
        for counter in counters {
            self.state.scope.bind(fold.depth, counter);
            self.mend(&fold.body);
            if fold.kind == FoldKind::Any && !self.fails(&fold.body) {
                return;
            }
        }
    }

    /// For a comparison of counts or sums, changes their items at random places until it holds.
    fn mend_total(&mut self, claim: &Term) -> Option<()> {
        let Term::Binary(op, left, right) = claim else { return None };
        let difference = Combination::difference(left, right).filter(|_| op.is_comparison())?;
        let mut totals = difference.multiples.iter().filter_map(|&(factor, term)| {
            let Term::Fold(fold) = term else { return None };
            (fold.kind == FoldKind::Sum).then_some((factor, &**fold))
        });
        let first = totals.next()?;
        // Sums over the same range move together.
        let alike: Vec<_> = totals.filter(|(_, fold)| fold.range == first.1.range).collect();
        let multiples = [first].into_iter().chain(alike).map(|(factor, fold)| (factor, &fold.body));
        let item = Combination { constant: 0, multiples: multiples.collect() }.to_term();
        let mut excess = self.value(&difference.to_term())?;
        let mut counters = self.counters(first.1);
        counters.shuffle(self.state.random);
        for counter in counters {
            if op.accepts(excess.cmp(&0)) {
                break;
            }
            self.state.scope.bind(first.1.depth, counter);
            let Some(before) = self.value(&item) else { continue };
            let wanted = Term::Constant(before.checked_sub(excess)?);
            let is_too_high = excess > 0 || excess == 0 && *op != Op::Greater;
            let towards = if is_too_high { Op::Less } else { Op::Greater };
            self.mend_value(&Term::binary(*op, item.clone(), wanted));
            if self.value(&item) == Some(before) {
                self.mend_value(&Term::binary(towards, item.clone(), Term::Constant(before)));
            }
            excess = excess.checked_add(self.value(&item)?.checked_sub(before)?)?;
        }
        Some(())
    }

    /// Changes one of the values or characters that the claim names, if that is enough.
    fn mend_value(&mut self, claim: &Term) {
        let mut parts = claim.parts_within(|part| !matches!(part, Term::Fold(_)));
        if parts.iter().any(|part| matches!(part, Term::Variable(_))) {
            // In a loop, the later place is the one that no earlier turn has settled.
            parts.sort_by_key(|part| std::cmp::Reverse(self.place(part)));
        }
        for part in parts {
            let Some(at) = self.place(part).filter(|_| self.fails(claim)) else { continue };
            if self.state.plan.fields[self.id].is_string() {
                self.mend_letter(claim, at);
            } else if let Some(value) =
                self.fitting(&claim.replaced(part, &Term::Field(self.id)), at)
            {
                self.state.scope.values.columns[self.id].set(at, value);
            }
        }
    }

    /// Where a value of the field is in its column or, for strings, a character in its bytes.
    fn place(&self, part: &Term) -> Option<usize> {
        let scope = &self.state.scope;
        if !self.state.plan.fields[self.id].is_string() {
            return scope
                .locate(part, self.index)
                .ok()
                .filter(|_| matches!(part, Term::Element(id, _) if *id == self.id))
                .map(|it| it.1);
        }
        let Term::Call(Function::Letter, arguments) = part else { return None };
        let (_, at) = scope.locate(&arguments[0], self.index).ok().filter(|it| it.0 == self.id)?;
        scope.values.columns[self.id].letter_offset(at, self.value(&arguments[1])?.try_into().ok()?)
    }

    fn mend_letter(&mut self, claim: &Term, at: usize) {
        let Some(sampler) = &self.state.strategy.strings[self.id] else { return };
        let letters = sampler.letters();
        let start = self.state.random.random_range(0..letters.len());
        let before = self.state.scope.values.columns[self.id].bytes[at];
        for &letter in letters[start..].iter().chain(&letters[..start]).chain([&before]) {
            self.state.scope.values.columns[self.id].bytes[at] = letter;
            if !self.fails(claim) {
                return;
            }
        }
    }

    /// A value that makes the claim on the field hold: the next above the one at `at`, or else below.
    fn fitting(&self, claim: &Term, at: usize) -> Option<i128> {
        let State { plan, analysis, scope, .. } = &*self.state;
        let moment = self.state.moment(self.id);
        let restriction = &analysis.restrictions[self.id];
        let is_steady = self.state.strategy.traits[self.id].is_steady;
        let range = if is_steady { restriction.allowed(moment).range } else { restriction.range };
        let may_fit = |values: Interval| {
            let FieldKind::Char(alphabet) = &plan.fields[self.id].kind else {
                return moment.may_hold(claim, values);
            };
            let mut letters = alphabet.letters.iter();
            letters.any(|&letter| values.contains(letter.into())) && moment.may_hold(claim, values)
        };
        let now = scope.values.columns[self.id].number(at).max(range.min);
        least_fitting(Interval::new(now, range.max), may_fit)
            .or_else(|| greatest_fitting(Interval::new(range.min, now), may_fit))
    }
}
