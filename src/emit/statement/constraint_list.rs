//! Puts the sentences on constraints in order.

use super::constraints::of_constraint;
use super::markup::Bullet;
use crate::plan::{ConstraintKind, FieldId, Plan};

/// A field at a time, with each constraint after the last field that it is about.
pub fn constraints(
    plan: &Plan,
    fields: impl Iterator<Item = FieldId>,
    of_type: fn(&Plan, FieldId) -> Vec<String>,
) -> Vec<Bullet> {
    let sentence = |kind| of_constraint(plan, kind);
    let kinds = || plan.constraints.iter().map(|constraint| &constraint.kind);
    let mut sentences: Vec<_> =
        kinds().filter(|kind| kind.fields().is_empty()).map(sentence).collect();
    for id in fields {
        let own = kinds().filter(|kind| kind.fields().into_iter().max() == Some(id));
        let (ranges, others): (Vec<_>, Vec<_>) = own.partition(|kind| {
            matches!(kind, ConstraintKind::Within(_) | ConstraintKind::BigWithin(_))
        });
        sentences.extend(ranges.into_iter().map(sentence));
        sentences.extend(of_type(plan, id));
        sentences.extend(others.into_iter().map(sentence));
    }
    without_repeats(sentences)
}

/// Drops repeated sentences, which come from a field that is read in several places.
pub fn without_repeats(sentences: impl IntoIterator<Item = String>) -> Vec<Bullet> {
    let mut bullets = vec![];
    for bullet in sentences.into_iter().map(Bullet::from) {
        if !bullets.contains(&bullet) {
            bullets.push(bullet);
        }
    }
    bullets
}
