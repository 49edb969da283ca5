//! Draws a long row or grid of characters of which some are counted, as the start of a maze is.

use rand::prelude::*;
use rand::seq::index;

use crate::analysis::{Interval, MAX_COUNT};
use crate::generate::distribution::uniform;
use crate::generate::request::Aim;
use crate::generate::state::State;
use crate::plan::constraint::Sum;
use crate::plan::{ConstraintId, FieldId, FieldKind, Formula, Term};

/// In a shorter one, cells are drawn one by one, which gives more kinds of input.
const LEAST_CELLS: usize = 4096;

/// The letters that one sum counts, and how many of them there may be.
struct CountedLetters {
    constraint: ConstraintId,
    letters: Vec<u8>,
    limits: Interval,
}

/// Fills it with letters that no sum counts, and scatters the others. Where other constraints bear
/// on the field, or one letter is in two sums, it changes nothing.
pub fn fill(state: &mut State, id: FieldId, length: usize) -> Option<()> {
    let FieldKind::Char(alphabet) = &state.plan.fields[id].kind else { return None };
    let (facts, restriction) = (&state.analysis.facts.fields[id], &state.analysis.restrictions[id]);
    let is_alone = restriction.all_clauses().next().is_none()
        && restriction.range == state.analysis.ranges.fields[id]
        && state.strategy.overrides.values[id].is_none()
        && facts.distinct_with.is_none()
        && facts.order.is_none();
    (length >= LEAST_CELLS && is_alone && state.motif.is_none() && !facts.adds_to.is_empty())
        .then_some(())?;
    let counts = facts.adds_to.iter().map(|(constraint, sum)| {
        CountedLetters::of(state, id, *constraint, sum, &alphabet.letters)
    });
    let counts = counts.collect::<Option<Vec<_>>>()?;
    let sums_with =
        |letter: &u8| counts.iter().filter(|count| count.letters.contains(letter)).count();
    let plain: Vec<_> = alphabet.letters.iter().copied().filter(|it| sums_with(it) == 0).collect();
    let mut spare = length as i128 - counts.iter().map(|count| count.limits.min).sum::<i128>();
    let are_apart = alphabet.letters.iter().all(|it| sums_with(it) < 2);
    (are_apart && !plain.is_empty() && spare >= 0 && state.totals.spend(length).is_ok())
        .then_some(())?;

    let distribution = state.lists[id].distribution();
    let mut cells: Vec<_> =
        (0..length).map(|_| distribution.letter(state.random, &plain)).collect();
    let mut scattered = vec![];
    for CountedLetters { constraint, letters, limits } in &counts {
        let most = limits.max.min(limits.min + spare);
        let aims_at_most = state.scale.aim == Aim::Limit && most == limits.max;
        let total = if aims_at_most {
            most
        } else {
            uniform(state.random, Interval::new(limits.min, most))
        };
        spare -= total - limits.min;
        scattered.extend((0..total).filter_map(|_| letters.choose(state.random).copied()));
        state.totals.add_to_sum(*constraint, total);
    }
    for (at, letter) in
        index::sample(state.random, length, scattered.len()).into_iter().zip(scattered)
    {
        cells[at] = letter;
    }
    let column = &mut state.scope.values.columns[id].bytes;
    let start = column.len();
    column.extend(cells);
    state.scope.note_all(id, start..start + length);
    state.work.add_tries(length);
    Some(())
}

impl CountedLetters {
    /// `None` unless the sum counts, within one row or grid, a condition on each letter alone.
    fn of(
        state: &State,
        id: FieldId,
        constraint: ConstraintId,
        sum: &Sum,
        alphabet: &[u8],
    ) -> Option<Self> {
        let condition = &sum.of.as_ref()?.term;
        let is_foreign = |part: &Term| {
            !matches!(part, Term::Constant(_) | Term::Binary(..)) && *part != Term::Field(id)
        };
        (sum.field == id
            && sum.per.is_none()
            && condition.is_truth()
            && !condition.has(&is_foreign))
        .then_some(())?;
        let moment = state.moment(id);
        let is_counted =
            |&letter: &u8| moment.range(condition, Interval::exactly(letter.into())).min > 0;
        let letters: Vec<_> = alphabet.iter().copied().filter(is_counted).collect();
        let limit = |formula: &Option<Formula>, widest| {
            formula.as_ref().map_or(Some(widest), |it| moment.value(&it.term))
        };
        let limits =
            Interval::new(limit(&sum.limits.min, 0)?.max(0), limit(&sum.limits.max, MAX_COUNT)?);
        (!letters.is_empty() && !limits.is_empty() && limits.min <= MAX_COUNT).then_some(Self {
            constraint,
            letters,
            limits,
        })
    }
}
