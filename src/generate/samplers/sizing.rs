//! Draws a size, as the scale asks.

use rand::prelude::*;

use super::hints::hinted_number;
use super::motifs;
use crate::analysis::{
    Interval, MAX_COUNT, Moment, SizeFacts, SizeId, greatest_fitting, least_fitting,
};
use crate::generate::distribution::{Distribution, size_within, uniform};
use crate::generate::request::Aim;
use crate::generate::state::State;
use crate::plan::constraint::Graph;
use crate::plan::{FieldId, FieldKind, Term};

/// A maximum above this many times our own limit is taken to mean "no limit".
const PRACTICAL_FACTOR: i128 = 10;
/// How many cases there are if nothing limits them.
const UNLIMITED_CASES: i128 = 10;
/// Strings no longer than this are not worth cutting short.
pub const SHORT_STRING: i128 = 100;

/// A small input takes no larger size from a hint.
const LARGEST_HINT: i128 = 200;

/// What a size may be.
pub struct SizeRoom {
    pub field: Option<FieldId>,
    pub range: Interval,
    /// Whether `range` is only this value's share of a sum.
    pub is_share: bool,
}

pub fn draw(state: &mut State, id: SizeId, room: SizeRoom) -> i128 {
    let size = &state.analysis.sizes.all[id];
    let mut range = room.range;
    // An input with no case tests little.
    range.min = range.min.max(size.counts_cases.into()).min(range.max);
    if let Some(cases) = state.scale.cases.filter(|_| size.counts_cases) {
        return cases.clamp(range.min, range.max);
    }
    let allowed_max = range.max;
    range.max = range.max.min(ceiling(state, size, range.min)).max(range.min);
    let is_cheap =
        size.is_summed && state.scale.is_large() || size.is_length && range.max <= SHORT_STRING;
    let progress = state.totals.sizes()[id];
    let is_first = progress.greatest.is_none();
    let has_room = is_cheap
        || state.totals.values() <= state.scale.budget
        || is_first && state.scale.is_large();
    let bias = state.scale.bias;
    if let Some(count) =
        room.field.filter(|_| bias.is_sparse).and_then(|it| sparse_count(state, it))
    {
        return count.clamp(range.min, range.max);
    }
    if let Some(odd) = bias.odd_size
        && (odd.size == id) != odd.is_large
    {
        return size_within(state.random, range, i128::from(odd.is_large));
    }
    if has_room
        && !size.is_set
        && let Some(suited) = motifs::sizes::size(state, id, range)
    {
        return suited;
    }
    if let Some(field) = room.field.filter(|_| !state.scale.is_large())
        && let Some(hint) = hinted_number(state.random, &state.plan.fields[field])
        && range.contains(hint)
        && hint <= range.min + LARGEST_HINT
    {
        return hint;
    }
    // The longest `bigint` is often just its limit, so a list of the longest would be constant.
    let is_number =
        room.field.is_some_and(|id| matches!(state.plan.fields[id].kind, FieldKind::BigInt));
    let value = match state.scale.aim {
        Aim::WithinReach if size.is_set => uniform(state.random, range),
        _ if !has_room && !size.is_set => {
            if range.max > range.min + 2 {
                state.totals.note_over_budget();
            }
            size_within(state.random, range, 2)
        }
        Aim::WithinReach => size_within(state.random, range, reach(state, size)),
        Aim::UpperHalf | Aim::Limit if room.is_share => uniform(state.random, range),
        Aim::UpperHalf if size.is_length && !is_first => uniform(state.random, range),
        Aim::UpperHalf => {
            uniform(state.random, Interval::new(range.max - (range.max - range.min) / 2, range.max))
        }
        Aim::Limit if is_first && bias.odd_size.is_some() => range.max,
        Aim::Limit if is_first => {
            let lower = give_way(state, size, room.field, range);
            state.totals.set_gave_way(id, lower.is_some());
            lower.unwrap_or(range.max)
        }
        Aim::Limit
            if size.competes && !is_number
                || bias.distribution.is_some_and(|it| it != Distribution::Uniform)
                || progress.greatest < Some(range.max) =>
        {
            range.max
        }
        Aim::Limit => uniform(state.random, range),
    };
    if value == allowed_max && !room.is_share {
        state.totals.note_at_limit(id);
    }
    value
}

/// The field's value in a sparse input, if it counts a graph's edges or a row within a list.
fn sparse_count(state: &mut State, id: FieldId) -> Option<i128> {
    let plan = state.plan;
    let counts_edges = |graph: &&Graph| {
        let count = plan.records[graph.edge].count_formula();
        let are_nodes_known = graph.nodes.max.term.fields().iter().all(|&field| field < id);
        count.is_some_and(|count| count.term == Term::Field(id)) && are_nodes_known
    };
    if let Some(graph) = state.analysis.facts.graphs().find(counts_edges) {
        let nodes = graph.nodes.as_ref().try_map(|end| state.scope.evaluate(&end.term, 0)).ok()?;
        return Some(nodes.max - nodes.min);
    }
    let is_inner = plan.fields[id].is_count && plan.repeats_within_case(id).next().is_some();
    is_inner.then(|| [1, 1, 1, 2, 2, 3][state.random.random_range(0..6)])
}

/// The most that is worth generating.
fn ceiling(state: &State, size: &SizeFacts, least: i128) -> i128 {
    let practical = match size.limit {
        Some(limit) if size.is_set => limit,
        Some(limit) if limit <= MAX_COUNT => limit,
        _ if size.counts_cases => least + UNLIMITED_CASES - 1,
        Some(limit) if limit <= PRACTICAL_FACTOR * MAX_COUNT => MAX_COUNT,
        _ => state.scale.reach.max(least + state.scale.reach - 1),
    };
    state.effort.cap.map_or(practical, |cap| cap.min(practical))
}

fn reach(state: &State, size: &SizeFacts) -> i128 {
    let reach = state.scale.reach + if size.is_length { state.scale.bias.extra_length } else { 0 };
    if size.counts_cases { reach.min(2 + i128::from(reach.max(1).ilog2()) / 2) } else { reach }
}

/// For some seeds, a value below the limit that lets another size reach its own.
fn give_way(
    state: &mut State,
    size: &SizeFacts,
    field: Option<FieldId>,
    range: Interval,
) -> Option<i128> {
    if size.splits_a_sum {
        let few = range.max.min(range.min + 3);
        return [Some(range.min), Some(few), None][state.random.random_range(0..3)];
    }
    let field = field?;
    let (rival, _) = size.rivals.choose(state.random)?;
    let mut ranges = state.analysis.ranges.clone();
    let goal = state.analysis.restrictions[*rival].range.max;
    ranges.fields[*rival] = Interval::exactly(goal);
    let moment = Moment { field, scope: &state.scope, ranges: &ranges };
    let links = size.rivals.iter().filter(|(other, _)| other == rival);
    let may_fit = |values| links.clone().all(|(_, condition)| moment.may_hold(condition, values));
    let least = least_fitting(range, may_fit).filter(|_| goal <= MAX_COUNT)?;
    let most = greatest_fitting(range, may_fit)?;
    let roll = state.random.random_range(0..4);
    if most < range.max {
        // As in `n * m <= 1000`: the other at its limit, or the two alike.
        return [Some(most), Some((most.max(1) * range.max).isqrt()), None, None][roll];
    }
    // As with the nodes of a graph: the fewest that have room for all the edges.
    let is_dense = least < range.max / 2 && least > range.min;
    (is_dense && roll == 0).then_some(least)
}
