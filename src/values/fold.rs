//! Runs folds, in no more steps than a loop written by hand would take.

use std::ops::RangeInclusive;

use super::partial_fold::{FoldFlow, PartialFold};
use super::scope::{Scope, Undefined};
use super::stretch::Stretch;
use crate::plan::{Domain, Fold};

/// Fewer values than this are worked out sooner one by one.
const SHORTEST_STRETCH: usize = 16;

impl Scope {
    #[inline(never)]
    pub(super) fn fold(&self, fold: &Fold, index: usize) -> Result<i128, Undefined> {
        let counters = self.counters(fold, index)?;
        PartialFold::outcome(self.run(fold, counters, PartialFold::new(fold.kind), index))
    }

    /// Adds the body's value at each of the `counters` to a total.
    pub(super) fn run(
        &self,
        fold: &Fold,
        counters: RangeInclusive<i128>,
        mut total: PartialFold,
        index: usize,
    ) -> FoldFlow {
        let hoisted = (counters.start() < counters.end() && fold.body.has_fold())
            .then(|| self.hoisted(&fold.body, fold.depth, index, &|_| false));
        let body = hoisted.as_ref().unwrap_or(&fold.body);
        let mut next = *counters.start();
        // Stretches start short, since the fold may be decided early.
        let mut most = SHORTEST_STRETCH;
        while next <= *counters.end() {
            let length = most.min((counters.end() - next + 1) as usize);
            if let Err(cause) = self.spend(length as u64) {
                return FoldFlow::Break(Err(cause));
            }
            let together = Stretch::of_counter(self, fold.depth, next, length, index)
                .filter(|_| length >= SHORTEST_STRETCH)
                .and_then(|stretch| stretch.evaluate(body));
            total = match together {
                Some(values) => total.with_all(&values)?,
                None => (next..next + length as i128).try_fold(total, |total, counter| {
                    self.bind(fold.depth, counter);
                    total.with(self.evaluate(body, index))
                })?,
            };
            next += length as i128;
            most = Stretch::LENGTH.min(2 * most);
        }
        FoldFlow::Continue(total)
    }

    /// The values of a fold's counter, unless there are more than steps are left.
    pub fn counters(&self, fold: &Fold, index: usize) -> Result<RangeInclusive<i128>, Undefined> {
        let range = fold.range.as_ref().try_map(|end| self.evaluate(end, index))?;
        let is_far = range.max == i128::MAX;
        if is_far || range.max.saturating_sub(range.min) >= self.steps_left.get().into() {
            return Err(Undefined::TooLong);
        }
        Ok(range.min..=range.max)
    }

    pub(super) fn spend(&self, steps: u64) -> Result<(), Undefined> {
        const STEPS_A_LOOK_AT_THE_CLOCK: u64 = 1 << 14;
        let left = self.steps_left.get().checked_sub(steps).ok_or(Undefined::TooLong)?;
        let is_late = left % STEPS_A_LOOK_AT_THE_CLOCK < steps && self.deadline.is_past();
        self.steps_left.set(if is_late { 0 } else { left });
        Ok(())
    }
}
