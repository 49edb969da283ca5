//! `test`: judges a program on samples and on folders of tests, or reviews the spec's own answers.

use std::env;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::doubts::Doubts;
use super::judge_args::JudgeArgs;
use super::problem_arg::{FolderDefaults, ProblemArg, is_problem_folder};
use super::review::Review;
use super::statement_arg::DraftedProblem;
use super::streams;
use super::validator_arg::ValidatorArg;
use crate::api::Interpreter;
use crate::diagnostic::{Diagnostic, Result, Status, counted, quoted, visible};
use crate::files::has_extension;
use crate::judge::{
    Judgement, Program, TestCase, TestOutcome, check, interference, is_dispute, run_tests,
};
use crate::problem::Problem;

const NOT_JUDGED: &str = "not judged";

/// Judge a program on samples and folders of tests, or review what an edit to a spec changed
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh test --statement task.md -- solution.cpp\n  kokodakh test tests/ -- solution.cpp\n  kokodakh test gap --subtask small -- solution.cpp\n  kokodakh test jack tests/ --time-limit 1 -- python3 jack.py\n  kokodakh test mine/specs/logik.toml mine/cases/logik --accept",
    mut_arg("program", |program| program.required(false)),
    mut_arg("validator", |validator| validator.requires("program")),
    mut_group("JudgeArgs", |flags| flags.requires("program"))
)]
pub struct TestCommand {
    /// A problem folder, the name of a built-in spec, the path of a spec, or else the first folder of tests
    #[arg(required_unless_present = "statement")]
    spec: Option<PathBuf>,
    /// In place of SPEC: draft one from this statement, with the samples that it holds
    #[arg(long, value_name = "FILE", requires = "program", conflicts_with = "subtask")]
    statement: Option<PathBuf>,
    /// Folders of `.in` files. The answer is the `.ans` or `.out` beside each, or else the reference's
    dirs: Vec<PathBuf>,
    /// Print a line of JSON for each test
    #[arg(long)]
    json: bool,
    /// With no program: write each output that is changed or new to its `.ans`
    #[arg(long, conflicts_with = "program", requires = "dirs")]
    accept: bool,
    /// Run only the tests that meet this subtask
    #[arg(long, value_name = "NAME", requires = "program")]
    subtask: Option<String>,
    #[command(flatten)]
    validator: ValidatorArg,
    #[command(flatten)]
    judging: Option<JudgeArgs>,
}

impl TestCommand {
    pub fn execute(mut self) -> Result<Status> {
        match self.judging.take() {
            Some(judging) => self.judge(judging),
            None => self.review(),
        }
    }

    fn review(self) -> Result<Status> {
        let no_program = |reason: &str| {
            Diagnostic::usage(format!("there is no program to test, {reason}"))
                .help("name it after `--`, as in `kokodakh test tests/ -- solution.cpp`")
        };
        // A script whose `-- $PROGRAM` came out empty must not pass on the solver's merits.
        if env::args_os().next_back().is_some_and(|last| last == "--") {
            return Err(no_program("since nothing follows `--`"));
        }
        let Some((interpreter, _)) = self.load()? else {
            return Err(no_program("and no spec whose solver could answer"));
        };
        if interpreter.problem.spec.file.solver.is_none() {
            return Err(no_program(&format!(
                "and {} names no solver",
                self.first_argument().display()
            )));
        }
        let is_stray = |path: &&PathBuf| path.is_file() && !has_extension(path, &["in"]);
        if let Some(stray) = self.dirs.iter().find(is_stray) {
            return Err(no_program(&format!("and {} is not an `.in` file", stray.display())));
        }
        Review { interpreter, accept: self.accept, json: self.json }.run(&self.dirs)
    }

    fn judge(mut self, mut judging: JudgeArgs) -> Result<Status> {
        let loaded = if self.statement.is_some() { None } else { self.load()? };
        let (problem, defaults) = match loaded {
            Some((interpreter, defaults)) => (Some(interpreter.problem), defaults),
            None => {
                self.dirs.splice(..0, self.spec.clone());
                (self.drafted()?, FolderDefaults::default())
            }
        };
        self.dirs.splice(..0, defaults.tests(&self.dirs)?);
        judging.fill(&defaults)?;
        self.validator.fill(&defaults)?;
        defaults.announce();
        let mut tests = TestCase::find(problem.as_ref(), &self.dirs)?;
        let problem_in_subtask;
        let problem = match (&problem, &self.subtask) {
            (Some(whole), Some(name)) => {
                problem_in_subtask = whole.in_subtask(name)?;
                tests = within_subtask(tests, whole, &problem_in_subtask, name)?;
                Some(&problem_in_subtask)
            }
            (None, Some(_)) => return Err(Diagnostic::usage("--subtask needs a spec")),
            (whole, None) => whole.as_ref(),
        };
        let judge = judging.judge(problem)?;
        let validator = self.validator.program()?;
        let mut disputed = 0;
        let width = tests.iter().map(|test| visible(&test.name()).chars().count()).max();
        let mut passed = 0;
        let mut status = Status::Fine;
        let doubts = Doubts::new(&judge, true);
        let mut unconfirmed = vec![];
        let mut report = |test: &TestCase, mut outcome: TestOutcome| {
            if let Some(validator) = validator {
                note_rejection(validator, test, &mut outcome)?;
            }
            if outcome.is_accepted() {
                passed += 1;
            } else if matches!(&outcome, TestOutcome::NotJudged(error) if is_dispute(error)) {
                disputed += 1;
            } else if let TestOutcome::NotJudged(error) = &outcome
                && judge.against.is_some()
                && error.status != Status::Input
            {
                status = Status::Usage;
            } else if let TestOutcome::Judged(judgement) = &mut outcome
                && let sentences @ [_, ..] = doubts.of_verdict(judgement.verdict)
            {
                unconfirmed = sentences.iter().map(|&it| it.into()).collect();
                judgement.details.push("unconfirmed: another output may be right too".into());
            } else {
                status = status.max(Status::Input);
            }
            if self.json {
                return streams::print(json_line(&test.name(), &outcome));
            }
            let name = visible(&test.name());
            streams::print(format!("{name:0$}  {1}", width.unwrap_or(0), describe(&outcome)))
        };
        if run_tests(&judge, &tests, judging.jobs().unwrap_or(1), &mut report)? {
            streams::report([&interference()]);
        }
        if !self.json {
            let mut summary = format!("{passed} of {} accepted", tests.len() - disputed);
            if disputed > 0 {
                summary += &format!("; {disputed} left out, since the references disagree");
            }
            streams::print(summary + "\n")?;
        }
        if disputed == tests.len() {
            return Err(Diagnostic::usage("the references disagree on every test"));
        }
        if !unconfirmed.is_empty() {
            let warning = Diagnostic::warning(
                "outputs are compared with the answers, but the statement says",
            );
            streams::report([&warning
                .quoting(unconfirmed)
                .help("judge them with --checker, --tolerance or a spec's [answer]")]);
            return Ok(if status == Status::Fine { Status::Unconfirmed } else { status });
        }
        Ok(status)
    }

    fn first_argument(&self) -> &Path {
        self.spec.as_deref().unwrap_or(Path::new(""))
    }

    /// The problem of `--statement`, if that is given.
    fn drafted(&mut self) -> Result<Option<Problem>> {
        let Some(statement) = &self.statement else { return Ok(None) };
        let drafted = DraftedProblem::new(statement, &self.dirs)?;
        if drafted.has_taken_folders {
            self.dirs.clear();
        }
        Ok(Some(drafted.interpreter.problem))
    }

    /// `None` if the first argument is tests already.
    fn load(&self) -> Result<Option<(Interpreter, FolderDefaults)>> {
        let path = self.first_argument();
        let name = path.to_string_lossy();
        let is_built_in = Interpreter::built_in_names().any(|known| known == name);
        let is_tests = path.is_dir() && !is_problem_folder(path) || name.ends_with(".in");
        if is_tests && !is_built_in {
            return Ok(None);
        }
        ProblemArg { spec: name.into_owned(), subtask: None }.load().map(Some)
    }
}

/// The tests that meet a subtask, of which there is at least one.
fn within_subtask<'a>(
    tests: Vec<TestCase<'a>>,
    whole: &Problem,
    subtask: &Problem,
    name: &str,
) -> Result<Vec<TestCase<'a>>> {
    let total = counted(tests.len(), "test");
    let mut selected = vec![];
    for test in tests {
        let input = test.input()?;
        if subtask.admits(&test.name(), &input)? {
            selected.push(test);
        } else if let Err(fault) = whole.validate(&test.name(), &input[..]).into_values() {
            let help = "an invalid test is in no subtask, so it is left out";
            streams::report([&fault.blaming(Status::Fine).help(help)]);
        }
    }
    if selected.is_empty() {
        return Err(Diagnostic::usage(format!("no test meets the subtask {}", quoted(name))));
    }
    streams::say(format!("The subtask {} has {} of {total}.", quoted(name), selected.len()));
    Ok(selected)
}

/// Adds the validator's complaint to a failure, since the input may be to blame.
fn note_rejection(validator: &Program, test: &TestCase, outcome: &mut TestOutcome) -> Result<()> {
    if let TestOutcome::Judged(judgement) = outcome
        && !judgement.is_accepted()
        && let Some(complaint) = check(validator, &test.input()?)?
    {
        judgement
            .details
            .push(format!("the input is invalid, which may be the cause: {complaint}"));
    }
    Ok(())
}

fn megabytes(judgement: &Judgement) -> f64 {
    judgement.run.memory as f64 / 1e6
}

fn describe(outcome: &TestOutcome) -> String {
    let judgement = match outcome {
        TestOutcome::Judged(judgement) => judgement,
        TestOutcome::NotJudged(error) => {
            return format!("{NOT_JUDGED}\n    {}\n", visible(&error.summary()));
        }
    };
    let mut text = format!(
        "{:12}  {:6.3} s  {:6.3} s CPU  {:6.1} MB\n",
        judgement.verdict,
        judgement.run.time.as_secs_f64(),
        judgement.run.cpu_time.as_secs_f64(),
        megabytes(judgement)
    );
    for line in &judgement.details {
        text += &format!("    {line}\n");
    }
    text
}

fn json_line(name: &str, outcome: &TestOutcome) -> String {
    let line = match outcome {
        TestOutcome::Judged(judgement) => json!({
            "name": name,
            "verdict": judgement.verdict.to_string(),
            "seconds": judgement.run.time.as_secs_f64(),
            "cpu_seconds": judgement.run.cpu_time.as_secs_f64(),
            "megabytes": megabytes(judgement),
            "details": judgement.details,
        }),
        TestOutcome::NotJudged(error) => json!({
            "name": name,
            "verdict": NOT_JUDGED,
            "seconds": null,
            "cpu_seconds": null,
            "megabytes": null,
            "details": [error.summary()],
        }),
    };
    format!("{line}\n")
}
