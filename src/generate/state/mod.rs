//! An input in the making.

mod checkpoint;
mod figure;
mod open_lists;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod state;
mod totals;
mod work;

pub use checkpoint::Checkpoint;
pub use figure::PlacedPoint;
pub use open_lists::Steering;
pub use state::{Effort, State, out_of_time};
pub use totals::{MAX_VALUES, Totals, too_many_values};
