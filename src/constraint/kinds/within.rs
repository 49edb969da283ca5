//! `min` and `max` of a number, or of the length of a string.

use std::ops::Range;

use super::limits::{Evaluated, in_words};
use crate::constraint::check::{Check, Finding, Memory};
use crate::constraint::view::View;
use crate::plan::constraint::Within;
use crate::plan::{FoldLoop, Formula, Limits, Plan};
use crate::values::extremes;

impl Check for Within {
    fn describe(&self, plan: &Plan) -> String {
        let range = in_words(&self.limits);
        if plan.fields[self.field].is_string() { format!("length {range}") } else { range }
    }

    fn check(&self, view: &View, memory: &mut Memory) -> Finding {
        let track = &view.scope.tracks[self.field];
        if track.listed <= 1 {
            memory.hoisted_limits = hoisted(self, view);
        }
        let value = view.column(self.field).number(track.at);
        let field = &view.plan.fields[self.field];
        if field.keyword(value).is_some() {
            return Ok(None);
        }
        let limits = memory.hoisted_limits.as_deref().unwrap_or(&self.limits);
        let limits = Evaluated::new(view, limits, track.index())?;
        if limits.admit(value, &mut memory.reached) || view.scope.has_stand_in {
            return Ok(None);
        }
        let subject = field.measure(&view.value_name(self.field, track.at));
        let message = limits.breach(&subject, value, field.places());
        Ok(Some(view.error_at(self.field, track.at, message)))
    }

    fn holds_for_all(&self, view: &View, memory: &mut Memory, values: Range<usize>) -> bool {
        if !self.is_steady || !view.plan.fields[self.field].is_int() {
            return false;
        }
        let Ok(limits) = Evaluated::new(view, &self.limits, 0) else { return false };
        let found = extremes(&view.column(self.field).ints[values]);
        limits.admit(found.min.into(), &mut memory.reached)
            && limits.admit(found.max.into(), &mut memory.reached)
    }

    fn limits(&self, plan: &Plan) -> Option<(String, &Limits)> {
        let field = &plan.fields[self.field];
        Some((field.measure(&field.name), &self.limits))
    }
}

/// The bounds for the list that has just started, if they have a fold.
fn hoisted(within: &Within, view: &View) -> Option<Box<Limits>> {
    let turns = FoldLoop::of_bounds(view.plan, within).filter(|it| it.along.is_some())?;
    let prepared = |limit: &Formula| Formula {
        term: view.scope.hoisted(&limit.term, 0, 0, &|part| turns.changes(view.plan, part)),
        text: limit.text.clone(),
    };
    Some(Box::new(within.limits.as_ref().map(|limit| limit.as_ref().map(prepared))))
}
