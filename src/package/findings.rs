//! What is amiss with the solutions and the tests, once all have been run.

use super::folder::Folder;
use super::results::{Bench, Results};
use super::runner::SAFETY_FACTOR;
use super::solution::SolutionKind;
use super::spread::Spread;
use super::test_set::{Group, GroupScope, SAMPLES};
use super::timing::Timing;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::generate::missed_bounds;
use crate::judge::{FailureFolder, SMALL_BYTES, Verdict, is_large};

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

/// Whether a program that solves nothing passes two thirds of the tests.
pub fn is_hollow(spread: &Spread) -> bool {
    spread.tests > 1 && spread.best_guess().is_some_and(|(_, count)| 3 * count >= 2 * spread.tests)
}

/// A warning if the answers of a group, or those of its large tests, vary too little.
pub fn on_answers(bench: Bench, group: usize, spread: &Spread) -> Option<Diagnostic> {
    let Group { name, members, .. } = &bench.set.groups[group];
    let tests = members.iter().map(|&id| &bench.set.tests[id]);
    let longest = tests.clone().map(|test| test.input.bytes.len()).max()?;
    let large =
        tests.filter(|test| longest > SMALL_BYTES && is_large(test.input.bytes.len(), longest));
    let large: Vec<_> = large.map(|test| test.answer().digest).collect();
    let (guess, count) = spread.best_guess()?;
    let message = if is_hollow(spread) && count == spread.tests {
        format!("every test of {name} has the same answer, {}", guess.describe())
    } else if is_hollow(spread) {
        format!(
            "{} is the answer to {count} of the {} tests of {name}",
            guess.describe(),
            spread.tests
        )
    } else if large.len() > 1 && large.iter().all(|answer| *answer == large[0]) {
        format!("the large tests of {name} are weak: all {} have the same answer", large.len())
    } else {
        return None;
    };
    let help = "the search found too few others: add tests, a generator or a `complete.*` program";
    Some(Diagnostic::warning(message).help(help))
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
