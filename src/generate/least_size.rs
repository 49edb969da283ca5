//! Refuses a spec whose smallest input is already past our limits.

use super::request::Overrides;
use super::state::{MAX_VALUES, too_many_values};
use crate::analysis::{Analysis, MAX_COUNT};
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::{Formula, Plan};

pub fn check_least_size(plan: &Plan, analysis: &Analysis, overrides: &Overrides) -> Result<()> {
    let least = |count: &Formula| analysis.ranges.of_term(&count.term).min.max(0);
    let mut values = 0_i128;
    for (id, field) in plan.fields.iter_enumerated() {
        let length = if field.is_string() { analysis.ranges.fields[id].min } else { 0 };
        let mut counts =
            vec![field.shape.counts().into_iter().map(least).fold(1, i128::saturating_mul)];
        for record in plan.repeats_round(id) {
            let stated = plan.records[record].count_formula().map(least);
            counts.push(stated.or(overrides.runs[record].map(|set| set.min)).unwrap_or(0));
        }
        if counts.iter().any(|&count| count > MAX_COUNT) || length > MAX_COUNT {
            let message =
                format!("`{}` would have more than the limit of {MAX_COUNT} items", field.name);
            return Err(Diagnostic::limit(message));
        }
        if field.variant.is_none() {
            let cost = 1 + length / 4;
            values = values.saturating_add(counts.into_iter().fold(cost, i128::saturating_mul));
        }
    }
    if values > MAX_VALUES as i128 { Err(too_many_values()) } else { Ok(()) }
}
