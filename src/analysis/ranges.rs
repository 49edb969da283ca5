//! The interval in which a term lies: whatever the input, or at one moment of making it.

use std::borrow::Cow;

use index_vec::IndexVec;

use super::interval::{ANYTHING, Interval, apply};
use crate::expr::Op;
use crate::plan::{Domain, FieldId, FieldKind, Fold, FoldKind, Function, Plan, Reference, Term};
use crate::values::{Exact, Scope, is_prime};

/// The longest list, row or string, and the largest grid, that is generated.
pub const MAX_COUNT: i128 = 20_000_000;

const TRUTH: Interval = Interval::new(0, 1);

/// Where values lie, whatever is chosen.
#[derive(Clone)]
pub struct Ranges {
    pub fields: IndexVec<FieldId, Interval>,
}

impl Ranges {
    /// `narrow` gives what else is known of a field, beyond its type and its limits.
    pub fn new(plan: &Plan, narrow: impl Fn(FieldId) -> Interval) -> Self {
        let mut ranges = Self { fields: IndexVec::new() };
        for (id, field) in plan.fields.iter_enumerated() {
            let mut range = of_type(&field.kind).intersection(narrow(id));
            for limits in plan.limits(id) {
                let limits = limits
                    .as_ref()
                    .map(|limit| limit.as_ref().map_or(ANYTHING, |it| ranges.of_term(&it.term)));
                range = range.intersection(Interval::new(limits.min.min, limits.max.max));
            }
            ranges.fields.push(range);
        }
        ranges
    }

    pub fn of_term(&self, term: &Term) -> Interval {
        self.evaluate(term)
    }
}

impl Domain for &Ranges {
    type Value = Interval;

    fn constant(self, value: i128) -> Interval {
        Interval::exactly(value)
    }

    fn read(self, reference: Reference) -> Interval {
        match reference {
            Reference::Index | Reference::Position(_) | Reference::Length(_) => {
                Interval::new(0, MAX_COUNT)
            }
            // The first item of a list has no previous one, and then no bound.
            Reference::Previous { .. } | Reference::Variable(_) => ANYTHING,
            Reference::Field(id) | Reference::Element(id, _) => {
                self.fields.get(id).copied().filter(|range| !range.is_empty()).unwrap_or(ANYTHING)
            }
        }
    }

    fn binary(self, op: Op, left: Interval, right: impl FnOnce() -> Interval) -> Interval {
        apply(op, left, right())
    }

    fn call(self, function: &Function, arguments: &[Term]) -> Interval {
        of_call(function, self, arguments)
    }

    fn fold(self, fold: &Fold) -> Interval {
        match fold.kind {
            FoldKind::All | FoldKind::Any => TRUTH,
            FoldKind::Min | FoldKind::Max => self.evaluate(&fold.body),
            FoldKind::Sum => {
                let ends = fold.range.as_ref().map(|end| self.evaluate(end));
                let most = apply(Op::Subtract, ends.max, ends.min).max.saturating_add(1);
                apply(Op::Multiply, Interval::new(0, most.max(0)), self.evaluate(&fold.body))
            }
        }
    }
}

/// The moment at which one field is chosen: earlier ones are known, and later ones in their ranges.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub field: FieldId,
    pub scope: &'a Scope,
    pub ranges: &'a Ranges,
}

impl<'a> Moment<'a> {
    /// The value of a term that has only earlier values in it, unless it has none.
    #[inline(always)]
    pub fn value(self, term: &Term) -> Option<i128> {
        self.exact().evaluate(term).ok()
    }

    /// Where the term lies if the field's value is among the `candidates`.
    pub fn range(self, term: &Term, candidates: Interval) -> Interval {
        Supposing { moment: self, candidates }.evaluate(term)
    }

    pub fn may_hold(self, condition: &Term, candidates: Interval) -> bool {
        self.range(condition, candidates).max > 0
    }

    fn exact(self) -> Exact<'a> {
        Exact { scope: self.scope, index: self.scope.tracks[self.field].listed }
    }
}

/// The domain of a moment, supposing that its field's value is among the `candidates`.
struct Supposing<'a> {
    moment: Moment<'a>,
    candidates: Interval,
}

impl Domain for &Supposing<'_> {
    type Value = Interval;

    fn constant(self, value: i128) -> Interval {
        Interval::exactly(value)
    }

    fn read(self, reference: Reference) -> Interval {
        let Moment { field, ranges, .. } = self.moment;
        let known = |reference: Reference| {
            self.moment.exact().read(reference).map_or(ANYTHING, Interval::exactly)
        };
        match reference {
            Reference::Field(id) if id == field => self.candidates,
            Reference::Field(id) if id > field => ranges.read(reference),
            Reference::Element(id, indices) => {
                let exact = |index| {
                    let range = self.evaluate(index);
                    (range.min == range.max).then_some(Term::Constant(range.min))
                };
                match indices.iter().map(exact).collect::<Option<Vec<_>>>() {
                    Some(indices) => known(Reference::Element(id, &indices)),
                    None => ranges.read(reference),
                }
            }
            Reference::Field(_)
            | Reference::Previous { .. }
            | Reference::Index
            | Reference::Position(_)
            | Reference::Length(_)
            | Reference::Variable(_) => known(reference),
        }
    }

    fn binary(self, op: Op, left: Interval, right: impl FnOnce() -> Interval) -> Interval {
        apply(op, left, right())
    }

    fn call(self, function: &Function, arguments: &[Term]) -> Interval {
        if *function == Function::If {
            return of_call(function, self, arguments);
        }
        self.settled(arguments)
            .and_then(|arguments| self.moment.exact().call(function, &arguments).ok())
            .map_or_else(|| self.moment.ranges.call(function, arguments), Interval::exactly)
    }

    fn fold(self, fold: &Fold) -> Interval {
        self.settled(&[Term::Fold(Box::new(fold.clone()))])
            .and_then(|whole| self.moment.value(&whole[0]))
            .map_or_else(|| self.moment.ranges.fold(fold), Interval::exactly)
    }
}

impl Supposing<'_> {
    /// The terms with the one candidate in the place of the field. `None` if they name a later
    /// field, or this one while it has several candidates.
    fn settled<'t>(&self, terms: &'t [Term]) -> Option<Cow<'t, [Term]>> {
        let own = Term::Field(self.moment.field);
        let is_later = |part: &Term| matches!(part, Term::Field(id) if *id > self.moment.field);
        if terms.iter().any(|term| term.has(&is_later)) {
            return None;
        }
        if !terms.iter().any(|term| term.has(&|part| *part == own)) {
            return Some(terms.into());
        }
        let Interval { min, max } = self.candidates;
        (min == max)
            .then(|| terms.iter().map(|it| it.replaced(&own, &Term::Constant(min))).collect())
    }
}

fn of_call(function: &Function, domain: impl Domain<Value = Interval>, terms: &[Term]) -> Interval {
    let arguments: Vec<_> = terms.iter().map(|term| domain.evaluate(term)).collect();
    match (function, &arguments[..]) {
        (Function::If, [condition, then, _]) if condition.min > 0 => *then,
        (Function::If, [condition, _, otherwise]) if condition.max <= 0 => *otherwise,
        (Function::If, [_, then, otherwise]) => {
            then.including(otherwise.min).including(otherwise.max)
        }
        (Function::IsPrime, [number]) if number.min == number.max => {
            Interval::exactly(u64::try_from(number.min).is_ok_and(is_prime).into())
        }
        (Function::IsPrime | Function::IsKeyword(_), _) => TRUTH,
        (Function::CompareStrings | Function::CompareBig, _) => Interval::new(-1, 1),
        (Function::Gcd | Function::Letter | Function::Quoted(_), _) => Interval::new(0, i128::MAX),
        (Function::Remembered(_), _) => arguments[0],
        (Function::OrElse, _) => arguments[1],
        (Function::If | Function::Big | Function::UnlessKeyword(_), _) => ANYTHING,
    }
}

fn of_type(kind: &FieldKind) -> Interval {
    match kind {
        FieldKind::Number(numeric) => numeric.range(),
        FieldKind::Char(alphabet) => {
            let codes = alphabet.letters.iter().map(|&letter| i128::from(letter));
            Interval::new(codes.clone().min().unwrap_or(0), codes.max().unwrap_or(0))
        }
        FieldKind::Choice(words) => Interval::new(0, words.len() as i128 - 1),
        FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Text(_) => {
            Interval::new(1, i64::MAX.into())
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
    fn the_exact_value_lies_in_every_interval_for_it() {
        let plan = examples::plan();
        let ranges = Ranges::new(&plan, |_| ANYTHING);
        let mut random = Random::seed_from_u64(1);
        for _ in 0..5000 {
            let mut scope = examples::scope(&plan, &mut random);
            let term = examples::term(&mut random, 3);
            scope.note_all(ROW, 0..3);
            let moment = Moment { field: ROW, scope: &scope, ranges: &ranges };
            let Some(value) = moment.value(&term) else { continue };
            let own = scope.tracks[ROW].latest;
            assert!(ranges.of_term(&term).contains(value), "{term:?}");
            assert!(moment.range(&term, Interval::new(own - 1, own)).contains(value), "{term:?}");
        }
    }
}
