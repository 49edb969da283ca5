//! Follows the plan: groups, records, lines, rows and grids.

use super::spacing::Gap;
use super::{Block, Reader, Sink};
use crate::diagnostic::{Diagnostic, Result};
use crate::spec::{Content, Count, End, FieldId, Group, GroupId, Kind, Numeric, Part, Shape, Step};

/// How many rows and records one case may have that take no text, such as rows of no values.
const MAX_EMPTIES: usize = 5_000_000;

/// Fewer values than this are read sooner one by one.
const LEAST_BULK: usize = 8;

impl Reader<'_> {
    pub(super) fn group(&mut self, id: GroupId, sink: Sink) -> Result<()> {
        let group = &self.plan.groups[id];
        let Some(count) = &group.count else { return self.one_record(id, sink) };
        group.lists.iter().for_each(|&field| self.scope.start_list(field));
        let total = count.formula().map(|formula| self.count(formula)).transpose()?;
        self.ordinals[id] = 0;
        while total != Some(self.ordinals[id]) {
            let start = self.input.offset();
            let left = total.map_or(self.ordinals[id], |total| total - self.ordinals[id]);
            if !self.bulk_groups[id] || left < LEAST_BULK / 2 || !self.bulk_records(id, total)? {
                if let Count::Until { end, .. } = count
                    && self.has_ended(group, end, self.ordinals[id] == 0)?
                {
                    break;
                }
                self.ordinals[id] += 1;
                self.one_record(id, sink)?;
            }
            if self.input.offset() == start {
                self.count_empties(if total.is_some() { 1 } else { MAX_EMPTIES + 1 })?;
            }
            if self.options.stream == Some(id) {
                self.hand_over(group, false, sink)?;
            }
        }
        if self.options.keep || id != self.plan.case {
            self.scope.values.runs[id].push(self.ordinals[id]);
        }
        self.check_run(id, count)?;
        self.check_rules(&group.rules)
    }

    fn has_ended(&mut self, group: &Group, end: &End, first: bool) -> Result<bool> {
        match end {
            End::Blank if !first && self.take_blank_line()? => Ok(true),
            End::Blank | End::Eof => Ok(self.peek(|_| ())?.is_none()),
            End::Mark(mark) => {
                let is_single = |parts: &[Part]| matches!(parts, [Part { content: Content::Field(id), .. }] if !self.plan.fields[*id].is_array());
                let alone = !matches!(&group.steps[..], [Step::Line(parts)] if is_single(parts) && self.plan.fields[group.fields.start].is_int());
                let ended = self.take_mark(mark, Gap { spaced: true, ..Gap::default() }, alone)?;
                if !self.at_line_start {
                    self.end_line()?;
                }
                Ok(ended)
            }
        }
    }

    fn one_record(&mut self, id: GroupId, sink: Sink) -> Result<()> {
        let group = &self.plan.groups[id];
        for step in &group.steps {
            match step {
                Step::Line(parts) => self.line(parts, id)?,
                Step::Tagged { tag, variants } => {
                    self.single(*tag, false)?;
                    self.line(&variants[self.scope.tracks[*tag].latest as usize], id)?;
                }
                Step::Grid(field) => self.grid(*field)?,
                Step::Group(inner) => self.group(*inner, sink)?,
            }
        }
        if self.options.strict {
            group.sums.iter().try_for_each(|&field| self.close_sum(field))?;
        }
        if id == self.plan.case { self.hand_over(group, true, sink) } else { Ok(()) }
    }

    /// Gives the sink what has been read of `group`, and then forgets it.
    fn hand_over(&mut self, group: &Group, complete: bool, sink: Sink) -> Result<()> {
        if !self.options.sink_parses {
            self.parse_texts()?;
        }
        self.case_complete = complete;
        if !self.findings.tainted
            && let Err(error) = sink(self)
        {
            if error.status != crate::diagnostic::Status::Input {
                return Err(error);
            }
            self.broken_rule(error)?;
        }
        if complete {
            (self.findings.tainted, self.findings.has_stand_in, self.empties) = (false, false, 0);
            self.cases_done += 1;
        }
        if !self.options.keep {
            self.scope.values.clear(group);
            // Rules across cases point back into earlier ones.
            if self.plan.groups[self.plan.case].rules.is_empty() {
                self.input.release();
            }
        }
        Ok(())
    }

    fn line(&mut self, parts: &[Part], group: GroupId) -> Result<()> {
        for &Part { spaced, ref content } in parts {
            match *content {
                Content::Literal(ref text) => {
                    self.literal(text, Gap { spaced, ..Gap::default() }, group)?
                }
                Content::Field(id) => match &self.plan.fields[id].shape {
                    // A whole line of integers goes the same way as a grid.
                    Shape::Row(Count::Exactly(width)) if parts.len() == 1 => {
                        let width = self.count(width)?;
                        return self.rows(id, 1, width);
                    }
                    Shape::Row(count) => self.row_within_line(id, count, spaced)?,
                    _ => self.single(id, spaced)?,
                },
            }
        }
        self.end_line()
    }

    #[inline(always)]
    fn single(&mut self, id: FieldId, spaced: bool) -> Result<()> {
        let field = &self.plan.fields[id];
        if !field.is_int() || self.quick_ints(id, 1, spaced) == 0 {
            self.cell(id, spaced, true)?;
        } else if let (false, [], [.., value]) =
            (self.options.strict, &field.conditions[..], &self.scope.values.columns[id].ints[..])
        {
            self.scope.note(id, (*value).into());
            return Ok(());
        }
        self.check_single(id, 0)
    }

    fn grid(&mut self, id: FieldId) -> Result<()> {
        let Shape::Grid { rows, width } = &self.plan.fields[id].shape else { return Ok(()) };
        let (rows, width) = (self.count(rows)?, self.count(width)?);
        self.rows(id, rows, width)
    }

    fn rows(&mut self, id: FieldId, rows: usize, width: usize) -> Result<()> {
        if width == 0 {
            self.count_empties(rows)?;
        }
        self.open_block(id, rows, width);
        let in_bulk =
            self.plan.fields[id].is_int() && width > 0 && rows.saturating_mul(width) >= LEAST_BULK;
        let mut done = 0;
        while done < rows {
            done += if in_bulk { self.bulk_rows(id, rows - done, width) } else { 0 };
            if done < rows {
                self.row(id, width, true)?;
                self.end_line()?;
                done += 1;
            }
        }
        self.check_array(id)
    }

    fn row_within_line(&mut self, id: FieldId, count: &Count, spaced: bool) -> Result<()> {
        match count {
            Count::Exactly(width) => {
                let width = self.count(width)?;
                self.open_block(id, 1, width);
                self.row(id, width, spaced)?;
            }
            Count::Until { end, .. } => {
                let End::Mark(mark) = end else { return Ok(()) };
                self.open_block(id, 1, usize::MAX);
                let mut width = 0;
                while !self.take_mark(
                    mark,
                    Gap::before(&self.plan.fields[id], spaced || width > 0),
                    false,
                )? {
                    self.cell(id, spaced || width > 0, width == 0)?;
                    width += 1;
                }
                self.scope.values.columns[id]
                    .blocks
                    .last_mut()
                    .into_iter()
                    .for_each(|block| block.width = width);
                self.check_row_length(id, count)?;
            }
        }
        self.check_array(id)
    }

    #[inline(always)]
    fn row(&mut self, id: FieldId, width: usize, spaced: bool) -> Result<()> {
        let done = match &self.plan.fields[id].kind {
            Kind::Char(alphabet) if width > 0 => return self.chars(id, alphabet, width, spaced),
            Kind::Number(Numeric::INT) => self.quick_ints(id, width, spaced),
            _ => 0,
        };
        (done..width).try_for_each(|at| self.cell(id, spaced || at > 0, at == 0))
    }

    fn open_block(&mut self, id: FieldId, rows: usize, width: usize) {
        let column = &mut self.scope.values.columns[id];
        column.blocks.push(Block { start: column.len(), rows, width });
    }

    fn count_empties(&mut self, more: usize) -> Result<()> {
        self.empties = self.empties.saturating_add(more);
        if self.empties <= MAX_EMPTIES {
            return Ok(());
        }
        let message = format!(
            "this case has more than the limit of {MAX_EMPTIES} rows and records with nothing in them"
        );
        Err(Diagnostic::limit(message).at(self.input.site_of_last()))
    }
}
