//! Numbers the nodes of a graph whose edges are pairs of words, so that it can be contracted.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The names that have come so far, numbered from 0.
#[derive(Default)]
pub struct NamedNodes<'a> {
    names: Vec<&'a [u8]>,
    numbers: FxHashMap<&'a [u8], usize>,
}

impl<'a> NamedNodes<'a> {
    pub fn number(&mut self, name: &'a [u8]) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The names by their numbers, once those in `cut` have gone and the later ones have moved up.
    pub fn without(self, cut: &Range<usize>) -> Vec<&'a [u8]> {
        let kept = self.names.into_iter().enumerate().filter(|(at, _)| !cut.contains(at));
        kept.map(|(_, name)| name).collect()
    }
}
