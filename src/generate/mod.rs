//! Plan → valid inputs.
//!
//! The builder walks the plan, and asks a source for each length and value. The source draws them at
//! random, replays an edited input, or goes through all inputs in turn. The samplers fit what it
//! proposes to the restrictions that `analysis` has found.

mod builder;
mod distribution;
mod generator;
mod least_size;
mod read_back;
mod request;
mod samplers;
mod shortfall;
mod sources;
mod state;
mod strategy;
mod subject;
mod suite;
mod trees;
mod words;

pub use generator::Generator;
pub use request::{Overrides, Scale};
pub use subject::{ColumnStart, Subject};
pub use trees::TreeShape;

// For searching, shrinking and packing, which only the command line does.
#[cfg(feature = "cli")]
pub use self::{
    generator::{Completer, ExtraCheck, Generated},
    request::Bias,
    samplers::{hinted_number, hinted_string, near_miss},
    shortfall::Shortfall,
    sources::Script,
    suite::{any_large, extremes, missed_bounds, suite, towards_bounds},
};
