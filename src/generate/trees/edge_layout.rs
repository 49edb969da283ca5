//! Ways to crowd the edges of a graph, which random pairs of nodes spread evenly.

use crate::plan::constraint::Graph;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeLayout {
    /// This many dense parts, with few edges or none between them.
    Clusters(u32),
    /// All edges that can be are among a few nodes, so that many are equal.
    FewNodes,
}

impl EdgeLayout {
    /// How many nodes count as few.
    pub const FEW: u32 = 3;

    pub fn suits(self, graph: &Graph) -> bool {
        let is_forest = graph.acyclic && !graph.directed;
        match self {
            Self::Clusters(_) => !is_forest,
            Self::FewNodes => !is_forest && !graph.simple,
        }
    }
}
