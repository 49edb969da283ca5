//! Asks a remembered `any` or `all` at all places of a stretch at once.
//!
//! The index and the items are larger than the cache. Lookups that do not wait for one another
//! take a fraction of the time that they take one by one.

use super::fold_index::{FoldIndex, KeyValue};
use super::stretch::Stretch;
use crate::plan::{Domain, Fold, FoldKind, FoldLookup, Term};

impl Stretch<'_> {
    /// `None` unless at each place there is no candidate, or the first one decides the fold.
    pub(super) fn looked_up(
        &self,
        fold: &Fold,
        lookup: &FoldLookup,
        index: &FoldIndex,
        arguments: &[Term],
    ) -> Option<Vec<i64>> {
        let decisive = match fold.kind {
            FoldKind::Any => 1,
            FoldKind::All => 0,
            FoldKind::Sum | FoldKind::Min | FoldKind::Max => return None,
        };
        let starts = self.evaluate(&fold.range.min)?;
        let ends = self.evaluate(&fold.range.max)?;
        let counters = i128::from(*starts.iter().min()?)..=i128::from(*ends.iter().max()?);
        if !index.has(&counters) || lookup.arguments.iter().any(|argument| argument.is_text) {
            return None;
        }
        let arguments: Vec<_> =
            arguments.iter().map(|term| self.evaluate(term)).collect::<Option<_>>()?;
        let argument = |at: usize, place: usize| KeyValue::Number(arguments[at][place].into());
        let mut firsts = index.first_candidates(lookup, starts.len(), argument);
        // Where there is no candidate, the first counter stands in, and its value is not used.
        let mut tried = starts;
        for ((first, tried), end) in firsts.iter_mut().zip(&mut tried).zip(ends) {
            *first = first.filter(|&counter| counter <= end.into());
            if let Some(counter) = *first {
                *tried = counter.try_into().ok().filter(|counter| *counter >= *tried)?;
            }
        }
        let mut values = self.inside(fold.depth, &tried)?.evaluate(&fold.body)?;
        for (value, first) in values.iter_mut().zip(firsts) {
            match first {
                None => *value = 1 - decisive,
                Some(_) if *value == decisive => {}
                Some(_) => return None,
            }
        }
        Some(values)
    }
}
