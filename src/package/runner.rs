//! Runs the setter's solutions as the package's judge will, and remembers what they gave.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::memo::{Digest, Memo};
use super::setter_program::SetterProgram;
use super::test::{Data, Test};
use crate::diagnostic::Result;
use crate::judge::{DeclaredChecker, Judge, JuryProgram, Verdict};
use crate::spec::{CompareMode, JudgeKeys, Spec};

/// The time that accepted solutions get before the real limit has been worked out.
const TRIAL_TIME_LIMIT: Duration = Duration::from_secs(10);
/// In MiB. Judges differ in what they allow unasked, so a package always names a limit.
const USUAL_MEMORY_LIMIT: f64 = 2048.0;
/// A solution runs for this many times the limit, to tell whether it is slow on any judge.
pub const SAFETY_FACTOR: u32 = 2;

/// How a run ended. Its time has yet to be held against the limit.
#[derive(Clone, Serialize, Deserialize)]
pub struct TimedVerdict {
    pub ending: Verdict,
    pub time: Duration,
    pub details: Vec<String>,
    pub output_size: usize,
    /// Whether nothing else was running, so that its verdict and time can be trusted.
    pub was_alone: bool,
    /// How long it was allowed to run.
    allowance: Duration,
}

impl TimedVerdict {
    pub fn verdict(&self, limit: Duration) -> Verdict {
        if self.time > limit { Verdict::TimedOut } else { self.ending }
    }

    /// Whether the program ended by itself.
    pub fn has_finished(&self) -> bool {
        ![Verdict::TimedOut, Verdict::OutputLimit].contains(&self.ending)
    }
}

pub struct Runner<'a> {
    /// A judge with the first accepted solution as both its program and its reference.
    pub jury: Judge<'a>,
    pub memo: &'a Memo,
    pub reference: &'a SetterProgram,
    /// All but the time limit that a verdict depends on, besides the solution and the test.
    pub rules: Digest,
}

impl<'a> Runner<'a> {
    pub fn new(folder: &'a Folder, spec: &'a Spec, memo: &'a Memo) -> Result<Self> {
        let mut keys = spec.judge_keys();
        keys.compare.get_or_insert(CompareMode::Tokens);
        keys.time_limit.get_or_insert(TRIAL_TIME_LIMIT);
        keys.memory_limit = Some(keys.memory_limit.map_or(USUAL_MEMORY_LIMIT, f64::ceil));
        let protocol = keys.protocol.unwrap_or_default();
        let Folder { checker, interactor, solutions, .. } = folder;
        let declared = DeclaredChecker::of(spec).filter(|_| checker.is_none());
        if (checker.is_some() || declared.is_some()) && interactor.is_some() {
            JuryProgram::check_pairing(protocol)?;
        }
        let programs = [checker, interactor].map(|file| file.as_ref().map(|file| file.digest));
        let declaration = declared.map(|_| &spec.source.text);
        let rules = Digest::of((
            programs,
            declaration,
            format!("{:?}", JudgeKeys { time_limit: None, ..keys }),
        ));
        let jury = |file: &Option<SetterProgram>, role| {
            file.as_ref().map(|file| JuryProgram {
                program: file.program.clone(),
                protocol,
                role,
                refuses_points: true,
            })
        };
        let reference = &solutions[0].file;
        let jury = Judge {
            problem: None,
            keys,
            against: Some(reference.program.clone()),
            further_references: vec![],
            program: reference.program.clone(),
            checker: jury(checker, "checker"),
            declared,
            interactor: jury(interactor, "interactor"),
        };
        Ok(Self { jury, memo, reference, rules })
    }

    pub fn time_limit(&self) -> Duration {
        self.jury.time_limit()
    }

    pub fn judge_for(&self, solution: &SetterProgram) -> Judge<'a> {
        Judge { program: solution.program.clone(), ..self.jury.clone() }
    }

    /// What the first accepted solution prints.
    pub fn answer(&self, input: &Data) -> Result<Data> {
        self.memo.remember(("answer", self.reference.digest, self.rules, input.digest), || {
            let output = self.jury.reference("", &input.bytes)?.unwrap_or_default();
            let name = format!("the output of {}", self.reference.path.display());
            let answer = Data::tidied(&name, &output)?;
            if self.jury.keys.compare == Some(CompareMode::Exact) {
                return Ok(answer);
            }
            // The format's tools warn of blanks at the end of a line.
            let lines = answer.bytes.split_inclusive(|&byte| byte == b'\n');
            Ok(Data::new(
                lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect(),
            ))
        })
    }

    /// The lines that the first accepted solution and the interactor exchange.
    pub fn dialogue(&self, input: &Data) -> Result<Vec<String>> {
        let key = ("dialogue", self.reference.digest, self.rules, input.digest);
        self.memo.remember(key, || self.jury.dialogue(&input.bytes))
    }

    /// The outcome of an earlier run, unless that was stopped sooner than it would be now.
    pub fn recall(&self, solution: &SetterProgram, test: &Test) -> Option<TimedVerdict> {
        let outcome: TimedVerdict = self.memo.get(self.key(solution, test))?;
        let is_cut_short =
            outcome.ending == Verdict::TimedOut && outcome.allowance < self.allowance();
        (!is_cut_short).then_some(outcome)
    }

    pub fn run(&self, solution: &SetterProgram, test: &Test, alone: bool) -> Result<TimedVerdict> {
        let mut judge = self.judge_for(solution);
        judge.keys.time_limit = Some(self.allowance());
        let judgement = judge.judge(&test.input.bytes, Some(test.answer().bytes.clone()))?;
        let outcome = TimedVerdict {
            ending: judgement.verdict,
            time: judgement.run.time,
            details: judgement.details,
            output_size: judgement.run.output.len(),
            was_alone: alone,
            allowance: self.allowance(),
        };
        self.memo.put(self.key(solution, test), &outcome)?;
        Ok(outcome)
    }

    /// Whether a run fails however fast the judge's machine is.
    pub fn is_clear_failure(&self, outcome: &TimedVerdict) -> bool {
        outcome.verdict(self.allowance()) != Verdict::Accepted
    }

    pub fn allowance(&self) -> Duration {
        self.time_limit().saturating_mul(SAFETY_FACTOR)
    }

    fn key(&self, solution: &SetterProgram, test: &Test) -> Digest {
        let test = (test.input.digest, test.answer().digest);
        Digest::of(("outcome", solution.digest, self.rules, test))
    }
}
