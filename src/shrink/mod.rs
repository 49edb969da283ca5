//! Smaller inputs from larger ones: a total order on inputs, and passes that edit their values.

mod contraction;
mod cuts;
mod descent;
mod edit;
mod editor;
mod field_value;
mod groups;
mod named_nodes;
mod numbers;
mod order;
mod schedule;
mod shrinker;
mod strings;
mod symbols;
mod timer;
mod words;

pub use edit::{CutAxis, Edit};
pub use editor::edited;
pub use field_value::FieldValue;
pub use schedule::shrink;
pub use timer::{Timeout, Timer};
