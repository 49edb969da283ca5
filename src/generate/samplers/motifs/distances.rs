//! Puts points just on, inside and outside circles round earlier points. The radius is a number
//! that came earlier, or else a later number is made to match it.
//!
//! A spec does not say what is a point, so two neighbours with the same range are taken for one,
//! and any other number for a length.

use std::collections::BTreeMap;

use rand::prelude::*;

use crate::analysis::{Interval, width};
use crate::generate::distribution::{off_by_one, uniform};
use crate::generate::request::coordinates_from;
use crate::generate::samplers::numbers::fits_share;
use crate::generate::samplers::room::Room;
use crate::generate::state::{PlacedPoint, State};
use crate::plan::FieldId;
use crate::random::Random;

/// How many points or lengths are tried in search of one that fits.
const TRIES: usize = 12;
/// The legs and the hypotenuse of right triangles.
const TRIPLES: [[i128; 3]; 5] = [[3, 4, 5], [5, 12, 13], [8, 15, 17], [16, 63, 65], [33, 56, 65]];
/// No radius is larger, so that sums of squares fit 128 bits.
const MAX_RADIUS: i128 = 1 << 62;

pub fn number(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    if let Some((_, y)) = state.figure.pending.take().filter(|&(field, _)| field == id) {
        return fits_share(state, id, room, y).then_some(y);
    }
    let position = state.scope.tracks[id].listed;
    let starts_point = match coordinates_from(state.plan, state.analysis, id, position) {
        0 | 1 => false,
        2 => true,
        // A radius may have the range of the coordinates, and stand before or between them.
        more => state.random.random_ratio(if more % 2 == 0 { 9 } else { 7 }, 10),
    };
    if starts_point { point(state, id, room) } else { length(state, id, room) }
}

/// The first coordinate of a new point. The second is left pending.
fn point(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let second = if state.plan.fields[id].is_array() { id } else { id + 1 };
    let range = state.analysis.restrictions[second].range;
    let centres = visible(state, id, &state.figure.points);
    let radii = visible(state, id, &state.figure.lengths);
    let random = &mut *state.random;
    let centre = centres.choose(random).filter(|_| random.random_ratio(7, 8));
    let centre = centre.map_or([0, 0], |point| point.at);
    let radius = radii.choose(random).copied().filter(|_| random.random_ratio(2, 3));
    for attempt in 0..TRIES {
        // The circle of an earlier radius may lie outside the range.
        let radius = radius.filter(|_| attempt < TRIES / 2);
        let radius = radius.unwrap_or_else(|| fresh_radius(state.random, width(range) / 2));
        let offset = offset_near(state.random, radius.clamp(1, MAX_RADIUS));
        let at = [centre[0] + offset[0], centre[1] + offset[1]];
        if range.contains(at[1]) && fits_share(state, id, room, at[0]) {
            state.figure.points.insert(id, PlacedPoint { at, offset });
            state.figure.pending = Some((second, at[1]));
            return Some(at[0]);
        }
    }
    // Where no circle meets the range, any point will do as the centre of later ones.
    let at = [room.share.range, range].map(|range| uniform(state.random, range));
    state.figure.points.insert(id, PlacedPoint { at, offset: [0, 0] });
    state.figure.pending = Some((second, at[1]));
    fits_share(state, id, room, at[0]).then_some(at[0])
}

/// A number at or beside a measure of the latest point's offset, or else a radius for later points.
fn length(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let latest = visible(state, id, &state.figure.points).pop();
    let radii = visible(state, id, &state.figure.lengths);
    for attempt in 0..TRIES {
        let random = &mut *state.random;
        let length = match latest.filter(|_| attempt < TRIES / 2) {
            Some(point) => {
                let distance = measure(random, point.offset);
                // Two circles touch where the distance is the sum or the difference of their radii.
                let other = radii
                    .choose(random)
                    .map_or(0, |radius| radius * [-1, -1, 0, 1][random.random_range(0..4)]);
                (distance + other).abs() + off_by_one(random)
            }
            None => fresh_radius(random, room.share.range.max),
        };
        if fits_share(state, id, room, length) {
            state.figure.lengths.insert(id, length);
            return Some(length);
        }
    }
    state.figure.lengths.remove(&id);
    None
}

/// The entries of earlier fields, and those of the item before unless that is another case.
fn visible<T: Copy>(state: &State, id: FieldId, entries: &BTreeMap<FieldId, T>) -> Vec<T> {
    let fields = &state.plan.fields;
    let has_item_before =
        state.scope.tracks[id].listed > 0 && fields[id].listed_by != Some(state.plan.case);
    let is_visible =
        |other: FieldId| other < id || has_item_before && fields[other].record == fields[id].record;
    entries.iter().filter(|(other, _)| is_visible(**other)).map(|(_, entry)| *entry).collect()
}

/// A radius up to about `most`, and mostly large, whose circle has integer points on it or very near.
fn fresh_radius(random: &mut Random, most: i128) -> i128 {
    let most = most.clamp(1, MAX_RADIUS);
    let shift = if random.random_ratio(1, 5) { random.random_range(0..=most.ilog2()) } else { 0 };
    let radius = uniform(random, Interval::new(1, most >> shift));
    if random.random_ratio(1, 3) {
        // The square of the distance to (2k², 2k) is one less than that of 2k² + 1.
        return 2 * ((radius - 1) / 2).isqrt().pow(2) + 1;
    }
    let [.., hypotenuse] = TRIPLES[random.random_range(0..TRIPLES.len())];
    if radius < hypotenuse { radius } else { radius - radius % hypotenuse }
}

/// An offset in any direction whose length is `radius`, or so near that rounding hides the gap.
fn offset_near(random: &mut Random, radius: i128) -> [i128; 2] {
    let mut offset = match random.random_range(0..10) {
        0..4 => [radius, 1],
        4..6 => [radius - 1, (2 * radius - 2).isqrt()],
        6 => [radius, 0],
        _ => {
            let triple = TRIPLES.iter().filter(|[.., c]| radius % c == 0).choose(random);
            triple.map_or([radius, 0], |[a, b, c]| [radius / c * a, radius / c * b])
        }
    };
    offset.shuffle(random);
    offset.map(|leg| if random.random() { leg } else { -leg })
}

/// Mostly the offset's length to the nearest integer; else its square, or the sum of its legs.
fn measure(random: &mut Random, [x, y]: [i128; 2]) -> i128 {
    let square = x * x + y * y;
    let root = square.isqrt();
    match random.random_range(0..8) {
        0 => square,
        1 => x.abs() + y.abs(),
        _ => root + i128::from(square - root * root > root),
    }
}
