//! The flags that `test`, `stress` and `shrink` share.

use std::ffi::OsString;
use std::time::Duration;

use super::options::{number, seconds};
use super::problem_arg::FolderDefaults;
use super::streams;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::judge::{DeclaredChecker, Judge, JuryProgram, Program, prepare, prepare_sanitized};
use crate::problem::Problem;
use crate::spec::{CompareMode, JudgeKeys, Protocol};

const MAX_JOBS: i64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct JudgeArgs {
    /// The reference program, in place of the built-in solver. It gets ten times the time limit. With several, inputs on which they disagree are left out
    #[arg(long, value_name = "COMMAND", value_parser = Program::parse)]
    against: Vec<Program>,
    /// A program that judges the output, where several are right
    #[arg(long, value_name = "COMMAND", value_parser = Program::parse)]
    checker: Option<Program>,
    /// A program that reads the input and talks to yours
    #[arg(long, value_name = "COMMAND", value_parser = Program::parse)]
    interactor: Option<Program>,
    /// How the checker or interactor is called [default: testlib]
    #[arg(long, value_enum)]
    protocol: Option<Protocol>,
    /// The CPU time that the program has for one input [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most memory that it may use at its peak
    #[arg(long, value_name = "MIB", value_parser = |text: &str| JudgeKeys::mebibytes(number(text)))]
    memory_limit: Option<f64>,
    /// How the output is compared with the answer [default: lines]
    #[arg(long, value_enum)]
    compare: Option<CompareMode>,
    /// Short for --compare exact
    #[arg(long, conflicts_with = "compare")]
    exact: bool,
    /// Take upper and lower case for the same
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_case: Option<bool>,
    /// Accept numbers with this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = |text: &str| JudgeKeys::tolerance(number(text)))]
    tolerance: Option<f64>,
    /// Build C and C++ with sanitizers, and Rust with overflow checks
    #[arg(long)]
    pub sanitize: bool,
    /// How many programs run at once [default: 1 for `test`, one a core for `stress`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    /// A source file, or a program and its arguments, started without a shell
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

impl JudgeArgs {
    pub fn jobs(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }

    pub fn fill(&mut self, defaults: &FolderDefaults) -> Result<()> {
        defaults.fill(&mut self.checker, "checker")?;
        defaults.fill(&mut self.interactor, "interactor")?;
        if self.against.is_empty() {
            self.against.extend(defaults.reference()?);
        }
        Ok(())
    }

    /// The program built with sanitizers, if its language has them.
    pub fn sanitized(&self) -> Result<Option<Program>> {
        prepare_sanitized(&Program::new(self.program.clone()))
    }

    /// Builds whichever programs are source files.
    pub fn judge<'a>(&self, problem: Option<&'a Problem>) -> Result<Judge<'a>> {
        let flags = self.keys();
        if let Some(conflict) = flags.conflict() {
            return Err(Diagnostic::usage(conflict));
        }
        let keys = flags.or(problem.map(|problem| problem.spec.judge_keys()).unwrap_or_default());
        keys.check_tolerance()?;
        let protocol = keys.protocol.unwrap_or_default();
        let declared = problem.and_then(|problem| DeclaredChecker::of(&problem.spec));
        let declared = declared.filter(|_| self.checker.is_none() && flags.compare.is_none());
        if (self.checker.is_some() || declared.is_some()) && self.interactor.is_some() {
            JuryProgram::check_pairing(protocol)?;
        }
        let has_jury = self.checker.is_some() || self.interactor.is_some();
        if has_jury
            && (flags.compare.is_some() || flags.tolerance.is_some() || flags.ignore_case.is_some())
        {
            let message = "a checker or interactor takes the place of the comparison and its flags";
            streams::report([&Diagnostic::warning(message)]);
        }
        let trusted = |program: &Option<Program>| {
            program.as_ref().map(|program| prepare(program, Status::Usage)).transpose()
        };
        let mut references = self.against.iter().map(|program| prepare(program, Status::Usage));
        let jury =
            |role| move |program| JuryProgram { program, protocol, role, refuses_points: false };
        let judge = Judge {
            problem,
            keys,
            against: references.next().transpose()?,
            further_references: references.collect::<Result<_>>()?,
            checker: trusted(&self.checker)?.map(jury("checker")),
            declared,
            interactor: trusted(&self.interactor)?.map(jury("interactor")),
            program: prepare(&Program::new(self.program.clone()), Status::Input)?,
        };
        if !self.sanitize {
            return Ok(judge);
        }
        let refusal =
            || Diagnostic::usage("--sanitize needs a C, C++ or Rust source file after `--`");
        Ok(judge.with_sanitized(self.sanitized()?.ok_or_else(refusal)?))
    }

    fn keys(&self) -> JudgeKeys {
        JudgeKeys {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            compare: if self.exact { Some(CompareMode::Exact) } else { self.compare },
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            protocol: self.protocol,
        }
    }
}
