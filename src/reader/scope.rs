//! What the names in a formula stand for, at one moment of reading or generating.

use std::ops::Range;

use super::Values;
use crate::expr::Op;
use crate::spec::{FieldId, Plan, Term};

pub struct Scope {
    pub values: Values,
    pub tracks: Vec<Track>,
}

/// The recent past of one field, which outlives the values of a case.
#[derive(Clone, Copy, Default)]
pub struct Track {
    pub latest: i128,
    before: i128,
    /// How many values its current list has.
    pub listed: usize,
    /// Its running `sum`.
    pub total: i128,
}

/// Why a formula has no value.
#[derive(Clone, Copy, PartialEq)]
pub enum Undefined {
    /// It looks back from the first item of a list, and so asks nothing of it.
    NoPrevious,
    Arithmetic,
    Index,
}

impl Scope {
    pub fn new(plan: &Plan) -> Self {
        Self { values: Values::new(plan), tracks: vec![Track::default(); plan.fields.len()] }
    }

    #[inline]
    pub fn note(&mut self, field: FieldId, value: i128) {
        let track = &mut self.tracks[field];
        (track.before, track.latest) = (track.latest, value);
        track.listed += 1;
    }

    pub fn start_list(&mut self, field: FieldId) {
        self.tracks[field].listed = 0;
    }

    /// The indices of the field's current list in its column.
    pub fn list(&self, field: FieldId) -> Range<usize> {
        let column = &self.values.columns[field];
        match column.blocks.last() {
            Some(block) => block.range(),
            None => column.len().saturating_sub(self.tracks[field].listed)..column.len(),
        }
    }

    /// The value of `term`, where `index` stands for itself.
    #[inline(always)]
    pub fn evaluate(&self, term: &Term, index: usize) -> Result<i128, Undefined> {
        match *term {
            Term::Constant(value) => Ok(value),
            Term::Field(field) => Ok(self.tracks[field].latest),
            _ => self.evaluate_compound(term, index),
        }
    }

    #[inline(never)]
    fn evaluate_compound(&self, term: &Term, index: usize) -> Result<i128, Undefined> {
        match term {
            Term::Binary(op, left, right) => match (op, self.evaluate(left, index)?) {
                (Op::And, 0) => Ok(0),
                (Op::Or, 1) => Ok(1),
                (_, left) => {
                    op.apply(left, self.evaluate(right, index)?).ok_or(Undefined::Arithmetic)
                }
            },
            &Term::Previous { field, read } => match self.tracks[field] {
                Track { listed: 2.., before, .. } if read => Ok(before),
                Track { listed: 1.., latest, .. } if !read => Ok(latest),
                _ => Err(Undefined::NoPrevious),
            },
            Term::Element(field, indices) => {
                Ok(self.values.columns[*field].number(self.element(*field, indices, index)?))
            }
            _ => Ok(index as i128),
        }
    }

    /// Where `field[indices]` is in its column.
    pub fn element(
        &self,
        field: FieldId,
        indices: &[Term],
        index: usize,
    ) -> Result<usize, Undefined> {
        let below = |term, size| {
            usize::try_from(self.evaluate(term, index)?)
                .ok()
                .filter(|&at| at < size)
                .ok_or(Undefined::Index)
        };
        let (list, block) = (self.list(field), self.values.columns[field].block());
        let at = list.start
            + match indices {
                [row, column] => {
                    below(row, block.rows)? * block.width + below(column, block.width)?
                }
                _ => below(&indices[0], list.len())?,
            };
        // While an array is being generated, its later values are not there yet.
        if at < self.values.columns[field].len() { Ok(at) } else { Err(Undefined::Index) }
    }
}
