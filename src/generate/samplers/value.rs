//! Gives a field its next value.

use rand::prelude::*;

use super::numbers::{choose, claim_distinct, fitting_keyword, room};
use super::proposer::Proposer;
use super::strings::choose_string;
use super::{budget, mending};
use crate::diagnostic::Result;
use crate::generate::distribution::uniform;
use crate::generate::state::State;
use crate::plan::{FieldId, Function, Term};

/// How many strings are drawn in search of one whose characters meet their conditions.
const SPELLINGS: usize = 50;

/// Appends a value of the field that fits its constraints, as near as may be to what is proposed.
pub fn sample(state: &mut State, proposer: &impl Proposer, id: FieldId) -> Result<()> {
    state.check_clock()?;
    let number = if state.strategy.traits[id].is_spelled {
        spelled_string(state, proposer, id)
    } else if state.plan.fields[id].is_string() {
        string(state, proposer, id)
    } else {
        number(state, proposer, id)
    };
    let Some(number) = number else { return Err(state.dead_end(id)) };
    append(state, id, number)
}

/// Appends a number or, for a string field, the string in `state.scratch`, whose length that is.
pub fn append(state: &mut State, id: FieldId, number: i128) -> Result<()> {
    let column = &mut state.scope.values.columns[id];
    let at = column.len();
    if state.plan.fields[id].is_string() {
        column.push_string(&state.scratch);
        state.totals.spend(state.scratch.len() / 4)?;
    } else {
        column.push(number);
    }
    state.scope.note(id, at, number);
    state.recent = number;
    budget::add_latest(state, id);
    if let Some(size) = state.analysis.sizes.of_field[id] {
        state.totals.note_size(size, number);
    }
    state.totals.spend(1)
}

/// Chooses a string whose characters are in conditions. Those read it from its column, so it is put
/// there on trial, mended, and taken out again.
fn spelled_string(state: &mut State, proposer: &impl Proposer, id: FieldId) -> Option<i128> {
    let track = state.scope.tracks[id];
    let at = state.scope.values.columns[id].len();
    for attempt in 0..SPELLINGS {
        state.check_clock().ok()?;
        let length = match attempt % 2 {
            0 if attempt == 0 => string(state, proposer, id),
            0 => choose_string(state, proposer, id, None),
            _ => {
                let proposal = compared_string(state, id);
                choose_string(state, proposer, id, proposal.as_deref())
            }
        }?;
        state.scope.values.columns[id].push_string(&state.scratch);
        state.scope.note(id, at, length);
        let holds = mending::mend_string(state, id);
        let column = &mut state.scope.values.columns[id];
        state.scratch = column.string(at).into();
        column.truncate_strings(at);
        state.scope.tracks[id] = track;
        state.work.add_tries(state.scratch.len());
        let sampler = state.strategy.strings[id].as_ref();
        if holds && sampler.is_none_or(|it| it.allows(&String::from_utf8_lossy(&state.scratch))) {
            return Some(length);
        }
    }
    None
}

/// One of the strings that the field is compared with, since a random one is never equal to them.
fn compared_string(state: &mut State, id: FieldId) -> Option<String> {
    let conditions = state.analysis.facts.fields[id].conditions.iter();
    let strings = conditions.flat_map(|it| it.formula.term.parts()).filter_map(|part| {
        let Term::Call(Function::CompareStrings | Function::Big, strings) = part else {
            return None;
        };
        Some(strings)
    });
    let other =
        strings.flatten().filter(|string| string.field() != Some(id)).choose(state.random)?;
    let text = state.scope.string(other, state.scope.tracks[id].listed).ok()?;
    Some(String::from_utf8_lossy(text).into())
}

fn string(state: &mut State, proposer: &impl Proposer, id: FieldId) -> Option<i128> {
    let proposal = proposer.string(state, id);
    choose_string(state, proposer, id, proposal.as_deref())
}

fn number(state: &mut State, proposer: &impl Proposer, id: FieldId) -> Option<i128> {
    let mut room = room(state, proposer, id);
    let field = &state.plan.fields[id];
    let has_keywords = !field.keywords.is_empty();
    if has_keywords
        && let Some(proposal) = proposer.keyword(state, id)
        && let Some(code) = fitting_keyword(state, id, &room, proposal)
    {
        return Some(code);
    }
    let proposal = proposer.number(state, id, &room);
    let Some(number) = choose(state, proposer, id, &mut room, proposal) else {
        let code = has_keywords.then(|| uniform(state.random, field.keyword_codes()))?;
        return fitting_keyword(state, id, &room, code);
    };
    let list = &state.lists[id];
    if list.may_swap() {
        // The planned values keep the list distinct only as long as none of them is changed.
        return proposal.filter(|&planned| planned == number);
    }
    match state.analysis.facts.fields[id].distinct_with {
        Some(fields) if !list.steering().is_distinct_by_order => {
            claim_distinct(state, proposer, id, fields, &room, number)
        }
        _ => Some(number),
    }
}
