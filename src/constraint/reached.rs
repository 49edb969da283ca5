//! Which minima and maxima the inputs have reached.

use std::fmt;

use index_vec::{IndexVec, index_vec};

use super::kinds::check_for;
use crate::plan::{Bounds, ConstraintId, Formula, Plan};

/// For each constraint, whether a strict reading met its minimum and its maximum.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Reached(pub IndexVec<ConstraintId, Bounds<bool>>);

/// A minimum or a maximum that a good set of tests would reach.
pub struct Bound<'a> {
    pub constraint: ConstraintId,
    /// What it measures, in words.
    pub subject: String,
    pub limit: &'a Formula,
    pub is_max: bool,
}

impl Reached {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn new(plan: &Plan) -> Self {
        Self(index_vec![Bounds::default(); plan.constraints.len()])
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.min |= other.min;
            own.max |= other.max;
        }
    }

    pub fn has(&self, bound: &Bound) -> bool {
        let reached = self.0[bound.constraint];
        if bound.is_max { reached.max } else { reached.min }
    }
}

impl<'a> Bound<'a> {
    pub fn all(plan: &'a Plan) -> Vec<Self> {
        let mut bounds = vec![];
        for (id, constraint) in plan.constraints.iter_enumerated() {
            let Some((subject, limits)) = check_for(&constraint.kind).limits(plan) else {
                continue;
            };
            for (limit, is_max) in [(&limits.min, false), (&limits.max, true)] {
                let subject = subject.clone();
                bounds.extend(limit.as_ref().map(|limit| Self {
                    constraint: id,
                    subject,
                    limit,
                    is_max,
                }));
            }
        }
        bounds
    }

    pub fn side(&self) -> &'static str {
        if self.is_max { "max" } else { "min" }
    }
}

/// "n = 1000 (max)".
impl fmt::Display for Bound<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {} ({})", self.subject, self.limit.text, self.side())
    }
}
