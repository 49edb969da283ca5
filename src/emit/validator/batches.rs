//! The quick way through a run of records that are rows of numbers: many are read and checked at once.
//!
//! The code for one record follows it. That reads the last record, and words any fault.

use minijinja::args;

use super::checks::is_plain_number;
use super::python::python;
use super::reading::ValidatorWriter;
use super::variables::FieldVariables;
use crate::plan::{ConstraintKind, Count, Due, End, FieldId, FieldKind, FoldLoop, Part, RecordId};
use crate::template_file::block;

/// The checks of a batch.
#[derive(Default)]
struct BatchChecks {
    /// Those that take a column at once.
    of_columns: Vec<String>,
    /// The others, for each field and then for the record.
    of_rows: Vec<String>,
}

impl ValidatorWriter<'_> {
    /// Tells the runtime how a field's numbers are written, if a batch can hold them.
    pub fn define_column(&mut self, id: FieldId) {
        let field = &self.plan.fields[id];
        let is_rounded = self.is_rounded(id);
        if let FieldKind::Number(it) = field.kind
            && (is_plain_number(field) || is_rounded)
        {
            let FieldVariables { column, pattern, .. } = self.names(id);
            let code = python(
                "column",
                args!(column, pattern, it.places, it.signed, it.digits > 0, is_rounded),
            );
            if !self.checks.constants.contains(&code) {
                self.checks.constants.push(code);
            }
        }
    }

    /// The loop over the batches of a run, if its records can be read so.
    pub fn batches(&mut self, id: RecordId) -> Option<String> {
        let record = &self.plan.records[id];
        if self.checker.is_some() && id == self.plan.case {
            return None;
        }
        let count = match record.count.as_ref()? {
            Count::Exactly(formula) => Some(self.count(formula)),
            Count::Until(End::Eof) if !record.is_inline => None,
            Count::Until(End::Line { .. }) if record.is_inline => None,
            Count::Until(_) => return None,
        };
        let fields = self.columns(id)?;
        let dues = Vec::from_iter(fields.iter().map(|&it| Due::Field(it)).chain([Due::Record(id)]));
        if self.has_hoisted_folds(&dues) {
            return None;
        }
        let mut checks = BatchChecks::default();
        for &due in &dues {
            self.add_checks(due, &dues, &mut checks);
        }
        for &field in &fields {
            self.define_column(field);
        }
        let rest = self.rest_of_batch(id, &fields, checks.of_rows);
        let body = block([block(checks.of_columns), rest]);
        let lists = Vec::from_iter(fields.iter().map(|&it| self.names(it).batch.clone()));
        let columns = Vec::from_iter(fields.iter().map(|&it| self.names(it).column.clone()));
        Some(python("batches", args!(lists, columns, record.is_inline, count, body)))
    }

    /// The fields of a record that is nothing but single numbers with spaces between.
    fn columns(&self, id: RecordId) -> Option<Vec<FieldId>> {
        let record = &self.plan.records[id];
        let column = |(at, part): (usize, &Part)| {
            let field = &self.plan.fields[part.field()?];
            let is_spaced = part.spaced || at == 0 && !record.is_inline;
            part.field().filter(|_| is_spaced && !field.is_array() && is_plain_number(field))
        };
        let parts = record.only_line().filter(|parts| !parts.is_empty())?;
        parts.iter().enumerate().map(column).collect()
    }

    /// Such a fold is defined at the first record, by code that a batch would pass over.
    fn has_hoisted_folds(&self, dues: &[Due]) -> bool {
        let mut own = self.stated.iter().filter(|it| dues.contains(&it.constraint.due));
        own.any(|stated| FoldLoop::of(self.plan, &stated.constraint.kind).is_some())
    }

    /// Adds the sums and checks of one of the `dues` of a record.
    fn add_checks(&mut self, due: Due, dues: &[Due], checks: &mut BatchChecks) {
        let mut of_row = vec![];
        if let Due::Field(id) = due {
            of_row.push(self.start_sums(due));
            for stated in self.stated {
                if let ConstraintKind::Sum(sum) = &stated.constraint.kind
                    && sum.field == id
                {
                    if self.checks.is_plain_sum(sum) && !dues.contains(&stated.constraint.due) {
                        checks.of_columns.push(stated.add_all(&self.names(id).batch));
                    } else {
                        of_row.push(self.checks.add_to_sum(stated, sum));
                    }
                }
            }
        }
        for stated in self.stated.iter().filter(|stated| stated.constraint.due == due) {
            match self.checks.bounded_field(stated).filter(|&id| due == Due::Field(id)) {
                Some(id) => {
                    let batch = &self.names(id).batch;
                    checks.of_columns.push(self.checks.check_extremes(stated, id, batch));
                }
                None => of_row.push(self.checks.check(stated)),
            }
        }
        checks.of_rows.push(block(of_row));
    }

    /// Adds a batch to the lists and counts its records: one by one if there are checks `of_rows`.
    fn rest_of_batch(&self, id: RecordId, fields: &[FieldId], of_rows: Vec<String>) -> String {
        let position = &self.checks.names.counters.records[id];
        if of_rows.iter().all(String::is_empty) {
            let kept = fields.iter().filter(|&&it| self.needs_list(it)).map(|&it| self.names(it));
            let lists = block(kept.map(|it| python("extend", args!(&it.list, &it.batch))));
            return block([
                lists,
                python("pass_batch", args!(position, &self.names(fields[0]).batch)),
            ]);
        }
        let mut body = vec![self.start_sums(Due::Record(id))];
        for (at, checks) in of_rows.into_iter().enumerate() {
            if let Some(&field) = fields.get(at).filter(|&&it| self.needs_list(it)) {
                let FieldVariables { list, value, .. } = self.names(field);
                body.push(python("append", args!(list, value)));
            }
            body.push(checks);
        }
        let (values, lists): (Vec<_>, Vec<_>) = fields
            .iter()
            .map(|&it| (self.names(it).value.clone(), self.names(it).batch.clone()))
            .unzip();
        python("each_row", args!(values, lists, position, block(body)))
    }
}
