//! The source that follows a model: an input that was edited, and may now break its constraints.
//! What comes out is the nearest input that the samplers allow.

use std::borrow::Cow;

use super::choice_source::{ArrayCell, ChoiceSource};
use crate::analysis::{Interval, simplest};
use crate::diagnostic::Result;
use crate::generate::distribution::Distribution;
use crate::generate::samplers::proposer::Proposer;
use crate::generate::samplers::room::{OpenCount, Room};
use crate::generate::samplers::{draws, mending, nodes, value};
use crate::generate::state::State;
use crate::generate::words::StringSampler;
use crate::plan::{FieldId, FieldKind, List, Part, Plan, RecordId};
use crate::values::{Block, Traversal, Values};

/// It plans no list, so an edit that breaks a rule on a whole list is left for the read-back to refuse.
pub struct Replay<'a> {
    model: Traversal<'a>,
    additions: Additions,
    /// The runs and variants that the walk is inside, the innermost last.
    levels: Vec<ModelLevel>,
    /// The model's values for the current field, and the index of the one for the current cell.
    block: Option<Block>,
    at: Option<usize>,
}

/// What goes into the places that the model lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Additions {
    Simplest,
    Random,
}

struct ModelLevel {
    /// How many records the model has in this run.
    length: usize,
    /// Whether the current record or variant is the model's, rather than one added to it.
    is_in_model: bool,
}

impl<'a> Replay<'a> {
    pub fn new(plan: &'a Plan, model: &'a Values, additions: Additions) -> Self {
        let model = Traversal::new(plan, model);
        Self { model, additions, levels: vec![], block: None, at: None }
    }

    fn is_in_model(&self) -> bool {
        self.levels.last().is_none_or(|level| level.is_in_model)
    }

    fn modelled_number(&self, id: FieldId) -> Option<i128> {
        self.at.map(|at| self.model.values.columns[id].number(at))
    }
}

impl ChoiceSource for Replay<'_> {
    fn length(&mut self, _: &mut State, list: List, lengths: Interval) -> i128 {
        let modelled = match list {
            List::Row(_) => self.block.map(|block| block.width),
            List::Run(_) => self.levels.last().map(|level| level.length),
        };
        (modelled.unwrap_or(0) as i128).clamp(lengths.min, lengths.max)
    }

    fn value(&mut self, state: &mut State, id: FieldId, cell: ArrayCell) -> Result<()> {
        let (row, column) = (cell.index / cell.width, cell.index % cell.width);
        let block = self.block.filter(|block| row < block.rows && column < block.width);
        self.at = block.map(|block| block.row(row).start + column);
        value::sample(state, self, id)
    }

    fn is_random(&self) -> bool {
        self.additions == Additions::Random && !self.is_in_model()
    }

    fn enter_run(&mut self, id: RecordId) {
        let length = if self.is_in_model() { self.model.next_run(id) } else { None };
        self.levels.push(ModelLevel { length: length.unwrap_or(0), is_in_model: false });
    }

    fn enter_record(&mut self, position: usize) {
        let run = self.levels.last_mut().expect("a run was entered");
        run.is_in_model = position < run.length;
    }

    fn leave_run(&mut self, _: &mut State, id: RecordId, length: usize) {
        let run = self.levels.pop().expect("a run was entered");
        for _ in length..run.length {
            self.model.skip_record(id);
        }
    }

    fn enter_variant(&mut self, tag: FieldId, variants: &[Vec<Part>], chosen: usize) {
        let modelled = self.modelled_number(tag).map(|variant| variant as usize);
        if let Some(other) = modelled.filter(|&modelled| modelled != chosen) {
            self.model.skip_line(&variants[other]);
        }
        self.levels.push(ModelLevel { length: 1, is_in_model: modelled == Some(chosen) });
    }

    fn leave_variant(&mut self) {
        self.levels.pop();
    }

    fn enter_field(&mut self, id: FieldId) {
        self.block = if self.is_in_model() { self.model.next_block(id) } else { None };
    }

    fn leave_array(&mut self, state: &mut State, id: FieldId) {
        mending::mend_list(state, id);
    }
}

impl Proposer for Replay<'_> {
    fn keyword(&self, state: &mut State, id: FieldId) -> Option<i128> {
        self.modelled_number(id).filter(|&code| state.plan.fields[id].keyword(code).is_some())
    }

    fn number(&self, _: &mut State, id: FieldId, _: &Room) -> Option<i128> {
        self.modelled_number(id)
    }

    fn any_number(&self, state: &mut State, id: FieldId, room: &Room) -> i128 {
        match (self.additions, &state.plan.fields[id].kind) {
            (Additions::Random, _) => draws::from_share(state, id, room),
            (Additions::Simplest, FieldKind::Char(alphabet)) => alphabet.letters[0].into(),
            (Additions::Simplest, _) => simplest(room.share.range),
        }
    }

    fn other_number(&self, _: &mut State, _: FieldId, _: &Room) -> Option<i128> {
        None
    }

    fn unused_number(&self, _: &mut State, _: FieldId, _: &Room) -> Option<i128> {
        None
    }

    fn is_counted(&self, _: &mut State, _: &OpenCount) -> Option<bool> {
        None
    }

    fn string(&self, state: &mut State, id: FieldId) -> Option<Cow<'_, str>> {
        let modelled = self.at.map(|at| self.model.values.columns[id].text(at).into());
        modelled.or_else(|| nodes::any_listed(state, id).map(Cow::Owned))
    }

    fn letters(&self, state: &State, id: FieldId) -> Distribution {
        match self.additions {
            Additions::Simplest => Distribution::Least,
            Additions::Random => state.lists[id].distribution(),
        }
    }

    fn unused_string(
        &self,
        state: &mut State,
        id: FieldId,
        sampler: &StringSampler,
        length: usize,
        letters: Distribution,
    ) -> bool {
        sampler.draw(state.random, length, letters, &mut state.scratch)
            && state.lists[id].strings_mut().claim(&state.scratch)
    }
}
