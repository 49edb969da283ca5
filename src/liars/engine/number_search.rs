//! Finds the values that numbers can have, digit by digit, with one SAT solver for all of them.

use std::collections::BTreeSet;

use super::sat::{Cnf, Sat};
use crate::deadline::Timed;
use crate::liars::circuit::{Lit, signed_value};

pub struct NumberSearch<'a> {
    cnf: Cnf,
    /// Each in two's complement, from its lowest digit.
    numbers: &'a [&'a [Lit]],
    /// Every solution shows a value of each number, which spares asking for it later.
    seen: Vec<BTreeSet<i128>>,
}

impl<'a> NumberSearch<'a> {
    /// Only assignments count under which `all` hold.
    pub fn new(sat: &Sat, all: &[Lit], numbers: &'a [&'a [Lit]]) -> Self {
        Self { cnf: Cnf::new(sat, all), numbers, seen: vec![BTreeSet::new(); numbers.len()] }
    }

    /// The first `most` values of one number, from its least or from its greatest.
    pub fn values(&mut self, number: usize, is_descending: bool, most: usize) -> Timed<Vec<i128>> {
        let digits = self.numbers[number];
        let mut values = vec![];
        // Each is the least value that has some highest digits, and how many digits are still open.
        let sign = digits.len() - 1;
        let mut pending = vec![];
        let split = |pending: &mut Vec<_>, lower: i128, open: usize| {
            let halves = [(lower, open), (lower + (1 << open), open)];
            pending.extend(if is_descending { halves } else { [halves[1], halves[0]] });
        };
        split(&mut pending, -1 << sign, sign);
        while let Some((least, open)) = pending.pop().filter(|_| values.len() < most) {
            let is_seen = self.seen[number].range(least..least + (1 << open)).next().is_some();
            let settled =
                (open..=sign).rev().map(|place| digits[place].is((least >> place) & 1 == 1));
            if !is_seen && !self.fits(&settled.collect::<Vec<_>>())? {
                continue;
            }
            match open.checked_sub(1) {
                Some(open) => split(&mut pending, least, open),
                None => values.push(least),
            }
        }
        Ok(values)
    }

    fn fits(&mut self, assumptions: &[Lit]) -> Timed<bool> {
        if !self.cnf.fits(assumptions)? {
            return Ok(false);
        }
        for (digits, seen) in self.numbers.iter().zip(&mut self.seen) {
            seen.extend(signed_value(digits.iter().map(|&digit| self.cnf.value(digit))));
        }
        Ok(true)
    }
}
