//! What a check can see of the values, and how it places an error among them.

use crate::diagnostic::{Diagnostic, Result, Site, Status};
use crate::plan::{FieldId, Formula, Function, Plan, Term};
use crate::values::{Column, MAX_STEPS, Scope, Undefined, label, value_name};

/// Finds values again in the text that they were read from.
pub trait Locator {
    fn site_of(&self, plan: &Plan, scope: &Scope, field: FieldId, index: usize) -> Option<Site>;

    /// The place just after the last thing that was read.
    fn site_of_last(&self) -> Option<Site>;
}

/// The values so far, as a check sees them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub plan: &'a Plan,
    pub scope: &'a Scope,
    pub locator: &'a dyn Locator,
}

impl<'a> View<'a> {
    pub fn column(&self, field: FieldId) -> &'a Column {
        &self.scope.values.columns[field]
    }

    pub fn value_name(&self, field: FieldId, index: usize) -> String {
        value_name(self.plan, self.scope, field, index)
    }

    pub fn site(&self, field: FieldId, index: usize) -> Option<Site> {
        let site = self.locator.site_of(self.plan, self.scope, field, index)?;
        Some(site.labelled(label(self.plan, self.scope, field, index)))
    }

    pub fn error_at(&self, field: FieldId, index: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::input(message).at(self.site(field, index))
    }

    /// An error at `site`, or else at the end of what has been read.
    pub fn error_near(&self, site: Option<Site>, message: String) -> Diagnostic {
        Diagnostic::input(message).at(site.or_else(|| self.locator.site_of_last()))
    }

    /// `None` if the formula asks nothing here.
    #[inline(always)]
    pub fn evaluate(&self, formula: &Formula, index: usize) -> Result<Option<i128>> {
        self.evaluate_as(formula, &formula.term, index)
    }

    /// The value of a `term` that stands for the formula, which errors then name.
    #[inline(always)]
    pub fn evaluate_as(
        &self,
        formula: &Formula,
        term: &Term,
        index: usize,
    ) -> Result<Option<i128>> {
        match self.scope.evaluate(term, index) {
            Ok(value) => Ok(Some(value)),
            Err(cause) => self.recover(formula, index, cause),
        }
    }

    #[cold]
    fn recover(&self, formula: &Formula, index: usize, cause: Undefined) -> Result<Option<i128>> {
        let mut outcome = Err(cause);
        if cause == Undefined::Arithmetic && self.plan.is_unbounded {
            outcome = self.scope.evaluate(&with_big_comparisons(&formula.term), index);
        }
        outcome.map(Some).or_else(|cause| self.undefined(formula, cause).map_or(Ok(None), Err))
    }

    /// How many values or records a formula asks for.
    pub fn count(&self, formula: &Formula) -> Result<usize> {
        let count = self.evaluate(formula, 0)?.unwrap_or(0);
        if count < 0 {
            let message = format!("the count {} is {count}, but cannot be negative", formula.text);
            return Err(self.formula_error(formula, message));
        }
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    #[cold]
    fn undefined(&self, formula: &Formula, cause: Undefined) -> Option<Diagnostic> {
        let text = &formula.text;
        let cause = match cause {
            Undefined::Excused | Undefined::Keyword => return None,
            Undefined::Arithmetic => "it overflows or divides by zero",
            Undefined::Index => "an index is out of range",
            Undefined::Empty => "it takes the least or the greatest of nothing",
            Undefined::TooLong => {
                let message = format!("`{text}` takes more than the limit of {MAX_STEPS} steps");
                let error = self.formula_error(formula, message).blaming(Status::Limit);
                return Some(error.help("leave this rule to a program of your own: --validator"));
            }
        };
        Some(self.formula_error(formula, format!("`{text}` has no value here: {cause}")))
    }

    /// An error at the last single value that `formula` depends on.
    #[cold]
    fn formula_error(&self, formula: &Formula, message: String) -> Diagnostic {
        let fields = formula.term.fields().into_iter();
        let last = fields.filter(|&id| !self.plan.fields[id].is_array()).max();
        let site = last.and_then(|id| self.site(id, self.column(id).len().checked_sub(1)?));
        self.error_near(site, message)
    }
}

/// The same term, with the sides of each comparison taken as integers of any length.
fn with_big_comparisons(term: &Term) -> Term {
    let term = term.map_children(with_big_comparisons);
    let Term::Binary(op, left, right) = &term else { return term };
    if !op.is_comparison() {
        return term;
    }
    let order = Term::Call(Function::CompareBig, vec![(**left).clone(), (**right).clone()]);
    Term::binary(*op, order, Term::Constant(0))
}
