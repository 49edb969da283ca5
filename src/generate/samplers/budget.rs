//! What a `sum` leaves for the next value.

use super::proposer::Proposer;
use super::room::{Mark, OpenCount, Room};
use crate::analysis::{ANYTHING, Allowed, Interval, greatest_fitting, least_fitting, quotient};
use crate::generate::state::State;
use crate::plan::constraint::Sum;
use crate::plan::{ConstraintId, FieldId, Formula, Term};

/// How many more values will add to a sum.
struct Later {
    at_least: i128,
    likely: i128,
    is_exact: bool,
}

/// Narrows what is `allowed` to what each sum that the field adds to has left.
pub fn room_in_sums<'a>(
    state: &mut State<'a>,
    proposer: &impl Proposer,
    id: FieldId,
    allowed: Allowed,
) -> Room<'a> {
    let mut room = Room { allowed, share: allowed, marks: vec![] };
    for &(constraint, ref sum) in &state.analysis.facts.fields[id].adds_to {
        if room.allowed.is_empty() {
            break;
        }
        match &sum.of {
            Some(of) if of.term.is_truth() && id == sum.field => {
                room.marks.extend(mark(state, proposer, constraint, sum, &of.term));
            }
            Some(of) if of.term.is_truth() => {}
            _ => narrow(state, id, constraint, sum, &mut room),
        }
    }
    room
}

/// What is left of the sum's limits.
pub fn left(state: &State, id: FieldId, constraint: ConstraintId, sum: &Sum) -> Interval {
    let total = state.totals.sum(constraint);
    let value = |limit: &Option<Formula>| {
        let term = &limit.as_ref()?.term;
        // The limits of a later field's sum may name fields that are not chosen yet.
        let value = if id == sum.field { state.moment(id).value(term) } else { term.constant() };
        Some(value?.saturating_sub(total))
    };
    Interval::new(
        value(&sum.limits.min).unwrap_or(ANYTHING.min),
        value(&sum.limits.max).unwrap_or(ANYTHING.max),
    )
}

fn later(state: &State, sum: &Sum) -> Later {
    let field = &state.plan.fields[sum.field];
    let own = state.lists[sum.field].remaining();
    let mut at_least = own;
    let mut likely = own;
    let mut is_exact = field.variant.is_none();
    // How many values each record of the current level is likely to have.
    let done = if field.is_array() { state.scope.tracks[sum.field].listed } else { 0 };
    let mut each = done + 1 + own;
    let is_inside = |&record: &_| sum.per.is_some_and(|per| record != per);
    for record in state.plan.ancestry(field.record).take_while(is_inside) {
        let records = state.lists.remaining_records(record);
        at_least += records;
        likely = likely.saturating_add(records.saturating_mul(each));
        is_exact &= records == 0 || Some(record) == field.listed_by;
        each = each.saturating_mul(records + state.scope.ordinals[record].max(1));
    }
    Later { at_least: at_least as i128, likely: likely as i128, is_exact }
}

fn narrow(state: &State, id: FieldId, constraint: ConstraintId, sum: &Sum, room: &mut Room) {
    let left = left(state, id, constraint, sum);
    let later = later(state, sum);
    let each = each(state, id, sum, room.allowed.range);
    let mut hard = ANYTHING;
    let mut soft = ANYTHING;
    // Up to twice the mean that is left, so that on average a value takes just its share.
    let mean = |total| quotient(total, later.likely + 1);
    if left.max != ANYTHING.max {
        hard.max = left.max.saturating_sub(later.at_least.saturating_mul(each.min));
        soft.max = mean(left.max.saturating_add(left.max)).saturating_sub(each.min);
    }
    if left.min != ANYTHING.min {
        if later.is_exact {
            hard.min = left.min.saturating_sub(later.at_least.saturating_mul(each.max));
        }
        soft.min = mean(left.min.saturating_add(left.min)).saturating_sub(each.max);
    }
    room.allowed = room.allowed.within(preimage(state, id, sum, room.allowed.range, hard));
    room.share = room.share.within(room.allowed.range);
    if state.lists[sum.field].steering().is_paced && later.likely > 0 && !room.share.is_empty() {
        let share = room.share.within(preimage(state, id, sum, room.share.range, soft));
        let is_short_of_room = soft.max < left.max || left.min == ANYTHING.min;
        let end = if is_short_of_room { room.share.range.min } else { room.share.range.max };
        room.share = if share.is_empty() { Allowed::all(Interval::exactly(end)) } else { share };
    }
    if room.share.is_empty() {
        room.share = room.allowed;
    }
}

/// Where each later summand will lie.
fn each(state: &State, id: FieldId, sum: &Sum, now: Interval) -> Interval {
    let analysis = state.analysis;
    if let Some(of) = &sum.of {
        return analysis.ranges.of_term(&of.term);
    }
    let traits = state.strategy.traits[id];
    let always = analysis.restrictions[id].range;
    let mut each = match traits.chain {
        Some(chain) if chain.is_rising => Interval::new(now.min, always.max),
        Some(_) => Interval::new(always.min, now.max),
        None if traits.is_steady => now,
        None => always,
    };
    if let Some(strings) = &state.strategy.strings[id] {
        while each.min < each.max
            && state.lists[id].strings().is_used_up(strings, each.min as usize)
        {
            each.min += 1;
        }
    }
    each
}

/// The part of `range` in which the summand may lie within `wanted`.
fn preimage(state: &State, id: FieldId, sum: &Sum, range: Interval, wanted: Interval) -> Interval {
    let Some(of) = &sum.of else { return wanted };
    let may_fit =
        |values| !state.moment(id).range(&of.term, values).intersection(wanted).is_empty();
    match least_fitting(range, may_fit).zip(greatest_fitting(range, may_fit)) {
        Some((min, max)) => Interval { min, max },
        None => Interval::new(1, 0),
    }
}

/// Whether the next value is to be counted by a sum that counts: as its limits force, or as proposed.
fn mark<'a>(
    state: &mut State,
    proposer: &impl Proposer,
    constraint: ConstraintId,
    sum: &Sum,
    condition: &'a Term,
) -> Option<Mark<'a>> {
    let left = left(state, sum.field, constraint, sum);
    let later = later(state, sum);
    let places = later.likely + 1;
    if left.max <= 0 || later.is_exact && left.min >= places {
        return Some(Mark { condition, holds: left.max > 0, is_needed: true });
    }
    let holds = proposer.is_counted(state, &OpenCount { constraint, left, places })?;
    Some(Mark { condition, holds, is_needed: false })
}

/// Adds the field's latest value to its sums.
pub fn add_latest(state: &mut State, id: FieldId) {
    for &(constraint, ref sum) in &state.analysis.facts.fields[id].sums {
        let track = &state.scope.tracks[id];
        let summand = match &sum.of {
            Some(of) => state.scope.evaluate(&of.term, track.index()).unwrap_or(0),
            None if state.plan.fields[id].keyword(track.latest).is_some() => 0,
            None => track.latest,
        };
        state.totals.add_to_sum(constraint, summand);
    }
}
