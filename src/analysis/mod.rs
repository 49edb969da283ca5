//! What a plan implies: intervals, implied constraints and attainable bounds.

mod algebra;
mod allowed;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod analysis;
mod attainable;
mod big_bounds;
mod chain;
mod clause;
mod corollaries;
mod facts;
mod implied;
mod interval;
mod pairwise;
mod projection;
mod ranges;
mod restriction;
mod size;

pub use algebra::{Combination, conjuncts};
pub use allowed::{Allowed, divisors, quotient};
pub use analysis::{Analysis, varies};
pub use big_bounds::big_bounds;
pub use chain::OrderChain;
pub use clause::ClauseForm;
pub use facts::{Facts, FieldFacts, ListFacts, ListRule};
pub use implied::edges_rise;
pub use interval::{ANYTHING, Interval, apply, greatest_fitting, least_fitting, simplest, width};
pub use pairwise::PairRole;
pub use ranges::{MAX_COUNT, Moment, Ranges};
pub use restriction::{Restriction, Witness};
pub use size::{SizeFacts, SizeId, Sizes};
