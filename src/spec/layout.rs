//! The first pass over a spec: which records and fields come where.

use std::collections::BTreeMap;
use std::ops::Range;

use super::file::{FieldFile, SpecFile, Text};
use super::kinds::{is_set, kind};
use super::*;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::expr::{Extent, FormatLine, Item, Piece};

/// How deep records may lie within records.
const MAX_DEPTH: usize = 50;
/// How many places of fields and records a format may have.
const MAX_PLACES: usize = 2000;

/// A plan whose counts are still placeholders, and which has no constraints yet.
pub struct Layout<'a> {
    pub plan: Plan,
    pub counts: Vec<PendingCount<'a>>,
    /// For each field, its definition.
    pub definitions: Vec<&'a FieldFile>,
}

pub struct PendingCount<'a> {
    pub target: Target,
    pub line: &'a Text,
    pub span: Range<usize>,
    pub extents: Vec<Extent>,
}

#[derive(Clone, Copy)]
pub enum Target {
    Field(FieldId),
    Group(GroupId),
}

struct Builder<'a> {
    source: &'a Source,
    file: &'a SpecFile,
    kinds: BTreeMap<&'a str, (&'a Text, &'a FieldFile, Kind)>,
    layout: Layout<'a>,
}

/// The definition of a tag, which the spec does not give.
static TAG: std::sync::LazyLock<FieldFile> = std::sync::LazyLock::new(FieldFile::default);

pub fn lay_out<'a>(
    source: &'a Source,
    location: &Location,
    file: &'a SpecFile,
) -> Result<Layout<'a>> {
    let records = file.format.get_ref();
    let mut kinds = BTreeMap::new();
    for (name, field) in &file.fields {
        if records.contains_key(name) {
            return Err(source.error(name.span(), format!("`{name}` is both a field and a record")));
        }
        kinds.insert(name.get_ref().as_str(), (name, field, kind(source, location, name, field)?));
    }
    let Some(lines) = records.get("input") else {
        let message = "[format] needs a record `input`, where reading starts";
        return Err(source.error(file.format.span(), message));
    };
    let plan = Plan { fields: vec![], groups: vec![], case: INPUT };
    let layout = Layout { plan, counts: vec![], definitions: vec![] };
    let mut builder = Builder { source, file, kinds, layout };
    builder.group("input", None, |builder, id| builder.steps(id, lines))?;
    builder.refuse_unused()?;
    Ok(builder.layout)
}

impl<'a> Builder<'a> {
    fn group(
        &mut self,
        name: &str,
        parent: Option<GroupId>,
        steps: impl FnOnce(&mut Self, GroupId) -> Result<Vec<Step>>,
    ) -> Result<GroupId> {
        let plan = &mut self.layout.plan;
        let (id, first) = (plan.groups.len(), plan.fields.len());
        plan.groups.push(Group { name: name.into(), parent, ..Group::default() });
        let steps = steps(self, id)?;
        let plan = &mut self.layout.plan;
        plan.groups[id].fields = first..plan.fields.len();
        plan.groups[id].groups = id..plan.groups.len();
        plan.groups[id].steps = steps;
        Ok(id)
    }

    fn steps(&mut self, group: GroupId, lines: &'a [Text]) -> Result<Vec<Step>> {
        let source = self.source;
        lines
            .iter()
            .map(|line| self.step(group, line).map_err(|error| source.within(line, error)))
            .collect()
    }

    fn step(&mut self, group: GroupId, line: &'a Text) -> Result<Step> {
        let plan = &self.layout.plan;
        if plan.fields.len() + plan.groups.len() > MAX_PLACES {
            let message =
                format!("the format has more than the limit of {MAX_PLACES} fields and records");
            return Err(Diagnostic::limit(message).spanning(0..line.get_ref().len()));
        }
        let mut pieces = match FormatLine::parse(line.get_ref())? {
            FormatLine::Plain(pieces) => pieces,
            FormatLine::Tagged(variants) => return self.tagged(group, line, variants),
        };
        if let [Piece { item: Item::Name(name, extents), span, .. }] = &mut pieces[..]
            && self.takes_whole_lines(name, extents)
        {
            return self.block(group, line, name, std::mem::take(extents), span.clone());
        }
        self.parts(group, line, pieces, 0..0).map(Step::Line)
    }

    fn takes_whole_lines(&self, name: &str, extents: &[Extent]) -> bool {
        let is_text = matches!(self.kinds.get(name), Some((_, _, Kind::Text(_))));
        match extents {
            _ if self.file.format.get_ref().contains_key(name) => true,
            [] => false,
            [Extent::Until { end, .. }] => is_text || end == "eof" || end == "blank",
            [Extent::Count(_)] => is_text,
            _ => true,
        }
    }

    /// A record, a grid, or a field repeated a line at a time.
    fn block(
        &mut self,
        parent: GroupId,
        line: &'a Text,
        name: &str,
        extents: Vec<Extent>,
        span: Range<usize>,
    ) -> Result<Step> {
        let error = |message: String| Err(Diagnostic::usage(message).spanning(span.clone()));
        self.refuse_repeat(parent, name, 0..0, &span)?;
        let id = match (self.file.format.get_ref().get(name), &extents[..]) {
            (Some(lines), [] | [_]) => self.record(parent, name, lines, &span)?,
            (Some(_), _) => return error(format!("a record takes one count, as in `{name}[n]`")),
            (None, [_]) => {
                let id = self.group(name, Some(parent), |builder, id| {
                    let content = Content::Field(builder.field(id, name, &span)?);
                    Ok(vec![Step::Line(vec![Part { spaced: false, content }])])
                })?;
                self.layout.plan.groups[id].bare = true;
                id
            }
            (None, [Extent::Count(_), Extent::Count(_)]) => {
                let id = self.field(parent, name, &span)?;
                if matches!(self.layout.plan.fields[id].kind, Kind::Text(_)) {
                    return error(
                        "text takes the rest of its line, so it cannot make a grid".into(),
                    );
                }
                self.layout.plan.fields[id].shape =
                    Shape::Grid { rows: Formula::ZERO, width: Formula::ZERO };
                self.layout.counts.push(PendingCount {
                    target: Target::Field(id),
                    line,
                    span,
                    extents,
                });
                return Ok(Step::Grid(id));
            }
            (None, _) => {
                return error(format!("a grid takes two counts, as in `{name}[rows][columns]`"));
            }
        };
        if !extents.is_empty() {
            self.layout.plan.groups[id].count = Some(Count::Exactly(Formula::ZERO));
            self.layout.counts.push(PendingCount {
                target: Target::Group(id),
                line,
                span,
                extents,
            });
        }
        Ok(Step::Group(id))
    }

    fn record(
        &mut self,
        parent: GroupId,
        name: &str,
        lines: &'a [Text],
        span: &Range<usize>,
    ) -> Result<GroupId> {
        let plan = &self.layout.plan;
        let error = if plan.ancestry(parent).any(|outer| plan.groups[outer].name == name) {
            Diagnostic::usage(format!("the record `{name}` contains itself"))
        } else if plan.ancestry(parent).count() >= MAX_DEPTH {
            Diagnostic::limit(format!("records are nested deeper than the limit of {MAX_DEPTH}"))
        } else if name == "case" && plan.case != INPUT {
            Diagnostic::usage("`case` can stand in only one place").help("repeat it: `case[2]`")
        } else {
            if name == "case" {
                self.layout.plan.case = plan.groups.len();
            }
            return self.group(name, Some(parent), |builder, id| builder.steps(id, lines));
        };
        Err(error.spanning(span.clone()))
    }

    fn tagged(
        &mut self,
        group: GroupId,
        line: &'a Text,
        variants: Vec<(String, Vec<Piece>)>,
    ) -> Result<Step> {
        let whole = 0..line.get_ref().len();
        let tags: Vec<_> = variants.iter().map(|(tag, _)| tag.clone()).collect();
        if let Some((_, tag)) = tags.iter().enumerate().find(|(at, tag)| tags[..*at].contains(tag))
        {
            return Err(Diagnostic::usage(format!("the tag `{tag}` is used twice")).spanning(whole));
        }
        self.refuse_repeat(group, "tag", 0..0, &whole)?;
        let tag = self.push_field(group, "tag", line.span(), &TAG, Kind::Choice(tags));
        let mut lines = vec![];
        for (value, (_, pieces)) in variants.into_iter().enumerate() {
            let first = self.layout.plan.fields.len();
            lines.push(self.parts(group, line, pieces, tag + 1..first)?);
            self.layout.plan.fields[first..]
                .iter_mut()
                .for_each(|field| field.variant = Some((tag, value)));
        }
        Ok(Step::Tagged { tag, variants: lines })
    }

    fn parts(
        &mut self,
        group: GroupId,
        line: &'a Text,
        pieces: Vec<Piece>,
        rivals: Range<FieldId>,
    ) -> Result<Vec<Part>> {
        let mut parts: Vec<Part> = vec![];
        for Piece { spaced, item, span } in pieces {
            let error = |message: String| Err(Diagnostic::usage(message).spanning(span.clone()));
            let before = match parts.last() {
                Some(&Part { content: Content::Field(id), .. }) => {
                    Some(&mut self.layout.plan.fields[id])
                }
                _ => None,
            };
            match (before, &item) {
                (Some(field), _) if matches!(field.kind, Kind::Text(_)) => {
                    return error(format!(
                        "nothing can follow `{}`, which takes the rest of the line",
                        field.name
                    ));
                }
                (Some(field), Item::Literal(text)) => {
                    field.stop =
                        Some(text.as_bytes()[0]).filter(|&byte| !spaced || b",;:".contains(&byte))
                }
                (Some(_), Item::Name(..)) if !spaced => {
                    return error("a space must come between two fields".into());
                }
                _ => {}
            }
            let content = match item {
                Item::Literal(text) => Content::Literal(text),
                Item::Name(name, extents) => {
                    if self.takes_whole_lines(&name, &extents) {
                        return error(format!(
                            "`{name}` takes whole lines here, so it needs a string of its own"
                        ));
                    }
                    self.refuse_repeat(group, &name, rivals.clone(), &span)?;
                    let id = self.field(group, &name, &span)?;
                    if !extents.is_empty() {
                        self.layout.plan.fields[id].shape =
                            Shape::Row(Count::Exactly(Formula::ZERO));
                        self.layout.counts.push(PendingCount {
                            target: Target::Field(id),
                            line,
                            span,
                            extents,
                        });
                    }
                    Content::Field(id)
                }
            };
            parts.push(Part { spaced, content });
        }
        Ok(parts)
    }

    fn field(&mut self, group: GroupId, name: &str, span: &Range<usize>) -> Result<FieldId> {
        let Some((key, definition, kind)) = self.kinds.get(name).cloned() else {
            let known = self.file.fields.keys().chain(self.file.format.get_ref().keys());
            return Err(Diagnostic::usage(format!("`{name}` is neither a field nor a record"))
                .spanning(span.clone())
                .suggest(name, known.map(|known| known.get_ref().as_str())));
        };
        Ok(self.push_field(group, name, key.span(), definition, kind))
    }

    fn push_field(
        &mut self,
        group: GroupId,
        name: &str,
        span: Range<usize>,
        definition: &'a FieldFile,
        kind: Kind,
    ) -> FieldId {
        self.layout.definitions.push(definition);
        self.layout.plan.fields.push(Field {
            name: name.into(),
            span,
            group,
            variant: None,
            kind,
            shape: Shape::One,
            bounds: [None, None],
            conditions: vec![],
            rules: vec![],
            sum: None,
            stop: None,
            wrap: is_set(&definition.wrap),
            padding: definition
                .padding
                .as_ref()
                .map_or(0, |padding| usize::from(*padding.get_ref())),
            named: false,
        });
        self.layout.plan.fields.len() - 1
    }

    /// Names are keys in JSON, so a record holds each only once.
    fn refuse_repeat(
        &self,
        group: GroupId,
        name: &str,
        rivals: Range<FieldId>,
        span: &Range<usize>,
    ) -> Result<()> {
        let plan = &self.layout.plan;
        if plan.fields_named(name).any(|id| plan.fields[id].group == group && !rivals.contains(&id))
            || plan.groups.iter().any(|inner| inner.parent == Some(group) && inner.name == name)
        {
            return Err(Diagnostic::usage(format!(
                "`{name}` is read twice in the record `{}`",
                plan.groups[group].name
            ))
            .spanning(span.clone())
            .help("give the second a name of its own, or repeat a record, as in `point[2]`"));
        }
        Ok(())
    }

    fn refuse_unused(&self) -> Result<()> {
        let plan = &self.layout.plan;
        let is_unread = |name: &&Text| {
            let name = name.get_ref();
            plan.fields_named(name).next().is_none()
                && plan.groups.iter().all(|group| group.name != *name)
        };
        match self.file.format.get_ref().keys().chain(self.file.fields.keys()).find(is_unread) {
            Some(name) => Err(self
                .source
                .error(name.span(), format!("`{name}` is never read"))
                .help("name it in a record of [format], or remove it")),
            None => Ok(()),
        }
    }
}
