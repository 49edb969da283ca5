//! What a caller may ask of a generated input.

use crate::diagnostic::{Diagnostic, Result};
use crate::generate::{Scale, TreeShape};

/// A rule of the caller's own. It gives its complaint about an input, if it has one.
type ExtraRule<'a> = &'a (dyn Fn(&[u8]) -> Result<Option<Diagnostic>> + Sync);
/// Gives an input mended.
type Mending<'a> = &'a (dyn Fn(&[u8]) -> Result<Vec<u8>> + Sync);

/// The choices of [`Interpreter::generate`](super::Interpreter::generate).
#[derive(Clone)]
pub struct GenerateOptions<'a> {
    /// Within one release, a seed always gives the same input. The default is 1.
    pub seed: u64,
    /// How large the input is, within the spec's bounds.
    pub size: InputSize,
    /// Settings such as `n=5` or `n=5..9`, each of which fixes a field to a value or a range.
    pub set: Vec<String>,
    /// The shape of trees, graphs and arrays of parents. By default the seed picks one.
    pub shape: Option<TreeShape>,
    /// An extra validator. An input that it complains of is dropped, and another is tried.
    pub validator: Option<ExtraRule<'a>>,
    /// Mends each input, such as by filling in a derived field, before it is validated.
    pub completer: Option<Mending<'a>>,
}

impl Default for GenerateOptions<'_> {
    fn default() -> Self {
        Self {
            seed: 1,
            size: InputSize::Small,
            set: vec![],
            shape: None,
            validator: None,
            completer: None,
        }
    }
}

/// How large a generated input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum InputSize {
    /// Sizes within 5 of their minimum
    Small,
    /// Sizes within 100 of their minimum
    Medium,
    /// Sizes in the upper half of their range
    Large,
    /// Sizes at their limits
    Max,
}

impl InputSize {
    pub(crate) fn scale(self) -> Scale {
        match self {
            Self::Small => Scale::SMALL,
            Self::Medium => Scale::MEDIUM,
            Self::Large => Scale::LARGE,
            Self::Max => Scale::MAX,
        }
    }
}
