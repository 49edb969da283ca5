//! What is amiss with the solutions and the tests, once all have been run.

use super::folder::Folder;
use super::results::{Bench, Results};
use super::runner::SAFETY_FACTOR;
use super::solution::SolutionKind;
use super::test_set::{GroupScope, SAMPLES};
use super::timing::Timing;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::generate::missed_bounds;
use crate::judge::{FailureFolder, Verdict};

const SEARCH_HELP: &str = "put such an input in tests/, search longer with --seconds";

/// An error if a solution is not what it claims to be, or else warnings.
pub fn on_solution(bench: Bench, folder: &Folder, results: &Results) -> Result<Vec<Diagnostic>> {
    let name = results.solution.name();
    let (claimed, found) = (results.solution.kind, results.kind(bench));
    let limit = bench.runner.time_limit();
    let must_pass = |group: usize| match &results.claim {
        _ if claimed == SolutionKind::Accepted => true,
        Some(claim) => group != SAMPLES && claim[group - 1],
        None => false,
    };
    for group in (0..bench.set.groups.len()).filter(|&group| must_pass(group)) {
        let Some((id, outcome)) = results.failure(bench, group) else { continue };
        let test = &bench.set.tests[id];
        let fault = if claimed == SolutionKind::Accepted {
            "is not accepted".into()
        } else {
            format!("says that it passes {}", quoted(&bench.set.groups[group].name))
        };
        let (verdict, label) = (outcome.verdict(limit), bench.set.label(id));
        let path = FailureFolder::new(&folder.path).save(&test.input.bytes)?;
        let reference = format!("{}, which gave the answer", folder.solutions[0].name());
        let source = test.stated.first().map_or(&reference, |stated| &stated.origin);
        let error = Diagnostic::input(format!("{name} {fault}: {verdict} on {label}"))
            .help(format!("the input is in {}; mend this solution or {source}", path.display()));
        return Ok(vec![error.quoting(outcome.details.clone())]);
    }
    let claims = bench.set.secret().zip(results.claim.iter().flatten());
    for (group, _) in claims.filter(|(_, passes)| !**passes) {
        if results.failure(bench, group).is_none() {
            let subtask = quoted(&bench.set.groups[group].name);
            let message = format!(
                "{name} passes {subtask}, which its `passes:` does not name, and the search found \
                 no input there that it fails"
            );
            let help = format!("{SEARCH_HELP}, or mend the comment");
            return Ok(vec![Diagnostic::input(message).help(help)]);
        }
    }
    if claimed != SolutionKind::Accepted && found == SolutionKind::Accepted {
        let message = format!(
            "{name} survives: it passes every test that counts, and the search found none that it fails"
        );
        let help = format!("{SEARCH_HELP}, or move it to accepted/");
        return Ok(vec![Diagnostic::input(message).help(help)]);
    }
    let mut warnings = vec![];
    if ![found, claimed].contains(&SolutionKind::Rejected) && found != claimed {
        let folder = found.folder();
        let message = format!("{name} is filed as {folder}, since that is how it is judged");
        warnings.push(Diagnostic::warning(message));
    }
    if results.is_close_to_limit(bench) {
        let message = format!("{name} takes less than {SAFETY_FACTOR} times the time limit");
        let help = "on a faster judge it may pass: lower the limit, or raise the bounds";
        warnings.push(Diagnostic::warning(message).help(help));
    }
    Ok(warnings)
}

/// Warnings where a time that decides something was not taken with the judges' interpreter.
pub fn on_interpreters(bench: Bench, all_results: &[Results], timing: &Timing) -> Vec<Diagnostic> {
    let mut warnings = vec![];
    let limit = bench.runner.time_limit();
    for results in all_results.iter().filter(|it| it.solution.file.is_timed_unlike_judge()) {
        let is_slow = results.outcomes.values().any(|it| it.verdict(limit) == Verdict::TimedOut);
        let slowest = results.slowest().map(|(_, time)| time.as_secs_f64());
        if is_slow || slowest == Some(timing.slowest_accepted) && timing.is_steady() {
            let name = results.solution.name();
            let message = format!("{name} was timed with CPython, but judges run it with PyPy");
            warnings.push(Diagnostic::warning(message).help("install `pypy3`, and pack again"));
        }
    }
    warnings
}

/// A warning if a program that prints a constant would be accepted.
pub fn on_equal_answers(bench: Bench) -> Option<Diagnostic> {
    let mut answers = bench.set.tests.iter().map(|test| test.answer().digest);
    let first = answers.next()?;
    let are_equal = bench.set.tests.len() > 1 && answers.all(|answer| answer == first);
    (are_equal && bench.runner.jury.interactor.is_none()).then(|| {
        Diagnostic::warning("every test has the same answer").help(
            "add tests or a generator with other answers, or check the first accepted solution",
        )
    })
}

/// A line for each group that misses a bound.
pub fn on_missed_bounds(bench: Bench, scopes: &[GroupScope]) -> Vec<String> {
    let mut lines = vec![];
    for group in bench.set.secret() {
        let (name, problem) = scopes[group];
        let missed = missed_bounds(&problem.spec.plan, &bench.set.groups[group].reached);
        if !missed.is_empty() {
            lines.push(format!("No test in {name} reaches these bounds: {}.", missed.join(", ")));
        }
    }
    lines
}

/// A warning if the spec allows larger inputs than any subtask does.
pub fn on_bounds_beyond_subtasks(bench: Bench, scopes: &[GroupScope]) -> Option<Diagnostic> {
    let mut missed = missed_bounds(&scopes[SAMPLES].1.spec.plan, &bench.set.reached);
    // A bound that some group could reach is reported with that group.
    for group in bench.set.secret() {
        let own = missed_bounds(&scopes[group].1.spec.plan, &bench.set.groups[group].reached);
        missed.retain(|bound| !own.contains(bound));
    }
    let message = format!("no subtask reaches these bounds of the spec: {}", missed.join(", "));
    let warning = Diagnostic::warning(message).help("add a last subtask with no limits of its own");
    (!missed.is_empty()).then_some(warning)
}
