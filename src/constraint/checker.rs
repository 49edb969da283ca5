//! Runs each constraint when it is due.

use index_vec::{IndexVec, index_vec};

use super::check::Memory;
use super::checks::Checks;
use super::reached::Reached;
use super::task::{Reporter, Task, has_fold};
use super::view::View;
use crate::diagnostic::Result;
use crate::plan::{ConstraintId, FieldId, Plan};
use crate::values::{MAX_STEPS, Scope};

pub struct Checker<'a> {
    plan: &'a Plan,
    memories: IndexVec<ConstraintId, Memory>,
    /// The constraints that have folds.
    folding: Vec<ConstraintId>,
}

impl<'a> Checker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            memories: index_vec![Memory::default(); plan.constraints.len()],
            folding: plan.constraints.indices().filter(|&id| has_fold(plan, id)).collect(),
        }
    }

    #[inline(always)]
    pub fn check(
        &mut self,
        checks: &Checks,
        scope: &mut Scope,
        to: &mut dyn Reporter,
    ) -> Result<()> {
        if checks.is_empty() {
            return Ok(());
        }
        if !self.surely_hold(checks, scope) {
            return self.run(&checks.all, scope, to);
        }
        if checks.rest.is_empty() { Ok(()) } else { self.run(&checks.rest, scope, to) }
    }

    /// Whether those of the checks that have a quick form hold by that.
    #[inline(always)]
    pub fn surely_hold(&mut self, checks: &Checks, scope: &Scope) -> bool {
        for shortcut in &checks.shortcuts {
            if !shortcut.holds(scope, &mut self.memories) {
                return false;
            }
        }
        true
    }

    /// Notes and checks the latest `rows` records of these single values, read all at once.
    pub fn batch(
        &mut self,
        fields: &[(FieldId, Checks)],
        rows: usize,
        scope: &mut Scope,
        to: &mut dyn Reporter,
    ) -> Result<()> {
        let view = View { plan: self.plan, scope, locator: to };
        let mut unsettled = vec![];
        for &(id, ref checks) in fields {
            let end = view.column(id).len();
            let mut tasks = checks.all.clone();
            tasks.retain(|task| {
                let memory = &mut self.memories[task.id];
                task.for_each != Some(id)
                    || !task.check.holds_for_all(&view, memory, end - rows..end)
            });
            unsettled.push((id, end - rows, tasks));
        }
        if unsettled.iter().all(|(_, _, tasks)| tasks.is_empty()) {
            for (id, start, _) in unsettled {
                scope.note_all(id, start..start + rows);
            }
            return Ok(());
        }
        for row in 0..rows {
            for ((id, start, tasks), (_, checks)) in unsettled.iter().zip(fields) {
                scope.note_at(*id, start + row);
                if !(tasks.is_empty() || checks.rest.is_empty() && self.surely_hold(checks, scope))
                {
                    self.run(tasks, scope, to)?;
                }
            }
        }
        Ok(())
    }

    /// Each case has its own allowance of steps.
    pub fn end_case(&mut self, scope: &Scope) {
        scope.steps_left.set(MAX_STEPS);
        for &id in &self.folding {
            self.memories[id].steps = 0;
        }
    }

    pub fn reached(&self) -> Reached {
        Reached(self.memories.iter().map(|memory| memory.reached).collect())
    }

    #[inline(never)]
    fn run(&mut self, tasks: &[Task], scope: &mut Scope, to: &mut dyn Reporter) -> Result<()> {
        for task in tasks {
            task.run(self.plan, &mut self.memories[task.id], scope, to)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraint::task::HEAD;
    use crate::constraint::{Locator, Violation};
    use crate::diagnostic::Site;
    use crate::plan::Due;
    use crate::spec::Spec;
    use crate::values::Stretch;

    /// The messages of violations in values that have no text.
    struct Messages(Vec<String>);

    impl Locator for Messages {
        fn site_of(&self, _: &Plan, _: &Scope, _: FieldId, _: usize) -> Option<Site> {
            None
        }

        fn site_of_last(&self) -> Option<Site> {
            None
        }
    }

    impl Reporter for Messages {
        fn report(&mut self, violation: Violation) -> Result<()> {
            self.0.push(violation.error.message.clone());
            Ok(())
        }
    }

    /// What is wrong with one row of integers whose field has these keys.
    fn violations(keys: &str, row: &[i64], with_limits: bool) -> Vec<String> {
        let text =
            format!("format.input = ['a[{}]']\nfields.a = {{ type = 'int', {keys} }}", row.len());
        let plan = Spec::for_test(&text).unwrap().plan;
        let field = FieldId::new(0);
        let mut scope = Scope::new(&plan);
        scope.values.columns[field].open_block(1, row.len());
        scope.values.columns[field].ints.extend(row);
        let mut messages = Messages(vec![]);
        let checks = Checks::new(&plan, Due::Field(field), with_limits);
        Checker::new(&plan).check(&checks, &mut scope, &mut messages).unwrap();
        messages.0
    }

    #[test]
    fn each_kind_agrees_with_a_naive_model_on_every_small_row() {
        type Model = fn(&[i64; 4]) -> bool;
        let models: [(&str, Model); 8] = [
            ("min = 1, max = 2", |a| a.iter().all(|x| (1..=2).contains(x))),
            ("max = 'index'", |a| (0..4).all(|i| a[i] <= i as i64)),
            ("min = 'previous(a)'", |a| a.is_sorted()),
            ("sorted = 'decreasing'", |a| a.is_sorted_by(|x, y| x > y)),
            ("distinct = true", |a| (0..4).all(|i| !a[..i].contains(&a[i]))),
            ("min = 1, permutation = true", |a| (1..=4).all(|x| a.contains(&x))),
            ("sum = { min = 3, max = 5 }", |a| (3..=5).contains(&a.iter().sum::<i64>())),
            ("must = 'a[0] < a[3]'", |a| a[0] < a[3]),
        ];
        for (keys, holds) in models {
            for number in 0..625 {
                let row = [1, 5, 25, 125].map(|place| number / place % 5);
                assert_eq!(violations(keys, &row, true).is_empty(), holds(&row), "{keys}: {row:?}");
            }
        }
    }

    #[test]
    fn one_odd_value_is_found_anywhere_in_a_long_row() {
        let all_keys = [
            "limit = 'a % 2 == 0'",
            "limit = 'abs(a - previous(a)) <= 2'",
            "limit = 'index < 2 || a + a[index - 2] == 2 * a[index - 1]'",
            "limit = 'a * 2^62 <= index * 2^63'",
            "max = '2 * index'",
            "sum = { of = 'a % 2', max = 0 }",
            "sum = { max = 1_208_900 }",
        ];
        let row: Vec<i64> = (0..1100).map(|index| 2 * index).collect();
        for keys in all_keys {
            assert_eq!(violations(keys, &row, true), [""; 0], "{keys}");
            for at in [0, 1, HEAD - 1, HEAD, 300, HEAD + Stretch::LENGTH, 1099] {
                let mut odd = row.clone();
                odd[at] += 5;
                assert!(!violations(keys, &odd, true).is_empty(), "{keys} at {at}");
            }
        }
    }

    #[test]
    fn a_lenient_check_enforces_only_rules() {
        let found = violations("max = 1, distinct = true", &[5, 6, 7, 5], false);
        assert_eq!(found, ["`5` comes twice, but a must be distinct"]);
    }
}
