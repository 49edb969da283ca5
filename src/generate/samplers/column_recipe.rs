//! How one field's values are drawn for many records at once.

use std::mem;

use rand::prelude::*;

use super::budget;
use super::sizing::SHORT_STRING;
use crate::analysis::{ClauseForm, Interval, MAX_COUNT};
use crate::generate::distribution::{Distribution, uniform};
use crate::generate::request::ListOrder;
use crate::generate::state::State;
use crate::plan::{Bounds, ConstraintId, Count, FieldId, FieldKind, Shape, Term};
use crate::values::{Block, SimpleTerm};

/// An earlier single value of the same record, and a constant to add.
type FieldLink = (FieldId, i64);

pub struct ColumnRecipe {
    pub field: FieldId,
    /// What its constant bounds, and those from outside the run, allow.
    range: Bounds<i64>,
    links: Bounds<Vec<FieldLink>>,
    kind: ColumnKind,
}

enum ColumnKind {
    Single,
    /// A size that takes its share of what is `left` of a sum.
    Share {
        sum: ConstraintId,
        left: i64,
    },
    /// A row of this `width`. All of them together have `most` values, besides the link's constant.
    Row {
        width: FieldLink,
        most: usize,
    },
    /// A word. The recipe's range is that of its length.
    Word,
}

/// How many values, and how many rows, a column has.
#[derive(Clone, Copy)]
pub struct ColumnEnd(usize, usize);

impl ColumnRecipe {
    /// `None` unless the field is a number, a choice or a word that only `earlier` ones of its record bound.
    pub fn of(state: &State, field: FieldId, earlier: &[FieldId]) -> Option<Self> {
        let fields = &state.plan.fields;
        let is_uniform = state.lists[field].distribution() == Distribution::Uniform;
        (is_uniform || fields[field].is_int()).then_some(())?;
        let restriction = &state.analysis.restrictions[field];
        let mut range = restriction.range;
        let mut links = Bounds::new(vec![], vec![]);
        for clause in &restriction.clauses {
            let (term, is_min) = match &clause.form {
                ClauseForm::Min(term) => (term, true),
                ClauseForm::Max(term) => (term, false),
                ClauseForm::Inequality(_)
                | ClauseForm::Congruence { .. }
                | ClauseForm::Divides(_)
                | ClauseForm::Test(_) => return None,
            };
            let simple = SimpleTerm::of(term).filter(|_| clause.exception.is_none())?;
            let is_outer = |other: FieldId| {
                fields[other].record != fields[field].record && !fields[other].is_array()
            };
            match (simple.parts().0.is_none_or(is_outer), is_min) {
                (true, true) => range.min = range.min.max(simple.value(&state.scope)),
                (true, false) => range.max = range.max.min(simple.value(&state.scope)),
                (false, true) => links.min.push(link(state, term, earlier)?),
                (false, false) => links.max.push(link(state, term, earlier)?),
            }
        }
        let range = Bounds::new(range.min.try_into().ok()?, range.max.try_into().ok()?);
        Some(Self { field, range, links, kind: ColumnKind::of(state, field, earlier)? })
    }

    /// At most how much of the input's room it takes in so many records.
    pub fn most_values(&self, count: usize) -> usize {
        match self.kind {
            ColumnKind::Single | ColumnKind::Share { .. } => count,
            ColumnKind::Row { width: (_, step), most } => {
                count.saturating_mul(1 + step.max(0) as usize).saturating_add(most)
            }
            ColumnKind::Word => count.saturating_mul(1 + self.range.max as usize / 4),
        }
    }

    /// Appends its values for the last `count` records of the earlier fields. `None` if one has no room.
    pub fn draw(&self, state: &mut State, count: usize) -> Option<()> {
        if let ColumnKind::Word = self.kind {
            return self.draw_words(state, count);
        }
        let State { scope, lists, random, .. } = state;
        let (list, listed) = (&lists[self.field], scope.tracks[self.field].listed);
        let own = &mut scope.values.columns[self.field];
        let (mut ints, mut blocks) = (mem::take(&mut own.ints), mem::take(&mut own.blocks));
        ints.reserve(self.most_values(count));
        let linked = |&(other, step): &FieldLink| {
            let values = &scope.values.columns[other].ints;
            (&values[values.len() - count..], step)
        };
        let links = self.links.as_ref().map(|links| Vec::from_iter(links.iter().map(linked)));
        let range_at = |row: usize| {
            let bound = |&(values, step): &(&[i64], i64)| values[row].saturating_add(step);
            let min = links.min.iter().map(bound).fold(self.range.min, i64::max);
            let max = links.max.iter().map(bound).fold(self.range.max, i64::min);
            (min <= max).then_some(Interval::new(min.into(), max.into()))
        };
        let distribution = list.distribution();
        let mut sample = |values: &[i64], range| {
            if distribution == Distribution::Uniform {
                return uniform(random, range) as i64;
            }
            distribution.sample(random, range, values.last().copied().unwrap_or(0).into()) as i64
        };
        let outcome = match self.kind {
            ColumnKind::Single => (0..count).try_for_each(|row| {
                let range = range_at(row)?;
                let value = match list.planned(listed + row) {
                    Some(planned) => range.contains(planned).then_some(planned as i64)?,
                    None => sample(&ints, range),
                };
                ints.push(value);
                Some(())
            }),
            ColumnKind::Share { mut left, .. } => (0..count).try_for_each(|row| {
                let value = sample(&[], share(range_at(row)?, left, (count - row) as i64)?);
                left -= value;
                ints.push(value);
                Some(())
            }),
            ColumnKind::Row { width, .. } => {
                let (widths, step) = linked(&width);
                (0..count).try_for_each(|row| {
                    let (range, width) =
                        (range_at(row)?, usize::try_from(widths[row] + step).ok()?);
                    blocks.push(Block { start: ints.len(), rows: 1, width });
                    (0..width).for_each(|_| ints.push(sample(&ints, range)));
                    Some(())
                })
            }
            ColumnKind::Word => unreachable!("words are no integers"),
        };
        let own = &mut scope.values.columns[self.field];
        (own.ints, own.blocks) = (ints, blocks);
        outcome
    }

    fn draw_words(&self, state: &mut State, count: usize) -> Option<()> {
        let State { scope, lists, random, scratch, .. } = state;
        let sampler = state.strategy.strings[self.field].as_ref()?;
        let is_distinct = state.analysis.facts.fields[self.field].is_distinct;
        // A length is dropped once it has no word left.
        let mut lengths = Vec::from_iter(self.range.min as usize..=self.range.max as usize);
        let mut left = count;
        while left > 0 {
            let at = (0..lengths.len()).choose(random)?;
            let length = lengths[at];
            scratch.clear();
            let is_drawn = if is_distinct {
                let unused = lists[self.field].strings_mut();
                unused.draw(sampler, random, length, Distribution::Uniform, scratch)
            } else {
                sampler.draw(random, length, Distribution::Uniform, scratch)
            };
            if is_drawn {
                scope.values.columns[self.field].push_string(scratch);
                left -= 1;
            } else {
                lengths.swap_remove(at);
            }
        }
        Some(())
    }

    pub fn end(&self, state: &State) -> ColumnEnd {
        let column = &state.scope.values.columns[self.field];
        ColumnEnd(column.len(), column.blocks.len())
    }

    pub fn take_back(&self, state: &mut State, ColumnEnd(values, rows): ColumnEnd) {
        let column = &mut state.scope.values.columns[self.field];
        column.ints.truncate(values);
        column.truncate_strings(values);
        column.blocks.truncate(rows);
    }

    /// Enters what was drawn after an earlier end in the totals.
    pub fn keep(&self, state: &mut State, ColumnEnd(values, rows): ColumnEnd) {
        let ColumnEnd(all_values, all_rows) = self.end(state);
        if let ColumnKind::Share { sum, .. } = self.kind {
            let drawn = &state.scope.values.columns[self.field].ints[values..];
            state.totals.add_to_sum(sum, drawn.iter().sum::<i64>().into());
            if let Some(size) = state.analysis.sizes.of_field[self.field] {
                state.totals.note_size(size, drawn.iter().copied().max().unwrap_or(0).into());
            }
        }
        let column = &state.scope.values.columns[self.field];
        let mut letters = 0;
        if let ColumnKind::Word = self.kind {
            let lengths = (values..all_values).map(|at| column.string(at).len());
            letters = lengths.clone().map(|length| length / 4).sum();
            if let Some(size) = state.analysis.sizes.of_field[self.field] {
                state.totals.note_size(size, lengths.max().unwrap_or(0) as i128);
            }
        }
        state.work.add_tries(all_values - values);
        state
            .totals
            .spend(all_values - values + all_rows - rows + letters)
            .expect("the room was checked");
        state.scope.note_all(self.field, values..all_values);
    }
}

impl ColumnKind {
    fn of(state: &State, id: FieldId, earlier: &[FieldId]) -> Option<Self> {
        let traits = state.strategy.traits[id];
        let is_free = traits.is_free && traits.is_plain;
        let list = &state.analysis.facts.fields[id].list;
        let is_unruled = list.rules.is_empty() && list.graph.is_none() && !traits.is_indexed;
        match &state.plan.fields[id].shape {
            Shape::One if is_free_word(state, id) && is_unruled => Some(Self::Word),
            Shape::One if is_free => Some(Self::Single),
            Shape::One => shared_sum(state, id).map(|(sum, left)| Self::Share { sum, left }),
            Shape::Row(Count::Exactly(count)) if is_free && is_unruled => {
                let width = link(state, &count.term, earlier)?;
                Some(Self::Row { width, most: shared_sum(state, width.0)?.1 as usize })
            }
            Shape::Row(_) | Shape::Grid { .. } => None,
        }
    }
}

/// Whether it is a short word of any length in a fixed range, and at most has to be distinct.
fn is_free_word(state: &State, id: FieldId) -> bool {
    let (field, facts) = (&state.plan.fields[id], &state.analysis.facts.fields[id]);
    let restriction = &state.analysis.restrictions[id];
    let is_unconstrained = restriction.all_clauses().next().is_none()
        && facts.conditions.is_empty()
        && facts.adds_to.is_empty()
        && facts.order.is_none()
        && facts.distinct_with.is_none_or(|fields| fields == [id]);
    let is_unsteered = field.hints.is_empty()
        && state.strategy.overrides.strings[id].is_none()
        && state.lists[id].planned_word(1).is_none();
    matches!(field.kind, FieldKind::Word(_))
        && !field.is_named
        && restriction.range.max <= SHORT_STRING
        && is_unconstrained
        && is_unsteered
        && is_plain_input(state)
}

/// Whether the input is a large one with no bias, at the first attempts.
fn is_plain_input(state: &State) -> bool {
    let bias = state.scale.bias;
    state.scale.is_large()
        && !state.effort.conservative
        && state.effort.cap.is_none()
        && bias.distribution.is_none()
        && bias.odd_size.is_none()
        && bias.list_order == ListOrder::AsDrawn
        && !bias.is_sparse
}

fn link(state: &State, term: &Term, earlier: &[FieldId]) -> Option<FieldLink> {
    let (other, step) = SimpleTerm::of(term)?.parts();
    let other = other.filter(|&it| earlier.contains(&it) && !state.plan.fields[it].is_array())?;
    Some((other, i32::try_from(step).ok()?.into()))
}

/// The sum over just this run that keeps a size small in a plain large input, and what is left of it.
fn shared_sum(state: &State, id: FieldId) -> Option<(ConstraintId, i64)> {
    let field = &state.plan.fields[id];
    let [(constraint, sum)] = &state.analysis.facts.fields[id].adds_to[..] else { return None };
    let is_of_run = sum.per.is_some() && sum.per == state.plan.ancestry(field.record).nth(1);
    let is_plain_sum = sum.of.is_none() && sum.limits.min.is_none() && field.variant.is_none();
    let is_size = state.strategy.traits[id].is_summed_size && state.lists[id].planned(0).is_none();
    (is_plain_input(state) && is_of_run && is_plain_sum && is_size).then_some(())?;
    let left = budget::left(state, id, *constraint, sum).max;
    let range = state.analysis.restrictions[id].range;
    let records = state.lists.remaining_records(field.record) as i128;
    let is_scarce = 2 * left.min(MAX_COUNT) / (records + 1) - range.min < range.max;
    let is_uniform = state.lists[id].distribution() == Distribution::Uniform;
    (range.min >= 0 && (0..=MAX_COUNT).contains(&left) && is_scarce && is_uniform)
        .then_some((*constraint, left as i64))
}

/// Up to twice the mean that is `left`, so that on average a value takes just its share.
fn share(range: Interval, left: i64, later: i64) -> Option<Interval> {
    let most = i128::from(left) - i128::from(later) * range.min;
    let fair = i128::from(2 * left / (later + 1)) - range.min;
    (most >= range.min)
        .then(|| Interval::new(range.min, fair.clamp(range.min, range.max.min(most))))
}
