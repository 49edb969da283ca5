//! A number for a puzzle that depends only on what its remarks mean, and on who makes them.
//!
//! Each cell gets a colour from the truth tables that it stands in, again and again. Different
//! puzzles may rarely share an id, but one puzzle in other names, words or order never has two.

use std::fmt::{self, Display};

use crate::analysis::width;
use crate::liars::engine::tabulate;
use crate::liars::game::{Game, Remark};

const ROUNDS: usize = 4;
/// Users store ids, so one that is worked out in another way must start with another mark.
const MARK: &str = "02";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleId(u64);

/// A remark without its words. A cell is known by its first variable.
struct RemarkMeaning {
    speaker: Option<usize>,
    /// The cells on which its truth depends.
    cells: Vec<usize>,
    /// The positions of their values, for each case in which it is true.
    cases: Vec<u8>,
}

impl PuzzleId {
    pub fn of(game: &Game) -> Self {
        let remarks: Vec<_> = game.remarks.iter().map(|it| RemarkMeaning::of(game, it)).collect();
        let mut colours: Vec<_> =
            (0..game.world.variables()).map(|it| game.world.layer_of(it) as u64).collect();
        for _ in 0..ROUNDS {
            let mut next: Vec<_> = colours.iter().map(|&colour| mix(colour, 0)).collect();
            remarks.iter().for_each(|remark| remark.tint(&colours, &mut next));
            colours = next;
        }
        Self(unordered(colours.into_iter().map(|colour| mix(colour, 0))))
    }

    /// `None` for any other text than `Display` gives.
    pub fn parse(text: &str) -> Option<Self> {
        let id = Self(u64::from_str_radix(text.strip_prefix(MARK)?, 16).ok()?);
        (id.to_string() == text).then_some(id)
    }
}

impl Display for PuzzleId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{MARK}{:016x}", self.0)
    }
}

impl RemarkMeaning {
    fn of(game: &Game, &Remark { speaker, truth, .. }: &Remark) -> Self {
        let Some(table) = tabulate(&game.circuit, &game.world, truth) else {
            // A remark with too many cases is known only by whom it speaks of.
            let cells = game.circuit.players_in(&[truth]);
            return Self { speaker, cases: vec![0; cells.len()], cells };
        };
        let mut columns = vec![];
        let mut stride = 1;
        for column in &table.columns {
            let cell = table.variables[column.mask.trailing_zeros() as usize];
            let size = width(game.world.unknowns[game.world.cell_of(cell).unknown].values) as usize;
            let differs =
                |block: &[(u64, bool)]| block.iter().zip(&block[stride..]).any(|(a, b)| a.1 != b.1);
            let matters = table.rows.chunks(stride * size).any(differs);
            columns.push((matters.then_some(cell), stride, size));
            stride *= size;
        }
        let mut cases = vec![];
        for row in (0..table.rows.len()).filter(|&row| table.rows[row].1) {
            let positions = columns.iter().map(|&(cell, stride, size)| (cell, row / stride % size));
            if positions.clone().all(|(cell, position)| cell.is_some() || position == 0) {
                cases.extend(
                    positions.filter_map(|(cell, position)| cell.and(Some(position as u8))),
                );
            }
        }
        let mut cells: Vec<_> = columns.into_iter().filter_map(|(cell, ..)| cell).collect();
        if cells.is_empty() {
            // What is always true has one case, and what is always false has none.
            cells.extend(speaker);
            cases.extend(speaker.filter(|_| table.rows[0].1).map(|_| u8::MAX));
        }
        Self { speaker, cells, cases }
    }

    /// Adds to the `next` colour of each cell in the remark what part it plays there.
    fn tint(&self, colours: &[u64], next: &mut [u64]) {
        let own = |&cell: &usize| mix(colours[cell], u64::from(Some(cell) == self.speaker));
        let own: Vec<_> = self.cells.iter().map(own).collect();
        let mut parts = vec![0_u64; own.len()];
        let mut whole = self.speaker.map_or(0, |speaker| colours[speaker]);
        for case in self.cases.chunks(own.len().max(1)) {
            let colour = unordered(own.iter().zip(case).map(|(&own, &at)| mix(own, at.into())));
            whole = whole.wrapping_add(mix(colour, 0));
            for (part, &position) in parts.iter_mut().zip(case) {
                *part = part.wrapping_add(mix(colour, position.into()));
            }
        }
        for (cell, part) in self.cells.iter().copied().zip(parts).chain(self.speaker.zip(Some(1))) {
            next[cell] = next[cell].wrapping_add(mix(whole, part));
        }
    }
}

fn unordered(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, u64::wrapping_add)
}

/// A hash of two numbers. Those of the standard library may change from one Rust to the next.
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x9E37_79B9_7F4A_7C15);
    (product >> 64) as u64 ^ product as u64
}
