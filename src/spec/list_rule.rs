use super::{FieldId, Formula, Order};

/// A rule on a whole list, checked when the list ends.
pub enum ListRule {
    /// No two items agree in all these fields.
    Distinct(Vec<FieldId>),
    /// The values are `from`, `from + 1` and so on, in some order.
    Permutation {
        field: FieldId,
        from: Formula,
    },
    Sorted(FieldId, Order),
    Graph(Graph),
}

/// The items are edges. The nodes are all values within the bounds of the two ends.
pub struct Graph {
    pub ends: [FieldId; 2],
    pub nodes: [Formula; 2],
    pub directed: bool,
    pub simple: bool,
    pub connected: bool,
    pub acyclic: bool,
}

impl ListRule {
    pub fn graph(&self) -> Option<&Graph> {
        if let Self::Graph(graph) = self { Some(graph) } else { None }
    }

    pub fn fields(&self) -> &[FieldId] {
        match self {
            Self::Distinct(fields) => fields,
            Self::Permutation { field, .. } | Self::Sorted(field, _) => std::slice::from_ref(field),
            Self::Graph(graph) => &graph.ends,
        }
    }
}

impl Order {
    pub fn is_rising(self) -> bool {
        matches!(self, Self::Increasing | Self::NonDecreasing)
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Increasing | Self::Decreasing)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Increasing => "increasing",
            Self::NonDecreasing => "non-decreasing",
            Self::Decreasing => "decreasing",
            Self::NonIncreasing => "non-increasing",
        }
    }
}
