//! The source that draws an input at random, as the scale and its bias ask.

use std::borrow::Cow;

use rand::prelude::*;

use super::choice_source::{ArrayCell, ChoiceSource};
use crate::analysis::{Interval, ListFacts};
use crate::diagnostic::Result;
use crate::generate::distribution::{Distribution, uniform};
use crate::generate::request::{Aim, Bias, ListOrder};
use crate::generate::samplers::hints::hinted_string;
use crate::generate::samplers::motifs::{self, repeats};
use crate::generate::samplers::paths::lay_path;
use crate::generate::samplers::proposer::Proposer;
use crate::generate::samplers::room::{OpenCount, Room};
use crate::generate::samplers::sizing::SizeRoom;
use crate::generate::samplers::{
    columns, counted, draws, free, lists, mending, numbers, planning, sizing, value,
};
use crate::generate::state::State;
use crate::generate::subject::{ColumnStart, Subject};
use crate::generate::words::StringSampler;
use crate::plan::{FieldId, List, RecordId};

/// It plans each list as a whole, and reworks lists and cases once they are complete.
pub struct Drawing<'a> {
    /// The problem, if it refines its cases.
    refiner: Option<&'a dyn Subject>,
    case_start: Vec<ColumnStart>,
}

impl<'a> Drawing<'a> {
    pub fn new(subject: &'a dyn Subject) -> Self {
        Self { refiner: subject.refines().then_some(subject), case_start: vec![] }
    }
}

impl ChoiceSource for Drawing<'_> {
    fn length(&mut self, state: &mut State, list: List, range: Interval) -> i128 {
        let size = state.analysis.sizes.of_list(list);
        let length = sizing::draw(state, size, SizeRoom { field: None, range, is_share: false });
        state.totals.note_size(size, length);
        length
    }

    #[inline(always)]
    fn value(&mut self, state: &mut State, id: FieldId, _: ArrayCell) -> Result<()> {
        if state.strategy.traits[id].is_free
            && state.motif.is_none()
            && let Some(number) = free::number(state, id)
        {
            return free::append(state, id, number);
        }
        value::sample(state, self, id)?;
        for reaches in &state.analysis.facts.fields[id].paths {
            lay_path(state, reaches);
        }
        Ok(())
    }

    fn fill(&mut self, state: &mut State, id: FieldId, length: usize) -> Result<bool> {
        let traits = &state.strategy.traits[id];
        let can_fill = traits.is_free
            && traits.is_steady
            && state.motif.is_none()
            && state.lists[id].planned(0).is_none();
        if can_fill {
            free::fill(state, id, length)?;
        }
        Ok(can_fill || counted::fill(state, id, length).is_some())
    }

    fn fill_run(&mut self, state: &mut State, id: RecordId, rows: usize) -> bool {
        let is_refined = self.refiner.is_some() && id == state.plan.case;
        !is_refined && columns::draw_records(state, id, rows).is_some()
    }

    fn start_lists(
        &mut self,
        state: &mut State,
        fields: &[FieldId],
        facts: &ListFacts,
        length: usize,
    ) -> Result<()> {
        for &id in fields {
            lists::start(state, id, length);
            planning::plan_field(state, id, length);
        }
        repeats::plan(state, fields, length);
        planning::plan_items(state, facts, length)
    }

    fn is_random(&self) -> bool {
        true
    }

    fn enter_case(&mut self, state: &State) {
        if let Some(refiner) = self.refiner {
            self.case_start = refiner.case_start(&state.scope.values);
        }
    }

    fn leave_case(&mut self, state: &mut State) {
        if let Some(refiner) = self.refiner {
            let ranges = &state.analysis.ranges.fields;
            refiner.refine(&mut state.scope.values, &self.case_start, ranges, state.random);
        }
    }

    fn leave_run(&mut self, state: &mut State, id: RecordId, _: usize) {
        let fields = &state.plan.records[id].listed;
        for &field in fields {
            lists::put_in_order(state, field);
        }
        for &field in fields {
            mending::mend_list(state, field);
        }
        for reaches in &state.analysis.facts.records[id].paths {
            lay_path(state, reaches);
        }
    }

    fn leave_array(&mut self, state: &mut State, id: FieldId) {
        lists::put_in_order(state, id);
        if state.strategy.traits[id].is_free {
            free::splice_hint(state, id);
        }
        mending::mend_list(state, id);
    }
}

impl Proposer for Drawing<'_> {
    fn keyword(&self, state: &mut State, id: FieldId) -> Option<i128> {
        let codes = state.plan.fields[id].keyword_codes();
        state.random.random_ratio(1, 4).then(|| uniform(state.random, codes))
    }

    fn number(&self, state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
        numbers::planned(state, id, room).or_else(|| motifs::number(state, id, room))
    }

    fn any_number(&self, state: &mut State, id: FieldId, room: &Room) -> i128 {
        draws::from_share(state, id, room)
    }

    fn other_number(&self, state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
        // A size or a value of a chain was drawn where it is for a reason, so it stays near.
        if state.analysis.is_size(id) || state.strategy.traits[id].chain.is_some() {
            return None;
        }
        numbers::redraw(state, id, room)
    }

    fn unused_number(&self, state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
        // A list of tiny values that must differ needs more room as it grows.
        let spread = 2 * state.scope.tracks[id].listed as i128;
        let magnitude = state.scale.bias.magnitude.map(|it| it + spread);
        let range =
            Bias { magnitude, ..Bias::NONE }.focus(&state.plan.fields[id], room.share.range);
        Some(room.share.snap(uniform(state.random, range)))
    }

    /// Draws a total to aim at, and spreads the counted values evenly over the places that are left.
    fn is_counted(&self, state: &mut State, count: &OpenCount) -> Option<bool> {
        let OpenCount { constraint, left, places } = *count;
        let total = state.totals.sum(constraint);
        let target = match state.totals.target(constraint) {
            Some(target) => target,
            None if left.min <= 0 && left.max >= places => return None,
            None => {
                let most = left.max.min(places);
                let aims_at_most = state.scale.aim == Aim::Limit && most < places;
                let least = if aims_at_most { most } else { left.min.clamp(0, most) };
                total + uniform(state.random, Interval::new(least, most))
            }
        };
        state.totals.set_target(constraint, target);
        Some(i128::from(state.random.random_range(0..places as u64)) < target - total)
    }

    fn string(&self, state: &mut State, id: FieldId) -> Option<Cow<'_, str>> {
        let track = state.scope.tracks[id];
        if let Some(word) = state.lists[id].planned_word(track.listed) {
            return Some(word.to_owned().into());
        }
        if state.scale.bias.list_order == ListOrder::Repeated && track.listed > 0 {
            return Some(state.scope.values.columns[id].text(track.at).to_owned().into());
        }
        if let Some(at) = repeats::original(state, id) {
            return Some(state.scope.values.columns[id].text(at).to_owned().into());
        }
        hinted_string(state.random, &state.plan.fields[id]).map(Cow::Owned)
    }

    fn letters(&self, state: &State, id: FieldId) -> Distribution {
        state.lists[id].distribution()
    }

    fn unused_string(
        &self,
        state: &mut State,
        id: FieldId,
        sampler: &StringSampler,
        length: usize,
        letters: Distribution,
    ) -> bool {
        state.lists[id].strings_mut().draw(
            sampler,
            state.random,
            length,
            letters,
            &mut state.scratch,
        )
    }
}
