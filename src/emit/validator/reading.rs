//! The validator's one function: it reads the format, and checks each constraint where it is due.

use minijinja::args;

use super::checker_keys::CheckerKeys;
use super::checks::{CheckWriter, StatedConstraint, is_plain_number};
use super::python::{literal, literals, python};
use super::regex;
use super::variables::FieldVariables;
use crate::diagnostic::visible;
use crate::plan::{
    ConstraintKind, Content, Count, Due, End, FieldId, FieldKind, FoldLoop, Formula, Part, Plan,
    RecordId, Shape, Step, Term,
};
use crate::template_file::block;

/// Its methods give the code that reads and checks a part of the format.
pub struct ValidatorWriter<'a> {
    pub plan: &'a Plan,
    pub stated: &'a [StatedConstraint<'a>],
    pub checks: CheckWriter<'a>,
    /// If it writes a checker, which judges an answer after each case.
    pub checker: Option<CheckerKeys<'a>>,
}

impl ValidatorWriter<'_> {
    /// Reads a record as often as it comes.
    pub fn run(&mut self, id: RecordId) -> String {
        let record = &self.plan.records[id];
        let body = self.record(id);
        let Some(count) = &record.count else { return body };
        let lists = record.listed.iter().filter(|&&field| self.needs_list(field));
        let mut code: Vec<_> =
            lists.map(|&field| python("new_list", args!(&self.names(field).list))).collect();
        let batches = self.batches(id).unwrap_or_default();
        let position = &self.checks.names.counters.records[id];
        match count {
            Count::Exactly(formula) => {
                code.push(python(
                    "counted_run",
                    args!(position, self.repeats(id, formula), batches, body),
                ));
            }
            Count::Until(end) => {
                let has_ended = match end {
                    End::Mark(mark) if record.is_inline || self.plan.is_one_int(id) => {
                        python("took_mark", args!(literal(mark), ""))
                    }
                    End::Mark(mark) => python("took_lone_mark", args!(literal(mark))),
                    End::Blank => python("took_blank_line", args!(position)),
                    End::Eof => python("at_end", &[]),
                    End::Line { .. } => self.at_line_end(id, end),
                };
                code.push(python("open_run", args!(position, has_ended, batches, body)));
                if end.mark().is_some() && !record.is_inline {
                    code.push(python("end_line", &[]));
                }
            }
        }
        code.push(self.check(Due::Run(id)));
        block(code)
    }

    pub fn names(&self, id: FieldId) -> &FieldVariables {
        &self.checks.names.fields[id]
    }

    pub fn count(&self, formula: &Formula) -> String {
        self.checks.printer(None, false).text_or(&formula.term, "0")
    }

    /// A count of rows or records, each of which may take no text at all.
    fn repeats(&self, record: RecordId, formula: &Formula) -> String {
        let count = self.count(formula);
        if self.is_printed(record) { python("repeats", args!(count)) } else { count }
    }

    /// In an output, a list that cannot be empty may start after blank lines.
    fn at_line_end(&self, record: RecordId, end: &End) -> String {
        let is_filled = self.is_printed(record) && *end == End::Line { may_be_empty: false };
        python(if is_filled { "at_end_of_filled_line" } else { "at_line_end" }, &[])
    }

    fn check(&mut self, due: Due) -> String {
        let stated = self.stated.iter().filter(|stated| stated.constraint.due == due);
        block(stated.map(|stated| self.checks.check(stated)))
    }

    /// Whether a field with one value a record must keep them all, since a formula looks back.
    pub fn needs_list(&self, id: FieldId) -> bool {
        let looks_back = |formula: &Formula, is_own: bool| {
            formula.term.has(&|part| {
                part.field() == Some(id) && *part != Term::Field(id)
                    || is_own && *part == Term::Index
            })
        };
        let is_needed = self.stated.iter().map(|stated| &stated.constraint.kind).any(|kind| {
            let is_own = kind.fields().contains(&id);
            FoldLoop::of(self.plan, kind).is_some_and(|turns| turns.along == Some(id))
                || kind.whole_lists().contains(&id)
                || kind.formulas().into_iter().any(|formula| looks_back(formula, is_own))
        });
        let goals = self.checker.iter().flat_map(|it| &it.answer.goals).map(|goal| &goal.formula);
        self.plan.fields[id].listed_by.is_some()
            && (is_needed || self.plan.counts().chain(goals).any(|it| looks_back(it, false)))
    }

    fn record(&mut self, id: RecordId) -> String {
        let record = &self.plan.records[id];
        let mut code = vec![self.start_sums(Due::Record(id))];
        if record.steps.is_empty() {
            code.push(python("nothing", &[]));
        }
        for step in &record.steps {
            code.push(match step {
                Step::Line(parts) => self.line(parts, !record.is_inline),
                Step::Tagged { tag, variants } => self.tagged(*tag, variants),
                Step::Grid(field) => self.field(*field, true),
                Step::Record(inner) => self.run(*inner),
            });
        }
        code.push(self.check(Due::Record(id)));
        if let Some(keys) = self.checker.filter(|_| id == self.plan.case) {
            code.push(self.judge_answer(keys.answer));
        }
        block(code)
    }

    fn tagged(&mut self, tag: FieldId, variants: &[Vec<Part>]) -> String {
        let mut code = vec![self.field(tag, true)];
        for (index, parts) in variants.iter().enumerate() {
            let word = visible(&self.plan.fields[tag].spell(index as i128));
            let body = self.line(parts, true);
            code.push(python("variant", args!(&self.names(tag).value, index, word, body)));
        }
        block(code)
    }

    pub fn start_sums(&self, due: Due) -> String {
        let sums = self.stated.iter().filter(|it| it.constraint.due == due && !it.total.is_empty());
        block(sums.map(|stated| python("start_sum", args!(&stated.total))))
    }

    fn line(&mut self, parts: &[Part], is_whole: bool) -> String {
        let mut code = vec![];
        for (at, part) in parts.iter().enumerate() {
            // At the start of a line, no space is looked for in any case.
            let spaced = part.spaced || at == 0 && is_whole;
            code.push(match &part.content {
                Content::Literal(text) => python("literal", args!(literal(text), spaced)),
                Content::Field(id) => self.field(*id, spaced),
                Content::Record(id) => self.run(*id),
            });
        }
        if is_whole {
            code.push(python("end_line", &[]));
        }
        block(code)
    }

    fn field(&mut self, id: FieldId, spaced: bool) -> String {
        let field = &self.plan.fields[id];
        if !matches!(field.kind, FieldKind::Text(_)) {
            let token = regex::token(field, self.spelling(id));
            let constant = python("pattern", args!(&self.names(id).pattern, token));
            self.checks.constants.push(constant);
        }
        if field.is_array() && spaced || self.is_rounded(id) {
            self.define_column(id);
        }
        let mut code = vec![self.values(id, spaced), self.start_sums(Due::Field(id))];
        for stated in self.stated {
            if let ConstraintKind::Sum(sum) = &stated.constraint.kind
                && sum.field == id
            {
                code.push(self.checks.add_to_sum(stated, sum));
            }
        }
        code.push(self.check(Due::Field(id)));
        block(code)
    }

    /// Reads the field's value, row or grid into its variables.
    fn values(&self, id: FieldId, spaced: bool) -> String {
        let field = &self.plan.fields[id];
        let FieldVariables { value, list, width, .. } = self.names(id);
        // Only the first value of a row may come with no space before it, so a row gives its list.
        let row = field.is_array().then_some(list);
        let gap = &python("gap", args!(spaced, row, field.padding, field.wrap));
        let column = (spaced && is_plain_number(field)).then_some(self.names(id).column.as_str());
        let reading = match &field.shape {
            Shape::One => {
                let list = self.needs_list(id).then_some(list);
                return python("single", args!(value, self.value(id, gap), list));
            }
            Shape::Row(Count::Exactly(count)) => self.row(id, column, &self.count(count), gap),
            Shape::Row(Count::Until(end)) => {
                let has_ended = match end.mark() {
                    Some(mark) => python("took_mark", args!(literal(mark), gap)),
                    None => self.at_line_end(field.record, end),
                };
                // A batch would take an end mark for a value.
                let column = column.filter(|_| end.mark().is_none());
                python("open_row", args!(list, column, has_ended, self.value(id, gap)))
            }
            Shape::Grid { rows, width: columns } => {
                let (rows, columns) = (self.repeats(field.record, rows), self.count(columns));
                let row = self.row(id, column, width, gap);
                python("grid", args!(list, column, rows, width, columns, row))
            }
        };
        block([python("new_list", args!(list)), reading])
    }

    /// Appends `count` values to the field's list.
    fn row(&self, id: FieldId, column: Option<&str>, count: &str, gap: &str) -> String {
        let list = &self.names(id).list;
        if let FieldKind::Char(_) = self.plan.fields[id].kind {
            return python("character_row", args!(list, count, self.token(id, gap)));
        }
        python("row", args!(list, column, count, self.value(id, gap)))
    }

    fn token(&self, id: FieldId, gap: &str) -> String {
        let field = &self.plan.fields[id];
        let token = python("token", args!(&self.names(id).pattern, literal(&field.name), gap));
        self.in_own_case(id, token)
    }

    /// The expression that reads one value.
    fn value(&self, id: FieldId, gap: &str) -> String {
        let field = &self.plan.fields[id];
        let token = self.token(id, gap);
        match &field.kind {
            FieldKind::Number(numeric) => {
                let keywords = literals(&field.keywords);
                let rounding = self.is_rounded(id).then_some(&self.names(id).column);
                python("number", args!(token, numeric.places, numeric.signed, keywords, rounding))
            }
            FieldKind::Char(_) => python("character", args!(token)),
            FieldKind::Choice(words) => python("choice", args!(token, literals(words))),
            FieldKind::BigInt | FieldKind::Word(_) => token,
            FieldKind::Text(_) => {
                let terminator = literal(field.terminator.as_deref().unwrap_or("\n"));
                self.in_own_case(id, python("text", args!(terminator, gap)))
            }
        }
    }
}
