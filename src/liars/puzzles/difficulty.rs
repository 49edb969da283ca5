//! How hard a generated puzzle is.

use std::ops::RangeInclusive;

use crate::liars::language::{Meaning, Type};

/// A grade by the proof: how many remarks its hardest step needs, and how long it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Each step of the proof needs one remark, and only "and" and "or" join claims
    Easy,
    /// A step needs two remarks
    Medium,
    /// A step needs more remarks, and the proof is longer
    Hard,
}

impl Difficulty {
    pub(crate) fn of_step(remarks: usize) -> Self {
        match remarks {
            ..=1 => Self::Easy,
            2 => Self::Medium,
            _ => Self::Hard,
        }
    }

    /// How many lines a proof of this grade has, beyond one for each step.
    pub(crate) fn efforts(self) -> RangeInclusive<usize> {
        match self {
            Self::Easy => 0..=2,
            Self::Medium => 2..=4,
            Self::Hard => 5..=9,
        }
    }

    pub(crate) fn of_effort(effort: usize) -> Self {
        let mut grades = [Self::Easy, Self::Medium].into_iter();
        grades.find(|grade| grade.efforts().contains(&effort)).unwrap_or(Self::Hard)
    }

    /// Plain claims, and two joined by "and" or "or", are easy to read. Other joints are harder, and joints within joints hardest.
    pub(crate) fn of_reading(meaning: &Meaning, has_inner_joint: bool) -> Self {
        match meaning.name.as_str() {
            _ if has_inner_joint => Self::Hard,
            "and" | "or" => Self::Easy,
            _ if meaning.takes_any(Type::Statement) => Self::Medium,
            _ => Self::Easy,
        }
    }
}
