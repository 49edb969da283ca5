//! `sum`: bounds on the total of a field.

use std::ops::Range;

use super::limits::{Evaluated, in_words};
use crate::constraint::check::{Check, Finding, Memory};
use crate::constraint::view::View;
use crate::diagnostic::Result;
use crate::plan::constraint::Sum;
use crate::plan::{Domain, INPUT, Limits, Plan, Term};
use crate::values::Stretch;

impl Check for Sum {
    fn describe(&self, plan: &Plan) -> String {
        let range = in_words(&self.limits);
        if range.is_empty() {
            return range;
        }
        let within = match self.per {
            None => String::new(),
            Some(INPUT) => " in the input".into(),
            Some(record) => format!(" in each {}", plan.records[record].name),
        };
        format!("{}{within} is {range}", subject(self, plan))
    }

    fn check(&self, view: &View, memory: &mut Memory) -> Finding {
        let total = std::mem::take(&mut memory.total);
        let excess = memory.excess.take();
        let limits = Evaluated::new(view, &self.limits, 0)?;
        if limits.admit(total, &mut memory.reached) {
            return Ok(None);
        }
        let site = excess.map(|site| {
            let label = format!("{}: it goes over here", site.label);
            site.labelled(label)
        });
        let places = view.plan.fields[self.field].places();
        Ok(Some(view.error_near(site, limits.breach(&subject(self, view.plan), total, places))))
    }

    fn observe(&self, view: &View, memory: &mut Memory) -> Result<()> {
        let track = &view.scope.tracks[self.field];
        let summand = match &self.of {
            Some(of) => view.evaluate(of, track.index())?.unwrap_or(0),
            None => {
                let value = view.column(self.field).number(track.at);
                if view.plan.fields[self.field].keyword(value).is_some() { 0 } else { value }
            }
        };
        let before = memory.total;
        memory.total = before.saturating_add(summand);
        // Later values may be negative, so only the place where it first goes over is kept.
        let max = match self.limits.max.as_ref().and_then(|max| max.term.constant()) {
            Some(max) => max,
            None => Evaluated::new(view, &self.limits, 0)?.range.max,
        };
        if before <= max && memory.total > max && memory.excess.is_none() {
            memory.excess = view.site(self.field, track.at);
        }
        Ok(())
    }

    fn holds_for_all(&self, view: &View, memory: &mut Memory, values: Range<usize>) -> bool {
        let Some(total) = total_within_maximum(self, view, memory.total, values) else {
            return false;
        };
        memory.total = total;
        true
    }

    fn limits(&self, plan: &Plan) -> Option<(String, &Limits)> {
        Some((subject(self, plan), &self.limits))
    }
}

/// The total after these values, if it can be seen that it never goes over on the way.
fn total_within_maximum(
    sum: &Sum,
    view: &View,
    mut total: i128,
    values: Range<usize>,
) -> Option<i128> {
    let stretch = Stretch::of_row(view.plan, view.scope, sum.field, values)?;
    if sum.limits.given().any(|limit| limit.term.varies_along(&[sum.field])) {
        return None;
    }
    let max = Evaluated::new(view, &sum.limits, 0).ok()?.range.max;
    let value = Term::Field(sum.field);
    for summand in stretch.evaluate(sum.of.as_ref().map_or(&value, |of| &of.term))? {
        total = total.checked_add(summand.into()).filter(|&total| total <= max)?;
    }
    Some(total)
}

fn subject(sum: &Sum, plan: &Plan) -> String {
    let field = &plan.fields[sum.field];
    match &sum.of {
        Some(of) => format!("the sum of {}", of.text),
        None if field.is_string() => format!("the total length of {}", field.name),
        None => format!("the sum of {}", field.name),
    }
}
