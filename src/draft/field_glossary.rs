//! Which field a name stands for, in one sentence.

use super::format::{DraftFieldId, DraftVariant, FormatNode};
use super::notation::{Math, Symbol};
use super::record_layout::RecordLayout;

#[derive(Clone, Copy)]
pub struct FieldGlossary<'a> {
    pub layout: &'a RecordLayout<'a>,
    pub sentence: usize,
    /// Where a name stands for several fields, it is this one, or else one on its line.
    focus: Option<DraftFieldId>,
    /// The only kind of query that is spoken of.
    pub variant: Option<&'a DraftVariant>,
}

impl<'a> FieldGlossary<'a> {
    pub fn new(layout: &'a RecordLayout<'a>, sentence: usize) -> Self {
        Self { layout, sentence, focus: None, variant: None }
    }

    /// A glossary for each way to match the symbols with fields.
    pub fn readings(self, symbols: &[&Symbol]) -> Vec<Self> {
        let namesakes = symbols.iter().map(|symbol| self.namesakes(symbol));
        let focuses: Vec<_> = namesakes.filter(|ids| ids.len() > 1).flatten().collect();
        let places = &self.layout.places;
        // A query can only be compared with itself.
        let is_whole = |glossary: &Self| {
            let fields = symbols.iter().filter_map(|symbol| glossary.field(symbol));
            let lines: Vec<_> =
                fields.filter(|&id| self.is_in_query(id)).map(|id| places[id].line).collect();
            lines.iter().all(|line| *line == lines[0])
        };
        let focused = focuses.iter().map(|&id| Self { focus: Some(id), ..self }).filter(is_whole);
        if focuses.is_empty() { vec![self] } else { focused.collect() }
    }

    pub fn field(self, symbol: &Symbol) -> Option<DraftFieldId> {
        let places = &self.layout.places;
        let distance = |&id: &DraftFieldId| {
            self.focus.map(|focus| (id != focus, places[id].line != places[focus].line))
        };
        self.namesakes(symbol).into_iter().min_by_key(distance)
    }

    pub fn namesakes(self, symbol: &Symbol) -> Vec<DraftFieldId> {
        if let Some(id) = symbol.field() {
            return vec![id];
        }
        let fields = &self.layout.format.fields;
        let is_meant = |id: DraftFieldId| {
            let line = self.layout.places[id].line;
            !self.is_in_query(id) || self.variant.is_none_or(|(_, items)| items == line)
        };
        let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
            (0..fields.len()).filter(|&id| is_it(&fields[id].symbol) && is_meant(id)).collect()
        };
        let stem = symbol.indexed();
        // `x_i` also stands for `x1` and `x2`.
        let is_numbered = |own: &str| {
            stem.is_general()
                && own.strip_prefix(&stem.name).is_some_and(|it| it.parse::<u8>().is_ok())
        };
        let mut ids = [symbol.joined(), symbol.name.clone(), stem.name.clone()]
            .map(|name| named(&|own| own == name))
            .into_iter()
            .find(|ids| !ids.is_empty())
            .unwrap_or_else(|| named(&is_numbered));
        let declared = |id: DraftFieldId| fields[id].declared.map(|it| it.sentence);
        prefer(&mut ids, |id| self.variant.is_some() && self.is_in_query(id));
        prefer(&mut ids, |id| self.layout.places[id].is_listed() || !stem.has_subscript());
        prefer(&mut ids, |id| declared(id) == Some(self.sentence));
        // A later sentence speaks of the queries of every type, but only of the latest other line.
        let plain = ids.iter().filter(|&&id| !self.is_in_query(id));
        let latest = plain.filter_map(|&id| declared(id)).filter(|&it| it <= self.sentence).max();
        let has_queries = ids.iter().any(|&id| self.is_in_query(id));
        prefer(&mut ids, |id| latest.is_some() && !has_queries && declared(id) == latest);
        ids
    }

    fn is_in_query(self, id: DraftFieldId) -> bool {
        let repeat = self.layout.places[id].repeat;
        matches!(repeat, Some(FormatNode::Repeat(_, body)) if matches!(body[..], [FormatNode::Tagged(_)]))
    }

    /// The same, for the queries with this tag, or else for the kind of query with this number.
    pub fn in_query(self, kind: &Math) -> Option<Self> {
        let variants = self.layout.format.variants()?;
        let tagged = |tag: &str| variants.iter().find(|(own, _)| own == tag);
        let tag = kind.as_call().map_or(kind, |(_, form)| form.first().unwrap_or(kind));
        let variant = if let Math::Number(number) = tag {
            let are_numbers = variants.iter().all(|it| it.0.parse::<u8>().is_ok());
            tagged(&number.to_string()).filter(|_| are_numbers)
        } else {
            tagged(tag.as_text()?)
        };
        Some(Self { variant: Some(variant?), ..self })
    }
}

/// Narrows the fields to those for which `holds` is true, unless that would leave none.
fn prefer(ids: &mut Vec<DraftFieldId>, holds: impl Fn(DraftFieldId) -> bool) {
    if ids.iter().any(|&id| holds(id)) {
        ids.retain(|&id| holds(id));
    }
}
