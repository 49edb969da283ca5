//! The points and lengths drawn so far, at whose distances later ones are put.

use std::collections::BTreeMap;

use crate::plan::FieldId;

#[derive(Default)]
pub struct Figure {
    /// The latest point that each field has begun.
    pub points: BTreeMap<FieldId, PlacedPoint>,
    /// The latest value of each field that was no coordinate.
    pub lengths: BTreeMap<FieldId, i128>,
    /// The second coordinate of the latest point and its field, until that field takes it.
    pub pending: Option<(FieldId, i128)>,
}

#[derive(Clone, Copy)]
pub struct PlacedPoint {
    pub at: [i128; 2],
    /// From the earlier point, or the origin, round which it was placed.
    pub offset: [i128; 2],
}
