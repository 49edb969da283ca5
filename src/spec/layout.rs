//! The first pass over a spec: which records and fields come where.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use index_vec::IndexVec;

use super::bound::Text;
use super::counts::{PendingCount, Target};
use super::field_keys::FieldKeys;
use super::file::SpecFile;
use super::format_checks::{refuse_nesting, refuse_repeat, refuse_size, refuse_unused};
use super::inline::{ends_lines, follow, runs_to_line_end};
use super::kinds::{keywords, kind};
use super::location::Location;
use super::touching::border;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::expr::{Extent, FormatLine, Item, Piece};
use crate::plan::{
    Content, Count, Field, FieldId, FieldKind, Formula, INPUT, Part, Plan, Record, RecordId, Shape,
    Step, Variant,
};

/// The keys of a tag, which the spec does not give.
static TAG_KEYS: LazyLock<FieldKeys> = LazyLock::new(FieldKeys::default);

/// A plan whose counts are still placeholders, and which has no constraints yet.
#[derive(Default)]
pub struct Layout<'a> {
    pub plan: Plan,
    pub counts: Vec<PendingCount<'a>>,
    pub keys: IndexVec<FieldId, &'a FieldKeys>,
    /// The record of the answer, if that was laid out after the input.
    pub answer: Option<RecordId>,
}

/// An entry of `[fields]`.
#[derive(Clone)]
struct FieldDefinition<'a> {
    span: Range<usize>,
    keys: &'a FieldKeys,
    kind: FieldKind,
    keywords: Vec<String>,
}

/// A name in a format line, with its extents.
struct Mention<'a> {
    name: String,
    extents: Vec<Extent>,
    line: &'a Text,
    span: Range<usize>,
}

struct LayoutBuilder<'a> {
    source: &'a Source,
    file: &'a SpecFile,
    definitions: BTreeMap<&'a str, FieldDefinition<'a>>,
    layout: Layout<'a>,
}

pub fn lay_out<'a>(
    source: &'a Source,
    spec: &Location,
    file: &'a SpecFile,
    answer: Option<&'a [Text]>,
) -> Result<Layout<'a>> {
    let records = file.format.get_ref();
    let mut definitions = BTreeMap::new();
    for (name, keys) in &file.fields {
        if records.contains_key(name) {
            return Err(source.error(name.span(), format!("`{name}` is both a field and a record")));
        }
        let kind = kind(source, spec, file.solver.is_some(), name, keys)?;
        let keywords = keywords(source, keys)?;
        definitions.insert(
            name.get_ref().as_str(),
            FieldDefinition { span: name.span(), keys, kind, keywords },
        );
    }
    let Some(lines) = records.get("input") else {
        let message = "[format] needs a record `input`, where reading starts";
        return Err(source.error(file.format.span(), message));
    };
    let mut builder = LayoutBuilder { source, file, definitions, layout: Layout::default() };
    builder.add_record("input", None, |builder, id| builder.steps(id, lines))?;
    if let Some(lines) = answer {
        let case = Some(builder.layout.plan.case);
        let id = builder.add_record("[answer]", case, |builder, id| builder.steps(id, lines))?;
        builder.layout.answer = Some(id);
    }
    if answer.is_some() || file.answer.is_none() {
        refuse_unused(&builder.layout.plan, source, file)?;
    }
    find_lists(&mut builder.layout.plan, builder.layout.answer);
    Ok(builder.layout)
}

/// Each answer stands alone, so the cases make no list of its fields.
fn find_lists(plan: &mut Plan, answer: Option<RecordId>) {
    for id in plan.fields.indices() {
        let round = plan.ancestry(plan.fields[id].record).take_while(|&it| Some(it) != answer);
        let nearest = round.into_iter().find(|&it| plan.records[it].is_repeated());
        if let Some(record) = nearest.filter(|_| !plan.fields[id].is_array()) {
            plan.fields[id].listed_by = Some(record);
            plan.records[record].listed.push(id);
        }
    }
}

impl Mention<'_> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::usage(message).spanning(self.span.clone())
    }
}

impl<'a> LayoutBuilder<'a> {
    fn add_record(
        &mut self,
        name: &str,
        parent: Option<RecordId>,
        steps: impl FnOnce(&mut Self, RecordId) -> Result<Vec<Step>>,
    ) -> Result<RecordId> {
        let plan = &mut self.layout.plan;
        let id = plan.records.next_idx();
        plan.records.push(Record::new(name, id, parent, plan.fields.next_idx()));
        let steps = steps(self, id)?;
        let plan = &mut self.layout.plan;
        plan.records[id].fields.end = plan.fields.next_idx();
        plan.records[id].descendants.end = plan.records.next_idx();
        plan.records[id].steps = steps;
        Ok(id)
    }

    fn steps(&mut self, record: RecordId, lines: &'a [Text]) -> Result<Vec<Step>> {
        let source = self.source;
        let step = |line| self.step(record, line).map_err(|error| source.within(line, error));
        lines.iter().map(step).collect()
    }

    fn step(&mut self, record: RecordId, line: &'a Text) -> Result<Step> {
        refuse_size(&self.layout.plan, 0..line.get_ref().len())?;
        let mut pieces = match self.parse(line)? {
            FormatLine::Plain(pieces) => pieces,
            FormatLine::Tagged(variants) => return self.tagged(record, line, variants),
        };
        if let [Piece { item: Item::Name(name, extents), span, .. }] = &mut pieces[..]
            && self.takes_whole_lines(name, extents)
        {
            let extents = std::mem::take(extents);
            let mention = Mention { name: name.clone(), extents, line, span: span.clone() };
            return self.whole_lines(record, mention);
        }
        self.parts(record, line, pieces, None).map(Step::Line)
    }

    fn parse(&self, line: &Text) -> Result<FormatLine> {
        let is_known = |name: &str| self.definitions.contains_key(name) || self.is_record(name);
        FormatLine::parse(line.get_ref(), is_known)
    }

    fn is_record(&self, name: &str) -> bool {
        self.file.format.get_ref().contains_key(name)
    }

    /// Whether a field with these extents, or a record that stands alone, takes whole lines.
    fn takes_whole_lines(&self, name: &str, extents: &[Extent]) -> bool {
        if runs_to_line_end(extents) {
            return false;
        }
        if self.is_record(name) {
            return true;
        }
        let definition = self.definitions.get(name);
        let is_text = definition.is_some_and(|field| matches!(field.kind, FieldKind::Text(_)));
        match extents {
            [] => false,
            [Extent::Until { .. }] => is_text || ends_lines(extents),
            [Extent::Count(_)] => is_text,
            [_, _, ..] => true,
        }
    }

    /// A record, a grid, or a field repeated a line at a time.
    fn whole_lines(&mut self, parent: RecordId, mention: Mention<'a>) -> Result<Step> {
        let name = &mention.name;
        refuse_repeat(&self.layout.plan, parent, name, None, &mention.span)?;
        let id = match (self.file.format.get_ref().get(name.as_str()), &mention.extents[..]) {
            (Some(lines), [] | [_]) => self.record(parent, &mention, lines)?,
            (Some(_), _) => {
                return Err(mention.error(format!("a record takes one count, as in `{name}[n]`")));
            }
            (None, [_]) => self.bare_record(parent, &mention)?,
            (None, [Extent::Count(_), Extent::Count(_)]) => return self.grid(parent, mention),
            (None, _) => {
                let message = format!("a grid takes two counts, as in `{name}[rows][columns]`");
                return Err(mention.error(message));
            }
        };
        self.repeat(id, mention);
        Ok(Step::Record(id))
    }

    /// Makes the record a repeated one, if it has a count.
    fn repeat(&mut self, id: RecordId, mention: Mention<'a>) {
        if !mention.extents.is_empty() {
            self.layout.plan.records[id].count = Some(Count::Exactly(Formula::ZERO));
            self.defer_count(Target::Record(id), mention);
        }
    }

    fn defer_count(&mut self, target: Target, mention: Mention<'a>) {
        let Mention { extents, line, span, .. } = mention;
        self.layout.counts.push(PendingCount { target, line, span, extents });
    }

    fn record(
        &mut self,
        parent: RecordId,
        mention: &Mention,
        lines: &'a [Text],
    ) -> Result<RecordId> {
        let name = &mention.name;
        refuse_nesting(&self.layout.plan, parent, name, &mention.span)?;
        let plan = &mut self.layout.plan;
        if name == "case" {
            if plan.case != INPUT {
                let error = mention.error("`case` can stand in only one place");
                return Err(error.help("repeat it: `case[2]`"));
            }
            plan.case = plan.records.next_idx();
        }
        self.add_record(name, Some(parent), |builder, id| builder.steps(id, lines))
    }

    fn bare_record(&mut self, parent: RecordId, mention: &Mention) -> Result<RecordId> {
        let id = self.add_record(&mention.name, Some(parent), |builder, id| {
            let content = Content::Field(builder.field(id, mention)?);
            Ok(vec![Step::Line(vec![Part { spaced: false, content }])])
        })?;
        self.layout.plan.records[id].is_bare = true;
        Ok(id)
    }

    fn grid(&mut self, record: RecordId, mention: Mention<'a>) -> Result<Step> {
        let id = self.field(record, &mention)?;
        let field = &mut self.layout.plan.fields[id];
        if let FieldKind::Text(_) = field.kind {
            return Err(mention.error("text takes the rest of its line, so it cannot make a grid"));
        }
        field.shape = Shape::Grid { rows: Formula::ZERO, width: Formula::ZERO };
        self.defer_count(Target::Field(id), mention);
        Ok(Step::Grid(id))
    }

    fn tagged(
        &mut self,
        record: RecordId,
        line: &'a Text,
        variants: Vec<(String, Vec<Piece>)>,
    ) -> Result<Step> {
        let whole = 0..line.get_ref().len();
        let mut tags = vec![];
        for (tag, _) in &variants {
            if tags.contains(tag) {
                let message = format!("the tag `{tag}` is used twice");
                return Err(Diagnostic::usage(message).spanning(whole));
            }
            tags.push(tag.clone());
        }
        refuse_repeat(&self.layout.plan, record, "tag", None, &whole)?;
        let kind = FieldKind::Choice(tags);
        let tag = self.add_field(
            record,
            "tag",
            FieldDefinition { span: line.span(), keys: &TAG_KEYS, kind, keywords: vec![] },
        );
        let mut lines = vec![];
        for (index, (_, pieces)) in variants.into_iter().enumerate() {
            lines.push(self.parts(record, line, pieces, Some(Variant { tag, index }))?);
        }
        Ok(Step::Tagged { tag, variants: lines })
    }

    fn parts(
        &mut self,
        record: RecordId,
        line: &'a Text,
        pieces: Vec<Piece>,
        variant: Option<Variant>,
    ) -> Result<Vec<Part>> {
        let mut parts: Vec<Part> = vec![];
        let mut has_ended = false;
        for piece in pieces {
            let span = piece.span.clone();
            let placed = |error: Diagnostic| error.spanning(span.clone());
            if has_ended {
                return Err(placed(Diagnostic::usage(
                    "the list before this runs to the end of the line",
                )));
            }
            if let Some(before) = parts.last() {
                follow(&mut self.layout.plan, before, &piece).map_err(placed)?;
            }
            let is_apart = piece.spaced || parts.is_empty();
            let content = match piece.item {
                Item::Literal(text) => Content::Literal(text),
                Item::Name(name, extents) => {
                    has_ended = runs_to_line_end(&extents);
                    let mention = Mention { name, extents, line, span: piece.span };
                    if !self.is_record(&mention.name) {
                        Content::Field(self.field_within_line(record, mention, variant)?)
                    } else if is_apart {
                        Content::Record(self.record_within_line(record, mention, variant)?)
                    } else {
                        return Err(mention.error("a space must come before a record"));
                    }
                }
            };
            let part = Part { spaced: piece.spaced, content };
            if piece.touches
                && let Some((before, next)) = parts.last().and_then(Part::field).zip(part.field())
            {
                self.let_touch(before, next).map_err(placed)?;
            }
            parts.push(part);
        }
        Ok(parts)
    }

    fn let_touch(&mut self, before: FieldId, next: FieldId) -> Result<()> {
        let Layout { plan, keys, .. } = &mut self.layout;
        let starts =
            border((&plan.fields[before], keys[before]), (&plan.fields[next], keys[next]))?;
        plan.fields[before].next_starts = Some(starts);
        Ok(())
    }

    fn field_within_line(
        &mut self,
        record: RecordId,
        mention: Mention<'a>,
        variant: Option<Variant>,
    ) -> Result<FieldId> {
        let name = &mention.name;
        if self.takes_whole_lines(name, &mention.extents) {
            let message =
                format!("`{name}` takes whole lines here, so it needs a string of its own");
            return Err(mention.error(message));
        }
        refuse_repeat(&self.layout.plan, record, name, variant, &mention.span)?;
        let id = self.field(record, &mention)?;
        let is_text = matches!(self.layout.plan.fields[id].kind, FieldKind::Text(_));
        if is_text && !mention.extents.is_empty() {
            return Err(mention.error("text takes the rest of its line, so it cannot make a row"));
        }
        self.layout.plan.fields[id].variant = variant;
        if !mention.extents.is_empty() {
            self.layout.plan.fields[id].shape = Shape::Row(Count::Exactly(Formula::ZERO));
            self.defer_count(Target::Field(id), mention);
        }
        Ok(id)
    }

    fn record_within_line(
        &mut self,
        parent: RecordId,
        mention: Mention<'a>,
        variant: Option<Variant>,
    ) -> Result<RecordId> {
        let name = &mention.name;
        let lines = &self.file.format.get_ref()[name.as_str()];
        refuse_repeat(&self.layout.plan, parent, name, variant, &mention.span)?;
        let misfit = || {
            mention
                .error(format!("`{name}` takes whole lines here, so it needs a string of its own"))
                .help("a record along a line is one string with a value in it, and no tags")
        };
        let [line] = &lines[..] else { return Err(misfit()) };
        if name == "case" || mention.extents.len() > 1 || ends_lines(&mention.extents) {
            return Err(misfit());
        }
        let source = self.source;
        let placed = |error| source.within(line, error);
        let FormatLine::Plain(pieces) = self.parse(line).map_err(placed)? else {
            return Err(misfit());
        };
        refuse_nesting(&self.layout.plan, parent, name, &mention.span)?;
        let id = self.add_record(name, Some(parent), |builder, id| {
            let mut parts = builder.parts(id, line, pieces, variant).map_err(placed)?;
            // Each record is parted from what comes before it, as a value is.
            parts.first_mut().ok_or_else(misfit)?.spaced = true;
            Ok(vec![Step::Line(parts)])
        })?;
        let record = &mut self.layout.plan.records[id];
        record.is_inline = true;
        record.variant = variant;
        self.repeat(id, mention);
        Ok(id)
    }

    fn field(&mut self, record: RecordId, mention: &Mention) -> Result<FieldId> {
        let name = mention.name.as_str();
        let Some(definition) = self.definitions.get(name).cloned() else {
            let known = self.file.fields.keys().chain(self.file.format.get_ref().keys());
            return Err(mention
                .error(format!("`{name}` is neither a field nor a record"))
                .suggest(name, known.map(|known| known.get_ref().as_str())));
        };
        Ok(self.add_field(record, name, definition))
    }

    fn add_field(
        &mut self,
        record: RecordId,
        name: &str,
        definition: FieldDefinition<'a>,
    ) -> FieldId {
        let FieldDefinition { span, keys, kind, keywords } = definition;
        self.layout.keys.push(keys);
        self.layout.plan.fields.push(Field {
            keywords,
            wrap: keys.wrap.unwrap_or(false),
            padding: keys.padding.map_or(0, usize::from),
            ..Field::new(name, span, record, kind)
        })
    }
}
