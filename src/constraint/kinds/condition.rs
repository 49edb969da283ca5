//! `limit` and `must`: a condition that has to hold.

use std::ops::Range;

use super::broken::explain;
use crate::constraint::check::{Check, Finding, Memory};
use crate::constraint::view::View;
use crate::diagnostic::Status;
use crate::plan::constraint::Condition;
use crate::plan::{Domain, FoldLoop, Plan, Term};
use crate::values::Stretch;

impl Check for Condition {
    fn describe(&self, _: &Plan) -> String {
        self.formula.text.clone()
    }

    fn check(&self, view: &View, memory: &mut Memory) -> Finding {
        let index = view.scope.tracks[self.owner].index();
        if let Some(along) = self.along
            && view.scope.tracks[along].listed <= 1
        {
            memory.hoisted = hoisted(self, view, index);
        }
        let term = memory.hoisted.as_ref().unwrap_or(&self.formula.term);
        Ok(match view.evaluate_as(&self.formula, term, index) {
            Ok(None | Some(1..)) => None,
            Err(error) if error.status == Status::Limit => return Err(error),
            _ if view.scope.has_stand_in => None,
            Ok(Some(_)) => Some(explain(self, view, index)),
            Err(undefined) => Some(undefined),
        })
    }

    fn holds_for_all(&self, view: &View, memory: &mut Memory, values: Range<usize>) -> bool {
        let term = memory.hoisted.as_ref().unwrap_or(&self.formula.term);
        Stretch::of_row(view.plan, view.scope, self.owner, values)
            .and_then(|stretch| stretch.evaluate(term))
            .is_some_and(|truths| truths.iter().all(|&truth| truth > 0))
    }
}

/// The condition for the list that has just started, if it has a fold.
fn hoisted(condition: &Condition, view: &View, index: usize) -> Option<Term> {
    let turns = FoldLoop::of_condition(condition)?;
    Some(view.scope.hoisted(&condition.formula.term, 0, index, &|it| turns.changes(view.plan, it)))
}
