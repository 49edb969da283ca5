//! Shrinks a failing input, and keeps it on disk.

use std::time::Duration;

use super::failure_folder::FailureFolder;
use super::judge::Judge;
use super::judgement::Failure;
use super::references::is_dispute;
use super::test_case::{TestCase, input_fault};
use super::trial::{Confirmation, Trial};
use super::verdict::Verdict;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::generate::Generator;
use crate::shrink::{Timeout, Timer, shrink};

const TRIAL_NAME: &str = "<shrunk>";
/// A program is clearly too slow if it overruns this many times the limit.
const CLEAR_OVERRUN: f64 = 1.5;
/// Shrinking a slow input stops after the time of so many runs without real progress.
const FRUITLESS_SLOW_RUNS: u32 = 5;

pub struct Reducer<'a> {
    pub judge: &'a Judge<'a>,
    pub generator: &'a Generator<'a>,
    pub folder: FailureFolder<'a>,
    pub time_limit: Duration,
}

/// What happens while an input is being shrunk.
pub enum ShrinkEvent {
    Shrunk { bytes: usize },
    Warning(Diagnostic),
}

pub struct Reduced {
    pub failure: Failure,
    /// False only if the input broke the limits to begin with, and still does.
    pub is_valid: bool,
    /// False if the time for shrinking ran out.
    pub is_finished: bool,
}

impl Reducer<'_> {
    /// Looks for the smallest input with the same verdict. Each step is saved at once, so that an
    /// interrupt loses nothing.
    pub fn reduce(&self, failure: Failure, progress: &dyn Fn(ShrinkEvent)) -> Result<Reduced> {
        self.save_step(&failure.input);
        if let Some(warning) = self.sample_failure() {
            progress(ShrinkEvent::Warning(warning));
        }
        // Only a sample has an answer then, so no other input can show the fault.
        if failure.judgement.verdict == Verdict::WrongAnswer && !self.judge.can_tell_wrong() {
            return Ok(Reduced { failure, is_valid: true, is_finished: true });
        }
        if failure.judgement.verdict == Verdict::TimedOut {
            return self.reduce_slow(failure, progress);
        }
        let mut reduced = self.shrink(self.judge, failure, None, progress)?;
        if let Confirmation::Vanished(_) =
            Trial::confirm(self.judge, TRIAL_NAME, &reduced.failure.input)?
        {
            let detail = "the program is flaky: it passed when run again on this input";
            reduced.failure.judgement.details.push(detail.into());
        }
        Ok(reduced)
    }

    /// Shrinking to the time limit itself would end at an input that passes as often as not.
    fn reduce_slow(&self, mut failure: Failure, progress: &dyn Fn(ShrinkEvent)) -> Result<Reduced> {
        let limit = self.judge.time_limit();
        let longer_limit = Duration::try_from_secs_f64(limit.as_secs_f64() * CLEAR_OVERRUN);
        let mut lenient = self.judge.clone();
        lenient.keys.time_limit = Some(longer_limit.unwrap_or(limit));
        if let Trial::Judged(again) = Trial::run(&lenient, TRIAL_NAME, &failure.input)?
            && again.verdict != Verdict::TimedOut
        {
            failure.judgement.details.push(format!(
                "it is only just too slow ({:.2} s when run again), so the input is not shrunk",
                again.run.time.as_secs_f64()
            ));
            let validation = self.generator.subject.validate(&mut &failure.input[..]);
            let is_valid = validation.into_values().is_ok();
            return Ok(Reduced { failure, is_valid, is_finished: true });
        }
        let detail = format!("it overruns even {CLEAR_OVERRUN} times the limit");
        let patience = lenient.time_limit().saturating_mul(FRUITLESS_SLOW_RUNS);
        let mut reduced = self.shrink(&lenient, failure, Some(patience), progress)?;
        reduced.failure.judgement.details.push(detail);
        Ok(reduced)
    }

    fn shrink(
        &self,
        judge: &Judge,
        failure: Failure,
        patience: Option<Duration>,
        progress: &dyn Fn(ShrinkEvent),
    ) -> Result<Reduced> {
        let Failure { input, mut judgement } = failure;
        let mut has_warned = false;
        let mut fails_alike = |input: &[u8]| {
            let tried = match Trial::run(judge, TRIAL_NAME, input)? {
                Trial::Judged(tried) => tried,
                Trial::JuryFailed(error) => {
                    if !has_warned && !is_dispute(&error) {
                        has_warned = true;
                        let error = self.folder.save_jury_failure(input, error);
                        progress(ShrinkEvent::Warning(error.blaming(Status::Fine)));
                    }
                    return Ok(false);
                }
            };
            if tried.verdict != judgement.verdict {
                return Ok(false);
            }
            progress(ShrinkEvent::Shrunk { bytes: input.len() });
            judgement = *tried;
            self.save_step(input);
            Ok(true)
        };
        let timer = Timer::start(input.len(), self.time_limit, patience);
        let shrunk = shrink(self.generator, input, timer, &mut fails_alike)?;
        if shrunk.timeout == Some(Timeout::NoProgress) {
            let warning = Diagnostic::warning(
                "shrinking stopped early: its runs are slow, and gained little",
            );
            progress(ShrinkEvent::Warning(warning.help("a lower --time-limit makes them quicker")));
        }
        Ok(Reduced {
            failure: Failure { input: shrunk.text, judgement },
            is_valid: shrunk.is_valid,
            is_finished: shrunk.timeout != Some(Timeout::Deadline),
        })
    }

    /// An error is left for the caller to find, when it saves the result.
    fn save_step(&self, input: &[u8]) {
        let _ = self.folder.save(input);
    }

    /// A program that fails on everything, say for a typo, shrinks to an input that tells nothing.
    fn sample_failure(&self) -> Option<Diagnostic> {
        let problem = self.judge.problem?;
        let samples = TestCase::samples(problem);
        // A statement's sample may break the limits, and the program is shown valid inputs only.
        let is_valid = |sample: &&TestCase| {
            let input = sample.input();
            input.is_ok_and(|input| input_fault(Some(problem), &sample.name(), &input).is_none())
        };
        let fails = |sample: &&TestCase| sample.run(self.judge).is_ok_and(|run| !run.is_accepted());
        let name = samples.iter().filter(is_valid).find(fails)?.name();
        let warning = Diagnostic::warning(format!("the program fails even on {name}"));
        Some(warning.help("mend that first: `kokodakh test` shows how it fails"))
    }
}
