//! All that a spec demands of the values beyond their types, as data.

use super::alphabet::Alphabet;
use super::bounds::Bounds;
use super::distinct_by::DistinctBy;
use super::id::{FieldId, RecordId};
use super::pattern::Pattern;
use super::term::Formula;

/// The bounds that a spec gives. Either may be missing.
pub type Limits = Bounds<Option<Formula>>;

pub struct Constraint {
    pub kind: ConstraintKind,
    pub severity: Severity,
    pub due: Due,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    /// A promise of the contest, which only a strict reading checks.
    Limit,
    /// Something without which an input means nothing.
    Rule,
}

/// The point of the input at which a constraint can be checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    /// After a single value, or a whole row or grid.
    Field(FieldId),
    /// After each one of these records.
    Record(RecordId),
    /// After all repetitions of a record.
    Run(RecordId),
}

pub enum ConstraintKind {
    Within(Within),
    BigWithin(BigWithin),
    InAlphabet(InAlphabet),
    MatchesPattern(MatchesPattern),
    Except(Except),
    DistinctChars(DistinctChars),
    Condition(Condition),
    Sum(Sum),
    ItemCount(ItemCount),
    Distinct(Distinct),
    DistinctBy(DistinctBy),
    Permutation(Permutation),
    Sorted(Sorted),
    Graph(Graph),
    Reaches(Reaches),
}

/// Each value, or the length of each string, is within limits.
pub struct Within {
    pub field: FieldId,
    pub limits: Limits,
    /// Whether the limits are the same for all items of the field's list.
    pub is_steady: bool,
}

/// Each `bigint` is within constant limits.
pub struct BigWithin {
    pub field: FieldId,
    pub limits: Limits,
    /// The canonical texts of the limits.
    pub values: Bounds<Option<String>>,
}

/// Each string has only these characters.
pub struct InAlphabet {
    pub field: FieldId,
    pub alphabet: Alphabet,
}

/// Each word matches a pattern.
pub struct MatchesPattern {
    pub field: FieldId,
    pub pattern: Pattern,
}

/// No word is one of these.
pub struct Except {
    pub field: FieldId,
    pub words: Vec<String>,
}

/// No word has a character twice.
pub struct DistinctChars {
    pub field: FieldId,
}

/// A `limit` or a `must`.
#[derive(Clone)]
pub struct Condition {
    /// The field that states it.
    pub owner: FieldId,
    pub formula: Formula,
    /// What messages call it.
    pub noun: &'static str,
    /// Whether it speaks of each value of the owner's list in turn, once that list is whole.
    pub is_for_each: bool,
    /// The field for each of whose values it is checked, if it is checked along a list.
    pub along: Option<FieldId>,
}

#[derive(Clone)]
pub struct Sum {
    pub field: FieldId,
    /// What each value adds, if not itself.
    pub of: Option<Formula>,
    pub limits: Limits,
    /// The record within which it runs; `None` for the field's own row or grid.
    pub per: Option<RecordId>,
}

/// Limits on the number of items before an end mark.
pub struct ItemCount {
    pub list: List,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Row(FieldId),
    Run(RecordId),
}

/// No two items agree in all these fields.
pub struct Distinct {
    pub fields: Vec<FieldId>,
}

/// The values are `from`, `from + 1` and so on, in some order.
pub struct Permutation {
    pub field: FieldId,
    pub from: Formula,
}

pub struct Sorted {
    pub field: FieldId,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Increasing,
    NonDecreasing,
    Decreasing,
    NonIncreasing,
}

/// The records are edges from one field to another. The nodes are all values within `nodes`.
#[derive(Clone)]
pub struct Graph {
    pub edge: RecordId,
    pub from: FieldId,
    pub to: FieldId,
    pub nodes: Bounds<Formula>,
    /// Set if the ends are words. `nodes` then numbers them from 0, unless they are `Occurring`.
    pub names: Option<NodeNames>,
    pub directed: bool,
    pub simple: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub bipartite: bool,
    pub strongly_connected: bool,
}

/// Which words are the nodes of a graph.
#[derive(Clone, Copy, PartialEq)]
pub enum NodeNames {
    /// Those that occur in its edges.
    Occurring,
    /// Those that occur, and as many without an edge as make up a stated number.
    Counted,
    /// Those of an earlier list.
    Listed(FieldId),
}

impl Graph {
    pub fn has_end(&self, field: FieldId) -> bool {
        self.from == field || self.to == field
    }

    pub fn listed_nodes(&self) -> Option<FieldId> {
        if let Some(NodeNames::Listed(list)) = self.names { Some(list) } else { None }
    }

    /// The fields whose values are nodes.
    pub fn node_fields(&self) -> Vec<FieldId> {
        [self.from, self.to].into_iter().chain(self.listed_nodes()).collect()
    }
}

/// A path leads from one node to another.
pub struct Reaches {
    pub graph: Graph,
    pub start: Formula,
    pub goal: Formula,
}

impl ConstraintKind {
    /// The fields that it is about.
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Within(Within { field, .. })
            | Self::BigWithin(BigWithin { field, .. })
            | Self::InAlphabet(InAlphabet { field, .. })
            | Self::MatchesPattern(MatchesPattern { field, .. })
            | Self::Except(Except { field, .. })
            | Self::DistinctChars(DistinctChars { field })
            | Self::Condition(Condition { owner: field, .. })
            | Self::Sum(Sum { field, .. })
            | Self::ItemCount(ItemCount { list: List::Row(field), .. })
            | Self::Permutation(Permutation { field, .. })
            | Self::Sorted(Sorted { field, .. }) => vec![*field],
            Self::ItemCount(ItemCount { list: List::Run(_), .. }) => vec![],
            Self::Distinct(distinct) => distinct.fields.clone(),
            Self::DistinctBy(distinct) => distinct.fields.clone(),
            Self::Graph(graph) | Self::Reaches(Reaches { graph, .. }) => vec![graph.from, graph.to],
        }
    }

    /// The fields whose whole lists it looks at, apart from those that its formulas index.
    pub fn whole_lists(&self) -> Vec<FieldId> {
        match self {
            Self::Distinct(_)
            | Self::DistinctBy(_)
            | Self::Permutation(_)
            | Self::Sorted(_)
            | Self::Reaches(_) => self.fields(),
            Self::Graph(graph) => graph.node_fields(),
            Self::Condition(condition) if condition.is_for_each => {
                [condition.formula.term.fields(), self.fields()].concat()
            }
            Self::Within(_)
            | Self::BigWithin(_)
            | Self::InAlphabet(_)
            | Self::MatchesPattern(_)
            | Self::Except(_)
            | Self::DistinctChars(_)
            | Self::Condition(_)
            | Self::Sum(_)
            | Self::ItemCount(_) => vec![],
        }
    }

    /// The field for each of whose values it is checked in turn, unless it is checked once.
    pub fn for_each(&self) -> Option<FieldId> {
        match self {
            Self::Within(Within { field, .. })
            | Self::BigWithin(BigWithin { field, .. })
            | Self::InAlphabet(InAlphabet { field, .. })
            | Self::MatchesPattern(MatchesPattern { field, .. })
            | Self::Except(Except { field, .. })
            | Self::DistinctChars(DistinctChars { field }) => Some(*field),
            Self::Condition(condition) => condition.is_for_each.then_some(condition.owner),
            Self::Sum(_)
            | Self::ItemCount(_)
            | Self::Distinct(_)
            | Self::DistinctBy(_)
            | Self::Permutation(_)
            | Self::Sorted(_)
            | Self::Graph(_)
            | Self::Reaches(_) => None,
        }
    }

    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Within(Within { limits, .. }) | Self::ItemCount(ItemCount { limits, .. }) => {
                limits.given().collect()
            }
            Self::Condition(condition) => vec![&condition.formula],
            Self::Sum(sum) => sum.limits.given().chain(&sum.of).collect(),
            Self::DistinctBy(it) => it.keys.iter().map(|key| &key.formula).collect(),
            Self::Permutation(permutation) => vec![&permutation.from],
            Self::Graph(graph) => vec![&graph.nodes.min, &graph.nodes.max],
            Self::Reaches(Reaches { graph, start, goal }) => {
                vec![&graph.nodes.min, &graph.nodes.max, start, goal]
            }
            Self::BigWithin(_)
            | Self::InAlphabet(_)
            | Self::MatchesPattern(_)
            | Self::Except(_)
            | Self::DistinctChars(_)
            | Self::Distinct(_)
            | Self::Sorted(_) => vec![],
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
