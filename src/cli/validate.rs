//! `validate`: checks inputs strictly, or fixes their layout.

use std::path::{Path, PathBuf};

use super::doubts::unchecked_warning;
use super::options::SubtaskArg;
use super::streams;
use super::validator_arg::ValidatorArg;
use crate::api::{InputStream, Interpreter};
use crate::constraint::Reached;
use crate::diagnostic::{Diagnostic, Result, Status, join, visible};
use crate::generate::missed_bounds;
use crate::judge;
use crate::parallel::{self, PARALLEL_BYTES};
use crate::problem::Problem;
use crate::reader::{self, Report};

const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

/// Check inputs strictly against the format and the limits
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh validate my.toml tests/*.in\n  kokodakh validate my.toml messy.in --fix > clean.in"
)]
pub struct ValidateCommand {
    #[command(flatten)]
    spec: SubtaskArg,
    /// The inputs; for several, the bounds that none reaches are listed [default: standard input]
    files: Vec<PathBuf>,
    /// Print the input with its layout made canonical
    #[arg(long)]
    fix: bool,
    /// Exit with 42 if valid and 43 if not, as in a problem package
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    validator: ValidatorArg,
}

/// One input, checked.
struct Checked {
    name: String,
    report: Report,
    /// The subtasks that it meets, if it is valid.
    subtasks: Vec<String>,
}

/// A spec, and the subtasks that each valid input is also tried against.
struct Survey<'a> {
    interpreter: &'a Interpreter,
    subtasks: Vec<(&'a str, Problem)>,
}

impl Survey<'_> {
    fn verdict_on_valid(&self, met: &[String]) -> String {
        match met {
            _ if self.subtasks.is_empty() => "valid".into(),
            [] => "valid, in no subtask".into(),
            [only] => format!("valid, in the subtask {only}"),
            _ => format!("valid, in the subtasks {}", join(met, "and")),
        }
    }
}

impl ValidateCommand {
    pub fn execute(self) -> Result<u8> {
        let interpreter = self.spec.load()?;
        let problem = &interpreter.problem;
        problem.check_can_validate()?;
        if self.fix && self.files.len() > 1 {
            return Err(Diagnostic::usage("--fix prints one file, so give it only one"));
        }
        // A compile error is shown once, and not for each file.
        self.validator.program()?;
        if !self.validator.is_given() {
            streams::report(&unchecked_warning(&problem.spec));
        }
        let is_told = !self.fix && !self.kattis;
        let is_surveyed = is_told && problem.spec.plan.subtask.is_none();
        let subtasks = if is_surveyed { problem.subtasks()? } else { vec![] };
        let survey = Survey { interpreter: &interpreter, subtasks };
        let mut paths: Vec<_> = self.files.iter().map(|path| Some(path.as_path())).collect();
        if paths.is_empty() {
            paths.push(None);
        }
        let mut status = Status::Fine;
        let mut reached = None;
        for path in paths {
            let Checked { name, report, subtasks } = match self.check_file(&survey, path) {
                Ok(checked) => checked,
                Err(error) => {
                    status = status.max(streams::report([&error]));
                    continue;
                }
            };
            streams::report(&report.diagnostics);
            status = status.max(report.status());
            let is_valid = report.is_fine();
            if is_told {
                let verdict = match report.status() {
                    Status::Fine => survey.verdict_on_valid(&subtasks),
                    Status::Input => "invalid".into(),
                    Status::Usage | Status::Limit | Status::Unconfirmed => "not checked".into(),
                };
                streams::print(format!("{}: {}\n", visible(&name), visible(&verdict)))?;
            }
            if is_valid {
                reached
                    .get_or_insert_with(|| Reached::new(&problem.spec.plan))
                    .add(&report.reached);
            }
        }
        if self.files.len() > 1
            && let Some(reached) = reached
        {
            print_missed(&missed_bounds(&problem.spec.plan, &reached))?;
        }
        Ok(self.exit_status(status))
    }

    fn exit_status(&self, status: Status) -> u8 {
        match status {
            Status::Fine if self.kattis => KATTIS_VALID,
            Status::Input if self.kattis => KATTIS_INVALID,
            Status::Fine | Status::Input | Status::Usage | Status::Limit | Status::Unconfirmed => {
                status as u8
            }
        }
    }

    fn check_file(&self, survey: &Survey, path: Option<&Path>) -> Result<Checked> {
        let problem = &survey.interpreter.problem;
        let mut file = streams::open(path, &problem.spec)?;
        if self.fix {
            let fixed = reader::fix(&problem.spec.plan, &file.name, file.source);
            let Some(text) = fixed.text else {
                return Ok(Checked { name: file.name, report: fixed.report, subtasks: vec![] });
            };
            streams::print(&text)?;
            let mut checked = self.check_text(survey, format!("{} (fixed)", file.name), &text)?;
            checked.report.diagnostics.splice(..0, fixed.report.diagnostics);
            return Ok(checked);
        }
        if self.validator.is_given() || !survey.subtasks.is_empty() {
            let text = streams::read_all(&mut file)?;
            return self.check_text(survey, file.name, &text);
        }
        // Nothing else needs the text, so it is never held whole.
        let name = file.name.clone();
        let report = survey.interpreter.validate(file)?;
        Ok(Checked { name, report, subtasks: vec![] })
    }

    fn check_text(&self, survey: &Survey, name: String, text: &[u8]) -> Result<Checked> {
        let mut report = survey.interpreter.validate(InputStream::new(&name, text))?;
        if report.is_fine()
            && let Some(validator) = self.validator.program()?
        {
            report.diagnostics.extend(judge::check(validator, text)?);
        }
        let tried = if report.is_fine() { &survey.subtasks[..] } else { &[] };
        let is_large = tried.len() > 1 && text.len() >= PARALLEL_BYTES;
        let verdicts =
            parallel::map(0..tried.len(), is_large, |at| tried[at].1.admits(&name, text));
        let mut subtasks = vec![];
        for ((subtask, _), is_met) in tried.iter().zip(verdicts) {
            if is_met? {
                subtasks.push((*subtask).into());
            }
        }
        Ok(Checked { name, report, subtasks })
    }
}

fn print_missed(bounds: &[String]) -> Result<()> {
    if bounds.is_empty() {
        return streams::print("Every bound is reached.\n");
    }
    streams::print(format!("No valid test reaches these bounds:\n  {}\n", bounds.join("\n  ")))
}
