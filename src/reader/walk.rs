//! Carries out a program: repeats its records, runs its checks, and hands over its cases.

use std::io::Read;

use super::bulk::LEAST_BULK;
use super::compiler::compile;
use super::findings::Report;
use super::input::Input;
use super::program::{CompiledCount, HandOver, Instruction, Length, Run};
use super::reader::{Options, Reader};
use super::shapes::{read_lines, read_open_row, read_row, read_single};
use super::spacing::{
    Gap, end_line, expect_end_of_input, expect_literal, is_at_end, is_at_line_end, take_blank_line,
    take_mark,
};
use super::texts::GrammarField;
use crate::constraint::{Checker, Checks};
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::plan::{End, Plan};
use crate::text;

/// How many rows and records one case may have that take no text, such as rows of no values.
const MAX_EMPTIES: usize = 5_000_000;

/// Takes each case, or part of one.
pub type Sink<'a> = &'a mut dyn FnMut(&mut Reader) -> Result<()>;

/// Reads all of `source`, and hands each case to `sink`.
pub fn read(plan: &Plan, name: &str, source: impl Read, options: Options, sink: Sink) -> Report {
    // A strict reading takes the bytes as they are, so that it rejects a byte order mark. A terminal
    // sends no mark, and looking for one would wait for a third byte after a short first line.
    let is_raw = options.strict || options.interactive;
    let source: Box<dyn Read> =
        if is_raw { Box::new(source) } else { Box::new(text::decoder(source)) };
    let reader = Reader::new(plan, Input::new(name, source), options);
    Walk::new(reader, Some(sink)).read_all(&compile(plan, options))
}

pub struct Walk<'a, 's> {
    pub reader: Reader<'a>,
    checker: Checker<'a>,
    sink: Option<Sink<'s>>,
    grammar_fields: Vec<GrammarField<'a>>,
    /// How many lines and records of this case were read from no text at all.
    empties: usize,
    scratch: Vec<i64>,
}

impl<'a, 's> Walk<'a, 's> {
    pub fn new(reader: Reader<'a>, sink: Option<Sink<'s>>) -> Self {
        Self {
            checker: Checker::new(reader.plan),
            grammar_fields: GrammarField::all(reader.plan),
            reader,
            sink,
            empties: 0,
            scratch: vec![],
        }
    }

    fn read_all(mut self, input: &Run) -> Report {
        let outcome = self.run(input).and_then(|()| expect_end_of_input(&mut self.reader));
        // Texts are parsed when their case ends, and a fault in one comes before a later fault.
        let outcome = outcome.map_err(|error| self.check_texts().err().unwrap_or(error));
        let Reader { document, scope, .. } = self.reader;
        Report {
            diagnostics: document.findings.finish(document.input.quirks, outcome),
            values: scope.values,
            reached: self.checker.reached(),
        }
    }

    pub fn run(&mut self, run: &Run) -> Result<()> {
        let id = run.record;
        for &field in run.listed {
            self.reader.scope.start_list(field);
        }
        let total = match &run.length {
            Length::Once => Some(1),
            Length::Exactly(size) => Some(self.count(size)?),
            Length::Until(_) => None,
        };
        self.reader.scope.ordinals[id] = 0;
        let mut done = 0;
        while total != Some(done) {
            let left = total.map_or(done, |total| total - done);
            if left >= LEAST_BULK / 2
                && (run.batch.is_some() || run.skim.is_some())
                && let rows @ 1.. = self.batch(run, total, left)?
            {
                done += rows;
            } else {
                let start = self.reader.offset();
                if let Length::Until(end) = run.length
                    && self.has_ended(run, end)?
                {
                    break;
                }
                done += 1;
                self.reader.scope.ordinals[id] = done;
                self.execute(&run.body)?;
                if self.reader.offset() == start {
                    self.count_empties(if total.is_some() { 1 } else { usize::MAX })?;
                }
            }
            if let Some(part) = &run.stream {
                self.hand_over(part, false)?;
            } else if run.is_transient {
                self.reader.document.input.release();
            }
        }
        if run.is_measured {
            self.reader.scope.values.runs[id].push(done);
        }
        Ok(())
    }

    /// Reads many records at once if it can, and tells how many.
    #[inline(never)]
    fn batch(&mut self, run: &Run, total: Option<usize>, left: usize) -> Result<usize> {
        if let Some(skim) = &run.skim {
            return Ok(skim.read(&mut self.reader, &mut self.checker, left, &mut self.scratch));
        }
        let Some(batch) = &run.batch else { return Ok(0) };
        if run.is_transient {
            for &(field, _) in &batch.fields {
                self.reader.scope.values.columns[field].clear();
            }
        }
        let rows = batch.read(&mut self.reader, total, &mut self.scratch);
        if rows > 0 {
            let Reader { scope, document, .. } = &mut self.reader;
            self.checker.batch(&batch.fields, rows, scope, document)?;
        }
        Ok(rows)
    }

    /// Moves past the end of a run that has no count, if that comes next.
    #[inline(always)]
    fn has_ended(&mut self, run: &Run, end: &End) -> Result<bool> {
        let id = run.record;
        let reader = &mut self.reader;
        match end {
            End::Blank if reader.scope.ordinals[id] > 0 && take_blank_line(reader)? => Ok(true),
            End::Blank | End::Eof => is_at_end(reader),
            &End::Line { may_be_empty } => is_at_line_end(reader, may_be_empty),
            End::Mark(mark) if reader.plan.records[id].is_inline => {
                take_mark(reader, mark, Gap::plain(true), false)
            }
            End::Mark(mark) => {
                let has_ended = take_mark(reader, mark, Gap::plain(true), !run.is_one_int)?;
                if !reader.document.input.at_line_start {
                    end_line(reader)?;
                }
                Ok(has_ended)
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, code: &[Instruction]) -> Result<()> {
        let mut next = 0;
        while let Some(instruction) = code.get(next) {
            next += 1;
            match instruction {
                Instruction::Single { slot, is_kept, checks } => {
                    read_single(&mut self.reader, slot, *is_kept)?;
                    self.check(checks)?;
                }
                Instruction::Row { slot, width } => {
                    let width = self.count(width)?;
                    read_row(&mut self.reader, slot, width)?;
                }
                Instruction::OpenRow { slot, end } => read_open_row(&mut self.reader, slot, end)?,
                Instruction::Lines { slot, rows, width } => {
                    let rows = rows.as_ref().map_or(Ok(1), |rows| self.count(rows))?;
                    let width = self.count(width)?;
                    if width == 0 {
                        self.count_empties(rows)?;
                    }
                    read_lines(&mut self.reader, slot, rows, width)?;
                }
                &Instruction::Literal { text, spaced, record } => {
                    expect_literal(&mut self.reader, text, Gap::plain(spaced), record)?;
                }
                Instruction::EndLine => end_line(&mut self.reader)?,
                Instruction::Branch { tag, skips } => {
                    next += skips[self.reader.scope.tracks[*tag].latest as usize];
                }
                Instruction::Skip(count) => next += count,
                Instruction::Run(run) => self.run(run)?,
                Instruction::Check(checks) => self.check(checks)?,
                Instruction::EndCase(case) => self.hand_over(case, true)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn check(&mut self, checks: &Checks) -> Result<()> {
        self.checker.check(checks, &mut self.reader.scope, &mut self.reader.document)
    }

    fn check_texts(&mut self) -> Result<()> {
        self.grammar_fields.iter_mut().try_for_each(|field| field.check(&mut self.reader))
    }

    /// Gives the sink what has been read, and then forgets it.
    #[inline(always)]
    pub fn hand_over(&mut self, forgotten: &HandOver, is_complete: bool) -> Result<()> {
        if !self.grammar_fields.is_empty() && !self.reader.options.sink_parses {
            self.check_texts()?;
        }
        let reader = &mut self.reader;
        reader.case_complete = is_complete;
        if !reader.document.findings.tainted
            && let Some(sink) = &mut self.sink
            && let Err(error) = sink(reader)
        {
            if error.status != Status::Input {
                return Err(error);
            }
            reader.document.findings.broken_rule(error)?;
        }
        if is_complete {
            reader.document.findings.tainted = false;
            reader.scope.has_stand_in = false;
            reader.cases_done += 1;
            self.checker.end_case(&reader.scope);
            self.empties = 0;
        }
        self.forget(forgotten);
        Ok(())
    }

    #[inline(always)]
    pub fn forget(&mut self, forgotten: &HandOver) {
        let reader = &mut self.reader;
        let columns = reader.scope.values.columns.as_mut_slice();
        for &field in &forgotten.fields {
            columns[field].clear();
        }
        for &record in &forgotten.runs {
            reader.scope.values.runs[record].clear();
        }
        for field in &mut self.grammar_fields {
            field.rewind(reader);
        }
        if forgotten.releases_text {
            reader.document.input.release();
        }
    }

    #[inline(always)]
    fn count(&self, size: &CompiledCount) -> Result<usize> {
        if let Some(term) = &size.simple
            && let Ok(count) = term.value(&self.reader.scope).try_into()
        {
            return Ok(count);
        }
        self.reader.view().count(size.formula)
    }

    #[cold]
    fn count_empties(&mut self, more: usize) -> Result<()> {
        self.empties = self.empties.saturating_add(more);
        if self.empties <= MAX_EMPTIES {
            return Ok(());
        }
        let message = format!(
            "this case has more than the limit of {MAX_EMPTIES} rows and records with nothing in them"
        );
        // No right output has so many, while an input may only be too large for us.
        let status = if self.reader.options.by_tokens { Status::Input } else { Status::Limit };
        Err(Diagnostic::new(status, message).at(self.reader.site_of_last()))
    }
}
