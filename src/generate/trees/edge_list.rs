//! Random graphs of the kind that a spec asks for, as lists of edges.

use std::collections::BTreeSet;

use rand::prelude::*;
use rustc_hash::FxHashSet;

use super::edge_layout::EdgeLayout;
use super::regular_tree::NodeOrder;
use super::tree_shape::{TreeShape, parents};
use crate::plan::constraint::Graph;
use crate::random::Random;

/// A graph with more than one in this many of all pairs is made by listing them.
const DENSE_RATIO: u64 = 4;

#[derive(Clone, Copy)]
pub struct EdgeRequest<'a> {
    pub graph: &'a Graph,
    pub nodes: i128,
    pub count: usize,
    /// Whether each edge must go up, or each down.
    pub rising: Option<bool>,
    /// Of the tree, or of a spanning tree. `None` leaves it to the seed.
    pub shape: Option<TreeShape>,
    /// It is heeded where the graph allows it, and no shape is asked for.
    pub layout: Option<EdgeLayout>,
    /// `None` leaves the labels, the order of the edges and their directions to the seed.
    pub node_order: Option<NodeOrder>,
}

/// The ends of each edge, numbered from 0.
#[derive(Default)]
pub struct EdgeColumns {
    pub from: Vec<i64>,
    pub to: Vec<i64>,
}

/// An edge before its nodes get their labels.
#[derive(Clone, Copy)]
struct Pair {
    from: u32,
    to: u32,
}

impl EdgeRequest<'_> {
    fn allows_loops(&self) -> bool {
        !self.graph.simple && !self.graph.acyclic && !self.graph.bipartite && self.rising.is_none()
    }

    /// Whether every edge can be made to go up.
    fn is_one_way(&self) -> bool {
        self.graph.acyclic || !self.graph.directed || self.rising.is_some()
    }

    /// How many edges fit on this many nodes.
    fn room(&self, nodes: u32) -> u64 {
        let nodes = u64::from(nodes);
        if nodes == 0 || (nodes == 1 && !self.allows_loops()) {
            0
        } else if self.graph.acyclic && !self.graph.directed {
            nodes - 1
        } else if !self.graph.simple {
            u64::MAX
        } else if self.graph.bipartite {
            self.ways() * (nodes * nodes / 4)
        } else {
            self.ways() * (nodes * (nodes - 1) / 2)
        }
    }

    /// How many edges of a simple graph two nodes can have between them.
    fn ways(&self) -> u64 {
        if self.is_one_way() { 1 } else { 2 }
    }

    /// Whether a graph that is built on this tree can have just the edges that are asked for.
    fn suits(&self, tree: &[usize], nodes: usize) -> bool {
        let [left, right] = sides(tree, nodes).map(|side| side.len() as u64);
        let is_crowded = self.graph.bipartite
            && self.graph.simple
            && self.ways() * left * right < self.count as u64;
        let lacks_ways_back =
            self.graph.strongly_connected && tree.len() + ways_back(self, tree).len() > self.count;
        !is_crowded && !lacks_ways_back
    }
}

/// `None` if there is no such graph.
pub fn edges(random: &mut Random, request: &EdgeRequest) -> Option<EdgeColumns> {
    let clustered = match request.layout.filter(|_| request.shape.is_none()) {
        Some(EdgeLayout::Clusters(clusters)) => clustered(random, request, clusters),
        Some(EdgeLayout::FewNodes) | None => None,
    };
    let (used, pairs) = clustered.or_else(|| unlabelled(random, request))?;
    if pairs.is_empty() {
        return Some(EdgeColumns::default());
    }
    Some(labelled(random, request, used, &pairs))
}

/// Like `unlabelled`, with the nodes in parts that are as dense as may be, and at most a bridge
/// from each to the next. `None` if the edges are too few or too many for that.
fn clustered(
    random: &mut Random,
    request: &EdgeRequest,
    clusters: u32,
) -> Option<(u32, Vec<Pair>)> {
    let graph = request.graph;
    let mut used = u32::try_from(request.nodes.min(2 * request.count as i128)).ok()?;
    if !graph.connected {
        // Nodes may be left out, so a cluster takes only as many as its edges need.
        let sparseness = if graph.bipartite { 4 } else { 2 };
        let each = (sparseness * request.count / clusters as usize).isqrt() as u32 + 2;
        used = used.min(clusters * each);
    } else if i128::from(used) < request.nodes {
        return None;
    }
    if used < 2 * clusters {
        return None;
    }
    // The smaller come first, so that the larger can take the edges that are left.
    let sizes: Vec<_> = (0..clusters).map(|cluster| (used + cluster) / clusters).collect();
    let room = sizes.iter().map(|&size| request.room(size)).fold(0, u64::saturating_add);
    let mut pairs = vec![];
    if graph.connected || room < request.count as u64 || random.random() {
        let mut start = 0;
        for pair in sizes.windows(2) {
            let from = start + random.random_range(0..pair[0]);
            start += pair[0];
            let to = start + random.random_range(0..pair[1]);
            pairs.push(Pair { from, to });
            if graph.strongly_connected {
                pairs.push(Pair { from: to, to: from });
            }
        }
    }
    let mut start = 0;
    for (done, &size) in sizes.iter().enumerate() {
        let share = request.count.checked_sub(pairs.len())? / (sizes.len() - done);
        let count = request.room(size).min(share as u64) as usize;
        let part = EdgeRequest { nodes: size.into(), count, ..*request };
        let (_, inner) = unlabelled(random, &part)?;
        pairs.extend(inner.iter().map(|it| Pair { from: start + it.from, to: start + it.to }));
        start += size;
    }
    pairs.shuffle(random);
    (pairs.len() == request.count).then_some((used, pairs))
}

/// How many nodes are used, and the edges among them. `None` if there is no such graph.
fn unlabelled(random: &mut Random, request: &EdgeRequest) -> Option<(u32, Vec<Pair>)> {
    let count = request.count;
    if request.graph.connected && request.nodes > count as i128 + 1 {
        return None;
    }
    if count == 0 {
        return Some((0, vec![]));
    }
    // Further nodes would have no edge.
    let used = u32::try_from(request.nodes.min(2 * count as i128)).ok()?;
    if count as u64 > request.room(used) {
        return None;
    }
    let mut tree = backbone(random, request, used as usize);
    if request.graph.bipartite || request.graph.strongly_connected {
        if !request.suits(&tree, used as usize) {
            // A path has the evenest sides, and needs the fewest edges to lead back.
            tree = parents(random, TreeShape::Path, used as usize - 1);
        }
        if !request.suits(&tree, used as usize) {
            return None;
        }
    }
    let mut pairs = Vec::with_capacity(count.max(tree.len()));
    pairs.extend(tree.iter().zip(1..).map(|(&parent, to)| Pair { from: parent as u32, to }));
    if request.graph.strongly_connected {
        pairs.extend(ways_back(request, &tree));
    }
    if pairs.len() < count {
        add_pairs(random, request, used, &tree, &mut pairs);
    }
    drop(tree);
    if pairs.len() > count || request.node_order.is_none() && random.random_ratio(3, 4) {
        pairs.shuffle(random);
        pairs.truncate(count);
    }
    Some((used, pairs))
}

/// The parents in a tree that the graph is built on, or cut from. It may be empty.
fn backbone(random: &mut Random, request: &EdgeRequest, used: usize) -> Vec<usize> {
    if let Some(shape) = request.shape {
        return parents(random, shape, request.count.min(used - 1));
    }
    let graph = request.graph;
    if graph.connected || graph.bipartite || (graph.acyclic && !graph.directed) || random.random() {
        let shape = TreeShape::pick(random);
        return parents(random, shape, used - 1);
    }
    vec![]
}

/// The nodes at an even depth in the tree, or beyond it, and those at an odd one.
fn sides(tree: &[usize], nodes: usize) -> [Vec<u32>; 2] {
    let mut sides = [vec![], vec![]];
    for (node, side) in parities(tree, nodes).into_iter().enumerate() {
        sides[side].push(node as u32);
    }
    sides
}

fn parities(tree: &[usize], nodes: usize) -> Vec<usize> {
    let mut parities = vec![0; nodes];
    for (node, &parent) in (1..).zip(tree) {
        parities[node] = 1 - parities[parent];
    }
    parities
}

/// Edges that make a tree strongly connected: from each leaf to the root or, where that would
/// spoil the sides of a bipartite graph, to its parent and from there to the root.
fn ways_back(request: &EdgeRequest, tree: &[usize]) -> Vec<Pair> {
    let parities = parities(tree, tree.len() + 1);
    let inner: FxHashSet<_> = tree.iter().copied().collect();
    let mut ways = BTreeSet::new();
    for leaf in (1..=tree.len()).filter(|node| !inner.contains(node)) {
        if request.graph.bipartite && parities[leaf] == 0 {
            ways.extend([(leaf, tree[leaf - 1]), (tree[leaf - 1], 0)]);
        } else {
            ways.insert((leaf, 0));
        }
    }
    ways.into_iter().map(|(from, to)| Pair { from: from as u32, to: to as u32 }).collect()
}

/// Adds random edges to those of the tree until there are enough.
fn add_pairs(
    random: &mut Random,
    request: &EdgeRequest,
    nodes: u32,
    tree: &[usize],
    pairs: &mut Vec<Pair>,
) {
    let missing = request.count - pairs.len();
    let is_simple = request.graph.simple;
    let is_one_way = request.is_one_way();
    let is_in_tree =
        |pair: Pair| pair.to > 0 && tree.get(pair.to as usize - 1) == Some(&(pair.from as usize));
    let key = |pair: Pair| u64::from(pair.from) << 32 | u64::from(pair.to);
    let mut seen: FxHashSet<_> = pairs[tree.len()..].iter().copied().map(key).collect();
    let sides = request.graph.bipartite.then(|| sides(tree, nodes as usize));
    let room = match &sides {
        Some([left, right]) => request.ways() * left.len() as u64 * right.len() as u64,
        None => request.room(nodes),
    };
    // Drawing at random would take long to find the last free pairs.
    if is_simple && room <= DENSE_RATIO * request.count as u64 {
        let all: Vec<_> = (0..nodes).collect();
        let ends = match &sides {
            Some([left, right]) => vec![(left, right), (right, left)],
            None => vec![(&all, &all)],
        };
        let is_free = |&pair: &Pair| {
            (pair.from < pair.to || pair.from > pair.to && !is_one_way)
                && !is_in_tree(pair)
                && !seen.contains(&key(pair))
        };
        let mut free = vec![];
        for (starts, goals) in ends {
            for &from in starts {
                free.extend(goals.iter().map(|&to| Pair { from, to }).filter(is_free));
            }
        }
        pairs.extend(free.partial_shuffle(random, missing).0.iter());
        return;
    }
    if is_simple {
        seen.reserve(missing);
    }
    let is_crowded = request.layout == Some(EdgeLayout::FewNodes) && !is_simple;
    let most = if is_crowded { EdgeLayout::FEW } else { nodes };
    while pairs.len() < request.count {
        let side = usize::from(sides.is_some() && random.random());
        let [mut from, mut to] = [side, 1 - side].map(|side| match &sides {
            Some(sides) => {
                sides[side][random.random_range(0..sides[side].len().min(most as usize))]
            }
            None => random.random_range(0..nodes.min(most)),
        });
        if is_one_way {
            (from, to) = (from.min(to), from.max(to));
        }
        let pair = Pair { from, to };
        let is_allowed = from != to || request.allows_loops();
        if is_allowed && (!is_simple || (!is_in_tree(pair) && seen.insert(key(pair)))) {
            pairs.push(pair);
        }
    }
}

fn labelled(random: &mut Random, request: &EdgeRequest, used: u32, pairs: &[Pair]) -> EdgeColumns {
    let greatest = i64::try_from(request.nodes - 1).unwrap_or(i64::MAX);
    let mut labels = rising_labels(random, greatest, used);
    let is_shuffled = request.rising.is_none()
        && request
            .node_order
            .map_or_else(|| random.random_ratio(3, 4), |it| it == NodeOrder::Shuffled);
    if is_shuffled {
        labels.shuffle(random);
    }
    let mut list = EdgeColumns {
        from: pairs.iter().map(|pair| labels[pair.from as usize]).collect(),
        to: pairs.iter().map(|pair| labels[pair.to as usize]).collect(),
    };
    let rising = request.rising.or(request.node_order.map(|it| it != NodeOrder::ChildFirst));
    if rising == Some(false) {
        std::mem::swap(&mut list.from, &mut list.to);
    } else if rising.is_none() && !request.graph.directed && random.random_ratio(3, 4) {
        for (from, to) in list.from.iter_mut().zip(&mut list.to) {
            let ends = [*from, *to];
            // An index, as a branch would be mispredicted half the time.
            let side = usize::from(random.random::<bool>());
            *from = ends[side];
            *to = ends[1 - side];
        }
    }
    if !request.graph.connected {
        raise_last_node(&mut list, greatest);
    }
    list
}

/// One label from each of `count` equal parts of `0..=greatest`.
fn rising_labels(random: &mut Random, greatest: i64, count: u32) -> Vec<i64> {
    let count = i64::from(count);
    if greatest < count {
        return (0..count).collect();
    }
    let part_start = |part: i64| (i128::from(greatest) + 1) * i128::from(part) / i128::from(count);
    let label =
        |part| random.random_range(part_start(part) as i64..=(part_start(part + 1) - 1) as i64);
    (0..count).map(label).collect()
}

/// Renames the greatest node that has an edge, to catch arrays that are one too short.
fn raise_last_node(list: &mut EdgeColumns, greatest: i64) {
    let last = list.from.iter().chain(&list.to).copied().max();
    for node in list.from.iter_mut().chain(&mut list.to) {
        if Some(*node) == last {
            *node = greatest;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{Bounds, FieldId, Formula, INPUT};

    /// Whether `to` can be reached from `from`.
    fn reaches(edges: &[(i64, i64)], directed: bool, from: i64, to: i64) -> bool {
        let mut found = vec![from];
        for _ in edges {
            for &(u, v) in edges {
                if found.contains(&u) && !found.contains(&v) {
                    found.push(v);
                } else if !directed && found.contains(&v) && !found.contains(&u) {
                    found.push(u);
                }
            }
        }
        found.contains(&to)
    }

    fn may_add(request: &EdgeRequest, edges: &[(i64, i64)], u: i64, v: i64) -> bool {
        let graph = request.graph;
        let repeats = edges.contains(&(u, v)) || (!graph.directed && edges.contains(&(v, u)));
        request.rising.is_none_or(|rising| if rising { u < v } else { u > v })
            && !(graph.simple && (u == v || repeats))
            && !(graph.acyclic && reaches(edges, graph.directed, v, u))
    }

    /// Adding edges greedily finds as many as there can be.
    fn exists(request: &EdgeRequest) -> bool {
        let nodes = request.nodes as i64;
        let mut edges = vec![];
        for u in 0..nodes {
            for v in 0..nodes {
                while edges.len() < request.count && may_add(request, &edges, u, v) {
                    edges.push((u, v));
                }
            }
        }
        edges.len() == request.count && !(request.graph.connected && nodes > edges.len() as i64 + 1)
    }

    #[test]
    fn makes_every_graph_that_exists() {
        let random = &mut Random::seed_from_u64(1);
        for _ in 0..5000 {
            let graph = Graph {
                names: None,
                edge: INPUT,
                from: FieldId::new(0),
                to: FieldId::new(1),
                nodes: Bounds::new(Formula::ZERO, Formula::ZERO),
                directed: random.random(),
                simple: random.random(),
                connected: random.random(),
                acyclic: random.random(),
                bipartite: false,
                strongly_connected: false,
            };
            let nodes: i64 = random.random_range(1..14);
            let request = EdgeRequest {
                graph: &graph,
                nodes: nodes.into(),
                count: random.random_range(0..22),
                rising: random.random::<bool>().then(|| random.random()),
                shape: random.random::<bool>().then(|| TreeShape::pick(random)),
                layout: [
                    None,
                    Some(EdgeLayout::Clusters(2)),
                    Some(EdgeLayout::Clusters(3)),
                    Some(EdgeLayout::FewNodes),
                ][random.random_range(0..4)],
                node_order: [None, Some(NodeOrder::Shuffled), Some(NodeOrder::ChildFirst)]
                    [random.random_range(0..3)],
            };
            let list = edges(random, &request);
            assert_eq!(list.is_some(), exists(&request));
            let Some(list) = list else { continue };
            let made: Vec<_> = list.from.into_iter().zip(list.to).collect();
            assert_eq!(made.len(), request.count);
            for (at, &(u, v)) in made.iter().enumerate() {
                assert!(u.min(v) >= 0 && may_add(&request, &made[..at], u, v));
            }
            assert!(made.iter().map(|&(u, v)| u.max(v)).max().is_none_or(|last| last == nodes - 1));
            assert!(!graph.connected || (0..nodes).all(|node| reaches(&made, false, 0, node)));
        }
    }
}
