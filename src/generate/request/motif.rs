//! Relations among the values of an input, which values that are drawn one by one almost never have.

use rand::prelude::*;

use super::repetition::Repetition;
use crate::analysis::Analysis;
use crate::generate::trees::EdgeLayout;
use crate::plan::{FieldId, FieldKind, Plan, Shape, ids};
use crate::random::Random;

/// A row of at most this many values is likely to stand for separate quantities.
pub const SHORT_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motif {
    /// Each field has a magnitude of its own.
    OwnScales,
    Repeats(Repetition),
    /// Numbers are at or beside the sum, difference or product of earlier ones.
    Arithmetic,
    /// Points are just on, inside or outside a circle whose radius is another number of the input.
    Distances,
    /// Numbers only just meet the spec's conditions.
    Boundaries,
    Edges(EdgeLayout),
}

#[derive(Clone, Copy)]
pub enum MotifChoice {
    None,
    /// One of those that suit the spec, picked afresh for each attempt.
    Any,
    Just(Motif),
}

/// How often each motif is picked. Those with many ways to miss their aim come the most.
const WEIGHTS: [(Motif, u32); 17] = [
    (Motif::OwnScales, 12),
    (Motif::Arithmetic, 8),
    (Motif::Distances, 24),
    (Motif::Boundaries, 8),
    (Motif::Repeats(Repetition::Blocks(2)), 9),
    (Motif::Repeats(Repetition::Blocks(3)), 1),
    (Motif::Repeats(Repetition::Shuffled(2)), 4),
    (Motif::Repeats(Repetition::Shuffled(3)), 2),
    (Motif::Repeats(Repetition::Shuffled(4)), 1),
    (Motif::Repeats(Repetition::Runs(2)), 2),
    (Motif::Repeats(Repetition::Runs(3)), 1),
    (Motif::Repeats(Repetition::Period(2)), 1),
    (Motif::Repeats(Repetition::Period(3)), 1),
    (Motif::Repeats(Repetition::Mirror), 3),
    (Motif::Edges(EdgeLayout::Clusters(2)), 20),
    (Motif::Edges(EdgeLayout::Clusters(3)), 8),
    (Motif::Edges(EdgeLayout::FewNodes), 12),
];

impl MotifChoice {
    pub fn settle(self, random: &mut Random, plan: &Plan, analysis: &Analysis) -> Option<Motif> {
        match self {
            Self::None => None,
            Self::Just(motif) => Some(motif),
            Self::Any => {
                let suitable: Vec<_> =
                    WEIGHTS.iter().filter(|(motif, _)| motif.suits(plan, analysis)).collect();
                suitable.choose_weighted(random, |(_, weight)| *weight).ok().map(|it| it.0)
            }
        }
    }
}

impl Motif {
    /// Whether the spec has anything that the motif would change.
    pub fn suits(self, plan: &Plan, analysis: &Analysis) -> bool {
        let mut quantities = plan.fields.indices().filter(|&id| is_quantity(plan, analysis, id));
        let is_list = |id: FieldId| {
            let field = &plan.fields[id];
            field.is_array() || field.listed_by.is_some()
        };
        match self {
            Self::OwnScales => quantities.next().is_some(),
            Self::Repeats(_) => plan.fields.iter_enumerated().any(|(id, field)| {
                let may_repeat = !analysis.facts.fields[id].is_distinct && !is_end(analysis, id);
                field.is_string() || is_list(id) && may_repeat && !analysis.is_size(id)
            }),
            Self::Arithmetic => quantities.any(|id| id.index() > 0 || is_list(id)),
            Self::Distances => quantities.any(|id| coordinates_from(plan, analysis, id, 0) > 1),
            Self::Boundaries => {
                quantities.any(|id| analysis.restrictions[id].all_clauses().next().is_some())
            }
            Self::Edges(layout) => analysis.facts.graphs().any(|graph| layout.suits(graph)),
        }
    }
}

/// Whether the field is a number that is neither a size nor the end of an edge.
pub fn is_quantity(plan: &Plan, analysis: &Analysis, id: FieldId) -> bool {
    matches!(plan.fields[id].kind, FieldKind::Number(_))
        && !analysis.is_size(id)
        && !is_end(analysis, id)
}

/// Whether the field is an end of a graph's edges, which are drawn as a whole.
pub fn is_end(analysis: &Analysis, id: FieldId) -> bool {
    analysis.facts.graphs().any(|graph| graph.from == id || graph.to == id)
}

/// How many values in a row, from the one at `position` in the field's list, could be coordinates:
/// the rest of a short row, or the single values of a record that have the same range.
pub fn coordinates_from(plan: &Plan, analysis: &Analysis, id: FieldId, position: usize) -> usize {
    let field = &plan.fields[id];
    if let Shape::Row(count) = &field.shape {
        let width = count.formula().and_then(|it| usize::try_from(it.term.constant()?).ok());
        return width.filter(|&it| it <= SHORT_ROW).map_or(0, |it| it.saturating_sub(position));
    }
    let is_alike = |&other: &FieldId| {
        is_quantity(plan, analysis, other)
            && !plan.fields[other].is_array()
            && plan.fields[other].record == field.record
            && plan.fields[other].variant == field.variant
            && analysis.ranges.fields[other] == analysis.ranges.fields[id]
    };
    ids(&(id..plan.records[field.record].fields.end)).take_while(is_alike).count()
}
