//! Walks the plan, and asks a source for the length and the values of every run, row and grid.

use super::samplers::pairs;
use super::sources::{ArrayCell, ChoiceSource};
use super::state::{Checkpoint, State};
use crate::analysis::{Interval, MAX_COUNT};
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::plan::{
    Content, Count, End, FieldId, Formula, INPUT, List, Part, RecordId, Shape, Step,
};
use crate::values::{MAX_STEPS, Undefined};

/// How many values may be tried for one record, and for one with lists of records inside.
const TRIES_A_RECORD: usize = 10_000;
const TRIES_AN_OUTER_RECORD: usize = 300_000;
/// The clock takes longer to read than a free value takes to draw, so it is read once for so many.
const ITEMS_A_LOOK_AT_THE_CLOCK: usize = 256;

/// Leaves the values in the state's scope. A dead end is an error that blames the input.
pub fn build(state: &mut State, source: impl ChoiceSource) -> Result<()> {
    let mut builder = InputBuilder { state, source };
    let outcome = builder.run(INPUT);
    builder.count_fold_steps();
    // Past the deadline, folds have no value, so neither a result nor a dead end can be trusted.
    builder.state.check_clock().and(outcome)
}

struct InputBuilder<'s, 'a, S> {
    state: &'s mut State<'a>,
    source: S,
}

impl<S: ChoiceSource> InputBuilder<'_, '_, S> {
    /// Adds the steps of the folds to the work, and renews their allowance.
    fn count_fold_steps(&mut self) {
        let steps = MAX_STEPS - self.state.scope.steps_left.replace(MAX_STEPS);
        self.state.work.add_fold_steps(steps);
    }

    fn run(&mut self, id: RecordId) -> Result<()> {
        let record = &self.state.plan.records[id];
        let Some(count) = &record.count else { return self.record_with_retries(id) };
        self.source.enter_run(id);
        let length = self.length(count, List::Run(id))?;
        self.state.scope.values.runs[id].push(length);
        let facts = &self.state.analysis.facts.records[id].list;
        self.source.start_lists(self.state, &record.listed, facts, length)?;
        let mut position = 0;
        while position < length {
            if position % ITEMS_A_LOOK_AT_THE_CLOCK == 0 {
                self.state.check_clock()?;
            }
            // The first record is what reaches the limits, and the last what uses up a sum.
            if position == 1 && self.source.fill_run(self.state, id, length - 2) {
                position = length - 1;
            }
            self.state.lists.set_remaining_records(id, length - position - 1);
            self.state.scope.ordinals[id] = position + 1;
            self.source.enter_record(position);
            self.record_with_retries(id)?;
            position += 1;
        }
        self.source.leave_run(self.state, id, length);
        Ok(())
    }

    fn record_with_retries(&mut self, id: RecordId) -> Result<()> {
        if let Some(most) = pairs::redraws(self.state, id).filter(|_| self.source.is_random()) {
            return self.record_with_redraws(id, most);
        }
        if !self.state.effort.backtracks {
            return self.record(id);
        }
        let layout = &self.state.plan.records[id];
        let is_outer = id != INPUT && !layout.descendants.is_empty();
        let patience = if is_outer { TRIES_AN_OUTER_RECORD } else { TRIES_A_RECORD };
        let checkpoint = Checkpoint::before(layout, self.state);
        let first_try = self.state.work.tries();
        let was_retrying = self.state.work.is_retrying();
        loop {
            let tries_before = self.state.work.tries();
            let outcome = self.record(id);
            let work = &mut self.state.work;
            work.add_tries(1);
            let is_dead_end = outcome.as_ref().is_err_and(|error| error.status == Status::Input);
            if !is_dead_end || work.tries() - first_try > patience || !work.may_retry() {
                work.end_retries(was_retrying);
                return outcome;
            }
            work.start_retry(tries_before);
            self.state.check_clock()?;
            checkpoint.restore(layout, self.state);
        }
    }

    /// Draws a record with a pairwise rule until it suits the earlier ones.
    fn record_with_redraws(&mut self, id: RecordId, most: usize) -> Result<()> {
        let layout = &self.state.plan.records[id];
        let checkpoint = Checkpoint::before(layout, self.state);
        let was_retrying = self.state.work.is_retrying();
        let mut redraws = 0;
        loop {
            let tries_before = self.state.work.tries();
            self.state.work.set_redraws(Some(redraws));
            let outcome = self.record(id);
            let work = &mut self.state.work;
            let is_dead_end = outcome.as_ref().is_err_and(|error| error.status == Status::Input);
            if !is_dead_end || redraws == most || !work.may_retry() {
                work.set_redraws(None);
                work.end_retries(was_retrying);
                return outcome;
            }
            redraws += 1;
            work.start_retry(tries_before);
            checkpoint.restore(layout, self.state);
        }
    }

    fn record(&mut self, id: RecordId) -> Result<()> {
        let is_case = id == self.state.plan.case;
        if is_case {
            self.source.enter_case(self.state);
        }
        self.state.totals.spend(1)?;
        for &sum in &self.state.analysis.facts.records[id].sums {
            self.state.totals.restart_sum(sum);
        }
        for step in &self.state.plan.records[id].steps {
            match step {
                Step::Line(parts) => self.line(parts)?,
                Step::Tagged { tag, variants } => self.tagged(*tag, variants)?,
                Step::Grid(grid) => self.field(*grid)?,
                Step::Record(inner) => self.run(*inner)?,
            }
        }
        if is_case {
            self.count_fold_steps();
            self.source.leave_case(self.state);
        }
        Ok(())
    }

    fn line(&mut self, parts: &[Part]) -> Result<()> {
        parts.iter().try_for_each(|part| match part.content {
            Content::Literal(_) => Ok(()),
            Content::Field(id) => self.field(id),
            Content::Record(id) => self.run(id),
        })
    }

    fn tagged(&mut self, tag: FieldId, variants: &[Vec<Part>]) -> Result<()> {
        self.field(tag)?;
        let chosen = self.state.scope.tracks[tag].latest as usize;
        self.source.enter_variant(tag, variants, chosen);
        self.line(&variants[chosen])?;
        self.source.leave_variant();
        Ok(())
    }

    fn field(&mut self, id: FieldId) -> Result<()> {
        self.source.enter_field(id);
        match &self.state.plan.fields[id].shape {
            Shape::One => self.source.value(self.state, id, ArrayCell::ONLY),
            Shape::Row(count) => {
                let width = self.length(count, List::Row(id))?;
                self.array(id, 1, width)
            }
            Shape::Grid { rows, width } => {
                self.array(id, count(self.state, rows)?, count(self.state, width)?)
            }
        }
    }

    fn array(&mut self, id: FieldId, rows: usize, width: usize) -> Result<()> {
        let state = &mut *self.state;
        let length = rows.saturating_mul(width);
        let facts = &state.analysis.facts.fields[id];
        state.check_clock()?;
        state.totals.spend(rows)?;
        state.totals.check_room(length)?;
        state.scope.values.columns[id].open_block(rows, width);
        for &(constraint, ref sum) in &facts.sums {
            if sum.per.is_none() {
                state.totals.restart_sum(constraint);
            }
        }
        self.source.start_lists(state, &[id], &facts.list, length)?;
        if !self.source.fill(state, id, length)? {
            for index in 0..length {
                state.lists[id].set_remaining(length - index - 1);
                self.source.value(state, id, ArrayCell { index, width })?;
            }
        }
        self.source.leave_array(state, id);
        Ok(())
    }

    fn length(&mut self, how: &Count, list: List) -> Result<usize> {
        match how {
            Count::Exactly(formula) => count(self.state, formula),
            Count::Until(end) => {
                let lengths = open_lengths(self.state, end, list);
                Ok(self.source.length(self.state, list, lengths) as usize)
            }
        }
    }
}

fn count(state: &State, formula: &Formula) -> Result<usize> {
    match state.scope.evaluate(&formula.term, 0) {
        Ok(count @ 0..=MAX_COUNT) => Ok(count as usize),
        Err(Undefined::Keyword) => Ok(0),
        _ => {
            let message = format!("the count `{}` is not from 0 to {MAX_COUNT}", formula.text);
            Err(Diagnostic::input(message))
        }
    }
}

/// The lengths that a list may have which runs up to an end mark.
fn open_lengths(state: &State, end: &End, list: List) -> Interval {
    let facts = &state.analysis.facts;
    let (limits, set) = match list {
        List::Row(id) => (&facts.fields[id].list.length, None),
        List::Run(id) => (&facts.records[id].list.length, state.strategy.overrides.runs[id]),
    };
    let limits = limits.as_ref().map(|limit| state.scope.evaluate(&limit.as_ref()?.term, 0).ok());
    // With no item there would be no text, which cannot be told from a missing list.
    let needs_item = matches!(end, End::Blank | End::Eof);
    let least = limits.min.unwrap_or(0).clamp(needs_item.into(), MAX_COUNT);
    let allowed = Interval::new(least, limits.max.unwrap_or(MAX_COUNT).clamp(least, MAX_COUNT));
    // What is set beyond the limits is left for the read-back to refuse.
    set.map_or(allowed, |set| {
        Some(set.intersection(allowed)).filter(|both| !both.is_empty()).unwrap_or(set)
    })
}
