//! Runs a program on an input and gives a verdict, by the reference, a checker or an interactor.

use std::time::Duration;

use super::comparison::OutputComparison;
use super::declared_checker::DeclaredChecker;
use super::interaction::{Interaction, interact, whole_dialogue};
use super::judgement::Judgement;
use super::jury::{JuryProgram, Ruling, TestFiles};
use super::jvm::{has_filled_heap, with_heap_for};
use super::program::Program;
use super::program_run::{Ending, ProgramRun};
use super::sanitizer::sanitizer_finding;
use super::verdict::Verdict;
use crate::diagnostic::{Diagnostic, Result};
use crate::problem::Problem;
use crate::spec::{CompareMode, JudgeKeys};
use crate::text;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
/// How much more than twice the right answer a program may print.
const SPARE_OUTPUT: usize = 16 << 20;
/// How much it may print where other outputs than the answer can be right.
const OPEN_OUTPUT: usize = 256 << 20;
/// A reference is often a brute force, so it gets this many times the time limit. So does a checker.
const JURY_TIME_FACTOR: u32 = 10;
/// Sanitizers slow a program down, so it gets this many times the time limit.
const SANITIZED_TIME_FACTOR: u32 = 3;
const LEAST_CHECKER_TIME: Duration = Duration::from_secs(10);
const SHOWN_EXCHANGES: usize = 10;
const MEBIBYTE: f64 = (1 << 20) as f64;

#[derive(Clone)]
pub struct Judge<'a> {
    pub problem: Option<&'a Problem>,
    pub keys: JudgeKeys,
    pub program: Program,
    /// The reference, if it is not the spec's solver.
    pub against: Option<Program>,
    /// Those that must agree with `against`, or else an input has no answer.
    pub further_references: Vec<Program>,
    pub checker: Option<JuryProgram>,
    /// The spec's `[answer]`, unless a checker or a comparison was asked for in its place.
    pub declared: Option<DeclaredChecker<'a>>,
    pub interactor: Option<JuryProgram>,
}

/// A verdict with its reasons, a line each.
type Reasoned = (Verdict, Vec<String>);

impl Judge<'_> {
    pub fn time_limit(&self) -> Duration {
        self.keys.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }

    pub(super) fn jury_time(&self) -> Duration {
        self.time_limit().saturating_mul(JURY_TIME_FACTOR)
    }

    pub(super) fn solver(&self) -> Option<&Problem> {
        self.problem.filter(|problem| problem.binding.is_some())
    }

    /// Whether it can tell a wrong answer on an input that comes with no right one.
    pub fn can_tell_wrong(&self) -> bool {
        self.against.is_some() || self.solver().is_some() || self.needs_no_answer()
    }

    /// Whether something other than a comparison gives the verdict.
    pub fn has_jury(&self) -> bool {
        self.has_checker() || self.interactor.is_some()
    }

    pub(super) fn has_checker(&self) -> bool {
        self.checker.is_some() || self.declared.is_some()
    }

    /// Whether its jury can accept an output without the right answer.
    pub fn needs_no_answer(&self) -> bool {
        self.has_jury() && !self.declared.is_some_and(|it| it.answer.needs_reference())
    }

    /// The same, but looking only for crashes and time-outs.
    pub fn without_answers(&self) -> Self {
        Self {
            problem: None,
            against: None,
            further_references: vec![],
            checker: None,
            declared: None,
            ..self.clone()
        }
    }

    /// The same for a build with sanitizers, whose time and memory are mostly theirs.
    pub fn with_sanitized(&self, program: Program) -> Self {
        let mut judge = Self { program, ..self.clone() };
        judge.keys.time_limit = Some(self.time_limit().saturating_mul(SANITIZED_TIME_FACTOR));
        judge.keys.memory_limit = None;
        judge
    }

    /// The judge that gave this judgement: one without answers, if the reference was too slow for it.
    pub fn that_gave(&self, judgement: &Judgement) -> Self {
        let was_too_slow = self.against.is_some() && judgement.expected.is_none();
        if was_too_slow { self.without_answers() } else { self.clone() }
    }

    /// It is an error if a program cannot be run, or one of the jury's fails.
    pub fn judge(&self, input: &[u8], expected: Option<Vec<u8>>) -> Result<Judgement> {
        let answer = expected.as_deref();
        let (run, finding) = match &self.interactor {
            Some(interactor) => self.judge_interaction(interactor, input, answer)?,
            None => self.judge_batch(input, answer)?,
        };
        let (verdict, mut details) = self.memory_fault(&run).unwrap_or(finding);
        if verdict != Verdict::Accepted {
            details.extend(sanitizer_finding(&run));
            details.extend(run.shown_errors());
        }
        Ok(Judgement { verdict, run, expected, details })
    }

    /// What is wrong with an output that no program has just printed, if anything.
    pub fn objection(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<Vec<String>>> {
        let (verdict, details) = match &self.checker {
            Some(checker) => finding_of(self.ask(checker, input, output, Some(answer))?),
            None => self.assess(input, output, Some(answer))?,
        };
        Ok((verdict != Verdict::Accepted).then_some(details))
    }

    /// The program's exchanges with the interactor, with `< ` before the latter's lines.
    pub fn dialogue(&self, input: &[u8]) -> Result<Vec<String>> {
        let Some(interactor) = &self.interactor else { return Ok(vec![]) };
        let files = TestFiles::new(input, &[])?;
        whole_dialogue(&self.program, &interactor.call(&files), self.jury_time())
    }

    fn judge_batch(&self, input: &[u8], answer: Option<&[u8]>) -> Result<(ProgramRun, Reasoned)> {
        let spare = if answer.is_some() && !self.has_jury() { SPARE_OUTPUT } else { OPEN_OUTPUT };
        let output_limit = 2 * answer.unwrap_or_default().len() + spare;
        let program = with_heap_for(&self.program, self.keys.memory_limit);
        let run = program.run(input, self.time_limit(), output_limit)?;
        let finding =
            bad_ending(&run).map_or_else(|| self.assess(input, &run.output, answer), Ok)?;
        Ok((run, finding))
    }

    /// The verdict on an output, by the checker, the spec's `[answer]` or the comparison.
    fn assess(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Reasoned> {
        match (&self.checker, self.declared, answer) {
            (Some(checker), _, _) => self.check(checker, input, output, answer),
            (None, Some(declared), _) => {
                let answer = answer.map(text::to_utf8);
                declared.check(&self.keys, input, output, answer.as_deref()).map(finding_of)
            }
            (None, None, Some(answer)) => Ok(self.compare(answer, output)),
            (None, None, None) => Ok((Verdict::Accepted, vec![])),
        }
    }

    fn judge_interaction(
        &self,
        interactor: &JuryProgram,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<(ProgramRun, Reasoned)> {
        let files = test_files(input, answer)?;
        let program = with_heap_for(&self.program, self.keys.memory_limit);
        let interaction = interact(&program, &interactor.call(&files), self.time_limit())?;
        let mut finding = rule_on(&interaction, interactor, &files)?;
        if finding.0 == Verdict::Accepted && self.has_checker() {
            finding = self.assess(input, &files.output(), answer)?;
        }
        Ok((interaction.program, finding))
    }

    fn ask(
        &self,
        checker: &JuryProgram,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Ruling> {
        let time_limit = self.jury_time().max(LEAST_CHECKER_TIME);
        checker.check(&test_files(input, answer)?, output, time_limit)
    }

    /// A rejection counts only if the checker accepts the reference's own output.
    fn check(
        &self,
        checker: &JuryProgram,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Reasoned> {
        let mut ruling = self.ask(checker, input, output, answer)?;
        let is_reference = self.against.iter().any(|it| it.words == self.program.words);
        let Some(answer) = answer.filter(|_| !ruling.is_accepted && !is_reference) else {
            return Ok(finding_of(ruling));
        };
        let own_ruling = self.ask(checker, input, &text::to_utf8(answer), Some(answer));
        if own_ruling.as_ref().is_ok_and(|it| it.is_accepted) {
            return Ok(finding_of(ruling));
        }
        // A stored answer need not be an output: it may be only a hint for the checker.
        if self.reference("", input).is_ok_and(|printed| printed.as_deref() == Some(answer)) {
            let on_reference = "that was on the reference's own output";
            let reasons = own_ruling.map_err(|error| error.help(on_reference))?.message;
            let error = Diagnostic::usage(format!(
                "the checker `{}` rejects the reference's own output",
                checker.program
            ));
            let error = reasons.into_iter().fold(error, Diagnostic::help);
            return Err(error.help("mend the reference, or the checker if that output is right"));
        }
        if !answer.is_empty() {
            let doubt = "the checker does not accept the answer either, which may be the cause";
            ruling.message.push(doubt.into());
        }
        Ok(finding_of(ruling))
    }

    fn compare(&self, answer: &[u8], output: &[u8]) -> Reasoned {
        let comparison = OutputComparison::of(&self.keys);
        let mut decoded = text::to_utf8(answer);
        if decoded.contains(&b'\r')
            && !decoded.contains(&b'\n')
            && self.keys.compare != Some(CompareMode::Exact)
        {
            decoded.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        // A program may also print the answer just as it was saved.
        let difference = comparison.first_difference(&decoded, output);
        let Some(difference) =
            difference.filter(|_| comparison.first_difference(answer, output).is_some())
        else {
            return (Verdict::Accepted, vec![]);
        };
        let mut details = difference.describe();
        if let Some(flags) = comparison.flags_that_accept(&decoded, output) {
            details.push(format!("it would pass with {flags}, if the problem allows that"));
        }
        (Verdict::WrongAnswer, details)
    }

    fn memory_fault(&self, run: &ProgramRun) -> Option<Reasoned> {
        if let Some(limit) =
            self.keys.memory_limit.filter(|_| !run.succeeded() && has_filled_heap(run))
        {
            let detail =
                format!("the program filled the heap that the limit of {limit} MiB allows");
            return Some((Verdict::MemoryLimit, vec![detail]));
        }
        let peak = run.memory as f64 / MEBIBYTE;
        let limit = self.keys.memory_limit.filter(|&limit| peak > limit)?;
        let detail = format!("the program used {peak:.1} MiB, above the limit of {limit} MiB");
        Some((Verdict::MemoryLimit, vec![detail]))
    }
}

/// The jury's programs get the answer without a byte order mark or UTF-16, and else as it is.
fn test_files(input: &[u8], answer: Option<&[u8]>) -> Result<TestFiles> {
    TestFiles::new(input, &text::to_utf8(answer.unwrap_or_default()))
}

fn finding_of(ruling: Ruling) -> Reasoned {
    let verdict = if ruling.is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
    (verdict, ruling.message)
}

fn bad_ending(run: &ProgramRun) -> Option<Reasoned> {
    let verdict = match run.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_) | Ending::Signalled(_) => Verdict::Crashed,
        Ending::TimedOut => Verdict::TimedOut,
        Ending::OutputLimit => Verdict::OutputLimit,
    };
    Some((verdict, vec![format!("the program {}", run.ending)]))
}

/// Whichever side failed first is to blame, since the other then meets a closed pipe.
pub(super) fn rule_on(
    interaction: &Interaction,
    interactor: &JuryProgram,
    files: &TestFiles,
) -> Result<Reasoned> {
    let ruling = interactor.ruling(&interaction.interactor, files);
    let has_hung = interaction.interactor.ending == Ending::TimedOut;
    let (verdict, mut details) = match bad_ending(&interaction.program) {
        Some(fault) if !interaction.interactor_ended_first && !has_hung => fault,
        Some(fault) if ruling.as_ref().is_ok_and(|ruling| ruling.is_accepted) => fault,
        _ => finding_of(ruling?),
    };
    if verdict == Verdict::TimedOut && interaction.is_deadlock {
        details
            .push("each side was waiting for the other: flush the output after every line".into());
    }
    if verdict != Verdict::Accepted && !interaction.transcript.is_empty() {
        details.push("the last exchanges (`>` is the program):".into());
        let unshown = interaction.transcript.len().saturating_sub(SHOWN_EXCHANGES);
        details.extend(interaction.transcript[unshown..].iter().map(|line| format!("  {line}")));
    }
    Ok((verdict, details))
}
