//! What statements mean, as trees about particular players. Only explanations need them.

mod case_table;
mod formulas;
mod player_role;
mod role_count;
mod role_formula;

pub use case_table::{CaseTable, CellColumn};
pub use formulas::{Formulas, TruthConditions};
pub use player_role::{KnownRoles, PlayerRole};
pub use role_count::RoleCount;
pub use role_formula::{Compound, Connective, QuotedClaim, RoleFormula};
