//! How one solution does on the tests.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::runner::{Runner, TimedVerdict};
use super::solution::{Solution, SolutionKind};
use super::test_set::{TestId, TestSet};
use crate::diagnostic::{Result, aligned, visible};
use crate::judge::Verdict;
use crate::parallel;

/// A difference between two times that says nothing.
const NOISE: Duration = Duration::from_millis(50);

pub struct Results<'a> {
    pub solution: &'a Solution,
    /// For each subtask, whether the solution says that it passes.
    pub claim: Option<Vec<bool>>,
    /// A test that comes after a failure in each of its groups is not run.
    pub outcomes: HashMap<TestId, TimedVerdict>,
}

/// What the results of a solution are gathered and read with.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub runner: &'a Runner<'a>,
    pub set: &'a TestSet,
    /// The points of each subtask, if the problem is scored.
    pub points: Option<&'a [f64]>,
    pub progress: &'a (dyn Fn(String) + Sync),
}

impl Results<'_> {
    /// Runs what is needed to tell each group's verdict.
    pub fn update(&mut self, bench: Bench) -> Result<()> {
        (0..bench.set.groups.len()).try_for_each(|group| self.update_group(bench, group))
    }

    /// Tests run on all cores. Then those that decide anything run again alone: the first failure,
    /// and else the slowest test, if its time may set the limit.
    fn update_group(&mut self, bench: Bench, group: usize) -> Result<()> {
        loop {
            self.run_up_to_failure(bench, group)?;
            let Some((id, outcome)) = self.deciding(bench, group) else { return Ok(()) };
            let needs_quiet = match outcome.verdict(bench.runner.time_limit()) {
                Verdict::Accepted => {
                    let is_as_slow = |(_, other): (TestId, &TimedVerdict)| {
                        other.was_alone && outcome.time < other.time + NOISE
                    };
                    self.solution.kind == SolutionKind::Accepted
                        && !self.in_group(bench, group).any(is_as_slow)
                }
                Verdict::TimedOut => !bench.runner.is_clear_failure(outcome),
                Verdict::WrongAnswer
                | Verdict::Crashed
                | Verdict::MemoryLimit
                | Verdict::OutputLimit => true,
            };
            if outcome.was_alone || !needs_quiet {
                return Ok(());
            }
            self.run_alone(bench, id)?;
        }
    }

    pub fn run_alone(&mut self, bench: Bench, id: TestId) -> Result<()> {
        let outcome = self.run(bench, id, true)?;
        self.outcomes.insert(id, outcome);
        Ok(())
    }

    fn run_up_to_failure(&mut self, bench: Bench, group: usize) -> Result<()> {
        let Bench { runner, set, .. } = bench;
        let members = &set.groups[group].members;
        for &id in members {
            if !self.outcomes.contains_key(&id)
                && let Some(outcome) = runner.recall(&self.solution.file, &set.tests[id])
            {
                self.outcomes.insert(id, outcome);
            }
        }
        let fails =
            |id: &TestId| self.outcomes.get(id).is_some_and(|it| runner.is_clear_failure(it));
        // Only the first group that fails names the solution's verdict. In a later one, any
        // failure is enough.
        let has_verdict = set.secret().any(|it| it < group && self.failure(bench, it).is_some());
        if has_verdict && members.iter().any(fails) {
            return Ok(());
        }
        let before_failure = members.iter().take_while(|id| !fails(id));
        let pending: Vec<_> = before_failure.filter(|id| !self.outcomes.contains_key(id)).collect();
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut outcomes = vec![];
            while let Some(&&id) = pending.get(next.fetch_add(1, Ordering::Relaxed)) {
                let outcome = self.run(bench, id, false);
                if !outcome.as_ref().is_ok_and(|it| !runner.is_clear_failure(it)) {
                    next.store(pending.len(), Ordering::Relaxed);
                }
                outcomes.push(outcome.map(|outcome| (id, outcome)));
            }
            outcomes
        };
        let outcomes = parallel::map(0..parallel::threads(), true, work).into_iter().flatten();
        let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
        self.outcomes.extend(outcomes);
        Ok(())
    }

    fn run(&self, bench: Bench, id: TestId, alone: bool) -> Result<TimedVerdict> {
        let run = format!("{} on {}", self.solution.name(), bench.set.label(id));
        (bench.progress)(format!("running {run}"));
        let outcome = bench.runner.run(&self.solution.file, &bench.set.tests[id], alone);
        outcome.map_err(|error| error.help(format!("that was for {run}")))
    }

    /// The tests of a group that were run, in order.
    pub fn in_group(
        &self,
        bench: Bench,
        group: usize,
    ) -> impl Iterator<Item = (TestId, &TimedVerdict)> {
        let members = bench.set.groups[group].members.clone().into_iter();
        members.filter_map(|id| Some((id, self.outcomes.get(&id)?)))
    }

    /// The first test of a group that the solution fails.
    pub fn failure(&self, bench: Bench, group: usize) -> Option<(TestId, &TimedVerdict)> {
        let limit = bench.runner.time_limit();
        self.in_group(bench, group).find(|(_, it)| it.verdict(limit) != Verdict::Accepted)
    }

    pub fn first_failure(&self, bench: Bench) -> Option<(TestId, &TimedVerdict)> {
        (0..bench.set.groups.len()).find_map(|group| self.failure(bench, group))
    }

    pub fn slowest(&self) -> Option<(TestId, Duration)> {
        let times = self.outcomes.iter().map(|(&id, outcome)| (id, outcome.time));
        times.max_by_key(|&(id, time)| (time, id))
    }

    /// The first failure, or else the slowest run.
    fn deciding(&self, bench: Bench, group: usize) -> Option<(TestId, &TimedVerdict)> {
        let slowest = || self.in_group(bench, group).max_by_key(|(_, it)| (it.time, it.was_alone));
        self.failure(bench, group).or_else(slowest)
    }

    /// Whether some group's verdict would be another on a faster judge.
    pub fn is_close_to_limit(&self, bench: Bench) -> bool {
        let runner = bench.runner;
        (0..bench.set.groups.len()).any(|group| {
            let clear = self.in_group(bench, group).find(|(_, it)| runner.is_clear_failure(it));
            let with_more_time = clear.map(|(_, it)| it.verdict(runner.allowance()));
            let first = self.failure(bench, group).map(|(_, it)| it.verdict(runner.time_limit()));
            first != with_more_time
        })
    }

    pub fn score(&self, bench: Bench) -> Option<f64> {
        let subtasks = bench.set.secret().zip(bench.points?);
        let passed = subtasks.filter(|&(group, _)| self.failure(bench, group).is_none());
        Some(passed.fold(0.0, |sum, (_, points)| sum + points))
    }

    /// The folder in which a contest's judge would put the solution.
    pub fn kind(&self, bench: Bench) -> SolutionKind {
        let verdict = |failure: Option<(TestId, &TimedVerdict)>| {
            failure.map_or(Verdict::Accepted, |(_, it)| it.verdict(bench.runner.time_limit()))
        };
        let Some(points) = bench.points else {
            return SolutionKind::of(verdict(self.first_failure(bench)));
        };
        // The samples count only through the subtasks that hold them.
        let mut secret = bench.set.secret();
        if secret.clone().all(|group| self.failure(bench, group).is_some()) {
            SolutionKind::of(verdict(secret.find_map(|group| self.failure(bench, group))))
        } else if self.score(bench) < Some(points.iter().sum()) {
            SolutionKind::PartiallyAccepted
        } else {
            SolutionKind::Accepted
        }
    }

    fn cell(&self, bench: Bench, group: usize) -> String {
        let Some((_, outcome)) = self.deciding(bench, group) else { return "no tests".into() };
        let verdict = outcome.verdict(bench.runner.time_limit());
        format!("{verdict} {:.2} s", outcome.time.as_secs_f64())
    }
}

/// The table of verdicts, with a row for each solution and a column for each group.
pub fn table(bench: Bench, all: &[Results]) -> String {
    let groups = &bench.set.groups;
    let mut heads = vec![String::new()];
    heads.extend(groups.iter().map(|it| format!("{} ({})", visible(&it.name), it.members.len())));
    heads.extend(bench.points.map(|_| "points".into()));
    let mut rows = vec![heads];
    for results in all {
        let mut row = vec![visible(&results.solution.name())];
        row.extend((0..groups.len()).map(|group| results.cell(bench, group)));
        row.extend(results.score(bench).map(points_text));
        rows.push(row);
    }
    aligned(&rows).join("\n") + "\n"
}

/// Points as a judge adds them up: to six places.
pub fn points_text(points: f64) -> String {
    ((points * 1e6).round() / 1e6).to_string()
}
