//! Draws one random number from a range, as the scale, its bias and the field's hints ask.

use super::chain::ChainPlace;
use super::hints::hinted_number;
use super::room::Room;
use super::sizing::SizeRoom;
use super::{chain, pairs, sizing};
use crate::analysis::{Interval, simplest};
use crate::generate::distribution::{Distribution, size_within, uniform};
use crate::generate::request::{Aim, ListOrder};
use crate::generate::state::State;
use crate::plan::{FieldId, FieldKind};

/// A number from the room's share, which may still fail a test.
pub fn from_share(state: &mut State, id: FieldId, room: &Room) -> i128 {
    let range = room.share.range;
    let traits = state.strategy.traits[id];
    let is_share = range != room.allowed.range;
    if let Some(chain) = traits.chain {
        let place = chain_place(state, id, is_share);
        return chain::draw(chain, state.random, room.share, &place);
    }
    // Taking the least leaves nearly all of a sum to the last value.
    let is_lopsided = matches!(state.scale.bias.distribution, Some(Distribution::Few(_)));
    if is_share && (state.effort.conservative || is_lopsided) {
        return range.min;
    }
    if let Some(size) = state.analysis.sizes.of_field[id] {
        return sizing::draw(state, size, SizeRoom { field: Some(id), range, is_share });
    }
    let focused = state.scale.bias.focus(&state.plan.fields[id], range);
    if is_share { uniform(state.random, focused) } else { draw_freely(state, id, range) }
}

/// A number from the distribution of the field's list.
#[inline(always)]
pub fn draw_freely(state: &mut State, id: FieldId, range: Interval) -> i128 {
    let bias = &state.scale.bias;
    let is_unbiased =
        bias.magnitude.is_none() && bias.span.is_none() && bias.list_order != ListOrder::Repeated;
    let is_uniform = state.lists[id].distribution() == Distribution::Uniform;
    if is_uniform
        && is_unbiased
        && state.strategy.traits[id].is_plain
        && state.scope.tracks[id].listed > 0
    {
        return uniform(state.random, range);
    }
    draw_with_bias(state, id, range)
}

/// The general case of `draw_freely`, which heeds hints and every kind of bias.
fn draw_with_bias(state: &mut State, id: FieldId, range: Interval) -> i128 {
    let range = pairs::narrowed(state, id, range);
    if let Some(value) = pairs::redraw(state, id, range) {
        return value;
    }
    let field = &state.plan.fields[id];
    let bias = state.scale.bias;
    let track = state.scope.tracks[id];
    if bias.list_order == ListOrder::Repeated
        && track.listed > 0
        && !state.work.is_retrying()
        && range.contains(track.latest)
    {
        return track.latest;
    }
    if let Some(hint) = hinted_number(state.random, field).filter(|&hint| range.contains(hint)) {
        return hint;
    }
    let distribution = if state.work.is_retrying() {
        Distribution::Uniform
    } else {
        state.lists[id].distribution()
    };
    match &field.kind {
        FieldKind::Char(alphabet) => distribution.letter(state.random, &alphabet.letters).into(),
        FieldKind::Choice(_) if distribution != Distribution::Least => uniform(state.random, range),
        FieldKind::Number(_)
        | FieldKind::BigInt
        | FieldKind::Choice(_)
        | FieldKind::Word(_)
        | FieldKind::Text(_) => {
            let scale = state.scale;
            if let Some(span) = bias.span
                && range.min > state.analysis.ranges.fields[id].min
            {
                let near = Interval::new(range.min, range.max.min(range.min + span));
                return uniform(state.random, near);
            }
            let range = bias.focus(field, range);
            let is_first = || state.scope.values.columns[id].ints.is_empty();
            if scale.aim == Aim::Limit
                && bias.distribution.is_none()
                && !state.work.is_retrying()
                && is_first()
            {
                return range.max;
            }
            let is_bound =
                state.strategy.traits[id].is_bound && state.strategy.overrides.values[id].is_none();
            if is_bound && scale.has_small_bounds {
                let near_zero = Interval::new(simplest(range), range.max);
                return size_within(state.random, near_zero, scale.reach);
            }
            if is_bound && scale.aim == Aim::UpperHalf {
                let middle = range.max - (range.max - range.min) / 2;
                return uniform(state.random, Interval::new(middle, range.max));
            }
            if is_bound && scale.aim == Aim::Limit && is_first() {
                return range.max;
            }
            let value = distribution.sample(state.random, range, state.recent);
            // Half the magnitudes round decimals to integers, since only those are often equal or zero.
            let round = value - value % 10_i128.pow(field.places());
            if bias.magnitude.is_some_and(|it| it % 2 == 1) && range.contains(round) {
                round
            } else {
                value
            }
        }
    }
}

fn chain_place(state: &State, id: FieldId, is_share: bool) -> ChainPlace {
    let track = &state.scope.tracks[id];
    let remaining = state.remaining_in_list(id) as i128;
    let distribution = state.lists[id].distribution();
    let spread = if state.effort.conservative || distribution == Distribution::Least {
        0
    } else if distribution == Distribution::Small {
        remaining + 2
    } else {
        state.scale.bias.magnitude.map_or(i128::MAX, |magnitude| magnitude + remaining)
    };
    let previous = (track.listed > 0).then_some(track.latest);
    ChainPlace { previous, remaining, spread, is_share }
}
