//! Runs a fold inside a loop with what it has kept from earlier turns, as [`FoldLookup`] allows.
//!
//! The outcome is always that of running the body for every counter, also where that is undefined.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::fold_index::{Candidates, FoldIndex, KeyValue, KeyValues};
use super::partial_fold::{FoldFlow, PartialFold};
use super::scope::{Scope, Undefined};
use super::stretch::Stretch;
use crate::plan::{Fold, FoldKind, FoldLookup, FoldState, Function, Term};

/// Up to this many counters are run sooner than they are looked up or remembered.
pub const FEW_COUNTERS: usize = 8;

/// The most results that a fold remembers. It then starts afresh, which bounds its memory.
const MAX_RESULTS: usize = 1_000_000;

struct FoldMemory {
    lookup: FoldLookup,
    index: FoldIndex,
    /// The steps taken without the index. It is made only once they would have paid for it.
    scanned: u64,
    /// For a first counter and the arguments: the last counter so far, and the total up to it.
    results: FxHashMap<(i128, KeyValues), (i128, FoldFlow)>,
}

/// The term that stands for the fold throughout one loop.
pub fn with_memory(fold: Fold, lookup: FoldLookup) -> Term {
    let arguments = lookup.arguments.iter().map(|argument| argument.term.clone());
    let operands = [Term::Fold(Box::new(fold))].into_iter().chain(arguments).collect();
    let memory =
        FoldMemory { lookup, index: FoldIndex::default(), scanned: 0, results: Default::default() };
    Term::Call(Function::Remembered(FoldState(Arc::new(Mutex::new(memory)))), operands)
}

fn parts_of(operands: &[Term]) -> (&Fold, &[Term]) {
    let [Term::Fold(fold), arguments @ ..] = operands else {
        unreachable!("the fold is the first operand")
    };
    (fold, arguments)
}

fn memory_in(state: &FoldState) -> MutexGuard<'_, FoldMemory> {
    let memory: &Mutex<FoldMemory> = state.0.downcast_ref().expect("`with_memory` made it");
    memory.lock().expect("no evaluation panics")
}

impl Stretch<'_> {
    /// The values of a term that [`with_memory`] has made.
    pub(super) fn remembered(&self, state: &FoldState, operands: &[Term]) -> Option<Vec<i64>> {
        let (fold, arguments) = parts_of(operands);
        let memory = memory_in(state);
        self.looked_up(fold, &memory.lookup, &memory.index, arguments)
    }
}

impl Scope {
    /// The value of a term that [`with_memory`] has made.
    pub(super) fn remembered(
        &self,
        state: &FoldState,
        operands: &[Term],
        index: usize,
    ) -> Result<i128, Undefined> {
        let (fold, arguments) = parts_of(operands);
        let counters = self.counters(fold, index)?;
        if counters.end().saturating_sub(*counters.start()) < FEW_COUNTERS as i128 {
            return PartialFold::outcome(self.run(
                fold,
                counters,
                PartialFold::new(fold.kind),
                index,
            ));
        }
        self.spend(1)?;
        let mut memory = memory_in(state);
        let arguments = (arguments.iter().zip(&memory.lookup.arguments))
            .map(|(term, part)| self.key_value(term, part.is_text, index))
            .collect();
        PartialFold::outcome(memory.run(self, fold, counters, arguments, index))
    }

    /// Adds to a total the `candidates`, which are all of the `counters` that can bear on it.
    fn run_candidates(
        &self,
        fold: &Fold,
        counters: RangeInclusive<i128>,
        candidates: Candidates,
        mut total: PartialFold,
        index: usize,
    ) -> FoldFlow {
        let add = |total: PartialFold, counter| {
            self.bind(fold.depth, counter);
            total.with(self.spend(1).and_then(|()| self.evaluate(&fold.body, index)))
        };
        let mut first_skipped = *counters.start();
        for counter in candidates {
            first_skipped += i128::from(counter == first_skipped);
            total = add(total, counter)?;
        }
        // The skipped counters all give one value, which may be the least or the greatest.
        if matches!(fold.kind, FoldKind::Min | FoldKind::Max) && counters.contains(&first_skipped) {
            return add(total, first_skipped);
        }
        FoldFlow::Continue(total)
    }
}

impl FoldMemory {
    fn run(
        &mut self,
        scope: &Scope,
        fold: &Fold,
        counters: RangeInclusive<i128>,
        arguments: KeyValues,
        index: usize,
    ) -> FoldFlow {
        let fresh = PartialFold::new(fold.kind);
        let is_indexed = !arguments.iter().any(KeyValue::is_missing)
            && self.cover(scope, fold, &counters, index);
        let candidates =
            is_indexed.then(|| self.index.candidates(&self.lookup, &arguments, &counters));
        let candidates = match candidates {
            Some(few) if few.at_most() <= FEW_COUNTERS => {
                return scope.run_candidates(fold, counters, few, fresh, index);
            }
            many => many,
        };
        let (first, last) = counters.into_inner();
        let key = (first, arguments);
        let (next, total) = match self.results.get(&key) {
            Some(&(reached, so_far)) if reached <= last => (reached + 1, so_far?),
            _ => (first, fresh),
        };
        let steps_before = scope.steps_left.get();
        let flow = match candidates {
            Some(all) => {
                scope.run_candidates(fold, next..=last, all.starting_at(next), total, index)
            }
            None => scope.run(fold, next..=last, total, index),
        };
        self.scanned += steps_before - scope.steps_left.get();
        if self.results.len() >= MAX_RESULTS {
            self.results.clear();
        }
        // Neither of these lasts: steps may be renewed, and a list may still be growing.
        if !matches!(flow, FoldFlow::Break(Err(Undefined::TooLong | Undefined::Index))) {
            self.results.insert(key, (last, flow));
        }
        flow
    }

    /// Extends the index to the `counters` if that pays, and tells whether it now has them.
    fn cover(
        &mut self,
        scope: &Scope,
        fold: &Fold,
        counters: &RangeInclusive<i128>,
        index: usize,
    ) -> bool {
        let Some(count) = self.index.lacks(counters) else { return false };
        if self.lookup.ways.is_empty() || count > self.scanned || scope.spend(count).is_err() {
            return false;
        }
        self.index.extend(&self.lookup, count, |counter, values| {
            scope.bind(fold.depth, counter);
            let items = self.lookup.items.iter();
            values.extend(items.map(|item| scope.key_value(&item.term, item.is_text, index)));
        });
        true
    }
}
