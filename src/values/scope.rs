//! What the names in a formula stand for, at one moment of reading or generating.

use std::cell::Cell;
use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::values::Values;
use crate::deadline::Deadline;
use crate::plan::{FieldId, Fold, Plan, RecordId};

/// How often the bodies of one constraint's folds may be worked out in one case.
pub const MAX_STEPS: u64 = 200_000_000;

pub struct Scope {
    pub values: Values,
    pub tracks: IndexVec<FieldId, Track>,
    /// For each repeated record, the number of the current one, from 1.
    pub ordinals: IndexVec<RecordId, usize>,
    /// Whether a value that formulas use could not be read, so that they cannot be trusted.
    pub has_stand_in: bool,
    /// Whether lists are still being made, so that a missing element is excused.
    pub(super) is_partial: bool,
    /// The counters of the folds under way, from the outside in.
    pub(super) counters: [Cell<i128>; Fold::MAX_DEPTH],
    pub steps_left: Cell<u64>,
    /// Past this, folds have no steps left.
    pub deadline: Deadline,
}

/// The recent past of one field, which outlives the values of a case.
#[derive(Clone, Copy, Default)]
pub struct Track {
    pub latest: i128,
    pub(super) before: i128,
    /// Where the latest value is in its column.
    pub at: usize,
    /// How many values its current list has so far.
    pub listed: usize,
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Undefined {
    /// It looks at a value that is not there to look at, such as the one before the first, and so
    /// asks nothing.
    Excused,
    /// It takes a keyword for a number. That asks nothing either, and a fold passes over it.
    Keyword,
    Arithmetic,
    Index,
    /// It takes the least or the greatest of nothing.
    Empty,
    /// Its folds take more than `MAX_STEPS`.
    TooLong,
}

impl Undefined {
    pub fn asks_nothing(self) -> bool {
        matches!(self, Self::Excused | Self::Keyword)
    }
}

impl Track {
    /// The position of the latest value in its list, from 0.
    pub fn index(&self) -> usize {
        self.listed.saturating_sub(1)
    }

    /// The value of the item before the current one, whose own value may not be read yet.
    pub(super) fn previous(&self, is_read: bool) -> Result<i128, Undefined> {
        if self.listed <= usize::from(is_read) {
            return Err(Undefined::Excused);
        }
        Ok(if is_read { self.before } else { self.latest })
    }
}

impl Scope {
    pub fn new(plan: &Plan) -> Self {
        Self {
            values: Values::new(plan),
            tracks: index_vec![Track::default(); plan.fields.len()],
            ordinals: index_vec![0; plan.records.len()],
            has_stand_in: false,
            is_partial: false,
            counters: Default::default(),
            steps_left: Cell::new(MAX_STEPS),
            deadline: Deadline::default(),
        }
    }

    /// A scope for making values rather than reading them.
    pub fn partial(plan: &Plan) -> Self {
        Self { is_partial: true, ..Self::new(plan) }
    }

    /// Makes `value`, which is at `at` in the field's column, the latest of its list.
    pub fn note(&mut self, field: FieldId, at: usize, value: i128) {
        let track = &mut self.tracks[field];
        *track = Track { latest: value, before: track.latest, at, listed: track.listed + 1 };
    }

    /// Makes the value at `at` in the field's column the latest of its list.
    pub fn note_at(&mut self, field: FieldId, at: usize) {
        self.note(field, at, self.values.columns[field].number(at));
    }

    /// As `note_at` for each of these values, of which only the last two can still be looked at.
    pub fn note_all(&mut self, field: FieldId, values: Range<usize>) {
        let skipped = values.len().saturating_sub(2);
        self.tracks[field].listed += skipped;
        for at in values.skip(skipped) {
            self.note_at(field, at);
        }
    }

    pub fn start_list(&mut self, field: FieldId) {
        self.tracks[field].listed = 0;
    }

    /// The indices of the field's current list in its column.
    #[inline(always)]
    pub fn list(&self, field: FieldId) -> Range<usize> {
        let column = &self.values.columns[field];
        if let Some(block) = column.blocks.last() {
            return block.range();
        }
        // The latest value need not be the last, since a finished list may be gone through again.
        let Track { at, listed, .. } = self.tracks[field];
        let start = if listed == 0 { column.len() } else { (at + 1).saturating_sub(listed) };
        start.min(column.len())..column.len()
    }

    /// Gives the counter of the fold at `depth` a value.
    pub fn bind(&self, depth: usize, value: i128) {
        self.counters[depth].set(value);
    }
}
