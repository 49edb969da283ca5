//! Puts a whole validator or checker together, or says why there can be none.

use minijinja::args;

use super::checker_keys::CheckerKeys;
use super::checks::{CheckWriter, StatedConstraint};
use super::python::{TEMPLATE, literal};
use super::reading::ValidatorWriter;
use super::runtime::runtime_for;
use super::variables::ValidatorNames;
use crate::analysis::{ANYTHING, Ranges};
use crate::diagnostic::{Diagnostic, Result, visible};
use crate::plan::{ConstraintKind, INPUT, Plan};
use crate::spec::Spec;

/// Python allows 20 loops within each other, and a record's own rows and checks need some.
const MAX_REPEATS: usize = 16;

/// The script exits with 42 for a valid input and with 43 for another, and takes a subtask as its argument.
pub fn validator(spec: &Spec) -> Result<String> {
    refuse_unsupported(spec, &spec.plan, "validator")?;
    let names = spec.subtask_names();
    let subtasks = names.iter().map(|name| spec.in_subtask(name)).collect::<Result<Vec<_>>>()?;
    let (constants, body) = code(&spec.plan, &subtasks, None);
    let names: Vec<_> = names.into_iter().map(literal).collect();
    Ok(script(spec, "script", TEMPLATE.call_verbatim("own", args!(constants, body, names))))
}

/// The script judges an output by the spec's `[answer]`, in Kattis's protocol.
pub fn checker(spec: &Spec) -> Result<String> {
    let Some(answer) = spec.answer.as_deref() else {
        let message = format!("{} has no [answer] to make a checker of", spec.source.name);
        return Err(
            Diagnostic::usage(message).help("declare which outputs are right: docs/answers.md")
        );
    };
    refuse_unsupported(spec, &answer.plan, "checker")?;
    let keys = CheckerKeys { answer, judge: spec.judge_keys() };
    keys.judge.check_tolerance()?;
    let (constants, body) = code(&answer.plan, &[], Some(keys));
    let jury = keys.jury_arguments(spec);
    let own = TEMPLATE.call_verbatim("own_checker", args!(constants, body, jury));
    Ok(script(spec, "checker_script", own))
}

/// The definitions that stand before the function `check`, and its body.
fn code(plan: &Plan, subtasks: &[Spec], checker: Option<CheckerKeys>) -> (Vec<String>, String) {
    let mut variables = ValidatorNames::new(plan);
    let mut stated = vec![];
    for plan in [plan].into_iter().chain(subtasks.iter().map(|spec| &spec.plan)) {
        for (id, constraint) in plan.constraints.iter_enumerated() {
            let subtask = plan.subtask_of(id);
            if subtask.is_some() || plan.subtask.is_none() {
                let is_sum = matches!(constraint.kind, ConstraintKind::Sum(_));
                let total =
                    if is_sum { variables.identifiers.fresh("total") } else { String::new() };
                stated.push(StatedConstraint { constraint, subtask, total });
            }
        }
    }
    let ranges = Ranges::new(plan, |_| ANYTHING);
    let checks = CheckWriter { plan, ranges, names: variables, constants: vec![] };
    let mut writer = ValidatorWriter { plan, stated: &stated, checks, checker };
    let body = writer.run(INPUT);
    (writer.checks.constants, body)
}

/// Puts the runtime that it needs before the spec's `own` code.
fn script(spec: &Spec, template: &str, own: String) -> String {
    let (imports, runtime) = runtime_for(&own);
    TEMPLATE.call_verbatim(template, args!(visible(&spec.file.title), imports, runtime, own))
}

fn refuse_unsupported(spec: &Spec, plan: &Plan, noun: &str) -> Result<()> {
    for (id, field) in plan.fields.iter_enumerated() {
        if let Some(language) = field.language() {
            let message = format!("a {noun} in Python cannot hold the grammar {}", language.name());
            let help = format!(
                "give the field an `alphabet` or a `pattern`, and check the rest in a {noun} of your own"
            );
            return Err(spec.source.error(field.span.clone(), message).help(help));
        }
        if plan.repeats_round(id).count() > MAX_REPEATS {
            let message = format!("Python cannot nest more than {MAX_REPEATS} repeated records");
            return Err(Diagnostic::limit(message).at(spec.source.site(field.span.clone())));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The validator for `n m`, and then a row `a` of integers with these further keys.
    fn with_keys(keys: &str) -> String {
        let spec = Spec::for_test(&format!(
            "[format]\ninput = ['n m', 'a[n]']\n[fields]\n\
             n = {{ type = 'int', min = 0, max = 9 }}\nm = {{ type = 'int' }}\n\
             a = {{ type = 'int', {keys} }}"
        ));
        validator(&spec.unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_has(keys: &str, expected: &str) {
        let script = with_keys(keys);
        assert!(script.contains(expected), "{script}");
    }

    #[test]
    fn only_a_product_that_may_overflow_is_guarded() {
        assert_has("max = 'n * n'", "if not (a_item <= n * n):");
        assert_has("max = 'm * m * m'", "if not (a_item <= exact((m * m) * m)):");
    }

    #[test]
    fn a_limit_that_may_be_excused_is_tested_apart_from_the_other() {
        let keys = "min = 'previous(a)', max = 5";
        assert_has(keys, "unless_excused(lambda: before(a, index) <= a_item, True)");
        assert_has(keys, "unless_excused(lambda: a_item <= 5, True)");
    }

    #[test]
    fn a_script_has_only_the_functions_that_it_uses() {
        assert_has("max = 'm / 2'", "def divide(");
        assert!(!with_keys("max = 'm'").contains("def divide("));
    }
}
