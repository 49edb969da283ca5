//! Rules on edge lists. Time and memory follow the number of edges, whatever the nodes' numbers.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::edges::{
    Components, Edge, directed_cycle, distances, first_odd, repeated, undirected_cycle,
};
use crate::constraint::check::{Check, Finding, Memory};
use crate::constraint::view::View;
use crate::diagnostic::{Diagnostic, Site, join, quoted};
use crate::plan::constraint::{Graph, NodeNames, Reaches};
use crate::plan::{Bounds, FieldId, Plan};
use crate::values::context;

/// How many edges of a cycle an error lists.
const LISTED_EDGES: usize = 8;

impl Check for Graph {
    fn describe(&self, plan: &Plan) -> String {
        let adjectives = [
            (self.simple, "simple "),
            (self.strongly_connected, "strongly "),
            (self.connected, "connected "),
            (self.bipartite, "bipartite "),
            (self.directed, "directed "),
            (self.acyclic, "acyclic "),
        ];
        let kind = if self.acyclic && !self.directed {
            if self.connected { "tree" } else { "forest" }.into()
        } else {
            let holding = adjectives.into_iter().filter(|&(holds, _)| holds);
            holding.map(|(_, word)| word).collect::<String>() + "graph"
        };
        let nodes = match self.names {
            None => format!("the nodes {} to {}", self.nodes.min.text, self.nodes.max.text),
            Some(NodeNames::Occurring) => "the words that occur".into(),
            Some(NodeNames::Counted) => format!("{} named nodes", self.nodes.max.text),
            Some(NodeNames::Listed(list)) => format!("the words of {}", plan.fields[list].name),
        };
        let [from, to] = [self.from, self.to].map(|side| &plan.fields[side].name);
        format!("{from} and {to} are the edges of a {kind} on {nodes}")
    }

    fn check(&self, view: &View, _: &mut Memory) -> Finding {
        Ok(EdgeList::new(self, view)?.check().err())
    }
}

impl Check for Reaches {
    fn describe(&self, _: &Plan) -> String {
        format!("a path leads from node {} to node {}", self.start.text, self.goal.text)
    }

    fn check(&self, view: &View, _: &mut Memory) -> Finding {
        let list = EdgeList::new(&self.graph, view)?;
        let ends = view.evaluate(&self.start, 0)?.zip(view.evaluate(&self.goal, 0)?);
        Ok(ends.and_then(|(start, goal)| list.check_path(start, goal).err()))
    }
}

/// Numbers the nodes from 0: as they are if they are dense, and else as they come.
enum Numbering {
    Dense(Bounds<i128>),
    Sparse(FxHashMap<i128, usize>),
}

impl Numbering {
    fn new(nodes: Bounds<i128>, edges: usize) -> Self {
        if nodes.max.saturating_sub(nodes.min) <= 4 * edges as i128 {
            Self::Dense(nodes)
        } else {
            Self::Sparse(FxHashMap::from_iter([(nodes.min, 0)]))
        }
    }

    fn add(&mut self, node: i128) -> usize {
        match self {
            Self::Dense(nodes) => (node - nodes.min) as usize,
            Self::Sparse(numbers) => {
                let next = numbers.len();
                *numbers.entry(node).or_insert(next)
            }
        }
    }

    fn get(&self, node: i128) -> Option<usize> {
        match self {
            Self::Dense(nodes) => Some((node - nodes.min) as usize),
            Self::Sparse(numbers) => numbers.get(&node).copied(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Dense(nodes) => (nodes.max - nodes.min + 1).max(0) as usize,
            Self::Sparse(numbers) => numbers.len(),
        }
    }
}

/// The edges that were just read.
struct EdgeList<'a> {
    graph: &'a Graph,
    view: &'a View<'a>,
    nodes: Bounds<i128>,
    /// The nodes at which the edges start, and those at which they end.
    ends: [Cow<'a, [i64]>; 2],
    /// If the nodes are words, the word for each number.
    names: Vec<&'a str>,
}

impl<'a> EdgeList<'a> {
    fn new(graph: &'a Graph, view: &'a View<'a>) -> Result<Self, Diagnostic> {
        let nodes = graph.nodes.as_ref().try_map(|node| view.evaluate(node, 0))?;
        let mut nodes = nodes.map(Option::unwrap_or_default);
        if graph.names.is_none() {
            let numbers = |side| Cow::from(&view.column(side).ints[view.scope.list(side)]);
            let ends = [graph.from, graph.to].map(numbers);
            return Ok(Self { graph, view, nodes, ends, names: vec![] });
        }
        let words = |id| view.scope.list(id).map(move |at| view.column(id).text(at));
        let mut names = vec![];
        let mut numbers = FxHashMap::default();
        let mut number = |name| {
            *numbers.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() as i64 - 1
            })
        };
        if let Some(list) = graph.listed_nodes() {
            nodes.max = words(list).map(&mut number).max().unwrap_or(-1).into();
        }
        let edges = words(graph.from).zip(words(graph.to));
        let (from, to): (Vec<_>, Vec<_>) = edges.map(|(u, v)| (number(u), number(v))).unzip();
        if graph.names == Some(NodeNames::Occurring) {
            nodes.max = names.len() as i128 - 1;
        }
        Ok(Self { graph, view, nodes, ends: [from.into(), to.into()], names })
    }

    /// A node as messages call it.
    fn node(&self, number: i128) -> String {
        if self.graph.names.is_none() {
            return format!("node {number}");
        }
        match self.names.get(number as usize) {
            Some(name) => format!("node {}", quoted(name)),
            None => "a node that has no edge".into(),
        }
    }

    fn check(&self) -> Result<(), Diagnostic> {
        let graph = self.graph;
        let mut numbering = Numbering::new(self.nodes, self.ends(graph.from).len());
        let edges = self.edges(&mut numbering)?;
        if (graph.simple || graph.acyclic)
            && let Some(edge) = edges.iter().position(|edge| edge.from == edge.to)
        {
            let node = self.node(self.ends(graph.from)[edge].into());
            return Err(self.error(edge, format!("is a loop at {node}")));
        }
        if graph.simple
            && let Some((earlier, edge)) = repeated(&edges, graph.directed)
        {
            let earlier_site =
                self.site(graph.from, earlier).map(|site| site.labelled("first here"));
            let fault = format!("repeats {} {}", self.noun(), earlier + 1);
            return Err(self.error(edge, fault).at(earlier_site));
        }
        let nodes = numbering.len();
        let mut components = Components::of(nodes, &edges);
        if graph.acyclic {
            let cycle = if graph.directed {
                directed_cycle(nodes, &edges)
            } else {
                components.first_redundant.map(|edge| undirected_cycle(nodes, &edges, edge))
            };
            cycle.map_or(Ok(()), |cycle| Err(self.cycle_error(cycle)))?;
        }
        if graph.connected {
            let is_apart =
                |&node: &i128| numbering.get(node).is_none_or(|node| components.root(node) != 0);
            if let Some(node) = (self.nodes.min..=self.nodes.max).find(is_apart) {
                let [node, first] = [node, self.nodes.min].map(|it| self.node(it));
                return Err(self.whole_error(format!(
                    "the graph is not connected: no path joins {node} to {first}"
                )));
            }
        }
        if graph.bipartite
            && let Some(edge) = first_odd(nodes, &edges)
        {
            let fault = "closes a cycle of odd length, so the graph is not bipartite";
            return Err(self.error(edge, fault.into()));
        }
        if graph.strongly_connected && nodes > 0 {
            self.check_both_ways(&numbering, &edges)?;
        }
        Ok(())
    }

    /// Whether the first node reaches all others, and they it. Each of them has an edge.
    fn check_both_ways(&self, numbering: &Numbering, edges: &[Edge]) -> Result<(), Diagnostic> {
        let first = self.nodes.min;
        let stranded = |edges: &[Edge]| {
            let distances = distances(numbering.len(), edges, true, 0);
            (first..=self.nodes.max)
                .find(|&node| numbering.get(node).and_then(|it| distances[it]).is_none())
        };
        let reversed: Vec<_> = edges.iter().map(|it| Edge { from: it.to, to: it.from }).collect();
        let missing = stranded(edges).map(|node| (first, node));
        match missing.or_else(|| stranded(&reversed).map(|node| (node, first))) {
            Some((start, goal)) => Err(self.whole_error(format!(
                "the graph is not strongly connected: no path leads from {} to {}",
                self.node(start),
                self.node(goal)
            ))),
            None => Ok(()),
        }
    }

    fn check_path(&self, start: i128, goal: i128) -> Result<(), Diagnostic> {
        let mut numbering = Numbering::new(self.nodes, self.ends(self.graph.from).len());
        let edges = self.edges(&mut numbering)?;
        if self.nodes.contains(start) && self.nodes.contains(goal) {
            let from = numbering.add(start);
            let to = numbering.add(goal);
            if distances(numbering.len(), &edges, self.graph.directed, from)[to].is_some() {
                return Ok(());
            }
        }
        Err(self.whole_error(format!("no path leads from node {start} to node {goal}")))
    }

    fn ends(&self, side: FieldId) -> &[i64] {
        &self.ends[usize::from(side != self.graph.from)]
    }

    fn edges(&self, numbering: &mut Numbering) -> Result<Vec<Edge>, Diagnostic> {
        let Graph { from, to, .. } = *self.graph;
        let mut edges = Vec::with_capacity(self.ends(from).len());
        for (edge, (&u, &v)) in self.ends(from).iter().zip(self.ends(to)).enumerate() {
            let mut number = |side, node: i64| {
                if self.nodes.contains(node.into()) {
                    Ok(numbering.add(node.into()))
                } else {
                    Err(self.stray_error(side, edge, node))
                }
            };
            edges.push(Edge { from: number(from, u)?, to: number(to, v)? });
        }
        Ok(edges)
    }

    fn noun(&self) -> &str {
        &self.view.plan.records[self.graph.edge].name
    }

    fn site(&self, side: FieldId, edge: usize) -> Option<Site> {
        self.view.site(side, self.view.scope.list(side).start + edge)
    }

    fn error(&self, edge: usize, fault: String) -> Diagnostic {
        let message = format!("{} {} {fault}", self.noun(), edge + 1);
        Diagnostic::input(message).at(self.site(self.graph.from, edge))
    }

    #[cold]
    fn stray_error(&self, side: FieldId, edge: usize, node: i64) -> Diagnostic {
        let Bounds { min, max } = self.nodes;
        let name = || quoted(self.names[node as usize]);
        let end = match self.graph.names {
            None => format!("{node}, but the nodes are {min} to {max}"),
            Some(NodeNames::Listed(list)) => {
                format!("{}, which is not in {}", name(), self.view.plan.fields[list].name)
            }
            Some(NodeNames::Counted | NodeNames::Occurring) => {
                format!("{}, which makes more nodes than {}", name(), max + 1)
            }
        };
        let message = format!("{} {} ends at {end}", self.noun(), edge + 1);
        Diagnostic::input(message).at(self.site(side, edge))
    }

    fn cycle_error(&self, mut cycle: Vec<usize>) -> Diagnostic {
        cycle.sort_unstable();
        let closing = cycle.pop().unwrap_or(0);
        let mut listed: Vec<_> =
            cycle.iter().take(LISTED_EDGES).map(|edge| (edge + 1).to_string()).collect();
        if cycle.len() > LISTED_EDGES {
            listed.push(format!("{} more", cycle.len() - LISTED_EDGES));
        }
        let plural = if cycle.len() == 1 { "" } else { "s" };
        let fault = format!("closes a cycle with {}{plural} {}", self.noun(), join(listed, "and"));
        self.error(closing, fault)
    }

    /// An error of the graph as a whole.
    fn whole_error(&self, message: String) -> Diagnostic {
        let View { plan, scope, locator } = *self.view;
        let label = context(plan, scope, self.graph.edge);
        Diagnostic::input(message).at(locator.site_of_last().map(|site| site.labelled(label)))
    }
}
