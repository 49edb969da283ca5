//! A format as the lines of a spec's `[format]`.

use super::evidence::{Evidence, TokenKind};
use super::format::{
    DraftCount, DraftFieldId, FieldFormula, FieldReference, Format, FormatNode, LineItem, Place,
};

pub struct RecordLayout<'a> {
    pub format: &'a Format,
    pub places: Vec<Place<'a>>,
    pub evidence: &'a [Evidence<'a>],
    /// Each record's name and lines. The first is `input`.
    pub records: Vec<(String, Vec<String>)>,
    /// For each field, the index of its record.
    pub record_of: Vec<usize>,
    /// The fields that are grids of characters.
    pub characters: Vec<DraftFieldId>,
    /// The fields that are grids of any type.
    pub grids: Vec<DraftFieldId>,
    case: Option<&'a FormatNode>,
    /// Whether the statement speaks of test cases, if there is a statement.
    has_cases: Option<bool>,
}

/// What a subscript of a field runs over.
pub struct RecordAxis {
    pub first: i128,
    pub count: FieldFormula,
}

impl<'a> RecordLayout<'a> {
    pub fn new(format: &'a Format, evidence: &'a [Evidence<'a>], has_cases: Option<bool>) -> Self {
        let record_of = vec![0; format.fields.len()];
        let mut layout = Self {
            format,
            places: format.places(),
            evidence,
            records: vec![],
            record_of,
            characters: vec![],
            grids: vec![],
            case: None,
            has_cases,
        };
        layout.record("input", &format.nodes);
        layout
    }

    pub fn name(&self, id: DraftFieldId) -> &str {
        &self.format.fields[id].name
    }

    /// The name of the record that holds one case.
    pub fn case_name(&self) -> &str {
        let case = self.records.iter().find(|it| self.case.is_some() && it.0.starts_with("case"));
        &case.unwrap_or(&self.records[0]).0
    }

    pub fn is_string(&self, id: DraftFieldId) -> bool {
        self.evidence[id].kind.is_string()
    }

    pub fn is_decimal(&self, id: DraftFieldId) -> bool {
        matches!(self.evidence[id].kind, TokenKind::Decimal(..))
    }

    pub fn has_negatives(&self, id: DraftFieldId) -> bool {
        !self.is_string(id) && self.evidence[id].tokens.iter().any(|token| token.starts_with('-'))
    }

    /// Whether the field's line comes `n - 1` times.
    pub fn is_tree_sized(&self, id: DraftFieldId) -> bool {
        let count = self.places[id].repeat.and_then(FormatNode::count);
        count.is_some_and(|count| count.without_offset().1 == -1)
    }

    /// Whether the field has many values within one case.
    pub fn is_list(&self, id: DraftFieldId) -> bool {
        let place = self.places[id];
        let is_row = !place.item.is_single() && !self.format.fields[id].is_glued;
        is_row
            || place.is_listed()
                && place.repeat.is_some()
                && self.records[self.record_of[id]].0 != "case"
    }

    /// What the field's subscripts run over within one case, from the outermost. The characters of a
    /// word are not among them.
    pub fn axes(&self, id: DraftFieldId) -> Vec<RecordAxis> {
        let place = self.places[id];
        let is_case = |repeat: &&FormatNode| {
            let is_one_line = repeat.repeated_line().is_some() && place.item.is_single();
            self.case == Some(*repeat) && !is_one_line
        };
        let length = || FieldFormula::Name(FieldReference::Length(id));
        let lines = place.repeat.filter(|it| !is_case(it));
        let lines = lines.map(|repeat| repeat.count().cloned().unwrap_or_else(length));
        let is_word = self.format.fields[id].is_glued && !self.characters.contains(&id);
        let row = match place.item {
            LineItem::Row(_, count) | LineItem::Group(_, count) => {
                (!is_word).then(|| count.clone())
            }
            LineItem::Rest(..) => (self.evidence[id].kind != TokenKind::Text).then(length),
            LineItem::Value(_) | LineItem::Joined(_) => {
                let width = self.evidence[id].width.filter(|_| self.characters.contains(&id));
                width.map(|width| FieldFormula::Name(FieldReference::Value(width)))
            }
        };
        let first = self.format.fields[id].first_index.unwrap_or(1);
        lines.into_iter().chain(row).map(|count| RecordAxis { first, count }).collect()
    }

    /// The same, and then the characters if the field is a word.
    pub fn axes_to_characters(&self, id: DraftFieldId) -> Vec<RecordAxis> {
        let mut axes = self.axes(id);
        if self.is_word(id) {
            let field = &self.format.fields[id];
            axes.push(match self.places[id].item {
                LineItem::Row(_, count) if field.is_glued => {
                    RecordAxis { first: field.first_index.unwrap_or(1), count: count.clone() }
                }
                LineItem::Value(_)
                | LineItem::Row(..)
                | LineItem::Rest(..)
                | LineItem::Group(..)
                | LineItem::Joined(_) => {
                    RecordAxis { first: 1, count: FieldFormula::Name(FieldReference::Length(id)) }
                }
            });
        }
        axes
    }

    /// Whether each of its values is a whole string, and not one character of a grid.
    pub fn is_word(&self, id: DraftFieldId) -> bool {
        self.is_string(id) && !self.characters.contains(&id)
    }

    /// Whether the name of `id`, in the keys of `owner`, means the value that goes with the owner's.
    pub fn is_beside(&self, id: DraftFieldId, owner: DraftFieldId) -> bool {
        let [other, own] = [id, owner].map(|id| self.places[id]);
        let is_single = self.axes(id).len() <= 1 && (other.item.is_single() || self.is_word(id));
        own.repeat == other.repeat && (own.item == other.item || is_single && own.repeat.is_some())
    }

    /// The first of each two integers that start a repeated line, and so may be an edge.
    pub fn edges(&self) -> Vec<DraftFieldId> {
        let first = |place: &Place| match place.repeat?.repeated_line()? {
            [LineItem::Value(u), LineItem::Value(v), ..]
                if [u, v].iter().all(|&&id| self.evidence[id].kind == TokenKind::Int) =>
            {
                Some(*u)
            }
            _ => None,
        };
        (0..self.places.len()).filter(|&id| first(&self.places[id]) == Some(id)).collect()
    }

    /// Adds a record of these nodes, and gives its name, which may differ from the one wanted.
    fn record(&mut self, wanted: &str, nodes: &'a [FormatNode]) -> String {
        let ids = nodes.iter().flat_map(|node| node.places(None)).flat_map(|it| it.item.fields());
        let own = self.open_record(wanted, ids);
        self.records[own].1 = nodes.iter().map(|node| self.line(node)).collect();
        self.records[own].0.clone()
    }

    /// Adds a record of these fields, with no lines yet, and gives its index.
    fn open_record(&mut self, wanted: &str, ids: impl Iterator<Item = DraftFieldId>) -> usize {
        let is_taken = |name: &String| {
            self.format.find(name).is_some() || self.records.iter().any(|it| it.0 == *name)
        };
        let mut names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        let name = names.find(|name| !is_taken(name)).expect("there are names without end");
        let own = self.records.len();
        self.records.push((name, vec![]));
        ids.for_each(|id| self.record_of[id] = own);
        own
    }

    fn line(&mut self, node: &'a FormatNode) -> String {
        let (count, body) = match node {
            FormatNode::Line(items) => return self.items(items),
            FormatNode::Tagged(variants) => {
                let variant = |(tag, items): &(String, Vec<LineItem>)| {
                    format!("{tag} {}", self.items(items)).trim_end().to_owned()
                };
                return variants.iter().map(variant).collect::<Vec<_>>().join(" | ");
            }
            FormatNode::Repeat(count, body) => (count, body),
        };
        let count = match count {
            DraftCount::Exactly(formula) => self.format.text(formula),
            DraftCount::Mark(mark) => format!("until {mark}"),
            DraftCount::Eof => "until eof".into(),
        };
        match self.grid(node) {
            Some((id, width)) => {
                self.grids.push(id);
                self.characters
                    .extend(self.is_string(id).then_some(id).filter(|_| self.is_one_word(id)));
                format!("{}[{count}][{width}]", self.name(id))
            }
            None => {
                let name = self.usual_name(node, body);
                self.case = self.case.or((name == "case").then_some(node));
                format!("{}[{count}]", self.record(name, body))
            }
        }
    }

    fn is_one_word(&self, id: DraftFieldId) -> bool {
        self.format.fields[id].is_glued || self.places[id].item.is_single()
    }

    /// The field and the width of a node that is a grid.
    fn grid(&self, node: &FormatNode) -> Option<(DraftFieldId, String)> {
        node.count()?;
        let is_steady = |name: &&FieldReference| matches!(name, FieldReference::Value(_));
        let (id, width) = match node.repeated_line()? {
            [LineItem::Row(id, width)] if width.names().iter().all(is_steady) => {
                (*id, self.format.text(width))
            }
            [LineItem::Value(id)] if self.is_string(*id) => {
                (*id, self.name(self.evidence[*id].width?).into())
            }
            _ => return None,
        };
        self.evidence[id].tokens.iter().all(|token| token.is_ascii()).then_some((id, width))
    }

    fn usual_name(&self, node: &FormatNode, body: &[FormatNode]) -> &'static str {
        let is_whole = match &self.format.nodes[..] {
            [FormatNode::Line(items), only] => items.len() == 1 && only == node,
            [only] => only == node,
            _ => false,
        };
        let is_node = |item: &LineItem| matches!(item, LineItem::Value(id) if self.evidence[*id].ceiling.is_some());
        match body {
            [FormatNode::Tagged(_)] => "query",
            _ if is_whole && self.has_cases.unwrap_or(body.len() > 1) => "case",
            [FormatNode::Line(items)] if items.len() > 1 && items[..2].iter().all(is_node) => {
                "pair"
            }
            [FormatNode::Line(_)] => "item",
            _ => "block",
        }
    }

    fn items(&mut self, items: &[LineItem]) -> String {
        let is_alone = items.len() == 1;
        let text = |item: &LineItem| match item {
            LineItem::Row(id, count) if !self.format.fields[*id].is_glued => {
                format!("{}[{}]", self.name(*id), self.format.text(count))
            }
            LineItem::Rest(id, Some(mark)) => format!("{}[until {mark}]", self.name(*id)),
            LineItem::Rest(id, None) if self.evidence[*id].kind != TokenKind::Text => {
                format!("{}[1..]", self.name(*id))
            }
            LineItem::Value(id) | LineItem::Row(id, _) | LineItem::Rest(id, None) => {
                self.name(*id).into()
            }
            LineItem::Joined(parts) => {
                parts.iter().map(|(mark, id)| format!("{mark}{}", self.name(*id))).collect()
            }
            LineItem::Group(ids, count) => {
                let own = self.open_record("group", ids.iter().copied());
                let names: Vec<_> = ids.iter().map(|&id| self.name(id)).collect();
                self.records[own].1 = vec![names.join(" ")];
                let name = &self.records[own].0;
                let count = self.format.text(count);
                if is_alone {
                    format!("{name}[{count}..{count}]")
                } else {
                    format!("{name}[{count}]")
                }
            }
        };
        items.iter().map(text).collect::<Vec<_>>().join(" ")
    }
}
