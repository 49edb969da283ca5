//! A plan → the program that reads it.

use super::bulk::Batch;
use super::program::{CompiledCount, HandOver, Instruction, Length, Run};
use super::reader::Options;
use super::skim::Skim;
use super::slot::Slot;
use crate::constraint::Checks;
use crate::plan::{
    AnswerPlan, Content, Count, Due, FieldId, Formula, INPUT, Part, Plan, RecordId, Shape, Step,
    ids,
};
use crate::values::SimpleTerm;

type Instructions<'a> = Vec<Instruction<'a>>;

/// The input is a run of one record.
pub fn compile(plan: &Plan, options: Options) -> Run<'_> {
    Compiler { plan, options }.run(INPUT)
}

/// The answer to one case, and what is forgotten after it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn compile_answer(answer: &AnswerPlan, options: Options) -> (Run<'_>, HandOver) {
    let compiler = Compiler { plan: &answer.plan, options };
    (compiler.run(answer.record), compiler.hand_over(answer.record))
}

struct Compiler<'a> {
    plan: &'a Plan,
    options: Options,
}

impl<'a> Compiler<'a> {
    fn run(&self, id: RecordId) -> Run<'a> {
        let record = &self.plan.records[id];
        Run {
            record: id,
            length: match &record.count {
                None => Length::Once,
                Some(Count::Exactly(count)) => Length::Exactly(size(count)),
                Some(Count::Until(end)) => Length::Until(end),
            },
            listed: &record.listed,
            body: self.body(id),
            batch: Batch::of(self.plan, id, self.options.strict),
            skim: Skim::of(self.plan, id).filter(|_| self.options.strict && self.is_transient(id)),
            stream: (self.options.stream == Some(id)).then(|| self.hand_over(id)),
            is_transient: self.is_transient(id),
            is_measured: record.is_repeated() && (self.options.keep || id != self.plan.case),
            is_one_int: self.plan.is_one_int(id),
        }
    }

    /// Whether the run ends its case, and no fault in it or after it can point at an earlier record.
    fn is_transient(&self, id: RecordId) -> bool {
        let plan = self.plan;
        let record = &plan.records[id];
        let case = &plan.records[plan.case];
        let of_fields = ids(&record.fields).map(Due::Field);
        let mut dues = of_fields.chain([Due::Record(id), Due::Run(id), Due::Record(plan.case)]);
        // Counts point back at what they name, and lines in a grammar are checked with their case.
        let has_counts = !record.descendants.is_empty()
            || ids(&record.fields).any(|field| plan.fields[field].is_array());
        !self.keeps_all()
            && matches!(case.steps.last(), Some(&Step::Record(last)) if last == id)
            && case.retained.is_empty()
            && !has_counts
            && plan.fields.iter().all(|field| field.language().is_none())
            && dues.all(|due| self.checks(due).are_local())
    }

    fn keeps_all(&self) -> bool {
        self.options.keep || !self.options.sink_ignores_values
    }

    /// One of the records.
    fn body(&self, id: RecordId) -> Instructions<'a> {
        let record = &self.plan.records[id];
        let mut code = vec![];
        for step in &record.steps {
            match step {
                Step::Line(parts) if record.is_inline => code.extend(self.parts(parts, id)),
                Step::Line(parts) => code.extend(self.line(parts, id)),
                Step::Tagged { tag, variants } => code.extend(self.tagged(*tag, variants, id)),
                Step::Grid(field) => code.extend(self.field(*field, true)),
                Step::Record(inner) => code.extend(self.record(*inner)),
            }
        }
        code.extend(self.check(Due::Record(id)));
        code.extend((id == self.plan.case).then(|| Instruction::EndCase(self.hand_over(id))));
        code
    }

    /// A record as often as it comes.
    fn record(&self, id: RecordId) -> Instructions<'a> {
        if !self.plan.records[id].is_repeated() {
            return self.body(id);
        }
        self.checked(Instruction::Run(Box::new(self.run(id))), Due::Run(id))
    }

    fn line(&self, parts: &'a [Part], record: RecordId) -> Instructions<'a> {
        // A line that is just one row goes the same way as a grid.
        if let [Part { content: Content::Field(field), .. }] = *parts
            && let Shape::Row(Count::Exactly(width)) = &self.plan.fields[field].shape
        {
            let slot = Slot::new(self.plan, field, true);
            let lines = Instruction::Lines { slot, rows: None, width: size(width) };
            return self.checked(lines, Due::Field(field));
        }
        let mut code = self.parts(parts, record);
        code.push(Instruction::EndLine);
        code
    }

    /// The variants stand one after another, and each leads past the rest to the end of the line.
    fn tagged(
        &self,
        tag: FieldId,
        variants: &'a [Vec<Part>],
        record: RecordId,
    ) -> Instructions<'a> {
        let variants: Vec<_> = variants.iter().map(|parts| self.parts(parts, record)).collect();
        let total: usize = variants.iter().map(|variant| variant.len() + 1).sum();
        let mut skips = vec![];
        let mut code = vec![];
        for variant in variants {
            skips.push(code.len());
            code.extend(variant);
            code.push(Instruction::Skip(total - code.len() - 1));
        }
        let mut line = self.field(tag, false);
        line.push(Instruction::Branch { tag, skips });
        line.extend(code);
        line.push(Instruction::EndLine);
        line
    }

    fn parts(&self, parts: &'a [Part], record: RecordId) -> Instructions<'a> {
        let mut code = vec![];
        for &Part { spaced, ref content } in parts {
            match content {
                Content::Literal(text) => code.push(Instruction::Literal { text, spaced, record }),
                Content::Field(field) => code.extend(self.field(*field, spaced)),
                Content::Record(inner) => code.extend(self.record(*inner)),
            }
        }
        code
    }

    fn field(&self, id: FieldId, spaced: bool) -> Instructions<'a> {
        let field = &self.plan.fields[id];
        let slot = Slot::new(self.plan, id, spaced);
        let due = Due::Field(id);
        match &field.shape {
            Shape::One => {
                let is_kept =
                    self.keeps_all() || field.language().is_some() || self.plan.is_retained(id);
                vec![Instruction::Single { slot, is_kept, checks: self.checks(due) }]
            }
            Shape::Row(Count::Exactly(width)) => {
                self.checked(Instruction::Row { slot, width: size(width) }, due)
            }
            Shape::Row(Count::Until(end)) => self.checked(Instruction::OpenRow { slot, end }, due),
            Shape::Grid { rows, width } => {
                let lines = Instruction::Lines { slot, rows: Some(size(rows)), width: size(width) };
                self.checked(lines, due)
            }
        }
    }

    fn checked(&self, instruction: Instruction<'a>, due: Due) -> Instructions<'a> {
        [instruction].into_iter().chain(self.check(due)).collect()
    }

    fn check(&self, due: Due) -> Option<Instruction<'a>> {
        Some(self.checks(due)).filter(|checks| !checks.is_empty()).map(Instruction::Check)
    }

    fn checks(&self, due: Due) -> Checks<'a> {
        Checks::new(self.plan, due, self.options.strict)
    }

    fn hand_over(&self, id: RecordId) -> HandOver {
        if self.options.keep {
            return HandOver::default();
        }
        let records = &self.plan.records;
        let record = &records[id];
        HandOver {
            // The end of the run needs the others.
            fields: ids(&record.fields).filter(|field| !record.retained.contains(field)).collect(),
            runs: ids(&record.descendants).collect(),
            // Rules across cases point back into earlier ones.
            releases_text: records[self.plan.case].retained.is_empty(),
        }
    }
}

fn size(formula: &Formula) -> CompiledCount<'_> {
    CompiledCount { formula, simple: SimpleTerm::of(&formula.term) }
}
