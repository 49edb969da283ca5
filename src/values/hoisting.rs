//! Prepares the folds of a term for a loop, so that each turn does only the work that is new.

use super::fold_memory::{FEW_COUNTERS, with_memory};
use super::scope::Scope;
use crate::plan::{Changes, Fold, FoldLookup, Function, Term};

impl Scope {
    /// The term for use in one loop. Folds that stay the same are worked out, and others get a memory.
    /// What changes are the counters from `depth` on, and the parts for which `varies` holds.
    pub fn hoisted(&self, term: &Term, depth: usize, index: usize, varies: Changes) -> Term {
        let inside = |term: &Term| term.map_children(|it| self.hoisted(it, depth, index, varies));
        let Some(fold) = fold_of(term) else { return inside(term) };
        let changes = |part: &Term| {
            varies(part) || matches!(part, Term::Variable(it) if (depth..fold.depth).contains(it))
        };
        if !term.has(&changes)
            && let Ok(value) = self.evaluate(term, index)
        {
            return Term::Constant(value);
        }
        if !matches!(term, Term::Fold(_)) {
            // A loop further out has prepared it, and its memory lasts longer there.
            return term.clone();
        }
        let plain = inside(term);
        let fold = fold_of(&plain).filter(|fold| !self.is_always_short(fold, index, &changes));
        let Some((fold, lookup)) = fold.and_then(|it| Some((it, FoldLookup::of(it, &changes)?)))
        else {
            return plain;
        };
        let in_parts = lookup.by_inclusion_and_exclusion(fold);
        let whole = with_memory(fold.clone(), lookup);
        match in_parts {
            Some(parts) => Term::Call(Function::OrElse, vec![inside(&parts), whole]),
            None => whole,
        }
    }

    fn is_always_short(&self, fold: &Fold, index: usize, changes: Changes) -> bool {
        let is_steady = !fold.range.min.has(&changes) && !fold.range.max.has(&changes);
        is_steady && self.counters(fold, index).is_ok_and(|mut it| it.nth(FEW_COUNTERS).is_none())
    }
}

/// The fold that a term is, or stands for.
fn fold_of(term: &Term) -> Option<&Fold> {
    if let Term::Call(Function::Remembered(_) | Function::OrElse, operands) = term {
        return operands.iter().find_map(fold_of);
    }
    if let Term::Fold(fold) = term { Some(fold) } else { None }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::expr::Op;
    use crate::plan::{ConstraintKind, Domain, FieldId, FoldKind, FoldLoop, Reference};
    use crate::random::Random;
    use crate::spec::Spec;
    use crate::values::{Exact, Stretch, Undefined};

    const LENGTH: usize = 24;

    /// The domain that runs every fold anew, and counter by counter.
    #[derive(Clone, Copy)]
    struct Naive<'a>(Exact<'a>);

    impl Domain for Naive<'_> {
        type Value = Result<i128, Undefined>;

        fn constant(self, value: i128) -> Self::Value {
            Ok(value)
        }

        fn read(self, reference: Reference) -> Self::Value {
            self.0.read(reference)
        }

        fn binary(self, op: Op, a: Self::Value, b: impl FnOnce() -> Self::Value) -> Self::Value {
            self.0.binary(op, a, b)
        }

        fn call(self, function: &Function, arguments: &[Term]) -> Self::Value {
            if *function != Function::If {
                return self.0.call(function, arguments);
            }
            self.evaluate(&arguments[if self.evaluate(&arguments[0])? > 0 { 1 } else { 2 }])
        }

        fn fold(self, fold: &Fold) -> Self::Value {
            let is_quantifier = matches!(fold.kind, FoldKind::All | FoldKind::Any);
            let decisive = i128::from(fold.kind == FoldKind::Any);
            let mut values = vec![];
            let mut undecided = Ok(1 - decisive);
            for counter in self.evaluate(&fold.range.min)?..=self.evaluate(&fold.range.max)? {
                self.0.scope.bind(fold.depth, counter);
                match self.evaluate(&fold.body) {
                    Ok(value) if is_quantifier && value == decisive => return Ok(value),
                    Err(Undefined::Excused) if is_quantifier => undecided = Err(Undefined::Excused),
                    Err(Undefined::Keyword) => {}
                    outcome => values.push(outcome?),
                }
            }
            match fold.kind {
                FoldKind::All | FoldKind::Any => undecided,
                FoldKind::Sum => Ok(values.iter().sum()),
                FoldKind::Min => values.into_iter().min().ok_or(Undefined::Empty),
                FoldKind::Max => values.into_iter().max().ok_or(Undefined::Empty),
            }
        }
    }

    fn pick<'a>(random: &mut Random, options: &[&'a str]) -> &'a str {
        options.choose(random).unwrap()
    }

    /// A condition on the counter `j` and on the position `P`.
    fn condition(random: &mut Random, depth: usize, signs: &[&str]) -> String {
        if depth > 0 {
            let inner = random.random_range(0..depth);
            let [a, b] = [inner, depth - 1].map(|depth| condition(random, depth, signs));
            let form = pick(random, &["(A && B)", "(A || B)", "(B && A)", "(B || A)", "!(!B)"]);
            return form.replace('A', &a).replace('B', &b);
        }
        let items = ["a[j]", "b[j]", "a[j] + b[j]", "k[j]", "j % 3", "a[j + 1]", "6 / b[j]", "1"];
        let arguments = ["a[P]", "b[P]", "a[P] + 1", "k[P]", "b[P + 1]", "previous(a)", "2"];
        if random.random_ratio(1, 8) {
            let mixed = ["6 / (a[j] - b[P]) > 0", "a[j + P] > 0", "any(x in b, x == a[j] + b[P])"];
            return format!("({})", pick(random, &mixed));
        }
        let [item, argument, sign] = [&items[..], &arguments, signs].map(|it| pick(random, it));
        format!("({item} {sign} {argument})")
    }

    /// A `limit` of the row `a`, which compares a fold with the value of `a`.
    fn limit(random: &mut Random) -> String {
        let forms = [
            ("if(any(j in R, C), 1, 0)", "=="),
            ("if(all(j in R, C), 1, 0)", "!="),
            ("count(j in R, C)", "=="),
            ("count(j in R, !C)", "!="),
            ("sum(j in R, if(C, b[j] * a[P], 0))", "=="),
            ("sum(j in R, if(C, 0, k[j]))", "!="),
            ("sum(j in R, if(C, b[j], 1))", "=="),
            ("min(j in R, if(C, b[j], a[P]))", "=="),
            ("max(j in R, if(C, k[j], 2))", "=="),
            ("min(j in R, if(C, b[j], a[j]))", "=="),
            ("sum(j in R, a[j] * k[j])", "=="),
            ("max(j in R, j * b[j])", "=="),
        ];
        let &(form, sign) = forms.choose(random).unwrap();
        let ranges = ["0..22", "0..23", "0..24", "0..P", "0..P - 1", "P..23", "0..22 - P", "9..P"];
        let depth = random.random_range(0..3);
        let fold = form
            .replace('C', &condition(random, depth, &[sign, sign, sign, sign, sign, "<=", "!="]))
            .replace('R', pick(random, &ranges));
        if random.random_ratio(1, 8) {
            return format!("sum(i in 0..index, {}) == a", fold.replace('P', "i"));
        }
        format!("{} == a", fold.replace('P', "index"))
    }

    #[test]
    fn a_prepared_fold_has_the_outcome_of_a_naive_one() {
        let mut random = Random::seed_from_u64(1);
        let (mut remembered, mut together) = (0, 0);
        for _ in 0..1500 {
            let limit = limit(&mut random);
            let text = format!(
                "format.input = ['k[{LENGTH}]', 'b[{LENGTH}]', 'a[{LENGTH}]']
                fields.k = {{ type = 'int', or = ['-'] }}
                fields.b.type = 'int'
                fields.a = {{ type = 'int', limit = '{limit}' }}"
            );
            let plan = Spec::for_test(&text).unwrap().plan;
            let kind = &plan.constraints.last().unwrap().kind;
            let ConstraintKind::Condition(condition) = kind else { panic!("{limit}") };
            let Term::Binary(_, fold, _) = &condition.formula.term else { panic!("{limit}") };

            let mut scope = Scope::new(&plan);
            let (least, most) = (random.random_range(0..2), random.random_range(1..5));
            for id in plan.fields.indices() {
                scope.values.columns[id].open_block(1, LENGTH);
                for _ in 0..LENGTH {
                    let is_keyword = id == FieldId::new(0) && random.random_ratio(1, 6);
                    let number = random.random_range(least..=most);
                    let code = || plan.fields[id].keyword_codes().min;
                    scope.values.columns[id].push(if is_keyword { code() } else { number });
                }
            }
            let turns = FoldLoop::of_condition(condition).unwrap();
            let prepared = scope.hoisted(fold, 0, 0, &|part| turns.changes(&plan, part));
            let has_memory = |it: &Term| matches!(it, Term::Call(Function::Remembered(_), _));
            remembered += usize::from(prepared.has(&has_memory));
            let mut naive = vec![];
            for index in 0..LENGTH {
                scope.note_at(condition.owner, index);
                naive.push(Naive(Exact { scope: &scope, index }).evaluate(fold));
                assert_eq!(scope.evaluate(&prepared, index), naive[index], "{limit} at {index}");
            }
            // A stretch has no `if`, so it is given the `any` or the `all` inside.
            let Term::Call(Function::If, operands) = &prepared else { continue };
            for index in 1..LENGTH - 1 {
                let stretch = Stretch::of_row(&plan, &scope, condition.owner, index..index + 2);
                let Some(values) = stretch.unwrap().evaluate(&operands[0]) else { continue };
                let values: Vec<_> = values.into_iter().map(|it| Ok(it.into())).collect();
                assert_eq!(values, naive[index..index + 2], "{limit} from {index}");
                together += usize::from(has_memory(&operands[0]));
            }
        }
        assert!(together > 200, "{together}");
        assert!(remembered > 700, "{remembered}");
    }
}
