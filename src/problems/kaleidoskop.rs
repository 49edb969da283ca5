//! A chain of matrices, multiplied as they come.

use fearless_simd::{Level, dispatch};
use num_bigint::BigInt;
use rayon::prelude::*;

use super::exact::{Exact, refuse_if_huge};
use super::{Case, Holds, Need, Output, Problem, Solver};
use crate::diagnostic::{Diagnostic, Result};

pub const PROBLEM: Problem = Problem {
    name: "kaleidoskop",
    needs: &[Need::grids("a", Holds::Int).streamed()],
    solver: || Box::<Chain>::default(),
};

/// The most bits in all numbers of a product, and the most numbers.
const MAX_TOTAL_BITS: u64 = 1 << 23;
const MAX_CELLS: usize = 1 << 26;

#[derive(Default)]
struct Chain {
    /// The product so far, and the length of its rows.
    product: Option<(Cells, usize)>,
}

enum Cells {
    Small(Vec<i64>),
    Big(Vec<BigInt>),
}

impl Solver for Chain {
    fn solve(&mut self, case: &Case, out: &mut Output) -> Result<()> {
        let [matrices] = case.fields();
        if case.is_first_part {
            self.product = None;
        }
        for block in &matrices.blocks {
            let factor = &matrices.ints[block.range()];
            let at_factor = |error| matrices.place(block.start, error);
            let cells = match self.product.take() {
                _ if factor.is_empty() => {
                    return Err(case.at_end(Diagnostic::input("a matrix needs a row and a column")));
                }
                None => Cells::Small(factor.to_vec()),
                Some((cells, width)) if width == block.rows => {
                    cells.times(factor, block.width).map_err(at_factor)?
                }
                Some((_, width)) => {
                    return Err(at_factor(Diagnostic::input(format!(
                        "this matrix has {} rows, but the one before has {width} columns",
                        block.rows
                    ))));
                }
            };
            match &cells {
                Cells::Small(cells) if case.is_strict() => {
                    cells.iter().for_each(|&cell| out.promise(cell))
                }
                Cells::Small(_) => {}
                Cells::Big(cells) => cells.iter().for_each(|cell| out.promise_big(cell)),
            }
            self.product = Some((cells, block.width));
        }
        match &self.product {
            _ if !case.is_last_part() => {}
            Some((Cells::Small(cells), width)) => cells.chunks(*width).for_each(|row| out.row(row)),
            Some((Cells::Big(cells), width)) => {
                cells.chunks(*width).for_each(|row| out.big_row(row))
            }
            None => return Err(case.at_end(Diagnostic::input("a chain needs at least one matrix"))),
        }
        Ok(())
    }
}

impl Cells {
    fn times(self, factor: &[i64], width: usize) -> Result<Self> {
        let count = match &self {
            Self::Small(cells) => cells.len(),
            Self::Big(cells) => cells.len(),
        };
        if (count / (factor.len() / width)).saturating_mul(width) > MAX_CELLS {
            return Err(Diagnostic::limit(format!(
                "the product has more than the limit of {MAX_CELLS} numbers"
            )));
        }
        let left = match self {
            Self::Small(left) => {
                match dispatch!(Level::new(), _ => small_product(&left, factor, width)) {
                    Some(product) => return Ok(Self::Small(product)),
                    None => left.into_iter().map(BigInt::from).collect(),
                }
            }
            Self::Big(left) => left,
        };
        let product = big_product(&left, factor, width);
        if let Ok(small) = product.iter().map(i64::try_from).collect() {
            return Ok(Self::Small(small));
        }
        let bits = product.iter().map(BigInt::bits);
        refuse_if_huge(bits.clone().max().unwrap_or(0), bits.sum(), MAX_TOTAL_BITS)
            .map(|()| Self::Big(product))
    }
}

/// Multiplies in the quickest type that holds every partial sum exactly, if the result fits 64 bits.
#[inline(always)]
fn small_product(left: &[i64], right: &[i64], width: usize) -> Option<Vec<i64>> {
    let bound =
        ceiling(left).checked_mul(ceiling(right))?.checked_mul((right.len() / width) as u128)?;
    if bound <= 1 << f32::MANTISSA_DIGITS {
        // The sum is then in the low bits of the float, which is quicker than a checked cast.
        let whole =
            |sum: f32| (f64::from(sum) + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64;
        Some(product::<f32, 24, _>(left, right, width, whole))
    } else if bound <= 1 << f64::MANTISSA_DIGITS {
        Some(product::<f64, 12, _>(left, right, width, |sum| sum as i64))
    } else if bound <= i128::MAX as u128 {
        product::<i128, 1, _>(left, right, width, |sum| i64::try_from(sum).ok())
            .into_iter()
            .collect()
    } else {
        None
    }
}

/// Added to a small whole number, it leaves that number in the lowest bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// No less than any magnitude among `values`, and under twice the greatest.
#[inline(always)]
fn ceiling(values: &[i64]) -> u128 {
    values.iter().fold(1, |bits, value| bits | value.unsigned_abs()).into()
}

/// How many rows of the product are summed at once, `LANES` columns of each in registers.
const ROWS: usize = 4;

#[inline(always)]
fn product<T: Exact + Copy, const LANES: usize, R: Clone + Default>(
    left: &[i64],
    right: &[i64],
    width: usize,
    finish: impl Fn(T) -> R,
) -> Vec<R> {
    let inner = right.len() / width;
    let mut result = vec![R::default(); left.len() / inner * width];
    let mut factors = vec![T::zero(); left.len().next_multiple_of(ROWS * inner)];
    factors.iter_mut().zip(left).for_each(|(factor, &value)| *factor = T::of(value));
    let mut strip = vec![[T::zero(); LANES]; inner];
    for first in (0..width).step_by(LANES) {
        let columns = first..width.min(first + LANES);
        for (lanes, row) in strip.iter_mut().zip(right.chunks_exact(width)) {
            lanes
                .iter_mut()
                .zip(&row[columns.clone()])
                .for_each(|(lane, &value)| *lane = T::of(value));
        }
        for (factors, rows) in
            factors.chunks_exact(ROWS * inner).zip(result.chunks_mut(ROWS * width))
        {
            let factors: [&[T]; ROWS] = std::array::from_fn(|row| &factors[row * inner..][..inner]);
            let mut sums = [[T::zero(); LANES]; ROWS];
            for (k, lanes) in strip[..inner].iter().enumerate() {
                for (sums, factors) in sums.iter_mut().zip(factors) {
                    sums.iter_mut()
                        .zip(lanes)
                        .for_each(|(sum, lane)| sum.add_product(&factors[k], lane));
                }
            }
            for (row, sums) in rows.chunks_exact_mut(width).zip(sums) {
                row[columns.clone()]
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(cell, sum)| *cell = finish(sum));
            }
        }
    }
    result
}

fn big_product(left: &[BigInt], right: &[i64], width: usize) -> Vec<BigInt> {
    let row_of_product = |row: &[BigInt]| {
        let (mut sums, mut term) = (vec![BigInt::ZERO; width], BigInt::ZERO);
        for (a, right_row) in row.iter().zip(right.chunks(width)) {
            for (sum, &b) in sums.iter_mut().zip(right_row).filter(|(_, b)| **b != 0) {
                term.clone_from(a);
                term *= b;
                *sum += &term;
            }
        }
        sums
    };
    // Threads pay only for a good deal of work each.
    left.par_chunks(right.len() / width)
        .with_min_len(1 + 1000 / right.len())
        .flat_map_iter(row_of_product)
        .collect()
}
