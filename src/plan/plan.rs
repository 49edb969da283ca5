//! The plan itself, and the questions that other layers ask of it.

use index_vec::IndexVec;

use super::alphabet::Alphabet;
use super::constraint::{Constraint, ConstraintKind, Due, Limits, List, Severity};
use super::field::Field;
use super::format::{End, Record};
use super::id::{ConstraintId, FieldId, INPUT, RecordId};
use super::term::{Formula, Function, Term};

/// A spec with every name resolved: what the reader, the writers and the generator follow.
pub struct Plan {
    /// One for each place where a field is read.
    pub fields: IndexVec<FieldId, Field>,
    /// One for each place where a record is read. The first is `input`.
    pub records: IndexVec<RecordId, Record>,
    /// Those that are due at the same point are checked in this order.
    pub constraints: IndexVec<ConstraintId, Constraint>,
    /// The record that a solver gets one at a time: `case`, or else `input`.
    pub case: RecordId,
    /// The subtask whose limits it has too, if any.
    pub subtask: Option<Subtask>,
    /// Whether a comparison that overflows 128 bits is worked out in full. An input's numbers can be
    /// called invalid for that, but an answer's cannot be called wrong.
    pub is_unbounded: bool,
}

pub struct Subtask {
    pub name: String,
    /// The constraints from this one on are its own.
    pub first: ConstraintId,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            fields: IndexVec::new(),
            records: IndexVec::new(),
            constraints: IndexVec::new(),
            case: INPUT,
            subtask: None,
            is_unbounded: false,
        }
    }
}

impl Plan {
    /// Adds a constraint, and notes what follows from it for the fields and records.
    pub fn constrain(&mut self, mut constraint: Constraint) {
        let id = self.constraints.next_idx();
        if self.subtask.is_some() {
            constraint.severity = Severity::Limit;
        }
        match constraint.due {
            Due::Field(field) => self.fields[field].due.push(id),
            Due::Record(record) => self.records[record].due_after_each.push(id),
            Due::Run(record) => self.records[record].due_after_run.push(id),
        }
        for field in constraint.kind.whole_lists() {
            let is_gone_through =
                self.fields[field].listed_by.map(Due::Run) == Some(constraint.due);
            if is_gone_through || !matches!(constraint.kind, ConstraintKind::Condition(_)) {
                self.retain(field);
            }
        }
        if let ConstraintKind::Sum(sum) = &constraint.kind {
            self.fields[sum.field].observers.push(id);
        }
        for formula in constraint.kind.formulas() {
            self.note_names(formula, matches!(constraint.kind, ConstraintKind::ItemCount(_)));
        }
        self.constraints.push(constraint);
    }

    /// Notes that the fields in `formula` are named and, if `is_count`, that they count something.
    pub fn note_names(&mut self, formula: &Formula, is_count: bool) {
        for id in formula.term.fields() {
            self.fields[id].is_named = true;
            self.fields[id].is_count |= is_count;
        }
        for part in formula.term.parts() {
            // A string's length is tracked, but for its letters it must still be in its column.
            let strings = if let Term::Call(
                Function::Letter | Function::CompareStrings | Function::Big,
                arguments,
            ) = part
            {
                &arguments[..]
            } else {
                &[]
            };
            let earlier = strings.iter().filter(|string| matches!(string, Term::Previous { .. }));
            for id in earlier.filter_map(Term::field).chain(part.list()) {
                self.retain(id);
            }
        }
    }

    /// Keeps the values of a field until its list ends.
    fn retain(&mut self, field: FieldId) {
        if let Some(record) = self.fields[field].listed_by
            && !self.records[record].retained.contains(&field)
        {
            self.records[record].retained.push(field);
        }
    }

    /// Whether a value of the field may be looked at after the next has been read.
    pub fn is_retained(&self, field: FieldId) -> bool {
        self.fields[field].listed_by.is_some_and(|id| self.records[id].retained.contains(&field))
    }

    /// The name of the subtask that added a constraint, if one did.
    pub fn subtask_of(&self, id: ConstraintId) -> Option<&str> {
        self.subtask.as_ref().filter(|subtask| id >= subtask.first).map(|subtask| &*subtask.name)
    }

    /// `record` and the records round it, from the inside out.
    pub fn ancestry(&self, record: RecordId) -> impl Iterator<Item = RecordId> {
        std::iter::successors(Some(record), |&inner| self.records[inner].parent)
    }

    /// The repeated records round `field`, from the inside out.
    pub fn repeats_round(&self, field: FieldId) -> impl Iterator<Item = RecordId> {
        self.ancestry(self.fields[field].record).filter(|&id| self.records[id].is_repeated())
    }

    /// The repeated records round `field` that lie within one case.
    pub fn repeats_within_case(&self, field: FieldId) -> impl Iterator<Item = RecordId> {
        self.repeats_round(field).filter(|id| self.records[self.case].descendants.contains(id))
    }

    /// The first field that is read as part of the field's list.
    pub fn list_start(&self, field: FieldId) -> FieldId {
        self.fields[field].listed_by.map_or(field, |record| self.records[record].fields.start)
    }

    /// The row, grid or run that is the field's list.
    pub fn list_of(&self, field: FieldId) -> List {
        self.fields[field].listed_by.map_or(List::Row(field), List::Run)
    }

    /// The record that holds the run which makes a list of the field.
    pub fn round_run(&self, field: FieldId) -> Option<RecordId> {
        self.records[self.fields[field].listed_by?].parent
    }

    /// Whether both are single values of the same items, so that their lists go in step.
    pub fn are_in_step(&self, a: FieldId, b: FieldId) -> bool {
        let [a, b] = [a, b].map(|id| &self.fields[id]);
        a.listed_by.is_some() && a.listed_by == b.listed_by && a.variant == b.variant
    }

    /// Whether the field picks the rest of a tagged line.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn is_tag(&self, id: FieldId) -> bool {
        self.fields.iter().any(|field| field.variant.is_some_and(|variant| variant.tag == id))
    }

    /// What ends each row and run that has no count.
    pub fn ends(&self) -> impl Iterator<Item = &End> {
        let of_rows = self.fields.iter().filter_map(|field| field.shape.end());
        of_rows.chain(self.records.iter().filter_map(Record::end))
    }

    /// Whether the record is one integer, which can then never start as its end mark does.
    pub fn is_one_int(&self, record: RecordId) -> bool {
        let Some([part]) = self.records[record].only_line() else { return false };
        part.field().is_some_and(|id| self.fields[id].is_int() && !self.fields[id].is_array())
    }

    pub fn fields_named(&self, name: &str) -> impl Iterator<Item = FieldId> {
        self.fields.indices().filter(move |&id| self.fields[id].name == name)
    }

    /// The constraints of which `field` is a subject.
    pub fn constraints_on(&self, field: FieldId) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(move |constraint| constraint.kind.fields().contains(&field))
    }

    /// The alphabet of a text, which is one of its constraints and no part of its type.
    pub fn text_alphabet(&self, field: FieldId) -> Option<&Alphabet> {
        self.fields[field].due.iter().find_map(|&id| {
            let ConstraintKind::InAlphabet(it) = &self.constraints[id].kind else { return None };
            Some(&it.alphabet)
        })
    }

    /// The limits on a field's values, or on their length.
    pub fn limits(&self, field: FieldId) -> impl Iterator<Item = &Limits> {
        self.fields[field].due.iter().filter_map(|&id| {
            let ConstraintKind::Within(within) = &self.constraints[id].kind else { return None };
            Some(&within.limits)
        })
    }

    /// The formulas that say how many values or records come.
    pub fn counts(&self) -> impl Iterator<Item = &Formula> {
        let of_fields = self.fields.iter().flat_map(|field| field.shape.counts());
        let of_records = self.records.iter().filter_map(Record::count_formula);
        of_fields.chain(of_records)
    }

    /// Every formula of the spec.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let constraints = self.constraints.iter();
        self.counts().chain(constraints.flat_map(|constraint| constraint.kind.formulas()))
    }
}
