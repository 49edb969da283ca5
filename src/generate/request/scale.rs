//! How large an input should be, as `--size` asks.

use super::bias::Bias;

/// How large an input should be.
#[derive(Clone, Copy)]
pub struct Scale {
    pub aim: Aim,
    /// How far above its minimum a size may go, unless it aims at a limit.
    pub reach: i128,
    /// After this many values, the remaining sizes stay small.
    pub budget: usize,
    /// Whether a field that only bounds others counts as a size.
    pub has_small_bounds: bool,
    /// How many cases there are, if not just a few, as far as the spec allows.
    pub cases: Option<i128>,
    pub bias: Bias,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    WithinReach,
    UpperHalf,
    Limit,
}

impl Scale {
    pub const SMALL: Self = Self::reaching(5);
    pub const MEDIUM: Self = Self::reaching(100);
    pub const LARGE: Self = Self { aim: Aim::UpperHalf, ..Self::MAX };
    pub const MAX: Self = Self {
        aim: Aim::Limit,
        reach: 100_000,
        budget: 2_000_000,
        has_small_bounds: false,
        cases: None,
        bias: Bias::NONE,
    };

    pub const fn reaching(reach: i128) -> Self {
        Self {
            aim: Aim::WithinReach,
            reach,
            budget: 200 * reach as usize,
            has_small_bounds: true,
            cases: None,
            bias: Bias::NONE,
        }
    }

    pub fn is_large(self) -> bool {
        self.aim != Aim::WithinReach
    }

    /// A size for something whose cost doubles with each item, and whose limit is `most`.
    pub fn logarithmic(self, most: usize) -> usize {
        match self.aim {
            Aim::WithinReach => 2 + self.reach.ilog2() as usize,
            Aim::UpperHalf => most * 3 / 4,
            Aim::Limit => most,
        }
    }
}
