//! A spec's format with every name resolved: what the reader, the printer and the generator walk.

use std::ops::Range;

use super::{Field, FieldId, Formula, ListRule, Shape};

pub struct Plan {
    /// One for each place where a field is read, in reading order.
    pub fields: Vec<Field>,
    /// One for each place where a record is read, in reading order. The first is `input`.
    pub groups: Vec<Group>,
    /// The group whose records a solver gets one at a time: `case`, or else `input`.
    pub case: GroupId,
}

pub type GroupId = usize;

pub const INPUT: GroupId = 0;

/// A record at one place of the format, with how often it comes there.
#[derive(Default)]
pub struct Group {
    pub name: String,
    pub parent: Option<GroupId>,
    /// `None` if the record comes once.
    pub count: Option<Count>,
    pub steps: Vec<Step>,
    /// All fields read inside, at any depth.
    pub fields: Range<FieldId>,
    /// This group and all inside it.
    pub groups: Range<GroupId>,
    /// The single values that this repetition makes into lists.
    pub lists: Vec<FieldId>,
    pub rules: Vec<ListRule>,
    /// The fields whose sums start afresh with each of these records.
    pub sums: Vec<FieldId>,
    /// Not a record of the spec, but a field that is repeated a line at a time.
    pub bare: bool,
}

pub enum Count {
    Exactly(Formula),
    Until { end: End, bounds: [Option<Formula>; 2] },
}

#[derive(PartialEq)]
pub enum End {
    Mark(String),
    Blank,
    Eof,
}

pub enum Step {
    /// One line, blank if it has no parts.
    Line(Vec<Part>),
    /// One line, whose first word picks the rest.
    Tagged {
        tag: FieldId,
        variants: Vec<Vec<Part>>,
    },
    Grid(FieldId),
    Group(GroupId),
}

pub struct Part {
    /// Whether a space comes before it.
    pub spaced: bool,
    pub content: Content,
}

pub enum Content {
    Literal(String),
    Field(FieldId),
}

impl Plan {
    /// `group` and the groups round it, from the inside out.
    pub fn ancestry(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        std::iter::successors(Some(group), |&inner| self.groups[inner].parent)
    }

    /// The repeated groups round `field`, from the inside out.
    pub fn repeats_round(&self, field: FieldId) -> impl Iterator<Item = GroupId> {
        self.ancestry(self.fields[field].group).filter(|&group| self.groups[group].count.is_some())
    }

    /// The repeated groups round `field` that lie within one case.
    pub fn repeats_within_case(&self, field: FieldId) -> impl Iterator<Item = GroupId> {
        let case = self.groups[self.case].groups.clone();
        self.repeats_round(field).filter(move |&group| group != case.start && case.contains(&group))
    }

    /// The formulas that say how many values or records come.
    pub fn counts(&self) -> impl Iterator<Item = &Formula> {
        let of_groups = self.groups.iter().flat_map(|group| &group.count).flat_map(Count::formulas);
        self.fields.iter().flat_map(|field| field.shape.formulas()).chain(of_groups)
    }

    /// Every formula of the spec.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.counts().chain(self.fields.iter().flat_map(|field| {
            let sum = field.sum.iter().flat_map(|sum| sum.bounds.iter().flatten().chain(&sum.of));
            let conditions = field.conditions.iter().map(|condition| &condition.formula);
            field.bounds.iter().flatten().chain(conditions).chain(sum)
        }))
    }

    pub fn fields_named(&self, name: &str) -> impl Iterator<Item = FieldId> {
        (0..self.fields.len()).filter(move |&id| self.fields[id].name == name)
    }
}

impl Shape {
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::One => vec![],
            Self::Row(count) => count.formulas(),
            Self::Grid { rows, width } => vec![rows, width],
        }
    }
}

impl Count {
    /// The count, or the bounds on it.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Exactly(formula) => vec![formula],
            Self::Until { bounds, .. } => bounds.iter().flatten().collect(),
        }
    }

    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Exactly(formula) => Some(formula),
            Self::Until { .. } => None,
        }
    }
}
