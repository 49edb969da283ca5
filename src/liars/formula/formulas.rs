//! The formula of each statement of a game.

use rustc_hash::FxHashMap;

use super::role_formula::RoleFormula;
use crate::liars::circuit::Lit;
use crate::liars::conduct::Conduct;

/// When a statement is true, and when it is false.
#[derive(Clone)]
pub struct TruthConditions {
    pub truth: RoleFormula,
    pub falsity: RoleFormula,
}

impl TruthConditions {
    /// The conditions of a statement that is false wherever it is not true.
    pub fn two_valued(truth: RoleFormula) -> Self {
        Self { falsity: truth.is(false), truth }
    }

    /// Whether it is false wherever it is not true.
    pub fn is_two_valued(&self) -> bool {
        self.falsity == self.truth.is(false)
    }
}

/// The formulas of a game. A statement that is too long to put into words has none.
#[derive(Default)]
pub struct Formulas {
    /// The conditions of each remark, by its index.
    pub remarks: FxHashMap<usize, TruthConditions>,
    /// The latest statement that is true at the first literal and false at the second.
    pub statements: FxHashMap<(Lit, Lit), TruthConditions>,
    /// What each role asks of a remark, by its index, where that can differ from remark to remark.
    pub conducts: FxHashMap<usize, Vec<Conduct>>,
    /// The condition of each role of a puzzle, as it was typed.
    pub role_conditions: Vec<String>,
}
