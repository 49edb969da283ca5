//! What a right output is, where a spec declares that.

use super::id::{FieldId, RecordId};
use super::plan::Plan;
use super::term::Formula;

pub struct AnswerPlan {
    /// The input's format with none of its constraints, and then the answer with all of its own.
    pub plan: Plan,
    /// The output for one case. Its parent is the case, so that it sees the input, but it is no
    /// step of any record.
    pub record: RecordId,
    /// What is printed instead where there is no solution.
    pub none: Option<String>,
    /// Those that must be the same come first.
    pub goals: Vec<Goal>,
}

/// A value of the answer that is held against the reference's.
pub struct Goal {
    pub aim: GoalAim,
    pub formula: Formula,
    pub kind: GoalKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GoalAim {
    Same,
    Minimize,
    Maximize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GoalKind {
    Number {
        places: u32,
    },
    Truth,
    /// A character or a choice of this field.
    Symbol(FieldId),
    String,
}

impl Goal {
    /// A tolerance applies only where there are some.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn places(&self) -> u32 {
        if let GoalKind::Number { places } = self.kind { places } else { 0 }
    }
}

impl AnswerPlan {
    /// Whether a field is printed, and not read from the input.
    pub fn has(&self, field: FieldId) -> bool {
        self.plan.records[self.record].fields.contains(&field)
    }

    /// Whether only the reference can tell that a valid output is right.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn needs_reference(&self) -> bool {
        self.none.is_some() || !self.goals.is_empty()
    }
}
