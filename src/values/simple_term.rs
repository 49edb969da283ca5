//! The reader's fast path: a term so simple that it needs no evaluator.

use super::scope::Scope;
use crate::expr::Op;
use crate::plan::{FieldId, Term};

/// A constant, or a field's latest value plus a constant. Most counts and limits are one, and it
/// always has a value.
#[derive(Clone, Copy)]
pub struct SimpleTerm {
    field: Option<FieldId>,
    constant: i128,
}

impl SimpleTerm {
    pub fn constant(constant: i128) -> Self {
        Self { field: None, constant }
    }

    pub fn of(term: &Term) -> Option<Self> {
        if let Some(constant) = term.constant() {
            return Some(Self::constant(constant));
        }
        let (base, constant) = if let Term::Binary(Op::Add, base, step) = term {
            (&**base, step.constant()?)
        } else if let Term::Binary(Op::Subtract, base, step) = term {
            (&**base, step.constant()?.checked_neg()?)
        } else {
            (term, 0)
        };
        let Term::Field(field) = *base else { return None };
        // A field's value has 64 bits, so the sum cannot overflow.
        i64::try_from(constant).is_ok().then_some(Self { field: Some(field), constant })
    }

    /// Its field, if it has one, and its constant.
    pub fn parts(&self) -> (Option<FieldId>, i128) {
        (self.field, self.constant)
    }

    pub fn value(&self, scope: &Scope) -> i128 {
        match self.field {
            Some(field) => scope.tracks[field].latest + self.constant,
            None => self.constant,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::random::Random;
    use crate::values::examples::{self, ROW};

    #[test]
    fn it_agrees_with_the_evaluator() {
        let plan = examples::plan();
        let mut random = Random::seed_from_u64(1);
        let mut compared = 0;
        for _ in 0..20_000 {
            let term = examples::term(&mut random, 1);
            let Some(simple) = SimpleTerm::of(&term) else { continue };
            let mut scope = examples::scope(&plan, &mut random);
            scope.note_at(ROW, 0);
            assert_eq!(scope.evaluate(&term, 0), Ok(simple.value(&scope)), "{term:?}");
            compared += 1;
        }
        assert!(compared > 50);
    }
}
