//! A case as JSON. It is written by hand so that decimals stay exact and nothing is built up.

use super::{Cursor, Values};
use crate::spec::{Content, FieldId, GroupId, Kind, Part, Plan, Shape, Step};

pub fn case_to_json(plan: &Plan, values: &Values) -> String {
    let mut cursor = Cursor::new(plan);
    // A field with a rule across cases still has the earlier cases' values.
    for &id in plan.groups[plan.case].rules.iter().flat_map(|rule| rule.fields()) {
        cursor.fields[id] = values.columns[id].len().saturating_sub(1);
    }
    let mut writer = Writer { plan, values, cursor, json: String::new() };
    writer.record(plan.case);
    writer.json
}

struct Writer<'a> {
    plan: &'a Plan,
    values: &'a Values,
    cursor: Cursor,
    json: String,
}

impl Writer<'_> {
    fn string(&mut self, text: &str) {
        self.json += &serde_json::Value::from(text).to_string();
    }

    fn key(&mut self, name: &str) {
        if !self.json.ends_with('{') {
            self.json.push(',');
        }
        self.string(name);
        self.json.push(':');
    }

    fn list(&mut self, length: usize, mut item: impl FnMut(&mut Self, usize)) {
        self.json.push('[');
        for at in 0..length {
            if at > 0 {
                self.json.push(',');
            }
            item(self, at);
        }
        self.json.push(']');
    }

    fn record(&mut self, id: GroupId) {
        let group = &self.plan.groups[id];
        if group.bare {
            return self.field(group.fields.start);
        }
        self.json.push('{');
        for step in &group.steps {
            match step {
                Step::Line(parts) => self.line(parts),
                Step::Tagged { tag, variants } => {
                    let variant = self.values.columns[*tag].number(self.cursor.fields[*tag]);
                    self.entry(*tag);
                    self.line(&variants[variant as usize]);
                }
                Step::Grid(field) => self.entry(*field),
                Step::Group(inner) => {
                    self.key(&self.plan.groups[*inner].name);
                    let length = self.cursor.run(self.plan, self.values, *inner).unwrap_or(0);
                    match self.plan.groups[*inner].count {
                        Some(_) => self.list(length, |writer, _| writer.record(*inner)),
                        None => self.record(*inner),
                    }
                }
            }
        }
        self.json.push('}');
    }

    fn line(&mut self, parts: &[Part]) {
        for part in parts {
            if let Content::Field(id) = part.content {
                self.entry(id);
            }
        }
    }

    fn entry(&mut self, id: FieldId) {
        self.key(&self.plan.fields[id].name);
        self.field(id);
    }

    fn field(&mut self, id: FieldId) {
        let block = self.cursor.block(self.plan, self.values, id).unwrap_or_default();
        match self.plan.fields[id].shape {
            Shape::One => self.value(id, block.start),
            Shape::Row(_) => self.row(id, block.start, block.width),
            Shape::Grid { .. } => self.list(block.rows, |writer, row| {
                writer.row(id, block.start + row * block.width, block.width)
            }),
        }
    }

    fn row(&mut self, id: FieldId, start: usize, width: usize) {
        match self.plan.fields[id].kind {
            Kind::Char(_) => self.string(&String::from_utf8_lossy(
                &self.values.columns[id].bytes[start..start + width],
            )),
            _ => self.list(width, |writer, at| writer.value(id, start + at)),
        }
    }

    fn value(&mut self, id: FieldId, at: usize) {
        let (field, column) = (&self.plan.fields[id], &self.values.columns[id]);
        match field.kind {
            Kind::Number(_) => self.json += &field.spell(column.number(at)),
            Kind::Word(_) | Kind::Text(_) => self.string(column.text(at)),
            Kind::Char(_) | Kind::Choice(_) => self.string(&field.spell(column.number(at))),
        }
    }
}
