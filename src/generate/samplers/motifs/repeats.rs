//! Makes the items of lists, and the letters of strings, come again.

use std::sync::Arc;

use rand::prelude::*;

use crate::generate::request::{Motif, is_end};
use crate::generate::state::State;
use crate::generate::words::StringSampler;
use crate::plan::FieldId;

/// Settles which items of a new list repeat which. The fields share that, so whole records repeat.
pub fn plan(state: &mut State, fields: &[FieldId], length: usize) {
    let Some(Motif::Repeats(repetition)) = state.active_motif() else { return };
    let originals: Arc<[u32]> = repetition.originals(state.random, length).into();
    for &id in fields {
        if !state.analysis.facts.fields[id].is_distinct && !is_end(state.analysis, id) {
            state.lists[id].repeat(originals.clone());
        }
    }
}

/// Where in its column the value is that the field's next one should repeat.
pub fn original(state: &State, id: FieldId) -> Option<usize> {
    state.active_motif()?;
    let original = state.lists[id].original(state.scope.tracks[id].listed)?;
    Some(state.scope.list(id).start + original)
}

/// Makes the letters in `state.scratch` repeat, if the field allows the string that this gives.
pub fn repeat_letters(state: &mut State, id: FieldId, sampler: &StringSampler) {
    let Some(Motif::Repeats(repetition)) = state.active_motif() else { return };
    let field = &state.plan.fields[id];
    // A list of repeated strings should also come with ordinary ones.
    let is_listed = field.is_array() || field.listed_by.is_some();
    if !state.scratch.is_ascii() || is_listed && state.random.random() {
        return;
    }
    let originals = repetition.originals(state.random, state.scratch.len());
    let text: String = originals.iter().map(|&at| char::from(state.scratch[at as usize])).collect();
    if sampler.allows(&text) {
        state.scratch = text.into();
    }
}
