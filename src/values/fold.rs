//! Runs folds, in no more steps than a loop written by hand would take.

use std::ops::{ControlFlow, RangeInclusive};

use super::scope::{Scope, Undefined};
use super::stretch::Stretch;
use crate::expr::Op;
use crate::plan::{Domain, Fold, FoldKind, Function, Term};

/// Fewer values than this are worked out sooner one by one.
const SHORTEST_STRETCH: usize = 16;

/// What a fold has come to so far.
struct Total {
    kind: FoldKind,
    value: Option<i128>,
    /// Whether a value was excused that could have decided an `all` or an `any`.
    is_excused: bool,
}

impl Scope {
    #[inline(never)]
    pub(super) fn fold(&self, fold: &Fold, index: usize) -> Result<i128, Undefined> {
        let counters = self.counters(fold, index)?;
        let hoisted = (fold.body.has_fold() && counters.start() < counters.end())
            .then(|| self.hoisted(&fold.body, fold.depth, index, &|_| false));
        let body = hoisted.as_ref().unwrap_or(&fold.body);
        let mut total = Total::new(fold.kind);
        let mut next = *counters.start();
        // Stretches start short, since the fold may be decided early.
        let mut most = SHORTEST_STRETCH;
        while next <= *counters.end() {
            let length = most.min((counters.end() - next + 1) as usize);
            self.spend(length as u64)?;
            let together = Stretch::of_counter(self, fold.depth, next, length, index)
                .filter(|_| length >= SHORTEST_STRETCH)
                .and_then(|stretch| stretch.evaluate(body));
            let flow = match together {
                Some(values) => total.add_all(&values),
                None => (next..next + length as i128).try_for_each(|counter| {
                    self.bind(fold.depth, counter);
                    total.add(self.evaluate(body, index))
                }),
            };
            if let ControlFlow::Break(outcome) = flow {
                return outcome;
            }
            next += length as i128;
            most = Stretch::LENGTH.min(2 * most);
        }
        total.finish()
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

    /// The term for use in a loop, with those of its folds worked out that stay the same.
    /// What changes are the counters from `depth` on, and the parts for which `varies` holds.
    pub fn hoisted(
        &self,
        term: &Term,
        depth: usize,
        index: usize,
        varies: &dyn Fn(&Term) -> bool,
    ) -> Term {
        if let Term::Fold(fold) = term {
            let changes = |part: &Term| {
                varies(part)
                    || matches!(part, Term::Variable(it) if (depth..fold.depth).contains(it))
            };
            let simpler = if term.has(&changes) {
                self.tallied(fold, index, &changes)
            } else {
                self.evaluate(term, index).ok().map(Term::Constant)
            };
            if let Some(simpler) = simpler {
                return simpler;
            }
        }
        term.map_children(|part| self.hoisted(part, depth, index, varies))
    }

    /// `count(x in a, x == v)` as a look into the sorted values, if only `v` changes.
    fn tallied(&self, fold: &Fold, index: usize, changes: &impl Fn(&Term) -> bool) -> Option<Term> {
        if let (FoldKind::All, Term::Binary(Op::Unequal, left, right)) = (fold.kind, &fold.body) {
            let body = Term::Binary(Op::Equal, left.clone(), right.clone());
            let count =
                self.tallied(&Fold { kind: FoldKind::Sum, body, ..fold.clone() }, index, changes)?;
            return Some(Term::binary(Op::Equal, count, Term::Constant(0)));
        }
        let (item, wanted) = fold.as_tally(changes)?;
        let mut sorted = vec![];
        for counter in self.counters(fold, index).ok()? {
            self.bind(fold.depth, counter);
            sorted.push(self.evaluate(item, index).ok()?);
        }
        self.spend(sorted.len() as u64).ok().filter(|()| !sorted.is_empty())?;
        sorted.sort_unstable();
        let count = Term::Call(Function::Occurrences(sorted.into()), vec![wanted.clone()]);
        let is_any = fold.kind == FoldKind::Any;
        Some(if is_any { Term::binary(Op::Greater, count, Term::Constant(0)) } else { count })
    }
}

/// A break has the outcome of the whole fold.
type Flow = ControlFlow<Result<i128, Undefined>>;

impl Total {
    fn new(kind: FoldKind) -> Self {
        let value = match kind {
            FoldKind::All => Some(1),
            FoldKind::Any | FoldKind::Sum => Some(0),
            FoldKind::Min | FoldKind::Max => None,
        };
        Self { kind, value, is_excused: false }
    }

    fn add(&mut self, outcome: Result<i128, Undefined>) -> Flow {
        let value = match outcome {
            Ok(value) => value,
            Err(Undefined::Keyword) => return Flow::Continue(()),
            Err(Undefined::Excused) if matches!(self.kind, FoldKind::All | FoldKind::Any) => {
                self.is_excused = true;
                return Flow::Continue(());
            }
            Err(cause) => return Flow::Break(Err(cause)),
        };
        let so_far = self.value.unwrap_or(value);
        match self.kind {
            FoldKind::All | FoldKind::Any if value != so_far => return Flow::Break(Ok(value)),
            FoldKind::All | FoldKind::Any => {}
            FoldKind::Sum => match so_far.checked_add(value) {
                Some(sum) => self.value = Some(sum),
                None => return Flow::Break(Err(Undefined::Arithmetic)),
            },
            FoldKind::Min => self.value = Some(so_far.min(value)),
            FoldKind::Max => self.value = Some(so_far.max(value)),
        }
        Flow::Continue(())
    }

    fn add_all(&mut self, values: &[i64]) -> Flow {
        let values = values.iter().copied();
        let summary = match self.kind {
            FoldKind::All | FoldKind::Min => values.min().map(i128::from),
            FoldKind::Any | FoldKind::Max => values.max().map(i128::from),
            FoldKind::Sum => Some(values.map(i128::from).sum()),
        };
        summary.map_or(Flow::Continue(()), |summary| self.add(Ok(summary)))
    }

    fn finish(self) -> Result<i128, Undefined> {
        if self.is_excused { Err(Undefined::Excused) } else { self.value.ok_or(Undefined::Empty) }
    }
}
