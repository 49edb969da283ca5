//! Fits one number to its constraints: a value, a character, a choice, or the length of a string.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use rand::prelude::*;
use rustc_hash::FxHasher;

use super::proposer::Proposer;
use super::room::Room;
use super::{budget, pairs};
use crate::analysis::{Allowed, Interval, Witness, divisors, greatest_fitting, least_fitting};
use crate::generate::distribution::uniform;
use crate::generate::state::State;
use crate::plan::{FieldId, FieldKind};

/// How often to draw anew before searching.
const REDRAWS: usize = 6;
/// How many later planned values to try in the place of one that does not fit.
const SWAPS: usize = 30;
/// So many steps of a search count as one value that was tried.
const STEPS_A_TRY: usize = 50;

/// What the field's next value may be.
pub fn room<'a>(state: &mut State<'a>, proposer: &impl Proposer, id: FieldId) -> Room<'a> {
    let analysis = state.analysis;
    let mut allowed = state.restriction(id).allowed(state.moment(id));
    // A clause that holds for the least and the greatest of an array is taken to hold for all.
    for &array in &analysis.restrictions[id].arrays {
        let column = &state.scope.values.columns[array];
        let values = state.scope.list(array).map(|at| column.number(at));
        for extreme in [values.clone().min(), values.max()].into_iter().flatten() {
            state.scope.tracks[array].latest = extreme;
            allowed = allowed.within(state.restriction(id).allowed(state.moment(id)).range);
        }
    }
    let track = &state.scope.tracks[id];
    if state.lists[id].steering().must_rise && track.listed > 0 {
        allowed = allowed.within(Interval::new(track.latest + 1, allowed.range.max));
    }
    budget::room_in_sums(state, proposer, id, allowed)
}

/// A number that fits: the nearest to the `proposal`, or else any that the proposer gives.
pub fn choose(
    state: &mut State,
    proposer: &impl Proposer,
    id: FieldId,
    room: &mut Room,
    proposal: Option<i128>,
) -> Option<i128> {
    state.work.add_tries(1);
    if room.allowed.is_empty() {
        return None;
    }
    let value = proposal.unwrap_or_else(|| proposer.any_number(state, id, room));
    let value = room.allowed.snap(value);
    if may_fit(state, id, room, Interval::exactly(value)) {
        return Some(value);
    }
    if state.strategy.traits[id].pair_role.is_some() && state.strategy.traits[id].has_folds {
        if proposal.is_some() && room.allowed.step == 1 {
            return pairs::border(room.allowed.range, value, |it| fits(state, id, room, it));
        }
        if state.work.redraws().is_some() {
            return None;
        }
    }
    if proposal.is_none()
        && let Some(other) = proposer.other_number(state, id, room)
    {
        return Some(other);
    }
    nearest(state, id, room, value).or_else(|| {
        let before = room.marks.len();
        room.marks.retain(|mark| mark.is_needed);
        if room.marks.len() < before { nearest(state, id, room, value) } else { None }
    })
}

/// One of the field's keywords that fits, the `preferred` one if that does.
pub fn fitting_keyword(state: &State, id: FieldId, room: &Room, preferred: i128) -> Option<i128> {
    let codes = state.plan.fields[id].keyword_codes();
    let mut all = [preferred].into_iter().chain(codes.min..=codes.max);
    all.find(|&code| may_fit(state, id, room, Interval::exactly(code)))
}

/// Whether one of the `candidates`, which are allowed, may also pass all tests.
fn may_fit(state: &State, id: FieldId, room: &Room, candidates: Interval) -> bool {
    let moment = state.moment(id);
    if let FieldKind::Char(alphabet) = &state.plan.fields[id].kind
        && !(candidates.min..=candidates.max).any(|code| alphabet.contains(code as u8))
    {
        return false;
    }
    if let Some(strings) = &state.strategy.strings[id]
        && candidates.min == candidates.max
    {
        let length = candidates.min as usize;
        if !strings.has_length(length) || state.lists[id].strings().is_used_up(strings, length) {
            return false;
        }
    }
    if let Some(language) = state.plan.fields[id].language()
        && candidates.min == candidates.max
        && !language.has_length(candidates.min as usize)
    {
        return false;
    }
    state.restriction(id).may_pass(moment, candidates)
        && room
            .marks
            .iter()
            .all(|mark| moment.range(mark.condition, candidates).contains(mark.holds.into()))
}

/// A random number that fits, if a few draws find one.
pub fn redraw(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let multiple = state.analysis.restrictions[id].multiple(state.moment(id));
    if let Some(multiple @ 1..) = multiple.and_then(|it| u64::try_from(it.unsigned_abs()).ok()) {
        let mut fitting: Vec<_> = divisors(multiple).into_iter().map(i128::from).collect();
        fitting.retain(|&divisor| fits(state, id, room, divisor));
        return fitting.choose(state.random).copied();
    }
    for _ in 0..REDRAWS {
        let value = room.share.snap(uniform(state.random, room.share.range));
        if fits(state, id, room, value) {
            return Some(value);
        }
        if let Some(value) = witnessed(state, id, room) {
            return Some(value);
        }
    }
    None
}

/// A value that passes a test in one of its ways, such as an item of `a` for `any(x in a, x == b)`.
fn witnessed(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let Witness { fold, restriction } = state.strategy.witnesses[id].choose(state.random)?;
    if let Some(fold) = fold {
        let counters = state.scope.counters(fold, state.scope.tracks[id].listed).ok()?;
        (!counters.is_empty()).then_some(())?;
        state.scope.bind(fold.depth, state.random.random_range(counters));
    }
    let allowed = room.allowed.within(restriction.allowed(state.moment(id)).range);
    (!allowed.is_empty()).then_some(())?;
    let value = allowed.snap(uniform(state.random, allowed.range));
    fits(state, id, room, value).then_some(value)
}

fn fits(state: &State, id: FieldId, room: &Room, value: i128) -> bool {
    !room.allowed.is_empty()
        && room.allowed.snap(value) == value
        && may_fit(state, id, room, Interval::exactly(value))
}

/// Whether the value fits, and leaves later ones their share.
pub fn fits_share(state: &State, id: FieldId, room: &Room, value: i128) -> bool {
    room.share.range.contains(value) && fits(state, id, room, value)
}

/// The number nearest to `value` that fits, found by bisecting on each side of it.
fn nearest(state: &mut State, id: FieldId, room: &Room, value: i128) -> Option<i128> {
    let Interval { min, max } = room.allowed.range;
    // The search cannot rule out ranges of divisors, so it would only run to its end.
    if let Some(multiple) = state.analysis.restrictions[id].multiple(state.moment(id))
        && let Ok(multiple @ 1..) = u64::try_from(multiple.unsigned_abs())
    {
        let signed =
            divisors(multiple).into_iter().flat_map(|it| [i128::from(it), -i128::from(it)]);
        return signed.filter(|&it| fits(state, id, room, it)).min_by_key(|it| it.abs_diff(value));
    }
    let steps = Cell::new(0);
    let may_hold = |range| {
        steps.set(steps.get() + 1);
        let part = room.allowed.within(range);
        !part.is_empty() && may_fit(state, id, room, part.range)
    };
    let above = least_fitting(Interval::new(value, max), may_hold);
    let below = greatest_fitting(Interval::new(min, value), may_hold);
    let found = below.into_iter().chain(above).min_by_key(|found| found.abs_diff(value));
    // A long search in vain must use up patience, or retrying it would take hours.
    if found.is_none() {
        state.work.add_tries(steps.get() / STEPS_A_TRY);
    }
    found
}

/// The planned value for the field's next place, or a later one if that fits better.
pub fn planned(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let position = state.scope.tracks[id].listed;
    for _ in 0..SWAPS {
        let list = &state.lists[id];
        if !list.may_swap() || fits(state, id, room, list.planned(position)?) {
            break;
        }
        state.lists[id].swap_planned(position, state.random);
    }
    state.lists[id].planned(position)
}

/// Claims `first` for a field that is distinct together with `fields` or, if its list has that item
/// already, another number that fits.
pub fn claim_distinct(
    state: &mut State,
    proposer: &impl Proposer,
    id: FieldId,
    fields: &[FieldId],
    room: &Room,
    first: i128,
) -> Option<i128> {
    let others = hash_of_others(state, id, fields);
    let claim = |state: &mut State, value: i128| {
        let mut item = others.clone();
        value.hash(&mut item);
        (value == first || fits(state, id, room, value)) && state.lists[id].claim(item.finish())
    };
    if claim(state, first) {
        return Some(first);
    }
    let mut value = first;
    for _ in 0..REDRAWS {
        let Some(other) = proposer.unused_number(state, id, room) else { break };
        value = other;
        if claim(state, value) {
            return Some(value);
        }
    }
    // Go round the range from there, which finds a free number even in a list that is nearly full.
    let Allowed { range, step } = room.allowed;
    let probes = room.allowed.steps().min(2 * state.scope.tracks[id].listed as i128);
    for _ in 0..probes {
        if !state.work.take_probe() {
            return None;
        }
        value = if value >= range.max { range.min } else { value + step };
        if claim(state, value) {
            return Some(value);
        }
    }
    None
}

/// A hash of the latest values of the other `fields`.
pub fn hash_of_others(state: &State, id: FieldId, fields: &[FieldId]) -> FxHasher {
    let mut hasher = FxHasher::default();
    for &other in fields.iter().filter(|&&other| other != id) {
        let track = &state.scope.tracks[other];
        if state.plan.fields[other].is_string() {
            state.scope.values.columns[other].string(track.at).hash(&mut hasher);
        } else {
            track.latest.hash(&mut hasher);
        }
    }
    hasher
}
