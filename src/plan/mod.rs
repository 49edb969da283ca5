//! The checked description of an input: records, fields, terms and constraints.

mod alphabet;
mod answer;
mod big;
mod bounds;
pub mod constraint;
mod decimal;
mod distinct_by;
mod domain;
mod field;
mod fold_lookup;
mod fold_loop;
mod format;
mod id;
mod numeric;
mod pattern;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod plan;
mod term;

pub use alphabet::Alphabet;
pub use answer::{AnswerPlan, Goal, GoalAim, GoalKind};
pub use big::{big_constant, canonical_big, compare_big};
pub use bounds::Bounds;
pub use constraint::{Constraint, ConstraintKind, Due, Limits, List, Severity};
pub use decimal::{parse_decimal, round_decimal, spell_decimal};
pub use distinct_by::{DistinctBy, DistinctKey, KeyKind};
pub use domain::{Assuming, Domain, Reference};
pub use field::{Field, FieldKind};
pub use fold_lookup::{Changes, FoldLookup, LookupKey};
pub use fold_loop::FoldLoop;
pub use format::{Content, Count, End, Part, Record, Shape, Step, Variant};
pub use id::{ConstraintId, FieldId, INPUT, RecordId, ids};
pub use numeric::Numeric;
pub use pattern::{Pattern, PatternCache};
pub use plan::{Plan, Subtask};
pub use term::{Fold, FoldBody, FoldKind, FoldState, Formula, Function, Term};
