//! `gen`: prints a valid input, or new puzzles.

use super::completer_arg::CompleterArg;
use super::options::SteeringArgs;
use super::problem_arg::ProblemArg;
use super::puzzle_args::PuzzleArgs;
use super::streams;
use super::validator_arg::ValidatorArg;
use crate::api::{GenerateOptions, InputSize, Interpreter};
use crate::builtin::puzzle_language;
use crate::diagnostic::{Diagnostic, Result, Status};

/// Make new puzzles, or print a valid input for a spec
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh gen jack --seed 7\n  kokodakh gen mocneni --seed 1 --size max --set M=2\n  kokodakh gen knights --count 100 --people 5 --difficulty hard --json"
)]
pub struct GenerateCommand {
    #[command(flatten)]
    spec: ProblemArg,
    /// Within one release, a seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How large the input is, within the spec's bounds
    #[arg(long, value_enum, default_value_t = InputSize::Small)]
    size: InputSize,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    validator: ValidatorArg,
    #[command(flatten)]
    completer: CompleterArg,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

impl GenerateCommand {
    pub fn execute(mut self) -> Result<Status> {
        let (interpreter, defaults) = self.spec.load()?;
        self.validator.fill(&defaults)?;
        self.completer.fill(&defaults)?;
        defaults.announce();
        if puzzle_language(&interpreter.problem).is_some() {
            self.print_puzzles(&interpreter)?;
        } else {
            self.print_input(&interpreter)?;
        }
        Ok(Status::Fine)
    }

    fn print_input(&self, interpreter: &Interpreter) -> Result<()> {
        if self.puzzles != PuzzleArgs::default() {
            return Err(Diagnostic::usage(
                "--count, --people and the other flags for puzzles are only for knights",
            ));
        }
        let completer = self.completer.prepare()?;
        let generated = interpreter.generate(&GenerateOptions {
            seed: self.seed,
            size: self.size,
            set: self.steering.set.clone(),
            shape: self.steering.shape,
            validator: Some(&|input| self.validator.complaint(input)),
            completer: completer.as_deref(),
        })?;
        streams::report(&generated.warnings);
        streams::print(generated.text)
    }

    fn print_puzzles(&self, interpreter: &Interpreter) -> Result<()> {
        if self.steering != SteeringArgs::default()
            || self.validator.is_given()
            || self.completer.is_given()
        {
            return Err(Diagnostic::usage(
                "puzzles take --count, --people, --depth and --difficulty, not --set, --shape, --validator or --complete",
            ));
        }
        self.puzzles.print(interpreter, self.seed, self.size)
    }
}
