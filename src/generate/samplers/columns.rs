//! Draws the records of a long run a column at a time, where their fields have little but bounds.

use super::column_recipe::ColumnRecipe;
use crate::generate::request::ListOrder;
use crate::generate::state::State;
use crate::plan::{FieldId, Part, RecordId, Step};

/// A shorter run does not repay the set-up.
const LEAST_ROWS: usize = 256;

/// Appends `rows` records to a run that has begun, and that has one more to come.
/// Where it cannot, it changes no value.
pub fn draw_records(state: &mut State, id: RecordId, rows: usize) -> Option<()> {
    let bias = state.scale.bias;
    let is_unbiased =
        bias.magnitude.is_none() && bias.span.is_none() && bias.list_order != ListOrder::Repeated;
    let is_routine = is_unbiased && state.motif.is_none() && !state.effort.backtracks;
    let record = &state.plan.records[id];
    (rows >= LEAST_ROWS && is_routine && record.descendants.is_empty()).then_some(())?;
    let (tag, variants) = variants(&record.steps)?;
    let recipes = |fields: &[FieldId]| -> Option<Vec<_>> {
        (0..fields.len()).map(|at| ColumnRecipe::of(state, fields[at], &fields[..at])).collect()
    };
    let tags = recipes(tag.as_slice())?;
    let variants = variants.iter().map(|fields| recipes(fields)).collect::<Option<Vec<_>>>()?;
    let all: Vec<_> = tags.iter().chain(variants.iter().flatten()).collect();
    let most = all.iter().map(|recipe| recipe.most_values(rows)).fold(rows, usize::saturating_add);
    state.totals.check_room(most).ok()?;

    let ends: Vec<_> = all.iter().map(|recipe| recipe.end(state)).collect();
    let outcome = draw_variants(state, tags.first(), &variants, rows);
    for (recipe, end) in all.iter().zip(ends) {
        match outcome {
            Some(()) => recipe.keep(state, end),
            None => recipe.take_back(state, end),
        }
    }
    outcome.map(|()| state.totals.spend(rows).expect("the room was checked"))
}

/// A record's tag, if it has one, and the fields of each variant. One with no tag has one variant.
fn variants(steps: &[Step]) -> Option<(Option<FieldId>, Vec<Vec<FieldId>>)> {
    let fields = |parts: &Vec<Part>| parts.iter().filter_map(Part::field).collect::<Vec<_>>();
    if let [Step::Tagged { tag, variants }] = steps {
        return Some((Some(*tag), variants.iter().map(fields).collect()));
    }
    let line = |step: &Step| if let Step::Line(parts) = step { Some(fields(parts)) } else { None };
    Some((None, vec![steps.iter().map(line).collect::<Option<Vec<_>>>()?.concat()]))
}

fn draw_variants(
    state: &mut State,
    tag: Option<&ColumnRecipe>,
    variants: &[Vec<ColumnRecipe>],
    rows: usize,
) -> Option<()> {
    let mut counts = vec![if tag.is_some() { 0 } else { rows }; variants.len()];
    if let Some(tag) = tag {
        tag.draw(state, rows)?;
        let tags = state.scope.values.columns[tag.field].ints.iter().rev().take(rows);
        tags.for_each(|&variant| counts[variant as usize] += 1);
    }
    let mut counted = variants.iter().zip(counts);
    counted.try_for_each(|(recipes, count)| recipes.iter().try_for_each(|it| it.draw(state, count)))
}
