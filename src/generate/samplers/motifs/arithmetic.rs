//! Derives a number from earlier ones, since a program may compare it with what it computes of them.

use rand::prelude::*;

use crate::generate::distribution::off_by_one;
use crate::generate::samplers::numbers::fits_share;
use crate::generate::samplers::room::Room;
use crate::generate::state::State;
use crate::plan::{FieldId, FieldKind};

/// How many derived numbers are tried in search of one that fits.
const TRIES: usize = 4;

/// For some draws, a number at or beside an earlier one, or the sum, difference or product of two.
pub fn number(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let fields = operand_fields(state, id);
    // With a single number to go by, a derived one would leave later ones little to combine.
    if !state.random.random_ratio(if fields.len() > 1 { 3 } else { 1 }, 4) {
        return None;
    }
    for _ in 0..TRIES {
        let first = *fields.choose(state.random)?;
        let others = fields.iter().copied().filter(|&other| other != first);
        let second = others.choose(state.random).unwrap_or(first);
        let [a, b] = [first, second].map(|field| operand(state, field));
        let exact = match state.random.random_range(0..6) {
            0 => a,
            1 | 2 => a + b,
            3 => a - b,
            _ => a.saturating_mul(b) / 10_i128.pow(state.plan.fields[id].places()),
        };
        let number = exact.saturating_add(off_by_one(state.random));
        if fits_share(state, id, room, number) {
            return Some(number);
        }
    }
    None
}

/// The numeric fields that have a value by now, up to the end of the field's own record.
fn operand_fields(state: &State, id: FieldId) -> Vec<FieldId> {
    let plan = state.plan;
    let end = plan.records[plan.fields[id].record].fields.end;
    let is_operand = |&other: &FieldId| {
        let field = &plan.fields[other];
        matches!(field.kind, FieldKind::Number(_))
            && field.places() == plan.fields[id].places()
            && !drawn(state, other).is_empty()
    };
    plan.fields.indices().take(end.index()).filter(is_operand).collect()
}

/// The field's latest value or, for half the draws, any in its list.
fn operand(state: &mut State, id: FieldId) -> i128 {
    let drawn = drawn(state, id);
    let is_per_case = state.plan.fields[id].listed_by == Some(state.plan.case);
    let at = if is_per_case || state.random.random() {
        drawn.end - 1
    } else {
        state.random.random_range(drawn)
    };
    state.scope.values.columns[id].number(at)
}

/// The part of the field's current list that has its values.
fn drawn(state: &State, id: FieldId) -> std::ops::Range<usize> {
    let list = state.scope.list(id);
    list.start..list.end.min(state.scope.values.columns[id].len())
}
