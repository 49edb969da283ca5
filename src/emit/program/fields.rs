//! The statements that read one field's value, row or grid.

use std::cmp::Reverse;

use minijinja::args;

use super::value_type::ValueType;
use super::writer::{ProgramWriter, literal};
use crate::diagnostic::Result;
use crate::plan::{Count, End, FieldId, FieldKind, Formula, Shape};
use crate::template_file::block;

impl ProgramWriter<'_> {
    pub fn field(&mut self, id: FieldId) -> Result<String> {
        let name = &self.names.fields[id].clone();
        let (kind, value) = self.value(id);
        Ok(match &self.plan.fields[id].shape {
            Shape::One => self.define(name, kind, Some(&value)),
            Shape::Row(Count::Exactly(count)) => {
                let (kind, row) = self.row(id, count)?;
                self.define(name, kind, Some(&row))
            }
            Shape::Row(Count::Until(end)) => {
                let push = self.code("push", args!(name, value));
                let reading = self.code("until", args!(self.has_ended(end, false), push));
                block([self.define(name, kind.listed(), None), reading])
            }
            Shape::Grid { rows, width } => {
                let (kind, row) = self.row(id, width)?;
                let rows = self.count(rows)?;
                if self.follows_lines {
                    let body = block([self.code("push", args!(name, row)), self.end_line()]);
                    let reading = self.code("repeat", args!(rows, body));
                    block([self.define(name, kind.listed(), None), reading])
                } else {
                    let grid = self.code("many", args!(rows, row));
                    self.define(name, kind.listed(), Some(&grid))
                }
            }
        })
    }

    /// The type of one value of the field, and the expression that reads it.
    fn value(&self, id: FieldId) -> (ValueType, String) {
        let kind = ValueType::of(self.plan, &self.ranges, id);
        let value = kind.parsed(self.language, &self.token(id));
        (kind, value)
    }

    /// The type of a row of the field, and the expression that reads it.
    fn row(&self, id: FieldId, width: &Formula) -> Result<(ValueType, String)> {
        let (kind, value) = self.value(id);
        if kind != ValueType::Character {
            return Ok((kind.listed(), self.code("many", args!(self.count(width)?, value))));
        }
        let width = self.wide_count(width)?;
        let token = match self.plan.fields[id].stop {
            Some(_) => self.token(id),
            None => self.call("letters", &[&width]),
        };
        Ok((ValueType::String, ValueType::String.parsed(self.language, &token)))
    }

    fn token(&self, id: FieldId) -> String {
        let field = &self.plan.fields[id];
        if let Some(starts) = &field.next_starts {
            return self.call("word_before", &[&literal(&starts.text)]);
        }
        match (&field.kind, field.stop.filter(u8::is_ascii)) {
            (FieldKind::Text(_), _) => {
                self.call("text_before", &[&literal(field.terminator.as_deref().unwrap_or("\n"))])
            }
            (FieldKind::Choice(words), _) if field.has_phrases() => self.one_of(words),
            (_, Some(stop)) => self.call("word_before", &[&literal(&char::from(stop).to_string())]),
            (_, None) => self.call("word", &[]),
        }
    }

    /// Reads one of the words. The longest is tried first, since another may be its start.
    pub fn one_of(&self, words: &[String]) -> String {
        let mut words: Vec<_> = words.iter().map(|word| literal(word)).collect();
        words.sort_by_key(|word| Reverse(word.len()));
        self.call("one_of", &[&self.code("strings", args!(words.join(", ")))])
    }

    /// The test for the end of a list. A mark that `is_alone` ends it only on a line of its own.
    pub fn has_ended(&self, end: &End, is_alone: bool) -> String {
        match end {
            End::Mark(mark) => {
                let followers = if is_alone { "\r\n" } else { " \r\n" };
                self.call("took_mark", &[&literal(mark), &literal(followers)])
            }
            End::Eof => self.call("at_end", &[]),
            End::Blank | End::Line { .. } => self.call("at_line_end", &[]),
        }
    }
}
