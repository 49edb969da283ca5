//! Where a wrong solution should fail, and does not fail as it should.

use super::results::{Bench, Results};
use super::solution::SolutionKind;
use crate::judge::Verdict;

/// Why a group needs one more test for a solution.
#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Need {
    /// The solution passes it.
    AnyFailure,
    /// It is said to be wrong, but times out first, and so would be filed as slow.
    FailureInTime,
}

/// The groups to look in, in order. A test of a narrow subtask serves the wider ones too, which
/// usually come later, while one failure anywhere is found soonest in the widest.
pub fn groups_to_search(bench: Bench, results: &Results) -> Vec<usize> {
    let mut groups: Vec<_> = bench.set.secret().collect();
    if !must_fail_each_group(bench, results) && results.kind(bench) == SolutionKind::Accepted {
        groups.reverse();
    }
    groups
}

pub fn need(bench: Bench, results: &Results, group: usize) -> Option<Need> {
    let is_claimed = results.claim.as_ref().is_some_and(|claim| claim[group - 1]);
    let should_fail = if must_fail_each_group(bench, results) {
        !is_claimed
    } else {
        results.kind(bench) == SolutionKind::Accepted
    };
    let Some((_, failure)) = results.failure(bench, group) else {
        return should_fail.then_some(Need::AnyFailure);
    };
    let is_misfiled = results.solution.kind == SolutionKind::WrongAnswer
        && results.kind(bench) == SolutionKind::TimeLimitExceeded
        && failure.verdict(bench.runner.time_limit()) == Verdict::TimedOut;
    is_misfiled.then_some(Need::FailureInTime)
}

fn must_fail_each_group(bench: Bench, results: &Results) -> bool {
    let may_score = [SolutionKind::PartiallyAccepted, SolutionKind::Rejected];
    results.claim.is_some() || bench.points.is_some() && !may_score.contains(&results.solution.kind)
}
