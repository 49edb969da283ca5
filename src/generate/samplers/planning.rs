//! Draws the values of a whole list at once where a rule ties them together: permutations, distinct
//! items that nearly fill their space, parents in a tree, and edges.

use rand::prelude::*;

use super::nodes::{edges_on_any_nodes, name_ends};
use super::permutation::permutation;
use crate::analysis::{Allowed, ListFacts, ListRule, edges_rise};
use crate::diagnostic::{Diagnostic, Result};
use crate::generate::request::Motif;
use crate::generate::state::{State, Steering};
use crate::generate::trees::{EdgeRequest, TreeShape, edges, parents};
use crate::plan::constraint::{Graph, NodeNames};
use crate::plan::{FieldId, FieldKind};

/// In a longer list, one value that takes a whole sum would leave the others dull.
const SHORT_LIST: usize = 20;
/// Distinct items are drawn one by one unless they fill more than one in so many places.
const SPARSE: i128 = 4;

/// Steers one field's new list and, if it holds the parents in a tree, draws them.
pub fn plan_field(state: &mut State, id: FieldId, length: usize) {
    let facts = &state.analysis.facts.fields[id];
    let traits = &state.strategy.traits[id];
    let is_paced = !facts.sums.is_empty()
        && (length > SHORT_LIST || state.scale.is_large() || state.random.random());
    state.lists[id].steer(Steering {
        is_paced,
        must_rise: traits.is_shuffled,
        is_distinct_by_order: traits.chain.is_some() && facts.is_distinct,
    });
    if traits.is_parent {
        plan_parents(state, id, length);
    }
}

/// Draws what the rules on a new list of `length` items ask for.
pub fn plan_items(state: &mut State, list: &ListFacts, length: usize) -> Result<()> {
    if length == 0 {
        return Ok(());
    }
    for rule in &list.rules {
        match *rule {
            ListRule::Distinct(fields) => plan_distinct(state, fields, length),
            ListRule::Permutation(list) if state.strategy.traits[list.field].chain.is_none() => {
                let first = state.scope.evaluate(&list.from.term, 0).unwrap_or(0);
                let values = permutation(state.random, length, state.scale.is_large());
                state.lists[list.field].plan(first, values);
                state.lists[list.field].allow_swaps();
            }
            ListRule::Permutation(_) | ListRule::Sorted(_) => {}
        }
    }
    list.graph.as_ref().map_or(Ok(()), |graph| plan_graph(state, graph, length))
}

fn plan_parents(state: &mut State, id: FieldId, length: usize) {
    let shape = match state.tree_shape() {
        Some(shape) => shape,
        None if state.scale.is_large() || state.random.random() => TreeShape::pick(state.random),
        None => return,
    };
    // The first parent has no choice but the root, unless it is a mark for "none".
    let first = state.analysis.restrictions[id].allowed(state.moment(id)).range;
    let parents = parents(state.random, shape, length).into_iter().map(|node| node as i64);
    if first.max - first.min <= 1 {
        state.lists[id].plan(first.max, parents.collect());
    }
}

/// Where distinct items nearly fill their space, takes them from a shuffle of it.
fn plan_distinct(state: &mut State, fields: &[FieldId], length: usize) {
    let analysis = state.analysis;
    let is_plain = |&id: &FieldId| {
        let traits = state.strategy.traits[id];
        let is_number = matches!(state.plan.fields[id].kind, FieldKind::Number(_));
        is_number
            && state.plan.fields[id].keywords.is_empty()
            && traits.is_steady
            && traits.chain.is_none()
            && analysis.facts.fields[id].sums.is_empty()
    };
    if !fields.iter().all(is_plain) {
        return;
    }
    let spaces: Vec<Allowed> =
        fields.iter().map(|&id| analysis.restrictions[id].allowed(state.moment(id))).collect();
    let size = |space: &Allowed| if space.is_empty() { 0 } else { space.steps() + 1 };
    let choices = spaces.iter().map(size).fold(1, i128::saturating_mul);
    let fits_64_bits = spaces.iter().all(|space| space.range.max - space.range.min < 1 << 62);
    if choices == 0 || choices > SPARSE * length as i128 || !fits_64_bits {
        return;
    }
    let mut items = permutation(state.random, choices as usize, state.scale.is_large());
    for (&id, space) in fields.iter().zip(&spaces) {
        let radix = size(space) as i64;
        let digits = items.iter().map(|item| item % radix * space.step as i64).collect();
        state.lists[id].plan(space.range.min, digits);
        if fields.len() == 1 {
            state.lists[id].allow_swaps();
        }
        for item in &mut items {
            *item /= radix;
        }
    }
}

fn plan_graph(state: &mut State, graph: &Graph, length: usize) -> Result<()> {
    let nodes = graph.nodes.as_ref().map(|node| state.scope.evaluate(&node.term, 0).unwrap_or(0));
    let request = EdgeRequest {
        graph,
        nodes: nodes.max.saturating_sub(nodes.min).saturating_add(1).min(i64::MAX.into()),
        count: length,
        rising: edges_rise(graph, &state.analysis.restrictions).filter(|_| graph.names.is_none()),
        shape: state.tree_shape(),
        layout: if let Some(Motif::Edges(layout)) = state.active_motif() {
            Some(layout)
        } else {
            None
        },
        node_order: state.effort.tree.map(|tree| tree.node_order),
    };
    if let Some(names) = graph.names {
        let edges = match names {
            NodeNames::Occurring => edges_on_any_nodes(state, request),
            NodeNames::Listed(_) | NodeNames::Counted => edges(state.random, &request),
        };
        let edges =
            edges.ok_or_else(|| Diagnostic::input(format!("no such graph has {length} edges")))?;
        return name_ends(state, graph, &edges)
            .ok_or_else(|| Diagnostic::input("there are too few words to name the nodes"));
    }
    let Some(edges) = edges(state.random, &request) else {
        return Err(Diagnostic::input(format!(
            "no such graph has {length} edges on the nodes {} to {}",
            nodes.min, nodes.max
        )));
    };
    state.lists[graph.from].plan(nodes.min, edges.from);
    state.lists[graph.to].plan(nodes.min, edges.to);
    Ok(())
}
