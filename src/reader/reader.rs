//! The state and the options of one reading.

use std::ops::Range;

use super::findings::Findings;
use super::input::Input;
use super::locate::find;
use crate::constraint::{Locator, Reporter, View, Violation};
use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, Result, Site, quoted};
use crate::plan::{End, FieldId, Plan, RecordId, Severity};
use crate::values::{Anchor, Column, Scope, Values, context, label};

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Reject whatever is not exactly as the contest has it, and go on to find more.
    pub strict: bool,
    /// A strict reading of a program's output: any blanks part two values, decimals are rounded
    /// to their field's places, and the first fault ends it.
    pub by_tokens: bool,
    /// In a reading by tokens, words of the spec may come in either case.
    pub ignore_case: bool,
    /// Keep all cases' values, for the report.
    pub keep: bool,
    /// Records that the sink takes as they come, rather than with their whole case.
    pub stream: Option<RecordId>,
    /// The sink parses lines in a grammar itself, so the reader need not check them.
    pub sink_parses: bool,
    /// The sink looks at no values, so only those that constraints need are stored.
    pub sink_ignores_values: bool,
    /// Someone is typing, so do not wait to see what follows the last case.
    pub interactive: bool,
    /// Past this, a fold ends the reading as if it had taken too many steps.
    pub deadline: Deadline,
}

/// The state of one reading. A sink sees it with each case, while it can still point into the text.
pub struct Reader<'a> {
    pub plan: &'a Plan,
    pub options: Options,
    /// Whether the sink now has the end of a case.
    pub case_complete: bool,
    pub cases_done: usize,
    pub(super) scope: Scope,
    pub(super) document: Document<'a>,
    /// Whether a blank line may be an empty list, so that even a lenient reading heeds it.
    pub(super) counts_blank_lines: bool,
}

/// The text, and what has been found in it.
pub struct Document<'a> {
    plan: &'a Plan,
    pub input: Input<'a>,
    pub findings: Findings,
    /// The fields before this one were read from another text.
    pub first_field: FieldId,
}

impl<'a> Reader<'a> {
    pub(super) fn new(plan: &'a Plan, input: Input<'a>, options: Options) -> Self {
        let mut scope = Scope::new(plan);
        scope.deadline = options.deadline;
        Self {
            plan,
            options,
            case_complete: false,
            cases_done: 0,
            scope,
            document: Document {
                plan,
                input,
                findings: Findings::new(options.strict, options.by_tokens),
                first_field: FieldId::new(0),
            },
            counts_blank_lines: plan.ends().any(|end| *end == End::Line { may_be_empty: true }),
        }
    }

    pub fn values(&self) -> &Values {
        &self.scope.values
    }

    pub fn view(&self) -> View<'_> {
        View { plan: self.plan, scope: &self.scope, locator: &self.document }
    }

    pub fn site_of_last(&self) -> Option<Site> {
        self.document.input.site_of_last()
    }

    /// Places an error at a value, or at its span within the value.
    pub fn place(&self, id: FieldId, index: usize, error: Diagnostic) -> Diagnostic {
        let input = &self.document.input;
        let Some(whole) = find(input, &self.plan.fields[id], self.column(id), index) else {
            return error;
        };
        let span = error.span.clone().unwrap_or(0..whole.len());
        error.spanning(span).placed(|span| {
            let site = input.site(whole.start + span.start..whole.start + span.end)?;
            Some(site.labelled(self.label(id, index)))
        })
    }

    pub(super) fn column(&self, id: FieldId) -> &Column {
        &self.scope.values.columns[id]
    }

    /// The unread part of the window.
    pub(super) fn rest(&self) -> &[u8] {
        self.document.input.rest()
    }

    pub(super) fn advance(&mut self, length: usize) {
        self.document.input.at += length;
    }

    pub(super) fn offset(&self) -> usize {
        self.document.input.offset()
    }

    /// The span of the next `length` bytes.
    pub(super) fn ahead(&self, length: usize) -> Range<usize> {
        self.offset()..self.offset() + length
    }

    /// Notes that the field's next value is at `offset`, and the following `stride` tokens apart.
    pub(super) fn anchor(&mut self, id: FieldId, offset: usize, stride: usize) {
        let column = &mut self.scope.values.columns[id];
        column.anchors.push(Anchor { index: column.len(), offset, stride });
    }

    pub(super) fn context(&self, record: RecordId) -> String {
        context(self.plan, &self.scope, record)
    }

    pub(super) fn label(&self, id: FieldId, index: usize) -> String {
        label(self.plan, &self.scope, id, index)
    }

    pub(super) fn error(&self, span: Range<usize>, message: String, label: String) -> Diagnostic {
        let site = self.document.input.site(span);
        Diagnostic::input(message).at(site.map(|site| site.labelled(label)))
    }

    /// Reports a fault of layout or spelling that changes no value, and so only in a strict reading.
    pub(super) fn cosmetic(
        &mut self,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) -> Result<()> {
        if !self.options.strict {
            return Ok(());
        }
        let error = self.error(span, message(), self.context(self.plan.case));
        self.document.findings.error(error)
    }

    /// Whether a text is a word of the spec, as far as this reading minds case.
    pub(super) fn is_spelled(&self, text: &[u8], word: &str) -> bool {
        text == word.as_bytes()
            || self.options.ignore_case && text.eq_ignore_ascii_case(word.as_bytes())
    }

    /// Notes a line with too few or too many values.
    pub(super) fn misfit(&mut self, span: Range<usize>, label: &str) {
        let Document { input, findings, .. } = &mut self.document;
        if findings.misfit.is_none() {
            findings.misfit = input.site(span).map(|site| site.labelled(label));
        }
    }
}

impl Locator for Document<'_> {
    fn site_of(&self, plan: &Plan, scope: &Scope, id: FieldId, index: usize) -> Option<Site> {
        if id < self.first_field {
            return None;
        }
        self.input.site(find(&self.input, &plan.fields[id], &scope.values.columns[id], index)?)
    }

    fn site_of_last(&self) -> Option<Site> {
        self.input.site_of_last()
    }
}

impl Reporter for Document<'_> {
    fn report(&mut self, violation: Violation) -> Result<()> {
        let Violation { constraint, mut error } = violation;
        if let Some(name) = self.plan.subtask_of(constraint) {
            error = error.prefixed(&format!("in the subtask {}, ", quoted(name)));
        }
        match self.plan.constraints[constraint].severity {
            Severity::Rule => self.findings.broken_rule(error),
            Severity::Limit => self.findings.error(error),
        }
    }
}
