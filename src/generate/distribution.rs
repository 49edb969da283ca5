//! Random values that favour what breaks programs: bounds, equal values and near misses.

use rand::prelude::*;

use crate::analysis::{Interval, simplest, width};
use crate::random::Random;

/// How one list's values are drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Distribution {
    #[default]
    Mixed,
    Uniform,
    Small,
    Large,
    /// A tiny alphabet: the values at these places in the range, from 0 to `u16::MAX`.
    Few([u16; 3]),
    Least,
    /// At most 2 from zero, or from the bound nearest to it.
    Tiny,
    /// Up to a magnitude whose number of digits is this share, of `u8::MAX`, of the range's.
    Digits(u8),
    /// Each value is from a distribution that `pick_scale` gives.
    AnyScale,
}

impl Distribution {
    pub fn pick(random: &mut Random) -> Self {
        let [a, b, c] = random.random();
        match random.random_range(0..12) {
            0..5 => Self::Mixed,
            5..7 => Self::Uniform,
            7 => Self::Small,
            8 => Self::Large,
            9 => Self::Few([a; 3]),
            10 => Self::Few([0, 0, u16::MAX]),
            _ => Self::Few([a, b, c]),
        }
    }

    /// One that does not make a list constant.
    pub fn pick_varied(random: &mut Random) -> Self {
        [Self::Mixed, Self::Mixed, Self::Uniform, Self::Small][random.random_range(0..4)]
    }

    /// One whose values have about the same magnitude.
    pub fn pick_scale(random: &mut Random) -> Self {
        match random.random_range(0..12) {
            0..6 => Self::Tiny,
            6..10 => Self::Digits(random.random()),
            10 => Self::Uniform,
            _ => Self::Large,
        }
    }

    /// A value in `range`. `recent` is one that was chosen a moment ago.
    pub fn sample(self, random: &mut Random, range: Interval, recent: i128) -> i128 {
        let value = match self {
            Self::Least => range.min,
            Self::Few(places) => {
                let place = i128::from(places[random.random_range(0..3)]);
                range.min + (range.max - range.min) * place / i128::from(u16::MAX)
            }
            Self::Small => small(random, range),
            Self::Tiny => near_zero(random, range, 2),
            Self::Digits(share) => {
                let bits = width(range).ilog2() * u32::from(share) / u32::from(u8::MAX);
                near_zero(random, range, 4 << bits)
            }
            Self::AnyScale => Self::pick_scale(random).sample(random, range, recent),
            Self::Large => range.max - near_miss(random),
            Self::Uniform => uniform(random, range),
            Self::Mixed => match random.random_range(0..10) {
                0..2 => small(random, range),
                2 => range.max - near_miss(random),
                3 => range.min + near_miss(random),
                4 if range.contains(recent) => recent + off_by_one(random),
                // Any number of digits is as likely as any other.
                5..7 => uniform(random, range) >> random.random_range(0..=width(range).ilog2()),
                _ => uniform(random, range),
            },
        };
        value.clamp(range.min, range.max)
    }

    pub fn letter(self, random: &mut Random, letters: &[u8]) -> u8 {
        letters[self.sample(random, Interval::new(0, letters.len() as i128 - 1), -1) as usize]
    }
}

#[inline]
pub fn uniform(random: &mut Random, range: Interval) -> i128 {
    // Narrow numbers take fewer random bits and less arithmetic.
    if let Ok(span) = u64::try_from(range.max - range.min) {
        range.min + i128::from(random.random_range(0..=span))
    } else {
        random.random_range(range.min..=range.max)
    }
}

fn small(random: &mut Random, range: Interval) -> i128 {
    near_zero(random, range, 5)
}

/// A value at most `reach` from zero, or from the bound nearest to it.
fn near_zero(random: &mut Random, range: Interval, reach: i128) -> i128 {
    let origin = simplest(range);
    uniform(random, range.intersection(Interval::new(origin - reach, origin + reach)))
}

/// Mostly 0, and otherwise 1 or -1.
pub fn off_by_one(random: &mut Random) -> i128 {
    random.random_range(-3..=3) / 3
}

/// A distance from a bound: mostly none.
fn near_miss(random: &mut Random) -> i128 {
    random.random_range(-2..3_i128).max(0)
}

/// A size in `range`, at most `reach` above the least.
pub fn size_within(random: &mut Random, mut range: Interval, reach: i128) -> i128 {
    range.max = range.max.min(range.min + reach);
    // An empty list is worth trying, but not often.
    if range.min == 0 && random.random_ratio(15, 16) {
        range.min = range.max.min(1);
    }
    match random.random_range(0..8) {
        0 => range.min,
        1 => range.max,
        _ => uniform(random, range),
    }
}
