//! Gives names to the nodes of a graph whose edges are pairs of words.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::sizing::{self, SizeRoom};
use crate::analysis::Interval;
use crate::generate::distribution::uniform;
use crate::generate::state::State;
use crate::generate::trees::{EdgeColumns, EdgeRequest, edges};
use crate::generate::words::DistinctStrings;
use crate::plan::FieldId;
use crate::plan::constraint::{Graph, NodeNames};

/// Names may be this long even if the edges are so many that the input passes its budget.
const SHORT_NAME: i128 = 20;

/// Edges on any number of nodes that suits them.
pub fn edges_on_any_nodes(state: &mut State, request: EdgeRequest) -> Option<EdgeColumns> {
    let count = request.count as i128;
    let most = match request.graph {
        Graph { strongly_connected: true, .. } => count,
        Graph { connected: true, .. } => count + 1,
        _ => 2 * count,
    };
    let fewer = state.random.random_range(0..=most.ilog2() / 2);
    let mut nodes = uniform(state.random, Interval::new(1, most >> fewer));
    loop {
        let found = edges(state.random, &EdgeRequest { nodes, ..request });
        if found.is_some() || nodes == most {
            return found;
        }
        nodes = most.min(2 * nodes);
    }
}

/// Plans the words at both ends of each edge. `None` if there are too few words.
pub fn name_ends(state: &mut State, graph: &Graph, edges: &EdgeColumns) -> Option<()> {
    let mut names: FxHashMap<i64, String> = FxHashMap::default();
    let mut unused = DistinctStrings::default();
    let lengths = lengths(state, graph, edges.from.len());
    for (side, nodes) in [(graph.from, &edges.from), (graph.to, &edges.to)] {
        let mut words = Vec::with_capacity(nodes.len());
        for &node in nodes {
            if let Some(name) = names.get(&node) {
                words.push(name.clone());
                continue;
            }
            state.check_clock().ok()?;
            let name = match graph.listed_nodes() {
                Some(list) => listed(state, list, node as usize)?,
                None => invented(state, side, lengths, &mut unused)?,
            };
            words.push(name.clone());
            names.insert(node, name);
        }
        state.lists[side].plan_words(words);
    }
    Some(())
}

/// Any listed node, if the field is an end of edges between such.
pub fn any_listed(state: &mut State, id: FieldId) -> Option<String> {
    let record = state.plan.fields[id].listed_by?;
    let graph = state.analysis.facts.records[record].list.graph.as_ref()?;
    let Some(NodeNames::Listed(list)) = graph.names.filter(|_| graph.has_end(id)) else {
        return None;
    };
    let node = (0..state.scope.list(list).len()).choose(state.random)?;
    listed(state, list, node)
}

fn listed(state: &State, list: FieldId, node: usize) -> Option<String> {
    Some(state.scope.values.columns[list].text(state.scope.list(list).nth(node)?).into())
}

/// The lengths that both ends allow, as far as so many edges can afford them.
fn lengths(state: &State, graph: &Graph, edges: usize) -> Interval {
    let [from, to] = [graph.from, graph.to]
        .map(|side| state.restriction(side).allowed(state.moment(side)).range);
    let both = from.intersection(to);
    let affordable = SHORT_NAME.max((2 * state.scale.budget / edges) as i128);
    Interval::new(both.min, both.max.min(affordable.max(both.min)))
}

/// A word that no other node has. If those of the drawn length are used up, it has another.
fn invented(
    state: &mut State,
    side: FieldId,
    range: Interval,
    unused: &mut DistinctStrings,
) -> Option<String> {
    let sampler = state.strategy.strings[side].as_ref().filter(|_| !range.is_empty())?;
    let size = state.analysis.sizes.of_field[side]?;
    let drawn = sizing::draw(state, size, SizeRoom { field: Some(side), range, is_share: false });
    let letters = state.lists[side].distribution();
    let mut name = vec![];
    let mut lengths = (drawn..=range.max).chain((range.min..drawn).rev()).map(|it| it as usize);
    lengths.find(|&length| {
        sampler.has_length(length) && unused.draw(sampler, state.random, length, letters, &mut name)
    })?;
    String::from_utf8(name).ok()
}
