//! Leanings for a whole input. Bugs hide where all values are tiny, equal or extreme at once, which
//! values that are drawn one by one almost never are.

use rand::prelude::*;

use super::motif::{Motif, MotifChoice};
use crate::analysis::{Interval, SizeId, simplest};
use crate::generate::distribution::Distribution;
use crate::generate::trees::TreeShape;
use crate::plan::Field;
use crate::random::Random;

#[derive(Clone, Copy)]
pub struct Bias {
    /// How far from zero, or from the bound nearest to it, numbers go.
    pub magnitude: Option<i128>,
    /// For a number whose minimum is another field, as with the end of an interval: how far above
    /// that it goes.
    pub span: Option<i128>,
    /// The one distribution of all lists, where otherwise each picks its own.
    pub distribution: Option<Distribution>,
    pub list_order: ListOrder,
    pub shape: Option<TreeShape>,
    pub motif: MotifChoice,
    pub odd_size: Option<OddSize>,
    /// Whether a graph has only as many edges as a tree, and the rows within a list are very short,
    /// however large the other sizes are.
    pub is_sparse: bool,
    /// How much further than other sizes the length of a string may reach.
    pub extra_length: i128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListOrder {
    AsDrawn,
    /// Each item of a list is the one before again, where it can be.
    Repeated,
    Rising,
    Falling,
    /// The fields of a record rise and fall in turn.
    Opposed,
}

/// One size at the opposite end from the others.
#[derive(Clone, Copy)]
pub struct OddSize {
    pub size: SizeId,
    pub is_large: bool,
}

impl Bias {
    pub const NONE: Self = Self {
        magnitude: None,
        span: None,
        distribution: None,
        list_order: ListOrder::AsDrawn,
        shape: None,
        motif: MotifChoice::None,
        odd_size: None,
        is_sparse: false,
        extra_length: 0,
    };

    /// All lists come from one distribution.
    pub fn of(distribution: Distribution) -> Self {
        Self { distribution: Some(distribution), ..Self::NONE }
    }

    /// Further edges would hide the shape: a path with chords is no longer deep.
    pub fn shaped(shape: TreeShape) -> Self {
        Self { shape: Some(shape), is_sparse: true, ..Self::of(Distribution::Uniform) }
    }

    /// Values are uniform, but for what the motif asks.
    pub fn with_motif(motif: Motif) -> Self {
        Self { motif: MotifChoice::Just(motif), ..Self::of(Distribution::Uniform) }
    }

    pub fn pick(random: &mut Random) -> Self {
        if random.random_ratio(2, 3) {
            return Self::pick_leanings(random);
        }
        // A motif shows best among values that are large and would otherwise all differ.
        let distribution = random.random_ratio(3, 4).then_some(Distribution::Uniform);
        Self { motif: MotifChoice::Any, distribution, ..Self::NONE }
    }

    fn pick_leanings(random: &mut Random) -> Self {
        const MAGNITUDES: [i128; 12] = [1, 2, 3, 3, 5, 5, 10, 10, 30, 100, 1000, 100_000];
        let magnitude = MAGNITUDES[random.random_range(0..MAGNITUDES.len())];
        let distribution = match random.random_range(0..10) {
            0..3 => Some(Distribution::Uniform),
            3 => Some(Distribution::pick(random)),
            _ => None,
        };
        Self {
            magnitude: random.random_ratio(2, 3).then_some(magnitude),
            span: random.random_ratio(1, 3).then_some(magnitude.min(500) / 5),
            distribution,
            list_order: match random.random_range(0..20) {
                0 => ListOrder::Repeated,
                1 => ListOrder::Rising,
                2 => ListOrder::Falling,
                3 => ListOrder::Opposed,
                _ => ListOrder::AsDrawn,
            },
            is_sparse: random.random_ratio(1, 3),
            extra_length: [0, 0, 8, 25][random.random_range(0..4)],
            ..Self::NONE
        }
    }

    /// The part of a number's range that lies within the magnitude.
    pub fn focus(&self, field: &Field, range: Interval) -> Interval {
        let Some(magnitude) = self.magnitude.filter(|_| !range.is_empty()) else { return range };
        let reach = magnitude * 10_i128.pow(field.places());
        let origin = simplest(range);
        range.intersection(Interval::new(origin - reach, origin + reach))
    }
}
