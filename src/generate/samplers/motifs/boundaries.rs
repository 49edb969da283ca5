//! Finds a number that only just meets the spec's conditions, so that their two sides are equal or
//! as near to that as they get.

use rand::prelude::*;

use crate::generate::distribution::uniform;
use crate::generate::samplers::numbers::fits_share;
use crate::generate::samplers::room::Room;
use crate::generate::state::State;
use crate::plan::FieldId;

/// Bisecting tries each test dozens of times, so only this many items of a list get it.
const BISECTED_ITEMS: usize = 10;
/// How many random numbers are tried in search of one on each side of a boundary.
const PROBES: usize = 6;

/// For most draws, the last number that fits before one that does not, or its neighbour.
pub fn number(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    if state.random.random_ratio(1, 4) {
        return None;
    }
    let (last, inward) = bisected(state, id, room).or_else(|| solved(state, id, room))?;
    let number = if state.random.random_ratio(1, 4) { last + inward } else { last };
    fits_share(state, id, room, number).then_some(number)
}

/// An end of the range that other values have set, and the step from there into the range.
fn solved(state: &mut State, id: FieldId, room: &Room) -> Option<(i128, i128)> {
    let own = state.analysis.restrictions[id].range;
    let (range, step) = (room.allowed.range, room.allowed.step);
    let lower = (range.min > own.min).then_some((range.min, step));
    let upper = (range.max < own.max).then_some((range.max, -step));
    lower.into_iter().chain(upper).choose(state.random)
}

/// The same for a condition that can only be tested.
fn bisected(state: &mut State, id: FieldId, room: &Room) -> Option<(i128, i128)> {
    if state.restriction(id).tests.is_empty() || state.scope.tracks[id].listed >= BISECTED_ITEMS {
        return None;
    }
    let share = room.share;
    let mut probes = vec![share.range.min, share.range.max];
    probes.extend((0..PROBES).map(|_| share.snap(uniform(state.random, share.range))));
    probes.shuffle(state.random);
    let fits = |number| fits_share(state, id, room, number);
    let mut inside = probes.iter().copied().find(|&probe| fits(probe))?;
    let mut outside = probes.iter().copied().find(|&probe| !fits(probe))?;
    while (inside - outside).abs() > share.step {
        let middle = share.snap(inside.midpoint(outside));
        if fits(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    Some((inside, inside - outside))
}
