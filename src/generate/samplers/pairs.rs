//! Draws the fields of a record that must not clash with any earlier one, as discs must not overlap.
//!
//! Trying a value takes a pass over the earlier records, so no search is made for one that fits.
//! The record is drawn again instead, further afield and with smaller extents.

use rand::prelude::*;

use crate::analysis::{Interval, PairRole};
use crate::generate::distribution::uniform;
use crate::generate::state::State;
use crate::plan::{FieldId, RecordId};

/// How often the first record of a run is drawn again. Each later one has less room, and gets more.
const FIRST_REDRAWS: usize = 40;
const MORE_REDRAWS_A_RECORD: usize = 2;
/// Extents are narrowed with each failed attempt at the input, and are whole again after so many.
const NARROWINGS: usize = 8;
/// In a list no longer than this, a record that is drawn again stays near the one before, so that
/// small values stay small.
const SHORT_LIST: usize = 100;

/// How often the next record may be drawn again, if it has a pairwise rule.
pub fn redraws(state: &State, id: RecordId) -> Option<usize> {
    let listed = &state.plan.records[id].listed;
    let field = listed.iter().find(|&&field| state.strategy.traits[field].pair_role.is_some())?;
    // A rule that few values meet needs a search after all, so later attempts take turns at that.
    let failures = state.effort.failures;
    (failures < NARROWINGS || failures.is_multiple_of(2))
        .then(|| FIRST_REDRAWS + MORE_REDRAWS_A_RECORD * state.scope.tracks[*field].listed)
}

/// The lower part of an extent's range: each failed attempt halves the number of its digits, since
/// a few large discs can leave no room for the rest.
pub fn narrowed(state: &State, id: FieldId, range: Interval) -> Interval {
    let halvings = state.effort.failures % NARROWINGS;
    let is_extent = state.strategy.traits[id].pair_role == Some(PairRole::Extent);
    if !is_extent || halvings == 0 || state.work.redraws().is_none() {
        return range;
    }
    let bits = (range.max - range.min + 1).ilog2() >> halvings;
    Interval::new(range.min, range.min + (1 << bits) - 1)
}

/// A value for a record that is being drawn again. `None` if it is not, or the field has no role.
pub fn redraw(state: &mut State, id: FieldId, range: Interval) -> Option<i128> {
    let role = state.strategy.traits[id].pair_role.filter(|_| state.work.is_retrying())?;
    let redraws = state.work.redraws()?;
    let track = state.scope.tracks[id];
    let whole = range.max - range.min;
    let reach = if state.scale.is_large() || track.listed > SHORT_LIST {
        whole
    } else {
        let unit = 10_i128.pow(state.plan.fields[id].places());
        whole.min(unit.saturating_mul(4_i128.saturating_pow(redraws as u32)))
    };
    Some(match role {
        PairRole::Place => {
            let centre = track.latest.clamp(range.min, range.max);
            uniform(state.random, range.intersection(Interval::new(centre - reach, centre + reach)))
        }
        // Any number of digits is as likely as any other.
        PairRole::Extent => {
            let shift = state.random.random_range(0..=(reach + 1).ilog2());
            range.min + (uniform(state.random, Interval::new(0, reach)) >> shift)
        }
    })
}

/// A value near `start` that fits, and beside one that does not. It takes steps that double, to
/// both sides, and then bisects the last.
pub fn border(range: Interval, start: i128, fits: impl Fn(i128) -> bool) -> Option<i128> {
    let steps = (0..=(range.max - range.min + 1).ilog2() + 1).map(|bits| 1 << bits);
    let values = steps.flat_map(|step| [start - step, start + step]);
    let mut fitting = values.map(|it| it.clamp(range.min, range.max)).find(|&it| fits(it))?;
    let mut failing = start;
    while fitting.abs_diff(failing) > 1 {
        let middle = fitting.midpoint(failing);
        if fits(middle) {
            fitting = middle;
        } else {
            failing = middle;
        }
    }
    Some(fitting)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_border_is_found_on_either_side() {
        let range = Interval::new(1, 1_000_000_000);
        assert_eq!(border(range, 900_000_000, |value| value <= 777), Some(777));
        assert_eq!(border(range, 5, |value| value >= 999_999_999), Some(999_999_999));
        assert_eq!(border(range, 5, |_| false), None);
    }
}
