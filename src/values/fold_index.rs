//! A hash index of a fold's items, which yields the counters at which its keys may match.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::scope::{Scope, Undefined};
use crate::plan::{FoldLookup, LookupKey, Term};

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
    /// The counters by the hash of each way's items. A collision only adds a candidate.
    buckets: FxHashMap<u64, SmallVec<[u32; 2]>>,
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

    pub fn has(&self, counters: &RangeInclusive<i128>) -> bool {
        self.counters.contains(counters.start()) && self.counters.contains(counters.end())
    }

    /// Adds so many counters. `items_at` puts the values of the items at a counter into a list.
    pub fn extend(
        &mut self,
        lookup: &FoldLookup,
        count: u64,
        mut items_at: impl FnMut(i128, &mut KeyValues),
    ) {
        let mut items = KeyValues::new();
        let mut entries: Vec<(u64, u32)> = vec![];
        for _ in 0..count {
            let distance = (self.counters.end - self.counters.start) as u32;
            items.clear();
            items_at(self.counters.end, &mut items);
            self.counters.end += 1;
            if items.iter().any(KeyValue::is_missing) {
                self.irregular.push(distance);
                continue;
            }
            let earlier = entries.len();
            for way in &lookup.ways {
                let entry = (hash_of(way, |key| &items[key.item]), distance);
                if !entries[earlier..].contains(&entry) {
                    entries.push(entry);
                }
            }
        }
        // Insertions in a loop of their own do not wait for each other's cache misses.
        self.buckets.reserve(entries.len());
        for (hash, distance) in entries {
            self.buckets.entry(hash).or_default().push(distance);
        }
    }

    /// The least candidate of all its counters, for each of so many places. `argument` gives the
    /// value of an argument at a place.
    pub fn first_candidates(
        &self,
        lookup: &FoldLookup,
        places: usize,
        argument: impl Fn(usize, usize) -> KeyValue,
    ) -> Vec<Option<i128>> {
        let mut least = vec![self.irregular.first().copied().unwrap_or(u32::MAX); places];
        for way in &lookup.ways {
            let hash_at = |place| hash_of(way, |key| argument(key.argument, place));
            let hashes: Vec<_> = (0..places).map(hash_at).collect();
            for (least, hash) in least.iter_mut().zip(hashes) {
                *least = self.buckets.get(&hash).map_or(*least, |bucket| bucket[0].min(*least));
            }
        }
        let counter = |distance| self.counters.start + i128::from(distance);
        least.into_iter().map(|it| (it < u32::MAX).then(|| counter(it))).collect()
    }

    /// Those of the `counters` that matter for these arguments. It must have all the counters.
    pub fn candidates(
        &self,
        lookup: &FoldLookup,
        arguments: &[KeyValue],
        counters: &RangeInclusive<i128>,
    ) -> Candidates<'_> {
        let hashes = lookup.ways.iter().map(|way| hash_of(way, |key| &arguments[key.argument]));
        let matches = hashes.filter_map(|hash| self.buckets.get(&hash)).map(|it| &it[..]);
        let first = self.counters.start;
        let lists = matches.chain([&self.irregular[..]]).collect();
        let mut candidates = Candidates { first, lists };
        for list in &mut candidates.lists {
            *list = &list[..list.partition_point(|&it| first + i128::from(it) <= *counters.end())];
        }
        candidates.starting_at(*counters.start())
    }
}

fn hash_of<V: Hash>(way: &[LookupKey], value_of: impl Fn(&LookupKey) -> V) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    way.iter().for_each(|key| (key.item, value_of(key)).hash(&mut hasher));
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
