//! `draft`: prints a spec made from a statement and samples.

use std::path::PathBuf;

use super::statement_arg::drafted;
use super::streams;
use crate::diagnostic::{Result, Status};

/// Print a spec, drafted from sample inputs and the statement
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kokodakh draft --statement task.txt samples/*.in > p.toml")]
pub struct DraftCommand {
    /// The statement as text, Markdown, HTML or LaTeX
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Sample inputs, or folders of `.in` files. An `.ans` or `.out` file beside one is its answer [default: the statement's]
    #[arg(value_name = "SAMPLE", required_unless_present = "statement")]
    samples: Vec<PathBuf>,
}

impl DraftCommand {
    pub fn execute(self) -> Result<Status> {
        let draft = drafted(self.statement.as_deref(), &self.samples)?;
        streams::print(draft.text)?;
        Ok(streams::report(&draft.warnings))
    }
}
