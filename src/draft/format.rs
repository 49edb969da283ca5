//! A format while it is being found. Its fields have no types yet, and perhaps no names.

use super::hints::Noun;
use super::stated_formula::StatedFormula;

/// Fields are numbered in the order in which they are read.
pub type DraftFieldId = usize;

#[derive(Clone, Default)]
pub struct Format {
    pub nodes: Vec<FormatNode>,
    pub fields: Vec<DraftField>,
    /// The counts that a format block gives.
    pub stated_counts: Vec<FieldFormula>,
}

#[derive(Clone, Default)]
pub struct DraftField {
    pub name: String,
    /// What the statement calls it, and perhaps other fields too.
    pub symbol: String,
    /// Whether its row has no spaces, and so is a word.
    pub is_glued: bool,
    /// The subscript of the first in its list.
    pub first_index: Option<i128>,
    pub declared: Option<Declaration>,
}

/// Where the prose introduces a field, and as what.
#[derive(Clone, Copy, PartialEq)]
pub struct Declaration {
    pub sentence: usize,
    pub phrase: usize,
    pub noun: Option<Noun>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FormatNode {
    Line(Vec<LineItem>),
    Tagged(Vec<DraftVariant>),
    Repeat(DraftCount, Vec<FormatNode>),
}

/// A tag with the values after it.
pub type DraftVariant = (String, Vec<LineItem>);

#[derive(Clone, Debug, PartialEq)]
pub enum LineItem {
    Value(DraftFieldId),
    Row(DraftFieldId, FieldFormula),
    /// The rest of the line, perhaps with an end mark.
    Rest(DraftFieldId, Option<String>),
    /// Several fields that repeat along the line.
    Group(Vec<DraftFieldId>, FieldFormula),
    /// One token with marks in it, such as `h:m`. Each field has the mark before it.
    Joined(Vec<(String, DraftFieldId)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DraftCount {
    Exactly(FieldFormula),
    Mark(String),
    Eof,
}

pub type FieldFormula = StatedFormula<FieldReference>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldReference {
    Value(DraftFieldId),
    /// The value at the current position of an earlier list.
    Item(DraftFieldId),
    Length(DraftFieldId),
    Index,
}

/// Where a field stands in its format.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub item: &'a LineItem,
    /// All the items of its line.
    pub line: &'a [LineItem],
    /// The innermost repeat round it.
    pub repeat: Option<&'a FormatNode>,
}

impl DraftField {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), symbol: name.into(), ..Self::default() }
    }

    /// Whether the prose calls it a string or a number, if either.
    pub fn is_called_string(&self) -> Option<bool> {
        self.declared?.noun.filter(|&it| it != Noun::Thing).map(|it| it != Noun::Number)
    }
}

impl FieldReference {
    pub fn field(self) -> Option<DraftFieldId> {
        match self {
            Self::Value(id) | Self::Item(id) | Self::Length(id) => Some(id),
            Self::Index => None,
        }
    }
}

impl LineItem {
    pub fn fields(&self) -> Vec<DraftFieldId> {
        match self {
            Self::Value(id) | Self::Row(id, _) | Self::Rest(id, _) => vec![*id],
            Self::Group(ids, _) => ids.clone(),
            Self::Joined(parts) => parts.iter().map(|(_, id)| *id).collect(),
        }
    }

    pub fn is_single(&self) -> bool {
        matches!(self, Self::Value(_) | Self::Joined(_))
    }
}

impl FormatNode {
    pub fn places<'a>(&'a self, repeat: Option<&'a FormatNode>) -> Vec<Place<'a>> {
        let lines: Vec<_> = match self {
            Self::Line(items) => vec![items],
            Self::Tagged(variants) => variants.iter().map(|(_, items)| items).collect(),
            Self::Repeat(_, body) => {
                return body.iter().flat_map(|node| node.places(Some(self))).collect();
            }
        };
        let items = lines.into_iter().flat_map(|line| line.iter().map(move |item| (line, item)));
        items
            .flat_map(|(line, item)| vec![Place { item, line, repeat }; item.fields().len()])
            .collect()
    }

    /// The items of the line, if the node is a repeat of just one line.
    pub fn repeated_line(&self) -> Option<&[LineItem]> {
        let Self::Repeat(_, body) = self else { return None };
        if let [Self::Line(items)] = &body[..] { Some(items) } else { None }
    }

    pub fn count(&self) -> Option<&FieldFormula> {
        if let Self::Repeat(DraftCount::Exactly(count), _) = self { Some(count) } else { None }
    }
}

impl Place<'_> {
    /// Whether the field is one of many in a row or a column, rather than one of a whole block.
    pub fn is_listed(self) -> bool {
        let is_column =
            |node: &FormatNode| matches!(node, FormatNode::Repeat(_, body) if body.len() == 1);
        !self.item.is_single() || self.repeat.is_some_and(is_column)
    }
}

impl Format {
    pub fn add(&mut self, name: &str) -> DraftFieldId {
        self.fields.push(DraftField::named(name));
        self.fields.len() - 1
    }

    /// The place of each field, in the order of the fields.
    pub fn places(&self) -> Vec<Place<'_>> {
        self.nodes.iter().flat_map(|node| node.places(None)).collect()
    }

    /// The kinds of query.
    pub fn variants(&self) -> Option<&[DraftVariant]> {
        fn within(nodes: &[FormatNode]) -> Option<&[DraftVariant]> {
            nodes.iter().find_map(|node| match node {
                FormatNode::Line(_) => None,
                FormatNode::Tagged(variants) => Some(&variants[..]),
                FormatNode::Repeat(_, body) => within(body),
            })
        }
        within(&self.nodes)
    }

    /// The fields that count something.
    pub fn counters(&self) -> Vec<DraftFieldId> {
        let names = self.counts().into_iter().flat_map(StatedFormula::names);
        names.filter_map(|name| name.field()).collect()
    }

    /// The count of each row and repeat.
    pub fn counts(&self) -> Vec<&FieldFormula> {
        fn counts(node: &FormatNode) -> Vec<&FieldFormula> {
            match node {
                FormatNode::Line(items) => items
                    .iter()
                    .filter_map(|item| {
                        if let LineItem::Row(_, count) | LineItem::Group(_, count) = item {
                            Some(count)
                        } else {
                            None
                        }
                    })
                    .collect(),
                FormatNode::Tagged(_) => vec![],
                FormatNode::Repeat(_, body) => {
                    body.iter().flat_map(counts).chain(node.count()).collect()
                }
            }
        }
        self.nodes.iter().flat_map(counts).collect()
    }

    /// The field of that name, or else of that name in other capitals.
    pub fn find(&self, name: &str) -> Option<DraftFieldId> {
        let position =
            |is_it: &dyn Fn(&str) -> bool| self.fields.iter().rposition(|it| is_it(&it.name));
        position(&|own| own == name).or(position(&|own| own.eq_ignore_ascii_case(name)))
    }

    pub fn text(&self, formula: &FieldFormula) -> String {
        formula.text(&|reference| match *reference {
            FieldReference::Value(id) => self.fields[id].name.clone(),
            FieldReference::Item(id) => format!("{}[index]", self.fields[id].name),
            FieldReference::Length(id) => format!("length({})", self.fields[id].name),
            FieldReference::Index => "index".into(),
        })
    }
}
