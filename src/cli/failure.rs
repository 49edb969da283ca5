//! The flags and the report that `stress` and `shrink` share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::completer_arg::CompleterArg;
use super::doubts::Doubts;
use super::judge_args::JudgeArgs;
use super::options::seconds;
use super::problem_arg::FolderDefaults;
use super::validator_arg::ValidatorArg;
use super::{progress, streams};
use crate::diagnostic::{Diagnostic, Result, Status, counted, visible};
use crate::generate::Generator;
use crate::judge::{
    Failure, FailureFolder, Judge, Program, Reducer, ShrinkEvent, TestCase, TestOutcome, Verdict,
    sanitizer_finding, with_heap_for,
};
use crate::problem::Problem;

const SHOWN_LINES: usize = 30;
const SHOWN_BYTES_A_LINE: usize = 200;

#[derive(clap::Args)]
pub struct FailureArgs {
    /// Where to write `failing.in`
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// How long to go on shrinking
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    shrink_seconds: Duration,
    #[command(flatten)]
    pub validator: ValidatorArg,
    #[command(flatten)]
    pub completer: CompleterArg,
    #[command(flatten)]
    pub judging: JudgeArgs,
    /// Whether the spec was drafted just now, so that nobody chose to leave out its time limit.
    #[arg(skip)]
    pub is_drafted: bool,
    #[arg(skip)]
    unprotected: OnceLock<Diagnostic>,
}

impl FailureArgs {
    pub fn fill(&mut self, defaults: &FolderDefaults) -> Result<()> {
        self.judging.fill(defaults)?;
        self.validator.fill(defaults)?;
        self.completer.fill(defaults)
    }

    pub fn judge<'a>(&self, problem: &'a Problem) -> Result<Judge<'a>> {
        let judge = self.judging.judge(Some(problem))?;
        if !judge.can_tell_wrong() {
            let message = "with no reference or checker, only crashes and time-outs can be found";
            let help =
                "to find wrong answers, give a reference such as a brute force: --against brute.py";
            streams::report([&Diagnostic::warning(message).help(help)]);
        }
        Ok(judge)
    }

    pub fn doubts<'a>(&self, judge: &Judge<'a>) -> Doubts<'a> {
        Doubts::new(judge, self.validator.is_given())
    }

    pub fn is_limit_guessed(&self, judge: &Judge) -> bool {
        self.is_drafted && judge.keys.time_limit.is_none()
    }

    /// The status of a failure, and the section that says why if it is in doubt.
    fn standing(&self, judge: &Judge, failure: &Failure) -> (Status, Option<String>) {
        let doubts = self.doubts(judge);
        let verdict = failure.judgement.verdict;
        let mut sentences: Vec<_> =
            doubts.of_verdict(verdict).iter().map(|&it| it.to_owned()).collect();
        if verdict == Verdict::TimedOut && self.is_limit_guessed(judge) {
            let seconds = judge.time_limit().as_secs_f64();
            sentences.push(format!(
                "The statement has no time limit, so {seconds} s is guessed; see --time-limit."
            ));
        }
        let is_sure_if_valid = sentences.is_empty();
        sentences.extend(doubts.of_input.iter().map(|&it| it.to_owned()));
        if sentences.is_empty() {
            return (Status::Input, None);
        }
        let samples = judge.problem.map(TestCase::samples).unwrap_or_default();
        let fails_alike = |sample: &&TestCase| matches!(sample.run(judge), Ok(TestOutcome::Judged(it)) if it.verdict == verdict);
        if is_sure_if_valid && let Some(sample) = samples.iter().find(fails_alike) {
            let heading = format!(
                "Confirmed by {}, which fails too. The input above may break these",
                sample.name()
            );
            return (Status::Input, Some(section(&heading, &sentences)));
        }
        let references = judge.further_references.len() + 1;
        if references > 1 && failure.judgement.expected.is_some() {
            sentences.push(format!(
                "(All {references} references agree on this input, which speaks for it.)"
            ));
        }
        let heading = "Unconfirmed: the program is wrong only if this input and output go by these, which are unchecked";
        (Status::Unconfirmed, Some(section(heading, &sentences)))
    }

    pub fn folder(&self) -> FailureFolder<'_> {
        FailureFolder { path: &self.out, unprotected: self.unprotected.get() }
    }

    /// Copies an input of the user's, if it lies where a result will go.
    pub fn protect(&self, name: &str, input: &[u8]) {
        match self.folder().protect(input) {
            Ok(None) => {}
            Ok(Some(copy)) => {
                streams::say(visible(&format!("{name} is kept as {}.", copy.display())))
            }
            Err(error) => drop(self.unprotected.set(error)),
        }
    }

    /// `None`, after a warning, if the input cannot be saved.
    fn save(&self, input: &[u8]) -> Option<PathBuf> {
        let warn = |error: Diagnostic| {
            let warning = error.blaming(Status::Fine);
            streams::report(
                [&warning.help("the input is shown whole; --out names another folder")],
            );
        };
        self.folder().save(input).map_err(warn).ok()
    }

    /// A failure that comes and goes cannot be shrunk, so it is reported as it is.
    pub fn report_flaky(&self, judge: &Judge, mut failure: Failure) -> Result<Status> {
        let path = self.save(&failure.input);
        let cause = if failure.judgement.verdict == Verdict::TimedOut {
            "its time is close to the limit"
        } else {
            "look for uninitialised memory, randomness or leftover files"
        };
        let detail = format!("the program is flaky: it passed when run again; {cause}");
        failure.judgement.details.push(detail);
        self.look_for_cause(judge, &mut failure);
        let (status, doubts) = self.standing(judge, &failure);
        streams::print(report(&failure, path.as_deref(), 0, judge, doubts, &this_call(&[])))?;
        Ok(status)
    }

    /// `more_flags` are added to the call that repeats the run.
    pub fn shrink_and_report(
        &self,
        judge: &Judge,
        generator: &Generator,
        failure: Failure,
        more_flags: &[String],
    ) -> Result<Status> {
        let whole_judge = judge;
        let judge = &judge.that_gave(&failure.judgement);
        let first_size = failure.input.len();
        let reducer =
            Reducer { judge, generator, folder: self.folder(), time_limit: self.shrink_seconds };
        let bar = progress::bar(self.shrink_seconds);
        let mut reduced = reducer.reduce(failure, &|step| match step {
            ShrinkEvent::Shrunk { bytes } => {
                progress::advance(&bar, format!("shrinking: {}", counted(bytes, "byte")));
            }
            ShrinkEvent::Warning(warning) => bar.suspend(|| streams::say(warning.render())),
        })?;
        drop(bar);
        if !reduced.is_finished {
            streams::report([&Diagnostic::warning(
                "shrinking ran out of time; see --shrink-seconds",
            )]);
        }
        if !reduced.is_valid {
            streams::report([&Diagnostic::warning(
                "this input is not valid, which may be the cause; `validate` says why",
            )]);
        }
        self.look_for_cause(judge, &mut reduced.failure);
        let call = this_call(more_flags);
        let path = self.save(&reduced.failure.input);
        let (status, doubts) = self.standing(whole_judge, &reduced.failure);
        streams::print(report(
            &reduced.failure,
            path.as_deref(),
            first_size,
            judge,
            doubts,
            &call,
        ))?;
        Ok(status)
    }

    /// Runs the input again with sanitizers, and adds what they find. The failure stands either way.
    fn look_for_cause(&self, judge: &Judge, failure: &mut Failure) {
        if self.judging.sanitize {
            return;
        }
        let Failure { input, judgement } = failure;
        let rerun =
            |program| judge.with_sanitized(program).judge(input, judgement.expected.clone());
        match self.judging.sanitized().and_then(|program| program.map(rerun).transpose()) {
            Ok(again) => {
                let finding = again.and_then(|again| sanitizer_finding(&again.run));
                judgement.details.extend(finding.map(|it| format!("with --sanitize: {it}")));
            }
            Err(error) => {
                let message = format!("no cause was sought with --sanitize: {}", error.summary());
                streams::report([&Diagnostic::warning(message)]);
            }
        }
    }
}

/// The command line of this process, with more flags.
fn this_call(more_flags: &[String]) -> Program {
    let mut words: Vec<_> = std::env::args_os().collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, more_flags.iter().map(Into::into));
    Program::new(words)
}

fn report(
    failure: &Failure,
    path: Option<&Path>,
    first_size: usize,
    judge: &Judge,
    doubts: Option<String>,
    call: &Program,
) -> String {
    let Failure { input, judgement } = failure;
    let mut size = counted(input.len(), "byte");
    if first_size > input.len() {
        size += &format!(", shrunk from {first_size}");
    }
    let mut sections = vec![match path {
        Some(path) => section(&format!("Input ({}, {size})", path.display()), &excerpt(input)),
        None => {
            let lines: Vec<_> = String::from_utf8_lossy(input).lines().map(String::from).collect();
            section(&format!("Input (not saved, {size})"), &lines)
        }
    }];
    sections.extend(doubts);
    let mut calls = vec![call.to_string()];
    // An interactive program cannot be given the file, and its exchanges are among the details.
    if judge.interactor.is_none() {
        if let Some(expected) = &judgement.expected {
            sections.push(section("Expected", &excerpt(expected)));
        }
        sections.push(section("Found", &excerpt(&judgement.run.output)));
        if let Some(path) = path {
            let program =
                Program::new(with_heap_for(&judge.program, judge.keys.memory_limit).words);
            calls.insert(0, format!("{program} < {}", Program::new(vec![path.into()])));
        }
    }
    sections.push(section(&format!("Verdict: {}", judgement.verdict), &judgement.details));
    sections.push(section("To repeat", &calls));
    sections.join("\n")
}

fn section(heading: &str, lines: &[String]) -> String {
    let mut text = visible(heading) + "\n";
    for line in lines {
        text += format!("  {}", visible(line)).trim_end();
        text += "\n";
    }
    text
}

fn excerpt(text: &[u8]) -> Vec<String> {
    if text.is_empty() {
        return vec!["(nothing)".into()];
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut shown: Vec<_> = lines.by_ref().take(SHOWN_LINES).map(start_of_line).collect();
    let left_out = lines.count();
    if left_out > 0 {
        shown.push(format!("(and {})", counted(left_out, "more line")));
    }
    shown
}

fn start_of_line(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    if line.len() > SHOWN_BYTES_A_LINE {
        format!("{}...", String::from_utf8_lossy(&line[..SHOWN_BYTES_A_LINE]))
    } else {
        String::from_utf8_lossy(line).into_owned()
    }
}
