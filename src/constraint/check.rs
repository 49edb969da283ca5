//! The trait that each kind of constraint implements.

use std::ops::Range;

use super::view::View;
use crate::diagnostic::{Diagnostic, Result, Site};
use crate::plan::{Bounds, Limits, PatternCache, Plan, Term};

/// What is wrong, if anything. `Err` means that nothing after it can be checked either.
pub type Finding = Result<Option<Diagnostic>>;

/// What a kind of constraint must be able to do. Only the first two methods are needed.
pub trait Check {
    /// The constraint in words, as `show` lists it after its field or record.
    fn describe(&self, plan: &Plan) -> String;

    /// Checks it where it is due. If it is for each value of a field, that is the field's latest.
    fn check(&self, view: &View, memory: &mut Memory) -> Finding;

    /// Whether it can be seen at a glance to hold for each of these values of its field.
    /// If so, and only then, one that observes the field has taken them in.
    fn holds_for_all(&self, _view: &View, _memory: &mut Memory, _values: Range<usize>) -> bool {
        false
    }

    /// Takes in the latest value of a field that lists it among its observers.
    fn observe(&self, _view: &View, _memory: &mut Memory) -> Result<()> {
        Ok(())
    }

    /// What it measures, in words, and the limits that a good set of tests would reach.
    fn limits(&self, _plan: &Plan) -> Option<(String, &Limits)> {
        None
    }
}

/// What one constraint remembers while an input is read.
#[derive(Clone, Default)]
pub struct Memory {
    pub reached: Bounds<bool>,
    pub total: i128,
    /// Where `total` first went over its maximum.
    pub excess: Option<Site>,
    pub pattern_cache: PatternCache,
    /// A condition with its folds prepared for the current list.
    pub hoisted: Option<Term>,
    /// The same for a field's bounds.
    pub hoisted_limits: Option<Box<Limits>>,
    /// How many steps its folds have taken in this case.
    pub steps: u64,
}
