//! What the builder asks of the source of an input's choices, and what it tells it on the way.

use crate::analysis::{Interval, ListFacts};
use crate::diagnostic::Result;
use crate::generate::samplers::lists;
use crate::generate::state::State;
use crate::plan::{FieldId, List, Part, RecordId};

/// A value's place in its row or grid. A single value is a row of one.
#[derive(Clone, Copy)]
pub struct ArrayCell {
    pub index: usize,
    pub width: usize,
}

impl ArrayCell {
    pub const ONLY: Self = Self { index: 0, width: 1 };
}

/// Decides all that the plan leaves open. The builder is generic over it, since it is asked for
/// every value. The `enter` and `leave` methods follow the walk, and do nothing by default.
pub trait ChoiceSource {
    /// One of `lengths`, for a list that runs up to an end mark.
    fn length(&mut self, state: &mut State, list: List, lengths: Interval) -> i128;

    /// Appends the field's next value.
    fn value(&mut self, state: &mut State, id: FieldId, cell: ArrayCell) -> Result<()>;

    /// Appends all the values of a row or grid, if that is quicker. Tells whether it did.
    fn fill(&mut self, _state: &mut State, _id: FieldId, _length: usize) -> Result<bool> {
        Ok(false)
    }

    /// Appends the `rows` records between the first and the last of a run, if that is quicker. Tells whether it did.
    fn fill_run(&mut self, _state: &mut State, _id: RecordId, _rows: usize) -> bool {
        false
    }

    /// Starts lists of `length` items for the fields of a run, or for one row or grid.
    fn start_lists(
        &mut self,
        state: &mut State,
        fields: &[FieldId],
        _facts: &ListFacts,
        length: usize,
    ) -> Result<()> {
        fields.iter().for_each(|&id| lists::start(state, id, length));
        Ok(())
    }

    /// Whether the current record would come out otherwise if it were made again.
    fn is_random(&self) -> bool {
        false
    }

    fn enter_case(&mut self, _state: &State) {}

    fn leave_case(&mut self, _state: &mut State) {}

    fn enter_run(&mut self, _id: RecordId) {}

    /// Before the record at `position` in the innermost run.
    fn enter_record(&mut self, _position: usize) {}

    fn leave_run(&mut self, _state: &mut State, _id: RecordId, _length: usize) {}

    /// After a tag has got its value, and before the rest of its line.
    fn enter_variant(&mut self, _tag: FieldId, _variants: &[Vec<Part>], _chosen: usize) {}

    fn leave_variant(&mut self) {}

    /// Before a single value, a row or a grid.
    fn enter_field(&mut self, _id: FieldId) {}

    fn leave_array(&mut self, _state: &mut State, _id: FieldId) {}
}
