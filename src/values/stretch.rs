//! Works out a term for many places at once, so that the term is walked only once.

use std::ops::Range;

use super::exact::Exact;
use super::scope::Scope;
use crate::expr::Op;
use crate::plan::{Domain, FieldId, Fold, Function, Plan, Reference, Term};

/// The domain in which a term has a value for each place. It has none at all if any part is
/// undefined or needs more than 64 bits, even one that `&&` or `||` would pass over, and also if it
/// has a function, or a fold that is not [looked up](Self::looked_up). The caller then goes through
/// the places one by one.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    scope: &'a Scope,
    axis: StretchAxis<'a>,
    length: usize,
    /// The depth of a fold inside the term, and its counter at each place.
    inner: Option<(usize, &'a [i64])>,
}

/// What changes from place to place.
#[derive(Clone, Copy)]
enum StretchAxis<'a> {
    /// Neighbouring values in the latest row or grid of integers, with the one before them.
    Row { field: FieldId, values: &'a [i64], first_index: usize },
    /// The counter of a fold.
    Counter { depth: usize, first: i64, index: usize },
}

impl<'a> Stretch<'a> {
    /// How many places make a good stretch: the work for a term stays in the cache.
    pub const LENGTH: usize = 512;

    /// The stretch of these places in the field's column, if they come after the first of its row or grid.
    pub fn of_row(plan: &Plan, scope: &'a Scope, field: FieldId, at: Range<usize>) -> Option<Self> {
        let list_start = scope.list(field).start;
        if !plan.fields[field].is_array() || !plan.fields[field].is_int() || at.start <= list_start
        {
            return None;
        }
        let values = &scope.values.columns[field].ints[at.start - 1..at.end];
        let axis = StretchAxis::Row { field, values, first_index: at.start - list_start };
        Some(Self { scope, axis, length: at.len(), inner: None })
    }

    pub(super) fn of_counter(
        scope: &'a Scope,
        depth: usize,
        first: i128,
        length: usize,
        index: usize,
    ) -> Option<Self> {
        let first =
            i64::try_from(first).ok().filter(|it| it.checked_add(length as i64).is_some())?;
        Some(Self {
            scope,
            axis: StretchAxis::Counter { depth, first, index },
            length,
            inner: None,
        })
    }

    /// The stretch for the body of a fold, whose counter has one value at each place.
    pub(super) fn inside(self, depth: usize, counters: &'a [i64]) -> Option<Self> {
        self.inner.is_none().then_some(Self { inner: Some((depth, counters)), ..self })
    }

    fn repeated(&self, value: i128) -> Option<Vec<i64>> {
        Some(vec![value.try_into().ok()?; self.length])
    }

    fn elements(&self, field: FieldId, indices: &[Term]) -> Option<Vec<i64>> {
        let column = &self.scope.values.columns[field];
        let list = self.scope.list(field);
        let list = column.signed()?.get(list.start..list.end.min(column.len()))?;
        let mut first = self.evaluate(&indices[0])?;
        let element = |at: i64| list.get(usize::try_from(at).ok()?).copied();
        let Some(second) = indices.get(1) else {
            for at in &mut first {
                *at = element(*at)?;
            }
            return Some(first);
        };
        let width = i64::try_from(column.block().width).ok()?;
        combine(first, &self.evaluate(second)?, |row, place| {
            let at = row.checked_mul(width)?.checked_add(place)?;
            element(at).filter(|_| (0..width).contains(&place))
        })
    }
}

impl Domain for &Stretch<'_> {
    type Value = Option<Vec<i64>>;

    fn constant(self, value: i128) -> Self::Value {
        self.repeated(value)
    }

    fn read(self, reference: Reference) -> Self::Value {
        let counting = |first: i64| Some((first..first + self.length as i64).collect());
        if let Some((depth, counters)) = self.inner
            && reference == Reference::Variable(depth)
        {
            return Some(counters.to_vec());
        }
        match (reference, &self.axis) {
            (Reference::Element(field, indices), _) => self.elements(field, indices),
            (Reference::Field(id), &StretchAxis::Row { field, values, .. }) if id == field => {
                Some(values[1..].to_vec())
            }
            (
                Reference::Previous { field: id, is_read },
                &StretchAxis::Row { field, values, .. },
            ) if id == field => is_read.then(|| values[..self.length].to_vec()),
            (Reference::Index, &StretchAxis::Row { first_index, .. }) => {
                counting(first_index as i64)
            }
            (Reference::Variable(own), &StretchAxis::Counter { depth, first, .. })
                if own == depth =>
            {
                counting(first)
            }
            (
                _,
                &(StretchAxis::Row { first_index: index, .. } | StretchAxis::Counter { index, .. }),
            ) => self.repeated(Exact { scope: self.scope, index }.read(reference).ok()?),
        }
    }

    fn binary(self, op: Op, left: Self::Value, right: impl FnOnce() -> Self::Value) -> Self::Value {
        LOOPS[op as usize](left?, &right()?)
    }

    fn call(self, function: &Function, operands: &[Term]) -> Self::Value {
        let Function::Remembered(state) = function else { return None };
        self.scope.spend(self.length as u64).ok()?;
        self.remembered(state, operands)
    }

    fn fold(self, _: &Fold) -> Self::Value {
        None
    }
}

/// Applies one operator at every place.
type OperatorLoop = fn(Vec<i64>, &[i64]) -> Option<Vec<i64>>;

/// A loop for each of [`Op::ALL`], so that none has to ask at every place which operator it is.
const LOOPS: [OperatorLoop; Op::ALL.len()] = {
    fn each<const OP: usize>(left: Vec<i64>, right: &[i64]) -> Option<Vec<i64>> {
        combine(left, right, |left, right| Op::ALL[OP].apply(left, right))
    }
    [
        each::<0>, each::<1>, each::<2>, each::<3>, each::<4>, each::<5>, each::<6>, each::<7>,
        each::<8>, each::<9>, each::<10>, each::<11>, each::<12>, each::<13>, each::<14>,
        each::<15>,
    ]
};

fn combine(
    mut left: Vec<i64>,
    right: &[i64],
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Option<Vec<i64>> {
    for (left, &right) in left.iter_mut().zip(right) {
        *left = operation(*left, right)?;
    }
    Some(left)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::random::Random;
    use crate::values::examples::{self, ROW, ROW_LENGTH};

    #[test]
    fn a_stretch_has_the_exact_value_at_each_place() {
        let plan = examples::plan();
        let mut random = Random::seed_from_u64(1);
        let mut compared = 0;
        for _ in 0..5000 {
            let mut scope = examples::scope(&plan, &mut random);
            let term = examples::term(&mut random, 3);
            scope.note_at(ROW, 0);
            let stretch = Stretch::of_row(&plan, &scope, ROW, 1..ROW_LENGTH).unwrap();
            let Some(values) = stretch.evaluate(&term) else { continue };
            for (index, value) in (1..).zip(values) {
                scope.note_at(ROW, index);
                assert_eq!(scope.evaluate(&term, index), Ok(value.into()), "{term:?}");
            }
            compared += 1;
        }
        assert!(compared > 2000);
    }
}
