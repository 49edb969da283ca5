//! The reader's inverse: values → the canonical text.

use super::{Cursor, Values};
use crate::spec::{Content, Count, End, FieldId, GroupId, INPUT, Kind, Part, Plan, Shape, Step};

pub fn print(plan: &Plan, values: &Values) -> Vec<u8> {
    let mut printer =
        Printer { plan, values, cursor: Cursor::new(plan), text: vec![], last_blank_mark: None };
    printer.group(INPUT);
    // The end of the input ends an `until blank` by itself.
    if printer.last_blank_mark == Some(printer.text.len()) {
        printer.text.pop();
    }
    printer.text
}

struct Printer<'a> {
    plan: &'a Plan,
    values: &'a Values,
    cursor: Cursor,
    text: Vec<u8>,
    /// Where the latest blank line that ends a list ends.
    last_blank_mark: Option<usize>,
}

impl Printer<'_> {
    fn group(&mut self, id: GroupId) {
        let group = &self.plan.groups[id];
        for _ in 0..self.cursor.run(self.plan, self.values, id).unwrap_or(0) {
            group.steps.iter().for_each(|step| self.step(step));
        }
        match &group.count {
            Some(Count::Until { end: End::Mark(mark), .. }) => {
                self.text.extend(mark.bytes().chain(*b"\n"))
            }
            Some(Count::Until { end: End::Blank, .. }) => {
                self.text.push(b'\n');
                self.last_blank_mark = Some(self.text.len());
            }
            _ => {}
        }
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Line(parts) => self.line(parts),
            Step::Tagged { tag, variants } => {
                let variant = self.values.columns[*tag].number(self.cursor.fields[*tag]);
                self.field(*tag, false);
                self.line(&variants[variant as usize]);
            }
            Step::Grid(id) => {
                let block = self.cursor.block(self.plan, self.values, *id).unwrap_or_default();
                for row in 0..block.rows {
                    self.row(*id, block.start + row * block.width, block.width, false);
                    self.text.push(b'\n');
                }
            }
            Step::Group(inner) => self.group(*inner),
        }
    }

    fn line(&mut self, parts: &[Part]) {
        for part in parts {
            match &part.content {
                Content::Literal(text) => self.word(text.as_bytes(), part.spaced),
                Content::Field(id) => self.field(*id, part.spaced),
            }
        }
        self.text.push(b'\n');
    }

    fn field(&mut self, id: FieldId, spaced: bool) {
        let block = self.cursor.block(self.plan, self.values, id).unwrap_or_default();
        self.row(id, block.start, block.width, spaced);
        if let Shape::Row(Count::Until { end: End::Mark(mark), .. }) = &self.plan.fields[id].shape {
            self.word(mark.as_bytes(), spaced || block.width > 0);
        }
    }

    fn row(&mut self, id: FieldId, start: usize, width: usize, spaced: bool) {
        let (field, column) = (&self.plan.fields[id], &self.values.columns[id]);
        if let (Kind::Char(_), 1..) = (&field.kind, width) {
            return self.word(&column.bytes[start..start + width], spaced);
        }
        for at in start..start + width {
            let spaced = spaced || at > start;
            match column.parsed.get(at).and_then(|parsed| parsed.respelled.as_ref()) {
                Some(respelled) => self.word(respelled.as_bytes(), spaced),
                None if field.is_string() => self.word(column.string(at), spaced),
                None if field.is_int() => {
                    self.word(itoa::Buffer::new().format(column.ints[at]).as_bytes(), spaced)
                }
                None => self.word(field.spell(column.number(at)).as_bytes(), spaced),
            }
        }
    }

    fn word(&mut self, word: &[u8], spaced: bool) {
        if spaced && self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b' ');
        }
        self.text.extend_from_slice(word);
    }
}
