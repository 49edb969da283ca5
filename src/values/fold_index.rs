//! A hash index of a fold's items, which yields the counters at which its keys may match.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::scope::{Scope, Undefined};
use crate::plan::{FoldLookup, Term};

/// The value of an item or an argument.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum KeyValue {
    Number(i128),
    Text(Box<[u8]>),
    Missing(Undefined),
}

pub type KeyValues = SmallVec<[KeyValue; 4]>;

/// It holds each counter as its distance from the first.
#[derive(Default)]
pub struct FoldIndex {
    counters: Range<i128>,
    /// For each way, the counters by the hash of their keys. A collision only adds a candidate.
    buckets: Vec<FxHashMap<u64, SmallVec<[u32; 2]>>>,
    /// The counters at which an item has no value, so that only the body can tell what follows.
    irregular: Vec<u32>,
}

/// The counters that may matter, in ascending order and each once.
pub struct Candidates<'a> {
    first: i128,
    lists: SmallVec<[&'a [u32]; 4]>,
}

impl Scope {
    pub fn key_value(&self, term: &Term, is_text: bool, index: usize) -> KeyValue {
        let value = if is_text {
            self.string(term, index).map(|text| KeyValue::Text(text.into()))
        } else {
            self.evaluate(term, index).map(KeyValue::Number)
        };
        value.unwrap_or_else(KeyValue::Missing)
    }
}

impl KeyValue {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing(_))
    }
}

impl FoldIndex {
    /// The most counters that an index holds, which bounds its memory.
    const MAX_LENGTH: i128 = 10_000_000;

    /// How many counters must be added so that it has all these. `None` if it cannot have them.
    pub fn lacks(&mut self, counters: &RangeInclusive<i128>) -> Option<u64> {
        if self.counters.is_empty() {
            self.counters = *counters.start()..*counters.start();
        }
        let fits = counters.end().saturating_sub(self.counters.start) < Self::MAX_LENGTH;
        (fits && self.counters.start <= *counters.start())
            .then(|| (counters.end() + 1 - self.counters.end).max(0) as u64)
    }

    /// Adds so many counters. `items_at` puts the values of the items at a counter into a list.
    pub fn extend(
        &mut self,
        lookup: &FoldLookup,
        count: u64,
        mut items_at: impl FnMut(i128, &mut KeyValues),
    ) {
        self.buckets.resize_with(lookup.ways.len(), Default::default);
        let mut items = KeyValues::new();
        for _ in 0..count {
            let distance = (self.counters.end - self.counters.start) as u32;
            items.clear();
            items_at(self.counters.end, &mut items);
            self.counters.end += 1;
            if items.iter().any(KeyValue::is_missing) {
                self.irregular.push(distance);
                continue;
            }
            for (way, buckets) in lookup.ways.iter().zip(&mut self.buckets) {
                let hash = hash_of(way.iter().map(|key| &items[key.item]));
                buckets.entry(hash).or_default().push(distance);
            }
        }
    }

    /// Those of the `counters` that matter for these arguments. It must have all the counters.
    pub fn candidates(
        &self,
        lookup: &FoldLookup,
        arguments: &[KeyValue],
        counters: &RangeInclusive<i128>,
    ) -> Candidates<'_> {
        let matches = lookup.ways.iter().zip(&self.buckets).filter_map(|(way, buckets)| {
            buckets.get(&hash_of(way.iter().map(|key| &arguments[key.argument]))).map(|it| &it[..])
        });
        let first = self.counters.start;
        let lists = matches.chain([&self.irregular[..]]).collect();
        let mut candidates = Candidates { first, lists };
        for list in &mut candidates.lists {
            *list = &list[..list.partition_point(|&it| first + i128::from(it) <= *counters.end())];
        }
        candidates.starting_at(*counters.start())
    }
}

fn hash_of<'a>(values: impl Iterator<Item = &'a KeyValue>) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    values.for_each(|value| value.hash(&mut hasher));
    hasher.finish()
}

impl Candidates<'_> {
    pub fn at_most(&self) -> usize {
        self.lists.iter().map(|list| list.len()).sum()
    }

    pub fn starting_at(mut self, start: i128) -> Self {
        for list in &mut self.lists {
            *list = &list[list.partition_point(|&it| self.first + i128::from(it) < start)..];
        }
        self
    }
}

impl Iterator for Candidates<'_> {
    type Item = i128;

    fn next(&mut self) -> Option<i128> {
        let least = *self.lists.iter().filter_map(|list| list.first()).min()?;
        for list in &mut self.lists {
            *list = list.strip_prefix(&[least]).unwrap_or(list);
        }
        Some(self.first + i128::from(least))
    }
}
