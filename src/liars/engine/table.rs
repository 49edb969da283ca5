use std::array;

use fearless_simd::{Level, dispatch};

use super::{Engine, Timed};
use crate::liars::circuit::{Circuit, Lit};

/// A set of 256 assignments.
pub type Block = [u64; 4];

/// Within a word, the assignments under which each of the first six players is honest.
const HONEST_IN_WORD: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// The value of each output under all 2^P assignments, a bit each. Bit p of an assignment's number
/// tells whether player p is honest; with few players the assignments simply repeat.
pub struct Table {
    words: usize,
    /// For each wire that was kept, its row in `bits`.
    rows: Vec<u32>,
    bits: Vec<u64>,
}

impl Table {
    pub fn new(circuit: &Circuit, outputs: &[Lit]) -> Self {
        let kept: Vec<_> =
            (0..=circuit.players).chain(outputs.iter().map(|lit| lit.wire())).collect();
        let mut rows = vec![u32::MAX; circuit.wires()];
        for (row, &wire) in kept.iter().enumerate() {
            rows[wire] = row as u32;
        }
        let words = 1 << circuit.players.saturating_sub(6).max(2);
        let mut bits = vec![0; kept.len() * words];
        if words >= 8 {
            fill::<8>(circuit, &kept, &mut bits);
        } else {
            fill::<4>(circuit, &kept, &mut bits);
        }
        Self { words, rows, bits }
    }

    /// The table of a circuit to which that of `more` was appended.
    pub fn joined(mut self, more: Self, players: usize) -> Self {
        let shift = (self.bits.len() / self.words) as u32;
        self.rows.extend(more.rows[1 + players..].iter().map(|row| row.saturating_add(shift)));
        self.bits.extend(more.bits);
        self
    }

    fn set(&self, lit: Lit) -> impl Iterator<Item = u64> {
        let row = &self.bits[self.rows[lit.wire()] as usize * self.words..][..self.words];
        row.iter().map(move |word| word ^ mask(lit.is_negated()))
    }

    fn intersection(&self, all: &[Lit]) -> Vec<u64> {
        let mut fitting = vec![u64::MAX; self.words];
        for &lit in all {
            fitting.iter_mut().zip(self.set(lit)).for_each(|(fitting, word)| *fitting &= word);
        }
        fitting
    }

    pub fn value(&self, lit: Lit, assignment: usize) -> bool {
        self.set(lit).nth(assignment / 64).is_some_and(|word| word >> (assignment % 64) & 1 == 1)
    }
}

/// The assignments of up to eight players, with all other roles fixed, on a circuit that still grows.
pub struct Window(Vec<Block>);

impl Window {
    pub const PLAYERS: usize = 8;

    pub fn new(free: &[usize], honest: &[bool]) -> Self {
        let mut wires: Vec<_> =
            [&false].into_iter().chain(honest).map(|&honest| [mask(honest); 4]).collect();
        free.iter().enumerate().for_each(|(bit, &player)| wires[player + 1] = honest_in(bit, 0));
        Self(wires)
    }

    /// Where `lit` holds.
    pub fn set(&mut self, circuit: &Circuit, lit: Lit) -> Block {
        let known = self.0.len();
        self.0.resize(circuit.wires(), Block::default());
        evaluate(circuit, &mut self.0, known);
        self.0[lit.wire()].map(|word| word ^ mask(lit.is_negated()))
    }
}

/// Evaluates the circuit `WORDS` words at a time, which for a full-size game still fits the cache.
fn fill<const WORDS: usize>(circuit: &Circuit, kept: &[usize], bits: &mut [u64]) {
    let (words, mut wires) = (bits.len() / kept.len(), vec![[0; WORDS]; circuit.wires()]);
    for first in (0..words).step_by(WORDS) {
        for player in 0..circuit.players {
            wires[player + 1] = honest_in(player, first);
        }
        dispatch!(Level::new(), _ => evaluate(circuit, &mut wires, 1 + circuit.players));
        for (row, &wire) in bits.chunks_exact_mut(words).zip(kept) {
            row[first..first + WORDS].copy_from_slice(&wires[wire]);
        }
    }
}

/// Where `player` is honest, in the words from `first` on.
fn honest_in<const WORDS: usize>(player: usize, first: usize) -> [u64; WORDS] {
    array::from_fn(|word| match player.checked_sub(6) {
        None => HONEST_IN_WORD[player],
        Some(bit) => mask((first + word) >> bit & 1 == 1),
    })
}

fn mask(set: bool) -> u64 {
    u64::from(set).wrapping_neg()
}

#[inline(always)]
fn evaluate<const WORDS: usize>(circuit: &Circuit, wires: &mut [[u64; WORDS]], first: usize) {
    let masks = [[0; WORDS], [u64::MAX; WORDS]];
    for (wire, &[condition, then, otherwise]) in
        (first..).zip(&circuit.gates[first - 1 - circuit.players..])
    {
        let read = |lit: Lit| -> [u64; WORDS] {
            let (set, mask) = (&wires[lit.wire()], &masks[usize::from(lit.is_negated())]);
            array::from_fn(|word| set[word] ^ mask[word])
        };
        let (condition, then, otherwise) = (read(condition), read(then), read(otherwise));
        wires[wire] = array::from_fn(|word| {
            condition[word] & then[word] | !condition[word] & otherwise[word]
        });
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
        let forced = |&lit: &Lit| Some(can_be(lit)).filter(|&can_hold| can_hold != can_be(!lit));
        Ok(can_be(Lit::TRUE).then(|| about.iter().map(forced).collect()))
    }
}
