//! Rules on edge lists. Time and memory follow the number of edges, whatever the nodes' numbers.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Reader;
use crate::diagnostic::{Diagnostic, Result, join};
use crate::spec::Graph;

/// How many edges of a cycle an error lists.
const LISTED_EDGES: usize = 8;

type Edge = [usize; 2];

impl Reader<'_> {
    pub(super) fn graph_fault(&self, graph: &Graph) -> Result<Option<Diagnostic>> {
        let [first, last] =
            [self.evaluate(&graph.nodes[0], 0)?, self.evaluate(&graph.nodes[1], 0)?]
                .map(Option::unwrap_or_default);
        let lists = graph.ends.map(|id| self.scope.list(id));
        let ends = [0, 1]
            .map(|side| &self.scope.values.columns[graph.ends[side]].ints[lists[side].clone()]);
        let group = self.plan.repeats_round(graph.ends[0]).next().unwrap_or(0);
        let noun = &self.plan.groups[group].name;
        let site = |side: usize, edge: usize| self.site(graph.ends[side], lists[side].start + edge);
        let fault = |edge: usize, fault: String| {
            Diagnostic::input(format!("{noun} {} {fault}", edge + 1)).at(site(0, edge))
        };

        // Nodes are renumbered from 0 as they come, unless they are dense already.
        let is_dense = last.saturating_sub(first) <= 4 * ends[0].len() as i128;
        let mut numbers = FxHashMap::from_iter([(first, 0)]);
        let mut edges = vec![Edge::default(); ends[0].len()];
        for (edge, side) in (0..edges.len()).flat_map(|edge| [(edge, 0), (edge, 1)]) {
            let (node, next) = (i128::from(ends[side][edge]), numbers.len());
            if !(first..=last).contains(&node) {
                let message = format!(
                    "{noun} {} ends at {node}, but the nodes are {first} to {last}",
                    edge + 1
                );
                return Ok(Some(Diagnostic::input(message).at(site(side, edge))));
            }
            edges[edge][side] = if is_dense {
                (node - first) as usize
            } else {
                *numbers.entry(node).or_insert(next)
            };
        }
        let nodes = if is_dense { (last - first + 1).max(0) as usize } else { numbers.len() };

        if let Some(edge) =
            edges.iter().position(|[u, v]| u == v).filter(|_| graph.simple || graph.acyclic)
        {
            return Ok(Some(fault(edge, format!("is a loop at node {}", ends[0][edge]))));
        }
        if let Some([earlier, edge]) =
            graph.simple.then(|| repeated(&edges, graph.directed)).flatten()
        {
            let earlier_site = site(0, earlier).map(|site| site.labelled("first here"));
            return Ok(Some(
                fault(edge, format!("repeats {noun} {}", earlier + 1)).at(earlier_site),
            ));
        }
        let mut parts = Parts((0..nodes).collect());
        let redundant = (0..edges.len()).filter(|&edge| !parts.join(edges[edge])).min();
        let cycle = match (graph.acyclic, graph.directed) {
            (true, true) => directed_cycle(nodes, &edges),
            (true, false) => redundant
                .map(|edge| [path(nodes, &edges[..edge], edges[edge]), vec![edge]].concat()),
            (false, _) => None,
        };
        if let Some(mut cycle) = cycle {
            cycle.sort_unstable();
            let closing = cycle.pop().unwrap_or(0);
            let mut listed: Vec<_> =
                cycle.iter().take(LISTED_EDGES).map(|edge| (edge + 1).to_string()).collect();
            listed.extend(
                (cycle.len() > LISTED_EDGES)
                    .then(|| format!("{} more", cycle.len() - LISTED_EDGES)),
            );
            let plural = if cycle.len() == 1 { "" } else { "s" };
            return Ok(Some(fault(
                closing,
                format!("closes a cycle with {noun}{plural} {}", join(listed, "and")),
            )));
        }
        let number = |node: i128| {
            if is_dense { Some((node - first) as usize) } else { numbers.get(&node).copied() }
        };
        let mut is_apart =
            |&node: &i128| number(node).is_none_or(|node| parts.root(node) != parts.root(0));
        let apart = graph.connected.then(|| (first..=last).find(&mut is_apart)).flatten();
        Ok(apart.map(|node| {
            let message =
                format!("the graph is not connected: no path joins node {node} to node {first}");
            Diagnostic::input(message)
                .at(self.input.site_of_last().map(|site| site.labelled(self.context(group))))
        }))
    }
}

/// The connected parts of a graph, as a union–find forest.
struct Parts(Vec<usize>);

impl Parts {
    fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// Tells whether the ends were apart.
    fn join(&mut self, edge: Edge) -> bool {
        let [u, v] = edge.map(|node| self.root(node));
        self.0[u.max(v)] = u.min(v);
        u != v
    }
}

fn repeated(edges: &[Edge], directed: bool) -> Option<[usize; 2]> {
    let mut seen = FxHashMap::default();
    edges.iter().enumerate().find_map(|(edge, &[u, v])| {
        seen.insert(if directed || u < v { [u, v] } else { [v, u] }, edge)
            .map(|earlier| [earlier, edge])
    })
}

/// For each node, the edges that have it at one of the given `sides`.
fn incidence(nodes: usize, edges: &[Edge], sides: &[usize]) -> Vec<Vec<usize>> {
    let mut incident = vec![vec![]; nodes];
    for (edge, ends) in edges.iter().enumerate() {
        sides.iter().for_each(|&side| incident[ends[side]].push(edge));
    }
    incident
}

/// The edges of the path between two nodes of a forest.
fn path(nodes: usize, forest: &[Edge], [from, to]: Edge) -> Vec<usize> {
    let incident = incidence(nodes, forest, &[0, 1]);
    let across = |edge: usize, node: usize| forest[edge][0] ^ forest[edge][1] ^ node;
    let (mut came_by, mut queue) = (vec![None; nodes], VecDeque::from([from]));
    while let Some(node) = queue.pop_front() {
        let back = came_by[node];
        for &edge in incident[node].iter().filter(|&&edge| Some(edge) != back) {
            came_by[across(edge, node)] = Some(edge);
            queue.push_back(across(edge, node));
        }
    }
    let steps =
        std::iter::successors(Some(to), |&node| came_by[node].map(|edge| across(edge, node)));
    steps.filter_map(|node| came_by[node]).collect()
}

/// Peels off nodes that nothing leads to. Walking back among the rest must come round.
fn directed_cycle(nodes: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    let outgoing = incidence(nodes, edges, &[0]);
    let mut incoming = vec![0_usize; nodes];
    edges.iter().for_each(|&[_, to]| incoming[to] += 1);
    let mut free: Vec<_> = (0..nodes).filter(|&node| incoming[node] == 0).collect();
    while let Some(node) = free.pop() {
        for to in outgoing[node].iter().map(|&edge| edges[edge][1]) {
            incoming[to] -= 1;
            free.extend((incoming[to] == 0).then_some(to));
        }
    }
    let mut back = vec![0; nodes];
    (0..edges.len())
        .rev()
        .filter(|&edge| incoming[edges[edge][0]] > 0)
        .for_each(|edge| back[edges[edge][1]] = edge);
    let step = |node: usize| edges[back[node]][0];
    let on_cycle =
        (0..nodes).fold(incoming.iter().position(|&count| count > 0)?, |node, _| step(node));
    let round = std::iter::successors(Some(on_cycle), |&node| {
        Some(step(node)).filter(|&next| next != on_cycle)
    });
    Some(round.map(|node| back[node]).collect())
}
