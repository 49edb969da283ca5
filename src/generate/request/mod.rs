//! What kind of input is asked for: its size, its leanings, and what the user has fixed.

mod bias;
mod motif;
mod overrides;
mod repetition;
mod scale;

pub use bias::{Bias, ListOrder, OddSize};
pub use motif::{Motif, SHORT_ROW, coordinates_from, is_end, is_quantity};
pub use overrides::Overrides;
pub use repetition::Repetition;
pub use scale::{Aim, Scale};
