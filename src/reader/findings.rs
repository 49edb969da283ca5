//! The reader's errors and warnings. One parser serves `run` and `validate`, which differ only in
//! which findings are errors.

use super::normalise::Quirk;
use crate::constraint::Reached;
use crate::diagnostic::{Diagnostic, Result, Site, Status};
use crate::values::Values;

/// How many errors `validate` reports for one file.
const MAX_ERRORS: usize = 20;

/// The warnings of a lenient reading that mean data is left out, or taken from another line.
pub const TRAILING_DATA: &str = "data after the last case";
pub const LINE_BREAKS_DIFFER: &str = "the line breaks differ from the format";

/// What was found in reading an input.
#[must_use]
pub struct Report {
    /// The errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The values of all cases with `Options::keep`, and otherwise only the last that were read.
    pub(crate) values: Values,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) reached: Reached,
}

impl Report {
    /// Whether there is no error. There may be warnings.
    pub fn is_fine(&self) -> bool {
        self.status() == Status::Fine
    }

    /// Who is to blame, if anyone is.
    pub fn status(&self) -> Status {
        let statuses = || self.diagnostics.iter().map(|diagnostic| diagnostic.status);
        // An invalid input stays so, even if its fault then leads to one of our own limits.
        let is_invalid = statuses().find(|&status| status != Status::Fine) == Some(Status::Input);
        let counts = |status: &Status| !(is_invalid && *status == Status::Limit);
        statuses().filter(counts).max().unwrap_or(Status::Fine)
    }

    /// The values, or else the first error.
    pub(crate) fn into_values(self) -> Result<Values> {
        match self.diagnostics.into_iter().find(|diagnostic| diagnostic.status != Status::Fine) {
            Some(error) => Err(error),
            None => Ok(self.values),
        }
    }
}

pub struct Findings {
    strict: bool,
    ends_at_first: bool,
    list: Vec<Diagnostic>,
    /// The first line that held too few or too many values.
    pub misfit: Option<Site>,
    /// Whether the current case broke a rule, so that no solver should see it.
    pub tainted: bool,
}

impl Findings {
    pub fn new(strict: bool, ends_at_first: bool) -> Self {
        Self { strict, ends_at_first, list: vec![], misfit: None, tainted: false }
    }

    /// Notes an error and goes on, as only a strict reading does.
    pub fn error(&mut self, error: Diagnostic) -> Result<()> {
        if self.ends_at_first {
            return Err(error);
        }
        let here = place(&error);
        if here.is_none() || self.list.iter().all(|earlier| place(earlier) != here) {
            self.list.push(error);
        }
        if self.list.len() >= MAX_ERRORS {
            return Err(Diagnostic::warning(format!("stopped after {MAX_ERRORS} errors")));
        }
        Ok(())
    }

    /// Notes what may be a sign of a worse fault: a warning, or in a strict reading an error.
    pub fn suspicious(&mut self, finding: Diagnostic) -> Result<()> {
        if self.strict {
            return self.error(finding);
        }
        if self.list.iter().all(|earlier| earlier.message != finding.message) {
            self.list.push(finding.blaming(Status::Fine));
        }
        Ok(())
    }

    /// Notes a broken rule, which keeps the case from any solver and ends a lenient reading.
    pub fn broken_rule(&mut self, error: Diagnostic) -> Result<()> {
        self.tainted = true;
        if self.strict { self.error(error) } else { Err(error) }
    }

    /// All findings in the order of the text, and last whatever ended the reading.
    pub fn finish(
        mut self,
        quirks: Vec<(Quirk, Option<Site>)>,
        outcome: Result<()>,
    ) -> Vec<Diagnostic> {
        if self.strict {
            for (quirk, site) in quirks {
                self.list.push(Diagnostic::input(quirk.describe()).at(site));
            }
        }
        self.list.sort_by_key(place);
        match (outcome, self.misfit) {
            (Ok(()), None) => {}
            (Ok(()), Some(site)) => {
                let warning = Diagnostic::warning(LINE_BREAKS_DIFFER);
                self.list.push(warning.at(site));
            }
            (Err(error), Some(site)) if error.status == Status::Input => {
                self.list.push(with_likely_cause(error, site));
            }
            (Err(error), _) => self.list.push(error),
        }
        self.list
    }
}

fn with_likely_cause(error: Diagnostic, misfit: Site) -> Diagnostic {
    let help = format!("line {} is the likely cause: {}", misfit.line, misfit.label);
    let is_elsewhere = error.sites.first().is_none_or(|first| first.line != misfit.line);
    error.at(is_elsewhere.then_some(misfit)).help(help)
}

fn place(diagnostic: &Diagnostic) -> Option<(usize, usize)> {
    diagnostic.sites.first().map(|site| (site.line, site.column))
}
