//! A much larger input that is like a given one, and so may have the same kind of answer.

use rand::prelude::*;

use super::specimen::Specimen;
use crate::generate::{Generated, Generator, Scale};
use crate::plan::{FieldId, FieldKind};
use crate::random::Random;
use crate::shrink::{Edit, FieldValue, edited};
use crate::values::{Column, Values};

/// Which of the old items goes into each place of a longer list.
#[derive(Clone, Copy)]
enum Filling {
    /// The old list over and over.
    Cycled,
    /// Each old item several times.
    Stretched,
    /// The old list, and then its last item.
    Padded,
}

impl Filling {
    fn source(self, at: usize, old_length: usize, new_length: usize) -> usize {
        match self {
            Self::Cycled => at % old_length,
            Self::Stretched => at * old_length / new_length,
            Self::Padded => at.min(old_length - 1),
        }
    }

    /// As `source` for a value of a column. A grid is filled along both of its sides.
    fn source_in(self, at: usize, old: &Column, new: &Column) -> usize {
        let ([old], [new]) = (&old.blocks[..], &new.blocks[..]) else {
            return self.source(at, old.len(), new.len());
        };
        self.source(at / new.width, old.rows, new.rows) * old.width
            + self.source(at % new.width, old.width, new.width)
    }
}

/// Multiplies the sizes, and perhaps other numbers, by one factor, so that their ratios stay. The
/// new items are random, or copies of the old. `None` if this try came to nothing.
pub fn enlarge(generator: &Generator, random: &mut Random, parent: &Specimen) -> Option<Generated> {
    let (plan, old) = (&generator.subject.spec().plan, &parent.values);
    let scaled = pick_fields(generator, random, old);
    let most = scaled.iter().map(|&id| room(generator, old, id)).reduce(f64::min)?;
    let most = most.min(Scale::MAX.budget as f64 * 4.0 / parent.text.len() as f64).max(1.0);
    let factors = [most, most, most.powf(random.random()), most.min(2.0), most.min(1.25)];
    let factor = *factors.choose(random)?;
    let filling = *[Filling::Cycled, Filling::Stretched, Filling::Padded].choose(random)?;
    let value = |id: FieldId, at: usize| {
        let (field, column) = (&plan.fields[id], &old.columns[id]);
        let larger = (column.number(at) as f64 * factor).round();
        if !scaled.contains(&id) || field.keyword(column.number(at)).is_some() {
            FieldValue::at(field, column, at)
        } else if field.is_string() {
            let (letters, length): (Vec<_>, _) =
                (column.text(at).chars().collect(), larger as usize);
            let sources = (0..length).map(|place| filling.source(place, letters.len(), length));
            FieldValue::String(sources.map(|source| letters[source]).collect())
        } else {
            FieldValue::Number(larger as i128)
        }
    };
    let model =
        edited(plan, &generator.analysis, old, &Edit::Change(&|id, at| Some(value(id, at))));
    let with_random_items = generator.complete(&model, random).ok()?;
    if random.random_ratio(1, 3) {
        return generator.finish(with_random_items).ok();
    }
    let copy = |id: FieldId, at: usize| {
        let (old, new) = (&old.columns[id], &with_random_items.columns[id]);
        let has_grown = (1..new.len()).contains(&old.len()) && !plan.is_tag(id);
        has_grown.then(|| value(id, filling.source_in(at, old, new)))
    };
    let model = edited(plan, &generator.analysis, &with_random_items, &Edit::Change(&copy));
    let with_copies = generator.repair(&model).and_then(|values| generator.finish(values));
    with_copies.or_else(|_| generator.finish(with_random_items)).ok()
}

/// The sizes; or the single numbers as well; or all numbers. It leaves out those that have
/// little room, since they would hold the others back.
fn pick_fields(generator: &Generator, random: &mut Random, values: &Values) -> Vec<FieldId> {
    let (plan, sizes) = (&generator.subject.spec().plan, &generator.analysis.sizes);
    let breadth = random.random_range(0..3);
    let least_room = *[1.1, 4.0, 30.0].choose(random).expect("there are three");
    let is_picked = |&id: &FieldId| {
        let field = &plan.fields[id];
        let is_single = !field.is_array() && plan.repeats_within_case(id).next().is_none();
        let is_wanted = match (&field.kind, sizes.of_field[id].map(|size| &sizes.all[size])) {
            (FieldKind::Number(_), Some(size)) => !size.counts_cases,
            (FieldKind::Number(_), None) => breadth == 2 || is_single && breadth == 1,
            (FieldKind::Word(_) | FieldKind::Text(None), _) => is_single,
            _ => false,
        };
        is_wanted && (least_room..f64::INFINITY).contains(&room(generator, values, id))
    };
    plan.fields.indices().filter(is_picked).collect()
}

/// By how much all values of a field can be multiplied. It is infinite if they are all zero.
fn room(generator: &Generator, values: &Values, id: FieldId) -> f64 {
    let (analysis, column) = (&generator.analysis, &values.columns[id]);
    let range = analysis.ranges.fields[id];
    let is_vast =
        analysis.sizes.of_field[id].is_some_and(|it| analysis.sizes.all[it].exceeds_our_limit);
    let max = if is_vast { range.max.min(Scale::MAX.reach) } else { range.max };
    let rooms = (0..column.len()).map(|at| column.number(at)).filter(|&value| value != 0);
    let rooms = rooms.map(|value| (if value > 0 { max } else { range.min }) as f64 / value as f64);
    rooms.fold(f64::INFINITY, f64::min)
}
