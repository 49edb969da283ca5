//! Sets of inputs that together test a program well.

mod contest;
mod coverage;
mod extremes;
mod motifs;

#[cfg(feature = "cli")]
pub use self::{
    contest::{suite, towards_bounds},
    coverage::missed_bounds,
    extremes::{any_large, extremes},
};
