//! The lists that are under way: what was settled when each began, and which items it has used.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use index_vec::{IndexVec, index_vec};
use rand::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::analysis::Restriction;
use crate::generate::distribution::Distribution;
use crate::generate::words::DistinctStrings;
use crate::plan::{FieldId, Plan, RecordId};
use crate::random::Random;

/// The current list of each field, and the current run of each repeated record.
pub struct OpenLists {
    fields: IndexVec<FieldId, OpenList>,
    remaining_records: IndexVec<RecordId, usize>,
}

#[derive(Default)]
pub struct OpenList {
    distribution: Distribution,
    steering: Steering,
    restriction: Option<Restriction>,
    /// Values that were drawn for the whole list at once, as distances from `origin`.
    planned: Vec<i64>,
    origin: i128,
    may_swap: bool,
    /// For each position, the first that should have the same value.
    originals: Option<Arc<[u32]>>,
    planned_words: Vec<String>,
    /// The hashes of the items so far, if they must be distinct.
    taken: FxHashSet<u64>,
    strings: DistinctStrings,
    remaining: usize,
}

/// What a list's values keep to beyond their constraints, so that later ones still have room.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    /// Each value takes only about its share of a sum.
    pub is_paced: bool,
    /// Each value is above the one before. The list is shuffled when it is whole.
    pub must_rise: bool,
    /// The order of the values keeps them distinct, so they need not be remembered.
    pub is_distinct_by_order: bool,
}

impl OpenLists {
    /// `distribution` serves the fields that are in no list.
    pub fn new(plan: &Plan, distribution: Distribution) -> Self {
        let list = |_| OpenList { distribution, ..OpenList::default() };
        Self {
            fields: plan.fields.iter().map(list).collect(),
            remaining_records: index_vec![0; plan.records.len()],
        }
    }

    /// How many records of the run are still to come after this one.
    pub fn remaining_records(&self, id: RecordId) -> usize {
        self.remaining_records[id]
    }

    pub fn set_remaining_records(&mut self, id: RecordId, count: usize) {
        self.remaining_records[id] = count;
    }
}

impl Index<FieldId> for OpenLists {
    type Output = OpenList;

    fn index(&self, id: FieldId) -> &OpenList {
        &self.fields[id]
    }
}

impl IndexMut<FieldId> for OpenLists {
    fn index_mut(&mut self, id: FieldId) -> &mut OpenList {
        &mut self.fields[id]
    }
}

impl OpenList {
    /// Begins the field's next list, with no steering and no planned values.
    pub fn start(&mut self, distribution: Distribution) {
        self.distribution = distribution;
        self.steering = Steering::default();
        self.planned.clear();
        self.originals = None;
        self.planned_words.clear();
        self.may_swap = false;
    }

    pub fn distribution(&self) -> Distribution {
        self.distribution
    }

    pub fn steering(&self) -> Steering {
        self.steering
    }

    pub fn steer(&mut self, steering: Steering) {
        self.steering = steering;
    }

    /// The field's restriction with its folds worked out for this list, if it has folds.
    pub fn restriction(&self) -> Option<&Restriction> {
        self.restriction.as_ref()
    }

    pub fn restrict(&mut self, restriction: Restriction) {
        self.restriction = Some(restriction);
    }

    /// Settles the values of the whole list, in order, as distances from `origin`.
    pub fn plan(&mut self, origin: i128, distances: Vec<i64>) {
        self.origin = origin;
        self.planned = distances;
        self.may_swap = false;
    }

    /// Settles the words of the whole list, in order.
    pub fn plan_words(&mut self, words: Vec<String>) {
        self.planned_words = words;
    }

    pub fn planned_word(&self, position: usize) -> Option<&str> {
        self.planned_words.get(position).map(String::as_str)
    }

    /// Lets the planned values come in any order.
    pub fn allow_swaps(&mut self) {
        self.may_swap = true;
    }

    pub fn may_swap(&self) -> bool {
        self.may_swap
    }

    pub fn planned(&self, position: usize) -> Option<i128> {
        Some(self.origin + i128::from(*self.planned.get(position)?))
    }

    /// Swaps the planned value at `position` with a random one of those not yet used.
    pub fn swap_planned(&mut self, position: usize, random: &mut Random) {
        let later = random.random_range(position..self.planned.len());
        self.planned.swap(position, later);
    }

    pub fn repeat(&mut self, originals: Arc<[u32]>) {
        self.originals = Some(originals);
    }

    /// The earlier position whose value should come again at this one.
    pub fn original(&self, position: usize) -> Option<usize> {
        let original = *self.originals.as_ref()?.get(position)? as usize;
        (original < position).then_some(original)
    }

    /// Forgets the items of the list before, and makes room for this many hashes and strings.
    pub fn expect_distinct(&mut self, hashes: usize, strings: usize) {
        self.taken = FxHashSet::with_capacity_and_hasher(hashes, FxBuildHasher);
        self.strings.start(strings);
    }

    /// Notes an item by its hash, and tells whether it is new.
    pub fn claim(&mut self, hash: u64) -> bool {
        self.taken.insert(hash)
    }

    pub fn strings(&self) -> &DistinctStrings {
        &self.strings
    }

    pub fn strings_mut(&mut self) -> &mut DistinctStrings {
        &mut self.strings
    }

    /// How many values of a row or grid are still to come after this one.
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn set_remaining(&mut self, count: usize) {
        self.remaining = count;
    }
}
