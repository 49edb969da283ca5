//! A naive model of a small game: the set of assignments under which each remark holds.

use std::array;
use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 16;

/// A set of assignments, a bit each. Where there are fewer than bits, they repeat.
#[derive(Clone, Copy, PartialEq)]
pub struct Worlds([u64; WORDS]);

impl Worlds {
    pub const ALL: Self = Self([u64::MAX; WORDS]);
    pub const NONE: Self = Self([0; WORDS]);

    pub fn implies(self, other: Self) -> bool {
        self & !other == Self::NONE
    }

    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    pub fn same(self, other: Self) -> Self {
        self & other | !self & !other
    }
}

impl BitAnd for Worlds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Worlds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Worlds {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

pub struct Said {
    pub speaker: Option<usize>,
    pub truth: Worlds,
    pub falsity: Worlds,
    pub allowed: Worlds,
}

pub struct Model {
    pub names: &'static [&'static str],
    /// The name of each person and then of each unknown, with the names of its values.
    pub cells: Vec<(String, Vec<String>)>,
    pub remarks: Vec<Said>,
    /// Where each condition holds that a proof may quote, in lower case.
    pub quotes: HashMap<String, Worlds>,
    /// Where the question has each of its answers.
    pub answers: Vec<(String, Worlds)>,
}

impl Model {
    pub fn new(names: &'static [&'static str], roles: &[&str]) -> Self {
        let roles = Vec::from_iter(roles.iter().map(|role| role.to_string()));
        let cells = names.iter().map(|name| (name.to_lowercase(), roles.clone())).collect();
        Self { names, cells, remarks: vec![], quotes: HashMap::new(), answers: vec![] }
    }

    /// Adds a remark that the first role makes only if it is true, and the second if it is false.
    pub fn add(&mut self, speaker: Option<usize>, truth: Worlds, falsity: Worlds) {
        let allowed = speaker.map_or(truth, |speaker| {
            (!self.has(speaker, 0) | truth) & (!self.has(speaker, 1) | falsity)
        });
        self.remarks.push(Said { speaker, truth, falsity, allowed });
    }

    /// Where something holds of the position of each cell's value.
    pub fn worlds(&self, holds: impl Fn(&[usize]) -> bool) -> Worlds {
        let count: usize = self.cells.iter().map(|(_, values)| values.len()).product();
        assert!(count <= 64 * WORDS);
        let mut set = Worlds::NONE;
        for number in 0..count {
            let mut rest = number;
            let digit = |(_, values): &(String, Vec<String>)| {
                let digit = rest % values.len();
                rest /= values.len();
                digit
            };
            if holds(&Vec::from_iter(self.cells.iter().map(digit))) {
                (number..64 * WORDS)
                    .step_by(count)
                    .for_each(|bit| set.0[bit / 64] |= 1 << (bit % 64));
            }
        }
        set
    }

    pub fn has(&self, cell: usize, value: usize) -> Worlds {
        self.worlds(|values| values[cell] == value)
    }

    pub fn speaker(&self, remark: usize) -> Option<&str> {
        self.remarks[remark].speaker.map(|speaker| self.names[speaker])
    }

    pub fn solutions(&self) -> Worlds {
        self.remarks.iter().fold(Worlds::ALL, |all, remark| all & remark.allowed)
    }

    /// The assignments with no value that all solutions lack. Of a number with more values than a
    /// proof lists, only the one that all solutions share counts.
    pub fn certain(&self) -> Worlds {
        let (mut certain, solutions) = (Worlds::ALL, self.solutions());
        for (cell, (_, values)) in self.cells.iter().enumerate() {
            for has in (0..values.len()).map(|value| self.has(cell, value)) {
                let claim = has.is(values.len() > 32);
                if solutions.implies(claim) {
                    certain = certain & claim;
                }
            }
        }
        certain
    }

    /// The answers that some solution gives.
    pub fn possible_answers(&self) -> Vec<Worlds> {
        let answers = self.answers.iter().map(|(_, worlds)| *worlds);
        answers.filter(|&it| it & self.solutions() != Worlds::NONE).collect()
    }
}
