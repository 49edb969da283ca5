//! Paths through a town.

use num_bigint::BigInt;

use super::{Case, Holds, Need, Output, Problem};
use crate::diagnostic::Result;

pub const PROBLEM: Problem =
    Problem { name: "jack", needs: &[Need::grid("town", Holds::Char)], solver: || Box::new(solve) };

fn solve(case: &Case, out: &mut Output) -> Result<()> {
    let [town] = case.fields();
    let (cells, width) = town.grid_of(b".#")?;
    out.text("Existuje ");
    match count_saturating(cells, width) {
        paths @ ..SATURATED => out.int(paths as i64),
        _ => out.big(&count_exactly(cells, width)),
    }
    .text(" ruznych cest.");
    Ok(())
}

const SATURATED: u64 = i64::MAX as u64;

/// A count that saturates makes every count after it saturate. So if the last one does not, no
/// path to it led through such a cell, and it is exact.
fn count_saturating(cells: &[u8], width: usize) -> u64 {
    let mut paths = vec![0_u64; width];
    paths[0] = 1;
    for row in cells.chunks_exact(width) {
        let mut left = 0;
        for (paths, &cell) in paths.iter_mut().zip(row) {
            left = paths.saturating_add(left) & u64::from(cell == b'.').wrapping_neg();
            *paths = left;
        }
    }
    paths[width - 1]
}

fn count_exactly(cells: &[u8], width: usize) -> BigInt {
    let mut paths = vec![BigInt::ZERO; width];
    paths[0] = 1.into();
    for (at, &cell) in cells.iter().enumerate() {
        match paths[..=at % width].as_mut() {
            [.., here] if cell != b'.' => *here = BigInt::ZERO,
            [.., left, here] => *here += &*left,
            _ => {}
        }
    }
    paths.swap_remove(width - 1)
}
