//! The sizes at which a motif shows: whole repetitions, and the nodes and edges of a crowded graph.

use crate::analysis::{Interval, SizeId};
use crate::generate::distribution::uniform;
use crate::generate::request::{Motif, Repetition};
use crate::generate::state::State;
use crate::generate::trees::EdgeLayout;
use crate::plan::constraint::Graph;
use crate::plan::{Formula, List};

/// Even the smallest inputs may have lists this long, since shorter ones show no repetition.
const REPEATED_LENGTH: i128 = 6;
/// The fewest nodes that a cluster should have.
const CLUSTER_NODES: i128 = 3;

/// A size in `range` that suits the motif, if that asks for any.
pub fn size(state: &mut State, id: SizeId, range: Interval) -> Option<i128> {
    match state.active_motif()? {
        Motif::Repeats(repetition) => repeated_length(state, id, repetition, range),
        Motif::Edges(layout) => {
            let mut graphs = state.analysis.facts.graphs().filter(|graph| layout.suits(graph));
            let wanted = graphs.find_map(|graph| graph_sizes(state, id, graph, layout))?;
            Some(uniform(state.random, wanted).clamp(range.min, range.max))
        }
        Motif::OwnScales | Motif::Arithmetic | Motif::Distances | Motif::Boundaries => None,
    }
}

fn repeated_length(
    state: &mut State,
    id: SizeId,
    repetition: Repetition,
    range: Interval,
) -> Option<i128> {
    if state.scale.is_large() || state.analysis.sizes.all[id].counts_cases {
        return None;
    }
    let unit = i128::from(repetition.unit());
    let most = state.scale.reach.max(REPEATED_LENGTH) / unit;
    let length = unit * uniform(state.random, Interval::new(2, most.max(2)));
    range.contains(length).then_some(length)
}

/// What the size should be, if it is the graph's number of nodes or of edges.
fn graph_sizes(state: &State, id: SizeId, graph: &Graph, layout: EdgeLayout) -> Option<Interval> {
    let sizes = &state.analysis.sizes;
    let size_in = |formula: &Formula| {
        formula.term.fields().into_iter().find_map(|field| sizes.of_field[field])
    };
    let edges = &state.plan.records[graph.edge];
    let edge_size = match edges.count_formula() {
        Some(count) => size_in(count),
        None => edges.end().map(|_| sizes.of_list(List::Run(graph.edge))),
    };
    let node_size = size_in(&graph.nodes.max);
    // Where one size gives both, the graph is as dense at any size.
    if node_size == edge_size {
        return None;
    }
    let EdgeLayout::Clusters(clusters) = layout else {
        return (node_size == Some(id)).then_some(Interval::new(2, EdgeLayout::FEW.into()));
    };
    let clusters = i128::from(clusters);
    // A cluster of n nodes has room for about n² / 2 edges, or half of that if it is bipartite.
    let sparseness = if graph.bipartite { 4 } else { 2 };
    if node_size == Some(id) {
        let least = CLUSTER_NODES * clusters;
        let most_edges = edge_size.and_then(|size| sizes.all[size].limit);
        let most_edges = most_edges.unwrap_or(state.scale.reach).max(0);
        let filled = (sparseness * clusters * most_edges).isqrt() + 2 * clusters;
        if state.scale.is_large() {
            return Some(Interval::exactly(filled));
        }
        // The edges, too, should stay near the reach.
        let reach = (sparseness * clusters * state.scale.reach).isqrt() + clusters;
        return Some(Interval::new(least, reach.min(filled).max(least + 2)));
    }
    if edge_size != Some(id) || state.totals.sizes()[node_size?].greatest.is_none() {
        return None;
    }
    let ends = graph.nodes.as_ref().map(|end| state.scope.evaluate(&end.term, 0).ok());
    let nodes = ends.max?.checked_sub(ends.min?)?.clamp(0, u32::MAX.into()) + 1;
    let room = |cluster| {
        let own = (nodes + cluster) / clusters;
        own * (own - 1) / sparseness
    };
    let full = (0..clusters).map(room).sum::<i128>() + clusters - 1;
    Some(Interval::new(full - full / 8, full))
}
