//! What the reader has to say. One parser serves `run` and `validate`; they differ in what each
//! grade of finding leads to.

use std::ops::Range;

use super::decode::Quirk;
use super::{Reached, Reader, Values};
use crate::diagnostic::{Diagnostic, Result, Site, Status};
use crate::spec::Plan;

/// How many errors `validate` reports for one file.
const MAX_ERRORS: usize = 20;

pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// Whole only with `Options::keep`.
    pub values: Values,
    pub reached: Reached,
}

impl Report {
    pub fn status(&self) -> Status {
        self.diagnostics.iter().map(|diagnostic| diagnostic.status).max().unwrap_or(Status::Fine)
    }

    /// The values, or else the first error.
    pub fn into_values(self) -> Result<Values> {
        self.diagnostics
            .into_iter()
            .find(|diagnostic| diagnostic.status != Status::Fine)
            .map_or(Ok(self.values), Err)
    }
}

pub(super) struct Findings {
    list: Vec<Diagnostic>,
    /// The first line that held too few or too many values.
    misfit: Option<Site>,
    /// Whether the current case broke a rule, so that no solver should see it.
    pub tainted: bool,
    /// Whether a value of this case that formulas use could not be read, so that they cannot be trusted.
    pub has_stand_in: bool,
    /// For each field, where its running sum went over the maximum.
    pub sum_sites: Vec<Option<Site>>,
    pub reached: Reached,
}

impl Findings {
    pub fn new(plan: &Plan) -> Self {
        Self {
            list: vec![],
            misfit: None,
            tainted: false,
            has_stand_in: false,
            sum_sites: vec![None; plan.fields.len()],
            reached: Reached::new(plan),
        }
    }
}

impl Reader<'_> {
    /// Notes an error and goes on, as only a strict reading does.
    pub(super) fn record(&mut self, error: Diagnostic) -> Result<()> {
        let (list, here) = (&mut self.findings.list, place(&error));
        if here.is_none() || list.iter().all(|earlier| place(earlier) != here) {
            list.push(error);
        }
        if list.len() < MAX_ERRORS {
            Ok(())
        } else {
            Err(Diagnostic::warning(format!("stopped after {MAX_ERRORS} errors")))
        }
    }

    /// Layout or spelling that has only one reading.
    pub(super) fn cosmetic(
        &mut self,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) -> Result<()> {
        if !self.options.strict {
            return Ok(());
        }
        let site = self.input.site(span).map(|site| site.labelled(self.context(self.plan.case)));
        self.record(Diagnostic::input(message()).at(site))
    }

    /// Something that can be read past, but may be a sign of a worse fault.
    pub(super) fn suspicious(&mut self, finding: Diagnostic) -> Result<()> {
        if self.options.strict {
            return self.record(finding);
        }
        if self.findings.list.iter().all(|earlier| earlier.message != finding.message) {
            self.findings.list.push(finding.blaming(Status::Fine));
        }
        Ok(())
    }

    /// Something without which the case means nothing.
    pub(super) fn broken_rule(&mut self, error: Diagnostic) -> Result<()> {
        self.findings.tainted = true;
        if self.options.strict { self.record(error) } else { Err(error) }
    }

    pub(super) fn misfit(&mut self, span: Range<usize>, label: &str) {
        if self.findings.misfit.is_none() {
            self.findings.misfit = self.input.site(span).map(|site| site.labelled(label));
        }
    }

    pub(super) fn report(mut self, outcome: Result<()>) -> Report {
        // Texts are parsed when their case ends, and a fault in one comes before a later fault.
        let outcome = outcome.map_err(|error| self.parse_texts().err().unwrap_or(error));
        let Findings { mut list, misfit, reached, .. } = self.findings;
        for (quirk, site) in std::mem::take(&mut self.input.quirks) {
            let finding = Diagnostic::input(quirk.describe()).at(site);
            if self.options.strict {
                list.push(finding);
            } else if quirk == Quirk::Windows1250 {
                list.push(finding.blaming(Status::Fine));
            }
        }
        let last = match (outcome, misfit) {
            (Ok(()), None) => None,
            (Ok(()), Some(site)) => {
                Some(Diagnostic::warning("the line breaks differ from the format").at(site))
            }
            (Err(error), Some(site)) if error.status == Status::Input => {
                let help = format!("line {} is the likely cause: {}", site.line, site.label);
                let is_elsewhere = error.sites.first().is_none_or(|first| first.line != site.line);
                Some(error.at(is_elsewhere.then_some(site)).help(help))
            }
            (Err(error), _) => Some(error),
        };
        list.sort_by_key(place);
        list.extend(last);
        Report { diagnostics: list, values: self.scope.values, reached }
    }
}

fn place(diagnostic: &Diagnostic) -> Option<(usize, usize)> {
    diagnostic.sites.first().map(|site| (site.line, site.column))
}
