//! The flag `--statement`, which drafts a spec in the place of SPEC.

use std::path::{Path, PathBuf};

use super::sample_files::{read_limited, read_samples};
use super::streams;
use crate::api::Interpreter;
use crate::diagnostic::{Result, Source, Status, visible};
use crate::draft::{DraftedSpec, MAX_STATEMENT, draft, holds_samples};
use crate::files::free_name;
use crate::judge::Program;

/// Drafts a spec from a statement's file, or from samples alone.
pub fn drafted(statement: Option<&Path>, samples: &[PathBuf]) -> Result<DraftedSpec> {
    let text = statement.map(|path| read_limited(path, MAX_STATEMENT)).transpose()?;
    draft(stem(statement), text.as_deref(), &read_samples(samples)?)
}

fn stem(statement: Option<&Path>) -> &str {
    statement.and_then(|path| path.file_stem()?.to_str()).unwrap_or("Draft")
}

pub struct DraftedProblem {
    pub interpreter: Interpreter,
    /// Whether the samples are the tests in the folders, since the statement holds none.
    pub has_taken_folders: bool,
}

impl DraftedProblem {
    /// Also says how to keep the spec.
    pub fn new(statement: &Path, folders: &[PathBuf]) -> Result<Self> {
        let has_samples = holds_samples(&read_limited(statement, MAX_STATEMENT)?);
        let samples = if has_samples { &[] } else { folders };
        // Status 1 would accuse the program.
        let draft = drafted(Some(statement), samples).map_err(|error| match error.status {
            Status::Input => error.blaming(Status::Usage),
            Status::Fine | Status::Usage | Status::Limit | Status::Unconfirmed => error,
        })?;
        streams::report(&draft.warnings);
        let name =
            free_name(format!("{}.toml", stem(Some(statement))).as_ref()).display().to_string();
        let words = ["kokodakh", "draft", "--statement"].map(PathBuf::from).into_iter();
        let words = words.chain([statement.into()]).chain(samples.iter().cloned());
        let [call, file] =
            [words.map(Into::into).collect(), vec![name.clone().into()]].map(Program::new);
        streams::say(visible(&format!("To see, keep or mend the drafted spec: {call} > {file}")));
        let interpreter = Interpreter::load(&name, vec![Source::new(&name, draft.text)])?;
        Ok(Self { interpreter, has_taken_folders: !samples.is_empty() })
    }
}
