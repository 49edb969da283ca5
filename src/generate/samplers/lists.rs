//! Starts a field's list, and puts it in order once it is whole.

use rand::prelude::*;

use crate::analysis::varies;
use crate::generate::distribution::Distribution;
use crate::generate::request::{Aim, ListOrder, SHORT_ROW};
use crate::generate::state::State;
use crate::plan::{FieldId, FieldKind, Term, compare_big};

/// Starts a new list of `length` values for the field.
pub fn start(state: &mut State, id: FieldId, length: usize) {
    state.scope.start_list(id);
    let facts = &state.analysis.facts.fields[id];
    let distribution = distribution(state, id, length);
    let list = &mut state.lists[id];
    list.start(distribution);
    if facts.is_distinct && state.plan.fields[id].is_string() {
        list.expect_distinct(0, length);
    } else if facts.is_distinct || facts.distinct_with.is_some() {
        list.expect_distinct(length, 0);
    }
    if state.strategy.traits[id].has_folds {
        hoist_folds(state, id);
    }
}

fn hoist_folds(state: &mut State, id: FieldId) {
    let restriction = &state.analysis.restrictions[id];
    let changes = |part: &Term| {
        varies(state.plan, id, part)
            || matches!(part, Term::Position(_))
            || part.current_field().is_some_and(|other| restriction.arrays.contains(&other))
    };
    state.lists[id].restrict(restriction.hoisted(&state.scope, &changes));
}

fn distribution(state: &mut State, id: FieldId, length: usize) -> Distribution {
    if state.scale.bias.distribution == Some(Distribution::AnyScale) {
        // The values of a short row, and those of different cases, have little to do with each other.
        let field = &state.plan.fields[id];
        let is_unrelated =
            field.is_array() && length <= SHORT_ROW || field.listed_by == Some(state.plan.case);
        if !is_unrelated && state.random.random_ratio(3, 4) {
            return Distribution::pick_scale(state.random);
        }
    }
    if let Some(distribution) = state.scale.bias.distribution {
        return distribution;
    }
    let traits = state.strategy.traits[id];
    let is_string = state.plan.fields[id].is_string();
    match state.scale.aim {
        Aim::UpperHalf => Distribution::Uniform,
        Aim::Limit if is_string || !traits.is_free || !traits.is_steady => Distribution::Uniform,
        Aim::Limit => [Distribution::Mixed, Distribution::Uniform][state.random.random_range(0..2)],
        Aim::WithinReach if is_string || traits.is_free => Distribution::pick(state.random),
        Aim::WithinReach => Distribution::pick_varied(state.random),
    }
}

/// Gives the field's finished list its order: shuffled, sorted as the spec asks, or as the bias does.
pub fn put_in_order(state: &mut State, id: FieldId) {
    let order = state.analysis.facts.fields[id].order;
    if state.lists[id].steering().must_rise {
        let list = state.scope.list(id);
        state.scope.values.columns[id].ints[list].shuffle(state.random);
    } else if let Some(order) = order.filter(|_| state.plan.fields[id].is_string()) {
        sort_strings(state, id, order.is_rising());
    } else if !matches!(state.scale.bias.list_order, ListOrder::AsDrawn | ListOrder::Repeated) {
        arrange(state, id);
    }
}

/// Sorts a list of numbers, if nothing depends on its order.
fn arrange(state: &mut State, id: FieldId) {
    let field = &state.plan.fields[id];
    let analysis = state.analysis;
    let is_named_elsewhere = analysis.restrictions.iter_enumerated().any(|(other, restriction)| {
        other != id
            && restriction.all_clauses().any(|clause| clause.has(|part| part.field() == Some(id)))
    });
    let is_alone = analysis.facts.fields[id].distinct_with.is_none_or(|fields| fields.len() == 1);
    let is_edge = analysis.facts.graphs().any(|graph| graph.from == id || graph.to == id);
    let is_movable = state.strategy.traits[id].is_steady
        && analysis.restrictions[id].tests.is_empty()
        && !state.strategy.traits[id].is_indexed
        && !analysis.is_size(id);
    if !matches!(field.kind, FieldKind::Number(_))
        || !is_movable
        || is_named_elsewhere
        || !is_alone
        || is_edge
    {
        return;
    }
    let list = state.scope.list(id);
    let values = &mut state.scope.values.columns[id].ints[list];
    values.sort_unstable();
    let list_order = state.scale.bias.list_order;
    if list_order == ListOrder::Falling || list_order == ListOrder::Opposed && id.index() % 2 == 1 {
        values.reverse();
    }
}

fn sort_strings(state: &mut State, id: FieldId, is_rising: bool) {
    let list = state.scope.list(id);
    let column = &mut state.scope.values.columns[id];
    let mut strings: Vec<_> = list.clone().map(|at| column.string(at).to_vec()).collect();
    match state.plan.fields[id].kind {
        FieldKind::BigInt => strings.sort_unstable_by(|a, b| compare_big(a, b)),
        FieldKind::Number(_)
        | FieldKind::Char(_)
        | FieldKind::Word(_)
        | FieldKind::Choice(_)
        | FieldKind::Text(_) => strings.sort_unstable(),
    }
    if !is_rising {
        strings.reverse();
    }
    column.truncate_strings(list.start);
    for string in strings {
        column.push_string(&string);
    }
}
