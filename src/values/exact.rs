//! The exact value of a term in a scope: in 128 bits or, where a `bigint` is compared, in any number.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;

use super::primes::is_prime;
use super::scope::{Scope, Undefined};
use crate::expr::Op;
use crate::plan::{Domain, Fold, Function, Reference, Term, compare_big};

/// Reading so many digits of a `bigint` takes about as long as a step of a fold.
const DIGITS_A_STEP: usize = 20;

/// The domain of integers that fit 128 bits.
#[derive(Clone, Copy)]
pub struct Exact<'a> {
    pub scope: &'a Scope,
    /// What `index` stands for.
    pub index: usize,
}

/// The domain of integers of any length.
#[derive(Clone, Copy)]
struct Unbounded<'a>(Exact<'a>);

type Outcome<N = i128> = Result<N, Undefined>;

impl Scope {
    /// The value of `term`, where `index` stands for itself.
    #[inline(always)]
    pub fn evaluate(&self, term: &Term, index: usize) -> Outcome {
        Exact { scope: self, index }.evaluate(term)
    }

    /// As `evaluate`, for a value of any length.
    pub fn evaluate_big(&self, term: &Term, index: usize) -> Outcome<BigInt> {
        Unbounded(Exact { scope: self, index }).evaluate(term)
    }
}

impl Domain for Exact<'_> {
    type Value = Outcome;

    fn constant(self, value: i128) -> Outcome {
        Ok(value)
    }

    #[inline(always)]
    fn read(self, reference: Reference) -> Outcome {
        let scope = self.scope;
        match reference {
            Reference::Field(field) => Ok(scope.tracks[field].latest),
            Reference::Previous { field, is_read } => scope.tracks[field].previous(is_read),
            Reference::Index => Ok(self.index as i128),
            Reference::Position(record) => Ok(scope.ordinals[record] as i128 - 1),
            Reference::Length(field) => Ok(scope.list(field).len() as i128),
            Reference::Variable(depth) => Ok(scope.counters[depth].get()),
            Reference::Element(field, indices) => scope.element_value(field, indices, self.index),
        }
    }

    /// A side of `&&` or `||` that is excused leaves the other to decide, if it can.
    #[inline(always)]
    fn binary(self, op: Op, left: Outcome, right: impl FnOnce() -> Outcome) -> Outcome {
        match left {
            Ok(left) if op.is_decided_by(left) => return Ok(left),
            Err(cause) if !(op.is_logical() && cause.asks_nothing()) => return Err(cause),
            Ok(_) | Err(_) => {}
        }
        match (left, right()) {
            (Ok(left), right) => op.apply(left, right?).ok_or(Undefined::Arithmetic),
            (Err(_), Ok(right)) if op.is_decided_by(right) => Ok(right),
            (Err(_), Err(Undefined::TooLong)) => Err(Undefined::TooLong),
            (Err(cause), _) => Err(cause),
        }
    }

    #[inline(never)]
    fn call(self, function: &Function, arguments: &[Term]) -> Outcome {
        let argument = |at: usize| self.evaluate(&arguments[at]);
        match function {
            Function::Gcd => {
                let gcd = argument(0)?.unsigned_abs().gcd(&argument(1)?.unsigned_abs());
                gcd.try_into().map_err(|_| Undefined::Arithmetic)
            }
            Function::IsPrime => {
                let number = argument(0)?.max(0).try_into().map_err(|_| Undefined::Arithmetic)?;
                Ok(is_prime(number).into())
            }
            Function::If => argument(if argument(0)? > 0 { 1 } else { 2 }),
            Function::Quoted(text) => Ok(text.chars().count() as i128),
            Function::Letter => {
                let (field, at) = self.scope.locate(&arguments[0], self.index)?;
                let position = argument(1)?.try_into().map_err(|_| Undefined::Index)?;
                let letter = self.scope.values.columns[field].letter(at, position);
                letter.map(i128::from).ok_or(Undefined::Index)
            }
            Function::CompareStrings => {
                Ok(self.string(&arguments[0])?.cmp(self.string(&arguments[1])?) as i128)
            }
            Function::CompareBig => {
                Ok(Unbounded(self).compare(&arguments[0], &arguments[1])? as i128)
            }
            Function::Big => {
                let big = Unbounded(self).call(function, arguments)?;
                big.try_into().map_err(|_| Undefined::Arithmetic)
            }
            Function::IsKeyword(codes) => Ok(codes.contains(argument(0)?).into()),
            Function::UnlessKeyword(codes) => {
                Some(argument(0)?).filter(|&value| !codes.contains(value)).ok_or(Undefined::Keyword)
            }
            Function::Remembered(state) => self.scope.remembered(state, arguments, self.index),
            Function::OrElse => argument(0).or_else(|_| argument(1)),
        }
    }

    fn fold(self, fold: &Fold) -> Outcome {
        self.scope.fold(fold, self.index)
    }
}

impl<'a> Exact<'a> {
    fn string(self, term: &'a Term) -> Outcome<&'a [u8]> {
        self.scope.string(term, self.index)
    }
}

impl Domain for Unbounded<'_> {
    type Value = Outcome<BigInt>;

    fn constant(self, value: i128) -> Self::Value {
        Ok(value.into())
    }

    fn read(self, reference: Reference) -> Self::Value {
        self.0.read(reference).map(BigInt::from)
    }

    fn binary(self, op: Op, left: Self::Value, right: impl FnOnce() -> Self::Value) -> Self::Value {
        op.apply(left?, right()?).ok_or(Undefined::Arithmetic)
    }

    fn call(self, function: &Function, arguments: &[Term]) -> Self::Value {
        if *function != Function::Big {
            return self.0.call(function, arguments).map(BigInt::from);
        }
        let digits = self.0.string(&arguments[0])?;
        self.0.scope.spend((digits.len() / DIGITS_A_STEP) as u64)?;
        BigInt::parse_bytes(digits, 10).ok_or(Undefined::Arithmetic)
    }

    fn fold(self, fold: &Fold) -> Self::Value {
        self.0.fold(fold).map(BigInt::from)
    }
}

impl Unbounded<'_> {
    /// Two `bigint`s are compared as texts, since parsing a long one is slow.
    fn compare(self, left: &Term, right: &Term) -> Outcome<Ordering> {
        if let (Term::Call(Function::Big, a), Term::Call(Function::Big, b)) = (left, right) {
            return Ok(compare_big(self.0.string(&a[0])?, self.0.string(&b[0])?));
        }
        Ok(self.evaluate(left)?.cmp(&self.evaluate(right)?))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::random::Random;
    use crate::values::examples::{self, ROW};

    #[test]
    fn an_unbounded_value_is_the_exact_one_where_that_fits() {
        let plan = examples::plan();
        let mut random = Random::seed_from_u64(1);
        let mut compared = 0;
        for _ in 0..3000 {
            let mut scope = examples::scope(&plan, &mut random);
            scope.note_all(ROW, 0..3);
            let term = examples::term(&mut random, 2);
            let exact = Exact { scope: &scope, index: 2 };
            // Only the exact domain passes over a side that is undefined.
            if let (Ok(value), Ok(big)) = (exact.evaluate(&term), Unbounded(exact).evaluate(&term))
            {
                assert_eq!(big, value.into(), "{term:?}");
                compared += 1;
            }
        }
        assert!(compared > 2000);
    }
}
