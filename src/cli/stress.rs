//! `stress`: finds an input on which a program is wrong.

use std::path::PathBuf;
use std::time::Duration;

use super::doubts::unchecked_warning;
use super::failure::FailureArgs;
use super::options::{SteeringArgs, seconds};
use super::problem_arg::{FolderDefaults, ProblemArg};
use super::statement_arg::DraftedProblem;
use super::{progress, streams};
use crate::diagnostic::{Diagnostic, Result, Status, counted, visible};
use crate::files;
use crate::generate::Generator;
use crate::judge::{
    Failure, Judge, Program, Stress, StressOutcome, Supply, Verdict, input_files, is_dispute,
    prepare,
};
use crate::problem::Problem;

const DEFAULT_SEED: u64 = 1;

/// Find an input on which a program is wrong, and shrink it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh stress --statement task.md --against brute.py -- solution.cpp\n  kokodakh stress quorf -- ./solution\n  kokodakh stress gap -- solution.cpp\n  kokodakh stress my.toml --against brute.py -- solution.cpp"
)]
pub struct StressCommand {
    /// A problem folder, the name of a built-in spec, or the path of a spec
    #[arg(required_unless_present = "statement")]
    spec: Option<String>,
    /// In place of SPEC: draft one from this statement, with the samples that it holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["spec", "subtask"])]
    statement: Option<PathBuf>,
    /// Add the limits of this subtask to the spec's own
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
    /// Another seed gives other inputs [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to look
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// A generator of your own, in place of ours. It gets a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND", value_parser = Program::parse)]
    generator: Option<Program>,
    /// Also try and mutate the `.in` files in this folder
    #[arg(long, value_name = "DIR")]
    from: Vec<PathBuf>,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    failure: FailureArgs,
}

impl StressCommand {
    pub fn execute(mut self) -> Result<Status> {
        let (interpreter, defaults) = match &self.statement {
            Some(path) => {
                (DraftedProblem::new(path, &self.from)?.interpreter, FolderDefaults::default())
            }
            None => ProblemArg {
                spec: self.spec.take().unwrap_or_default(),
                subtask: self.subtask.take(),
            }
            .load()?,
        };
        self.failure.is_drafted = self.statement.is_some();
        let problem = interpreter.problem;
        self.from.extend(defaults.tests(&self.from)?);
        self.failure.fill(&defaults)?;
        defaults.announce();
        let judge = self.failure.judge(&problem)?;
        let check = |input: &[u8]| self.failure.validator.complaint(input);
        let completer = self.failure.completer.prepare()?;
        let generator = Generator::new(&problem, self.steering.overrides(&problem)?, &check)
            .completing(completer.as_deref());
        let program = self.generator.as_ref().map(|it| prepare(it, Status::Usage)).transpose()?;
        let supply =
            Supply { problem: &problem, generator: &generator, program, folders: &self.from };
        if self.statement.is_some()
            && let Some(failure) = self.try_samples(&judge, &problem)?
        {
            return self.failure.shrink_and_report(&judge, &generator, failure, &[]);
        }
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        let bar = progress::bar(self.seconds);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let stress = Stress {
            judge: &judge,
            supply: &supply,
            seed,
            jobs: self.failure.judging.jobs().unwrap_or_else(cores),
            time: self.seconds,
            may_be_invalid: !self.failure.doubts(&judge).of_input.is_empty(),
            is_limit_guessed: self.failure.is_limit_guessed(&judge),
            progress: &|tried| {
                progress::advance(&bar, format!("{} tried", counted(tried, "input")));
            },
            warn: &|warning| bar.suspend(|| streams::say(warning.render())),
        };
        let outcome = stress.run()?;
        drop(bar);
        if !matches!(outcome, StressOutcome::Passed(_)) {
            for path in input_files(&self.from)? {
                self.failure.protect(&path.to_string_lossy(), &files::read(&path)?);
            }
        }
        self.report(outcome, &judge, &generator)
    }

    /// The program's failure on the first sample whose output it does not give. It is an error if
    /// the reference does not give one.
    fn try_samples(&self, judge: &Judge, problem: &Problem) -> Result<Option<Failure>> {
        let has_one_answer = self.failure.doubts(judge).of_verdict(Verdict::WrongAnswer).is_empty();
        for (number, sample) in (1..).zip(&problem.spec.file.samples) {
            let Some(answer) = sample.output.as_ref().filter(|_| has_one_answer) else { continue };
            let (name, input) = (format!("sample {number}"), sample.input.as_bytes());
            let own = judge
                .reference(&name, input)
                .map_err(|it| it.blaming(Status::Usage).help(format!("the input is {name}")))?;
            if let Some(details) = own
                .map(|own| judge.objection(input, &own, answer.as_bytes()))
                .transpose()?
                .flatten()
            {
                let error =
                    Diagnostic::usage(format!("the reference does not give the output of {name}"));
                return Err(error
                    .quoting(details)
                    .help("mend the reference, or the sample if it was pasted wrongly"));
            }
            let judgement = judge.judge(input, Some(answer.clone().into()))?;
            if !judgement.is_accepted() {
                streams::say(format!("The program fails on {name}."));
                return Ok(Some(Failure { input: input.into(), judgement }));
            }
        }
        Ok(None)
    }

    fn report(
        &self,
        outcome: StressOutcome,
        judge: &Judge,
        generator: &Generator,
    ) -> Result<Status> {
        match outcome {
            StressOutcome::Passed(record) => {
                streams::report(&record.doubts());
                streams::report(&judge.problem.and_then(|it| unchecked_warning(&it.spec)));
                let figures: String =
                    record.describe().iter().map(|line| format!("  {}\n", visible(line))).collect();
                streams::print(format!(
                    "No failure on {}.\n{figures}",
                    counted(record.inputs, "input")
                ))?;
                Ok(Status::Fine)
            }
            StressOutcome::Flaky(failure) => self.failure.report_flaky(judge, *failure),
            StressOutcome::JuryFailed { input, error } => {
                // References that agreed at first may disagree when the failure is confirmed.
                let error = if is_dispute(&error) { error.blaming(Status::Usage) } else { error };
                Err(self.failure.folder().save_jury_failure(&input, error))
            }
            StressOutcome::ProgramFailed { passed, failure } => {
                streams::say(format!("Input {} fails. Shrinking it.", passed + 1));
                let seed_flag = match self.seed {
                    Some(_) => vec![],
                    None => vec!["--seed".into(), DEFAULT_SEED.to_string()],
                };
                self.failure.shrink_and_report(judge, generator, *failure, &seed_flag)
            }
        }
    }
}
