//! Finds a value again in the text, and says where in the format it is.

use super::Reader;
use super::spacing::{line, token};
use crate::diagnostic::{Diagnostic, Site};
use crate::spec::{FieldId, GroupId, Kind, Shape};

/// Where the token after the first `count` starts.
pub fn skip_tokens(text: &[u8], count: usize) -> usize {
    let is_blank = |at: usize| text[at] == b' ' || text[at] == b'\n';
    (0..text.len())
        .filter(|&at| !is_blank(at) && (at == 0 || is_blank(at - 1)))
        .nth(count)
        .unwrap_or(text.len())
}

impl Reader<'_> {
    pub fn error_at(&self, id: FieldId, index: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::input(message).at(self.site(id, index))
    }

    /// Places an error at a value, or at its span within the value.
    pub fn place(&self, id: FieldId, index: usize, error: Diagnostic) -> Diagnostic {
        let Some(whole) = self.find(id, index) else { return error };
        let span = error.span.clone().unwrap_or(0..whole.len());
        error.spanning(span).placed(|span| {
            Some(
                self.input
                    .site(whole.start + span.start..whole.start + span.end)?
                    .labelled(self.label(id, index)),
            )
        })
    }

    pub fn site(&self, id: FieldId, index: usize) -> Option<Site> {
        let site = self.find(id, index).and_then(|span| self.input.site(span));
        site.map(|site| site.labelled(self.label(id, index)))
    }

    fn find(&self, id: FieldId, index: usize) -> Option<std::ops::Range<usize>> {
        let (field, marks) = (&self.plan.fields[id], &self.scope.values.columns[id].marks);
        let mark = marks[..marks.partition_point(|mark| mark.index <= index)].last()?;
        let (text, later) = (self.input.text_from(mark.offset)?, index - mark.index);
        let (start, length) = match field.kind {
            Kind::Char(_) => ((0..text.len()).filter(|&at| text[at] != b' ').nth(later)?, 1),
            Kind::Text(_) => (0, line(text).len()),
            _ => {
                let start = skip_tokens(text, later * mark.stride);
                (start, token(&text[start..], field.stop).len())
            }
        };
        Some(mark.offset + start..mark.offset + start + length)
    }

    /// "case 2, player 4", for the record of `group` that is being read.
    pub(super) fn context(&self, group: GroupId) -> String {
        self.records(group, 0).join(", ")
    }

    /// The records round `group`, from the outside in, with the innermost `back` records earlier.
    fn records(&self, group: GroupId, mut back: usize) -> Vec<String> {
        let mut records = vec![];
        for id in self.plan.ancestry(group).filter(|&id| self.plan.groups[id].count.is_some()) {
            // A value from before this group's latest run has no known number in it.
            if let Some(number @ 1..) = self.ordinals[id].checked_sub(back) {
                records.insert(0, format!("{} {number}", self.plan.groups[id].name));
                back = 0;
            } else if self.plan.groups[id].parent == Some(self.plan.case) {
                back = 0;
            } else {
                back = usize::MAX;
            }
        }
        records
    }

    /// "case 2, matrix 4, a[3][7]".
    pub(super) fn label(&self, id: FieldId, index: usize) -> String {
        let (field, column) = (&self.plan.fields[id], &self.scope.values.columns[id]);
        let back = match field.shape {
            Shape::One => column.len().saturating_sub(index + 1),
            _ => column.blocks.iter().rev().take_while(|block| block.start > index).count(),
        };
        let mut parts = self.records(field.group, back);
        if !self.plan.groups[field.group].bare {
            parts.push(self.value_name(id, index));
        }
        parts.join(", ")
    }

    /// "B", "a[3]" or "a[3][7]".
    pub(super) fn value_name(&self, id: FieldId, index: usize) -> String {
        let (field, column) = (&self.plan.fields[id], &self.scope.values.columns[id]);
        let Some(block) = column.blocks.iter().rfind(|block| block.start <= index) else {
            return field.name.clone();
        };
        let (at, width) = (index - block.start, block.width.max(1));
        match field.shape {
            Shape::Grid { .. } => format!("{}[{}][{}]", field.name, at / width, at % width),
            _ => format!("{}[{at}]", field.name),
        }
    }
}
