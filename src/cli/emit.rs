//! `emit`: prints starter code, a validator, a checker or a statement.

use super::doubts::unchecked_warning;
use super::options::SpecArg;
use super::streams;
use crate::api::StarterLanguage;
use crate::diagnostic::{Result, Status};
use crate::emit::{checker, statement, validator};
use crate::package::solver_note;

/// Print a program that reads the input, a validator, a checker or a statement
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh emit my.toml cpp > solution.cpp\n  kokodakh emit my.toml validator > validate.py\n  kokodakh emit my.toml statement"
)]
pub struct EmitCommand {
    #[command(flatten)]
    spec: SpecArg,
    #[arg(value_enum)]
    what: EmitTarget,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EmitTarget {
    /// A program in C++ that reads the input, and calls an empty `solve` for each case
    Cpp,
    /// The same in Python
    Python,
    /// The same in Rust
    Rust,
    /// A standalone validator in Python, which exits with 42 or 43 and may be given a subtask
    Validator,
    /// A standalone checker in Python for the spec's `[answer]`, in Kattis's protocol
    Checker,
    /// The Input, Constraints, Output and Subtasks sections, in Markdown
    Statement,
}

impl EmitCommand {
    pub fn execute(self) -> Result<Status> {
        let interpreter = self.spec.load()?;
        let spec = &interpreter.problem.spec;
        let text = match self.what {
            EmitTarget::Cpp => interpreter.starter_code(StarterLanguage::Cpp)?,
            EmitTarget::Python => interpreter.starter_code(StarterLanguage::Python)?,
            EmitTarget::Rust => interpreter.starter_code(StarterLanguage::Rust)?,
            EmitTarget::Validator => {
                let text = validator(spec)?;
                streams::report(solver_note(spec).iter().chain(&unchecked_warning(spec)));
                text
            }
            EmitTarget::Checker => checker(spec)?,
            EmitTarget::Statement => {
                let sections = statement(spec)?.into_iter();
                sections.map(|(_, text)| text).collect::<Vec<_>>().join("\n")
            }
        };
        streams::print(text)?;
        Ok(Status::Fine)
    }
}
