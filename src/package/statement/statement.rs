//! Reads a problem's statement, and adds its files to a package.

use std::path::Path;
use std::time::Duration;

use super::legend::statement_in_latex;
use super::shown_sample::ShownSample;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::read_text;
use crate::package::destination::Files;
use crate::package::memo::Memo;
use crate::package::package_format::PackageFormat;
use crate::spec::Spec;

pub struct Statement {
    latex: String,
}

impl Statement {
    pub fn read(spec: &Spec, folder: &Path, is_interactive: bool) -> Result<Self> {
        let path = folder.join("statement.md");
        let markdown = path.exists().then(|| read_text(&path)).transpose()?;
        Ok(Self { latex: statement_in_latex(spec, markdown.as_deref(), is_interactive)? })
    }

    /// Gives the warnings.
    pub fn add_to(
        &self,
        files: &mut Files,
        format: PackageFormat,
        _samples: &[ShownSample],
        _time_limit: Duration,
        _memo: &Memo,
    ) -> Result<Vec<Diagnostic>> {
        let folder = match format {
            PackageFormat::Legacy => "problem_statement",
            PackageFormat::Of2025 => "statement",
        };
        files.add(&format!("{folder}/problem.en.tex"), &*self.latex);
        Ok(vec![])
    }
}
