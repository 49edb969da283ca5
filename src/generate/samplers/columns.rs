//! Draws the records of a long run a column at a time, where their fields have nothing but bounds.

use crate::analysis::{ClauseForm, Interval};
use crate::generate::distribution::{Distribution, uniform};
use crate::generate::request::ListOrder;
use crate::generate::state::State;
use crate::plan::{Bounds, FieldId, Part, RecordId, Step};
use crate::values::SimpleTerm;

/// A shorter run does not repay the set-up.
const LEAST_ROWS: usize = 256;

/// How one field's values are drawn.
struct ColumnRecipe {
    field: FieldId,
    /// What its constant bounds, and those from outside the run, allow.
    range: Bounds<i64>,
    /// The earlier fields of its line that bound it, each with a constant to add.
    links: Bounds<Vec<(FieldId, i64)>>,
}

/// Appends `rows` more records to a run that has begun. Where it cannot, it changes no value.
pub fn draw_records(state: &mut State, id: RecordId, rows: usize) -> Option<()> {
    let bias = state.scale.bias;
    let is_unbiased =
        bias.magnitude.is_none() && bias.span.is_none() && bias.list_order != ListOrder::Repeated;
    let is_routine =
        is_unbiased && state.motif.is_none() && !state.effort.backtracks && id != state.plan.case;
    (rows >= LEAST_ROWS && is_routine).then_some(())?;
    let fields = |parts: &[Part]| parts.iter().filter_map(Part::field).collect::<Vec<_>>();
    let record = &state.plan.records[id];
    let (tag, lines) = match &record.steps[..] {
        [Step::Line(parts)] => (None, vec![fields(parts)]),
        [Step::Tagged { tag, variants }] => {
            (Some(*tag), variants.iter().map(|it| fields(it)).collect())
        }
        _ => return None,
    };
    record.descendants.is_empty().then_some(())?;
    let recipes = |line: &[FieldId]| -> Option<Vec<_>> {
        (0..line.len()).map(|at| ColumnRecipe::of(state, line[at], &line[..at])).collect()
    };
    let tags = recipes(tag.as_slice())?;
    let lines = lines.iter().map(|line| recipes(line)).collect::<Option<Vec<_>>>()?;
    state.totals.check_room(rows.saturating_mul(1 + record.listed.len())).ok()?;

    let all = || tags.iter().chain(lines.iter().flatten()).map(|recipe| recipe.field);
    let starts: Vec<_> = all().map(|field| state.scope.values.columns[field].len()).collect();
    let is_whole = draw_lines(state, tags.first(), &lines, rows).is_some();
    for (field, start) in all().zip(starts) {
        let column = &mut state.scope.values.columns[field].ints;
        column.truncate(if is_whole { column.len() } else { start });
        let drawn = start..column.len();
        state.work.add_tries(drawn.len());
        state.totals.spend(drawn.len()).expect("the room was checked");
        state.scope.note_all(field, drawn);
    }
    is_whole.then(|| state.totals.spend(rows).expect("the room was checked"))
}

fn draw_lines(
    state: &mut State,
    tag: Option<&ColumnRecipe>,
    lines: &[Vec<ColumnRecipe>],
    rows: usize,
) -> Option<()> {
    let mut counts = vec![if tag.is_some() { 0 } else { rows }; lines.len()];
    if let Some(tag) = tag {
        tag.draw(state, rows)?;
        let tags = state.scope.values.columns[tag.field].ints.iter().rev().take(rows);
        tags.for_each(|&variant| counts[variant as usize] += 1);
    }
    lines
        .iter()
        .zip(counts)
        .try_for_each(|(line, count)| line.iter().try_for_each(|it| it.draw(state, count)))
}

impl ColumnRecipe {
    /// `None` unless the field is a free number or choice that only `earlier` ones of its run bound.
    fn of(state: &State, field: FieldId, earlier: &[FieldId]) -> Option<Self> {
        let (traits, fields) = (state.strategy.traits[field], &state.plan.fields);
        let restriction = &state.analysis.restrictions[field];
        let is_uniform = state.lists[field].distribution() == Distribution::Uniform;
        (traits.is_free && traits.is_plain && !fields[field].is_array()).then_some(())?;
        (is_uniform || fields[field].is_int()).then_some(())?;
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
            let term = SimpleTerm::of(term).filter(|_| clause.exception.is_none())?;
            match term.parts() {
                (Some(other), step) if earlier.contains(&other) => {
                    if is_min { &mut links.min } else { &mut links.max }
                        .push((other, step.try_into().ok()?));
                }
                (Some(other), _)
                    if fields[other].record == fields[field].record || fields[other].is_array() =>
                {
                    return None;
                }
                _ if is_min => range.min = range.min.max(term.value(&state.scope)),
                _ => range.max = range.max.min(term.value(&state.scope)),
            }
        }
        let range = Bounds::new(range.min.try_into().ok()?, range.max.try_into().ok()?);
        Some(Self { field, range, links })
    }

    /// Appends a value for each of the last `count` values of the earlier fields. `None` if one has no room.
    fn draw(&self, state: &mut State, count: usize) -> Option<()> {
        let State { scope, lists, random, .. } = state;
        let (list, listed) = (&lists[self.field], scope.tracks[self.field].listed);
        let mut values = std::mem::take(&mut scope.values.columns[self.field].ints);
        values.reserve(count);
        let linked = |&(other, step): &(FieldId, i64)| {
            let column = &scope.values.columns[other].ints;
            (&column[column.len() - count..], step)
        };
        let links = self.links.as_ref().map(|links| Vec::from_iter(links.iter().map(linked)));
        let outcome = (0..count).try_for_each(|row| {
            let bound = |&(column, step): &(&[i64], i64)| column[row].saturating_add(step);
            let min = links.min.iter().map(bound).fold(self.range.min, i64::max);
            let max = links.max.iter().map(bound).fold(self.range.max, i64::min);
            let range = Interval::new(min.into(), max.into());
            let value = match (list.planned(listed + row), list.distribution()) {
                _ if min > max => return None,
                (Some(planned), _) => {
                    i64::try_from(planned).ok().filter(|it| (min..=max).contains(it))?
                }
                (None, Distribution::Uniform) => uniform(random, range) as i64,
                (None, other) => {
                    let recent = values.last().copied().unwrap_or(0).into();
                    other.sample(random, range, recent) as i64
                }
            };
            values.push(value);
            Some(())
        });
        scope.values.columns[self.field].ints = values;
        outcome
    }
}
