//! Refuses repeats that could never end, or after which nothing can be read.

use super::layout::{PendingCount, Target};
use super::*;
use crate::diagnostic::{Diagnostic, Result};

pub fn check(plan: &Plan, pending: &PendingCount) -> Result<()> {
    let Target::Group(id) = pending.target else { return Ok(()) };
    let group = &plan.groups[id];
    let message = match &group.count {
        Some(Count::Until { .. }) if may_be_empty(plan, group) => {
            format!("`{}` may read nothing, so it could repeat for ever", group.name)
        }
        Some(Count::Until { end: End::Eof, .. }) if group.fields.end < plan.fields.len() => {
            format!(
                "`{}` runs to the end of the input, so `{}` is never read",
                group.name, plan.fields[group.fields.end].name
            )
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::usage(message).spanning(pending.span.clone()))
}

fn may_be_empty(plan: &Plan, group: &Group) -> bool {
    let may_be_zero =
        |formula: &Formula| at_minimum(plan, &formula.term).is_none_or(|count| count < 1);
    let count_may_be_zero = |count: &Count| count.formula().is_some_and(may_be_zero);
    let field_may_be_empty = |id: FieldId| match &plan.fields[id].shape {
        Shape::One => false,
        Shape::Row(count) => count_may_be_zero(count),
        Shape::Grid { rows, width } => may_be_zero(rows) || may_be_zero(width),
    };
    group.steps.iter().all(|step| match step {
        Step::Line(parts) => parts
            .iter()
            .all(|part| matches!(part.content, Content::Field(id) if field_may_be_empty(id))),
        Step::Tagged { .. } => false,
        Step::Grid(id) => field_may_be_empty(*id),
        Step::Group(inner) => match &plan.groups[*inner] {
            Group { count: Some(count), .. } if count_may_be_zero(count) => true,
            inner => may_be_empty(plan, inner),
        },
    })
}

/// The value of `term` when each field is at its constant `min`.
fn at_minimum(plan: &Plan, term: &Term) -> Option<i128> {
    match term {
        Term::Constant(value) => Some(*value),
        Term::Binary(op, left, right) => {
            op.apply(at_minimum(plan, left)?, at_minimum(plan, right)?)
        }
        _ => match plan.fields[term.field()?].bounds[0].as_ref()?.term {
            Term::Constant(least) => Some(least),
            _ => None,
        },
    }
}
