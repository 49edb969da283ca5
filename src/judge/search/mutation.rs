//! A valid input that differs a little from another.

use std::ops::Range;

use rand::prelude::*;

use crate::generate::{Generated, Generator, hinted_number, hinted_string, near_miss};
use crate::plan::{FieldId, FieldKind};
use crate::random::Random;
use crate::shrink::{CutAxis, Edit, FieldValue, edited};
use crate::values::Values;

/// `None` if this try came to nothing.
pub fn mutate(generator: &Generator, random: &mut Random, parent: &Values) -> Option<Generated> {
    if random.random_ratio(1, 6) {
        return grow(generator, random, parent);
    }
    let mut values = mutate_once(generator, random, parent)?;
    while random.random_ratio(2, 5) {
        values = mutate_once(generator, random, &values)?;
    }
    generator.finish(values).ok()
}

/// The input with one size larger, and random values in the new places.
pub fn grow(generator: &Generator, random: &mut Random, parent: &Values) -> Option<Generated> {
    let plan = &generator.subject.spec().plan;
    let id = plan
        .fields
        .indices()
        .filter(|&id| plan.fields[id].is_count && plan.fields[id].is_int())
        .choose(random)?;
    let at = (0..parent.columns[id].len()).choose(random)?;
    let size = parent.columns[id].number(at);
    let larger = size + 1 + [0, 0, size / 8, size / 2][random.random_range(0..4)];
    let change = |field, index| ((field, index) == (id, at)).then_some(FieldValue::Number(larger));
    let model = edited(plan, &generator.analysis, parent, &Edit::Change(&change));
    generator.finish(generator.complete(&model, random).ok()?).ok()
}

fn mutate_once(generator: &Generator, random: &mut Random, old: &Values) -> Option<Values> {
    let plan = &generator.subject.spec().plan;
    let id = plan.fields.indices().filter(|&id| old.columns[id].len() > 0).choose(random)?;
    let field = &plan.fields[id];
    let column = &old.columns[id];
    let at = random.random_range(0..column.len());
    let other = random.random_range(0..column.len());
    let apply = |edit: &Edit| generator.repair(&edited(plan, &generator.analysis, old, edit)).ok();
    let value_at = |index| FieldValue::at(field, column, index);
    let is_size = generator.analysis.is_size(id) && field.is_int() && !field.is_array();
    if is_size && column.number(at) > 0 && random.random() {
        let item = random.random_range(0..column.number(at).min(u32::MAX.into()) as usize);
        return apply(&Edit::Cut(CutAxis::Size(id, at), item..item + 1));
    }
    // The values after a tag belong to it, and an edit would not replace them.
    if plan.is_tag(id) {
        return Some(old.clone());
    }
    let places = stretch(random, at, column.len());
    let new = match random.random_range(0..6) {
        0 => {
            let swapped =
                |index| [(at, other), (other, at)].into_iter().find(|pair| pair.0 == index);
            return apply(&Edit::Change(&|field, index| {
                swapped(index).filter(|_| field == id).map(|pair| value_at(pair.1))
            }));
        }
        1 => value_at(other),
        _ if field.is_string() => {
            FieldValue::String(new_string(generator, random, id, column.text(at)))
        }
        _ => FieldValue::Number(new_number(generator, random, old, id, column.number(at))),
    };
    apply(&Edit::Change(&|field, index| {
        (field == id && places.contains(&index)).then(|| new.clone())
    }))
}

/// The places to change: mostly just `at`, but mostly many in a long list, where one hardly matters.
fn stretch(random: &mut Random, at: usize, length: usize) -> Range<usize> {
    let is_long = length > 100;
    if random.random_ratio(if is_long { 1 } else { 9 }, 10) {
        return at..at + 1;
    }
    [at..length, 0..at + 1, 0..length, at..at + 1 + length / 8][random.random_range(0..4)].clone()
}

fn new_string(generator: &Generator, random: &mut Random, id: FieldId, old: &str) -> String {
    let field = &generator.subject.spec().plan.fields[id];
    if field.language().is_some() {
        return old.into();
    }
    let mut letters: Vec<_> = old.chars().collect();
    if let Some(hint) = hinted_string(random, field) {
        let at = random.random_range(0..=letters.len());
        letters.splice(at..at, hint.chars());
    } else {
        letters = near_miss(random, field, letters);
    }
    letters.into_iter().collect::<String>().trim().into()
}

fn new_number(
    generator: &Generator,
    random: &mut Random,
    values: &Values,
    id: FieldId,
    old: i128,
) -> i128 {
    let plan = &generator.subject.spec().plan;
    let field = &plan.fields[id];
    let range = generator.analysis.ranges.fields[id];
    if let FieldKind::Char(alphabet) = &field.kind {
        return alphabet.letters.choose(random).map_or(old, |&letter| letter.into());
    }
    let nudge = random.random_range(-2..=2);
    let neighbour = plan
        .fields
        .indices()
        .filter(|&other| plan.fields[other].places() == field.places())
        .choose(random);
    let borrowed = neighbour.and_then(|other| {
        let column = &values.columns[other];
        (0..column.len()).choose(random).map(|at| column.number(at))
    });
    let new = match random.random_range(0..10) {
        _ if generator.analysis.is_size(id) => old + nudge,
        0 => range.min,
        1 => range.max,
        2 => 0,
        3 => old * 2,
        4 => old / 2,
        5 | 6 => borrowed.unwrap_or(old) + nudge / 2,
        _ => old + nudge,
    };
    hinted_number(random, field).unwrap_or(new).max(range.min).min(range.max)
}
