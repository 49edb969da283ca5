//! The engine for small games: a truth table of the circuit.

use std::collections::BTreeSet;

use fearless_simd::{Level, dispatch};
use index_vec::{IndexVec, index_vec};

use super::bit_parallel::{PLAYERS_IN_WORD, evaluate, honest_in, mask};
use super::engine::Engine;
use crate::deadline::Timed;
use crate::liars::circuit::{Circuit, Lit, Wire, signed_value};

/// Up to here, trying all 2^P assignments is quicker than a SAT solver.
pub const TABLE_PLAYERS: usize = 14;

/// The value of each output under all 2^P assignments, a bit each. Bit p of an assignment's number
/// tells whether player p is honest; with few players the assignments simply repeat.
pub struct Table {
    /// The length of a row: at least four.
    words: usize,
    /// For each wire that was stored, its row in `bits`.
    rows: IndexVec<Wire, u32>,
    bits: Vec<u64>,
}

impl Table {
    pub fn new(circuit: &Circuit, outputs: &[Lit]) -> Self {
        let stored: Vec<_> = (0..=circuit.variables)
            .map(Wire::new)
            .chain(outputs.iter().map(|lit| lit.wire()))
            .collect();
        let mut rows = index_vec![u32::MAX; circuit.wires()];
        for (row, &wire) in stored.iter().enumerate() {
            rows[wire] = row as u32;
        }
        let words = 1 << circuit.variables.saturating_sub(PLAYERS_IN_WORD).max(2);
        let mut bits = vec![0; stored.len() * words];
        if words >= 8 {
            fill::<8>(circuit, &stored, &mut bits);
        } else {
            fill::<4>(circuit, &stored, &mut bits);
        }
        Self { words, rows, bits }
    }

    /// The table of a circuit to which that of `more` was appended.
    pub fn joined(mut self, more: Self, players: usize) -> Self {
        let shift = (self.bits.len() / self.words) as u32;
        let gate_rows = &more.rows.raw[1 + players..];
        self.rows.extend(gate_rows.iter().map(|row| row.saturating_add(shift)));
        self.bits.extend(more.bits);
        self
    }

    /// The values, ascending, that a number in two's complement has where `all` hold.
    pub fn values(&self, all: &[Lit], digits: &[Lit]) -> Vec<i128> {
        let fitting = self.intersection(all);
        let assignments = (0..64 * self.words).filter(|at| fitting[at / 64] >> (at % 64) & 1 == 1);
        let value =
            |assignment| signed_value(digits.iter().map(|&digit| self.value(digit, assignment)));
        assignments.filter_map(value).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn set(&self, lit: Lit) -> impl Iterator<Item = u64> {
        let start = self.rows[lit.wire()] as usize * self.words;
        let row = &self.bits[start..][..self.words];
        row.iter().map(move |word| word ^ mask(lit.is_negated()))
    }

    fn intersection(&self, all: &[Lit]) -> Vec<u64> {
        let mut fitting = vec![u64::MAX; self.words];
        for &lit in all {
            for (fitting, word) in fitting.iter_mut().zip(self.set(lit)) {
                *fitting &= word;
            }
        }
        fitting
    }

    fn value(&self, lit: Lit, assignment: usize) -> bool {
        let word = self.bits[self.rows[lit.wire()] as usize * self.words + assignment / 64];
        (word >> (assignment % 64) & 1 == 1) != lit.is_negated()
    }
}

/// Evaluates the circuit `WORDS` words at a time, which for a full-size game still fits the cache.
fn fill<const WORDS: usize>(circuit: &Circuit, stored: &[Wire], bits: &mut [u64]) {
    let words = bits.len() / stored.len();
    let mut wires = index_vec![[0; WORDS]; circuit.wires()];
    for first in (0..words).step_by(WORDS) {
        for player in 0..circuit.variables {
            wires[Wire::of_player(player)] = honest_in(player, first);
        }
        dispatch!(Level::new(), _ => evaluate(circuit, &mut wires, circuit.first_gate()));
        for (row, &wire) in bits.chunks_exact_mut(words).zip(stored) {
            row[first..first + WORDS].copy_from_slice(&wires[wire]);
        }
    }
}

impl Engine for &Table {
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        let mut words = self.intersection(all).into_iter().enumerate();
        let first = words
            .find(|&(_, word)| word != 0)
            .map(|(at, word)| 64 * at + word.trailing_zeros() as usize);
        Ok(first.map(|assignment| about.iter().map(|&lit| self.value(lit, assignment)).collect()))
    }

    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>> {
        let fitting = self.intersection(all);
        let can_be =
            |lit| fitting.iter().zip(self.set(lit)).any(|(fitting, word)| fitting & word != 0);
        let forced = |&lit: &Lit| {
            let can_hold = can_be(lit);
            let can_fail = can_be(!lit);
            (can_hold != can_fail).then_some(can_hold)
        };
        Ok(can_be(Lit::TRUE).then(|| about.iter().map(forced).collect()))
    }
}
