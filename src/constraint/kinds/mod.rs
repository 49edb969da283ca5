//! A file a kind of constraint, and the one match that picks among them.

mod big_within;
mod broken;
mod condition;
mod distinct;
mod distinct_by;
mod edges;
mod graph;
mod item_count;
mod limits;
mod permutation;
mod repeat;
mod sorted;
mod sum;
mod within;
mod words;

pub use distinct::duplicate;
pub use edges::{Edge, distances};
pub use limits::in_words as limits_in_words;

use crate::constraint::check::Check;
use crate::plan::ConstraintKind;

pub fn check_for(kind: &ConstraintKind) -> &dyn Check {
    match kind {
        ConstraintKind::Within(within) => within,
        ConstraintKind::BigWithin(within) => within,
        ConstraintKind::InAlphabet(alphabet) => alphabet,
        ConstraintKind::MatchesPattern(matches) => matches,
        ConstraintKind::Except(except) => except,
        ConstraintKind::DistinctChars(distinct) => distinct,
        ConstraintKind::Condition(condition) => condition,
        ConstraintKind::Sum(sum) => sum,
        ConstraintKind::ItemCount(count) => count,
        ConstraintKind::Distinct(distinct) => distinct,
        ConstraintKind::DistinctBy(distinct) => distinct,
        ConstraintKind::Permutation(permutation) => permutation,
        ConstraintKind::Sorted(sorted) => sorted,
        ConstraintKind::Graph(graph) => graph,
        ConstraintKind::Reaches(reaches) => reaches,
    }
}
